"""A draft's facts, prepared once for linking all its versions."""

import functools
from collections import Counter
from dataclasses import dataclass

from factsum.checking.linking.cues import COMMON_NOUNS
from factsum.checking.linking.entities import Entity, Predicate, entity_of, predicate_of
from factsum.checking.linking.value_index import ValueIndex
from factsum.facts.table import Fact, Facts

_TRUTHS = {"yes": True, "true": True, "no": False, "false": False}


@dataclass(slots=True, eq=False)
class Claim:
    """A fact, with its parts ready for linking."""

    fact: Fact
    subject: Entity
    predicate: Predicate
    object: Entity
    is_yes_or_no: bool

    @classmethod
    def of(cls, fact: Fact) -> "Claim":
        predicate = predicate_of(fact.predicate)
        value = entity_of(fact.object, predicate.unit)
        return cls(fact, entity_of(fact.subject), predicate, value, value.name.lower() in _TRUTHS)

    @property
    def is_no(self) -> bool:
        return _TRUTHS.get(self.object.name.lower()) is False

    @property
    def is_common_noun(self) -> bool:
        return self.object.name.islower() or self.predicate.words[-1] in COMMON_NOUNS


class Table:
    def __init__(self, facts: Facts) -> None:
        self.claims, self.columns = [*map(Claim.of, facts)], facts.columns
        self.by_subject: dict[str, list[Claim]] = {}
        self.by_object: dict[str, list[Claim]] = {}
        for claim in self.claims:
            self.by_subject.setdefault(claim.subject.name, []).append(claim)
            self.by_object.setdefault(claim.object.name, []).append(claim)
        entities = {c.subject.name: c.subject for c in self.claims}
        entities |= {c.object.name: c.object for c in self.claims if not c.is_yes_or_no}
        self._entities = entities.values()
        self.names = [entity for entity in self._entities if entity.value is None]
        self.aliases = [alias for entity in self.names for alias, _ in entity.aliases]
        self.alias_owners = [(entity, rank) for entity in self.names for _, rank in entity.aliases]
        self.predicate_stems = frozenset[str]().union(*[c.predicate.stems for c in self.claims])

    @functools.cached_property
    def values(self) -> ValueIndex:
        return ValueIndex(self._entities)

    @functools.cached_property
    def shared_predicates(self) -> frozenset[str]:
        """Those that several subjects have, among the subjects that are no fact's object."""
        if len(self.by_subject) < 2:
            return frozenset()
        pairs = {c.fact[:2] for c in self.claims if c.subject.name not in self.by_object}
        return frozenset(p for p, count in Counter(p for _, p in pairs).items() if count > 1)
