"""Which fact a differing value belongs to. When in doubt, none."""

import bisect
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from factsum.editing import english
from factsum.editing.linking.claims import Claim
from factsum.editing.linking.dates import Date
from factsum.editing.linking.document import Document
from factsum.editing.linking.mentions import Mention
from factsum.editing.linking.quantities import UNITS, Quantity

_REACH = 7  # tokens from a value to a word that names its predicate
_BREAKS = frozenset((",", ";", "and", "but", "while", "which", "who", "where", "(", ")"))
_SURE = 0.3
_MARGIN = 0.05  # by which a pairing must beat its rivals


@dataclass(frozen=True, slots=True)
class Stale:
    mention: Mention
    claim: Claim
    new: str | None  # the right value in the draft's style, if it can be written so


def find_stale(document: Document) -> list[Stale]:
    """Pair values with facts by subject, kind and nearby words, best pairs first."""
    suspects = _suspects(document)
    if not suspects or not (document.missing or any(c.object.value for c in document.claims)):
        return []
    judge = _Judge(document)
    pairs = [
        (merit, mention, claim)
        for mention in suspects
        for claim in judge.open_claims(mention)
        if (merit := judge.merit(mention, claim)) >= _SURE
        and merit > judge.own_merit(mention) + _MARGIN
        and merit > judge.best_support(claim) + _MARGIN
    ]
    pairs.sort(key=lambda pair: (-pair[0], pair[1].first))
    rivals: dict[Mention | Claim, list[tuple[float, Mention, Claim]]] = defaultdict(list)
    for pair in pairs:
        rivals[pair[1]].append(pair)
        rivals[pair[2]].append(pair)
    found = []
    settled: set[Mention | Claim] = set()
    for merit, mention, claim in pairs:
        if mention in settled or claim in settled:
            continue
        live = [pair for pair in rivals[mention] + rivals[claim] if settled.isdisjoint(pair[1:])]
        settled |= {mention, claim}
        # Several values of one predicate may be paired either way; other near-ties are doubt.
        if all(m < merit - _MARGIN or c.fact[:2] == claim.fact[:2] for m, _, c in live):
            found.append(Stale(mention, claim, _respelled(document, mention, claim)))
    return sorted(found, key=lambda stale: stale.mention.first)


def _suspects(document: Document) -> list[Mention]:
    """Numbers, dates, unknown names, and the colours, if a colour is missing."""
    suspects = [m for m in document.mentions if m.value is not None or not m.entities]
    if words := {word for claim in document.missing for word in _value_class(claim)}:
        taken = {at for m in document.mentions for at in range(m.first, m.last)}
        found = (at for at, word in enumerate(document.words) if word.key in words)
        suspects += [Mention(at, at + 1, ()) for at in found if at not in taken]
    return suspects


class _Judge:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._claims_of: dict[str, list[Claim]] = defaultdict(list)  # by object
        self._open: dict[str, list[Claim]] = {}  # by subject
        missing = set(document.missing)
        for claim in document.claims:
            self._claims_of[claim.object.name].append(claim)
            open_claims = self._open.setdefault(claim.subject.name, [])
            # A number that is in the text may still be there for another fact.
            if not claim.is_yes_or_no and (claim in missing or claim.object.value is not None):
                open_claims.append(claim)
        self._objects = set(self._claims_of)
        self._named = [
            (m.first, e.name) for m in document.mentions for e in m.entities if e.name in self._open
        ]
        # A subject that is no other fact's object heads its own clause, until the next one.
        self._heads = [item for item in self._named if item[1] not in self._objects]
        self._strangers = {m.first for m in document.unknown if m.value is None}
        self._in_mention = {at for m in document.mentions for at in range(m.first, m.last)}
        self._owners: dict[int, set[str]] = {}
        self._supports: dict[Claim, float] = {}

    def open_claims(self, mention: Mention) -> Iterator[Claim]:
        agreeing, word = (
            {entity.name for entity in mention.entities},
            self._document.words[mention.first],
        )
        for subject in sorted(self._owners_of(mention)):
            for claim in self._open[subject]:
                fits = mention.first in self._in_mention or word.key in _value_class(claim)
                if fits and claim.object.name not in agreeing:
                    yield claim

    def own_merit(self, mention: Mention) -> float:
        """How well a value fits the facts that it agrees with."""
        claims = [claim for entity in mention.entities for claim in self._claims_of[entity.name]]
        return max((self.merit(mention, claim, lenient=True) for claim in claims), default=0.0)

    def best_support(self, claim: Claim) -> float:
        if claim not in self._supports:
            mentions = self._document.mentions_of.get(claim.object.name, ())
            merits = (self.merit(mention, claim, lenient=True) for mention in mentions)
            self._supports[claim] = max(merits, default=0.0)
        return self._supports[claim]

    def merit(self, mention: Mention, claim: Claim, *, lenient: bool = False) -> float:
        """0 if the value cannot be the fact's; more, the better the words around it show it."""
        if not _same_kind(mention.value, claim.object.value):
            return 0.0
        if claim.subject.name not in self._owners_of(mention):
            return 0.0
        merit = self._cue(mention, claim)
        written, true = mention.value, claim.object.value
        if isinstance(written, Quantity) and written.unit is not None:
            priced = written.unit.dimension in _CURRENCIES and "price" in claim.predicate.cues
            merit += 0.4 * (priced or (isinstance(true, Quantity) and true.unit is not None))
        elif written is None and mention.first not in self._in_mention:
            merit += 0.4  # a word of the predicate's own class, such as a colour
        return max(merit, _SURE) if lenient else merit

    def _owners_of(self, mention: Mention) -> set[str]:
        """The subjects that a value may be said of: its sentence's, or the last ones named."""
        if mention.first in self._owners:
            return self._owners[mention.first]
        sentence = self._document.sentences[self._document.sentence_of(mention)]
        first, last = (bisect.bisect(self._named, (at,)) for at in (sentence.first, sentence.last))
        heads = bisect.bisect(self._heads, (mention.first,))
        inside = {name for _, name in self._named[first:last]}
        owners = inside & self._objects if heads else inside
        # A sentence that opens with an unknown name is about somebody else.
        opening = range(sentence.first, min(sentence.first + 2, mention.first))
        about_stranger = not self._strangers.isdisjoint(opening)
        if heads:
            at, head = self._heads[heads - 1]
            if at >= sentence.first:
                owners.add(head)
            elif not about_stranger:
                recent = {name for _, name in self._named[max(0, first - 2) : first]}
                owners |= {head} | (recent & self._objects)
        elif not last and not about_stranger and len(self._open) == 1:
            # The one subject goes unnamed. A name is its own only if other facts bear it out.
            owners = set(self._open) if mention.value or self._document.supported else owners
        self._owners[mention.first] = owners
        return owners

    def _cue(self, mention: Mention, claim: Claim) -> float:
        """The strength of the predicate's nearest word. Whatever lies between weakens it."""
        document, best = self._document, 0.0
        sentence = document.sentences[document.sentence_of(mention)]
        ways = (
            range(mention.first - 1, max(sentence.first, mention.first - _REACH) - 1, -1),
            range(mention.last, min(sentence.last, mention.last + _REACH)),
        )
        for way in ways:
            strength = 1.0
            for at in way:
                word = document.words[at]
                if at in self._in_mention:
                    strength *= 0.8 if word.digit else 0.95
                elif word.stem in claim.predicate.cues:
                    best = max(best, strength * (1 if word.stem in claim.predicate.stems else 0.9))
                    break
                else:
                    strength *= 0.25 if word.text in _BREAKS else 0.75 if word.content else 0.93
        return best


_CURRENCIES = {UNITS[sign].dimension for sign in "$€£¥"}


def _value_class(claim: Claim) -> frozenset[str]:
    return english.VALUE_CLASSES.get(claim.predicate.words[-1], frozenset())


def _same_kind(written: Quantity | Date | None, true: Quantity | Date | None) -> bool:
    if written is None or true is None:
        return written is true
    if isinstance(written, Quantity) and isinstance(true, Quantity):
        # "1988" may be a count, but a year and a small count never replace each other.
        if true.is_year != written.is_year and min(true.value, written.value) < 500:
            return False
        return true.in_unit_of(written) is not None
    return all(isinstance(value, Date) or value.is_year for value in (written, true))


def _respelled(document: Document, mention: Mention, claim: Claim) -> str | None:
    written, true = mention.value, claim.object.value
    start, end = document.span(mention)
    if isinstance(written, Date):
        return written.respell(true) if isinstance(true, Date) else claim.object.surface
    if isinstance(written, Quantity) and isinstance(true, Date):
        return None if true.year is None else str(true.year)
    if not (isinstance(written, Quantity) and isinstance(true, Quantity)):
        return claim.object.surface
    value = true.in_unit_of(written)
    if value is None or written.hedge in ("above", "below"):
        return None
    converted = value != true.value and len(value.normalize().as_tuple().digits) > 6
    digits = written.respell(value, exact=not (written.hedge or converted))
    if digits is None:
        return claim.object.surface
    prefix = re.sub("^[-−]", "", document.text[start : written.digits_at])
    suffix = document.text[written.digits_at + len(written.digits) : end]
    return ("-" if value < 0 else "") + prefix + digits + suffix
