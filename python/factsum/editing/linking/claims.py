"""A draft's facts, prepared once for linking all its versions."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass

from factsum.editing.facts import Fact
from factsum.editing.linking.entities import Entity, Predicate, entity_of, predicate_of
from factsum.editing.linking.value_index import ValueIndex

_YES_OR_NO = frozenset(("yes", "no", "true", "false"))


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
        yes_or_no = value.name.casefold() in _YES_OR_NO
        return cls(fact, entity_of(fact.subject), predicate, value, yes_or_no)


class Table:
    def __init__(self, facts: Iterable[Fact]) -> None:
        self.claims = [*map(Claim.of, facts)]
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
