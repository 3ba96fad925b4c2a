"""Numbers as people write them: separators, scales, units and number words."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from factsum.text.english import NUMBER_WORDS, SMALL_NUMBERS, TENS


class Unit(NamedTuple):
    dimension: str
    size: Decimal


# A line is a dimension; an entry is a size and its spellings. "+" marks a word that takes a plural.
_UNIT_TABLE = """
length: 0.001 mm millimetre+; 0.01 cm centimetre+; 1 m metre+; 1000 km kms kilometre+; \
0.0254 inch inches; 0.3048 ft foot feet; 0.9144 yd yard+; 1609.344 mile+
mass: 0.001 mg milligram+; 1 g gram+; 1000 kg kgs kilogram+ kilo+; 1000000 tonne+ ton+; \
28.349523125 oz ounce+; 453.59237 lb lbs
area: 1 m2 m² sqm square_metre+ sq_m; 1000000 km2 km² square_kilometre+ square_km sq_km; \
10000 ha hectare+; 0.09290304 square_feet sq_ft; 4046.8564224 acre+; 2589988.11 square_mile+
volume: 0.001 ml cc millilitre+ cubic_centimetre+; 1 litre+; 0.016387064 cubic_inches
speed: 1 km/h kmh kph kilometre+_per_hour; 1.609344 mph mile+_per_hour; 1.852 knot+; \
3600 km/s km/sec kmps km_per_second+ km_per_sec+ kilometre+_per_second+ kilometre+_a_second
time: 1 second+; 60 min mins minute+; 3600 hour+; 86400 day+; 604800 week+
age: 1 month+; 12 year+
share: 1 % percent per_cent
kelvin: 1 kelvin+ degrees_kelvin
celsius: 1 °c degrees_celsius
fahrenheit: 1 °f degrees_fahrenheit
data: 1 mb; 1000 gb; 1000000 tb
charge: 1 mah
energy: 1 wh; 1000 kwh
food energy: 1 kcal calorie+
voltage: 1 volt+
frequency: 1 hz; 1000 khz; 1000000 mhz; 1000000000 ghz
rotation: 1 rpm
loudness: 1 db decibel+
resolution: 1 megapixel+
power: 1 watt+; 1000 kw kilowatt+; 745.7 hp horsepower
dollar: 1 $ usd dollar+
euro: 1 € eur euro+
sterling: 1 £ gbp
yen: 1 ¥ yen
"""


def _read_units() -> dict[str, Unit]:
    units = {}
    for line in _UNIT_TABLE.strip().splitlines():
        dimension, entries = line.split(": ")
        for size, *spellings in map(str.split, entries.split(";")):
            for spelling in spellings:
                for plural in ("", "s"):
                    for form in (spelling.replace("+", plural), spelling.replace("+", plural, 1)):
                        name = form.replace("_", " ").replace("+", "" if plural else "s")
                        unit = Unit(dimension, Decimal(size))
                        units[name] = units[re.sub(r"(met|lit)re", r"\1er", name)] = unit
    return units


UNITS = _read_units()
SCALES = {"thousand": 3, "k": 3, "million": 6, "mn": 6, "billion": 9, "bn": 9, "trillion": 12}

_YEAR = r"(?:1[5-9]|20)\d\d"  # two of these may stand either side of a dash
_NUMBER = re.compile(
    rf"""(?<![\w.,])(?:(?<!\w[-/–:])|(?<=\b{_YEAR}[-–])(?={_YEAR}\b))
    (?P<sign>[-−](?=[$€£¥\d]))?(?:(?P<currency>[$€£¥])[ ]?)?
    (?P<digits>(?:\d{{1,3}}(?:,\d{{3}})+|\d+)(?:\.\d+)?(?:e[-+]?\d{{1,2}}\b)? | \.\d+
      | (?a:(?:{"|".join(TENS)})(?:[- ](?:{"|".join(SMALL_NUMBERS[1:10])}))?)\b
      | (?a:{"|".join(SMALL_NUMBERS)})\b)
    (?:(?![.,:/–-]?\d)|(?<=\b{_YEAR})(?=[-–]{_YEAR}\b))
    (?:[ \xa0]?(?P<scale>thousand|[mb]illion|trillion|[mb]n|(?<=\d)(?-i:k)|(?(currency)m|(?!)))\b)?
    (?:[ \xa0-]?(?P<bracket>\()?
       (?P<unit>{"|".join(re.escape(name) for name in sorted(UNITS, key=len, reverse=True))})
       (?!\w)(?(bracket)\)))?
    (?!\w)""",
    re.VERBOSE | re.IGNORECASE,
)
_HEDGE = re.compile(
    r"(?:\b(?:about|around|roughly|approximately|approx\.|some|circa|nearly|almost)|~"
    r"|\b(?P<above>over|more than|at least)|\b(?P<below>under|less than|fewer than))\s*$",
    re.IGNORECASE,
)
_MOST_DIGITS = 26  # longer runs of digits are identifiers


@dataclass(frozen=True, slots=True)
class Quantity:
    digits: str  # as written, before any scale
    value: Decimal
    scale: int  # a power of ten
    unit: Unit | None
    hedge: str = ""  # "about", "above", "below" or none
    digits_at: int = 0  # where the digits start in the text that was searched

    @property
    def is_year(self) -> bool:
        return self.unit is None and len(self.digits) == 4 and 1500 <= self.value <= 2100

    def in_unit_of(self, written: "Quantity") -> Decimal | None:
        """This value in the unit that `written` uses; None if they measure different things."""
        if self.unit is None or written.unit is None or self.unit == written.unit:
            return self.value
        if self.unit.dimension != written.unit.dimension:
            return None
        return self.value * self.unit.size / written.unit.size

    @property
    def slack(self) -> Decimal:
        """How far the true value may lie from this one: half its last digit, or more if hedged."""
        if self.hedge and not self.is_year:
            return abs(self.value) / (10 if self.hedge == "about" else 4)
        last_digit = self.scale - len(self.digits.partition(".")[2])
        return Decimal(5 if self.value else 0).scaleb(last_digit - 1)

    def agrees_with(self, fact: "Quantity") -> bool:
        """Whether this is `fact` at the precision at which this is written."""
        true = fact.in_unit_of(self)
        if true is None or true == self.value:
            return true is not None
        wrong_side = "below" if true > self.value else "above"
        return self.hedge != wrong_side and abs(true - self.value) <= self.slack

    def respell(self, value: Decimal, *, exact: bool) -> str | None:
        """Digits for `value` in this one's style; None if its scale does not suit the value."""
        value = abs(value).scaleb(-self.scale)
        if self.scale and not Decimal("0.1") <= value < 1000:
            return None
        if self.digits[0].isalpha() and value == int(value) and value < len(SMALL_NUMBERS):
            word = SMALL_NUMBERS[int(value)]
            return word.capitalize() if self.digits[0].isupper() else word
        places = len(self.digits.partition(".")[2])
        needed = max(0, -int(value.normalize().as_tuple().exponent))
        if exact and not self.scale:
            places = max(places, needed)
        else:  # three significant digits, unless fewer are enough
            places = max(places, min(needed, max(0, 2 - value.adjusted())))
        value = (value.scaleb(places).to_integral_value(ROUND_HALF_UP)).scaleb(-places)
        grouped = "," in self.digits or (abs(self.value) < 1000 and value >= 10000)
        return f"{value:{',' if grouped else ''}.{places}f}"


def find_quantities(text: str, starts: Iterable[int]) -> Iterator[tuple[int, int, Quantity]]:
    """The (start, end, quantity) of each number that begins at one of `starts`."""
    end = 0
    for start in starts:
        match = _NUMBER.match(text, start) if start >= end else None
        if match and (quantity := _read(match)):
            end = match.end()
            yield start, end, quantity


def parse_quantity(text: str) -> Quantity | None:
    """The quantity that is the whole of `text`. "007" is a code, not a number."""
    match = _NUMBER.fullmatch(text)
    return _read(match) if match else None


def _read(match: re.Match[str]) -> Quantity | None:
    digits = match["digits"]
    if len(digits) > _MOST_DIGITS or (digits[0] == "0" and digits[1:2].isdigit()):
        return None
    if digits[0].isalpha():
        value = Decimal(sum(NUMBER_WORDS[word] for word in re.split("[- ]", digits.casefold())))
    else:
        value = Decimal(digits.replace(",", ""))
    scale = SCALES.get(match["scale"].casefold(), 6) if match["scale"] else 0
    unit = UNITS.get((match["currency"] or match["unit"] or "").casefold())
    found = _HEDGE.search(match.string, max(0, match.start() - 16), match.start())
    hedge = (found.lastgroup or "about") if found else ""
    value = (-value if match["sign"] else value).scaleb(scale)
    return Quantity(digits, value, scale, unit, hedge, match.start("digits"))
