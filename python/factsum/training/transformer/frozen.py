"""The `large` architecture: a head on a frozen encoder corrects the small network's forecast.

The small network reads the whole document. The encoder reads only the best sentences, in document
order, so its cost depends on the summary's length and not on the document's.
"""

import itertools
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from factsum import _core
from factsum.errors import ModelError
from factsum.models.folder import StoredModel, load_model
from factsum.summarization.limits import Limits
from factsum.summarization.overlap import OverlapModel, adjusted, match
from factsum.summarization.pruning import Pool, prune
from factsum.summarization.source import Source
from factsum.summarization.stages import Choice
from factsum.text.words import fold
from factsum.training.devices import torch_device
from factsum.training.transformer.encoder import Encoder, load_weights

WORDS_READ = 400  # at least, if the document has them; part of the model format

_WORD = re.compile("([a-z0-9\x80-\U0010ffff]+)")  # as csrc/scorer/document.cpp finds them


class Excerpt(NamedTuple):
    """The sentences that the encoder reads, with the small network's view of their words."""

    sentences: list[int]
    words: NDArray[np.int64]  # their numbers in the document
    word_counts: NDArray[np.int64]
    stems: NDArray[np.int64]  # numbered from 0 within the excerpt
    word_logits: NDArray[np.float32]
    sentence_logits: NDArray[np.float32]

    @classmethod
    def of(cls, source: Source, forecast: _core.Forecast, pool: Pool) -> "Excerpt":
        scores, offsets = forecast.sentences, forecast.word_offsets
        chosen = {*pool.sentences, *source.pinned}
        words = sum(offsets[s + 1] - offsets[s] for s in chosen)
        for s in source.proper(sorted(source.written(), key=lambda index: -scores[index])):
            if words >= WORDS_READ:
                break
            words += (offsets[s + 1] - offsets[s]) * (s not in chosen)
            chosen.add(s)
        sentences = sorted(s for s in chosen if offsets[s + 1] > offsets[s])
        numbers = np.array([i for s in sentences for i in range(*offsets[s : s + 2])], np.int64)
        return cls(
            sentences,
            numbers,
            np.diff(offsets)[sentences],
            np.unique(np.array(forecast.stems)[numbers], return_inverse=True)[1],
            _logit(forecast.chances[numbers]),
            _logit(np.array(scores, np.float32)[sentences]),
        )


def _logit(chances: NDArray[np.float32]) -> NDArray[np.float32]:
    clipped = chances.clip(1e-5, 1 - 1e-5)
    logits: NDArray[np.float32] = np.log(clipped / (1 - clipped))
    return logits


def respell(sentence: str) -> list[str]:
    """A sentence as one piece for each word, each with the marks and space before it, and its end.

    Raw text and its lower-cased, tokenised form come out the same, as ordinary prose.
    """
    parts = _WORD.split(fold(sentence).replace(" n't", "n't").lower())
    gaps, words = parts[::2], [*parts[1::2], ""]
    pieces, quoted = [], False
    for at, (gap, word) in enumerate(zip(gaps, words, strict=True)):
        marks = "".join(gap.replace("``", '"').replace("''", '"').split())
        quoted ^= marks.count('"') % 2 == 1
        in_number = gap in (".", ",", ":") and at and words[at - 1].isdigit() and word.isdigit()
        clitic = marks == "'" and word in ("s", "t", "re", "ve", "ll", "d", "m")
        if not at:
            pieces.append(f" {marks}{word.capitalize()}")
        elif not word or in_number or clitic or marks in ("-", "/"):
            pieces.append(marks + word)
        else:
            opens_quote = quoted and '"' in marks
            opening = marks.rfind('"') if opens_quote else len(marks.rstrip("([$"))
            pieces.append(f"{marks[:opening]} {marks[opening:]}{word}")
    return pieces


@torch.inference_mode()
def word_states(encoder: Encoder, source: Source, excerpt: Excerpt) -> Tensor:
    """The mean of each word's token states, as float16."""
    pieces, spans, at = [], [], 0
    for index in excerpt.sentences:
        own = respell(source.texts[index])
        for piece in own[:-1]:
            word = _WORD.findall(piece.lower())[-1]
            spans.append((at + len(piece) - len(word), at + len(piece)))
            at += len(piece)
        at += len(own[-1])
        pieces += own
    return encoder.read_spans("".join(pieces), spans).half()


class Head(nn.Module):
    """Its outputs are added to the small network's logits, so that it starts from them."""

    def __init__(self, width: int, hidden: int = 64) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width, elementwise_affine=False)
        self.word = nn.Linear(width, hidden)
        self.mix = nn.Linear(4 * hidden + 3, hidden)
        self.chances = nn.Linear(hidden, 2)
        self.salience = nn.Linear(hidden, 1)
        self.dropout = nn.Dropout(0.3)
        for layer in (self.chances, self.salience):
            nn.init.zeros_(layer.weight)
            nn.init.zeros_(layer.bias)

    def forward(self, states: Tensor, excerpt: Excerpt) -> tuple[Tensor, Tensor]:
        """The logits of the words' two chances, and of the sentences."""
        counts, stems, words, sentences = (
            torch.from_numpy(a).to(states.device) for a in excerpt[2:]
        )
        owners = torch.repeat_interleave(counts)

        def means(rows: Tensor, groups: Tensor) -> Tensor:
            sizes = groups.bincount()
            sums = rows.new_zeros(len(sizes), rows.shape[1])
            return sums.index_put((groups,), rows, accumulate=True) / sizes[:, None]

        own = self.word(self.dropout(self.norm(states.float()))).relu()
        following = functional.pad(own[1:], (0, 0, 0, 1))
        pooled = means(own, stems)[stems], means(own, owners)[owners]
        mixed = self.mix(
            torch.cat([own, following, *pooled, words, sentences[owners, None]], 1)
        ).relu()
        return words + self.chances(mixed), sentences + self.salience(means(mixed, owners))[:, 0]

    @torch.inference_mode()
    def revise(self, forecast: _core.Forecast, states: Tensor, excerpt: Excerpt) -> _core.Forecast:
        chances, scores = forecast.chances, np.array(forecast.sentences, np.float32)
        words, sentences = (logits.sigmoid().cpu().numpy() for logits in self(states, excerpt))
        chances[excerpt.words], scores[excerpt.sentences] = words, sentences
        return forecast.revised(scores.tolist(), chances.ravel().tolist())


def pinned_revision(encoder: str) -> str | None:
    """The commit at which `large` reads its encoder, if this is that encoder and no folder."""
    config = load_model("large", "summarizer").config
    same = encoder == config["frozen_encoder"] and not Path(encoder).is_dir()
    return config["revision"] if same else None


class FrozenOverlap:
    native = False

    def __init__(self, first: OverlapModel, encoder: Encoder, head: Head) -> None:
        self._first, self._encoder, self._head = first, encoder, head

    @classmethod
    def from_stored(cls, stored: StoredModel, first: OverlapModel, device: str) -> "FrozenOverlap":
        name, weight = stored.config.get("frozen_encoder"), stored.tensors.get("word.weight")
        if not isinstance(name, str) or weight is None or weight.ndim != 2:
            raise ModelError("it needs a 'frozen_encoder' and a matrix 'word.weight'")
        place, head = torch_device(device), Head(*weight.shape[::-1])
        load_weights(head, stored.tensors)
        revision = stored.config.get("revision", pinned_revision(name))
        if not isinstance(revision, str | None):
            raise ModelError(f"its 'revision' must name a commit, not {revision!r}")
        encoder = Encoder.pretrained(name, longest=1024, revision=revision)
        if encoder.width != head.word.in_features:
            raise ModelError(
                f"its head reads {head.word.in_features} columns, but {name} has {encoder.width}"
            )
        return cls(first, encoder.to(place).eval(), head.to(place).eval())

    def score(self, sources: Sequence[Source], threads: int) -> list[list[float]]:
        return [choice.scores for choice in self.choose(sources, Limits(), threads)]

    def choose(self, sources: Sequence[Source], limits: Limits, threads: int) -> list[Choice]:
        forecasts, share = self._first.forecast(sources, threads), self._first.centrality
        pools = [
            prune(s, adjusted(s, f, limits, share), limits)
            for s, f in zip(sources, forecasts, strict=True)
        ]
        revised = itertools.starmap(self._revise, zip(sources, forecasts, pools, strict=True))
        return match(sources, list(revised), limits, threads, share)

    def _revise(self, source: Source, forecast: _core.Forecast, pool: Pool) -> _core.Forecast:
        excerpt = Excerpt.of(source, forecast, pool)
        if not excerpt.sentences:
            return forecast
        return self._head.revise(forecast, word_states(self._encoder, source, excerpt), excerpt)
