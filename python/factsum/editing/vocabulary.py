"""The editor's words and their ids."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from factsum.editing.masking import SLOTS, Masked, shape_of
from factsum.errors import ModelError

UNWRITABLE = "<unwritable>"  # word 0: what training asks for when a word is too rare to learn


class Encoded(NamedTuple):
    draft: list[int]
    rows: list[list[int]]


class Vocabulary:
    """Words that the network can write come first; slots can only be read, or copied."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = list(words)
        self._ids = {word: index for index, word in enumerate(words)}
        if lacking := [slot for slot in (UNWRITABLE, *SLOTS) if slot not in self._ids]:
            raise ModelError(f"the vocabulary lacks {lacking[0]}")

    def __contains__(self, word: str) -> bool:
        return word in self._ids

    def ids(self, words: Iterable[str]) -> list[int]:
        known = self._ids
        return [known[word] if word in known else self.unknown_id(word) for word in words]

    def unknown_id(self, word: str) -> int:
        return self._ids[f"<unknown:{shape_of(word)}>"]

    def encode(self, masked: Masked) -> Encoded:
        return Encoded(self.ids(masked.words), [self.ids(row) for row in masked.rows])
