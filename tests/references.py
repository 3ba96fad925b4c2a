"""Plain, slow versions of the kernels."""

import itertools

from rouge_score import rouge_scorer

from factsum import Action

R_TYPES = ["rouge1", "rouge2", "rougeLsum"]
_SCORER = rouge_scorer.RougeScorer(R_TYPES, use_stemmer=True)


def textbook_align(draft, revision):
    """The documented tie rule, on a full table of suffix LCS lengths."""
    n, m = len(draft), len(revision)
    table = [[0] * (m + 1) for _ in range(n + 1)]
    for i, j in itertools.product(reversed(range(n)), reversed(range(m))):
        same = draft[i] == revision[j]
        table[i][j] = table[i + 1][j + 1] + 1 if same else max(table[i + 1][j], table[i][j + 1])
    actions, gap, i, j = [], [], 0, 0
    while i < n or j < m:
        if i < n and j < m and draft[i] == revision[j]:
            actions += [*sorted(gap, reverse=True), Action.KEEP]
            gap, i, j = [], i + 1, j + 1
        elif i < n and table[i + 1][j] == table[i][j]:
            gap, i = [*gap, Action.DROP], i + 1
        else:
            gap, j = [*gap, Action.GEN], j + 1
    return actions + sorted(gap, reverse=True)


def mean_rouge(sentences, indices, reference):
    scores = _SCORER.score("\n".join(reference), "\n".join(sentences[i] for i in indices))
    return sum(score.fmeasure for score in scores.values()) / 3


def brute_force(sentences, reference, sizes, among=None):
    """The score of every candidate."""
    pool = sorted(among) if among is not None else range(len(sentences))
    sets = (indices for size in sizes for indices in itertools.combinations(pool, size))
    return {indices: mean_rouge(sentences, indices, reference) for indices in sets}
