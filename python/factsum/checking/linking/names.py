"""Whole names in a text, also those that linking passed over or took for parts of known ones."""

import itertools
from collections.abc import Container, Iterator

from factsum.checking.linking.claims import Claim
from factsum.checking.linking.cues import known_cues
from factsum.checking.linking.document import Document
from factsum.checking.linking.mentions import Mention
from factsum.text import english

_CONNECTORS = english.NAME_CONNECTORS - {"and", "at", "for"}
_HONORIFICS = frozenset(("dr", "miss", "mr", "mrs", "ms", "prof", "professor", "sir"))


class Names:
    def __init__(self, document: Document) -> None:
        self._document, self._words = document, document.words
        self._holders = document.context.holders
        # Tokens that no update may take: the only mention of an entity, or a number or date.
        self.needed = {
            at
            for mention in document.mentions
            if (mention.value is not None and (mention.entities or mention.kind == "date"))
            or any(len(document.mentions_of[e.name]) == 1 for e in mention.entities)
            for at in range(mention.first, mention.last)
        }

    def __iter__(self) -> Iterator[tuple[int, int]]:
        at = 0
        while at < len(self._words):
            if at in self.needed or not self._starts_name(at):
                at += 1
                continue
            first, at = at, self._end(at)
            before = first - 1 if first not in self._document.openers else -1
            # "Austria-Hungary" and "Kingdom of Sarawak" are not to be cut from a needed name.
            tied_before = before > 0 and self._is_hyphen(before)
            tied_after = self._next_part(at) in self.needed and self._next_part(at) != at
            if (first := self._without_titles(first, at)) < at and not (
                tied_before or (tied_after and at == first + 1)
            ):
                yield first, at

    def _starts_name(self, at: int) -> bool:
        word, holder = self._words[at], self._holders.get(at)
        ordinal = word.text[-2:] in ("st", "nd", "rd", "th") and word.digit
        named = ordinal and at + 1 < len(self._words) and self._words[at + 1].capital
        return (
            named
            or (word.capital and word.content)
            or bool(holder and holder.value is None and not holder.entities)
        )

    def _end(self, at: int) -> int:
        part: int | None = at
        while part is not None and part not in self.needed:
            holder = self._holders.get(part)
            at = holder.last if holder and holder.value is None else part + 1
            opener = part in self._document.openers and not holder
            known = (after := self._holders.get(at)) is not None and after.entities
            if opener and known and not english.is_nationality(self._words[at].key):
                return at  # a capital that may only start the sentence
            part = self._next_part(at)
        category = at < len(self._words) and self._words[at].text in english.CATEGORY_NOUNS
        return at + (category and at not in self._holders)

    def _next_part(self, at: int) -> int | None:
        """The token that continues a name which has reached `at`."""
        words, part = self._words, at
        end = self._document.context.sentence(at - 1).last
        if at + 1 < end and self._is_hyphen(at):
            return None if english.is_verb_form(words[at + 1].key) else at + 1
        while part < min(end, at + 2) and words[part].text in _CONNECTORS:
            part += 1
        if part >= end or words[at].text == "the":
            return None
        return part if words[part].capital and words[part].content else None

    def _is_hyphen(self, at: int) -> bool:
        words, starts = self._words, self._document.starts
        glued = starts[at] == starts[at - 1] + len(words[at - 1].text)
        return (
            words[at].text in ("-", "–") and glued and starts[at + 1 : at + 2] == [starts[at] + 1]
        )

    def _without_titles(self, first: int, last: int) -> int:
        """Skip "President" in "President Omar Reyes", but not "General" in "General Motors"."""
        words, stems = self._words, self._document.table.predicate_stems
        while first < last:
            word, linked = words[first], first + 1 < last and not words[first + 1].capital
            inside = (holder := self._holders.get(first)) is not None and not holder.entities
            label = (
                (word.stem in stems and not inside)
                or word.key in english.CALENDAR
                or word.key in _HONORIFICS
            )
            title = word.key in english.TITLES and (last - first != 2 or word.stem in known_cues())
            if not (label or title or not word.key) or (
                linked and words[first + 1].text in _CONNECTORS
            ):
                break
            first += 1
        return first


def widened(document: Document, name: Mention, claim: Claim, taken: Container[object]) -> Mention:
    """A name with what belongs to it: "Peoria, Illinois", "Italy national team", "Red oak".

    `taken` are the tokens of other stale values.
    """
    if name.value is not None or name.entities:
        return name
    words, holders = document.words, document.context.holders
    region = holders.get(name.last + 1)
    if region and words[name.last].text == "," and not (region.entities or region.value):
        placed = claim.predicate.is_place or "," in claim.fact.object
        return (
            Mention(name.first, region.last, ()) if placed and region.first not in taken else name
        )

    def is_noun(at: int) -> bool:
        free = at not in holders and at not in taken
        return free and words[at].content and not english.is_verb_form(words[at].key)

    rest = range(name.last, document.context.sentence(name.first).last)
    cued = [words[at].stem in claim.predicate.cues for at in itertools.takewhile(is_noun, rest)]
    if claim.is_common_noun:
        extra = words[name.first].capital and cued in ([False], [False, True])
        return Mention(name.first, name.last + extra, ())
    described = name.last == name.first + 1 and len(cued) > 1 and cued[-1]
    return Mention(name.first, name.last + len(cued), ()) if described else name
