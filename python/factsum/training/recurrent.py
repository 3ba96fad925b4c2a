"""A bidirectional LSTM over a padded batch."""

import torch
from torch import Tensor, nn
from torch.nn.utils import rnn


def read_both_ways(lstm: nn.LSTM, inputs: Tensor, lengths: Tensor) -> Tensor:
    """`lstm` on (batch, time, width) inputs, as if each sequence ended at its length.

    A GPU gets packed sequences. On a CPU they miss PyTorch's fused LSTM and train
    several times more slowly. Here each direction is a fused forward pass, the backward one over
    sequences that are reversed within their lengths. Outputs past a length are meaningless.
    """
    if inputs.is_cuda:
        packed = rnn.pack_padded_sequence(inputs, lengths.cpu(), True, enforce_sorted=False)
        return rnn.pad_packed_sequence(lstm(packed)[0], True, total_length=inputs.shape[1])[0]
    steps = torch.arange(inputs.shape[1])
    mirror = torch.where(steps < lengths[:, None], lengths[:, None] - 1 - steps, steps)
    mirror = (mirror + torch.arange(len(inputs))[:, None] * len(steps)).flatten()
    zeros = inputs.new_zeros(1, len(inputs), lstm.hidden_size)

    def reverse(rows: Tensor) -> Tensor:
        return rows.flatten(0, 1).index_select(0, mirror).view_as(rows)

    def run(rows: Tensor, suffix: str) -> Tensor:
        parts = ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        weights = [getattr(lstm, f"{part}_{suffix}") for part in parts]
        return torch.lstm(rows, (zeros, zeros), weights, True, 1, 0.0, lstm.training, False, True)[
            0
        ]

    for layer in range(lstm.num_layers):
        backward = reverse(run(reverse(inputs), f"l{layer}_reverse"))
        inputs = torch.cat([run(inputs, f"l{layer}"), backward], 2)
    return inputs
