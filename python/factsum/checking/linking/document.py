"""A text linked to its facts: sentences, mentions, and the facts that it supports."""

import bisect
import copy
import functools
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from factsum.checking.claims import Claim, Table
from factsum.checking.linking.mentions import Mention, MentionFinder
from factsum.checking.mismatches import NEGATED, PAST, is_past
from factsum.checking.reader.cascade import Link, Reader, Reading
from factsum.checking.reader.loading import open_reader
from factsum.checking.reader.pairs import Index
from factsum.checking.truths import stated_truths
from factsum.facts.table import Facts
from factsum.text.english import TITLES
from factsum.text.layout import LIST_MARKER, Kind
from factsum.text.sentences import spans
from factsum.text.tokens import tokenize
from factsum.values.scanning import find_values

_QUOTATION = re.compile(r'(?<!\w)"(?=\S)[^"\n]*"|“[^“”]*”|«[^«»]*»|^ *>.*', re.MULTILINE)
_NEGATED = re.compile(r"(?:\b(?:not|never|no longer|neither|nor)|n['’]t)\b[^,;:.]*$", re.IGNORECASE)
_COMPARED = re.compile(r"\bcompared (?:with|to)\s+(?:\w+ )?$", re.IGNORECASE)
_TO_LAST_PARAGRAPH = re.compile(r".*\n[ \t\r]*\n", re.DOTALL)
_RIVAL = 0.2  # of the best fact's confidence, that another needs to be stated by the same words


@dataclass(slots=True)
class Stretch:
    """A sentence: tokens `first` to `last`, exclusive, and characters `start` to `end`."""

    first: int
    last: int
    start: int
    end: int
    kind: Kind


class Document:
    """It errs towards support: a fact whose value is in the text is neither added nor removed."""

    def __init__(
        self, text: str, index: Index, reader: Reader, reading: Reading | None = None
    ) -> None:
        self.text, self.table, self.claims = text, (table := index.table), index.table.claims
        self._index, self._reader, self._given = index, reader, reading
        self.words, self.starts = tokenize(text)
        sentences = list(self._split())
        self.openers = self._openers(sentences)
        values = reading.pairing.values if reading else find_values(text)
        finder = MentionFinder(text, self.words, self.starts, self.openers, table, values)
        self.mentions = finder.find()
        self.sentences = _joined_across(sentences, self.mentions)
        self._firsts = [sentence.first for sentence in self.sentences]

        self.mentions_of: dict[str, list[Mention]] = defaultdict(list)
        for mention in self.mentions:
            for entity in mention.entities:
                self.mentions_of[entity.name].append(mention)
        self.named = finder.implied | self.mentions_of.keys()
        self.unknown = [mention for mention in self.mentions if not mention.entities]
        self._statements: dict[str, dict[Claim, list[Mention]]] = {}  # by object

    @classmethod
    def of(cls, text: str, facts: Facts) -> "Document":
        return cls(text, Index(Table(facts)), open_reader("fast", 1))

    def revised(self, text: str, same_truths: bool = False) -> "Document":
        """With `same_truths`, the text is not read again for its yes-or-no facts."""
        other = Document(text, self._index, self._reader)
        if same_truths:
            other._truths = self._truths
        return other

    def without_reading(self) -> "Document":
        """The same mentions, judged as a revision's will be, so that the two can be compared."""
        other = copy.copy(self)
        other._given, other._statements = None, {}
        for name in ("reading", "_agreeing", "_truths", "_divided"):
            vars(other).pop(name, None)
        return other

    @property
    def supported(self) -> list[Claim]:
        return self._divided[0]

    @property
    def missing(self) -> list[Claim]:
        return self._divided[1]

    @functools.cached_property
    def reading(self) -> Reading:
        """The proposer's, which is enough to choose among facts that have the same value."""
        return self._given or self._reader.read(self.text, self._index, wanted=lambda _: False)

    def span(self, mention: Mention) -> tuple[int, int]:
        last = mention.last - 1
        return self.starts[mention.first], self.starts[last] + len(self.words[last].text)

    def text_of(self, mention: Mention) -> str:
        return self.text[slice(*self.span(mention))]

    def sentence_of(self, mention: Mention) -> int:
        return bisect.bisect_right(self._firsts, mention.first) - 1

    @functools.cached_property
    def quotations(self) -> list[tuple[int, int]]:
        """Quoted speech. A value alone in quotation marks is not."""
        quoted = any(map(self.text.__contains__, '"“«>'))
        found = list(_QUOTATION.finditer(self.text)) if quoted else []
        values = [(0, 0), *map(self.span, self.mentions)] if found else []
        ends = (values[bisect.bisect(values, (match.start() + 3,)) - 1][1] for match in found)
        return [m.span() for m, end in zip(found, ends, strict=True) if end < m.end() - 2]

    @functools.cached_property
    def first_about(self) -> int:
        """Where the last paragraph starts, if no other names anything in the facts; else 0."""
        first = next((mention for mention in self.mentions if mention.entities), None)
        last = _TO_LAST_PARAGRAPH.match(self.text.rstrip())
        return last.end() if first and last and self.starts[first.first] >= last.end() else 0

    def protection(self, mention: Mention) -> str | None:
        """Why this value must be reported and never changed, if it must."""
        sentence = self.sentences[self.sentence_of(mention)]
        start, before = self.starts[mention.first], self._before(mention)
        if sentence.kind is Kind.CODE:
            return "it is in code or a table"
        opened = bisect.bisect(self.quotations, (start + 1,))
        if opened and start < self.quotations[opened - 1][1]:
            return "it is in a quotation"
        following = self.words[mention.last : mention.last + 4]
        dotted = [word.text == "." for word in following] == [True, False, True, False]
        if (
            dotted
            and mention.value is None
            and following[1].capital
            and following[1].key not in TITLES
            and len(following[1].key) > 1
        ):
            return "it may be part of an abbreviation"  # "Acta Math. Hungar., which"
        if _NEGATED.search(before):
            return NEGATED
        return PAST if is_past(before) or _COMPARED.search(before) else None

    def _before(self, mention: Mention) -> str:
        start = self.starts[mention.first]
        return self.text[max(self.sentences[self.sentence_of(mention)].start, start - 60) : start]

    def _split(self) -> Iterable[Stretch]:
        for start, end, kind in spans(self.text):
            if marker := LIST_MARKER.match(self.text, start, end):
                at = bisect.bisect_left(self.starts, start)
                stop = bisect.bisect_left(self.starts, marker.end())
                del self.words[at:stop], self.starts[at:stop]
            first = bisect.bisect_left(self.starts, start)
            last = bisect.bisect_left(self.starts, end, first)
            if first < last:
                yield Stretch(first, last, start, end, kind)

    def _openers(self, sentences: list[Stretch]) -> set[int]:
        """The first token of each sentence, and the first word, if marks come before it."""
        openers = set()
        for sentence in sentences:
            for at in range(sentence.first, sentence.last):
                openers.add(at)
                if self.words[at].key:
                    break
        return openers

    @functools.cached_property
    def _truths(self) -> dict[Claim, Any]:
        return stated_truths(self.reading) if any(c.is_yes_or_no for c in self.claims) else {}

    @functools.cached_property
    def _divided(self) -> tuple[list[Claim], list[Claim]]:
        """A fact is supported if its object is named. Its subject may be left to a pronoun, unless
        the object is there for the sake of another fact."""
        named = self.named
        explained = {c.object.name for c in self.claims if c.subject.name in named}
        explained |= {c.subject.name for c in self.claims if c.object.name in named}
        truths = self._truths
        supported: list[Claim] = []
        missing: list[Claim] = []
        for claim in self.claims:
            if claim.is_yes_or_no:
                holds = claim in truths
            else:
                name = claim.object.name
                holds = name in named and (claim.subject.name in named or name not in explained)
                if holds and name in self.mentions_of and self._is_contested(claim):
                    holds = bool(self.statements(claim))
            (supported if holds else missing).append(claim)
        return supported, missing

    def statements(self, claim: Claim) -> list[Mention]:
        """The mentions of a fact's value that are not clearly there for another fact."""
        mentions = self.mentions_of.get(claim.object.name, [])
        if not self._is_contested(claim):
            return mentions
        if (name := claim.object.name) not in self._statements:
            self._statements[name] = defaultdict(list)
            for mention in mentions:
                for stated in self._stated_by(mention):
                    self._statements[name][stated].append(mention)
        return self._statements[name].get(claim, [])

    def _is_contested(self, claim: Claim) -> bool:
        rivals = len(self.table.by_object[claim.object.name]) > 1
        return rivals and (
            claim.object.kind != "name" or claim.fact.predicate in self.table.shared_predicates
        )

    @functools.cached_property
    def _agreeing(self) -> dict[int, list[Link]]:
        """By where the mention starts, the likeliest first."""
        links = defaultdict(list)
        for link in self.reading.links:
            if link.agrees:
                links[link.mention.start].append(link)
        return links

    def _stated_by(self, mention: Mention) -> list[Claim]:
        """Of the facts with this value: those that the reader links it to, and the same fact of
        each other subject in its sentence, as in "Alder and Birch are 120 cm wide"."""
        names, table = {entity.name for entity in mention.entities}, self.table
        links = self._agreeing.get(self.starts[mention.first], [])
        links = [link for link in links if link.claim.object.name in names]
        sentence = self.sentences[self.sentence_of(mention)]
        around = (self._holders.get(at) for at in range(sentence.first, sentence.last))
        subjects = {entity.name for other in around if other for entity in other.entities}
        near = [c for s in subjects for c in table.by_subject.get(s, ()) if c.object.name in names]
        if not links:
            return near or [claim for name in names for claim in table.by_object.get(name, ())]
        likely = [link.claim for link in links if link.confidence >= _RIVAL * links[0].confidence]
        shared = (claim for claim in near if claim.predicate is likely[0].predicate)
        return [*dict.fromkeys([*likely, *shared])]

    @functools.cached_property
    def _holders(self) -> dict[int, Mention]:
        return {mention.first: mention for mention in self.mentions}


def _joined_across(sentences: list[Stretch], mentions: list[Mention]) -> list[Stretch]:
    """Undo the splits that fell inside a mention, as in "Admin. Sci. Q."."""
    if len(sentences) < 2:
        return sentences
    inner = {at for mention in mentions for at in range(mention.first + 1, mention.last)}
    joined: list[Stretch] = []
    for sentence in sentences:
        if sentence.first in inner:
            joined[-1].last, joined[-1].end = sentence.last, sentence.end
        else:
            joined.append(sentence)
    return joined
