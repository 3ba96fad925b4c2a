"""Scores, and their bootstrap aggregation."""

import abc
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from factsum.errors import InputError


class Score(NamedTuple):
    """One type of ROUGE for one pair, from 0 to 1.

    Attributes:
        precision: The share of the prediction that is in the target.
        recall: The share of the target that is in the prediction.
        fmeasure: The harmonic mean of the two, F1.
    """

    precision: float
    recall: float
    fmeasure: float


class AggregateScore(NamedTuple):
    """A confidence interval of the mean score.

    Attributes:
        low: The interval's lower end.
        mid: The median of the resampled means.
        high: The interval's upper end.
    """

    low: Score
    mid: Score
    high: Score


class BaseScorer(abc.ABC):
    """The base of any scorer of pairs."""

    @abc.abstractmethod
    def score(self, target: str, prediction: str) -> dict[str, Score]:
        """The score of each type, by its name.

        Args:
            target: The reference summary.
            prediction: The summary to score.
        """


def fmeasure(precision: float, recall: float) -> float:
    """The harmonic mean of precision and recall, or 0 if both are 0.

    Args:
        precision: The precision, from 0 to 1.
        recall: The recall, from 0 to 1.
    """
    total = precision + recall
    return 2 * precision * recall / total if total > 0 else 0.0


class BootstrapAggregator:
    """Percentiles of resampled means. `mid` is their median, not the exact mean.

    It draws from NumPy's global generator as rouge-score does, so `numpy.random.seed` gives the
    same figures with either package.

    Args:
        confidence_interval: The intervals' level, from 0 to 1.
        n_samples: How many times to resample the scores.
    """

    def __init__(self, confidence_interval: float = 0.95, n_samples: int = 1000) -> None:
        if not 0 <= confidence_interval <= 1:
            raise InputError(f"confidence_interval must lie in [0, 1], not {confidence_interval}")
        if n_samples <= 0:
            raise InputError(f"n_samples must be positive, not {n_samples}")
        self._confidence, self._samples = confidence_interval, n_samples
        self._scores: dict[str, list[Any]] = {}

    def add_scores(self, scores: Mapping[str, Any]) -> None:
        """Add the scores of one pair.

        Args:
            scores: What a scorer's `score` returned.
        """
        for name, score in scores.items():
            self._scores.setdefault(name, []).append(score)

    def aggregate(self) -> dict[str, AggregateScore]:
        """The interval of each type, by its name."""
        tail = (1 - self._confidence) / 2
        aggregates = {}
        for name, scores in self._scores.items():
            table, count = np.array(scores, np.float64), len(scores)
            draws = (np.random.randint(count, size=count) for _ in range(self._samples))
            means = [np.bincount(draw, minlength=count) @ table / count for draw in draws]
            bounds = np.quantile(means, [tail, 0.5, 1 - tail], axis=0)
            aggregates[name] = AggregateScore(*(type(scores[0])(*bound) for bound in bounds))
        return aggregates
