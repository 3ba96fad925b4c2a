"""Dates in their common spellings."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from factsum.text.english import MONTH_WORDS, MONTHS

_MONTH_NUMBERS = {name[:3].lower(): number for number, name in enumerate(MONTHS, 1)}
_MONTH = rf"(?P<month>(?a:{'|'.join(sorted(MONTH_WORDS, key=len, reverse=True))}))\b"
_DAY = r"(?P<day>(?:[0-2]?\d|3[01])(?:st|nd|rd|th)?)\b"
_YEAR = r"(?P<year>[12]\d{3})"
_NUMERIC = r"(?P<day>\d\d?)(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<year>\d{4}|\d\d)"
_PATTERNS = [
    re.compile(rf"(?<![\w/-])(?<!\d[.,]){pattern}(?![-/.,]?\d|\w)", re.IGNORECASE)
    for pattern in (
        rf"{_YEAR}[-/.](?P<month>0?[1-9]|1[0-2]|[a-z]{{3}})[-/.]{_DAY}(?:[T ]00:00(?::00)?Z?)?",
        _NUMERIC,
        rf"{_DAY}(?:\s+of\s+|[\s,.-]+){_MONTH}(?:(?:\s+(?:of|in)\s+|[\s,.-]+){_YEAR})?",
        rf"{_MONTH}\.?,?\s+(?:the\s+)?{_DAY}(?:(?:\s+(?:of|in)\s+|[\s,]+){_YEAR})?",
        rf"{_MONTH}(?:\s+of\s+|[\s,.]+){_YEAR}",
    )
]
_MORE_THAN_A_NUMBER = re.compile(
    rf"\d+(?:[-/.]\w|[a-z]{{2}}|\s+of|[\s,.-]+{_MONTH})", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class Date:
    year: int | None
    month: int
    day: int | None
    match: re.Match[str]  # its spelling

    @property
    def is_ambiguous(self) -> bool:
        """Whether day and month could be the other way round, as in 03/04/1971."""
        return "mark" in self.match.re.groupindex and self.day is not None and self.day <= 12

    def agrees_with(self, other: "Date") -> bool:
        """Whether the parts that both dates have are the same."""
        if self.year is not None and other.year is not None:
            span = 100 if min(self.year, other.year) < 100 else 10000
            if (self.year - other.year) % span:
                return False
        swapped = (self.month, self.day) == (other.day, other.month)
        if swapped and (self.is_ambiguous or other.is_ambiguous):
            return True
        return self.month == other.month and (
            not self.day or not other.day or self.day == other.day
        )

    def respell(self, new: "Date") -> str | None:
        """`new` in this date's style; None if that needs a part, or an order, that is not known."""
        if self.is_ambiguous or new.is_ambiguous:
            return None
        if (self.day and not new.day) or (self.year is not None and new.year is None):
            return None
        match = self.match
        parts = {"day": new.day, "month": new.month, "year": new.year}
        if "mark" in match.re.groupindex and int(match["month"]) > 12:
            parts |= {"day": new.month, "month": new.day}
        present = [name for name in parts if match.groupdict().get(name)]
        padded = match["month"].isdigit() and len(match["month"]) == len(match["day"]) == 2
        text, at = "", match.start()
        for name in sorted(present, key=match.start):
            text += match.string[at : match.start(name)]
            text += _respell_part(match[name], parts[name] or 0, name, padded)
            at = match.end(name)
        return text + match.string[at : match.end()]


def _respell_part(old: str, number: int, part: str, padded: bool) -> str:
    if old.isalpha():
        name = MONTHS[number - 1] if old.capitalize() in MONTHS else MONTHS[number - 1][:3]
        return name.upper() if old.isupper() else name
    if part == "year":
        return str(number)[-len(old) :]
    if not old.isdigit():
        endings = {1: "st", 2: "nd", 3: "rd", 21: "st", 22: "nd", 23: "rd", 31: "st"}
        return f"{number}{endings.get(number, 'th')}"
    return f"{number:02}" if padded or old[0] == "0" else str(number)


def find_dates(text: str, starts: Iterable[int]) -> Iterator[tuple[int, int, Date]]:
    """The (start, end, date) of each date that begins at one of `starts`. They may overlap."""
    for start in starts:
        if text[start].isdigit() and not _MORE_THAN_A_NUMBER.match(text, start):
            continue
        for pattern in _PATTERNS:
            if (match := pattern.match(text, start)) and (date := _read(match)):
                yield start, match.end(), date


def parse_date(text: str) -> Date | None:
    """The date that is the whole of `text`."""
    matches = (pattern.fullmatch(text) for pattern in _PATTERNS)
    return next((_read(match) for match in matches if match), None)


def _read(match: re.Match[str]) -> Date | None:
    parts = match.groupdict()
    day = (
        int(parts["day"].rstrip("stndrhSTNDRH"))
        if parts.get("day") and parts["day"].isascii()
        else None
    )
    name = parts["month"]
    month = int(name) if name.isdigit() else _MONTH_NUMBERS.get(name[:3].lower(), 0)
    if month > 12 and day is not None:
        day, month = month, day
    is_verb = name in ("may", "march") and not parts["year"]
    is_version = parts.get("mark") == "." and len(parts["year"]) == 2
    if is_verb or is_version or not 1 <= month <= 12 or not (day is None or 1 <= day <= 31):
        return None
    return Date(int(parts["year"]) if parts["year"] else None, month, day, match)
