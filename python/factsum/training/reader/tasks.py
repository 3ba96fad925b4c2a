"""The two stages of a reader's training: the proposer, and then the encoder on its proposals."""

import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from factsum.checking.reader.cascade import ARCHITECTURE, PROPOSED, Calibration, Reader, proposals
from factsum.checking.reader.features import Features, describe
from factsum.checking.reader.pairs import Pair, Pairing
from factsum.checking.reader.phrases import phrase_pairs
from factsum.checking.reader.questions import Question, Questioner
from factsum.checking.reader.vectors import Floats, Vectors, open_tokenizer
from factsum.facts.cells import Fact
from factsum.models.encoder import quantised
from factsum.models.folder import StoredModel, Tensors
from factsum.training.loop import stored_tensors
from factsum.training.reader import validation
from factsum.training.reader.marked import Marked, digest_of
from factsum.training.reader.networks import MEMBERS, ProposerNetwork, joined
from factsum.training.reader.starts import Start
from factsum.training.reader.variants import Variants

_DECAY = (
    2e-3  # on the weights over word vectors, which would otherwise learn the documents by heart
)
_FAINT = -7.0  # the least logit of a pair that the encoder may be taught on
_TEACHING = 0.5  # the teacher's share in the target of a labelled pair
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
        sample = Marked("1", (Fact("A", "b", "2"),), ()).pairing()
        self.network = ProposerNetwork(describe(sample, self._vectors)[0])

    def loss(self, batch: Sequence[int], chance: random.Random) -> torch.Tensor:
        parts: list[Features] = []
        labels, folds = [], []
        for number in batch:
            document = self._variants.draw(number, chance, chance.choice((0.1, 0.4, 0.6, 0.8)))
            parts += describe(pairing := document.pairing(), self._vectors)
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
        start: Start,
        teacher: Reader | None,
        bfloat16: bool,
    ) -> None:
        super().__init__(documents, valid, proposer.config, start.config, teacher is None)
        self._stored, self._reader, self._bfloat16 = proposer, Reader(proposer, 1), bfloat16
        self.network, self._config, self._teacher = start.network, start.config, teacher
        self._tokenizer = open_tokenizer(start.tokenizer)
        settings = self.network.encoder.config
        self._longest = settings.max_position_embeddings - 2  # RoBERTa's first two are unused
        names = (name for name, _ in self.network.named_parameters())
        pace = 1.5 if "base" in start.config else 8.0  # low-rank changes have a high rate already
        self.paces = {
            name: pace for name in names if "token_type" in name or name.startswith("head")
        }

    def loss(self, batch: Sequence[int], chance: random.Random) -> torch.Tensor:
        questions: list[Question] = []
        rows: list[tuple[float, float]] = []
        for number in batch:
            document = self._variants.draw(number, chance, chance.choice((0.3, 0.7, 0.9)))
            pairs = self._proposed(pairing := document.pairing(), number % MEMBERS)
            questioner = Questioner(
                pairing, self._tokenizer, self._longest, self._config["question"]
            )
            asked: list[tuple[Pair, bool]] = []
            for question in questioner.ask(pairs):
                own = [(pairs[at], document.states(*pairs[at][:3])) for at in question.pairs]
                if chance.random() < _share_asked(own, len(document.text)):
                    questions.append(question)
                    asked += own
            rows += self._targets(pairing, asked, document.is_complete)
        if not questions:
            return _nothing(self.network)
        device = next(self.network.parameters()).device
        with torch.autocast(device.type, torch.bfloat16, self._bfloat16):
            margins = self.network(questions)
        proposed, wanted = torch.tensor(rows, device=device).T
        together = cross_entropy(margins + _TRUST * proposed, wanted, reduction="sum")
        return together / len(batch)

    def _proposed(self, pairing: Pairing, member: int) -> list[Pair]:
        """The member that never saw a document errs on it as the proposer will on new ones."""
        features = describe(pairing, self._reader.vectors)
        logits = [self._reader.proposer.logits(own)[member] for own in features]
        phrases = phrase_pairs(pairing, self._reader.vectors, PROPOSED)
        return proposals(pairing, features, logits, phrases, _FAINT)

    def _targets(
        self, pairing: Pairing, asked: list[tuple[Pair, bool]], is_complete: bool
    ) -> list[tuple[float, float]]:
        """Each pair's logit and its wanted chance. A pair with no label gets the teacher's."""
        if self._teacher is None or self._teacher.rereader is None:
            return [(pair.logit, right) for pair, right in asked]
        margins = self._teacher.rereader.margins(pairing, [pair for pair, _ in asked], {})
        rows = []
        for (pair, right), margin in zip(asked, margins, strict=True):
            taught = 0.5 + 0.5 * math.tanh((margin + _TRUST * pair.logit) / 2)
            share = _TEACHING if right or is_complete else 1.0
            rows.append((pair.logit, share * taught + (1 - share) * right))
        return rows

    def export(self) -> StoredModel:
        own = self.network.learned()
        if "base" not in self._config:
            whole = stored_tensors(self.network.encoder)
            own = quantised(whole) | {k: v for k, v in own.items() if k.startswith("head.")}
        config = self._stored.config | self._config
        return replace(self._stored, config=config, tensors=self._stored.tensors | own)
