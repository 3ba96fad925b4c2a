"""Values made of two: a range, and one value given in two units."""

from dataclasses import dataclass

from factsum.values.base import Cell, Comparison, Spelling, Value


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
