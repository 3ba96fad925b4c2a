"""BERT and RoBERTa encoders, run by the native kernels."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from factsum import _core
from factsum._arguments import as_list, thread_count
from factsum.errors import InputError, ModelError
from factsum.models.folder import SCALE, Tensors

_FEWEST_QUANTISED = 4096
# For each setting: what its absence means, and the values that the kernels compute.
_SUPPORTED = {
    "model_type": (None, ("bert", "roberta", "xlm-roberta")),
    "hidden_act": ("gelu", ("gelu",)),
    "position_embedding_type": ("absolute", ("absolute",)),
    "is_decoder": (False, (False,)),
}


def quantised(tensors: Tensors) -> Tensors:
    """Each large float matrix as int8, with a float32 scale for each row in `NAME.scale`.

    The tables of positions and token types stay as they are.
    """
    result = dict(tensors)
    for name, tensor in tensors.items():
        large = tensor.ndim == 2 and tensor.size >= _FEWEST_QUANTISED
        if not large or tensor.dtype.kind != "f" or "token_type" in name or "position" in name:
            continue
        values = np.asarray(tensor, np.float32, order="C")
        scale = np.maximum(np.abs(values).max(axis=1) / 127, np.finfo(np.float32).tiny)
        if not np.isfinite(scale).all():
            raise ModelError(f"tensor {name!r} holds NaN or infinity")
        result[name] = np.rint(values / scale[:, None]).astype(np.int8)
        result[name + SCALE] = scale
    return result


def unsupported(config: Mapping[str, Any]) -> str | None:
    """Why the kernels cannot run a model of this configuration, if they cannot."""
    for key, (default, supported) in _SUPPORTED.items():
        if (value := config.get(key, default)) not in supported:
            return (
                f"the encoder's {key} is {value!r}, "
                f"but factsum runs only {', '.join(map(repr, supported))}"
            )
    return None


class Encoder:
    """A model of the transformers library, from its config and its float or quantised tensors.

    The tables of words, positions and token types may have any number of rows. The table of words
    is not copied, so it must not be changed afterwards.
    """

    def __init__(self, config: Mapping[str, Any], tensors: Tensors, threads: int) -> None:
        if cause := unsupported(config):
            raise ModelError(cause)
        epsilon = config.get("layer_norm_eps", 1e-12)
        if type(epsilon) not in (int, float) or not 0 < epsilon < 1:
            raise ModelError(f"the encoder's layer_norm_eps must be in (0, 1), not {epsilon!r}")
        bert = config["model_type"] == "bert"
        self._threads = thread_count(threads)
        self.width: int = _whole(config, "hidden_size")
        try:
            self._model = _core.EncoderModel(
                {n: t for n, t in tensors.items() if n.startswith(("embeddings.", "encoder."))},
                width=self.width,
                inner=_whole(config, "intermediate_size"),
                heads=_whole(config, "num_attention_heads"),
                layers=_whole(config, "num_hidden_layers"),
                epsilon=epsilon,
                padding=None if bert else _whole(config, "pad_token_id", least=0, default=1),
            )
        except InputError as error:
            raise ModelError(str(error)) from None
        self.longest: int = self._model.longest

    def states(
        self,
        ids: Sequence[Sequence[int]],
        types: Sequence[Sequence[int]],
        threads: int | None = None,
    ) -> list[NDArray[np.float32]]:
        """Each sequence's last hidden states, as [tokens, width]. Threads may share an encoder.

        `threads` takes the place of the encoder's own count.
        """
        return self._model.states(
            _rows("ids", ids), _rows("types", types), threads or self._threads
        )


def _whole(config: Mapping[str, Any], key: str, least: int = 1, default: int | None = None) -> int:
    value = config.get(key, default)
    if type(value) is not int or not least <= value < 2**31:
        raise ModelError(
            f"the encoder's {key} must be a 32-bit whole number of at least {least}, not {value!r}"
        )
    return value


def _rows(name: str, rows: object) -> list[list[int]]:
    return [
        as_list(f"{name}[{index}]", row.tolist() if isinstance(row, np.ndarray) else row)
        for index, row in enumerate(as_list(name, rows))
    ]
