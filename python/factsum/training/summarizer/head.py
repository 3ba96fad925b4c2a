"""`factsum train head`: fit the head of the `large` architecture on a frozen encoder."""

import hashlib
import random
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import safetensors
import safetensors.torch
import torch
from torch import Tensor
from torch.nn import functional

from factsum import _core
from factsum.errors import ModelError
from factsum.io.files import writing
from factsum.io.progress import report, track
from factsum.models.folder import StoredModel, load_model
from factsum.summarization.corpus import Article, read_usable
from factsum.summarization.limits import Limits
from factsum.summarization.overlap import OverlapModel, match
from factsum.summarization.pruning import prune
from factsum.training.devices import torch_device
from factsum.training.loop import Run, fit, stored_tensors
from factsum.training.summarizer.data import make_examples
from factsum.training.summarizer.task import LOSS_WEIGHTS
from factsum.training.summarizer.validation import rouge_of
from factsum.training.transformer.encoder import Encoder, load_weights
from factsum.training.transformer.frozen import Excerpt, Head, pinned_revision, word_states


class Reading(NamedTuple):
    article: Article
    forecast: _core.Forecast
    excerpt: Excerpt
    states: Tensor


class Reader:
    """Runs the encoder, which is nearly all of the work, and may keep its states in a folder."""

    def __init__(self, encoder: str, first: StoredModel, run: Run, cache: Path | None) -> None:
        self._name, self._first, self._run, self._cache = encoder, OverlapModel(first), run, cache
        self._encoder: Encoder | None = None
        self.revision = pinned_revision(encoder)

    def read(self, paths: list[Path]) -> list[Reading]:
        articles = [article for path in paths for article in read_usable(path)]
        forecasts = self._first.forecast([a.source for a in articles], self._run.threads)
        readings = []
        for article, forecast in track(
            zip(articles, forecasts, strict=True), "Encoding", len(articles)
        ):
            excerpt = Excerpt.of(
                article.source, forecast, prune(article.source, forecast, Limits())
            )
            if excerpt.sentences:
                readings.append(Reading(article, forecast, excerpt, self._states(article, excerpt)))
        return readings

    def _states(self, article: Article, excerpt: Excerpt) -> Tensor:
        key = ascii((self._name, [article.source.texts[index] for index in excerpt.sentences]))
        path = (
            self._cache and self._cache / f"{hashlib.sha256(key.encode()).hexdigest()}.safetensors"
        )
        if path and path.exists():
            try:
                return safetensors.torch.load_file(path)["states"]
            except (OSError, KeyError, safetensors.SafetensorError) as error:
                raise ModelError(f"{path}: cannot read it ({error}); delete it") from None
        if self._encoder is None:
            encoder = Encoder.pretrained(self._name, longest=1024, revision=self.revision)
            self._encoder = encoder.to(torch_device(self._run.device)).eval()
        states = word_states(self._encoder, article.source, excerpt).cpu().clone()
        if path:
            with writing(path, keep_links=False) as file:
                file.write(safetensors.torch.save({"states": states}))
        return states


class HeadTask:
    def __init__(
        self, train: list[Path], valid: list[Path], run: Run, encoder: str, cache: Path | None
    ) -> None:
        self._first, self._threads = load_model("small", "summarizer"), run.threads
        reader = Reader(encoder, self._first, run, cache)
        self._config = {"architecture": "frozen-overlap", "frozen_encoder": encoder}
        if reader.revision:
            self._config["revision"] = reader.revision
        self._train, self._valid = reader.read(train), reader.read(valid)
        self._labels = make_examples(
            [r.article for r in self._train], _core.Pieces(self._first.vocabulary)
        )
        self.network = Head(self._train[0].states.shape[1])
        self.paces: dict[str, float] = {}
        digest = hashlib.sha256(encoder.encode())
        for example in self._labels:
            digest.update(example.pieces.tobytes() + example.found.tobytes())
        self.fingerprint = digest.hexdigest()[:16]
        report(f"{len(self._train):,} training and {len(self._valid):,} validation documents")

    def batches(self, size: int, chance: random.Random) -> list[list[int]]:
        order = chance.sample(range(len(self._train)), len(self._train))
        return [order[first : first + size] for first in range(0, len(order), size)]

    def loss(self, batch: Sequence[int], chance: random.Random) -> Tensor:
        losses, entropy = [], functional.binary_cross_entropy_with_logits
        for index in batch:
            (_, _, excerpt, states), labels = self._train[index], self._labels[index]
            words, sentences = self.network(states.to(self.network.word.weight.device), excerpt)
            found, chosen = labels.found[excerpt.words], labels.chosen[excerpt.sentences]
            losses.append(
                LOSS_WEIGHTS["words"] * entropy(words, torch.from_numpy(found).to(words))
                + LOSS_WEIGHTS["sentences"] * entropy(sentences, torch.from_numpy(chosen).to(words))
            )
        return torch.stack(losses).mean()

    def export(self) -> StoredModel:
        return StoredModel(
            "summarizer", self._config, [], stored_tensors(self.network), None, self._first
        )

    def validate(self, model: StoredModel) -> dict[str, float]:
        head = Head(self.network.word.in_features).eval()
        load_weights(head, model.tensors)
        articles = [reading.article for reading in self._valid]
        forecasts = [head.revise(r.forecast, r.states, r.excerpt) for r in self._valid]
        choices = match([a.source for a in articles], forecasts, Limits(), self._threads)
        return rouge_of(articles, choices, self._threads)


def train_head(
    train: list[Path], valid: list[Path], run: Run, *, encoder: str, cache: Path | None
) -> None:
    run.prepare()
    fit(HeadTask(train, valid, run, encoder, cache), run)
