"""The set of sentences that is worth most, within the limits, by any measure of a set's worth."""

import heapq
import itertools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from factsum.summarization.limits import Limits
from factsum.summarization.paraphrases import Paraphrases
from factsum.summarization.ranking import Ranking
from factsum.summarization.room import Room
from factsum.summarization.source import Source

POOL = 24  # the best sentences, whose sets are searched; the others only fill what room is left
_BEAM = 8  # sets that are kept of each size

Worth = Callable[[frozenset[int]], float]


class Picker:
    """Its sets stand alone, and hold no junk and no paraphrase, unless the count demands it."""

    def __init__(
        self, source: Source, limits: Limits, scores: Sequence[float], paraphrases: Paraphrases
    ) -> None:
        self._source, self._limits, self._scores = source, limits, scores
        self._paraphrases, self._pinned = paraphrases, frozenset(source.pinned)
        self._room = Room(source, limits)

    def candidates(self) -> Iterable[int]:
        """The sentences that fit together with all that they lean on, best first."""
        count = self._room.count
        for index in self._source.proper(self._room.ranked(self._scores)):
            own = self._with_needs(index)
            if self._room.holds(own) and (count is None or len(own) <= count):
                yield index

    def pick(self, candidates: Iterable[int], worth: Worth, most: int | None = None) -> list[int]:
        """With the pinned sentences, ascending. `most` is their number if no count is asked for."""
        count, size = self._room.count, len(self._scores)
        if count is not None:
            size = count
        elif most is not None:
            size = most - len(self._pinned)
        waiting = iter(candidates)
        chosen = self._search([*itertools.islice(waiting, POOL)], worth, size)
        chosen = self._filled(chosen, waiting, size)
        if len(chosen) < (int(not self._pinned) if count is None else count):
            chosen = max(chosen, self._made_up(chosen), key=len)
        return sorted(chosen | self._pinned)

    def _with_needs(self, index: int) -> frozenset[int]:
        return ((self._source.needs(index) or frozenset()) | {index}) - self._pinned

    def _search(self, pool: list[int], worth: Worth, size: int) -> frozenset[int]:
        bundles = [*map(self._with_needs, pool)]
        members = sorted(self._pinned.union(*bundles))
        repeats = self._paraphrases.pairs(members, members)
        beams = {0: {frozenset[int](): worth(self._pinned)}}
        for bundle in bundles:
            rivals = {other for own, other in repeats if own in bundle} - bundle
            if rivals & self._pinned:
                continue
            for held in [held for beam in beams.values() for held in beam]:
                grown = held | bundle
                if len(grown) <= size and rivals.isdisjoint(held) and self._room.holds(grown):
                    beams.setdefault(len(grown), {})[grown] = worth(grown | self._pinned)
            for own, beam in beams.items():
                beams[own] = {s: beam[s] for s in heapq.nlargest(_BEAM, beam, beam.__getitem__)}
        if self._room.count is not None:
            beams = {max(beams): beams[max(beams)]}
        return max((pair for own in beams.values() for pair in own.items()), key=lambda p: p[1])[0]

    def _filled(self, chosen: frozenset[int], others: Iterable[int], size: int) -> frozenset[int]:
        for index in others:
            if len(chosen) >= size:
                break
            new = self._with_needs(index) - chosen
            fits = len(chosen) + len(new) <= size and self._room.holds(chosen | new)
            if fits and not self._paraphrases.pairs(sorted(new), sorted(chosen | self._pinned)):
                chosen |= new
        return chosen

    def _made_up(self, chosen: frozenset[int]) -> frozenset[int]:
        """The count ranks above the other rules, and one sentence is better than none."""
        scores = [score + (index in chosen) for index, score in enumerate(self._scores)]
        written = self._source.written()
        for index, _ in self._paraphrases.pairs(written, sorted(chosen | self._pinned)):
            scores[index] -= index not in chosen
        limits = replace(self._limits, sentences=1) if self._room.count is None else self._limits
        return frozenset(Ranking(self._source, scores, limits).top(1)) - self._pinned
