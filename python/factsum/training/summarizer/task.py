"""`factsum train summarizer`: the loss, the batches and the validation scores."""

import hashlib
import math
import random
from collections.abc import Sequence
from pathlib import Path

import torch
from torch.nn import functional

from factsum import _core
from factsum.errors import ModelError
from factsum.io.progress import report, track
from factsum.models.folder import StoredModel, load_model
from factsum.summarization.corpus import read_usable
from factsum.summarization.overlap import OverlapModel
from factsum.training.loop import Run, fit, stored_tensors
from factsum.training.summarizer.data import Example, collate, make_examples
from factsum.training.summarizer.network import Network
from factsum.training.summarizer.validation import validate
from factsum.training.summarizer.vectors import pretrained_vectors

WIDTH = 96
MOST_REPEATS = 3  # in one epoch, of a corpus that is much smaller than the others
LOSS_WEIGHTS = {"sentences": 0.5, "words": 2.0, "length": 0.1}
_CHUNK = 256


class SummarizerTask:
    def __init__(
        self,
        network: Network,
        pieces: list[str],
        train: list[Path],
        valid: list[Path],
        threads: int,
    ) -> None:
        self.network = network
        self.paces = {"embedding.weight": 0.15}  # at full pace they memorise the training names
        self._pieces = pieces
        self._threads = threads
        self._valid = [pair for path in valid for pair in read_usable(path)]
        self._examples: list[Example] = []
        corpora = [read_usable(path) for path in track(train, "Reading")]
        largest, reader = max(map(len, corpora)), _core.Pieces(pieces)
        for path, pairs in zip(train, corpora, strict=True):
            chunks = track(range(0, len(pairs), _CHUNK), f"Labelling {path.name}")
            examples = [e for at in chunks for e in make_examples(pairs[at : at + _CHUNK], reader)]
            repeats = min(MOST_REPEATS, max(1, round(math.sqrt(largest / len(pairs) / 10))))
            self._examples += examples * repeats
        digest = hashlib.sha256(repr(network).encode())
        for example in self._examples:
            digest.update(example.pieces.tobytes() + example.found.tobytes())
        self.fingerprint = digest.hexdigest()[:16]
        report(f"{sum(map(len, corpora)):,} training and {len(self._valid):,} validation documents")

    def batches(self, size: int, chance: random.Random) -> list[list[int]]:
        order = chance.sample(range(len(self._examples)), len(self._examples))
        return [order[first : first + size] for first in range(0, len(order), size)]

    def loss(self, batch: Sequence[int], chance: random.Random) -> torch.Tensor:
        inputs, targets = collate([self._examples[index] for index in batch])
        outputs = self.network(inputs)
        entropy = functional.binary_cross_entropy_with_logits
        return (
            LOSS_WEIGHTS["sentences"] * entropy(outputs.sentences, targets.sentences)
            + LOSS_WEIGHTS["words"] * entropy(outputs.words, targets.words)
            + LOSS_WEIGHTS["length"] * functional.mse_loss(outputs.log_lengths, targets.log_lengths)
        )

    def export(self) -> StoredModel:
        config = {"architecture": "overlap"}
        return StoredModel("summarizer", config, self._pieces, stored_tensors(self.network))

    def validate(self, model: StoredModel) -> dict[str, float]:
        return validate(model, self._valid, self._threads)


def train_summarizer(
    train: list[Path], valid: list[Path], run: Run, *, init: str | None, vectors: str
) -> None:
    """Train from the model `init` or, without one, from the word vectors of encoder `vectors`."""
    run.prepare()
    if init is not None:
        start = load_model(init, "summarizer")
        if (architecture := start.config.get("architecture")) != "overlap":
            raise ModelError(f"--init takes a model like small, but {init} is {architecture!r}")
        OverlapModel(start)  # checks every shape
        pieces, network = start.vocabulary, Network.from_tensors(start.tensors)
    else:
        pieces, table = pretrained_vectors(vectors, WIDTH)
        network = Network(*table.shape)
        network.embedding.load_state_dict({"weight": table})
    fit(SummarizerTask(network, pieces, train, valid, run.threads), run)
