"""Vectors for sentences and their word pieces, from a sentence encoder that is run natively."""

import functools
import os
import re
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from factsum.models.hub import load_pretrained

Floats = NDArray[np.float32]

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
_WINDOW = 256  # pieces; the most that such encoders are trained on
_AT_ONCE = 256  # sentences whose states are in memory
_SURROGATE = re.compile("[\ud800-\udfff]")


class SentenceEncoder:
    def __init__(self, name: str, revision: str | None, threads: int) -> None:
        model = load_pretrained(name, revision)
        self._tokenizer, self._encoder = model.tokenizer, model.encoder(threads)
        self._window = min(_WINDOW, self._encoder.longest) - 2

    def states(self, texts: Sequence[str]) -> Iterator[Floats]:
        """Each text's [pieces, width], between its two marks. A long one is read in equal parts."""
        for first in range(0, len(texts), _AT_ONCE):
            batch = map(encodable, texts[first : first + _AT_ONCE])
            parts = [self._parts(self._tokenizer.encode(text).ids) for text in batch]
            rows = [row for own in parts for row in own]
            found = iter(self._encoder.states(rows, [[0] * len(row) for row in rows]))
            for own in parts:
                yield next(found) if len(own) == 1 else _rejoined([next(found) for _ in own])

    def vectors(self, texts: Sequence[str]) -> Floats:
        """[texts, width], each of length 1."""
        return unit(np.array([own.mean(axis=0) for own in self.states(texts)]))

    def _parts(self, ids: list[int]) -> list[list[int]]:
        if len(ids) - 2 <= self._window:
            return [ids]
        parts = np.array_split(ids[1:-1], -(-(len(ids) - 2) // self._window))
        return [[ids[0], *part.tolist(), ids[-1]] for part in parts]


def encodable(text: str) -> str:
    """A tokenizer refuses lone surrogates."""
    return _SURROGATE.sub(" ", text)


def _rejoined(parts: list[Floats]) -> Floats:
    return np.concatenate([parts[0][:1], *(part[1:-1] for part in parts), parts[-1][-1:]])


def unit(rows: Floats) -> Floats:
    lengths = np.sqrt(np.einsum("...i,...i", rows, rows))[..., None]
    return np.asarray(rows / np.maximum(lengths, 1e-9), np.float32)


def open_encoder(name: str, revision: str | None, threads: int) -> SentenceEncoder:
    """It stays loaded."""
    return _opened(name, revision, threads, os.environ.get("FACTSUM_ISA"))


@functools.lru_cache(maxsize=2)
def _opened(name: str, revision: str | None, threads: int, isa: str | None) -> SentenceEncoder:
    return SentenceEncoder(name, revision, threads)
