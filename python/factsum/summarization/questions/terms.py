"""Stemmed content words, and BM25 over them."""

import functools
import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from factsum import _core
from factsum.summarization.meanings import Floats
from factsum.text.english import FUNCTION_WORDS
from factsum.text.words import fold

_WORD = re.compile(r"[^\s!-/:-@\[-`{-~]+")
_K1, _B = 1.2, 0.75
_stem = functools.lru_cache(maxsize=50_000)(_core.stem)


def terms_of(text: str) -> list[str]:
    return [_stem(word) for word in _WORD.findall(fold(text).lower()) if word not in FUNCTION_WORDS]


def counts_of(wanted: Sequence[str], texts: Sequence[Sequence[str]]) -> Floats:
    """[texts, wanted]: how often each text has each of some distinct terms."""
    column = {term: at for at, term in enumerate(wanted)}
    counts = np.zeros((len(texts), len(wanted)), np.float32)
    for row, terms in enumerate(texts):
        if found := [term for term in terms if term in column]:
            for term, count in Counter(found).items():
                counts[row, column[term]] = count
    return counts


def rarity(counts: Floats) -> Floats:
    """Each term's inverse document frequency."""
    holders = np.count_nonzero(counts, axis=0)
    return np.asarray(np.log1p((len(counts) - holders + 0.5) / (holders + 0.5)), np.float32)


def bm25(counts: Floats, lengths: Sequence[int] | Floats) -> Floats:
    relative = np.asarray(lengths)[:, None] / max(float(np.mean(lengths)), 1.0)
    saturated = counts * (_K1 + 1) / (counts + _K1 * (1 - _B + _B * relative))
    return np.asarray(saturated @ rarity(counts), np.float32)
