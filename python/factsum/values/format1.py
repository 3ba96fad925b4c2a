"""How editors of format 1 see a value. They were trained on these answers, so none may change.

This only names a cell's kind for the network. What the cell means is for `cells.py` to say.
"""

import re
from typing import Literal

from factsum.text.english import MONTH_WORDS, SMALL_NUMBERS, TENS

SlotKind = Literal["name", "number", "quantity", "year", "date"]
SLOT_KINDS: tuple[SlotKind, ...] = ("name", "number", "quantity", "year", "date")


def _spellings(table: str) -> frozenset[str]:
    """ "+" takes a plural, and "_" is a space."""
    forms = {
        form.replace("_", " ").replace("+", "" if plural else "s")
        for entry in table.split()
        for plural in ("", "s")
        for form in (entry.replace("+", plural), entry.replace("+", plural, 1))
    }
    return frozenset(forms | {re.sub(r"(met|lit)re", r"\1er", form) for form in forms})


_UNMASKED = _spellings(  # a number in one of these units has the slot of a name
    "mah wh kwh kcal calorie+ volt+ hz khz mhz ghz rpm db decibel+ megapixel+"
)
UNITS = _UNMASKED | _spellings(
    """mm millimetre+ cm centimetre+ m metre+ km kms kilometre+ inch inches ft foot feet yd yard+
    mile+ mg milligram+ g gram+ kg kgs kilogram+ kilo+ tonne+ ton+ oz ounce+ lb lbs m2 m² sqm
    square_metre+ sq_m km2 km² square_kilometre+ square_km sq_km ha hectare+ square_feet sq_ft
    acre+ square_mile+ ml cc millilitre+ cubic_centimetre+ litre+ cubic_inches km/h kmh kph
    kilometre+_per_hour mph mile+_per_hour knot+ km/s km/sec kmps km_per_second+ km_per_sec+
    kilometre+_per_second+ kilometre+_a_second second+ min mins minute+ hour+ day+ week+ month+
    year+ % percent per_cent kelvin+ degrees_kelvin °c degrees_celsius °f degrees_fahrenheit mb gb
    tb watt+ kw kilowatt+ hp horsepower $ usd dollar+ € eur euro+ £ gbp ¥ yen"""
)
_NUMBER = re.compile(
    rf"""(?P<sign>[-−](?=[$€£¥\d]))?(?:(?P<currency>[$€£¥])[ ]?)?
    (?!0\d)(?![\d,.]{{27}})
    (?P<digits>(?:\d{{1,3}}(?:,\d{{3}})+|\d+)(?:\.\d+)?(?:e[-+]?\d{{1,2}}\b)? | \.\d+
      | (?a:(?:{"|".join(TENS)})(?:[- ](?:{"|".join(SMALL_NUMBERS[1:10])}))?)\b
      | (?a:{"|".join(SMALL_NUMBERS)})\b)
    (?:[ ]?(?P<scale>thousand|[mb]illion|trillion|[mb]n|(?<=\d)(?-i:k)|(?(currency)m|(?!)))\b)?
    (?:[ -]?(?P<bracket>\()?(?P<unit>{"|".join(map(re.escape, sorted(UNITS)))})(?(bracket)\)))?""",
    re.VERBOSE | re.IGNORECASE,
)
_MONTH = rf"(?P<month>(?a:{'|'.join(sorted(MONTH_WORDS))}))\b"
_DAY, _YEAR = r"(?:0?[1-9]|[12]\d|3[01])(?:st|nd|rd|th)?\b", r"[12]\d{3}"
_SHORT_MONTHS = "|".join(word for word in sorted(MONTH_WORDS) if len(word) == 3)
_SMALL, _ANY = r"(?:0?[1-9]|1[0-2])", r"(?:0?[1-9]|[12]\d|3[01])"
_DATES = (
    rf"{_YEAR}[-/.](?:{_SMALL}|{_SHORT_MONTHS})[-/.]{_DAY}(?: 00:00(?::00)?Z?)?",
    *(
        rf"(?:{_ANY}{mark}{_SMALL}|{_SMALL}{mark}{_ANY}){mark}{year}"
        for mark, year in (("-", r"(?:\d\d){1,2}"), ("/", r"(?:\d\d){1,2}"), (r"\.", r"\d{4}"))
    ),
    rf"{_DAY}(?: of |[ ,.-]+){_MONTH}(?P<year>(?: (?:of|in) |[ ,.-]+){_YEAR})?",
    rf"{_MONTH}\.?,? (?:the )?{_DAY}(?P<year>(?: (?:of|in) |[ ,]+){_YEAR})?",
    rf"{_MONTH}(?: of |[ ,.]+)(?P<year>{_YEAR})",
)
_DATE_FORMS = [re.compile(form, re.IGNORECASE) for form in _DATES]


def value_kind(text: str) -> SlotKind:
    """The kind of value that the whole of `text` is. Its white space is single spaces."""
    for match in filter(None, (form.fullmatch(text) for form in _DATE_FORMS)):
        if match.groupdict().get("month") not in ("may", "march") or match["year"]:
            return "date"
    if not (number := _NUMBER.fullmatch(text)):
        return "name"
    if number["currency"] or number["unit"]:
        return "quantity"
    digits = number["digits"]
    plain = len(digits) == 4 and digits[0].isdigit() and not (number["sign"] or number["scale"])
    return "year" if plain and 1500 <= float(digits) <= 2100 else "number"


def is_unmasked(text: str) -> bool:
    number = _NUMBER.fullmatch(text)
    return bool(number and not number["currency"] and (number["unit"] or "").lower() in _UNMASKED)
