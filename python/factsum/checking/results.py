"""What `check`, `fix` and `edit` return."""

from dataclasses import dataclass, field
from typing import Literal

from factsum.facts.cells import Fact

Operation = Literal["add", "remove", "update"]
KINDS = ("supported", "missing", "stale", "doubtful", "unsupported")


@dataclass(frozen=True, slots=True)
class Edit:
    """One change to a text.

    Attributes:
        op: "add", "remove" or "update".
        start: Where the change starts in the original text, in characters from 0.
        end: Where it ends, so that `old` is `original[start:end]`.
        old: The text that is replaced.
        new: The text that takes its place.
        fact: The fact behind the change. A removal has none.
        confidence: From 0 to 1: the reader's for an update, none for a fallback, and otherwise that
            of the editor's least sure step. An addition's is often low only because a fact can be
            phrased in many ways.
        fallback: Whether a plain rule made the edit, because the network found no sound one.
    """

    op: Operation
    start: int
    end: int
    old: str
    new: str
    fact: Fact | None
    confidence: float | None
    fallback: bool = False


@dataclass(frozen=True, slots=True)
class Finding:
    """A value in the text, or a fact that the text lacks.

    Attributes:
        kind: "stale", "doubtful", "supported", "missing" or "unsupported".
        start: Where the value starts in the source, in characters from 0. None for a missing fact.
        end: Where the value ends.
        text: The value as it is written.
        fact: The fact that the value states, if there is one.
        reason: Why it is reported, in words.
        expected: The right value in the text's own style, if one can be written.
        confidence: The chance that the value states the fact, if the reader was asked.
        safe: Whether `fix` applies it without `unsafe`.
        origin: The fact's file, and its cell or key.
        place: In a document without lines, the page, or the heading and paragraph.
    """

    kind: Literal["supported", "missing", "stale", "doubtful", "unsupported"]
    start: int | None
    end: int | None
    text: str
    fact: Fact | None
    reason: str
    expected: str | None = None
    confidence: float | None = None
    safe: bool = False
    origin: str | None = None
    place: str | None = None


@dataclass(frozen=True)
class Revision:
    """What `fix` and `edit` return.

    Attributes:
        text: The revised text. Every character outside an edit is unchanged.
        edits: The changes, in order and without overlap. Applying them gives `text`.
        unresolved: The findings that were left alone, each with its reason.
    """

    text: str
    edits: list[Edit]
    unresolved: list[Finding]


@dataclass(frozen=True)
class Check:
    """What `check` returns. The lists are in the text's order, and `missing` in the facts'.

    Attributes:
        supported: The facts that the text states rightly.
        missing: The facts that it does not state.
        stale: The values that state a fact wrongly.
        unsupported: The names, numbers and dates that no fact holds.
        doubtful: The values that may be stale, and are worth a look.
    """

    supported: list[Finding]
    missing: list[Finding]
    stale: list[Finding]
    unsupported: list[Finding]
    doubtful: list[Finding] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        """Whether nothing is stale. Doubtful findings do not count."""
        return not self.stale
