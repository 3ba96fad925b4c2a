"""Periods as a text spells them: which one a label names, and the same spelling for another."""

import calendar
import re
from collections.abc import Iterator
from typing import NamedTuple

from factsum.facts.periods import MONTH, MONTHS, PERIOD, YEAR

_ORDINALS = ("first", "second", "third", "fourth")
_NTH = "|".join((*_ORDINALS, "1st|2nd|3rd|4th"))
_LABEL = re.compile(
    rf"""\b(?:{_NTH})[ -](?:fiscal[ ])?(?:quarter|half)
        (?:,?[ ](?:of[ ])?(?:fiscal[ ](?:year[ ])?|[fc]y[ ]?)?{YEAR}|[ ](?:of[ ])?fy[ ]?\d\d)?\b
      | \b(?:q[1-4]|h[12]|{MONTH})[ ](?:of|fiscal)[ ]{YEAR}\b
      | {PERIOD.pattern}""",
    re.IGNORECASE | re.VERBOSE,
)
_FIELD = re.compile(
    rf"""(?:q|(?=\dq))(?P<quarter>\d)q? | (?:h|(?=\dh))(?P<half>\d)h?
      | (?P<nth>{_NTH}) | (?P<month>{MONTH}) | (?P<year>{YEAR}) | (?P<digits>\d\d?)""",
    re.IGNORECASE | re.VERBOSE,
)
_ISO = re.compile(rf"{YEAR}-(?:0[1-9]|1[0-2])(?:-\d\d)?")
_SLASHED = re.compile(r"\d+[./]\d+[./]\d+")  # its day and month could be either way round
_IN_A_YEAR = {"day": 0, "month": 12, "quarter": 4, "half": 2, "year": 1}


class Period(NamedTuple):
    """A field that is not known, or does not apply, is 0. "2024/25" is in the year 2025."""

    year: int = 0
    half: int = 0
    quarter: int = 0
    month: int = 0
    day: int = 0

    @property
    def unit(self) -> str:
        return next(unit for unit in _IN_A_YEAR if getattr(self, unit) or unit == "year")

    @property
    def number(self) -> int | None:
        """Its place among all periods of its length; days, and those with no year, have none."""
        count = _IN_A_YEAR[self.unit]
        return self.year * count + sum(self[1:]) if count and self.year else None

    def may_be(self, other: "Period") -> bool:
        """Both "Q2" and "Q2 2026" may be the second quarter of 2026, but "2026" may not."""
        units = {self.unit, other.unit}
        alike = all(a == b or not (a and b) for a, b in zip(self, other, strict=True))
        return alike and (len(units) == 1 or (self.unit, other.unit) == ("month", "day"))


class Label(NamedTuple):
    start: int
    end: int
    text: str
    period: Period

    def respelled(self, old: Period, new: Period) -> str:
        """This label of `old`, as one of `new`."""
        text, years = self.text, new.year - old.year
        if not new.year and self.period.year:  # the table's columns give no year
            years = int(new < old)
        for unit, start, end, value in reversed([*_fields(text)]):
            wanted = value + years if unit == "year" else getattr(new, unit)
            text = text[:start] + _spelled(text[start:end], unit, wanted, self.text) + text[end:]
        return text


def labels_in(text: str) -> Iterator[Label]:
    for found in _LABEL.finditer(re.sub("[\xa0\u202f]", " ", text)):
        period = period_of(found[0])
        if period and not (period.month and found[0].isalpha() and found[0].islower()):  # "may"
            yield Label(*found.span(), text[found.start() : found.end()], period)


def period_of(name: str) -> Period | None:
    if not _LABEL.fullmatch(name) or _SLASHED.fullmatch(name):
        return None
    return Period(**{unit: value for unit, _, _, value in _fields(name)})


def _fields(label: str) -> Iterator[tuple[str, int, int, int]]:
    """The unit, span and value of each part."""
    lower, iso = label.lower(), iter(("month", "day") if _ISO.fullmatch(label) else ())
    dated, century = re.search(MONTH, lower) and re.search(YEAR, lower), 2000
    for found in _FIELD.finditer(label):
        kind = found.lastgroup or ""
        unit, own = kind, found[kind].lower()
        if kind == "month":
            value = MONTHS.index(own[:3]) + 1
        elif kind == "nth":
            unit = "half" if "half" in lower else "quarter"
            value = int(own[0]) if own[0].isdigit() else _ORDINALS.index(own) + 1
        elif kind == "digits":
            unit = next(iso, "day" if dated else "year")
            value = int(own) + century * (unit == "year")
        else:
            value = int(own)
            century = (value + 1) // 100 * 100 if kind == "year" else century
        yield unit, *found.span(kind), value


def _spelled(old: str, unit: str, value: int, label: str) -> str:
    if old.isdigit():
        padded = unit == "year" or old[0] == "0" or _ISO.fullmatch(label)
        return f"{value % 10 ** len(old):0{len(old)}}" if padded else str(value)
    if old[0].isdigit():
        return ("1st", "2nd", "3rd", "4th")[value - 1]
    new = _ORDINALS[value - 1] if unit != "month" else calendar.month_name[value]
    short = old.title() not in calendar.month_name[:] or re.search(r"May[-'’]", label)
    new = new[:3] if unit == "month" and short else new
    return new.upper() if old.isupper() else new.lower() if old.islower() else new.title()
