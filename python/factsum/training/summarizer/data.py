"""The small network's inputs and targets."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from factsum import _core
from factsum.metrics.candidates import oracle
from factsum.summarization.corpus import Article
from factsum.text.words import fold
from factsum.training.summarizer.network import Inputs, Outputs

MOST_ORACLE_SENTENCES = 12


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


def make_examples(articles: Sequence[Article], pieces: _core.Pieces) -> list[Example]:
    documents = [[fold(sentence) for sentence in article.sentences] for article in articles]
    references = [fold("\n".join(article.summary)) for article in articles]
    examples = []
    for article, arrays in zip(articles, pieces.examples(documents, references), strict=True):
        chosen = np.zeros(len(article.sentences), np.bool_)
        best = oracle(
            article.sentences,
            article.reference,
            max_sentences=MOST_ORACLE_SENTENCES,
            method="greedy",
        )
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
