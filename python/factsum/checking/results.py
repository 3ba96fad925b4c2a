"""What `check`, `fix` and `edit` return."""

from dataclasses import dataclass, field
from typing import Literal

from factsum.facts.cells import Fact

Operation = Literal["add", "remove", "update"]
KINDS = ("supported", "missing", "stale", "doubtful", "unsupported")


@dataclass(frozen=True, slots=True)
class Edit:
    """`new` replaces `old`, which is `draft[start:end]`."""

    op: Operation
    start: int
    end: int
    old: str
    new: str
    fact: Fact | None  # a removal has none
    confidence: float | None  # the reader's for an update; else the editor's least sure step
    fallback: bool = False  # a plain sentence by rule, where the network found no sound phrasing


@dataclass(frozen=True, slots=True)
class Finding:
    """A value in the draft, or a fact that it lacks, which has no place (`start` is None)."""

    kind: Literal["supported", "missing", "stale", "doubtful", "unsupported"]
    start: int | None
    end: int | None
    text: str
    fact: Fact | None
    reason: str
    expected: str | None = None  # for a stale value, the right one in the draft's style
    confidence: float | None = None  # that the value states the fact, if the reader was asked
    safe: bool = False  # `fix` applies it without `unsafe`
    origin: str | None = None  # the fact's file and cell, or key path
    place: str | None = None  # where there are no lines: a PDF's page, or heading and paragraph


@dataclass(frozen=True)
class Revision:
    text: str
    edits: list[Edit]  # in order and apart; applying them to the draft gives `text`
    unresolved: list[Finding]  # left alone


@dataclass(frozen=True)
class Check:
    """Each list is in the text's order; `missing` is in the facts'."""

    supported: list[Finding]
    missing: list[Finding]
    stale: list[Finding]
    unsupported: list[Finding]
    doubtful: list[Finding] = field(default_factory=list)  # worth a look, but no failure

    @property
    def ok(self) -> bool:
        return not self.stale
