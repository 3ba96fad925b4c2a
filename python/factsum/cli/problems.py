"""A finding or a fix with all that is needed to show it, and a run's collection of them."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from factsum.checking.drafts import Draft, Mended
from factsum.checking.reports import Lines
from factsum.checking.results import Finding
from factsum.facts.cells import UNNAMED, Fact

_AROUND = 60  # characters of a line that are shown on either side of a value
_BREAK = re.compile(r"[\r\n]+")


@dataclass(frozen=True)
class Where:
    """A file, or a record of one."""

    path: str
    line: int | None = None
    place: str | None = None
    id: object = None


@dataclass(frozen=True)
class Problem:
    path: str
    kind: str  # a finding's; or "fixed", or "unnamed" for a text that names no subject
    reason: str
    line: int | None = None
    column: int | None = None
    end_line: int | None = None
    end_column: int | None = None  # of the character after it
    place: str | None = None  # where there are no lines
    id: object = None  # of its record
    text: str = ""  # as a reader sees it
    expected: str | None = None
    fact: Fact | None = None
    origin: str | None = None
    confidence: float | None = None
    safe: bool = False
    excerpt: tuple[str, str, str] | None = None  # its line: before it, itself, and after it

    @property
    def location(self) -> str:
        if self.place:
            return f"{self.path}, {self.place}"
        return ":".join(str(part) for part in (self.path, self.line, self.column) if part)

    @property
    def headline(self) -> str:
        if not self.text:
            return " | ".join(self.fact) if self.fact else self.reason
        verb = {"fixed": "becomes", "doubtful": "may need to be"}.get(self.kind, "should be")
        return repr(self.text) + (f" {verb} {self.expected!r}" if self.expected else "")

    @property
    def notes(self) -> list[str]:
        """The fact with its place, and the reason if that says more."""
        if self.fact is None:
            return [self.reason] if self.text else []
        subject, predicate, value = self.fact
        stated = f"the {predicate} of {subject} is {value}"
        short = f"{predicate} is {value}" if subject == UNNAMED else stated
        fact = short if self.text else "the text does not state it"
        notes = [fact + (f" ({self.origin})" if self.origin else "")]
        return notes + [self.reason] * (self.reason not in ("", stated, fact))


class Placer:
    """Turns the findings in one draft's view into problems."""

    def __init__(self, where: Where, draft: Draft) -> None:
        self._where, self._draft, self._lines = where, draft, Lines(draft.source)

    def problem(self, finding: Finding, kind: str | None = None) -> Problem:
        where, own, lines = self._where, self._draft.located(finding), self._lines
        place: dict[str, Any] = {"line": where.line, "place": where.place or own.place}
        if own.start is not None and own.end is not None:
            lined = not (where.line or where.place or own.place)
            text, shown = (self._draft.source, own) if lined else (self._draft.view, finding)
            place |= {"excerpt": _excerpt(text, shown.start or 0, shown.end or 0)}
            if lined:
                names = "line", "column", "end_line", "end_column"
                numbers = *lines.position(own.start), *lines.position(own.end)
                place |= zip(names, numbers, strict=True)
        fields = {name: getattr(finding, name) for name in _COPIED}
        return Problem(where.path, kind or finding.kind, id=where.id, **fields, **place)

    def of_fixing(self, mended: Mended) -> Iterator[Problem]:
        found = [(fix.finding, "fixed") for fix in mended.made] + [(f, None) for f in mended.left]
        return (self.problem(*own) for own in sorted(found, key=lambda own: in_order(own[0])))


_COPIED = ("reason", "text", "expected", "fact", "origin", "confidence", "safe")


def in_order(finding: Finding) -> tuple[bool, int]:
    return finding.start is None, finding.start or 0


def _excerpt(text: str, start: int, end: int) -> tuple[str, str, str]:
    before = _BREAK.split(text[max(0, start - _AROUND - 1) : start])[-1]
    after = _BREAK.split(text[end : end + _AROUND + 1])[0]
    if len(before) > _AROUND:
        before = "…" + before[1:].split(" ", 1)[-1]
    if len(after) > _AROUND:
        after = after[:-1].rsplit(" ", 1)[0] + "…"
    return before.lstrip(), _BREAK.sub(" ", text[start:end]), after.rstrip()


@dataclass
class Run:
    failing: Collection[str] = ("stale",)
    problems: list[Problem] = field(default_factory=list)
    texts: int = 0
    noun: str = "file"
    failed: int = 0  # texts that could not be done

    def add(self, where: Where, problems: Iterable[Problem], unnamed: str | None) -> None:
        self.texts += 1
        if unnamed:
            self.problems.append(Problem(kind="unnamed", reason=unnamed, **vars(where)))
        self.problems += problems

    def level(self, problem: Problem) -> str:
        if problem.kind == "fixed":
            return "note"
        kind = "doubtful" if problem.kind == "unnamed" else problem.kind
        return "error" if kind in self.failing else "warning"

    @property
    def counts(self) -> Counter[str]:
        return Counter(problem.kind for problem in self.problems)

    @property
    def exit_code(self) -> int:
        return 2 if self.failed else int("error" in map(self.level, self.problems))
