"""Word vectors: the mean of a word's pieces, which come from the encoder's own table."""

import functools
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from factsum.errors import ModelError
from factsum.models.folder import Tensors

if TYPE_CHECKING:
    from tokenizers import Tokenizer

Floats = NDArray[np.float32]


def open_tokenizer(definition: str) -> "Tokenizer":
    from tokenizers import Tokenizer

    try:
        tokenizer = Tokenizer.from_str(definition)
    except Exception as error:  # the library raises no narrower class
        raise ModelError(f"its tokenizer cannot be read: {error}") from None
    tokenizer.no_truncation()
    tokenizer.no_padding()
    tokenizer.encode_special_tokens = True  # a text's "[SEP]" is only text
    return tokenizer


def encodable(text: str) -> str:
    """With "?" for each lone surrogate, so that offsets stay as they are."""
    return text.encode(errors="replace").decode()


class Vectors:
    def __init__(self, tokenizer: "Tokenizer", tensors: Tensors) -> None:
        self._tokenizer, self._table = tokenizer, tensors["vectors"]
        self._scales = tensors.get("vectors.scale", np.ones(len(self._table), np.float32))
        if len(self._table) < tokenizer.get_vocab_size():
            raise ModelError("its tokenizer has more pieces than its word vectors")
        self.width: int = self._table.shape[1]
        self.of = functools.lru_cache(maxsize=1 << 16)(self._of)

    def _of(self, word: str) -> Floats:
        """Of unit length. All numbers have one vector, and the empty word has zeros."""
        plain = "0" if word[:1].isdigit() else encodable(word[:40].lower())
        ids = self._tokenizer.encode(f" {plain}", add_special_tokens=False).ids if word else []
        return unit((self._table[ids] * self._scales[ids].reshape(-1, 1)).sum(0, dtype=np.float32))

    def stacked(self, words: Sequence[str]) -> Floats:
        return np.array([*map(self.of, words)], np.float32).reshape(len(words), self.width)


def unit(vectors: Floats) -> Floats:
    lengths: Floats = np.sqrt((vectors * vectors).sum(-1, keepdims=True)) + np.float32(1e-6)
    return vectors / lengths
