"""A draft's facts, prepared once for reading all its versions."""

import functools
from collections import Counter
from dataclasses import dataclass

from factsum.checking.entities import Entity, Predicate, entity_of, predicate_of
from factsum.checking.linking.value_index import ValueIndex
from factsum.checking.linking.variants import NameIndex
from factsum.facts.cells import UNNAMED
from factsum.facts.table import Fact, Facts
from factsum.values.base import Cell
from factsum.values.cells import read_cell


@dataclass(slots=True, eq=False)
class Claim:
    """A fact, with its parts ready for linking."""

    fact: Fact
    subject: Entity
    predicate: Predicate
    object: Entity
    cell: Cell

    @classmethod
    def of(cls, fact: Fact) -> "Claim":
        predicate = predicate_of(fact.predicate)
        cell = read_cell(entity_of(fact.object).surface, fact.predicate)
        value = entity_of(fact.object, predicate.unit)
        return cls(fact, entity_of(fact.subject), predicate, value, cell)

    @property
    def is_yes_or_no(self) -> bool:
        return self.cell.truth is not None

    @property
    def is_no(self) -> bool:
        return self.cell.truth is False


class Table:
    def __init__(self, facts: Facts) -> None:
        self.facts, self.claims = facts, [*map(Claim.of, facts)]
        if owner := _owner_of_the_unnamed(self.claims):
            for claim in self.claims:
                claim.subject = owner if claim.fact.subject == UNNAMED else claim.subject
        self.by_subject: dict[str, list[Claim]] = {}
        self.by_object: dict[str, list[Claim]] = {}
        for claim in self.claims:
            self.by_subject.setdefault(claim.subject.name, []).append(claim)
            self.by_object.setdefault(claim.object.name, []).append(claim)

    @functools.cached_property
    def names(self) -> list[Entity]:
        """The subjects and objects that a text is searched for by their words."""
        entities = {c.subject.name: c.subject for c in self.claims}
        entities |= {c.object.name: c.object for c in self.claims if not c.is_yes_or_no}
        return [entity for entity in entities.values() if entity.kind == "name"]

    @functools.cached_property
    def name_index(self) -> NameIndex:
        return NameIndex(self.names)

    @functools.cached_property
    def values(self) -> ValueIndex:
        return ValueIndex([(c.object, c.cell) for c in self.claims if not c.is_yes_or_no])

    @functools.cached_property
    def predicate_stems(self) -> frozenset[str]:
        return frozenset[str]().union(*[claim.predicate.stems for claim in self.claims])

    @functools.cached_property
    def shared_predicates(self) -> frozenset[str]:
        """Those that several subjects have, among the subjects that are no fact's object."""
        if len(self.by_subject) < 2:
            return frozenset()
        pairs = {c.fact[:2] for c in self.claims if c.subject.name not in self.by_object}
        return frozenset(p for p, count in Counter(p for _, p in pairs).items() if count > 1)


def _owner_of_the_unnamed(claims: list[Claim]) -> Entity | None:
    """The subject that a file with no name is about, if just one shares no predicate with another.

    So it is with a project's metadata beside its settings, and its plans.
    """
    if all(claim.fact.subject != UNNAMED for claim in claims):
        return None
    owners = Counter(words for _, words in {(c.fact.subject, c.predicate.words) for c in claims})
    subjects = {claim.fact.subject: claim.subject for claim in claims}
    sharing = {claim.fact.subject for claim in claims if owners[claim.predicate.words] > 1}
    alone = subjects.keys() - sharing - {UNNAMED}
    return subjects[alone.pop()] if len(alone) == 1 else None
