"""The small network in PyTorch: the trainable twin of csrc/scorer/network.cpp."""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from factsum import _core
from factsum.models.folder import Tensors
from factsum.training.recurrent import read_both_ways


@dataclass(frozen=True)
class Inputs:
    """A batch of documents, laid end to end with no padding."""

    pieces: Tensor
    piece_counts: Tensor  # for each word
    features: Tensor
    stems: Tensor  # for each word, numbered across the batch
    word_counts: Tensor  # for each sentence
    sentence_counts: Tensor  # for each document


class Outputs(NamedTuple):
    sentences: Tensor  # logits of the greedy oracle's labels
    words: Tensor  # logits that each word, and its bigram, is in the reference
    log_lengths: Tensor  # of each reference


class Network(nn.Module):
    def __init__(
        self, pieces: int, width: int, hidden: int = 96, state: int = 64, head: int = 64
    ) -> None:
        super().__init__()
        self.embedding = nn.EmbeddingBag(pieces, width)
        self.input = nn.Linear(width + _core.SCORER_FEATURES, hidden)
        self.convolution = nn.Linear(3 * hidden, hidden)
        self.recurrent = nn.LSTM(hidden, state, bidirectional=True)
        self.sentence = nn.Linear(hidden + 4 * state, hidden)
        self.salience = nn.Linear(hidden, 1)
        self.length = nn.Linear(2 * state, 1)
        self.word_key = nn.Linear(hidden, head)
        self.sentence_key = nn.Linear(hidden, head)
        self.stem_key = nn.Linear(head, head)
        self.chances = nn.Linear(head, 2)
        self.dropout = nn.Dropout(0.1)
        with torch.no_grad():  # start from the base rates
            self.salience.bias.fill_(-2.0)
            self.chances.bias.copy_(torch.tensor([-0.8, -2.8]))
            self.length.bias.fill_(3.8)

    @classmethod
    def from_tensors(cls, tensors: Tensors) -> "Network":
        pieces, width = tensors["embedding.weight"].shape
        network = cls(
            pieces,
            width,
            len(tensors["input.weight"]),
            tensors["recurrent.weight_hh_l0"].shape[1],
            len(tensors["word_key.weight"]),
        )
        network.load_state_dict({name: torch.tensor(value) for name, value in tensors.items()})
        return network

    def forward(self, batch: Inputs) -> Outputs:
        sentence_of = torch.repeat_interleave(batch.word_counts)
        document_of = torch.repeat_interleave(batch.sentence_counts)

        vectors = self.embedding(batch.pieces, batch.piece_counts.cumsum(0) - batch.piece_counts)
        lower = self.input(torch.cat([vectors, batch.features], 1)).relu()
        joined = (document_of[sentence_of].diff() == 0).unsqueeze(
            1
        )  # no neighbour across documents
        before = functional.pad(lower[:-1] * joined, (0, 0, 1, 0))
        after = functional.pad(lower[1:] * joined, (0, 0, 0, 1))
        words = lower + self.convolution(torch.cat([before, lower, after], 1)).relu()

        means = self.dropout(_group_means(words, sentence_of, len(batch.word_counts)))
        present = torch.arange(int(batch.sentence_counts.max())) < batch.sentence_counts[:, None]
        padded = means.new_zeros(*present.shape, means.shape[1]).index_put((present,), means)
        states = read_both_ways(self.recurrent, padded, batch.sentence_counts)[present]
        wholes = _group_means(states, document_of, len(batch.sentence_counts))
        context = torch.cat([means, states, wholes.index_select(0, document_of)], 1)
        sentences = self.sentence(self.dropout(context)).relu()

        keys = (
            self.word_key(words) + self.sentence_key(sentences).index_select(0, sentence_of)
        ).relu()
        pooled = self.stem_key(_group_means(keys, batch.stems, int(batch.stems.max()) + 1))
        return Outputs(
            self.salience(sentences).squeeze(1),
            self.chances((keys + pooled.index_select(0, batch.stems)).relu()),
            self.length(wholes).squeeze(1),
        )


def _group_means(rows: Tensor, groups: Tensor, count: int) -> Tensor:
    sums = rows.new_zeros(count, rows.shape[1]).index_add(0, groups, rows)
    return sums / torch.bincount(groups, minlength=count).clamp(min=1).unsqueeze(1)
