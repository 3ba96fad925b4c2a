"""A text linked to its facts: sentences, mentions, and the facts that it supports."""

import bisect
import functools
import re
from collections import defaultdict
from collections.abc import Iterable

from factsum.checking.linking.claims import Claim, Table
from factsum.checking.linking.context import SURE, Context, Stretch
from factsum.checking.linking.mentions import Mention, MentionFinder
from factsum.text.english import TITLES
from factsum.text.layout import LIST_MARKER, Kind
from factsum.text.sentences import spans
from factsum.text.tokens import tokenize

_QUOTATION = re.compile(r'(?<!\w)"(?=\S)[^"\n]*"|“[^“”]*”|«[^«»]*»|^ *>.*', re.MULTILINE)
_NEGATED = re.compile(r"(?:\b(?:not|never|no longer|neither|nor)|n['’]t)\b[^,;:.]*$", re.IGNORECASE)
_DENIED = re.compile(
    r"(?:\b(?:no|non|not|never|neither|nor|without|lacks?|cannot)|n['’]t)\b"
    r"(?:(?!\b(?:but|and (?:is|has|it))\b)[^;:.])*$",
    re.IGNORECASE,
)
_PAST = re.compile(
    r"\b(?:(?:up|down|rose|risen|fell|fallen|grew|grown|increased?|decreased?|dropped) from"
    r"|compared (?:with|to)|used to \w+|(?:formerly|previously)(?: \w+)?)\s+(?:\w+ )?$",
    re.IGNORECASE,
)
LONGEST_DRAFT = 1_000_000  # characters
PAST, NEGATED = "it is given as a past value", "it is negated"


class Document:
    def __init__(self, text: str, table: Table) -> None:
        self.text, self.table, self.claims = text, table, table.claims
        self.words, self.starts = tokenize(text)
        sentences = list(self._split())
        self.openers = self._openers(sentences)
        finder = MentionFinder(text, self.words, self.starts, self.openers, table)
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
        self.contradicted: dict[Claim, Mention] = {}  # yes-or-no facts
        self.supported, self.missing = self._divide_claims()

    @functools.cached_property
    def context(self) -> Context:
        implied = self.named - self.mentions_of.keys()
        return Context(self.words, self.mentions, implied, self.sentences, self.table)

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
        values = [self.span(mention) for mention in self.mentions] if found else []
        return [
            match.span()
            for match in found
            if not any(s <= match.start() + 2 and match.end() - 2 <= e for s, e in values)
        ]

    def protection(self, mention: Mention) -> str | None:
        """Why this value must be reported and never changed, if it must."""
        sentence = self.sentences[self.sentence_of(mention)]
        start, before = self.starts[mention.first], self._before(mention)
        if sentence.kind is Kind.CODE:
            return "it is in code or a table"
        if any(first <= start < last for first, last in self.quotations):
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
        return PAST if _PAST.search(before) else None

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

    def _divide_claims(self) -> tuple[list[Claim], list[Claim]]:
        """A fact is supported if its object is named. Its subject may be left to a pronoun, unless
        the object is there for the sake of another fact."""
        named = self.named
        explained = {c.object.name for c in self.claims if c.subject.name in named}
        explained |= {c.subject.name for c in self.claims if c.object.name in named}
        supported: list[Claim] = []
        missing: list[Claim] = []
        for claim in self.claims:
            if claim.is_yes_or_no:
                holds = self._states_truth(claim)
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
            claim.object.value is not None or claim.fact.predicate in self.table.shared_predicates
        )

    def _stated_by(self, mention: Mention) -> list[Claim]:
        """Of the facts with this value: those of the subjects around it, and of the best cue."""
        context = self.context
        names, table = {entity.name for entity in mention.entities}, self.table
        near = (c for name in context.subjects_around(mention) for c in table.by_subject[name])
        claims = [claim for claim in near if claim.object.name in names]
        claims = claims or [c for name in names for c in table.by_object.get(name, ())]
        cues = [context.cue(mention, claim) if mention.value else 0 for claim in claims]
        least = 0.5 * best if (best := max(cues)) >= 2 * SURE else 0
        return [c for c, cue in zip(claims, cues, strict=True) if cue >= least]

    def _states_truth(self, claim: Claim) -> bool:
        """Whether a sentence about the subject has the predicate's words, rightly negated."""
        stems, wrong = claim.predicate.stems, None
        for at, word in enumerate(self.words):
            if word.stem not in stems:
                continue
            mention, sentence = Mention(at, at + 1, ()), self.context.sentence(at)
            if not stems <= {w.stem for w in self.words[max(sentence.first, at - 6) : at + 7]}:
                continue
            several = len(self.table.by_subject) > 1
            if several and claim.subject.name not in self.context.subjects_around(mention):
                continue
            if bool(_DENIED.search(self._before(mention))) == claim.is_no:
                return True
            wrong = wrong or mention
        if wrong:
            self.contradicted[claim] = wrong
        return False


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
