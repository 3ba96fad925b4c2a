"""A text is checked as its view; here findings and edits find their way back to its source."""

import bisect
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from factsum._arguments import as_tuple, require_length
from factsum.checking.changes import apply_edits
from factsum.checking.ignoring import MARK, ignored_spans
from factsum.checking.page import LONGEST_DRAFT
from factsum.checking.replacement import replacement
from factsum.checking.results import KINDS, Check, Edit, Finding, Revision
from factsum.documents.document import Document
from factsum.documents.opening import as_document
from factsum.documents.patching import Patch, patch
from factsum.io.files import PathLike

Text = PathLike | Document  # a string is the text itself

IGNORED = "the text there is marked as ignored"


class Fix(NamedTuple):
    edit: Edit
    finding: Finding  # what is reported instead, if the edit cannot be made


class Draft:
    """A plain string is its own view, and is not parsed."""

    def __init__(self, text: object, format: str | None = None, name: str = "text") -> None:
        self.document: Document | None = None
        self.ignored: list[tuple[int, int]] = []
        if isinstance(text, str) and format in (None, "text") and MARK not in text:
            self.view = self.source = text
        else:
            self.document = as_document(text, format, name)
            self.view, self.source = self.document.view, self.document.source
            self.ignored, name = ignored_spans(self.document), self.document.name
        require_length(name, len(self.view), LONGEST_DRAFT)

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        return self.document.source_span(start, end) if self.document else (start, end)

    def is_ignored(self, item: Edit | Finding) -> bool:
        if not self.ignored or item.start is None or item.end is None:
            return False
        start, end = self.source_span(item.start, item.end)
        at = bisect.bisect(self.ignored, (end + (start == end),)) - 1
        return at >= 0 and start < self.ignored[at][1] + (start == end)

    def located(self, finding: Finding) -> Finding:
        """With offsets into the source."""
        if self.document is None or finding.start is None or finding.end is None:
            return finding
        start, end = self.source_span(finding.start, finding.end)
        place = (
            None if self.document.markup is not None else str(self.document.place(finding.start))
        )
        text = self.source[start:end]
        return replace(finding, start=start, end=end, text=text, place=place)

    def fix_for(self, finding: Finding) -> Fix:
        start, end, new, fact = finding.start, finding.end, finding.expected, finding.fact
        assert start is not None and end is not None and new and fact
        return Fix(replacement(self.view, start, end, new, fact, finding.confidence), finding)

    def screened(self, findings: Iterable[Finding]) -> list[Finding]:
        """Without the ignored ones. One that cannot be written to the source is not safe."""
        kept = [f for f in findings if f.kind == "supported" or not self.is_ignored(f)]
        if self.document is None or not any(finding.safe for finding in kept):
            return kept
        left = self.mend([self.fix_for(finding) for finding in kept if finding.safe]).left
        refused = {finding.start: finding for finding in left}
        return [refused.get(f.start, f) if f.safe else f for f in kept]

    def check(self, findings: Iterable[Finding]) -> Check:
        located = [*map(self.located, self.screened(findings))]
        return Check(**{kind: [f for f in located if f.kind == kind] for kind in KINDS})

    def mend(
        self,
        fixes: Sequence[Fix],
        left: Iterable[Finding] = (),
        ties: Callable[[Edit], Collection[Hashable]] = lambda edit: (),
    ) -> "Mended":
        """Make the fixes that can be made. Those that share one of their `ties` fall together."""
        if self.document is None:
            return Mended(self, list(fixes), list(left), None)
        reasons = {at: IGNORED for at, fix in enumerate(fixes) if self.is_ignored(fix.edit)}
        while True:
            broken = {tie: why for at, why in reasons.items() for tie in ties(fixes[at].edit)}
            for at, fix in enumerate(fixes if broken else ()):
                for tie in broken.keys() & ties(fix.edit):
                    reasons.setdefault(at, broken[tie])
            tried = {at: fix.edit for at, fix in enumerate(fixes) if at not in reasons}
            wanted = [(e.start, e.end, e.new, e.op != "update") for e in tried.values()]
            result, numbers = patch(self.document, wanted), [*tried]
            if not result.refused:
                break
            reasons |= {numbers[at]: why for at, why in result.refused.items()}
        refused = (
            replace(fixes[at].finding, reason=why, safe=False) for at, why in reasons.items()
        )
        findings = [f for f in dict.fromkeys((*left, *refused)) if not self.is_ignored(f)]
        findings.sort(key=lambda finding: (finding.start is None, finding.start or 0))
        return Mended(self, [fixes[at] for at in tried], findings, result)


@dataclass(frozen=True)
class Mended:
    """`made` and `left` have offsets into the view."""

    draft: Draft
    made: list[Fix]
    left: list[Finding]
    patch: Patch | None  # a plain string has none

    def revision(self) -> Revision:
        if self.patch is None:
            return self.as_viewed()
        edits: dict[tuple[object, ...], Edit] = {}  # the uses of a macro share one
        for at, own in self.patch.edits.items():
            edit = self.made[at].edit
            for part in own:
                edits.setdefault(part, replace(edit, **part._asdict()))
        ordered = sorted(edits.values(), key=lambda edit: (edit.start, edit.end))
        return Revision(self.patch.text, ordered, [*map(self.draft.located, self.left)])

    def as_viewed(self) -> Revision:
        edits = [fix.edit for fix in self.made]
        return Revision(apply_edits(self.draft.view, edits), edits, self.left)


def as_draft(text: object, format: str | None, name: str) -> Draft:
    return text if isinstance(text, Draft) else Draft(text, format, name)


def as_drafts(name: str, texts: object, format: str | None) -> list[Draft]:
    return [as_draft(own, format, f"{name}[{at}]") for at, own in enumerate(as_tuple(name, texts))]
