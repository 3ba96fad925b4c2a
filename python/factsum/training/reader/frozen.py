"""Linear layers whose own weights are frozen, and the low-rank changes that learn instead."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from factsum import _core
from factsum.models.encoder import quantised


class LowRank(nn.Module):
    """A frozen layer, and a change to it that is the product of two thin matrices."""

    def __init__(self, layer: nn.Linear, rank: int, frozen: torch.dtype) -> None:
        super().__init__()
        self.frozen = Int8Layer(layer) if frozen == torch.int8 else layer.to(frozen)
        self._input_type = frozen if frozen.is_floating_point else torch.float32
        self.down = nn.Parameter(torch.randn(rank, layer.in_features) * layer.in_features**-0.5)
        self.up = nn.Parameter(torch.zeros(layer.out_features, rank))

    def forward(self, inputs: Tensor) -> Tensor:
        rows = inputs.flatten(0, -2).to(self._input_type)
        outputs = torch.addmm(self.frozen(rows), rows @ self.down.T, self.up.T)
        return outputs.view(*inputs.shape[:-1], -1)


class Int8Layer(nn.Module):
    """The native kernels multiply both its inputs and its gradients, as integers."""

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        weight = layer.weight.detach().numpy()
        self._onward = _Matrix(weight, layer.bias.detach().numpy())
        self._back = _Matrix(weight.T, np.zeros(layer.in_features, np.float32))

    def forward(self, rows: Tensor) -> Tensor:
        outputs: Tensor = _Product.apply(rows, self._onward, self._back)
        return outputs


class _Matrix:
    def __init__(self, weight: Any, bias: Any) -> None:
        self._outputs, inputs = weight.shape
        self._layer = _core.FrozenLayer(quantised({"weight": weight, "bias": bias}), inputs=inputs)

    def times(self, rows: Tensor) -> Tensor:
        outputs = torch.empty(len(rows), self._outputs)
        self._layer.multiply(rows.detach().numpy(), outputs.numpy())
        return outputs


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: Tensor, onward: _Matrix, back: _Matrix) -> Tensor:
        context.back = back
        return onward.times(rows)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        return context.back.times(gradient), None, None
