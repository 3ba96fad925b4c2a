"""The words at which a text may affirm or deny a yes-or-no fact.

Each gets two readings. Rules give their first logits, from how well the word fits the predicate
and from the negation before it. The encoder then has the last word.
"""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from factsum.checking.claims import Claim
from factsum.checking.page import Line
from factsum.checking.reader.pairs import Pair, Pairing
from factsum.checking.reader.vectors import Floats, Vectors
from factsum.text.tokens import Word, word_of
from factsum.values.base import Cell, Comparison, Spelling, Value
from factsum.values.cells import predicate_words

_DENIED = re.compile(
    r"(?:\b(?:no|non|none|not|never|neither|nor|without|rather than|lacks?|cannot)|n['’]t)\b"
    r"(?:(?!\b(?:but|and (?:is|has|it))\b)[^;:.])*$",
    re.IGNORECASE,
)
_DENIED_AFTER = re.compile(r"[ -]free\b| (?:\w+ )?(?:is|are) ?(?:not|n['’]t|no longer|unavailable)")
_NEGATIVE = re.compile(r"\b(?:no|non|not|without) |\w free$")  # predicates, as "step_free"
_REACH = 6  # words, within which all of the predicate's must lie
_WHOLE, _PART, _AKIN = 2.0, -1.5, -3.0  # logits: all its words are there, one, or one like it
_UNLIKELY = 4.0  # less, for the reading that the rules do not favour
_ALIKE = 0.45  # the least cosine of two words' vectors
_MOST_WORDS = 2  # of a sentence, for one fact

_Fits = list[tuple[float, int]]  # logits, each with its word's number


@dataclass(slots=True, eq=False)
class Phrase(Value):
    affirms: bool

    @property
    def kind(self) -> str:
        return "phrase"

    def as_cell(self) -> Cell:
        return Cell(self.text, "truth", truth=self.affirms)

    def compare(self, cell: Cell) -> Comparison | None:
        return None if cell.truth is None else Comparison(cell.truth == self.affirms)

    def respell(self, cell: Cell) -> Spelling:
        return Spelling(None, "a yes-or-no phrase has to be reworded")


class _Cues(NamedTuple):
    stems: frozenset[str]  # of the words that tell the predicate from its neighbours
    whole: frozenset[str]  # with a last word such as "out"
    head: str  # the stem of its last word, which names a JSON leaf and so counts for more
    joined: frozenset[str]  # of two of its words written as one, as in "takeout"
    vectors: Floats


def phrase_pairs(pairing: Pairing, vectors: Vectors, least: float) -> list[Pair]:
    claims = [claim for claim in pairing.index.table.claims if claim.is_yes_or_no]
    if not claims:
        return []
    cues = _cues({claim.fact.predicate for claim in claims}, vectors)
    by_subject: dict[int, list[Claim]] = defaultdict(list)
    for claim in claims:
        by_subject[pairing.index.subjects.numbers[claim.subject.name]].append(claim)
    page, pairs = pairing.page, list[Pair]()
    literal = {page.line_at(value.start) for value in pairing.values if value.kind == "truth"}
    for line in (line for at, line in enumerate(page.lines) if at not in literal):
        tokens = [at for at in range(line.first, line.last) if _may_state(page.words[at])]
        own = vectors.stacked([page.words[at].text for at in tokens])
        owners = [_subjects_at(pairing, at, line) for at in tokens]
        for subject in sorted(set[int]().union(*owners)):
            rows = [row for row, subjects in enumerate(owners) if subject in subjects]
            fits: dict[Claim, _Fits] = {}
            for claim in by_subject.get(subject, ()):
                cue = cues[claim.fact.predicate]
                likeness = (own @ cue.vectors.T).max(1, initial=0).tolist()
                fits[claim] = [
                    (_fit(page.words, line, tokens[r], cue, likeness[r]), tokens[r]) for r in rows
                ]
            for claim, best in _unexplained(fits):
                if best[0][0] > least:
                    for fit, at in best:
                        pairs += _readings(pairing, line, at, claim, fit)
    return pairs


def _unexplained(fits: dict[Claim, _Fits]) -> Iterator[tuple[Claim, _Fits]]:
    """Each fact's best words. One that names another fact, or adjoins its name, is that fact's:
    "take" in "take reservations" says nothing of `take_out`."""
    names = {claim: {at for fit, at in own if fit == _WHOLE} for claim, own in fits.items()}
    taken = {at + step for own in names.values() for at in own for step in (-1, 0, 1)}
    for claim, own in fits.items():
        free = (
            (fit, at)
            for fit, at in own
            if fit > -np.inf
            and (at not in taken or not names[claim].isdisjoint((at - 1, at, at + 1)))
        )
        if best := sorted(free, reverse=True)[:_MOST_WORDS]:
            yield claim, best


def _may_state(word: Word) -> bool:
    """The "non" of "non-smoking" only negates the word that does, and a number is a value."""
    return word.content and word.key != "non" and not word.text.isdigit()


def _cues(predicates: set[str], vectors: Vectors) -> dict[str, _Cues]:
    """Words that open several predicates are the path of a JSON object. A text may omit them."""
    split = {name: [*map(word_of, predicate_words(name))] for name in predicates}
    paths = Counter(tuple(own[:n]) for own in split.values() for n in range(1, len(own)))
    cues = {}
    for name, words in split.items():
        depth = sum(paths[tuple(words[:n])] > 1 for n in range(1, len(words)))
        own = [word for word in words[depth:] if word.content]
        cues[name] = _Cues(
            frozenset(word.stem for word in own),
            frozenset(word.stem for word in (*own, *words[-1:])),
            words[-1].stem if words else "",
            frozenset(word_of(a.key + b.key or "?").stem for a, b in itertools.pairwise(words)),
            vectors.stacked([word.text for word in own]),
        )
    return cues


def _fit(words: list[Word], line: Line, at: int, cues: _Cues, likeness: float) -> float:
    word = words[at]
    if word.stem in cues.stems:
        near = words[max(line.first, at - _REACH) : min(line.last, at + _REACH + 1)]
        if cues.whole <= {other.stem for other in near}:
            return _WHOLE
        return _PART + (word.stem == cues.head)
    if word.stem in cues.joined:
        return _WHOLE if len(cues.whole) == 2 else _PART
    following = "".join(other.key for other in words[at : min(line.last, at + 3)])
    if any(following.startswith(stem) or stem in word.key for stem in cues.stems if stem[3:]):
        return _PART  # "Wi-Fi", "unfurnished"
    return _AKIN + 4 * (likeness - 0.7) if likeness > _ALIKE else -np.inf


def _readings(pairing: Pairing, line: Line, at: int, claim: Claim, fit: float) -> Iterator[Pair]:
    text, start = pairing.page.text, pairing.page.starts[at]
    end = start + len(pairing.page.words[at].text)
    before = text[max(line.start, start - 100) : start]
    denied = bool(_DENIED.search(before) or _DENIED_AFTER.match(text, end, line.end))
    if _NEGATIVE.search(" ".join(predicate_words(claim.fact.predicate))):
        denied = not denied
    for affirms in (True, False):
        phrase = Phrase(start, end, text[start:end], affirms)
        yield Pair(phrase, claim, affirms != claim.is_no, fit - _UNLIKELY * (affirms == denied))


def _subjects_at(pairing: Pairing, token: int, line: Line) -> set[int]:
    """The only subject; or those named before the token in its sentence; or the nearest one."""
    if len(pairing.index.claims_of) == 1:
        return {0}
    before = pairing.namings_in(line.first, token)
    places = before or pairing.namings_in(token, line.last)[:1] or range(before.start)[-1:]
    return {pairing.namings[at].subject for at in places}
