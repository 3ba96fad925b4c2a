"""Several documents as one source, in an order of its own, so that the caller's does not matter."""

import itertools
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from factsum.summarization.source import Source
from factsum.summarization.speakers import Voice

# What a document's opening would be taken to refer to, if it came after another's sentence.
_STRANGER = "Ann Roy and Tom Hale of the Acme company made two plans for a bridge on Monday."


@dataclass(frozen=True, slots=True)
class Collection(Source):
    members: tuple[Source, ...] = ()
    numbers: tuple[int, ...] = ()  # of each member, among the caller's texts
    firsts: tuple[int, ...] = (0,)  # where each member's sentences start, and the last one's end
    _wished: dict[int, Source] = field(default_factory=dict, init=False, repr=False, compare=False)

    @classmethod
    def joining(cls, sources: Sequence[Source]) -> "Collection":
        numbers = sorted(range(len(sources)), key=lambda number: _content(sources[number]))
        members = tuple(sources[number] for number in numbers)
        firsts = (0, *itertools.accumulate(len(member.texts) for member in members))
        voices = [
            voice._replace(turn=first + voice.turn)
            for member, first in zip(members, firsts, strict=False)
            for voice in member.voices or [Voice("", 0, False)] * len(member.texts)
        ]
        return cls(
            [text for member in members for text in member.texts],
            [start for member in members for start in member.starts],
            None,
            voices if any(member.voices for member in members) else None,
            standalone=all(member.standalone for member in members),
            members=members,
            numbers=tuple(numbers),
            firsts=firsts,
        )

    def place(self, index: int) -> tuple[int, int]:
        """A sentence's member, and its number within that."""
        member = bisect_right(self.firsts, index) - 1
        return member, index - self.firsts[member]

    def named(self, index: int, name: str) -> str:
        member, own = self.place(index)
        return f"sentence {own} of {name}[{self.numbers[member]}]"

    def arranged(self, indices: list[int], scores: Sequence[float]) -> list[int]:
        groups = [[*own] for _, own in itertools.groupby(indices, lambda i: self.place(i)[0])]
        groups.sort(key=lambda own: -max(scores[index] for index in own))
        return [*itertools.chain(*groups)]

    def is_sentence(self, index: int) -> bool:
        member, own = self.place(index)
        return self.members[member].is_sentence(own)

    def needs(self, index: int) -> frozenset[int] | None:
        member, own = self.place(index)
        needed = self._member(member).needs(own)
        if needed is None:
            return None
        found = frozenset(self.firsts[member] + other for other in needed)
        opens = own == 0 or 0 in needed
        return None if opens and self._dangles(self.firsts[member]) else found

    def _dangles(self, index: int) -> bool:
        """Whether an opening leans on what is not there, as that of a retrieved chunk may."""
        if not self.standalone or len(self.members) == 1 or index in self.pinned:
            return False
        return bool(Source.of("", [_STRANGER, self.texts[index]], "en", standalone=True).needs(1))

    def _member(self, member: int) -> Source:
        """With its part of the wishes."""
        if member not in self._wished:
            own = range(*self.firsts[member : member + 2])
            self._wished[member] = replace(
                self.members[member],
                standalone=self.standalone,
                pinned=tuple(index - own.start for index in self.pinned if index in own),
                excluded=frozenset(index - own.start for index in self.excluded if index in own),
            )
        return self._wished[member]


def _content(source: Source) -> tuple[object, ...]:
    return list(source.texts), source.starts, source.title, repr((source.blocks, source.voices))
