"""Values made of two: a range, one value given in two units, and a sum of two units."""

from dataclasses import dataclass, replace
from decimal import Decimal

from factsum.values.base import Amount, Cell, Comparison, Spelling, Value
from factsum.values.quantities import Meaning, Quantity


@dataclass(slots=True, eq=False)
class Range(Value):
    """Held against a cell that is a range. Each end is also a value of its own."""

    ends: tuple[Value, Value]

    @property
    def kind(self) -> str:
        return "range"

    def as_cell(self) -> Cell:
        return Cell(self.text, "range", ends=tuple(end.as_cell() for end in self.ends))

    def compare(self, cell: Cell) -> Comparison | None:
        if not cell.ends:
            return None
        low, high = (own.compare(true) for own, true in zip(self.ends, cell.ends, strict=True))
        if not (low and high):
            return None
        distance = (low.distance + high.distance) / 2
        return Comparison(low.agrees and high.agrees, low.loosely, distance, high.units)

    def respell(self, cell: Cell) -> Spelling:
        return _respelled(self, list(zip(self.ends, cell.ends, strict=True)))


@dataclass(slots=True, eq=False)
class Dual(Value):
    """As in "25 °C (77 °F)" and "ten (10)". The two change together."""

    parts: tuple[Value, Value]

    @property
    def kind(self) -> str:
        return self.parts[0].kind

    def as_cell(self) -> Cell:
        return self.parts[0].as_cell()

    def compare(self, cell: Cell) -> Comparison | None:
        first, second = (part.compare(cell) for part in self.parts)
        if not (first and second):
            return None
        return second if second.agrees or second.units == "same" != first.units else first

    def respell(self, cell: Cell) -> Spelling:
        """A cell with no unit is taken in the unit of the part that lies nearer to it."""
        first, second = (part.compare(cell) for part in self.parts)
        if first and second and {first.units, second.units} <= {"unknown", "guessed"}:
            unit = self.parts[second.distance < first.distance].as_cell().amounts[0].unit
            cell = Cell(cell.text, amounts=(cell.amounts[0]._replace(unit=unit),))
        return _respelled(self, [(part, cell) for part in self.parts])


@dataclass(slots=True, eq=False)
class Sum(Value):
    """As in "2 hours 15 minutes" and "5 ft 11 in". Each large unit is `ratio` of the small."""

    large: Quantity
    small: Quantity
    ratio: Decimal

    @property
    def kind(self) -> str:
        return self.small.kind

    @property
    def _total(self) -> Quantity:
        value = self.large.numeral.value * self.ratio + self.small.numeral.value
        meaning = Meaning(replace(self.small.numeral, value=value), 1, self.small.unit)
        return replace(self.small, meanings=(meaning,), hedge=self.large.hedge)

    def as_cell(self) -> Cell:
        return replace(self._total.as_cell(), text=self.text)

    def compare(self, cell: Cell) -> Comparison | None:
        return self._total.compare(cell) if cell.amounts else None

    def respell(self, cell: Cell) -> Spelling:
        total = self._total
        value = abs(total.numeral.value + (total.rise_to(cell) or 0))
        counts = divmod(Decimal(round(value)), self.ratio)
        changes = [
            (
                part.start,
                part.end,
                part.respell(Cell("", amounts=(Amount(count, part.unit),))).text or "",
            )
            for part, count in zip((self.large, self.small), counts, strict=True)
        ]
        text = self.with_parts(*changes) if all(counts) else changes[not counts[0]][2]
        return Spelling(text, total.respell(cell).doubt)


def _respelled(whole: Value, pairs: list[tuple[Value, Cell]]) -> Spelling:
    changes, doubt = [], ""
    for part, cell in pairs:
        if (found := part.compare(cell)) and not found.agrees:
            spelling = part.respell(cell)
            if spelling.text is None:
                return spelling
            changes.append((part.start, part.end, spelling.text))
            doubt = doubt or spelling.doubt
    return Spelling(whole.with_parts(*changes), doubt)
