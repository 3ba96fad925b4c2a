"""What the ranker knows of a sentence and a question. The columns are part of its format."""

import itertools
import re
from typing import NamedTuple

import numpy as np

from factsum.summarization.meanings import Floats, SentenceEncoder, unit
from factsum.summarization.questions.passages import Passages
from factsum.summarization.questions.terms import bm25, counts_of, rarity, terms_of
from factsum.text.english import MONTHS, NUMBER_WORDS

WIDTH = 57
_REACH = 3  # sentences on either side that count as a sentence's surroundings
_NAME = re.compile(r"[A-ZÀ-Þ](?<=\s.)[^\W\d_]+")
# For each kind of question, the words that can answer it.
_KINDS = (
    (
        re.compile(r"^when\b|\b(?:what|which) (?:year|date|day|time|month)\b|\bwhen\W*$"),
        re.compile(rf"\b(?:1\d\d\d|20\d\d|century|BC|{'|'.join(MONTHS)})\b"),
    ),
    (
        re.compile(r"\bhow (?:many|much|long|old|far|big|large|often)\b|\b(?:number|percent)"),
        re.compile(rf"\b(?:(?!1\d\d\d\b|20\d\d\b)\d+|{'|'.join(NUMBER_WORDS)})\b"),
    ),
    (re.compile(r"^who(?:m|se)?\b|\bwhom?\W*$"), _NAME),
    (re.compile(r"^where\b|\bwhere\W*$"), re.compile(r"\b(?:in|at|near|from) (?:the )?([A-Z]\w+)")),
)


class Reading(NamedTuple):
    features: Floats  # [sentences, WIDTH]
    vectors: Floats  # [sentences, the encoder's width]


def read(question: str, passages: Passages, encoder: SentenceEncoder) -> Reading:
    headings = [*dict.fromkeys(filter(None, passages.headings))]
    states = encoder.states([question, *passages.texts, *headings])
    asked = next(states)
    pieces = unit(asked[1:-1] if len(asked) > 2 else asked)
    bare = unit(asked - asked.mean(axis=0))[1 : len(pieces) + 1]
    means, nearest, nearest_bare, marks = [], [], [], []
    for own in states:
        means.append(mean := np.full(len(own), 1 / len(own), np.float32) @ own)
        nearest.append(_nearest(pieces, own))
        nearest_bare.append(_nearest(bare, own - mean))  # less its sentence's drift
        marks.append((own[0].copy(), own[-1].copy()))
    count, vectors = len(passages.texts), unit(np.array(means))
    rows = {heading: row for row, heading in enumerate(headings, count)}
    topics = [rows.get(*own) for own in zip(passages.headings, passages.firsts, strict=True)]
    layout = _Layout(passages, topics, vectors[:count])
    wanted = [*dict.fromkeys(terms_of(question))]
    terms = [*passages.terms, *map(terms_of, headings)]
    counts, lengths = counts_of(wanted, terms), np.array([*map(len, terms)], np.float32)
    own_bm25 = bm25(counts[:count], lengths[:count])
    passage_bm25 = bm25(layout.totals(counts), layout.totals(lengths))
    similar = np.array(nearest)
    named = [len(own.intersection(wanted)) / max(len(own), 1) for own in passages.subjects]
    scores = [
        *_likeness(unit(asked.mean(axis=0)), vectors, layout),
        *_coverage(similar, 1.05 - similar[:count].mean(axis=0), layout),
        *_coverage(np.minimum(counts, 1), rarity(counts[:count]), layout),
    ]
    columns = [
        *scores,
        *(own - own.max() for own in scores),
        own_bm25 / (own_bm25.max() + 1),
        layout.spread(passage_bm25) / (passage_bm25.max() + 1),
        layout.spread(np.array(named)),
        _phrases(terms_of(question), passages),
        layout.position == 0,
        1 / (1 + layout.position),
        layout.spread(np.minimum(passages.sizes, 20)) / 20,
        np.log1p(np.minimum(lengths[:count], 40)) / 3,
        *_answers(question, passages),
        *np.einsum("smw,mw->ms", unit(np.array(marks[:count])), unit(asked[[0, -1]])),
        *_contrasts(similar[:count], layout),
        *_contrasts(np.array(nearest_bare[:count]), layout),
        *_beyond_subject(wanted, np.minimum(counts[:count], 1), passages, layout),
    ]
    return Reading(np.array(columns, np.float32).T, vectors[:count])


def _nearest(pieces: Floats, states: Floats) -> Floats:
    """For each of some unit vectors, its highest cosine with any of `states`."""
    lengths = np.sqrt(np.einsum("ij,ij->i", states, states))
    return np.asarray((pieces @ states.T / np.maximum(lengths, 1e-9)).max(axis=1))


class _Layout:
    """Its methods take a row for each sentence, and then one for each heading."""

    def __init__(self, passages: Passages, topics: list[int], vectors: Floats) -> None:
        self.count, self._firsts, self._sizes = len(vectors), passages.firsts, passages.sizes
        self.topics = topics  # for each passage, the row of its heading or of its first sentence
        self.position = np.arange(self.count) - self.spread(np.array(passages.firsts))
        # A neighbour counts as far as it is alike, so a text needs no marked paragraphs.
        self._ties = [
            np.clip(np.einsum("ij,ij->i", vectors[step:], vectors[:-step]) * 2 - 0.2, 0, 1)[:, None]
            for step in range(1, min(_REACH + 1, self.count))
        ]

    def spread(self, by_passage: Floats) -> Floats:
        return np.repeat(by_passage, self._sizes, axis=0)

    def centred(self, own: Floats) -> Floats:
        """Each sentence's row, less its passage's mean."""
        sums = self.spread(np.add.reduceat(own, self._firsts))
        return np.asarray(own - sums / self.spread(np.array(self._sizes))[:, None], np.float32)

    def totals(self, rows: Floats) -> Floats:
        return np.asarray(np.add.reduceat(rows[: self.count], self._firsts) + rows[self.topics])

    def highest(self, rows: Floats) -> Floats:
        return np.maximum(np.maximum.reduceat(rows[: self.count], self._firsts), rows[self.topics])

    def around(self, rows: Floats, join: np.ufunc) -> Floats:
        own = rows[: self.count]
        joined = own.copy()
        for step, ties in enumerate(self._ties, 1):
            join(joined[step:], ties * own[:-step], out=joined[step:])
            join(joined[:-step], ties * own[step:], out=joined[:-step])
        return joined


def _likeness(question: Floats, vectors: Floats, layout: _Layout) -> list[Floats]:
    """Cosines: of the sentence, with its topic, with its surroundings, and of its passage."""
    own = vectors[: layout.count]
    cosines = vectors @ question
    return [
        cosines[: layout.count],
        unit(own + layout.spread(vectors[layout.topics])) @ question,
        unit(layout.around(vectors, np.add)) @ question,
        layout.spread(unit(layout.totals(vectors)) @ question),
        layout.spread(layout.highest(cosines)),
    ]


def _coverage(found: Floats, weights: Floats, layout: _Layout) -> list[Floats]:
    """How much of the question a sentence has: alone, with its topic, and with more around it."""
    own, weights = found[: layout.count], weights / max(float(weights.sum()), 1e-6)
    return [
        own @ weights,
        np.maximum(own, layout.spread(found[layout.topics])) @ weights,
        layout.around(found, np.maximum) @ weights,
        layout.spread(layout.highest(found) @ weights),
    ]


def _contrasts(found: Floats, layout: _Layout) -> list[Floats]:
    """What a sentence has of the question's pieces that the rest of its passage lacks.

    The first piece mostly says what kind of answer is wanted, and the last what is asked.
    """
    more = layout.centred(found)
    ends = [own[:, at] for own in (found, more) for at in (0, -1)]
    return [3 * more.mean(axis=1), more.max(axis=1), *ends]


def _beyond_subject(
    wanted: list[str], found: Floats, passages: Passages, layout: _Layout
) -> list[Floats]:
    """Within a passage, its subject goes without saying, and the question's other terms decide."""
    others = layout.spread(np.array([[t not in own for t in wanted] for own in passages.subjects]))
    weights = rarity(found) / max(float(rarity(found).sum()), 1e-6)
    own = found * others
    share = own.sum(axis=1) / np.maximum(others.sum(axis=1), 1)
    return [own @ weights, share, layout.centred(found) @ weights, layout.centred(own) @ weights]


def _phrases(question: list[str], passages: Passages) -> list[float]:
    pairs = set(itertools.pairwise(question))
    shared = (pairs.intersection(itertools.pairwise(terms)) for terms in passages.terms)
    return [len(own) / max(len(pairs), 1) for own in shared]


def _answers(question: str, passages: Passages) -> Floats:
    """Whether a sentence has something new of the kind asked for; and new names, in any case."""
    question = question.strip().lower()
    known = set(re.findall(r"\w+", question))

    def news(pattern: re.Pattern[str]) -> Floats:
        counts = [sum(w.lower() not in known for w in pattern.findall(t)) for t in passages.texts]
        return np.asarray(1 - 0.4 ** np.array(counts), np.float32)

    names, nothing = news(_NAME), np.zeros(len(passages.texts), np.float32)
    kinds = [
        (names if answers is _NAME else news(answers)) - 0.5 if asks.search(question) else nothing
        for asks, answers in _KINDS
    ]
    return np.array([*kinds, names])
