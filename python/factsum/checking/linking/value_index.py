"""The facts' typed values, searchable by a value as a text writes it."""

import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence

from factsum.checking.entities import Entity
from factsum.values.base import Cell, Value
from factsum.values.quantities import Quantity

_FEW = 24  # facts, which are quicker to go through than to look up
_WIDEST = 2.0  # "over 500" is true of any larger number, but not stated for its sake


class ValueIndex:
    def __init__(self, cells: Sequence[tuple[Entity, Cell]]) -> None:
        self._cells = [(entity, cell) for entity, cell in cells if cell.kind != "text"]
        self._filed: dict[object, list[int]] = defaultdict(list)
        self._met: dict[object, tuple[Entity, ...]] = {}  # a revised text repeats most of them
        entries = []
        for at, (_, cell) in enumerate(self._cells if len(self._cells) > _FEW else ()):
            entries += [(size, at) for size in _sizes(cell)]
            for key in _keys(cell):
                self._filed[key].append(at)
        entries.sort()
        self._sizes, self._owners = [size for size, _ in entries], [at for _, at in entries]

    def agreeing(self, written: Value) -> tuple[Entity, ...]:
        """The entities of which `written` is a true statement, and near, in the facts' order."""
        if not isinstance(written, Quantity):
            return self._agreeing(written)
        if (found := self._met.get(key := written.key)) is None:
            found = self._met[key] = self._agreeing(written)
        return found

    def _agreeing(self, written: Value) -> tuple[Entity, ...]:
        found = {}
        for entity, cell in (self._cells[at] for at in self._near(written)):
            comparison = written.compare(cell)
            if comparison and comparison.agrees and 10**comparison.distance <= _WIDEST:
                found[entity.name] = entity
        return tuple(found.values())

    def _near(self, written: Value) -> Sequence[int]:
        if len(self._cells) <= _FEW:
            return range(len(self._cells))
        cell, span = written.as_cell(), _span(written)
        near = {at for key in _keys(cell) for at in self._filed.get(key, ())}
        for size in _sizes(cell):
            first = bisect.bisect_left(self._sizes, size / span)
            near.update(self._owners[first : bisect.bisect_right(self._sizes, size * span)])
        return sorted(near)


def _span(written: Value) -> float:
    """By what factor a true value may differ from this one."""
    if not isinstance(written, Quantity) or written.hedge or written.numeral.form == "fraction":
        return _WIDEST
    rounding = 10.0**-written.numeral.places / (float(written.numeral.value) or 1)
    return min(_WIDEST, 1 + rounding + 0.03 * (written.scale_span is not None))


def _sizes(cell: Cell) -> Iterator[float]:
    """A number is filed as it is, and in its base unit."""
    for value, unit in cell.amounts:
        yield abs(float(value))
        if unit:
            yield abs(float(value * unit.size + unit.zero))


def _keys(cell: Cell) -> Iterator[object]:
    for year, month, _ in cell.days:
        yield from (key for key in (("year", year), ("month", month)) if key[1])
    readings = {"time": cell.minute is not None, "version": cell.version, "phone": cell.phone}
    yield from (kind for kind, reading in readings.items() if reading)
    if not (cell.amounts or cell.days):
        yield cell.kind
