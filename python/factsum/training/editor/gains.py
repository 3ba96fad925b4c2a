"""One system's gain over another on the same editing examples, with a paired interval."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import sacrebleu
from numpy.typing import NDArray

from factsum.editing.units import flatten
from factsum.metrics import edits
from factsum.metrics.statistics import Estimate, Resampling
from factsum.training.editor.data.examples import Example

Floats = NDArray[np.float64]
METRICS = ("bleu", "sari", "exact")


def tallies(examples: Sequence[Example], outputs: Sequence[list[str]]) -> Floats:
    """A row of counts for each distinct revision; rows add up to what the scores are made from.

    The drafts of one revision succeed and fail together, so they are resampled together.
    """
    pairs = defaultdict(list)
    for example, output in zip(examples, outputs, strict=True):
        pairs[tuple(flatten(example.revised))].append((flatten(example.draft), output))
    counter = sacrebleu.BLEU(tokenize="none", force=True)
    rows = []
    for revision, own in pairs.items():
        drafts, written = zip(*own, strict=True)
        references = [revision] * len(own)
        grams = counter.corpus_score([*map(" ".join, written)], [[*map(" ".join, references)]])
        means = edits.sari(drafts, written, references), edits.exact_match(written, references)
        sums = (len(own) * mean.score for mean in means)
        rows.append([len(own), *sums, grams.sys_len, grams.ref_len, *grams.counts, *grams.totals])
    return np.array(rows, np.float64)


def _scores(total: Floats) -> Floats:
    count, sari, exact = total[:3]
    written, wanted, *grams = map(int, total[3:])
    bleu = sacrebleu.BLEU.compute_bleu(grams[:4], grams[4:], written, wanted, effective_order=True)
    return np.array([bleu.score, sari / count, exact / count])


def gains(ours: Floats, theirs: Floats, resampling: Resampling) -> dict[str, Estimate]:
    """From the `tallies` of two systems."""
    both = np.stack([ours, theirs], 1)
    estimates = resampling.of_totals(both, lambda total: _scores(total[0]) - _scores(total[1]))
    return dict(zip(METRICS, estimates, strict=True))
