"""The facts' numbers and dates, searchable by a value as a text writes it."""

import bisect
from collections.abc import Iterable
from decimal import Decimal

from factsum.checking.linking.entities import Entity
from factsum.values.dates import Date
from factsum.values.quantities import Quantity


class ValueIndex:
    def __init__(self, entities: Iterable[Entity]) -> None:
        self._entities = [entity for entity in entities if entity.value is not None]
        self._dated: list[int] = []  # dates and years
        entries = []  # a quantity is filed under its number, and under that in its base unit
        for at, entity in enumerate(self._entities):
            value = entity.value
            if isinstance(value, Quantity):
                entries += [(value.value * size, at) for size in _sizes(value)]
            if entity.kind in ("date", "year"):
                self._dated.append(at)
        entries.sort()
        self._numbers, self._owners = [n for n, _ in entries], [at for _, at in entries]

    def agreeing(self, written: Quantity | Date) -> tuple[Entity, ...]:
        """The entities of which `written` is a true statement, in the facts' order."""
        near = set(self._dated) if isinstance(written, Date) or written.is_year else set()
        if isinstance(written, Quantity):
            slack = written.slack
            for size in _sizes(written):
                first = bisect.bisect_left(self._numbers, (written.value - slack) * size)
                last = bisect.bisect_right(self._numbers, (written.value + slack) * size)
                near.update(self._owners[first:last])
        candidates = (self._entities[at] for at in sorted(near))
        return tuple(entity for entity in candidates if _agrees(written, entity.value))


def _sizes(quantity: Quantity) -> tuple[Decimal | int, ...]:
    return (1, quantity.unit.size) if quantity.unit else (1,)


def _agrees(written: Quantity | Date, fact: Quantity | Date | None) -> bool:
    if isinstance(written, Quantity):
        if isinstance(fact, Quantity):
            return written.agrees_with(fact)
        return fact is not None and written.is_year and written.value == fact.year
    if isinstance(fact, Quantity):
        return fact.is_year and fact.value == written.year
    return fact is not None and written.agrees_with(fact)
