"""The native kernels. Bad input raises factsum.errors.InputError."""

from collections.abc import Iterable, Sequence
from typing import Any, final

import numpy as np
from numpy.typing import NDArray

SCORER_FEATURES: int

def available_isas() -> list[str]: ...
def chosen_isa() -> str: ...
def spin_int8(rounds: int) -> int: ...
def stem(word: str, /) -> str: ...
def perl_stem(word: str, /) -> str: ...
def split_tokens(text: str, /) -> tuple[list[str], list[int]]:
    """The editor's tokens, and where each starts."""

def find_aliases(keys: Iterable[str], aliases: Iterable[str], /) -> list[tuple[int, int, int]]:
    """(alias, first, last) wherever keys[first:last] spell an alias."""

def align(
    drafts: list[Any],
    revisions: list[Any],
    threads: int,
    /,
) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    """All pairs' actions in one array, and the offsets of each pair's."""

def rouge(
    predictions: Iterable[str],
    references: Iterable[str],
    types: Sequence[int],
    stem: bool,
    any_script: bool,
    threads: int,
    /,
) -> tuple[NDArray[np.float64], list[int], list[int]]:
    """Shape (type, pair, precision/recall/F1); then the texts of one line, and the wide ones.

    A type is n, 0 for rougeL or -1 for rougeLsum. Pair i's texts are numbered 2i and 2i + 1.
    """

def all_strings(items: list[Any], /) -> bool: ...
def candidates(
    requests: list[tuple[Iterable[str], Sequence[int], str, Sequence[int], int]], threads: int, /
) -> list[tuple[NDArray[np.int32], NDArray[np.float64]]]:
    """For each (sentences, pool, reference, sizes, top): members padded with -1; scores."""

def oracle(
    sentences: Iterable[str], reference: str, most: int, exact: bool, budget: int, /
) -> tuple[list[int], float, bool]: ...

@final
class EditorModel:
    def __init__(self, tensors: dict[str, NDArray[Any]], /, *, int8: bool = False) -> None: ...
    def decode(
        self,
        drafts: Iterable[Iterable[int]],
        memories: Iterable[Iterable[Iterable[int]]],
        max_run: int,
        threads: int,
        /,
    ) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
        """Steps, as rows of (action, word, row, float32 probability), and each draft's offset."""

@final
class FrozenLayer:
    def __init__(self, tensors: dict[str, NDArray[Any]], /, *, inputs: int) -> None:
        """From "weight", its "weight.scale" if it is int8, and "bias"."""

    def multiply(self, x: NDArray[np.float32], y: NDArray[np.float32]) -> None:
        """Writes the outputs for the rows of `x` to `y`."""

@final
class EncoderModel:
    def __init__(
        self,
        tensors: dict[str, NDArray[Any]],
        /,
        *,
        width: int,
        inner: int,
        heads: int,
        layers: int,
        epsilon: float,
        padding: int | None,
    ) -> None: ...
    @property
    def longest(self) -> int: ...
    def states(
        self, ids: Iterable[Iterable[int]], types: Iterable[Iterable[int]], threads: int, /
    ) -> list[NDArray[np.float32]]: ...

@final
class Pieces:
    def __init__(self, pieces: Sequence[str], /) -> None: ...
    def examples(
        self, documents: Iterable[Iterable[str]], references: Iterable[str], /
    ) -> list[dict[str, Any]]: ...

@final
class Forecast:
    @property
    def sentences(self) -> list[float]: ...
    @property
    def length(self) -> float: ...
    @property
    def chances(self) -> NDArray[np.float32]: ...
    @property
    def word_offsets(self) -> list[int]: ...
    @property
    def stems(self) -> list[int]: ...
    def revised(self, sentences: Sequence[float], chances: Sequence[float], /) -> Forecast: ...

@final
class ScorerModel:
    def __init__(self, tensors: dict[str, NDArray[Any]], pieces: Sequence[str], /) -> None: ...
    def forecast(self, documents: Iterable[Iterable[str]], threads: int, /) -> list[Forecast]: ...

@final
class Request:
    def __init__(
        self,
        pool: Sequence[int],
        words: Sequence[int],
        chars: Sequence[int],
        max_words: int,
        max_chars: int,
        fewest: int,
        most: int,
        reference_length: float,
        salience_weight: float,
        pinned: Sequence[int] = (),
        needs: Sequence[Sequence[int]] = (),
    ) -> None: ...

def match(
    forecasts: tuple[Forecast, ...], requests: Sequence[Request], threads: int, /
) -> list[list[int]]: ...
