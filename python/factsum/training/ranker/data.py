"""Questions with the sentences that answer them, as the ranker's examples."""

import functools
import itertools
import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from factsum.errors import InputError
from factsum.io.jsonl import read_records
from factsum.io.progress import report, track
from factsum.summarization.meanings import Floats, SentenceEncoder
from factsum.summarization.questions.features import read
from factsum.summarization.questions.passages import Passages
from factsum.summarization.questions.terms import bm25, counts_of, terms_of
from factsum.text.sentences import split_sentences

_OTHERS = 9  # passages among which a lone one is hidden
_SIMILAR = 15  # those that they are drawn from


class Question(NamedTuple):
    text: str
    passages: list[list[str]]
    evidence: list[tuple[int, int]]  # a passage's number, and a sentence's within it
    lone: bool  # it came with its own passage only


class Example(NamedTuple):
    features: Floats
    evidence: list[int]


class RememberingEncoder(SentenceEncoder):
    """A passage is read for many questions."""

    def __init__(self, name: str, revision: str | None, threads: int) -> None:
        super().__init__(name, revision, threads)
        fresh = super().states
        self._one = functools.lru_cache(maxsize=5000)(lambda text: next(fresh([text])))

    def states(self, texts: Sequence[str]) -> Iterator[Floats]:
        return map(self._one, texts)


def examples_in(path: Path, encoder: SentenceEncoder, chance: random.Random) -> list[Example]:
    given = [_question(*item) for item in read_records(path)]
    questions = [question for question in given if question.evidence]
    if not questions:
        raise InputError(f"{path}: no question has an answer or evidence")
    if lost := len(given) - len(questions):
        report(f"{path}: left out {lost} questions with no answer or evidence")
    pool = _Pool([question.passages[0] for question in questions if question.lone], encoder)
    examples = []
    for question in track(questions, f"Reading {path.name}", len(questions)):
        for own in pool.hide(question, chance) if question.lone else [question]:
            firsts = [0, *itertools.accumulate(map(len, own.passages))]
            evidence = sorted({firsts[passage] + sentence for passage, sentence in own.evidence})
            # Users' texts do not always mark their paragraphs.
            firsts = [0] if chance.random() < 0.25 else sorted(set(firsts))[:-1]
            passages = Passages([*itertools.chain(*own.passages)], firsts, [""] * len(firsts))
            examples.append(Example(read(own.text, passages, encoder).features, evidence))
    return examples


class _Pool:
    def __init__(self, passages: list[list[str]], encoder: SentenceEncoder) -> None:
        self._passages, self._encoder = [*map(list, dict.fromkeys(map(tuple, passages)))], encoder
        self._terms = [terms_of(" ".join(own)) for own in self._passages]
        self._vectors = np.array([encoder.vectors(own).mean(axis=0) for own in self._passages])

    def hide(self, question: Question, chance: random.Random) -> Iterator[Question]:
        """Alone, and among passages that are alike in each of four ways, so that none misleads."""
        yield question
        (own,) = question.passages
        alike = [
            self._by_words(question.text),
            self._by_words(" ".join(own)),
            self._vectors @ self._encoder.vectors([question.text])[0],
            self._vectors @ self._vectors[self._passages.index(own)],
        ]
        for scores in alike:
            best = (self._passages[index] for index in np.argsort(-scores)[: _SIMILAR + 1])
            others = [other for other in best if other != own]
            passages = chance.sample(others, min(_OTHERS, len(others)))
            passages.insert(at := chance.randint(0, len(passages)), own)
            evidence = [(at, sentence) for _, sentence in question.evidence]
            yield Question(question.text, passages, evidence, False)

    def _by_words(self, text: str) -> Floats:
        counts = counts_of([*dict.fromkeys(terms_of(text))], self._terms)
        return bm25(counts, [*map(len, self._terms)])


def _question(place: str, record: dict[str, Any]) -> Question:
    question, text, passages = (record.get(field) for field in ("question", "text", "passages"))
    if not isinstance(question, str) or not question.strip():
        raise InputError(f"{place}: 'question' must be a string with words in it")
    if isinstance(text, str):
        sentences, evidence = split_sentences(text), []
        for start, end in _pairs(place, record, "answers"):
            if not start < end <= len(text):
                raise InputError(f"{place}: the answer [{start}, {end}] is no span of the text")
            evidence += [(0, i) for i, s in enumerate(sentences) if s.start < end and start < s.end]
        return Question(question, [[own.text for own in sentences]], evidence, True)
    if not isinstance(passages, list) or not all(
        isinstance(own, list) and all(isinstance(item, str) for item in own) for own in passages
    ):
        raise InputError(f"{place}: give 'text', a string, or 'passages', lists of sentences")
    evidence = _pairs(place, record, "evidence")
    for passage, sentence in evidence:
        if passage >= len(passages) or sentence >= len(passages[passage]):
            raise InputError(f"{place}: the evidence [{passage}, {sentence}] is no sentence")
    return Question(question, passages, evidence, False)


def _pairs(place: str, record: dict[str, Any], field: str) -> list[tuple[int, int]]:
    pairs = record.get(field)
    if not isinstance(pairs, list) or not all(
        isinstance(own, list) and len(own) == 2 and all(type(n) is int and n >= 0 for n in own)
        for own in pairs
    ):
        raise InputError(f"{place}: {field!r} must be a list of pairs of whole numbers, from 0")
    return [(first, second) for first, second in pairs]
