"""The mentions of a text, each beside the facts that it could state.

A text is read in passages, and each passage against a shortlist of the facts, so that the work
grows with the text plus the table, and not with their product.
"""

import bisect
import functools
import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from factsum.checking.claims import Claim, Table
from factsum.checking.page import Page
from factsum.checking.reader.naming import Subjects
from factsum.checking.reader.terms import Term, find_terms
from factsum.text.english import WEEKDAYS
from factsum.text.tokens import Word, word_of
from factsum.values.articles import counting_articles
from factsum.values.base import Comparison, Spelling, Value
from factsum.values.cells import predicate_words
from factsum.values.quantities import Quantity
from factsum.values.scanning import find_values

Mention = Value | Term

MOST_SHORTLISTED = 40  # facts, for one passage
_PASSAGE, _SHORT_PASSAGE = 400, 30  # tokens; short where the table does not fit a shortlist
_RECENT = 3  # subjects that a passage may still be about
_COMMON = 200  # facts; a word or a value that more of them share does not tell them apart
UNLIKE = Comparison(False, distance=1.0)


@functools.lru_cache(maxsize=1 << 14)
def cue_words(predicate: str) -> tuple[Word, ...]:
    words = [word_of(word) for word in predicate_words(predicate)]
    return tuple([word for word in words if word.content] or words or [word_of("value")])


@functools.lru_cache(maxsize=1 << 14)
def short_forms(predicate: str) -> frozenset[str]:
    """A text may write "FT" for "full time", or for any run of up to four words, and "Mon"."""
    keys = [word.key for word in cue_words(predicate) if not word.digit]
    letters = "".join(key[:1] for key in keys).upper()
    runs = (letters[at : at + n] for n in (2, 3, 4) for at in range(len(letters) - n + 1))
    return frozenset((*runs, *(day[:3] for day in WEEKDAYS if day.lower() in keys)))


def is_worded(claim: Claim) -> bool:
    """Whether the fact's value is a name, a code or a term."""
    return claim.cell.kind == "text" and bool(claim.object.aliases)


def compared(mention: Mention, claim: Claim) -> Comparison | None:
    if isinstance(mention, Term):
        return mention.compare(claim) if is_worded(claim) else None
    return mention.compare(claim.cell)


def respelled(mention: Mention, claim: Claim) -> Spelling:
    return mention.respell(claim) if isinstance(mention, Term) else mention.respell(claim.cell)


class Pair(NamedTuple):
    mention: Mention
    claim: Claim
    agrees: bool
    logit: float


@dataclass(slots=True)
class Passage:
    """Pair `i` is `mentions[pair_mentions[i]]` and `claims[pair_claims[i]]`."""

    claims: list[Claim]
    mentions: list[Mention] = field(default_factory=list)
    pair_mentions: list[int] = field(default_factory=list)
    pair_claims: list[int] = field(default_factory=list)
    comparisons: list[Comparison] = field(default_factory=list)

    def add(self, mention: Mention, compared: dict[int, Comparison]) -> None:
        if compared:
            self.pair_mentions += [len(self.mentions)] * len(compared)
            self.pair_claims += compared
            self.comparisons += compared.values()
            self.mentions.append(mention)


class Index:
    """A table's facts by subject, by the words of their predicates, and by their values."""

    def __init__(self, table: Table) -> None:
        self.table, self.subjects = table, Subjects(table)
        self.claims_of = list(table.by_subject.values())
        # Of each value that has been met, with every fact: a revised text repeats most of them.
        self.comparisons: dict[object, dict[int, Comparison]] = {}
        self.siblings = Counter((c.subject.name, c.fact.predicate) for c in table.claims)
        self.columns: dict[str, set[str]] = defaultdict(set)  # each predicate's values, as keys
        for claim in filter(is_worded, table.claims):
            self.columns[claim.fact.predicate].add(claim.object.aliases[0][0])
        for predicate, keys in table.facts.columns.items():
            self.columns[predicate] |= keys

    @functools.cached_property
    def _postings(self) -> dict[tuple[int, str], list[Claim]]:
        """By subject, or -1 for all of them, and stem."""
        postings = defaultdict(list)
        for claim in self.table.claims:
            words = (*cue_words(claim.fact.predicate), *claim.object.words)
            keys = {claim.fact.object, *map(str.lower, short_forms(claim.fact.predicate))}
            for stem in keys.union(word.stem for word in words):
                postings[self.subjects.numbers[claim.subject.name], stem].append(claim)
                postings[-1, stem].append(claim)
        return postings

    def shortlist(self, subjects: list[int], stems: set[str]) -> list[Claim]:
        """The facts of these subjects, the likeliest subject first; if too many, those whose
        words the passage has."""
        if len(self.table.claims) <= MOST_SHORTLISTED:
            return self.table.claims
        if subjects and sum(len(self.claims_of[at]) for at in subjects) <= MOST_SHORTLISTED:
            return [claim for at in subjects for claim in self.claims_of[at]]
        merits: dict[Claim, float] = defaultdict(float)
        for rank, subject in enumerate(subjects or [-1]):
            for claim in self.claims_of[subject][: MOST_SHORTLISTED * (subject >= 0)]:
                merits[claim] = 0.1 / (1 + rank)
            for stem in sorted(stems):
                sharing = self._postings.get((subject, stem), [])
                for claim in sharing if len(sharing) <= _COMMON else ():
                    weight = math.log(2 * _COMMON / len(sharing))
                    merits[claim] += weight / len(cue_words(claim.fact.predicate)) ** 0.5
        return sorted(merits, key=merits.__getitem__, reverse=True)[:MOST_SHORTLISTED]


class Pairing:
    """One text against one table."""

    def __init__(self, text: str, index: Index) -> None:
        self.page, self.index = Page(text), index
        self.namings = index.subjects.named_in(self.page)
        self.values = find_values(text)
        self._by_line: dict[int, list[Value]] = defaultdict(list)
        for value in (*self.values, *counting_articles(text, self.values)):
            self._by_line[self.page.line_at(value.start)].append(value)
        paired = (self._paired(lines) for lines in self._divided())
        self.passages = [passage for passage in paired if passage.mentions]

    def namings_in(self, first: int, last: int) -> range:
        return range(*(bisect.bisect(self.namings, (at,)) for at in (first, last)))

    def _divided(self) -> Iterator[range]:
        size = _PASSAGE if len(self.index.table.claims) <= MOST_SHORTLISTED else _SHORT_PASSAGE
        lines, first = self.page.lines, 0
        for at, line in enumerate(lines):
            if at > first and line.last - lines[first].first > size:
                yield range(first, at)
                first = at
        if lines:
            yield range(first, len(lines))

    def _shortlist(self, numbers: range) -> list[Claim]:
        if len(self.index.table.claims) <= MOST_SHORTLISTED:
            return self.index.table.claims
        lines = self.page.lines[numbers.start : numbers.stop]
        inside = self.namings_in(lines[0].first, lines[-1].last)
        above = [up for line in lines for up in (line.header, *line.headings[:2]) if up]
        places = [*inside, *(at for up in above for at in self.namings_in(up.first, up.last))]
        places += reversed(range(max(0, inside.start - _RECENT), inside.start))
        subjects = list(dict.fromkeys(self.namings[at].subject for at in places))
        words = (w for line in (*lines, *above) for w in self.page.words[line.first : line.last])
        only = [0] * (len(self.index.claims_of) == 1)
        return self.index.shortlist(subjects or only, {word.stem for word in words if word.content})

    def _paired(self, numbers: range) -> Passage:
        passage = Passage(self._shortlist(numbers))
        worded = {at: claim for at, claim in enumerate(passage.claims) if is_worded(claim)}
        typed = [(at, claim.cell) for at, claim in enumerate(passage.claims) if at not in worded]
        # A value of several capitalised words, or with a digit, is never a lower-case term.
        termed = [at for at, claim in worded.items() if _may_be_term(claim)]
        alike: dict[str, set[int]] = defaultdict(set)  # by how a word of the value begins
        for at, claim in worded.items():
            keys = [word.key for word in claim.object.words]
            for own in (*keys, *(alias for alias, _ in claim.object.aliases)):
                alike[own[: 1 if len(keys) == 1 and len(own) < 4 else 2]].add(at)
        whole = passage.claims is self.index.table.claims
        known = self.index.comparisons if whole else {}
        for number in numbers:
            for value in self._by_line.get(number, ()):
                key = value.key if isinstance(value, Quantity) else value
                if key not in known:
                    compared = ((at, value.compare(cell)) for at, cell in typed)
                    known[key] = {at: found for at, found in compared if found}
                passage.add(value, known[key])
            for term in find_terms(self.page, self.page.lines[number]) if worded else ():
                found = dict.fromkeys(worded if term.is_name or term.opens else termed, UNLIKE)
                near = [alike.get(word.key[:size]) for word in term.words for size in (1, 2)]
                for at in set[int]().union(*filter(None, near), alike.get(term.key[:2], ())):
                    if (comparison := term.compare(worded[at])).agrees or at in found:
                        found[at] = comparison
                passage.add(term, found)
        return passage


def _may_be_term(claim: Claim) -> bool:
    surface = claim.object.surface
    return " " not in surface or not surface.istitle() or len(claim.object.words) <= 2
