"""Times of day."""

import re
from dataclasses import dataclass

from factsum.values.base import Cell, Comparison, Spelling, Value

_HALF = r"(?P<gap>[ \xa0\u202f]?)(?P<half>[ap](?:\.m\.|\.?m\b))"
_TIME = re.compile(
    rf"""(?P<word>noon|midday|midnight)\b
    |(?P<hour>[01]?\d|2[0-4])(?:(?P<mark>[:.])(?P<minute>[0-5]\d)(?P<seconds>:[0-5]\d(?:\.\d+)?)?)?
     (?:{_HALF}|(?![:.,]?\d|(?!Z\b)\w))""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_WITH_A_COLON = re.compile(r"\d:\d\d ?[ap]m")
_SIDE = re.compile(
    r"\b(?:(?P<opens>from|open(?:s|ing)?(?: \w+)? at)|until|till|(?:clos|shut)\w*(?: \w+)? at) $",
    re.IGNORECASE,
)
OPENING_WORDS = ("noon", "midday", "midnight")
_DAY = 24 * 60


@dataclass(slots=True, eq=False)
class Time(Value):
    match: re.Match[str]
    half: str = ""  # "a" or "p", its own or that of the range that it opens
    side: int | None = None  # the end of opening hours that it gives alone: 1 in "until 9 pm"

    @property
    def kind(self) -> str:
        return "time"

    @property
    def minutes(self) -> tuple[int, ...]:
        """Of the day. "5:45" may be in the morning or in the afternoon."""
        if word := self.match["word"]:
            return (0 if word.lower() == "midnight" else _DAY // 2,)
        hour, minute = int(self.match["hour"]), int(self.match["minute"] or 0)
        if self.half and hour <= 12:
            return ((hour % 12 + 12 * (self.half == "p")) * 60 + minute,)
        either = 0 < hour < 12 and self.match["hour"][0] != "0"
        return tuple((hour * 60 + minute + more) % _DAY for more in (0, _DAY // 2)[: 1 + either])

    @property
    def _second(self) -> int | None:
        return int(self.match["seconds"][1:3]) if self.match["seconds"] else None

    def as_cell(self) -> Cell:
        return Cell(self.text, "time", minute=self.minutes[0], second=self._second)

    def compare(self, cell: Cell) -> Comparison | None:
        if cell.ends and self.side is not None:
            return self.compare(cell.ends[self.side])
        if cell.minute is None:
            ends = (self.compare(end) for end in cell.ends)
            return next(
                (found._replace(loosely=True) for found in ends if found and found[0]), None
            )
        gap = min(abs(own - cell.minute) for own in self.minutes)
        seconds = {self._second, cell.second} - {None}
        return Comparison(gap == 0 and len(seconds) < 2, distance=min(gap, _DAY - gap) / 400)

    def respell(self, cell: Cell) -> Spelling:
        cell = cell.ends[self.side or 0] if cell.ends else cell
        match, (hour, minute) = self.match, divmod(cell.minute or 0, 60)
        half = "ap"[hour >= 12]
        if match["word"]:
            return Spelling(f"{hour % 12 or 12}{f':{minute:02}' * bool(minute)}{half}m")
        twelve = self.half or (len(match["hour"]) == 1 and abs(self.minutes[-1] - hour * 60) < 240)
        padded = match["hour"][0] == "0" or (not twelve and len(match["hour"]) == 2)
        text = f"{(hour % 12 or 12) if twelve else hour:0{1 + padded}}"
        if minute or match["mark"] == ":" or match["minute"] == "00":  # "7.30pm" becomes "8pm"
            dotted = match["half"] in ("am", "pm") and not match["gap"]
            british = dotted and not _WITH_A_COLON.search(
                match.string, max(0, self.start - 999), self.end + 999
            )
            text += f"{match['mark'] or ('.' if british else ':')}{minute:02}"
        if match["seconds"]:
            text += f":{cell.second or 0:02}"
        if old := match["half"]:
            text += match["gap"] + (half.upper() if old[0].isupper() else half) + old[1:]
        elif self.half and half != self.half:
            text += f"{half}m"
        return Spelling(text)


def read_time(text: str, at: int, half: str = "") -> Time | None:
    """The time that starts at `at`. A bare "7" or "7.30" is one only with a `half` to go by."""
    match = _TIME.match(text, at)
    if not match or not (match["word"] or match["half"] or match["mark"] == ":" or half):
        return None
    lead = _SIDE.search(text, max(0, at - 30), at)
    side = None if lead is None else int(not lead["opens"])
    return Time(at, match.end(), match[0], match, (match["half"] or half)[:1].lower(), side)
