"""Summaries and candidate sets from sentence scores alone, within the length limits."""

import copy
import itertools
from collections.abc import Sequence

from factsum.summarization.limits import Limits
from factsum.summarization.presets import Preset
from factsum.summarization.room import Room
from factsum.summarization.source import Source

_SPARE = 2  # the fewest sentences that a matcher may swap in


class Ranking:
    """A document's sentences, best first. Repeats, headings and code come only when needed."""

    def __init__(self, source: Source, scores: Sequence[float], limits: Limits) -> None:
        self._room, self._capped, self._pinned = Room(source, limits), limits.capped, source.pinned
        self._source, ranked = source, self._room.ranked(scores)
        self._proper = list(source.proper(ranked))
        self._all = list(dict.fromkeys(self._proper + ranked))

    def pool(self, size: int) -> list[int]:
        """What pruning to `size` sentences leaves, best first."""
        return (self._proper if self._proper or self._pinned else self._all)[: max(0, size)]

    def top(self, size: int) -> list[int]:
        """The pinned sentences, then the best that the limits allow; with none, `size` in all."""
        return [*self._pinned, *self._added(size - len(self._pinned))]

    def candidates(self, preset: Preset) -> list[tuple[int, ...]]:
        """The sets that a matcher chooses from, in lexicographic order.

        With no limit they are the paper's. Otherwise they vary the last few sentences of `top`,
        so that their number does not grow with the summary's length.
        """
        if self._room.count is None and not (self._capped or self._pinned):
            fixed, pool = [], self.pool(preset.ext)
            sizes = preset.sizes(len(pool))
        else:
            added = self._added(preset.size - len(self._pinned))
            free, taken = min(len(added), preset.sel[-1]), set(added)
            fixed, pool = added[: len(added) - free], added[len(added) - free :]
            others = (index for index in self._proper if index not in taken)
            pool += itertools.islice(others, max(_SPARE, preset.ext - free))
            sizes = (free,) if self._room.count or free < 2 else (free - 1, free)
        sets = ([*fixed, *part] for size in sizes for part in itertools.combinations(pool, size))
        whole = (tuple(sorted([*self._pinned, *own])) for own in sets if self._room.holds(own))
        found = sorted(filter(None, whole))
        if not found or not self._source.standalone:
            return found
        return [*filter(self._stands_alone, found)] or [tuple(sorted(self.top(preset.size)))]

    def _stands_alone(self, indices: Sequence[int]) -> bool:
        chosen = {*self._pinned, *indices}
        return all(chosen >= (self._source.needs(i) or set()) for i in chosen - {*self._pinned})

    def _added(self, size: int) -> list[int]:
        """The best sentences; or, if they do not stand alone, as many that do."""
        best = self._best(size)
        if self._stands_alone(best):
            return best
        room, chosen = copy.copy(self._room), dict[int, None]()
        for index in self._proper:
            together = sorted({index, *(self._source.needs(index) or ())}.difference(self._pinned))
            new = [other for other in together if other not in chosen]
            if len(chosen) + len(new) <= len(best) and room.holds(new):
                chosen |= dict.fromkeys(new)
                for other in new:
                    room.take(other)
        return list(chosen) if len(chosen) >= (len(best) if room.count else 1) else best

    def _best(self, size: int) -> list[int]:
        room, count = copy.copy(self._room), self._room.count
        if count is not None:
            return max(self._fill(self._proper, count), self._fill(self._all, count), key=len)
        if not self._capped:
            return self.pool(size)
        chosen: list[int] = []
        wanted = room.words_asked_for() - sum(room.cost(index)[0] for index in self._pinned)
        for index in self.pool(len(self._all)):
            if (len(chosen) < size or wanted > 0) and room.holds([index]):
                room.take(index)
                wanted -= room.cost(index)[0]
                chosen.append(index)
        return chosen

    def _fill(self, ranked: list[int], count: int) -> list[int]:
        """The first of `ranked` that leave room for `count`, or for as many as can fit."""
        if not self._capped:
            return ranked[:count]
        room = copy.copy(self._room)
        reserve: dict[int, None] = {}  # the shortest, which give way to better ones
        for index in sorted(ranked, key=room.share):
            if len(reserve) < count and room.holds([index]):
                room.take(index)
                reserve[index] = None
        chosen = []
        for index in ranked:
            if not reserve:
                break
            out = index if index in reserve else next(reversed(reserve))
            room.take(out, -1)
            if fits := room.holds([index]):
                del reserve[out]
                chosen.append(index)
            room.take(index if fits else out)
        return chosen
