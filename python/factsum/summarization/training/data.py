"""Pairs of text and summary, and the network's inputs and targets for them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from factsum import _core
from factsum.errors import InputError
from factsum.io.files import PathLike
from factsum.io.jsonl import read_records, text_field
from factsum.io.progress import report
from factsum.metrics.candidates import oracle
from factsum.summarization.training.network import Inputs, Outputs
from factsum.text.sentences import split_sentences
from factsum.text.words import fold

MOST_ORACLE_SENTENCES = 12


class Pair(NamedTuple):
    sentences: list[str]
    summary: list[str]


@dataclass(frozen=True, slots=True)
class Example:
    pieces: NDArray[np.int32]
    piece_counts: NDArray[np.uint8]
    features: NDArray[np.float16]
    stems: NDArray[np.int32]
    word_counts: NDArray[np.int64]
    chosen: NDArray[np.bool_]  # by the greedy oracle
    found: NDArray[np.uint8]  # in the reference
    reference_length: int


def read_pairs(path: PathLike) -> list[Pair]:
    """The {"text", "summary"} records of a JSONL file. Those without words are counted out."""
    pairs = [
        Pair(*(_sentences(text_field(record, field, place)) for field in ("text", "summary")))
        for place, record in read_records(path)
    ]
    usable = [pair for pair in pairs if all(map(_has_word, pair))]
    if not usable:
        raise InputError(f"{path}: no record has both a text and a summary")
    if len(usable) < len(pairs):
        report(f"{path}: left out {len(pairs) - len(usable)} records with an empty text or summary")
    return usable


def _sentences(text: str | list[str]) -> list[str]:
    return [s.text for s in split_sentences(text)] if isinstance(text, str) else text


def _has_word(sentences: list[str]) -> bool:
    return any(character.isalnum() for sentence in sentences for character in fold(sentence))


def make_examples(pairs: Sequence[Pair], pieces: _core.Pieces) -> list[Example]:
    documents = [[fold(sentence) for sentence in pair.sentences] for pair in pairs]
    references = [fold("\n".join(pair.summary)) for pair in pairs]
    examples = []
    for pair, arrays in zip(pairs, pieces.examples(documents, references), strict=True):
        chosen = np.zeros(len(pair.sentences), np.bool_)
        best = oracle(*pair, max_sentences=MOST_ORACLE_SENTENCES, method="greedy")
        chosen[list(best.indices)] = True
        examples.append(
            Example(
                arrays["pieces"],
                np.diff(arrays["piece_offsets"]).astype(np.uint8),
                arrays["features"].astype(np.float16),
                arrays["stems"],
                np.diff(arrays["word_offsets"]),
                chosen,
                arrays["found"],
                arrays["reference_length"],
            )
        )
    return examples


def collate(examples: Sequence[Example]) -> tuple[Inputs, Outputs]:
    """The inputs of a batch, and the targets of its outputs."""

    def joined(arrays: list[NDArray[Any]]) -> torch.Tensor:
        return torch.from_numpy(np.concatenate(arrays))

    firsts = np.cumsum([0] + [example.stems.max() + 1 for example in examples[:-1]])
    inputs = Inputs(
        joined([example.pieces for example in examples]).long(),
        joined([example.piece_counts for example in examples]).long(),
        joined([example.features for example in examples]).float(),
        joined([e.stems + first for e, first in zip(examples, firsts, strict=True)]).long(),
        joined([example.word_counts for example in examples]),
        torch.tensor([len(example.word_counts) for example in examples]),
    )
    targets = Outputs(
        joined([example.chosen for example in examples]).float(),
        joined([example.found for example in examples]).float(),
        torch.tensor([example.reference_length for example in examples]).log(),
    )
    return inputs, targets
