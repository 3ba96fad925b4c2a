"""What these summarizers ask of an encoder, and the native one that gives it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from factsum._arguments import positive_int
from factsum.errors import ModelError
from factsum.models.encoder import Encoder
from factsum.models.folder import StoredModel, Tensors
from factsum.summarization.encoded.windows import Framer, Window

Floats = NDArray[np.float32]

PREFIX = "encoder.model."  # of the encoder's tensors, in the folder of a BertExt or a matcher
_TOKENS_AT_ONCE = 16384  # whose states are in memory


class Backend(Protocol):
    @property
    def native(self) -> bool: ...
    @property
    def width(self) -> int: ...
    @property
    def framer(self) -> Framer: ...

    def states(self, windows: Sequence[Window], threads: int) -> Iterator[tuple[int, Floats]]:
        """Each window's number and its states, as [tokens, width], in any order."""


class NativeBackend:
    native = True

    def __init__(
        self, config: Mapping[str, Any], tensors: Tensors, tokenizer: str, window: int | None = None
    ) -> None:
        """Without a `window`, it is the most that the encoder takes."""
        self._encoder = encoder = Encoder(config, tensors, 1)
        rows = len(tensors["embeddings.word_embeddings.weight"])
        self.width = encoder.width
        self.framer = Framer(tokenizer, window or encoder.longest, encoder.longest, rows)

    @classmethod
    def from_stored(cls, stored: StoredModel) -> "NativeBackend":
        """In float32, as it was trained: int8 changes the order of close scores."""
        window = positive_int("window", stored.config.get("window"))
        own = {n.removeprefix(PREFIX): t for n, t in stored.tensors.items() if n.startswith(PREFIX)}
        config = stored.config["encoder"]
        layers = {name.split(".")[2] for name in own if name.startswith("encoder.layer.")}
        if len(layers) != (count := config.get("num_hidden_layers")):
            raise ModelError(
                f"the weights do not fit the configuration: they have {len(layers)} layers, "
                f"not {count!r}"
            )
        return cls(config, own, stored.tokenizer or "", window)

    def states(self, windows: Sequence[Window], threads: int) -> Iterator[tuple[int, Floats]]:
        step = max(threads, _TOKENS_AT_ONCE // self.framer.window)
        for first in range(0, len(windows), step):
            batch = windows[first : first + step]
            types = [[0] * len(window) for window in batch]
            yield from enumerate(self._encoder.states(batch, types, threads), first)


def shaped(tensors: Tensors, name: str, *shape: int) -> Floats:
    """The tensor `name`, which must have this shape."""
    if name not in tensors or tensors[name].shape != shape:
        found = f"has the shape {tensors[name].shape}" if name in tensors else "is missing"
        raise ModelError(
            f"the weights do not fit the configuration: {name!r} {found}, and should be {shape}"
        )
    return np.asarray(tensors[name], np.float32)


def sigmoid(logits: Floats) -> Floats:
    chances: Floats = np.exp(-np.logaddexp(0, -logits))
    return chances
