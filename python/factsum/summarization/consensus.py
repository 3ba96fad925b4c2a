"""A summary of several documents: the set that covers most of what each would have in its own."""

import itertools
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from factsum.summarization.collection import Collection
from factsum.summarization.limits import Limits
from factsum.summarization.meanings import Floats, SentenceEncoder
from factsum.summarization.paraphrases import Paraphrases
from factsum.summarization.picking import Picker
from factsum.summarization.source import Source
from factsum.summarization.stages import Choice
from factsum.text.words import count_words

_COMPARED = 120  # the sentences that weigh most
_UNRELATED, _COVERED = 0.4, 0.9  # cosines, between which one sentence covers more of another
_OWN = 0.2  # the part of a sentence's weight that no other can cover
_FULL = 30  # words; a shorter sentence says less
_STRAY = 0.15  # the least weight of a document that has nothing in common with the others
_MOST_ADDED = 3  # sentences beyond the longest summary of one document, if no limit is given


class Consensus:
    def __init__(
        self, collection: Collection, own: Sequence[Choice], encoder: SentenceEncoder | None
    ) -> None:
        """`own` holds each member's own summary."""
        self._paraphrases = Paraphrases(collection.texts, encoder, {})
        sizes = [len(choice.indices) for choice in own if choice.indices]
        self._size = max(sizes, default=1) + min(max(len(sizes) - 1, 0), _MOST_ADDED)
        weights = np.array([*itertools.chain(*(choice.scores for choice in own))])
        ranked = map(int, np.argsort(-weights, kind="stable"))
        self._compared = [*itertools.islice(filter(collection.is_sentence, ranked), _COMPARED)]
        cosines = self._paraphrases.cosines(self._compared, self._compared)
        members = np.array([collection.place(index)[0] for index in self._compared])
        words = np.array([min(count_words(text), _FULL) for text in collection.texts])
        weights *= np.sqrt(words / _FULL)
        self._weights = weights[self._compared] * _agreement(members, cosines)
        weights *= _STRAY
        self._covers = np.clip((cosines - _UNRELATED) / (_COVERED - _UNRELATED), 0, 1) * (1 - _OWN)
        np.fill_diagonal(self._covers, 1)
        self._rows = {index: row for row, index in enumerate(self._compared)}
        weights[self._compared] = self._covers @ self._weights
        self._scores: list[float] = (weights / max(1.0, weights.max(initial=0))).tolist()

    def choose(self, source: Source, limits: Limits) -> Choice:
        picker = Picker(source, limits, self._scores, self._paraphrases)
        most = None if limits.capped else self._size
        return Choice(picker.pick(picker.candidates(), self._worth, most), self._scores)

    def _worth(self, chosen: frozenset[int]) -> float:
        rows = [self._rows[index] for index in chosen if index in self._rows]
        return float(self._covers[rows].max(axis=0, initial=0) @ self._weights)


def _agreement(members: NDArray[np.int_], cosines: Floats) -> Floats:
    """For each sentence, how near its document is to the others. An error page is near to none."""
    nearest = np.where(members[:, None] != members, cosines, 0).max(axis=1, initial=0)
    found = np.full(len(members), _STRAY, np.float32)
    for member in set(members.tolist()):
        found[members == member] += nearest[members == member].mean()
    return np.asarray(found / found.max(initial=_STRAY), np.float32)
