"""An article that counts, as in a list of counts: "three bedrooms, a study and two baths"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from factsum.values.base import Amount, Cell, Comparison, Spelling, Value
from factsum.values.quantities import Quantity

_NEXT_ITEM = re.compile(r"(?: [a-z]+){1,2}?(?: ?,| ?,? and) (an?(?: pair of)?)(?= [a-z])")


@dataclass(slots=True, eq=False)
class Article(Value):
    @property
    def kind(self) -> str:
        return "number"

    @property
    def _count(self) -> Decimal:
        return Decimal(1 + ("pair" in self.text))

    def as_cell(self) -> Cell:
        return Cell(self.text, "number", (Amount(self._count, None),))

    def compare(self, cell: Cell) -> Comparison | None:
        if cell.kind != "number" or not cell.amounts:
            return None
        true = cell.amounts[0].value
        if true % 1 or not 0 <= true < 20:
            return None
        distance = abs(float(((true + 1) / (self._count + 1)).log10()))
        return Comparison(true == self._count, distance=distance)

    def respell(self, cell: Cell) -> Spelling:
        return Spelling(None, "the article and its noun have to be reworded")


def counting_articles(text: str, values: Sequence[Value]) -> Iterator[Article]:
    for value in values:
        at = value.end
        is_count = isinstance(value, Quantity) and value.counts and value.kind == "number"
        while is_count and (item := _NEXT_ITEM.match(text, at)):
            yield Article(*item.span(1), item[1])
            at = item.end()
