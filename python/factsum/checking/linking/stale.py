"""Which fact a differing value belongs to. When in doubt, none."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from factsum.checking.linking.claims import Claim
from factsum.checking.linking.context import SURE
from factsum.checking.linking.document import Document
from factsum.checking.linking.mentions import Mention
from factsum.checking.linking.names import widened
from factsum.checking.linking.respelling import respelled
from factsum.checking.linking.suspects import Suspect, find_suspects
from factsum.values.dates import Date
from factsum.values.quantities import UNITS, Quantity

_MARGIN = 0.05  # by which a pairing must beat its rivals
_CURRENCIES = {UNITS[sign].dimension for sign in "$€£¥"}


@dataclass(frozen=True, slots=True)
class Stale:
    mention: Mention
    claim: Claim
    new: str | None  # the right value in the draft's style, if it can be written so


class _Pair(NamedTuple):
    merit: float
    mention: Mention
    claim: Claim


def find_stale(document: Document) -> list[Stale]:
    """Pair values with facts by subject, kind and nearby words, best pairs first."""
    judge = _Judge(document)
    pairs = [
        pair
        for suspect in (find_suspects(document, judge.open_names) if judge.open else ())
        for pair in judge.pairs(suspect)
    ]
    pairs.sort(key=lambda pair: (-pair.merit, pair.mention.first))
    rivals: dict[int | Claim, list[_Pair]] = defaultdict(list)  # by token, and by fact
    for pair in pairs:
        for key in _keys(pair):
            rivals[key].append(pair)
    found: list[_Pair] = []
    settled: set[int | Claim] = set()
    for pair in pairs:
        if not settled.isdisjoint(_keys(pair)):
            continue
        live = [p for key in _keys(pair) for p in rivals[key] if settled.isdisjoint(_keys(p))]
        settled.update(_keys(pair))
        # Several values of one predicate may be paired either way; other near-ties are doubt.
        if all(
            p.merit < pair.merit - _MARGIN or p.claim.fact[:2] == pair.claim.fact[:2] for p in live
        ):
            found.append(pair)
    stale = []
    for _, mention, claim in found:
        whole = widened(document, mention, claim, settled)
        stale.append(Stale(whole, claim, respelled(document, whole, claim)))
    stale += [Stale(mention, claim, None) for claim, mention in document.contradicted.items()]
    return sorted(stale, key=lambda item: item.mention.first)


def _keys(pair: _Pair) -> list[int | Claim]:
    return [*range(pair.mention.first, pair.mention.last), pair.claim]


class _Judge:
    def __init__(self, document: Document) -> None:
        self._document, self._table = document, document.table
        missing, shared = set(document.missing), self._table.shared_predicates
        # A number in the text may be there for another fact, and a name for another subject.
        self.open = {
            claim: None
            for claim in document.claims
            if not claim.is_yes_or_no
            and (claim in missing or claim.object.value or claim.fact.predicate in shared)
            and (claim.subject.name in document.named or len(self._table.by_subject) == 1)
        }
        # If the subject goes unnamed, a name is its own only if other facts bear it out.
        borne_out = bool(document.supported) or not document.named.isdisjoint(
            self._table.by_subject
        )
        self.open_names = [c for c in self.open if c.object.value is None and borne_out]
        self._supports: dict[Claim, float] = {}

    def pairs(self, suspect: Suspect) -> Iterator[_Pair]:
        mention, owners = suspect.mention, self._document.context.owners(suspect.mention)
        claims = [c for subject in owners for c in self._table.by_subject[subject]]
        own = None
        for claim in [suspect.claim] if suspect.claim else claims:
            if claim not in self.open or any(e.name == claim.object.name for e in mention.entities):
                continue
            merit = self._merit(mention, claim, suspect.bonus)
            if merit < suspect.least:
                continue
            own = self._own_merit(mention, suspect.bonus) if own is None else own
            support = self._best_support(claim)
            if merit > max(own, support and support + suspect.bonus) + _MARGIN:
                yield _Pair(merit - (suspect.least - SURE), mention, claim)

    def _own_merit(self, mention: Mention, bonus: float) -> float:
        """How well a value fits the facts that it agrees with."""
        names, owners = {e.name for e in mention.entities}, self._document.context.owners(mention)
        claims = [c for s in owners for c in self._table.by_subject[s] if c.object.name in names]
        return max((self._merit(mention, claim, bonus, SURE) for claim in claims), default=0.0)

    def _best_support(self, claim: Claim) -> float:
        if claim not in self._supports:
            mentions = self._document.statements(claim)
            merits = (self._merit(mention, claim, 0, SURE) for mention in mentions)
            self._supports[claim] = max(merits, default=0.0)
        return self._supports[claim]

    def _merit(self, mention: Mention, claim: Claim, bonus: float, least: float = 0) -> float:
        """0 if the value cannot be the fact's; more, the better the words around it show it."""
        context, written, true = self._document.context, mention.value, claim.object.value
        likely = context.owners(mention).get(claim.subject.name)
        if not likely or not _same_kind(written, true):
            return 0.0
        if _is_term(self._document, mention, true):
            return least
        merit = context.cue(mention, claim) + bonus
        if written is None and claim.object.name.islower() and _is_name(self._document, mention):
            merit *= 0.7
        if isinstance(written, Quantity) and written.unit is not None:
            priced = written.unit.dimension in _CURRENCIES and "price" in claim.predicate.cues
            merit += 0.4 * (priced or (isinstance(true, Quantity) and true.unit is not None))
        return max(merit * likely, least)


def _is_name(document: Document, mention: Mention) -> bool:
    return document.words[mention.last - 1].capital and mention.last - 1 not in document.openers


def _is_term(document: Document, mention: Mention, true: Quantity | Date | None) -> bool:
    """Whether a number far from the fact's is part of a term, as in "the three-point line"."""
    if not (isinstance(mention.value, Quantity) and isinstance(true, Quantity)):
        return False
    low, high = sorted((abs(mention.value.value), abs(true.value)))
    after = document.words[mention.last : mention.last + 2]
    return (
        len(after) == 2
        and after[0].text == "-"
        and after[1].content
        and high > 3 * low + 3
        and not mention.value.unit
    )


def _same_kind(written: Quantity | Date | None, true: Quantity | Date | None) -> bool:
    if written is None or true is None:
        return written is true
    if isinstance(written, Quantity) and isinstance(true, Quantity):
        # "1988" may be a count, but a year and a small count never replace each other.
        if true.is_year != written.is_year and min(true.value, written.value) < 500:
            return False
        return true.in_unit_of(written) is not None
    return all(isinstance(value, Date) or value.is_year for value in (written, true))
