"""Scores, and their bootstrap aggregation."""

import abc
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from factsum.errors import InputError


class Score(NamedTuple):
    precision: float
    recall: float
    fmeasure: float


class AggregateScore(NamedTuple):
    low: Score
    mid: Score
    high: Score


class BaseScorer(abc.ABC):
    @abc.abstractmethod
    def score(self, target: str, prediction: str) -> dict[str, Score]:
        """A score for each type."""


def fmeasure(precision: float, recall: float) -> float:
    total = precision + recall
    return 2 * precision * recall / total if total > 0 else 0.0


class BootstrapAggregator:
    """Percentiles of resampled means. `mid` is their median, not the exact mean.

    It draws from NumPy's global generator as rouge-score does, so `numpy.random.seed` gives the
    same figures with either package.
    """

    def __init__(self, confidence_interval: float = 0.95, n_samples: int = 1000) -> None:
        if not 0 <= confidence_interval <= 1:
            raise InputError(f"confidence_interval must lie in [0, 1], not {confidence_interval}")
        if n_samples <= 0:
            raise InputError(f"n_samples must be positive, not {n_samples}")
        self._confidence, self._samples = confidence_interval, n_samples
        self._scores: dict[str, list[Any]] = {}

    def add_scores(self, scores: Mapping[str, Any]) -> None:
        for name, score in scores.items():
            self._scores.setdefault(name, []).append(score)

    def aggregate(self) -> dict[str, AggregateScore]:
        tail = (1 - self._confidence) / 2
        aggregates = {}
        for name, scores in self._scores.items():
            table, count = np.array(scores, np.float64), len(scores)
            draws = (np.random.randint(count, size=count) for _ in range(self._samples))
            means = [np.bincount(draw, minlength=count) @ table / count for draw in draws]
            bounds = np.quantile(means, [tail, 0.5, 1 - tail], axis=0)
            aggregates[name] = AggregateScore(*(type(scores[0])(*bound) for bound in bounds))
        return aggregates
