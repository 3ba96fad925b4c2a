"""BertExt (Liu and Lapata, 2019): a marker token before each sentence, and a sigmoid on each."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from factsum.models.folder import StoredModel
from factsum.summarization.encoded.backend import Backend, Floats, shaped, sigmoid
from factsum.summarization.encoded.windows import Framer, Window
from factsum.summarization.limits import Limits
from factsum.summarization.presets import Preset
from factsum.summarization.ranking import Ranking
from factsum.summarization.source import Source
from factsum.summarization.stages import Choice

PLACES = 24  # sentence numbers 0 to 7 apart, then three to each doubling


class Packed(NamedTuple):
    """A window holds whole sentences of one document. A longer one is read in parts."""

    windows: list[Window]
    markers: list[list[tuple[int, int]]]  # in each window: position, and sentence
    places: list[int]  # of all the documents' sentences, end to end

    @classmethod
    def of(cls, documents: Sequence[Sequence[str]], framer: Framer) -> "Packed":
        windows: list[Window] = []
        markers: list[list[tuple[int, int]]] = []
        places: list[int] = []
        for sentences in documents:
            room = 0
            for number, parts in enumerate(framer.frame(sentences)):
                for part in parts:
                    if len(part) > room:
                        windows.append([])
                        markers.append([])
                    markers[-1].append((len(windows[-1]), len(places)))
                    windows[-1] += part
                    room = framer.window - len(windows[-1])
                place = number if number < 8 else (number**3).bit_length() - 2
                places.append(min(place, PLACES - 1))
        return cls(windows, markers, places)


class BertExt:
    def __init__(self, stored: StoredModel, backend: Backend) -> None:
        self.native, self._backend = backend.native, backend
        self._preset = Preset.of(stored.config.get("preset"))
        self._weight = shaped(stored.tensors, "head.weight", 1, backend.width)[0]
        self._bias = shaped(stored.tensors, "head.bias", 1) + shaped(
            stored.tensors, "place", PLACES
        )

    def score(self, sources: Sequence[Source], threads: int) -> list[list[float]]:
        # In PyTorch, a score would depend on its batch mates.
        groups = [sources] if self.native else [[source] for source in sources]
        logits = (self._logits([source.texts for source in own], threads) for own in groups)
        scores = (score for own in logits for score in sigmoid(own).tolist())
        return [[*itertools.islice(scores, len(source.texts))] for source in sources]

    def choose(self, sources: Sequence[Source], limits: Limits, threads: int) -> list[Choice]:
        return [
            Choice(sorted(Ranking(source, scores, limits).top(self._preset.size)), scores)
            for source, scores in zip(sources, self.score(sources, threads), strict=True)
        ]

    def _logits(self, documents: Sequence[Sequence[str]], threads: int) -> Floats:
        """A sentence that was read in parts gets their mean."""
        windows, markers, places = Packed.of(documents, self._backend.framer)
        sums, counts = np.zeros((2, len(places)), np.float32)
        for number, states in self._backend.states(windows, threads):
            for position, owner in markers[number]:
                sums[owner] += (states[position] * self._weight).sum()
                counts[owner] += 1
        logits: Floats = sums / counts + self._bias[places]
        return logits
