"""Literal true and false, as in a table of settings."""

import re
from dataclasses import dataclass

from factsum.values.base import Cell, Comparison, Spelling, Value

_PAIRS = (("false", "true"), ("no", "yes"))
TRUTHS = {word: bool(at) for pair in _PAIRS for at, word in enumerate(pair)}
_LITERAL = re.compile(r"(?:true|false)\b|(?:yes|no)(?=[*_`]*(?:[ ]*[|\r\n)]|[.,;]|$))", re.I | re.A)


@dataclass(slots=True, eq=False)
class Truth(Value):
    @property
    def kind(self) -> str:
        return "truth"

    def as_cell(self) -> Cell:
        return Cell(self.text, "truth", truth=TRUTHS[self.text.lower()])

    def compare(self, cell: Cell) -> Comparison | None:
        return None if cell.truth is None else Comparison(cell.truth == TRUTHS[self.text.lower()])

    def respell(self, cell: Cell) -> Spelling:
        word = next(pair for pair in _PAIRS if self.text.lower() in pair)[bool(cell.truth)]
        if self.text.isupper():
            return Spelling(word.upper())
        return Spelling(word.capitalize() if self.text[0].isupper() else word)


def read_truth(text: str, at: int) -> Truth | None:
    """ "Yes" and "no" are literals only where they stand alone."""
    match = _LITERAL.match(text, at)
    return Truth(at, match.end(), match[0]) if match else None
