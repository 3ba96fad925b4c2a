"""A reader on the validation documents: its score, and the calibration of its confidence."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from factsum.checking.reader.cascade import CERTAIN, Calibration, Reader
from factsum.checking.reader.pairs import Pair
from factsum.checking.reader.rereader import Margins
from factsum.training.reader.marked import Marked
from factsum.values.truths import TRUTHS

_STEADYING = 2.0  # the pull of the weights towards 1 and of the bias towards 0


class Trial(NamedTuple):
    """The proposed pairs whose values differ from their facts."""

    logits: NDArray[np.float64]  # the proposer's, the encoder's, and 1
    right: NDArray[np.bool_]
    stale: int  # marks, whether or not they were proposed


def try_on(reader: Reader, documents: Sequence[Marked]) -> Trial:
    """Each is also read with all its values right, where nothing should be found."""
    logits, right = [], []
    for document in documents:
        known: Margins = {}
        for version in dict.fromkeys((document, document.corrected())):
            pairs = reader.propose(pairing := version.pairing())
            margins = reader.reread(pairing, pairs, known, _is_scored)
            for pair, margin in zip(pairs, margins, strict=True):
                if _is_scored(pair):
                    logits.append((pair.logit, margin or 0.0, 1.0))
                    right.append(version.states(*pair[:3]))
    wrong = (d.facts[mark.fact] for d in documents for mark in d.marks if mark.right)
    stale = sum(fact.object.lower() not in TRUTHS for fact in wrong)
    return Trial(np.array(logits).reshape(-1, 3), np.array(right, bool), max(stale, 1))


def _is_scored(pair: Pair) -> bool:
    """Phrases are left out: one stale mark may have several."""
    return not pair.agrees and pair.mention.kind != "phrase"


def scores(trial: Trial) -> dict[str, float]:
    """Of the stale values, in percent."""
    order = np.argsort(-trial.logits @ np.array(calibrated(trial)[:3]))
    right = trial.right[order]
    found = np.cumsum(right)
    precision = found / np.arange(1, len(right) + 1)
    figures = {
        "average precision": precision[right].sum(),
        "recall at 95": found[precision >= 0.95].max(initial=0),
        "recall at 80": found[precision >= 0.8].max(initial=0),
        "proposed": right.sum(),
    }
    return {name: 100 * float(count) / trial.stale for name, count in figures.items()}


def calibrated(trial: Trial) -> Calibration:
    """Logistic regression, by damped Newton steps."""
    start = np.array([1.0, 1.0, 0.0])
    learned = trial.logits[:, 0] < CERTAIN
    weights, logits, right = start.copy(), trial.logits[learned], trial.right[learned]
    for _ in range(60):
        likely = 0.5 + 0.5 * np.tanh(logits @ weights / 2)
        slope = logits.T @ (likely - right) + _STEADYING * (weights - start)
        curve = (logits.T * likely * (1 - likely)) @ logits + _STEADYING * np.eye(3)
        weights -= 0.3 * np.linalg.solve(curve, slope)
    return Calibration(*np.round(weights, 3).tolist())
