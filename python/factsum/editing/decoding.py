"""Greedy decoding of masked drafts, on the native loop or on its PyTorch reference."""

import abc
import itertools
from collections.abc import Sequence
from typing import cast

import numpy as np
from numpy.typing import NDArray

from factsum import _core
from factsum._gpu import kernels
from factsum.editing.masking import Masked
from factsum.editing.vocabulary import Encoded, Vocabulary
from factsum.models.folder import Tensors
from factsum.text.alignment import Action

MAX_RUN = 40  # Gen steps in a row

# The action; a Gen's word id, and the row that it was copied from, else -1; the probability.
Step = tuple[int, int, int, float]


_STEP = np.dtype([("action", "i4"), ("word", "i4"), ("row", "i4"), ("probability", "f4")])


class Decoder(abc.ABC):
    @abc.abstractmethod
    def arrays(
        self, batch: Sequence[Encoded], max_run: int = MAX_RUN
    ) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
        """A row for each step, with the probability's float32 bits; and each draft's offset."""

    def __call__(self, batch: Sequence[Encoded], max_run: int = MAX_RUN) -> list[list[Step]]:
        """Each draft's steps. The last is the Keep of its end marker."""
        steps, offsets = self.arrays(batch, max_run)
        flat = cast(list[Step], steps.view(_STEP).ravel().tolist())
        return [flat[first:last] for first, last in itertools.pairwise(offsets.tolist())]


class NativeDecoder(Decoder):
    """With `int8`, which is for the CPU, a near tie may go another way than in float32."""

    def __init__(
        self, tensors: Tensors, threads: int, device: str = "cpu", *, int8: bool = False
    ) -> None:
        self._model: _core.EditorModel = (
            _core.EditorModel(tensors, int8=True) if int8 else kernels(device).EditorModel(tensors)
        )
        self._threads = threads

    def arrays(
        self, batch: Sequence[Encoded], max_run: int = MAX_RUN
    ) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
        drafts, memories = [item.draft for item in batch], [item.rows for item in batch]
        return self._model.decode(drafts, memories, max_run, self._threads)


def written_token(step: Step, masked: Masked, vocabulary: Vocabulary) -> str:
    """What a Gen step writes."""
    _, word, row, _ = step
    return masked.copies[row] if row >= 0 else vocabulary.words[word]


def apply_steps(
    draft: Sequence[str], steps: Sequence[Step], masked: Masked, vocabulary: Vocabulary
) -> list[str]:
    """The revision, in tokens."""
    tokens, revised = iter(draft), []
    for step in steps[:-1]:
        token = written_token(step, masked, vocabulary) if step[0] == Action.GEN else next(tokens)
        if step[0] != Action.DROP:
            revised.append(token)
    return revised
