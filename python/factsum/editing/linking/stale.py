"""Which fact a differing value belongs to. When in doubt, none."""

import re
from collections import defaultdict
from dataclasses import dataclass

from factsum.editing import english
from factsum.editing.linking.dates import Date
from factsum.editing.linking.document import Claim, Document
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
    judge = _Judge(document)
    pairs = [
        (merit, mention, claim)
        for claim in document.claims
        if not claim.is_yes_or_no and judge.is_open(claim)
        for mention in judge.suspects(claim)
        if (merit := judge.merit(mention, claim)) >= _SURE
        and merit > judge.own_merit(mention) + _MARGIN
        and merit > judge.best_support(claim) + _MARGIN
    ]
    pairs.sort(key=lambda pair: (-pair[0], pair[1].first))
    found = []
    while pairs:
        merit, mention, claim = pairs.pop(0)
        rivals = [pair for pair in pairs if pair[1].first == mention.first or pair[2] is claim]
        pairs = [pair for pair in pairs if pair not in rivals]
        # Several values of one predicate may be paired either way; other near-ties are doubt.
        if all(m < merit - _MARGIN or c.fact[:2] == claim.fact[:2] for m, _, c in rivals):
            found.append(Stale(mention, claim, _respelled(document, mention, claim)))
    return sorted(found, key=lambda stale: stale.mention.first)


class _Judge:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._missing = set(document.missing)
        self._claims_of: dict[str, list[Claim]] = defaultdict(list)
        for claim in document.claims:
            self._claims_of[claim.object.name].append(claim)
        self._subjects = {claim.subject.name for claim in document.claims}
        self._numbers = [m for m in document.mentions if m.value is not None]
        self._in_mention = {at for m in document.mentions for at in range(m.first, m.last)}
        self._owners: dict[int, set[str]] = {}

    def is_open(self, claim: Claim) -> bool:
        """A number that is in the text may still be there for another fact."""
        return claim in self._missing or (claim.object.value is not None and len(self._numbers) > 1)

    def suspects(self, claim: Claim) -> list[Mention]:
        if claim.object.value is not None:
            return [
                m for m in self._numbers if all(e.name != claim.object.name for e in m.entities)
            ]
        found = [mention for mention in self._document.unknown if mention.value is None]
        for names, values in english.VALUE_CLASSES.items():
            if claim.predicate.words[-1] in names:
                words = enumerate(self._document.words)
                found += [
                    Mention(at, at + 1, ())
                    for at, w in words
                    if w.key in values and at not in self._in_mention
                ]
        return found

    def own_merit(self, mention: Mention) -> float:
        """How well a value fits the facts that it agrees with."""
        claims = [claim for entity in mention.entities for claim in self._claims_of[entity.name]]
        return max((self.merit(mention, claim, lenient=True) for claim in claims), default=0.0)

    def best_support(self, claim: Claim) -> float:
        mentions = self._document.mentions_of.get(claim.object.name, ())
        return max((self.merit(mention, claim, lenient=True) for mention in mentions), default=0.0)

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
        document = self._document
        if mention.first not in self._owners:
            sentence = document.sentences[document.sentence_of(mention)]
            named = [
                (other, entity.name)
                for other in document.mentions
                if other.first < sentence.last and other is not mention
                for entity in other.entities
                if entity.name in self._subjects
            ]
            inside = [item for item in named if item[0].first >= sentence.first]
            # A subject that is no other fact's object heads its own clause, until the next one.
            heads = [i for i in named if i[0].first < mention.first and i[1] not in self._claims_of]
            owners = {name for _, name in inside if name in self._claims_of or not heads}
            opener = document.words[sentence.first]
            stranger = any(
                m.first <= sentence.first + 1
                and sentence.first <= m.first < mention.first
                and m.value is None
                for m in document.unknown
            )
            if heads and not (stranger and heads[-1] not in inside):
                owners.add(heads[-1][1])
                if heads[-1] not in inside or opener.key in english.PRONOUNS | english.POSSESSIVES:
                    owners |= {name for _, name in named[-2:] if name in self._claims_of}
            if not named and not stranger and len(self._subjects) == 1:
                owners = self._subjects
            self._owners[mention.first] = owners
        return self._owners[mention.first]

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
