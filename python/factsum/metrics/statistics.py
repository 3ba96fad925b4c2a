"""Exact means, seeded bootstrap intervals, and a paired test."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

_CELLS = 1 << 22  # drawn at once


@dataclass(frozen=True)
class Estimate:
    mean: float  # of the values themselves, not of the resamples
    low: float
    high: float


@dataclass(frozen=True)
class Resampling:
    samples: int = 1000
    confidence: float = 0.95
    seed: int = 0

    def estimate(self, values: NDArray[np.float64]) -> Estimate:
        """The mean, with a percentile bootstrap interval."""
        means = [values[draws].mean(1) for draws in self._draws(len(values), len(values))]
        tail = (1 - self.confidence) / 2
        low, high = np.quantile(np.concatenate(means), [tail, 1 - tail])
        return Estimate(math.fsum(values) / len(values), float(low), float(high))

    def of_totals(
        self,
        rows: NDArray[np.float64],
        figures: Callable[[NDArray[np.float64]], NDArray[np.float64]],
    ) -> list[Estimate]:
        """Figures of the sum of `rows` that are not means, such as BLEU, with their intervals."""
        draws = (draw for part in self._draws(len(rows), len(rows)) for draw in part)
        tail = (1 - self.confidence) / 2
        ends = np.quantile([figures(rows[draw].sum(0)) for draw in draws], [tail, 1 - tail], axis=0)
        return [Estimate(*row) for row in np.vstack([figures(rows.sum(0)), ends]).T.tolist()]

    def p_value(self, differences: NDArray[np.float64]) -> float:
        """Two-sided approximate randomisation: how often random signs give as large a total."""
        observed = abs(math.fsum(differences)) - 1e-12
        totals = ((2 * draws - 1) @ differences for draws in self._draws(2, len(differences)))
        return (1 + sum(int((abs(part) >= observed).sum()) for part in totals)) / (1 + self.samples)

    def _draws(self, below: int, width: int) -> Iterator[NDArray[np.int64]]:
        chance, rows = np.random.default_rng(self.seed), max(1, _CELLS // width)
        for done in range(0, self.samples, rows):
            yield chance.integers(below, size=(min(rows, self.samples - done), width))
