"""MatchSum's matcher (Zhong et al., 2020): the candidate nearest to the document wins."""

from collections.abc import Sequence

import numpy as np

from factsum.errors import ModelError
from factsum.summarization.encoded.backend import Backend, Floats
from factsum.summarization.limits import Limits
from factsum.summarization.meanings import unit
from factsum.summarization.presets import Preset
from factsum.summarization.ranking import Ranking
from factsum.summarization.source import Source
from factsum.summarization.stages import Choice, Model


class Siamese:
    def __init__(self, backend: Backend, pooling: object, extractor: Model, preset: Preset) -> None:
        if pooling not in ("first", "mean"):
            raise ModelError(f"pooling must be 'first' or 'mean', not {pooling!r}")
        self.backend, self.pooling = backend, pooling
        self._extractor, self._preset = extractor, preset
        self.native = backend.native and extractor.native

    def score(self, sources: Sequence[Source], threads: int) -> list[list[float]]:
        return self._extractor.score(sources, threads)

    def choose(self, sources: Sequence[Source], limits: Limits, threads: int) -> list[Choice]:
        return [
            Choice(self._best(source, Ranking(source, scores, limits), threads), scores)
            for source, scores in zip(sources, self.score(sources, threads), strict=True)
        ]

    def vectors(self, texts: Sequence[Sequence[str]], threads: int) -> Floats:
        """A unit row for each list of sentences. A long text gets the mean of its windows'."""
        framed = self.backend.framer.frame([" ".join(sentences) for sentences in texts])
        windows = [part for parts in framed for part in parts]
        owners = [owner for owner, parts in enumerate(framed) for _ in parts]
        sums = np.zeros((len(texts), self.backend.width), np.float32)
        for number, states in self.backend.states(windows, threads):
            sums[owners[number]] += states[0] if self.pooling == "first" else states.mean(axis=0)
        return unit(sums)

    def _best(self, source: Source, ranking: Ranking, threads: int) -> list[int]:
        sets = ranking.candidates(self._preset)
        if len(sets) < 2:
            return [index for members in sets for index in members]
        texts = [source.texts, *([source.texts[i] for i in members] for members in sets)]
        vectors = self.vectors(texts, threads)
        return list(sets[int(np.einsum("ij,j", vectors[1:], vectors[0]).argmax())])
