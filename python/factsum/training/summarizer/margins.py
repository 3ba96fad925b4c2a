"""MatchSum's two margin losses."""

import torch
from torch import Tensor

REFERENCE_MARGIN = 0.0  # the paper's gamma 1
RANK_MARGIN = 0.01  # gamma 2


def margin_loss(candidates: Tensor, references: Tensor, present: Tensor) -> Tensor:
    """L1 + L2, averaged over the documents.

    `candidates` is (document, rank) and holds f(D, C), best ROUGE first; `references` holds
    f(D, C*). `present` is False for the padding that follows a document's candidates.
    """
    candidates = candidates.masked_fill(~present, 0)

    def mean(excess: Tensor, counted: Tensor) -> Tensor:
        return (excess.relu() * counted).sum(1) / counted.sum(1).clamp(min=1)

    losses = [mean(candidates - references[:, None] + REFERENCE_MARGIN, present)]
    for gap in range(1, candidates.shape[1]):
        excess = candidates[:, gap:] - candidates[:, :-gap] + gap * RANK_MARGIN
        losses.append(mean(excess, present[:, gap:]))
    return torch.stack(losses).sum(0).mean()
