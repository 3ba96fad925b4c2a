"""The two stages of a reader's training: the proposer, and then the encoder on its proposals."""

import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from factsum.checking.reader.cascade import ARCHITECTURE, PROPOSED, Calibration, Reader, proposals
from factsum.checking.reader.features import Features, describe
from factsum.checking.reader.pairs import Pairing
from factsum.checking.reader.questions import Pair, Question, Questioner
from factsum.checking.reader.vectors import Floats, Vectors, open_tokenizer
from factsum.facts.cells import Fact
from factsum.models.encoder import quantised
from factsum.models.folder import StoredModel, Tensors
from factsum.training.loop import stored_tensors
from factsum.training.reader import validation
from factsum.training.reader.marked import Marked, digest_of
from factsum.training.reader.networks import MEMBERS, ProposerNetwork, RereaderNetwork, joined
from factsum.training.reader.variants import Variants

_DECAY = (
    2e-3  # on the weights over word vectors, which would otherwise learn the documents by heart
)
_FAINT = -7.0  # the least logit of a pair that the encoder may be taught on
_TRUST = 0.5  # in the proposer's logit; at 1 the encoder learns to lean on it, and reads less


class _Task:
    def __init__(
        self, documents: Sequence[Marked], valid: Sequence[Marked], *settings: object
    ) -> None:
        self._variants, self._valid = Variants(documents), valid
        self.fingerprint = digest_of([*documents, *valid], *settings)
        self.paces: Mapping[str, float] = {}

    def batches(self, size: int, chance: random.Random) -> list[list[int]]:
        return self._variants.batches(size, chance)

    def validate(self, model: StoredModel) -> dict[str, float]:
        """It also sets the model's calibration."""
        trial = validation.try_on(Reader(model, torch.get_num_threads()), self._valid)
        model.config["calibration"] = validation.calibrated(trial)._asdict()
        return validation.scores(trial)


def _labels(document: Marked, pairing: Pairing) -> list[Floats]:
    return [
        np.array(
            [
                document.states(passage.mentions[mention], passage.claims[claim], found.agrees)
                for mention, claim, found in zip(
                    passage.pair_mentions, passage.pair_claims, passage.comparisons, strict=True
                )
            ],
            np.float32,
        )
        for passage in pairing.passages
    ]


def _share_asked(answers: list[tuple[Pair, bool]], length: int) -> float:
    """How often a question is put. Easy ones teach little, and faint ones are far too many."""
    if all(pair.agrees and right for pair, right in answers):
        return 0.25
    best = max(math.inf if right else pair.logit for pair, right in answers)
    return 1.0 if best > PROPOSED + 1 else 0.6 if best > PROPOSED else min(0.3, 20 / length)


def _nothing(network: torch.nn.Module) -> torch.Tensor:
    """The loss of a batch that has no pair."""
    return [*network.parameters()][-1].sum() * 0


class ProposerTask(_Task):
    def __init__(
        self, documents: Sequence[Marked], valid: Sequence[Marked], tokenizer: str, vectors: Tensors
    ) -> None:
        super().__init__(documents, valid, tokenizer)
        self._tokenizer, self._tensors = tokenizer, vectors
        self._vectors = Vectors(open_tokenizer(tokenizer), vectors)
        sample = validation.pairing_of(Marked("1", (Fact("A", "b", "2"),), ()))
        self.network = ProposerNetwork(describe(sample, self._vectors)[0])

    def loss(self, batch: Sequence[int], chance: random.Random) -> torch.Tensor:
        parts: list[Features] = []
        labels, folds = [], []
        for number in batch:
            document = self._variants.draw(number, chance, chance.choice((0.1, 0.4, 0.6, 0.8)))
            parts += describe(pairing := validation.pairing_of(document), self._vectors)
            labels += (own := _labels(document, pairing))
            folds += [np.full(len(part), number % MEMBERS) for part in own]
        if not parts:
            return _nothing(self.network)
        first, second = self.network(joined(parts))
        wanted = torch.from_numpy(np.concatenate(labels)).expand_as(first)
        taught = torch.from_numpy(np.concatenate(folds) != np.arange(MEMBERS)[:, None]).float()
        losses = [cross_entropy(z, wanted, taught, reduction="sum") for z in (first, second)]
        size = sum(
            layer.weight.square().sum() for layer in (self.network.mention, self.network.claim)
        )
        return (0.3 * losses[0] + losses[1]) / (
            len(batch) * (MEMBERS - 1)
        ) + _DECAY * size / MEMBERS

    def export(self) -> StoredModel:
        tensors = {f"proposer.{name}": t for name, t in stored_tensors(self.network).items()}
        config = {"architecture": ARCHITECTURE, "calibration": Calibration()._asdict()}
        return StoredModel("reader", config, [], self._tensors | tensors, self._tokenizer)


class RereaderTask(_Task):
    def __init__(
        self,
        documents: Sequence[Marked],
        valid: Sequence[Marked],
        proposer: StoredModel,
        encoder: Any,
        bfloat16: bool,
    ) -> None:
        super().__init__(documents, valid, proposer.config, encoder.config.name_or_path)
        self._stored, self._reader, self._bfloat16 = proposer, Reader(proposer, 1), bfloat16
        self.network = RereaderNetwork(encoder)
        self._longest = encoder.config.max_position_embeddings - 2  # RoBERTa's first two are unused
        names = (name for name, _ in self.network.named_parameters())
        self.paces = {
            name: 8.0 for name in names if "token_type" in name or name.startswith("head")
        }

    def loss(self, batch: Sequence[int], chance: random.Random) -> torch.Tensor:
        questions: list[Question] = []
        rows: list[tuple[float, bool]] = []
        for number in batch:
            document = self._variants.draw(number, chance, chance.choice((0.3, 0.7, 0.9)))
            features = describe(pairing := validation.pairing_of(document), self._reader.vectors)
            # The member that never saw this document errs on it as the proposer will on new ones.
            logits = [self._reader.proposer.logits(own)[number % MEMBERS] for own in features]
            pairs = proposals(pairing, features, logits, _FAINT)
            for question in Questioner(pairing, self._reader.tokenizer, self._longest).ask(pairs):
                own = [(pairs[at], document.states(*pairs[at][:3])) for at in question.pairs]
                if chance.random() < _share_asked(own, len(document.text)):
                    questions.append(question)
                    rows += [(pair.logit, right) for pair, right in own]
        if not questions:
            return _nothing(self.network)
        device = next(self.network.parameters()).device
        with torch.autocast(device.type, torch.bfloat16, self._bfloat16):
            margins = self.network(questions)
        proposed, wanted = torch.tensor(rows, device=device).T
        together = cross_entropy(margins + _TRUST * proposed, wanted, reduction="sum")
        return together / len(batch)

    def export(self) -> StoredModel:
        own = {name.removeprefix("encoder."): t for name, t in stored_tensors(self.network).items()}
        head = {name: own.pop(name) for name in tuple(own) if name.startswith("head.")}
        settings = self.network.encoder.config.to_diff_dict()
        config = self._stored.config | {"encoder": settings}
        return replace(
            self._stored, config=config, tensors=self._stored.tensors | quantised(own) | head
        )
