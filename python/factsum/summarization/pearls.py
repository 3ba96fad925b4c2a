"""Sentence-level against summary-level scores (Zhong et al., 2020, section 3).

R is the mean F1 of stemmed ROUGE-1, ROUGE-2 and ROUGE-Lsum. A candidate's g_sum is its own R, and
its g_sen the mean R of its sentences.
"""

import statistics
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from factsum.metrics.candidates import Candidates, score_pools
from factsum.metrics.statistics import Resampling
from factsum.summarization.corpus import Article

_DIGITS = 12  # means that agree this far are equal, whatever order they were summed in


@dataclass(frozen=True)
class Findings:
    """About one document's candidates."""

    candidates: int
    pearls: int  # candidates for which another has a higher g_sen but a lower g_sum
    best: tuple[int, ...]  # has the highest g_sum; of equals, the highest g_sen
    z: int  # one more than the candidates whose g_sen is above the best's
    g_sum: float  # the highest
    g_sen: float  # the highest
    leader_g_sum: float  # the g_sum of the candidate with the highest g_sen; of equals, the best

    @classmethod
    def of(
        cls, sets: NDArray[np.int32], g_sen: NDArray[np.float64], g_sum: NDArray[np.float64]
    ) -> "Findings":
        g_sen = g_sen.round(_DIGITS)
        order = np.lexsort((-g_sum, -g_sen))
        sets, g_sen, g_sum = sets[order], g_sen[order], g_sum[order]
        above = np.searchsorted(-g_sen, -g_sen)  # how many have a strictly higher g_sen
        lowest = np.append(np.inf, np.minimum.accumulate(g_sum))[above]
        best = int(g_sum.argmax())
        return cls(
            len(sets),
            int((lowest < g_sum).sum()),
            tuple(sets[best].tolist()),
            int(above[best]) + 1,
            float(g_sum[best]),
            float(g_sen[0]),
            float(g_sum[0]),
        )


def examine(
    articles: Sequence[Article], pools: Sequence[list[int]], size: int, device: str, threads: int
) -> list[Findings | None]:
    """Over all sets of `size` from each pool; None where the pool is smaller than that."""

    def scored(size: int) -> list[Candidates]:
        pairs = zip(articles, pools, strict=True)
        jobs = [(a.place, a.sentences, a.reference, (size,), pool) for a, pool in pairs]
        return score_pools(jobs, None, device, threads)

    findings: list[Findings | None] = []
    for article, singles, sets in zip(articles, scored(1), scored(size), strict=True):
        alone = np.zeros(len(article.source.texts))
        alone[singles.indices.array.ravel()] = singles.scores
        members = sets.indices.array
        findings.append(
            Findings.of(members, alone[members].mean(1), sets.scores) if len(sets) else None
        )
    return findings


def overview(findings: Sequence[Findings], resampling: Resampling) -> dict[str, Any]:
    """Means over documents, with intervals. Scores and shares are in percent."""

    def estimate(values: list[float]) -> dict[str, float]:
        return asdict(resampling.estimate(100 * np.array(values, np.float64)))

    ranks, counts = np.unique([f.z for f in findings], return_counts=True)
    return {
        "documents": len(findings),
        "median_candidates": statistics.median(f.candidates for f in findings),
        "g_sum": estimate([f.g_sum for f in findings]),
        "g_sen": estimate([f.g_sen for f in findings]),
        "gap": estimate([f.g_sum - f.g_sen for f in findings]),
        "forgone": estimate([f.g_sum - f.leader_g_sum for f in findings]),
        "best_is_first": estimate([f.z == 1 for f in findings]),
        "pearl_candidates": estimate([f.pearls / f.candidates for f in findings]),
        "median_z": statistics.median(f.z for f in findings),
        "z": dict(zip(ranks.tolist(), counts.tolist(), strict=True)),
    }
