"""The trainable twin of summarization/encoded/bertext.py."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from factsum.summarization.encoded.bertext import PLACES, Packed
from factsum.training.transformer.encoder import Encoder


class BertExt(nn.Module):
    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self.encoder = encoder
        self.head = nn.Linear(encoder.width, 1)
        # Every window starts at position 0, so a sentence's place in the document is added here.
        self.place = nn.Parameter(torch.zeros(PLACES))
        nn.init.constant_(self.head.bias, -2.0)

    def forward(self, documents: Sequence[Sequence[str]]) -> Tensor:
        """The logits of all the documents' sentences, end to end."""
        windows, markers, places = Packed.of(documents, self.encoder.framer)
        device = self.encoder.device
        sums, counts = torch.zeros(2, len(places), device=device)
        for rows, states, _ in self.encoder.read(windows):
            found = [(at, *marker) for at, row in enumerate(rows) for marker in markers[row]]
            row, position, owner = torch.tensor(found, device=device).T
            sums = sums.index_add(0, owner, self.head(states[row, position])[:, 0])
            counts = counts + owner.bincount(minlength=len(places))
        logits: Tensor = sums / counts
        return logits + self.place[torch.tensor(places, dtype=torch.long, device=device)]
