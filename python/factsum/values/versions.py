"""Versions, which are compared part by part: 3.10 is not 3.1."""

import re
from dataclasses import dataclass

from factsum.values.base import Cell, Comparison, Spelling, Value

_TAG = r"(?:[-.]?(?:a|b|rc|alpha|beta|dev|post)\.?\d*)?"
_VERSION = re.compile(rf"(?:[vV]\d+(?:\.\d+)*|\d+(?:\.\d+){{2,}}){_TAG}(?!\w|\.\d)", re.ASCII)
_SPECIFIER = re.compile(
    rf"(?P<operator>[<>=~!^]*) ?[vV]?(?P<number>\d+(?:\.\d+)*{_TAG})(?:\.[x*]|\+)?(?:,? ?[<>!].*)?"
)


@dataclass(slots=True, eq=False)
class Version(Value):
    @property
    def kind(self) -> str:
        return "version"

    @property
    def parts(self) -> tuple[str, ...]:
        return tuple(self.text.lstrip("vV").split("."))

    def as_cell(self) -> Cell:
        return Cell(self.text, "version", version=self.parts)

    def compare(self, cell: Cell) -> Comparison | None:
        """A shorter version is true of those that begin with it."""
        if not (true := _parts_of(cell)):
            return None
        parts = self.parts
        padded = (*true, *"0" * len(parts))
        same = next((at for at, part in enumerate(parts) if part != padded[at]), len(parts))
        distance = 0.5 / (same + 1) + 0.3 * abs(len(parts) - len(true))
        agrees = same == len(parts)
        return Comparison(agrees, agrees and parts != true, 0.0 if agrees else distance)

    def respell(self, cell: Cell) -> Spelling:
        prefix = self.text[0] if self.text[0].isalpha() else ""
        true, shown = _parts_of(cell), len(self.parts)
        return Spelling(prefix + ".".join(true if shown > 2 else true[:shown]))


def _parts_of(cell: Cell) -> tuple[str, ...]:
    return cell.version or version_in(cell.text, expected=True)


def read_version(text: str, at: int) -> Version | None:
    match = _VERSION.match(text, at)
    return Version(at, match.end(), match[0]) if match else None


def version_in(cell: str, *, expected: bool) -> tuple[str, ...]:
    """The version in a cell such as ">=3.10,<4". A plain "3.10" is one only if that is expected."""
    match = _SPECIFIER.fullmatch(cell)
    if not match:
        return ()
    marked = "=" in match["operator"] or match["operator"] == "^"
    found = expected or _VERSION.fullmatch(cell) or (marked and "." in match["number"])
    return tuple(match["number"].split(".")) if found else ()
