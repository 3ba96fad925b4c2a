"""A second reading of the likeliest places, by an encoder that was trained to mark answers."""

import functools
import os
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from factsum.errors import InputError, ModelError
from factsum.models.hub import load_pretrained
from factsum.summarization.meanings import Floats, encodable
from factsum.summarization.questions.passages import Passages

_WINDOW = 384  # pieces, with the question; the most that such encoders are trained on
_EXCERPT = 1200  # characters; a longer passage is read around its best sentence
_MOST_EXCERPTS = 3
_LEAST_CHANCE = 0.1  # of an excerpt that is worth reading, as a share of the best sentence's
_NO_ANSWER = -8.0  # the score of a sentence that is not read, and the least of one that is


class Excerpt(NamedTuple):
    heading: str
    sentences: range


class Rereader:
    def __init__(self, name: str, revision: str | None, threads: int) -> None:
        model = load_pretrained(name, revision)
        if not {"qa_outputs.weight", "qa_outputs.bias"} <= model.tensors.keys():
            raise ModelError(f"{name}: not a question-answering model: it has no qa_outputs")
        self._weight, self._bias = (model.tensors[f"qa_outputs.{n}"] for n in ("weight", "bias"))
        self._tokenizer, self._encoder = model.tokenizer, model.encoder(threads)
        self._window = min(_WINDOW, self._encoder.longest)

    def evidence(self, question: str, passages: Passages, chances: Floats) -> Floats:
        """For each sentence, by how much its best span scores above no answer."""
        question = encodable(question).strip()
        question = question[0].upper() + question[1:] + "?" * question[-1].isalnum()  # as trained
        if (size := len(self._tokenizer.encode(question))) > self._window // 2:
            raise InputError(
                f"query has {size:,} word pieces, and this ranker reads at most "
                f"{self._window // 2}; shorten it, or use the ranker small"
            )
        found = np.zeros(len(chances), np.float32)
        for heading, own in excerpts(passages, chances):
            texts = [f"{heading}." if heading else "", *passages.texts[own.start : own.stop]]
            found[own.start : own.stop] = self._best_spans(question, texts)[1:] - _NO_ANSWER
        return found

    def _best_spans(self, question: str, texts: list[str]) -> Floats:
        """The texts are read as one, in as many windows as they need."""
        texts = [f"{encodable(text)} " if text else "" for text in texts]
        pair = self._tokenizer.encode(question, "".join(texts).rstrip())
        best = np.full(len(texts), _NO_ANSWER, np.float32)
        if not (inside := [at for at, part in enumerate(pair.sequence_ids) if part == 1]):
            return best
        before, after = range(inside[0]), range(inside[-1] + 1, len(pair))
        ids, types, spans = map(np.array, (pair.ids, pair.type_ids, pair.offsets))
        owners = np.searchsorted(np.cumsum([*map(len, texts)]), spans[:, 1])
        room = self._window - len(before) - len(after)
        for part in np.array_split(inside, -(-len(inside) // room)):
            row = [*before, *part, *after]
            (states,) = self._encoder.states([ids[row].tolist()], [types[row].tolist()])
            logits = states[len(before) : len(before) + len(part)] @ self._weight.T + self._bias
            for owner in np.unique(owners[part]):
                best[owner] = max(float(best[owner]), best_span(logits[owners[part] == owner]))
        return best


def best_span(logits: Floats) -> float:
    """Of [pieces, 2]: the highest sum of a start's score and that of an end at or after it."""
    return float((np.maximum.accumulate(logits[:, 0]) + logits[:, 1]).max())


def excerpts(passages: Passages, chances: Floats) -> Iterator[Excerpt]:
    """Runs of sentences around the best that is still unread, each within one passage."""
    unread = chances.copy()
    for _ in range(_MOST_EXCERPTS):
        first = best = int(unread.argmax())
        passage, end = bisect_right(passages.firsts, best) - 1, best + 1
        start, size = passages.firsts[passage], len(passages.texts[first])
        own = range(start, start + passages.sizes[passage])
        while free := [
            at
            for at in (first - 1, end)
            if at in own and unread[at] >= 0 and size + len(passages.texts[at]) <= _EXCERPT
        ]:
            at = min(free, key=lambda at: abs(at - best))
            first, end, size = min(first, at), max(end, at + 1), size + len(passages.texts[at])
        if unread[first:end].sum() < _LEAST_CHANCE * chances.max():
            return
        unread[first:end] = -1
        yield Excerpt(passages.headings[passage], range(first, end))


def open_rereader(name: str, revision: str | None, threads: int) -> Rereader:
    """It stays loaded."""
    return _opened(name, revision, threads, os.environ.get("FACTSUM_ISA"))


@functools.lru_cache(maxsize=1)
def _opened(name: str, revision: str | None, threads: int, isa: str | None) -> Rereader:
    return Rereader(name, revision, threads)
