"""What every typed value has in common, and the cell of a table that it is held against."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from factsum.values.units import Unit

KINDS = (
    *("number", "year", "ordinal", "money", "share", "duration", "measure", "date", "month"),
    *("time", "weekday", "range", "version", "phone", "email", "truth", "text"),
)


class Amount(NamedTuple):
    value: Decimal
    unit: Unit | None


class Day(NamedTuple):
    """A date, or as much of one as is known."""

    year: int | None
    month: int | None
    day: int | None


@dataclass(frozen=True, slots=True, eq=False)
class Cell:
    """A fact's value, in every way that it can be read: "2014" is a number and a year."""

    text: str
    kind: str = "text"  # of the likeliest reading
    amounts: tuple[Amount, ...] = ()
    is_limit: bool = False  # the predicate makes it a bound itself, as a maximum is
    days: tuple[Day, ...] = ()  # two, if day and month could be either way round
    minute: int | None = None  # of the day
    second: int | None = None
    weekday: int | None = None
    version: tuple[str, ...] = ()
    phone: str = ""  # the digits
    truth: bool | None = None
    ends: tuple["Cell", ...] = ()  # of a range
    period: str = ""  # of a rate: "month", for "monthly_fee"
    counted: str = ""  # "bedrooms", in "3 bedrooms"


class Comparison(NamedTuple):
    """How a written value stands to a cell of its own type."""

    agrees: bool
    loosely: bool = False  # only when rounded, or as a bound
    distance: float = 0.0  # in powers of ten
    units: str = ""  # one of UNIT_RELATIONS


UNIT_RELATIONS = ("", "same", "converted", "unwritten", "unknown", "guessed", "clashing")


class Spelling(NamedTuple):
    text: str | None  # None if the draft's style cannot hold the value
    doubt: str = ""  # why a person should look at it first


@dataclass(slots=True, eq=False)
class Value(ABC):
    """A value as a text writes it, from character `start` to `end`."""

    start: int
    end: int
    text: str

    @property
    @abstractmethod
    def kind(self) -> str: ...

    @abstractmethod
    def compare(self, cell: Cell) -> Comparison | None:
        """None if this is not the kind of value that the cell holds."""

    @abstractmethod
    def respell(self, cell: Cell) -> Spelling:
        """The cell's value in this one's unit, scale, precision and style. They are comparable."""

    @abstractmethod
    def as_cell(self) -> Cell: ...

    def with_parts(self, *parts: tuple[int, int, str]) -> str:
        """The text with these (start, end, new) stretches replaced."""
        text = self.text
        for start, end, new in sorted(parts, reverse=True):
            text = text[: start - self.start] + new + text[end - self.start :]
        return text
