"""Dates, months and weekdays in their common spellings."""

import contextlib
import datetime
import math
import re
from dataclasses import dataclass

from factsum.text.english import MONTH_WORDS, MONTHS, WEEKDAYS
from factsum.values.base import Cell, Comparison, Day, Spelling, Value
from factsum.values.numerals import ordinal_ending

_MONTH_NUMBERS = {name[:3].lower(): number for number, name in enumerate(MONTHS, 1)}
_DAY_NUMBERS = {name[:3].lower(): number for number, name in enumerate(WEEKDAYS)}
_WEEKDAY_NAME = "|".join([*WEEKDAYS, "Tues", "Thurs?", *(name[:3] for name in WEEKDAYS)])
OPENING_WORDS = (*MONTH_WORDS, *_WEEKDAY_NAME.split("|"), *(f"{name}s" for name in WEEKDAYS))

_MONTH = rf"(?P<month>{'|'.join(sorted(MONTH_WORDS, key=len, reverse=True))})\b"
_DAY = r"(?P<day>(?:[0-2]?\d|3[01])(?:st|nd|rd|th)?)(?:\b|(?=T\d))"
_YEAR = r"(?P<year>[12]\d{3})"
_SPACE = r"(?:\s*\n[\s>]*|[\s\xa0,.-]{1,3})"
_WEEKDAY = rf"(?:(?P<weekday>{_WEEKDAY_NAME})\.?,?\s+(?:the\s+)?)?"
_BY_DIGIT, _BY_LETTER = (
    [re.compile(rf"{form}(?![-/.,:]?\d|(?!T\d)\w)", re.IGNORECASE | re.ASCII) for form in forms]
    for forms in (
        (
            rf"{_YEAR}[-/.](?P<month>0?[1-9]|1[0-2]|[a-z]{{3}})[-/.]{_DAY}",
            r"(?P<day>\d\d?)(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<year>\d{4}|\d\d)",
            rf"{_DAY}-{_MONTH}-(?P<year>\d\d)",
            rf"{_DAY}(?:\s+of\s+|{_SPACE}){_MONTH}(?:(?:\s+(?:of|in)\s+|{_SPACE}){_YEAR})?",
            rf"{_YEAR}-(?P<month>0[1-9]|1[0-2])",
        ),
        (
            rf"{_WEEKDAY}{_DAY}(?:\s+of\s+|{_SPACE}){_MONTH}(?:{_SPACE}{_YEAR})?",
            rf"{_WEEKDAY}{_MONTH}\.?,?\s+(?:the\s+)?{_DAY}(?:(?:\s+(?:of|in)\s+|[\s,]+){_YEAR})?",
            rf"{_MONTH}(?:\s+of\s+|{_SPACE}){_YEAR}",
            rf"{_MONTH}-(?P<year>\d\d)",
            rf"(?-i:(?=[A-Z])){_MONTH}",
        ),
    )
)
_DAY_NAME = re.compile(rf"(?P<name>{_WEEKDAY_NAME})s?\b", re.IGNORECASE | re.ASCII)
_MORE_THAN_A_NUMBER = re.compile(r"\d+(?:[-/.]\w|[a-z]{2}|[\s,.>-]+[a-z]{2})", re.IGNORECASE)


@dataclass(slots=True, eq=False)
class Date(Value):
    match: re.Match[str]
    day_first: bool | None  # None if that is not known, as in 03/04/1971

    @property
    def is_numeric(self) -> bool:
        """Whether the order of day and month is a matter of custom."""
        return "mark" in self.match.re.groupindex

    @property
    def days(self) -> tuple[Day, ...]:
        parts = self.match.groupdict()
        name, year = parts["month"], int(parts["year"]) if parts.get("year") else None
        month = int(name) if name.isdigit() else _MONTH_NUMBERS.get(name[:3].lower(), 0)
        day = int(parts["day"].rstrip("stndrhSTNDRH")) if parts.get("day") else None
        orders = (True, False) if self.day_first is None else (self.day_first,)
        found = (Day(year, month, day) if first else Day(year, day, month) for first in orders)
        return tuple(dict.fromkeys(d for d in found if 0 < (d.month or 0) < 13 and d.day != 0))

    @property
    def kind(self) -> str:
        return "month" if self.text.isalpha() else "date"

    def as_cell(self) -> Cell:
        days = self.days
        return Cell(
            self.text, self.kind, days=days, weekday=None if days[1:] else _weekday(days[0])
        )

    def compare(self, cell: Cell) -> Comparison | None:
        """The parts that both have must be the same."""
        pairs = [(own, true) for own in self.days for true in cell.days]
        gaps = [gap for pair in pairs if (gap := _days_apart(*pair)) is not None]
        if not gaps:
            return None
        partial = any((a is None) != (b is None) for a, b in zip(*pairs[0], strict=True))
        relation = "unwritten" if partial else "same"
        return Comparison(not min(gaps), partial, math.log10(1 + min(gaps)) / 3, relation)

    def respell(self, cell: Cell) -> Spelling:
        own, true, match = self.days[0], cell.days[0], self.match
        if cell.days[1:] or (self.day_first is None and true.day != true.month):
            return Spelling(None, "the order of day and month is not known")
        if any(a is not None and b is None for a, b in zip(own, true, strict=True)):
            month = MONTHS[true.month - 1] if true.month else None
            text = " ".join(str(part) for part in (true.day, month, true.year) if part)
            return Spelling(text, "the fact is less exact than the text")
        numbers = true._asdict()
        if self.day_first is False:
            numbers |= {"day": true.month, "month": true.day}
        parts = [
            (*match.span(name), self._part(name, number))
            for name, number in numbers.items()
            if match.groupdict().get(name)
        ]
        if not match.groupdict().get("weekday"):
            return Spelling(self.with_parts(*parts))
        if (weekday := _weekday(true)) is None:
            return Spelling(self.with_parts(*parts), "the weekday may have to change too")
        name = _named_like(match["weekday"], WEEKDAYS, weekday)
        return Spelling(self.with_parts(*parts, (*match.span("weekday"), name)))

    def _part(self, name: str, number: int) -> str:
        old, month = self.match[name], self.match["month"]
        if old.isalpha():
            return _named_like(old, MONTHS, number - 1)
        if name == "year":
            return f"{number:04}"[-len(old) :]
        if not old.isdigit():
            return f"{number}{ordinal_ending(number)}"
        padded = (
            month.isdigit() and len(month) == len(self.match.groupdict().get("day", month)) == 2
        )
        return f"{number:02}" if padded or old[0] == "0" else str(number)


@dataclass(slots=True, eq=False)
class Weekday(Value):
    name: str

    @property
    def kind(self) -> str:
        return "weekday"

    def as_cell(self) -> Cell:
        return Cell(self.text, "weekday", weekday=_DAY_NUMBERS[self.name[:3].lower()])

    def compare(self, cell: Cell) -> Comparison | None:
        if cell.weekday is None:
            return None
        return Comparison(cell.weekday == self.as_cell().weekday, cell.kind != "weekday")

    def respell(self, cell: Cell) -> Spelling:
        name = _named_like(self.name, WEEKDAYS, cell.weekday or 0)
        return Spelling(name + self.text[len(self.name) :])


def _named_like(old: str, names: list[str] | tuple[str, ...], index: int) -> str:
    """A month or weekday, in full or cut short as `old` is."""
    if names[index].startswith(old.capitalize()):
        return old
    name = names[index] if old.capitalize() in names else names[index][:3]
    return name.upper() if old.isupper() else name


def _weekday(day: Day) -> int | None:
    with contextlib.suppress(ValueError):
        if day.year and day.year > 99 and day.month and day.day:
            return datetime.date(day.year, day.month, day.day).weekday()
    return None


def _days_apart(own: Day, true: Day) -> float | None:
    """Roughly, by the parts that both have; 0 if those are the same, and None if there are none."""
    gaps = [None if a is None or b is None else a - b for a, b in zip(own, true, strict=True)]
    if gaps[0] and min(own.year or 0, true.year or 0) < 100:
        gaps[0] = (gaps[0] + 50) % 100 - 50
    if gaps == [None] * 3:
        return None
    days = sum((gap or 0) * size for gap, size in zip(gaps, (372, 31, 1), strict=True))
    return abs(days)


def read_date(text: str, at: int) -> Date | Weekday | None:
    """The date, month or weekday that starts at `at`."""
    digit = text[at].isdigit()
    if digit and not _MORE_THAN_A_NUMBER.match(text, at):
        return None
    for pattern in _BY_DIGIT if digit else _BY_LETTER:
        if (match := pattern.match(text, at)) and (date := _checked(match)):
            return date
    match = None if digit else _DAY_NAME.match(text, at)
    if match and (text[at].isupper() or len(match["name"]) > 5):
        return Weekday(at, match.end(), match[0], match["name"])
    return None


def _checked(match: re.Match[str]) -> Date | None:
    parts = match.groupdict()
    date = Date(*match.span(), match[0], match, True)
    if date.is_numeric:
        first, second = int(parts["day"]), int(parts["month"])
        date.day_first = True if first > 12 else False if second > 12 else None
        if max(first, second) > 31 or (parts["mark"] == "." and len(parts["year"]) == 2):
            return None  # a version, perhaps
    is_verb = parts["month"] in ("may", "march") and not parts.get("year")
    return date if date.days and not is_verb else None
