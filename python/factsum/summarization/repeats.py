"""Sentences that repeat an earlier one, or nearly."""

import math
import string
from collections import defaultdict

from factsum.text.words import fold

NEAR = 0.7  # the share of two sentences' distinct words that both have

_UNPUNCTUATED = bytes.maketrans(string.punctuation.encode(), b" " * len(string.punctuation))
_RECENT = 32  # sentences that are compared under one key


class Wordings:
    """The sentences admitted so far.

    Two sets that are this alike share two of the first few words of each, in any fixed order
    (Chaudhuri, Ganti and Kaushik, 2006). Long words, which are mostly rare, go first. Only the
    latest sentences under each word are compared, which keeps the time linear for any text.
    """

    def __init__(self) -> None:
        self._seen: dict[frozenset[bytes], None] = {}
        self._holders: dict[bytes, list[frozenset[bytes]]] = defaultdict(list)

    def admit(self, sentence: str) -> bool:
        """Remember a sentence, unless it is a repeat."""
        words = frozenset(fold(sentence).encode().lower().translate(_UNPUNCTUATED).split())
        if words in self._seen:
            return False
        few, size = len(self._seen) < _RECENT, len(words)
        for other in self._seen if few else self._likely(words):
            shared = len(words & other)
            if shared >= NEAR * (size + len(other) - shared):
                return False
        self._seen[words] = None
        if len(self._seen) >= _RECENT:
            for new in self._seen if few else [words]:
                for key in _keys(new):
                    self._holders[key].append(new)
        return True

    def _likely(self, words: frozenset[bytes]) -> set[frozenset[bytes]]:
        once, twice = set[frozenset[bytes]](), set[frozenset[bytes]]()
        for key in _keys(words):
            holders = self._holders[key][-_RECENT:]
            twice |= once.intersection(holders)
            once.update(holders)
        return twice


def _keys(words: frozenset[bytes]) -> list[bytes]:
    ordered = sorted(sorted(words), key=len, reverse=True)
    return ordered[: len(words) - math.floor(NEAR * len(words)) + 2]
