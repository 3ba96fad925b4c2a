"""Keep, Drop and Gen actions that turn a draft into its revision."""

import enum
from collections.abc import Hashable, Iterable, Sequence
from typing import overload

import numpy as np
from numpy.typing import NDArray

from factsum._arguments import as_list, thread_count
from factsum._gpu import kernels


class Action(enum.IntEnum):
    """One step of turning a draft into its revision.

    Attributes:
        KEEP: Keep the draft's next token.
        DROP: Drop the draft's next token.
        GEN: Generate the revision's next token.
    """

    KEEP = 0
    DROP = 1
    GEN = 2


_ACTIONS = tuple(Action)


class Alignments(Sequence[list[Action]]):
    """What `align_batch` returns: a sequence with a list of actions for each pair.

    Attributes:
        actions: All the pairs' actions in one array.
        offsets: Where each pair's begin, so that pair i has `actions[offsets[i]:offsets[i + 1]]`.
    """

    def __init__(self, actions: NDArray[np.uint8], offsets: NDArray[np.int64]) -> None:
        self.actions = actions
        self.offsets = offsets

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @overload
    def __getitem__(self, index: int) -> list[Action]: ...
    @overload
    def __getitem__(self, index: slice) -> list[list[Action]]: ...
    def __getitem__(self, index: int | slice) -> list[Action] | list[list[Action]]:
        pair = range(len(self))[index]
        if isinstance(pair, range):
            return [self[i] for i in pair]
        codes = self.actions[self.offsets[pair] : self.offsets[pair + 1]].tobytes()
        return [_ACTIONS[code] for code in codes]

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, Sequence) else NotImplemented

    def __repr__(self) -> str:
        return f"<Alignments of {len(self)} pairs>"


def align(
    draft_tokens: Iterable[Hashable],
    revised_tokens: Iterable[Hashable],
    *,
    device: str = "cpu",
    threads: int | None = None,
) -> list[Action]:
    """The actions that turn one list of tokens into another, by a longest common subsequence.

    Reading from the start, equal tokens are kept; otherwise the draft's token is dropped unless
    that shortens the subsequence. Within each gap, every GEN comes before any DROP.

    Args:
        draft_tokens: The tokens before editing. They are any hashable values, compared by equality.
        revised_tokens: The tokens after editing.
        device: "cpu", or "cuda" or "cuda:N" for a GPU.
        threads: How many threads to use. By default, one for each core that the process may use.
    """
    actions, _ = kernels(device).align([draft_tokens], [revised_tokens], thread_count(threads))
    return [_ACTIONS[code] for code in actions.tobytes()]


def align_batch(
    drafts: Iterable[Iterable[Hashable]],
    revisions: Iterable[Iterable[Hashable]],
    *,
    device: str = "cpu",
    threads: int | None = None,
) -> Alignments:
    """Align many pairs. Item i of the result is `align(drafts[i], revisions[i])`.

    Args:
        drafts: The lists of tokens before editing.
        revisions: One list of tokens after editing for each draft.
        device: "cpu", or "cuda" or "cuda:N" for a GPU.
        threads: How many threads to use. By default, one for each core that the process may use.
    """
    pairs = as_list("drafts", drafts), as_list("revisions", revisions)
    return Alignments(*kernels(device).align(*pairs, thread_count(threads)))
