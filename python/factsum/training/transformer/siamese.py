"""MatchSum's matcher (Zhong et al., 2020): the candidate nearest to the document wins."""

import os
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers.utils.hub import cached_file

from factsum.errors import ModelError
from factsum.io.files import PathLike, read_text
from factsum.io.jsonl import parse_json
from factsum.models.folder import StoredModel
from factsum.summarization.limits import Limits
from factsum.summarization.presets import PRESETS, Preset
from factsum.summarization.ranking import Ranking
from factsum.summarization.source import Source
from factsum.summarization.stages import Choice, Model
from factsum.training.devices import torch_device
from factsum.training.transformer.encoder import Encoder, load_weights


class Embedder(nn.Module):
    """Texts as unit vectors. A long text gets the mean of its windows' vectors."""

    def __init__(self, encoder: Encoder, pooling: object) -> None:
        super().__init__()
        if pooling not in ("first", "mean"):
            raise ModelError(f"pooling must be 'first' or 'mean', not {pooling!r}")
        self.encoder, self.pooling = encoder, pooling

    def forward(self, texts: Sequence[Sequence[str]]) -> Tensor:
        """A row for each list of sentences."""
        framed = self.encoder.frame([" ".join(sentences) for sentences in texts])
        windows = [part for parts in framed for part in parts]
        device = self.encoder.device
        owners = torch.repeat_interleave(torch.tensor([len(parts) for parts in framed])).to(device)
        sums = torch.zeros(len(texts), self.encoder.width, device=device)
        for rows, states, mask in self.encoder.read(windows):
            if self.pooling == "first":
                vectors = states[:, 0]
            else:
                vectors = (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
            sums = sums.index_put((owners[rows],), vectors, accumulate=True)
        return functional.normalize(sums)


class Siamese:
    native = False

    def __init__(self, embedder: Embedder, extractor: Model, preset: Preset) -> None:
        self.embedder, self.extractor, self.preset = embedder, extractor, preset

    @classmethod
    def from_stored(cls, stored: StoredModel, extractor: Model, device: str) -> "Siamese":
        embedder = Embedder(Encoder.shaped_like(stored), stored.config.get("pooling"))
        load_weights(embedder, stored)
        preset = Preset.of(stored.config.get("preset"))
        return cls(embedder.to(torch_device(device)).eval(), extractor, preset)

    def as_config(self) -> dict[str, Any]:
        own = {"preset": self.preset.as_config(), "pooling": self.embedder.pooling}
        return {"architecture": "siamese", **own, **self.embedder.encoder.as_config()}

    def score(self, sources: Sequence[Source], threads: int) -> list[list[float]]:
        return self.extractor.score(sources, threads)

    def choose(self, sources: Sequence[Source], limits: Limits, threads: int) -> list[Choice]:
        return [
            Choice(self._best(source, Ranking(source, scores, limits)), scores)
            for source, scores in zip(sources, self.score(sources, threads), strict=True)
        ]

    @torch.inference_mode()
    def _best(self, source: Source, ranking: Ranking) -> list[int]:
        sets = ranking.candidates(self.preset)
        if len(sets) < 2:
            return [index for members in sets for index in members]
        vectors = self.embedder([source.texts, *([source.texts[i] for i in s] for s in sets)])
        return list(sets[int((vectors[1:] @ vectors[0]).argmax())])


def untrained_matcher(name: PathLike, extractor: Model, device: str) -> Siamese:
    """A plain encoder as it is. A sentence-transformers model keeps its own pooling and window."""
    place = torch_device(device)
    window = _settings(name, "sentence_bert_config.json").get("max_seq_length")
    encoder = Encoder.pretrained(name)
    if type(window) is int and 8 <= window < encoder.window:
        encoder.window = window
    pooling = _settings(name, "1_Pooling/config.json")
    mean = pooling.get("pooling_mode_mean_tokens") or pooling.get("pooling_mode") == "mean"
    embedder = Embedder(encoder, "mean" if mean else "first")
    return Siamese(embedder.to(place).eval(), extractor, PRESETS["cnndm"])


def _settings(name: PathLike, file: str) -> dict[str, Any]:
    try:
        path = cached_file(os.fspath(name), file)
    except OSError:  # a plain encoder has no such file
        return {}
    settings = parse_json(read_text(path), path) if path else {}
    return settings if isinstance(settings, dict) else {}
