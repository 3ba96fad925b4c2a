"""What the proposer is told about each mention, each fact, and each pair of the two.

A reader's weights go with these columns: a change here needs a new `architecture` name.
"""

import functools
import math
import re
import zlib
from collections import Counter
from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple

import numpy as np

from factsum.checking.claims import Claim
from factsum.checking.page import IN_ADDRESS, IN_CODE, IN_QUOTATION, Line, Page
from factsum.checking.reader.pairs import Mention, Pairing, Passage, cue_words, short_forms
from factsum.checking.reader.surroundings import (
    BESIDE,
    LABEL,
    LEFT,
    RIGHT,
    Ints,
    Layout,
    Surroundings,
)
from factsum.checking.reader.terms import Term
from factsum.checking.reader.vectors import Floats, Vectors, unit
from factsum.text.english import STANCES
from factsum.text.layout import Kind
from factsum.text.tokens import Word
from factsum.values.base import KINDS, UNIT_RELATIONS
from factsum.values.quantities import Quantity

_CUES = 4  # words of a predicate, from its end
_KIND_NUMBERS = {kind: at for at, kind in enumerate(KINDS)}
_RELATION_NUMBERS = {relation: at for at, relation in enumerate(UNIT_RELATIONS)}
_KINDS, _RELATIONS = (np.eye(len(names), dtype=np.float32) for names in (KINDS, UNIT_RELATIONS))
_ENCLOSURES = {"": (0, 0, 0), IN_ADDRESS: (1, 0, 0), IN_CODE: (0, 1, 0), IN_QUOTATION: (0, 0, 1)}
_SHAPES = ((re.compile(r"[A-Z]+"), "A"), (re.compile(r"[a-z]+"), "a"), (re.compile(r"\d"), "0"))
_FADING = np.array(
    [*0.85 ** np.arange(LEFT), *0.85 ** np.arange(RIGHT), 1, *[1] * 2 * LABEL, *[0.6] * LABEL],
    np.float32,
)


class Features(NamedTuple):
    """Pair `i` is of mention `mention[i]` and fact `claim[i]`."""

    mentions: Floats
    claims: Floats
    pairs: Floats  # the first column says whether the two agree
    mention: Ints
    claim: Ints


def describe(pairing: Pairing, vectors: Vectors) -> list[Features]:
    """The features of each passage."""
    layout = Layout(pairing)
    stated = Counter(
        passage.claims[at]
        for passage in pairing.passages
        for at, found in zip(passage.pair_claims, passage.comparisons, strict=True)
        if found.agrees and not found.loosely
    )
    return [_Describer(pairing, layout, p, vectors).features(stated) for p in pairing.passages]


class _Describer:
    def __init__(
        self, pairing: Pairing, layout: Layout, passage: Passage, vectors: Vectors
    ) -> None:
        self._pairing, self._layout, self._passage, self._vectors = (
            pairing,
            layout,
            passage,
            vectors,
        )
        self._around = around = Surroundings(pairing, layout, passage)
        self._mention = np.array(passage.pair_mentions, np.int64)
        self._claim = np.array(passage.pair_claims, np.int64)
        # Each token that is looked at gets a row; row 0 is for "no token", which is -1.
        own = np.minimum(around.first[:, None] + np.arange(3), around.last[:, None] - 1)
        self._near_tokens = around.near()
        groups = [own, around.beside(), np.hstack([self._near_tokens, around.labels])]
        tokens, rows = np.unique(
            np.hstack([np.full_like(own[:, :1], -1), *groups]), return_inverse=True
        )
        rows = rows.reshape(len(own), -1)
        self._own, self._beside, self._near = np.split(rows[:, 1:], [3, 3 + 2 * BESIDE], axis=1)
        self._tokens, self._words = tokens, [pairing.page.words[at] for at in tokens[1:].tolist()]
        self._word_vectors = vectors.stacked(["", *(word.text for word in self._words)])

    def features(self, stated: Counter[Claim]) -> Features:
        passage, mention, claim = self._passage, self._mention, self._claim
        numbers = self._pairing.index.subjects.numbers
        subjects = np.array([numbers[c.subject.name] for c in passage.claims], np.int64)
        cues = np.array([_cue_vectors(self._vectors, c.fact.predicate) for c in passage.claims])
        values = np.array([_value_vector(self._vectors, c.object.words) for c in passage.claims])
        predicates, own = unit(cues.sum(1)), unit(self._word_vectors[self._own].sum(1))
        compared = np.array(
            [(*found[:3], _RELATION_NUMBERS[found.units]) for found in passage.comparisons],
            np.float32,
        )
        agrees, distance = compared[:, 0], np.minimum(compared[:, 2], 4)
        exact = agrees * (1 - compared[:, 1])
        times_stated = np.array([stated[c] for c in passage.claims], np.float32)
        written = np.array([_form(m.text, m.kind) for m in passage.mentions], np.int64)
        true = np.array([_form(c.cell.text, c.cell.kind) for c in passage.claims], np.int64)
        columns = [
            *(agrees, exact, distance / 2, np.exp(-4 * distance), np.exp(-30 * distance)),
            *_RELATIONS[compared[:, 3].astype(np.int64)].T,
            *(written[mention] == true[claim]).T,
            np.clip(written[mention, -1] - true[claim, -1], -4, 4) / 4,
            np.minimum(times_stated[claim] - exact, 2),
            *self._rivalry(exact, agrees, distance, subjects),
            *((own @ values.T)[mention, claim], (own @ predicates.T)[mention, claim]),
            self._in_column(),
            *self._cues(cues),
            *self._around.ownership(mention, subjects[claim]),
        ]
        beside = self._word_vectors[self._beside]
        sides = [unit(side.sum(1)) for side in (beside[:, :BESIDE], beside[:, BESIDE:])]
        mentions = [_KINDS[written[:, 0]], self._mention_flags(), own, *sides]
        mentions += [beside[:, at] for at in (0, 1, BESIDE)]
        claims = [_KINDS[true[:, 0]], self._claim_flags(subjects, times_stated)]
        return Features(
            np.hstack(mentions, dtype=np.float32),
            np.hstack([*claims, predicates, cues[:, 0], values], dtype=np.float32),
            np.array(columns, np.float32).T,
            mention,
            claim,
        )

    def _rivalry(
        self, exact: Floats, agrees: Floats, distance: Floats, subjects: Ints
    ) -> list[Floats]:
        """Whether other facts explain the mention, and whether other mentions suit the fact."""
        mention, claim, spans = self._mention, self._claim, self._around.spans
        shape = len(spans), len(subjects)
        exactly, loosely, far = np.zeros(shape, np.float32), np.zeros(shape), np.full(shape, 9.0)
        exactly[mention, claim], loosely[mention, claim], far[mention, claim] = (
            exact,
            agrees,
            distance,
        )
        predicates = np.array([_number(c.fact.predicate) for c in self._passage.claims])
        same_subject, same_predicate = (own[:, None] == own for own in (subjects, predicates))
        same_line = self._around.numbers[:, None] == self._around.numbers
        right = spans[exactly.any(1)]
        overlaps = ((spans[:, :1] < right[:, 1]) & (right[:, 0] < spans[:, 1:])).sum(1)
        counts = [
            *((exactly @ same)[mention, claim] - exact for same in (same_subject, same_predicate)),
            exactly.sum(1)[mention] - exact,
            loosely.sum(1)[mention] - agrees,
            overlaps[mention] - exactly.max(1)[mention],
            loosely.sum(0)[claim] - agrees,
            (same_line @ exactly)[mention, claim] - exact,
            (same_line @ exactly.max(1))[mention] - exactly.max(1)[mention],
            distance - far.min(1)[mention],
            distance - far.min(0)[claim],
        ]
        options = (far < 9).sum(1)[mention], (far < 9).sum(0)[claim]
        return [*(np.minimum(count, 1) for count in counts), *(1 / count for count in options)]

    def _in_column(self) -> Floats:
        """Whether the mention is one of the values that the predicate has in the table."""
        passage, columns = self._passage, self._pairing.index.columns
        found = np.zeros((len(passage.mentions), len(passage.claims)), np.float32)
        own = [
            (at, columns.get(claim.fact.predicate, set()))
            for at, claim in enumerate(passage.claims)
        ]
        if wide := [(at, keys) for at, keys in own if len(keys) > 1]:
            for row, term in enumerate(passage.mentions):
                if isinstance(term, Term):
                    key = term.key
                    found[row, [at for at, keys in wide if key in keys]] = 1
        return found[self._mention, self._claim]

    def _cues(self, cues: Floats) -> list[Floats]:
        """How near the predicate's words are, and words like them."""
        mention, claim, passage = self._mention, self._claim, self._passage
        own = np.array([_cue_numbers(c.fact.predicate) for c in passage.claims], np.int64)
        words = np.array([(-1, -1, -1), *map(_word_numbers, self._words)], np.int64)
        same = own[:, :, :1] == words[:, 0]
        akin = (own[:, :, 1:2] == words[:, 1]) | (own[:, :, 1:2] == words[:, 2])
        likeness = np.maximum(
            cues @ self._word_vectors.T, np.maximum(same, 0.7 * akin), dtype=np.float32
        )
        for row, word in enumerate(self._words, 1):
            if word.capital and len(word.text) <= 4:
                short = [word.text in short_forms(c.fact.predicate) for c in passage.claims]
                likeness[short, :, row] = np.maximum(likeness[short, :, row], 0.7)
        by_word = likeness.transpose(2, 0, 1)[self._near.T[:, mention], claim]  # place, pair, cue
        nearest = (by_word * _FADING[:, None, None]).max(0)
        slots = likeness.max(1)[claim, self._near.T[:, mention]]
        counts = (own[:, :, 0] >= 0).sum(1)[claim]
        best, mean = nearest.max(1), nearest.sum(1) / counts
        table = np.zeros((len(passage.mentions), len(passage.claims)), np.float32)
        table[mention, claim] = mean
        beside = LEFT + RIGHT + 1
        tokens, (first, last) = (
            self._near_tokens.T[:-1, mention],
            (self._around.first, self._around.last),
        )
        steps = np.maximum(first[mention] - tokens, tokens + 1 - last[mention])
        return [
            *slots[:beside],
            *slots[beside:].reshape(3, LABEL, -1).max(1),
            *(best, mean, nearest[:, 0], (nearest > 0.4).sum(1) / counts),
            *(mean - table.max(1)[mention], mean - table.max(0)[claim]),
            (slots[: beside - 1] ** 2 / np.sqrt(np.maximum(steps, 1))).max(0),
            likeness.max(2).sum(1)[claim] / counts,
        ]

    def _mention_flags(self) -> Floats:
        around, page, capitals = self._around, self._pairing.page, self._layout.capitals
        mentions = self._passage.mentions
        kinds = Counter((line, m.kind) for line, m in zip(around.lines, mentions, strict=True))
        texts = Counter(mention.text for mention in mentions)
        counts = [
            (kinds[line, m.kind], texts[m.text])
            for line, m in zip(around.lines, mentions, strict=True)
        ]
        before, after = (self._tokens[self._beside[:, at]] for at in (0, BESIDE))
        return np.hstack(
            [
                around.sorts(),
                np.array([_text_flags(mention.text) for mention in mentions]),
                np.array([*map(_own_flags, mentions)], np.float32),
                np.array([*map(_place_flags, repeat(page), around.lines, mentions)], np.float32),
                1 / np.array(counts, np.float32),
                np.array([capitals[before], capitals[after], before < 0, after < 0]).T,
            ]
        )

    def _claim_flags(self, subjects: Ints, times_stated: Floats) -> Floats:
        index, named = self._pairing.index, self._layout.named
        borne_out = (
            np.bincount(subjects, times_stated > 0)[subjects] / np.bincount(subjects)[subjects]
        )
        rows = [
            (
                *_text_flags(claim.cell.text).tolist(),
                claim.cell.is_limit,
                any(word.key in STANCES[0] for word in cue_words(claim.fact.predicate)),
                len(cue_words(claim.fact.predicate)) / 4,
                index.siblings[claim.subject.name, claim.fact.predicate] > 1,
                claim.subject.name in index.table.by_object,
                *(named[subject] > 0, len(named) == 0, len(named) > 1, len(index.claims_of) == 1),
                *(share, 1 / len(index.claims_of[subject])),
            )
            for claim, subject, share in zip(
                self._passage.claims, subjects.tolist(), borne_out.tolist(), strict=True
            )
        ]
        return np.array(rows, np.float32)


def _own_flags(mention: Mention) -> tuple[float, ...]:
    if isinstance(mention, Term):
        return mention.opens, mention.is_name, 0, 0, 0, 0, 0, 0
    if not isinstance(mention, Quantity):
        return 0, 0, 0, 0, 0, 0, 0, 0
    numeral = mention.numeral
    size = math.log10(1 + float(numeral.value) * mention.meanings[0].scale) / 4
    flags = bool(mention.hedge), numeral.form != "digits", mention.counts, mention.is_label
    return 0, 0, *flags, bool(mention.between), min(size, 3)


def _place_flags(page: Page, line: Line, mention: Mention) -> tuple[float, ...]:
    text, start = page.text, mention.start
    inside = text.rfind("(", line.start, start) > text.rfind(")", line.start, start)
    enclosure = _ENCLOSURES[page.enclosure(start, mention.end, line)]
    return *enclosure, line.kind is Kind.HEADING, bool(line.cells), bool(line.header), inside


@functools.lru_cache(maxsize=1 << 14)
def _text_flags(text: str) -> Floats:
    words = text.split() or [""]
    flags = (
        *(text.islower(), text.istitle(), text.isupper(), words[-1].islower()),
        *(any(map(str.isdigit, text)), "," in text, "-" in text, " and " in text or "&" in text),
        *(" of " in text, len(words) == 1, min(len(words), 8) / 4),
    )
    return np.array(flags, np.float32)


@functools.lru_cache(maxsize=1 << 14)
def _form(text: str, kind: str) -> tuple[int, ...]:
    """Numbers that are the same for two values of one kind, shape, length or count of words."""
    shape = text
    for pattern, mark in _SHAPES:
        shape = pattern.sub(mark, shape)
    digits = re.search(r"[\d,]+(?:\.(\d+))?", text)
    places = len(digits[1] or "") if digits else -1
    return _KIND_NUMBERS[kind], _number(shape), _number(shape[:1]), places, len(text.split())


def _number(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


@functools.lru_cache(maxsize=1 << 16)
def _word_numbers(word: Word) -> tuple[int, int, int]:
    return _number(word.stem or " "), _number(word.key[:3] or " "), _number(word.key[:4] or " ")


@functools.lru_cache(maxsize=1 << 14)
def _cue_numbers(predicate: str) -> Sequence[tuple[int, int]]:
    """Of each word's stem, and of its first letters, which an abbreviation shares with its word."""
    own = [(_number(w.stem), _number(w.key[:4])) for w in reversed(cue_words(predicate)[-_CUES:])]
    return own + [(-2, -2)] * (_CUES - len(own))


@functools.lru_cache(maxsize=1 << 14)
def _cue_vectors(vectors: Vectors, predicate: str) -> Floats:
    words = [word.text for word in reversed(cue_words(predicate)[-_CUES:])]
    return vectors.stacked(words + [""] * (_CUES - len(words)))


@functools.lru_cache(maxsize=1 << 14)
def _value_vector(vectors: Vectors, words: tuple[Word, ...]) -> Floats:
    return unit(vectors.stacked([word.text for word in words[:6]]).sum(0))
