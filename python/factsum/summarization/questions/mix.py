"""The learned mix: from a sentence's features to its chance of holding the answer."""

import numpy as np

from factsum.errors import ModelError
from factsum.models.folder import Tensors
from factsum.summarization.meanings import Floats
from factsum.summarization.questions.features import WIDTH

HIDDEN = 16
SHAPES = {
    "direct.weight": (1, WIDTH),
    "hidden.weight": (HIDDEN, WIDTH),
    "hidden.bias": (HIDDEN,),
    "output.weight": (1, HIDDEN),
}


class Mix:
    """A linear score plus a hidden layer's. Its PyTorch twin is in training/ranker/task.py."""

    def __init__(self, tensors: Tensors) -> None:
        for name, shape in SHAPES.items():
            if name not in tensors or tensors[name].shape != shape:
                raise ModelError(f"it needs a tensor {name!r} of shape {shape}")
        self._direct, self._hidden, self._bias, self._output = (tensors[name] for name in SHAPES)

    def chances(self, features: Floats) -> Floats:
        """They add up to 1."""
        hidden = np.tanh(features @ self._hidden.T + self._bias)
        logits = features @ self._direct[0] + hidden @ self._output[0]
        odds = np.exp(logits - logits.max())
        return np.asarray(odds / odds.sum(), np.float32)
