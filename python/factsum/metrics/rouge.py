"""ROUGE of predictions against references."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from factsum import _core
from factsum._arguments import as_strings, as_tuple, thread_count
from factsum.errors import InputError

Text = str | Sequence[str]  # one sentence a line, or a list of sentences

TYPE_CODES = {f"rouge{n}": n for n in range(1, 10)} | {"rougeL": 0, "rougeLsum": -1}


@dataclass(frozen=True, eq=False)
class RougeScores:
    """One value for each pair."""

    precision: NDArray[np.float64]
    recall: NDArray[np.float64]
    fmeasure: NDArray[np.float64]


def rouge(
    predictions: Iterable[Text],
    references: Iterable[Text],
    *,
    types: Iterable[str] = ("rouge1", "rouge2", "rougeLsum"),
    stem: bool = True,
    device: str = "cpu",
    threads: int | None = None,
) -> dict[str, RougeScores]:
    """Score each prediction against its reference, as the rouge-score package does.

    `types` are "rouge1" to "rouge9", "rougeL" and "rougeLsum".
    """
    names = as_strings("types", types)
    codes = [type_code(name) for name in names]
    predicted, expected = as_texts("predictions", predictions), as_texts("references", references)
    if len(predicted) != len(expected):
        raise InputError(f"{len(predicted)} predictions but {len(expected)} references")
    table = _core.rouge(
        predicted, expected, codes, bool(stem), False, thread_count(threads, device)
    )
    return {name: RougeScores(*scores.T) for name, scores in zip(names, table, strict=True)}


def type_code(name: str) -> int:
    if name not in TYPE_CODES:
        raise InputError(f"unknown ROUGE type {name!r}: use rouge1 to rouge9, rougeL or rougeLsum")
    return TYPE_CODES[name]


def as_text(name: str, text: object) -> str:
    """A text with one sentence a line."""
    if isinstance(text, str):
        return text
    if isinstance(text, bytes) or not isinstance(text, Iterable):
        raise InputError(f"{name} must be a string or a list of them, not {type(text).__name__}")
    return "\n".join(as_strings(name, text))


def as_texts(name: str, texts: object) -> list[str]:
    return [
        text if type(text) is str else as_text(f"{name}[{index}]", text)
        for index, text in enumerate(as_tuple(name, texts))
    ]
