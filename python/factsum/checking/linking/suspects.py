"""The stretches of a text that could be a fact's old value."""

from collections.abc import Iterator
from typing import NamedTuple

from factsum.checking.linking.claims import Claim
from factsum.checking.linking.context import SURE
from factsum.checking.linking.cues import known_cues
from factsum.checking.linking.document import Document
from factsum.checking.linking.mentions import Mention
from factsum.checking.linking.names import Names
from factsum.text import english
from factsum.text.tokens import word_of

_GUESSED = 0.55  # the merit asked of words that nothing but their place marks as a value
_OPENING = 0.45  # and of a word that may have its capital only as a sentence's first
_LONGEST_PHRASE = 3
_GLUE = english.ARTICLES | {"is", "are", "was", "were", "of", "as", "in", "from", "with", ":"}
_COPULAS = frozenset(("is", "are", "was", "were", "can", "also", "and"))
_CLOSERS = frozenset((".", ",", ";", "!", ")", "and", "but")) | english.RELATIVES


class Suspect(NamedTuple):
    mention: Mention
    least: float = SURE  # the merit that it needs
    claim: Claim | None = None  # the only fact that it may be paired with
    bonus: float = 0.0  # for being one of that predicate's other values


def find_suspects(document: Document, claims: list[Claim]) -> list[Suspect]:
    """`claims` are those, with a name or a word as their value, that the text may get wrong."""
    suspects = [Suspect(m) for m in document.mentions if m.value is not None]
    if not claims:
        return suspects
    finder = _Finder(document)
    suspects += finder.names()
    for claim in claims:
        suspects += finder.column_values(claim)
        if claim.object.name not in document.named and claim.is_common_noun:
            suspects += finder.phrases(claim)
        if claim.object.name.lower() in english.NATIONALITIES:
            suspects += finder.nationalities(claim)
    return suspects


class _Finder:
    def __init__(self, document: Document) -> None:
        self._document, self._words = document, document.words
        self._holders = document.context.holders
        self._names = Names(document)
        self._places: dict[str, list[int]] = {}
        for at, word in enumerate(self._words):
            self._places.setdefault(word.stem, []).append(at)
        self._columns: dict[str, dict[str, list[Mention]]] = {}

    def names(self) -> Iterator[Suspect]:
        words, table = self._words, self._document.table
        for first, last in self._names:
            holders = [self._holders.get(at) for at in range(first, last) if words[at].content]
            if any(holder and not holder.entities for holder in holders):
                yield Suspect(Mention(first, last, ()))
            elif first in self._document.openers:
                if not any(holders) and (last := self._subject_end(last)):
                    yield Suspect(Mention(first, last, ()), _OPENING)
            elif not all(holders) or english.is_nationality(words[last - 1].key):
                describes = self._is_free(last) and words[last].stem not in table.predicate_stems
                if not describes:
                    yield Suspect(Mention(first, last, ()), SURE + 0.05)

    def _subject_end(self, at: int) -> int:
        """Where a sentence's opening words end, if "is" or the like follows them; else 0."""
        if english.is_verb_form(self._words[at - 1].key, plural=True):
            return 0
        for end in range(at, min(len(self._words), at + _LONGEST_PHRASE)):
            word = self._words[end]
            if word.text in _COPULAS or (word.stem in known_cues() and word.text.endswith("es")):
                return end
            if not self._is_free(end):
                break
        return 0

    def _is_free(self, at: int) -> bool:
        return 0 <= at < len(self._words) and self._words[at].content and at not in self._holders

    def column_values(self, claim: Claim) -> Iterator[Suspect]:
        """What the predicate is for other subjects, and the words of its class, such as colours."""
        predicate = claim.fact.predicate
        if predicate not in self._columns:
            by_owner = self._columns.setdefault(predicate, {})
            for mention in self._find_column(claim):
                for owner in self._document.context.owners(mention):
                    by_owner.setdefault(owner, []).append(mention)
        for mention in self._columns[predicate].get(claim.subject.name, ()):
            if claim.object.name not in (entity.name for entity in mention.entities):
                yield Suspect(mention, SURE, claim, 0.4 if claim.is_common_noun else 0.2)

    def _find_column(self, claim: Claim) -> Iterator[Mention]:
        table, words = self._document.table, self._words
        names = {c.object.name for c in table.claims if c.fact.predicate == claim.fact.predicate}
        for mention in self._document.mentions:
            if mention.value is None and any(entity.name in names for entity in mention.entities):
                yield mention
        values = table.columns.get(claim.fact.predicate, frozenset())
        values |= english.VALUE_CLASSES.get(claim.predicate.words[-1], frozenset())
        at = 0
        while values and at < len(words):
            ends = range(min(len(words), at + _LONGEST_PHRASE), at, -1) if words[at].key else ()
            end = next(
                (
                    e
                    for e in ends
                    if "".join(w.key for w in words[at:e]) in values and words[e - 1].key
                ),
                0,
            )
            holder = self._holders.get(at)
            fits = holder is None or (holder.first, holder.last) == (at, end)
            if end and fits and self._names.needed.isdisjoint(range(at, end)):
                yield Mention(at, end, ())
            at = end or at + 1

    def nationalities(self, claim: Claim) -> Iterator[Suspect]:
        """As in "serves Italian food" and, for a person's own, "is a French painter"."""
        words, own = self._words, "nationality" in claim.predicate.words
        for nationality in english.NATIONALITIES - {claim.object.name.lower()}:
            for at in self._places.get(word_of(nationality).stem, ()):
                if words[at].capital and at not in self._holders:
                    stated = not {"is", "was"}.isdisjoint(
                        w.text for w in words[max(0, at - 2) : at]
                    )
                    yield Suspect(Mention(at, at + 1, ()), SURE, claim, 0.4 * (own and stated))

    def phrases(self, claim: Claim) -> Iterator[Suspect]:
        """Lower-case words in a value's place: "made of oak", "an oak finish", "sage and thyme"."""
        words, cues, spans = self._words, claim.predicate.cues, []
        for cue in sorted(at for stem in cues for at in self._places.get(stem, ())):
            if cue not in self._holders:
                spans += [self._after(cue, claim), self._before(cue, claim)]
        for other in self._document.table.by_subject[claim.subject.name]:
            if other.predicate is claim.predicate:
                for mention in self._document.mentions_of.get(other.object.name, ()):
                    if [word.text for word in words[mention.last : mention.last + 1]] == ["and"]:
                        spans.append(self._phrase(mention.last + 1, claim, _CLOSERS | _COPULAS))
        for first, last in dict.fromkeys(spans):
            if 0 < last - first <= _LONGEST_PHRASE:
                plain = not english.is_verb_form(words[last - 1].key, plural=True)
                whole = words[first - 1].text != "-" and words[first].stem not in cues
                if (
                    plain
                    and whole
                    and words[first].text.islower()
                    and not words[last - 1].key.endswith("ly")
                ):
                    yield Suspect(Mention(first, last, ()), _GUESSED, claim)

    def _phrase(self, first: int, claim: Claim, closers: frozenset[str]) -> tuple[int, int]:
        words, last = self._words, first
        while self._is_free(last) and words[last].stem not in claim.predicate.cues:
            last += 1
        return (first, last) if last == len(words) or words[last].text in closers else (0, 0)

    def _after(self, cue: int, claim: Claim) -> tuple[int, int]:
        words, first = self._words, cue + 1
        own = words[cue].stem in claim.predicate.stems
        while first < min(len(words), cue + 4) and words[first].text in _GLUE:
            first += 1
        if first == cue + 1 and (own or not english.is_verb_form(words[cue].key)):
            return 0, 0
        return self._phrase(first, claim, _CLOSERS | {"in", "with", "from", "as", "for"})

    def _before(self, cue: int, claim: Claim) -> tuple[int, int]:
        """A noun such as "music" belongs to the value; the predicate's own noun does not."""
        words, first = self._words, cue
        while self._is_free(first - 1) and not english.is_verb_form(words[first - 1].key):
            first -= 1
        if words[cue].text in english.CATEGORY_NOUNS:
            return (first, cue + 1) if first < cue else (0, 0)
        closed = cue + 1 == len(words) or words[cue + 1].text in _CLOSERS
        opened = first > 0 and words[first - 1].text in ("a", "an")
        own = words[cue].stem in claim.predicate.stems
        return (first, cue) if own and opened and closed else (0, 0)
