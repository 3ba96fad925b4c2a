"""Fitting the mix, by a softmax over each question's sentences."""

import hashlib
import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from factsum.io.progress import report
from factsum.models.folder import StoredModel
from factsum.summarization.meanings import ENCODER, REVISION
from factsum.summarization.questions.features import WIDTH
from factsum.summarization.questions.mix import HIDDEN, Mix
from factsum.training.loop import Run, fit, stored_tensors
from factsum.training.ranker.data import Example, RememberingEncoder, examples_in

_DECAY = 1e-3  # on the squares of the weights


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.direct, self.hidden = nn.Linear(WIDTH, 1, bias=False), nn.Linear(WIDTH, HIDDEN)
        self.output = nn.Linear(HIDDEN, 1, bias=False)

    def forward(self, features: Tensor) -> Tensor:
        logits: Tensor = self.direct(features) + self.output(self.hidden(features).tanh())
        return logits[..., 0]


class RankerTask:
    def __init__(self, train: list[Example], valid: list[Example], config: dict[str, Any]) -> None:
        self.network, self.paces = Network(), dict[str, float]()
        self._train, self._valid, self._config = train, valid, config
        digest = hashlib.sha256()
        for example in train:
            digest.update(example.features.tobytes() + repr(example.evidence).encode())
        self.fingerprint = digest.hexdigest()[:16]
        report(f"{len(train):,} training and {len(valid):,} validation examples")

    def batches(self, size: int, chance: random.Random) -> list[list[int]]:
        order = chance.sample(range(len(self._train)), len(self._train))
        return [order[first : first + size] for first in range(0, len(order), size)]

    def loss(self, batch: Sequence[int], chance: random.Random) -> Tensor:
        examples = [self._train[index] for index in batch]
        logits = self.network(torch.from_numpy(np.concatenate([own.features for own in examples])))
        parts = zip(logits.split([len(own.features) for own in examples]), examples, strict=True)
        losses = [-part.log_softmax(0)[own.evidence].mean() for part, own in parts]
        size = torch.stack([weight.square().sum() for weight in self.network.parameters()]).sum()
        return torch.stack(losses).mean() + _DECAY * size

    def export(self) -> StoredModel:
        return StoredModel("ranker", self._config, [], stored_tensors(self.network))

    def validate(self, model: StoredModel) -> dict[str, float]:
        mix = Mix(model.tensors)
        found = [(mix.chances(own.features), own.evidence) for own in self._valid]
        ranks = np.array([(chances >= chances[own].max()).sum() for chances, own in found])
        return {"mrr": 100 * float(np.mean(1 / ranks)), "first": 100 * float(np.mean(ranks == 1))}


def train_ranker(
    files: Sequence[Path], valid: Sequence[Path], run: Run, *, encoder: Path | None
) -> None:
    run.prepare()
    name, revision = (str(encoder.resolve()), None) if encoder else (ENCODER, REVISION)
    reader, chance = RememberingEncoder(name, revision, run.threads), random.Random(run.seed)
    train, checks = (
        [example for path in paths for example in examples_in(path, reader, chance)]
        for paths in (files, valid)
    )
    fit(RankerTask(train, checks, {"frozen_encoder": name, "revision": revision}), run)
