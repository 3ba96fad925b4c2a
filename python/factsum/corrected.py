"""Both halves together: a summary whose sentences are corrected against a table of facts."""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from factsum.checking.changes import Changes, apply_edits
from factsum.checking.results import Edit, Finding, Revision
from factsum.editing.options import Options
from factsum.errors import FactsumWarning
from factsum.summarization.limits import Limits
from factsum.summarization.summaries import Summary
from factsum.summarization.summarizer import Summarizer
from factsum.text.sentences import split_sentences
from factsum.text.words import count_words

if TYPE_CHECKING:
    from factsum.facts.table import Facts


class Corrector:
    def __init__(
        self, summarizer: Summarizer, wishes: dict[str, Any], options: Options, threads: int | None
    ) -> None:
        """`wishes` are the keywords of `summarize_batch`."""
        from factsum.editing.editor import Editor  # a summary without facts never needs it

        self._summarizer, self._wishes, self._options = summarizer, wishes, options
        self._editor = Editor.load(threads=threads)

    def correct(
        self, summary: Summary, text: str | Sequence[str], facts: "Facts"
    ) -> tuple[Summary, Revision]:
        """The summary that was finally chosen, and its revision.

        Values are matched in the whole text, where each pronoun has its subject. If longer values
        break a cap, the sentences are chosen again under a lower one.
        """
        source = text if isinstance(text, str) else "\n".join(text)
        (updated,) = self._editor.edit_batch([source], [facts], add=False, remove=False)
        wishes = dict(self._wishes)
        while True:
            revision = _within(summary, updated)
            excess = self._excess(revision.text)
            if not excess:
                return summary, self._added_and_removed(summary, revision, facts)
            for cap, size in self._sizes(summary.text).items():
                if cap in excess:
                    wishes[cap] = max(1, size - excess[cap])
            if any(self._sizes(summary.text)[cap] <= 1 for cap in excess):
                return Summary("", [], [], summary.scores), Revision("", [], [])
            (summary,) = self._summarizer.summarize_batch([text], **wishes)

    def _sizes(self, text: str) -> dict[str, int]:
        sizes = {"max_words": count_words(text), "max_chars": len(text)}
        count_tokens = self._wishes.get("count_tokens")
        return sizes | {"max_tokens": count_tokens(text)} if count_tokens else sizes

    def _excess(self, text: str) -> dict[str, int]:
        caps = {cap: (size, self._wishes[cap]) for cap, size in self._sizes(text).items()}
        return {cap: size - most for cap, (size, most) in caps.items() if most and size > most}

    def _added_and_removed(self, summary: Summary, updated: Revision, facts: "Facts") -> Revision:
        """Additions are taken in order, as long as the length limits hold."""
        if not (self._options.add or self._options.remove) or not summary.text:
            return updated
        from factsum.editing.editor import revise_quietly

        options = replace(self._options, update=False)
        ((further, _),) = revise_quietly(self._editor, [updated.text], [facts], options)
        limits = Limits(self._wishes["sentences"], ratio=self._wishes["ratio"])
        counted = limits.count(len(summary.scores)) is not None
        most = len(split_sentences(updated.text))
        taken, left = [e for e in further.edits if e.op != "add"], list[Finding]()
        for fact in dict.fromkeys(e.fact for e in further.edits if e.op == "add"):
            own = [e for e in further.edits if e.op == "add" and e.fact == fact]
            trial = sorted(taken + own, key=further.edits.index)
            text = apply_edits(updated.text, trial)
            # A later addition may lean on an earlier one's words, so none follows one left out.
            if left or self._excess(text) or (counted and len(split_sentences(text)) > most):
                left.append(
                    Finding("missing", None, None, "", fact, "the length limit leaves no room")
                )
            else:
                taken = trial
        if self._excess(apply_edits(updated.text, taken)):
            warnings.warn("a removal would break the length limit", FactsumWarning, stacklevel=2)
            taken = []
        changes = Changes(summary.text)
        changes.add(updated.edits)
        findings = [_moved_back(finding, changes) for finding in further.unresolved]
        changes.add(taken)
        return Revision(changes.text, changes.edits, findings + left)


def _moved_back(finding: Finding, changes: Changes) -> Finding:
    if finding.start is None or finding.end is None:
        return finding
    start, end = changes.original_span(finding.start, finding.end)
    return replace(finding, start=start, end=end, text=changes.draft[start:end])


def _within(summary: Summary, whole: Revision) -> Revision:
    """The part of a whole text's revision that lies in its summary, with offsets into that."""
    edits: list[Edit] = []
    stale: list[Finding] = []
    at = 0
    for sentence in summary.sentences:
        at = summary.text.index(sentence.text, at)  # a speaker's name may come first
        shift, inside = at - sentence.start, range(sentence.start, sentence.end + 1)
        edits += [
            replace(e, start=e.start + shift, end=e.end + shift)
            for e in whole.edits
            if e.start in inside and e.end in inside
        ]
        stale += [
            replace(f, start=f.start + shift, end=f.start + shift + len(f.text))
            for f in whole.unresolved
            if f.kind == "stale" and f.start is not None and f.start in inside
        ]
        at += len(sentence.text) + 1
    return Revision(apply_edits(summary.text, edits), edits, stale)
