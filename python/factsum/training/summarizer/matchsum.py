"""`factsum train extractor` and `factsum train matcher`: the two halves of MatchSum."""

import hashlib
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from factsum.errors import InputError
from factsum.io.progress import report
from factsum.models.folder import StoredModel, load_model
from factsum.summarization.corpus import Article, read_usable
from factsum.summarization.labelling import Labeller, greedy_label
from factsum.summarization.loading import build_extractor
from factsum.summarization.presets import Preset
from factsum.training.loop import Run, fit, stored_tensors
from factsum.training.summarizer.margins import margin_loss
from factsum.training.summarizer.validation import validate
from factsum.training.transformer.bertext import BertExt
from factsum.training.transformer.encoder import Encoder
from factsum.training.transformer.siamese import Embedder


@dataclass(frozen=True)
class Recipe:
    train: list[Path]
    valid: list[Path]
    encoder: str
    preset: Preset
    window: int | None
    dropout: float | None  # None keeps the encoder's own

    def open_encoder(self) -> Encoder:
        encoder = Encoder.pretrained(self.encoder, self.window)
        for module in encoder.modules():
            if isinstance(module, nn.Dropout) and self.dropout is not None:
                module.p = self.dropout
        return encoder

    def blank(self, architecture: str, encoder: Encoder, **own: object) -> StoredModel:
        """The model's folder, without its weights."""
        config = {"architecture": architecture, "preset": self.preset.as_config(), **own}
        tokenizer = encoder.framer.tokenizer_json
        return StoredModel("summarizer", config | encoder.as_config(), [], {}, tokenizer)


class _EncoderTask:
    """What both halves share."""

    def __init__(
        self,
        network: BertExt | Embedder,
        blank: StoredModel,
        examples: list[tuple[Article, Any]],
        recipe: Recipe,
        run: Run,
        settings: object = None,
    ) -> None:
        self.network, self._blank, self._examples, self._run = network, blank, examples, run
        self.paces = {"place": 100.0, "head.weight": 5.0, "head.bias": 5.0}  # not pretrained
        self._valid = [article for path in recipe.valid for article in read_usable(path)]
        own = {name: value for name, value in blank.config.items() if name != "encoder"}
        digest = hashlib.sha256(repr((network, own, settings)).encode())
        for article, target in examples:
            digest.update(ascii((article.source.texts, article.summary, target)).encode())
        self.fingerprint = digest.hexdigest()[:16]
        report(f"{len(examples):,} training and {len(self._valid):,} validation documents")

    def batches(self, size: int, chance: random.Random) -> list[list[int]]:
        order = chance.sample(range(len(self._examples)), len(self._examples))
        return [order[first : first + size] for first in range(0, len(order), size)]

    def export(self) -> StoredModel:
        return replace(self._blank, tensors=stored_tensors(self.network))

    def validate(self, model: StoredModel) -> dict[str, float]:
        return validate(model, self._valid, self._run.threads, self._run.device)


class ExtractorTask(_EncoderTask):
    def __init__(self, recipe: Recipe, run: Run) -> None:
        network = BertExt(recipe.open_encoder())
        examples = []
        for article in (article for path in recipe.train for article in read_usable(path)):
            label = article.stored_numbers("label")
            examples.append(
                (article, greedy_label(article, recipe.preset) if label is None else label)
            )
        blank = recipe.blank("bertext", network.encoder)
        super().__init__(network, blank, examples, recipe, run)

    def loss(self, batch: Sequence[int], chance: random.Random) -> Tensor:
        """The mean over documents of their sentences' summed cross-entropy."""
        examples = [self._examples[index] for index in batch]
        logits = self.network([article.source.texts for article, _ in examples])
        chosen = [
            i in label for article, label in examples for i in range(len(article.source.texts))
        ]
        targets = torch.tensor(chosen).to(logits)
        total = functional.binary_cross_entropy_with_logits(logits, targets, reduction="sum")
        return total / len(batch)


class MatcherTask(_EncoderTask):
    def __init__(
        self, recipe: Recipe, run: Run, extractor: str, pooling: str, candidates: int | None
    ) -> None:
        stored = load_model(extractor, "summarizer")
        if stored.extractor is not None:
            raise InputError(
                f"--extractor takes small, or a model like it, or BertExt; not {extractor}"
            )
        pruner = build_extractor(stored, run.device)
        network = Embedder(recipe.open_encoder(), pooling)
        articles = [article for path in recipe.train for article in read_usable(path)]
        given = [article.stored_candidates() for article in articles]
        bare = [article for article, sets in zip(articles, given, strict=True) if sets is None]
        made = Labeller(recipe.preset, pruner, run.threads).candidates_of_all(bare)
        sets = [list(next(made).indices) if own is None else own for own in given]
        examples = [pair for pair in zip(articles, sets, strict=True) if pair[1]]
        if not examples:
            raise InputError("no training record has a candidate")
        blank = replace(recipe.blank("siamese", network.encoder, pooling=pooling), extractor=stored)
        super().__init__(network, blank, examples, recipe, run, candidates)
        self._most = candidates

    def loss(self, batch: Sequence[int], chance: random.Random) -> Tensor:
        texts, counts = [], []
        for article, sets in (self._examples[index] for index in batch):
            if self._most is not None and len(sets) > self._most:
                sets = [sets[rank] for rank in sorted(chance.sample(range(len(sets)), self._most))]
            sentences = article.source.texts
            texts += [sentences, article.summary, *([sentences[i] for i in s] for s in sets)]
            counts.append(2 + len(sets))
        cosines = [rows[1:] @ rows[0] for rows in self.network(texts).split(counts)]
        table = pad_sequence(cosines, batch_first=True)
        present = torch.arange(table.shape[1] - 1) < torch.tensor(counts)[:, None] - 2
        return margin_loss(table[:, 1:], table[:, 0], present.to(table.device))


def train_extractor(recipe: Recipe, run: Run) -> None:
    run.prepare()
    fit(ExtractorTask(recipe, run), run)


def train_matcher(
    recipe: Recipe, run: Run, *, extractor: str, pooling: str, candidates: int | None
) -> None:
    run.prepare()
    fit(MatcherTask(recipe, run, extractor, pooling, candidates), run)
