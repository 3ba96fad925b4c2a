"""Sentences that say the same in other words."""

import functools
import re
from collections.abc import Sequence

import numpy as np

from factsum.summarization.meanings import Floats, SentenceEncoder
from factsum.text.english import FUNCTION_WORDS, NUMBER_WORDS

ALIKE = 0.68  # the cosine from which two sentences say the same, unless their particulars differ
_SAME = 0.9  # and from which they do so whatever names they have
_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")


class Paraphrases:
    """Among a source's sentences, which are encoded when they are first asked about.

    With no encoder, no two are alike.
    """

    def __init__(
        self, texts: Sequence[str], encoder: SentenceEncoder | None, known: dict[int, Floats]
    ) -> None:
        self._texts, self._encoder, self._vectors = texts, encoder, known
        self._particulars = functools.cache(lambda index: _particulars(texts[index]))

    def cosines(self, rows: Sequence[int], columns: Sequence[int]) -> Floats:
        if self._encoder is None or not (rows and columns):
            return np.asarray(np.equal.outer(rows, columns), np.float32)
        if new := sorted({*rows, *columns}.difference(self._vectors)):
            found = self._encoder.vectors([self._texts[index] for index in new])
            self._vectors.update(zip(new, found, strict=True))
        left, right = (np.array([self._vectors[i] for i in own]) for own in (rows, columns))
        return np.asarray(left @ right.T, np.float32)

    def pairs(self, rows: Sequence[int], columns: Sequence[int]) -> set[tuple[int, int]]:
        """Each of `rows` with each of `columns` that it repeats."""
        cosines = self.cosines(rows, columns)
        near = ((rows[r], columns[c], cosines[r, c]) for r, c in np.argwhere(cosines >= ALIKE))
        return {(a, b) for a, b, cosine in near if a != b and not self._differ(a, b, cosine)}

    def _differ(self, first: int, second: int, cosine: float) -> bool:
        """Whether each has a number, or each a name, that the other lacks."""
        (numbers, names, words), (other_numbers, other_names, other_words) = map(
            self._particulars, (first, second)
        )
        if numbers - other_numbers and other_numbers - numbers:
            return True
        return cosine < _SAME and _swapped(names, other_words) and _swapped(other_names, words)


def _swapped(names: set[str], other_words: set[str]) -> bool:
    return bool(names) and 2 * len(names - other_words) >= len(names)


def _particulars(text: str) -> tuple[set[str], set[str], set[str]]:
    """Its numbers, its names and all its words, in lower case."""
    written = _WORD.findall(text)
    words = {word.lower() for word in written}
    numbers = {word.replace(",", "") for word in words if word[0].isdigit()}
    numbers |= {str(NUMBER_WORDS[word]) for word in words - {"one"} if word in NUMBER_WORDS}
    return (
        numbers,
        {word.lower() for word in written[1:] if word[0].isupper()} - FUNCTION_WORDS,
        words,
    )
