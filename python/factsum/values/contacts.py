"""E-mail addresses and phone numbers."""

import re
from dataclasses import dataclass

from factsum.values.base import Cell, Comparison, Spelling, Value

EMAIL = re.compile(r"(?<![\w.+-])\w[\w.+-]{0,63}@[\w-]+(?:\.[\w-]+)*\.[^\W\d_]{2,}")
_PHONE = re.compile(
    r"(?:\+\d{1,3}[ .-]?)?(?:\(\d{1,5}\)[ .-]?)?\d+(?:[ \xa0.-]\d{2,8}){0,5}(?!\w|[.,:]\d)",
    re.ASCII,
)
_NOT_A_PHONE = re.compile(
    r"[12]\d{3}[- ][12]\d{3}|\d+(?:\.\d+)?|\d{1,4}0[- ]\d{1,4}0|[\d.]+[- ][\d.]+\.\d+"
)
_FEWEST, _MOST = 7, 15  # digits


@dataclass(slots=True, eq=False)
class Email(Value):
    @property
    def kind(self) -> str:
        return "email"

    def as_cell(self) -> Cell:
        return Cell(self.text, "email")

    def compare(self, cell: Cell) -> Comparison | None:
        if cell.kind != "email":
            return None
        own, true = self.text.casefold(), cell.text.casefold()
        return Comparison(own == true, distance=own.partition("@")[2] != true.partition("@")[2])

    def respell(self, cell: Cell) -> Spelling:
        return Spelling(cell.text)


@dataclass(slots=True, eq=False)
class Phone(Value):
    @property
    def kind(self) -> str:
        return "phone"

    def as_cell(self) -> Cell:
        return Cell(self.text, "phone", phone=digits_of(self.text))

    def compare(self, cell: Cell) -> Comparison | None:
        """A number is the same with or without its country code and its leading zero."""
        if not cell.phone:
            return None
        short, long = sorted((digits_of(self.text).lstrip("0"), cell.phone.lstrip("0")), key=len)
        agrees = long.endswith(short)
        return Comparison(agrees, distance=0.0 if agrees else 0.1 + (short[:3] not in long) / 2)

    def respell(self, cell: Cell) -> Spelling:
        own = digits_of(self.text)
        if len(own) != len(cell.phone) or (self.text[0] == "+") != (cell.text[0] == "+"):
            return Spelling(cell.text)
        digits = iter(cell.phone)
        return Spelling(re.sub(r"\d", lambda _: next(digits), self.text))


def digits_of(text: str) -> str:
    return re.sub(r"\D", "", text.replace("(0)", ""))


def read_phone(text: str, at: int) -> Phone | None:
    match = _PHONE.match(text, at)
    if not match or len(match[0]) < _FEWEST or not _FEWEST <= len(digits_of(match[0])) <= _MOST:
        return None
    if _NOT_A_PHONE.fullmatch(match[0]) and not re.match(r"0\d", match[0]):
        return None
    return Phone(at, match.end(), match[0])
