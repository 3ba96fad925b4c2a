"""What the length limits leave for a model to fill, beside the pinned sentences.

When rules collide, the caps win, then pinned sentences, then the count asked
for, then standing alone and the avoidance of repeats, headings and code.
"""

from collections.abc import Iterable, Sequence

from factsum.summarization.limits import Limits
from factsum.summarization.source import Source
from factsum.text.words import count_words

_NO_CAP = 2**60
_BEYOND_ANY_TEXT = 2**28  # characters or tokens


class Room:
    def __init__(self, source: Source, limits: Limits) -> None:
        self._source, self._capped, self._written = source, limits.capped, source.written()
        self._shown = source.texts
        if source.voices:
            self._shown = [*map(source.shown, range(len(source.texts)))]
        self._lengths = [count_words(text) for text in self._shown] if limits.capped else None
        count = limits.count(len(self._written))
        self.count = None if count is None else max(0, count - len(source.pinned))
        # Each sentence pays for a space, and the last needs none.
        self._caps = (
            min(limits.max_words or _NO_CAP, _NO_CAP),
            min(limits.max_chars or _NO_CAP, _NO_CAP) + 1,
        )
        self._sizes = None
        if tokens := limits.tokens:
            # Tokens take the place of characters. If both are capped, a sentence pays the larger
            # of its two shares, which keeps both caps.
            chars, room = min(self._caps[1], _BEYOND_ANY_TEXT), min(tokens.room, _BEYOND_ANY_TEXT)
            self._caps = self._caps[0], max(1, chars * room)
            self._sizes = [
                max((len(text) + 1) * room, min(tokens.cost(text), room + 1) * chars)
                for text in self._shown
            ]
        self.words, self.chars = self._caps
        for index in source.pinned:
            self.take(index)

    def cost(self, index: int) -> tuple[int, int]:
        """In words and characters. With no cap, words are not counted."""
        size = self._sizes[index] if self._sizes else len(self._shown[index]) + 1
        return self._lengths[index] if self._lengths else 0, size

    def take(self, index: int, times: int = 1) -> None:
        words, chars = self.cost(index)
        self.words, self.chars = self.words - times * words, self.chars - times * chars

    def holds(self, indices: Iterable[int]) -> bool:
        costs = [*map(self.cost, indices)]
        return sum(w for w, _ in costs) <= self.words and sum(c for _, c in costs) <= self.chars

    def share(self, index: int) -> float:
        """How much of the tighter cap a sentence takes."""
        words, chars = self.cost(index)
        return max(words / self._caps[0], chars / self._caps[1])

    def words_asked_for(self) -> float:
        """What the caps amount to in words, up to half of the document."""
        words = sum(self.cost(index)[0] for index in self._written)
        return words / max(2.0, sum(map(self.share, self._written)))

    def ranked(self, scores: Sequence[float]) -> list[int]:
        """The sentences that may be added, best first."""
        free, barred = self._written, self._source.excluded.union(self._source.pinned)
        if barred or self._capped:
            free = [index for index in free if index not in barred and self.holds([index])]
        return sorted(free, key=scores.__getitem__, reverse=True)
