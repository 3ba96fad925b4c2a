"""Summaries and candidate sets from sentence scores alone, within the length limits."""

import itertools
from collections.abc import Iterable, Sequence

from factsum.summarization.limits import Limits
from factsum.summarization.presets import Preset
from factsum.summarization.source import Source
from factsum.text.words import count_words

_SPARE = 2  # the fewest sentences that a matcher may swap in


class Ranking:
    """A document's sentences, best first. Repeats, headings and code come only when needed."""

    def __init__(self, source: Source, scores: Sequence[float], limits: Limits) -> None:
        self._texts, self._limits = source.texts, limits
        written = source.written()
        self._count = limits.count(len(written))
        self._words = [count_words(text) for text in source.texts]
        ranked = sorted((i for i in written if self._fits([i])), key=lambda i: -scores[i])
        self._proper = list(source.proper(ranked))
        self._all = list(dict.fromkeys(self._proper + ranked))

    def pool(self, size: int) -> list[int]:
        """What pruning to `size` sentences leaves, best first."""
        return (self._proper or self._all)[:size]

    def top(self, size: int) -> list[int]:
        """The best sentences that the limits allow, best first; with no limit, `size` of them."""
        if self._count is not None:
            chosen = self._fill(self._proper, self._count)
            return max(chosen, self._fill(self._all, self._count), key=len)
        if not self._limits.capped:
            return self.pool(size)
        chosen = []
        words, chars, half = 0, -1, sum(self._words) / 2  # a generous cap asks for up to half
        for index in self._proper or self._all:
            more = words + self._words[index], chars + len(self._texts[index]) + 1
            if (len(chosen) < size or words < half) and self._limits.allow(*more):
                words, chars = more
                chosen.append(index)
        return chosen

    def candidates(self, preset: Preset) -> list[tuple[int, ...]]:
        """The sets that a matcher chooses from, in lexicographic order.

        With no limit they are the paper's. Otherwise they vary the last few sentences of `top`,
        so that their number does not grow with the summary's length.
        """
        if self._count is None and not self._limits.capped:
            fixed, pool = [], self.pool(preset.ext)
            sizes = preset.sizes(len(pool))
        else:
            top = self.top(preset.size)
            free, taken = min(len(top), preset.sel[-1]), set(top)
            fixed, pool = top[: len(top) - free], top[len(top) - free :]
            others = (index for index in self._proper if index not in taken)
            pool += itertools.islice(others, max(_SPARE, preset.ext - free))
            sizes = [free] if self._count or free < 2 else [free - 1, free]
        parts = (part for size in sizes for part in itertools.combinations(pool, size))
        sets = (tuple(sorted([*fixed, *part])) for part in parts)
        return sorted(members for members in sets if members and self._fits(members))

    def _size(self, indices: Iterable[int]) -> tuple[int, int]:
        sizes = [(self._words[index], len(self._texts[index]) + 1) for index in indices]
        return sum(words for words, _ in sizes), sum(chars for _, chars in sizes) - 1

    def _fits(self, indices: Iterable[int]) -> bool:
        return self._limits.allow(*self._size(indices))

    def _fill(self, ranked: list[int], count: int) -> list[int]:
        """The first of `ranked` that leave room for `count`, or for as many as can fit."""
        limits, lengths = self._limits, [len(text) + 1 for text in self._texts]
        if not limits.capped:
            return ranked[:count]
        reserve: dict[int, None] = {}  # the shortest, which give way to better ones
        words, chars = 0, -1
        for index in sorted(ranked, key=lambda i: limits.share(self._words[i], lengths[i] - 1)):
            more = words + self._words[index], chars + lengths[index]
            if len(reserve) < count and limits.allow(*more):
                (words, chars), reserve[index] = more, None
        chosen = []
        for index in ranked:
            if not reserve:
                break
            out = index if index in reserve else next(reversed(reserve))
            more = (
                words + self._words[index] - self._words[out],
                chars + lengths[index] - lengths[out],
            )
            if limits.allow(*more):
                words, chars = more
                del reserve[out]
                chosen.append(index)
        return chosen
