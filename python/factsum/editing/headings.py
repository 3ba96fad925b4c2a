"""A column's heading as a sentence says it. Its unit goes to the value: "fee_gbp", 26 is "£26"."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from factsum.checking.claims import Claim
from factsum.checking.entities import cased_words, entity_of
from factsum.text import english
from factsum.values import units

_BARE_NUMBER = re.compile(r"[-−+]?\d[\d,]*(?:\.\d+)?")
_BRACKETS = re.compile(r"(.*?\w)[\s_]*[(\[](?:in[ _])?([^()\[\]]+)[)\]]\s*")
_PER_PERIOD = re.compile(
    r"\s*/\s*(?=(?:s|h|sec|min|hr|hour|day|night|wk|week|mo|month|yr|year|kg|km|l|m2|unit|user"
    r"|seat|person|head)\b)",
    re.IGNORECASE,
)
_SIGNS = {"usd": "$", "gbp": "£", "eur": "€", "inr": "₹"}
_SCALE_WORDS = {size: word for at in (4, 0) for word, size in units.SCALE_SERIES[at].items()}
_TIME_WORDS = {1: "second", 60: "minute", 3600: "hour", 86400: "day", 604800: "week"}
_TIME_WORDS |= {2628000: "month", 31536000: "year"}
_SYMBOLS = {
    symbol.lower(): symbol
    for symbol in "kB MB GB TB KiB MiB GiB Mbps Gbps mAh Wh kWh GWh kW Hz kHz GHz dB kPa".split()  # noqa: SIM905
} | {"pct": "%", "percent": "%", "percentage": "%", "c": "°C", "f": "°F", "l": "L", "w": "W"}
_SYMBOLS |= {"v": "V", "m2": "m²", "m3": "m³", "km2": "km²", "sqft": "sq ft", "kmh": "km/h"}
_SYMBOLS |= {"mwh": "MWh", "mhz": "MHz", "mpa": "MPa", "deg": "degrees"}
# These also label, or name a date's part or a rate's period: "vitamin_c", "age_min", "price_month".
# They are units only beside a word for what they measure.
_UNSURE = re.compile(r"[a-z]|min|in|mo|wk|yr|hr|second|minute|hour|day|week|month|year")
_MEASURED = {
    "time": r".*(?:time|timeout|life)|ttl|duration|delay|interval|period|notice|term|validity|wait"
    r"|latency|retention|warranty|guarantee|lease|window|trial|expiry",
    "temperature": r"temp|temperature|melting|boiling|freezing",
    "length": r".*(?:length|width|height|depth)|distance|diameter|radius|elevation|altitude|range",
    "mass": r"weight|mass|payload",
    "volume": r"volume|capacity",
    "power": r"power|output",
    "voltage": r"voltage",
}
_NEVER_UNITS = frozenset(("bar", "pa", "ps", "ma", "mp", "au", "bp", "sf", "ac", "ah", "cc", "kr"))
_BEFORE_UNITS = frozenset(("in", "within", "after", "before", "every", "over", "under"))
_PRICES = frozenset(("price", "cost", "rent", "fare", "fee"))
_SHARES = _PRICES | {"rate", "ratio", "share", "margin", "discount", "growth", "yield", "tax"}
_SHORT = {"max": "maximum", "avg": "average", "qty": "quantity", "amt": "amount"}
_SHORT |= {"est": "estimated", "addr": "address"}
_STATISTICS = frozenset(("maximum", "minimum", "average", "median"))


class Heading(NamedTuple):
    words: tuple[str, ...]
    value: str


def heading_of(claim: Claim, capitals: Collection[str]) -> Heading:
    """`capitals` are the words that the draft writes in capitals."""
    value = entity_of(claim.fact.object)
    name, aside = claim.fact.predicate, ""
    if bracketed := _BRACKETS.fullmatch(name):
        name, aside = bracketed.groups()
    # Of a path, such as "Planet/mass", the last part is the heading.
    shouted = name.isupper() and len(name) > 3
    words = cased_words(_PER_PERIOD.sub(" per ", name).rpartition("/")[2], shouted)
    words += re.findall("[$€£¥₹]$", name)
    text, bare = value.surface, bool(_BARE_NUMBER.fullmatch(value.surface))
    if aside and _names_unit(aside) and (bare or not re.search(r"/|\bper\b", aside)):
        if bare:
            text = _money(text, _parts(aside)) or _measure(text, aside.replace("_", " "))
        aside = ""
    elif bare or value.kind == "quantity":
        words, measured = _without_unit(words, text)
        text = measured if bare else text
        text = re.sub(r"\b[a-z]{2}$", lambda unit: _as_written(unit[0], name), text)
    unsure = bare and text == value.surface and {"per", "percentage"}.isdisjoint(words)
    if not words or (claim.predicate.unit and unsure):
        words, text = list(claim.predicate.words), claim.object.surface
    spelled = [_cased(word, capitals) for word in _written_out(words, bare)]
    return Heading((*spelled, *(["(", aside.replace("_", " "), ")"] if aside else [])), text)


def _as_written(unit: str, heading: str) -> str:
    """Case tells "Nm" from "nm"."""
    last = re.split(r"[\W_]", heading)[-1]
    return last if last.lower() == unit and not last.isupper() else unit


def _parts(text: str) -> list[str]:
    return re.findall(r"[$€£¥₹%]|°?[^\W_]+", text)


def _names_unit(text: str) -> bool:
    """Unlike "first year" or "Zone A"."""
    named = (units.units_named(part) or _scale(part) or part == "per" for part in _parts(text))
    return bool(units.units_named(text.replace("_", " "))) or (bool(_parts(text)) and all(named))


def _without_unit(words: list[str], number: str) -> tuple[list[str], str]:
    """The unit is last, or stands before a rate's period: "price_usd_per_night"."""
    rate = words.index("per", 1) if "per" in words[1:] and "cent" not in words else len(words)
    for end in dict.fromkeys((len(words), rate)):
        for start in range(max(1, end - 2), end):
            if words[start - 1] != "per" and (
                said := _said(words[:start], words[start:end], number)
            ):
                head, text = said
                return [*head[: -1 if "in" in head[1:][-1:] else None], *words[end:]], text
    return words, number


def _said(head: list[str], unit: list[str], number: str) -> tuple[list[str], str] | None:
    """The heading's words and the value, if `unit` is one."""
    if len(head[-1]) > 1 and (money := _money(number, unit)):
        return head, money
    name = " ".join(unit)
    if not _is_unit(name, head):
        return None
    kinds = {found.dimension for found in units.units_named(name)}
    if "share" in kinds:
        if name != "%" and re.fullmatch(r"0\.\d+", number):  # the column may hold fractions
            return [*head, "percentage"], number
        unsaid = name != "%" and head[-1] not in _SHARES
        return [*head, *["percentage"] * unsaid], _measure(number, name)
    if head[1:] and (money := _money(number, head[-1:])):  # "cost_usd_kwh"
        return [*head[:-1], "per", _symbol(name)], money
    if head[-1] in _PRICES and kinds & {"mass", "area", "volume", "length", "data", "energy"}:
        return [*head, "per", _symbol(name)], number
    if head[1:] and head[-1] != "in" and _is_unit(head[-1], head[:-1]):  # "dose_mg_kg"
        return head[:-1], f"{number} {_symbol(head[-1])}/{_symbol(name)}"
    return head, _measure(number, name)


def _is_unit(word: str, head: Sequence[str]) -> bool:
    word = word.lower()
    found = units.units_named(word) + units.units_named(word.upper())
    if word in _NEVER_UNITS:
        return False
    # "sick days" and "opening hours" are things that are counted.
    if _UNSURE.fullmatch(word) or (word in ("hours", "days", "weeks", "years") and not head[1:]):
        cues = (_MEASURED.get(unit.dimension, "") for unit in found[: 1 if word == "m" else None])
        return any(re.fullmatch(cue, other) for cue in cues for other in head)
    plain = head[-1] not in english.FUNCTION_WORDS or (head[-1] in _BEFORE_UNITS and bool(head[1:]))
    return plain and bool(found or word in _SYMBOLS)


def _scale(word: str) -> int | None:
    word = word.lower()
    return 1000 if word in ("000", "000s") else units.scale_named(word.removesuffix("s"))


def _money(number: str, words: Sequence[str]) -> str | None:
    """If the words are a currency, alone or with a scale."""
    codes = [
        word.lower()
        for word in words
        if word.lower() in units.CURRENCY_SIGNS | {"$"}
        and any(unit.currency for unit in units.units_named(word))
    ]
    scales = [_SCALE_WORDS.get(_scale(word) or 0) for word in words if word.lower() not in codes]
    if len(codes) != 1 or len(scales) > 1 or None in scales:
        return None
    sign, digits = re.findall(r"([-−+]?)(.*)", number)[0]
    if not scales and re.search(r"\.\d$", digits):
        digits += "0"
    code = _SIGNS.get(codes[0], codes[0])
    lead = f"{code.upper()} " if code.isalpha() else code
    return " ".join([sign + lead + digits, *filter(None, scales)])


def _measure(number: str, unit: str) -> str:
    times = [u for u in units.units_named(unit)[:1] if u.dimension == "time" and u.size >= 1]
    if times and " " not in unit:
        unit = _TIME_WORDS[int(times[0].size)] + "s" * (number != "1")
    elif not units.units_named(unit) and (scale := _scale(unit)):
        unit = _SCALE_WORDS.get(scale, unit)
    unit = _symbol(unit)
    return number + unit if unit == "%" else f"{number} {unit}"


def _symbol(unit: str) -> str:
    return _SYMBOLS.get(unit.lower(), unit) if unit.islower() or unit in ("C", "F") else unit


def _written_out(words: list[str], is_number: bool) -> list[str]:
    if len(words) < 2:
        return words
    words = [_SHORT.get(word, word) for word in words]
    if words[0] == "min" and "per" not in words[:2]:
        words[0] = "minimum"
    if len(words[-1]) == 1:  # a label, or else a unit that cannot be told
        words[-1] = words[-1].upper()
    if words[-1] in ("no", "num", "nr"):
        words[-1] = "number"
    if is_number and words[0] in ("n", "num", "nb", "nr", "no") and words[-1].endswith("s"):
        words[: 2 if words[1] == "of" else 1] = ["number", "of"]
    if words[-1] in _STATISTICS and english.FUNCTION_WORDS.isdisjoint(words):
        words.insert(0, words.pop())
    return words


def _cased(word: str, capitals: Collection[str]) -> str:
    if word in english.CALENDAR:
        return word.capitalize()
    return word.upper() if word.upper() in capitals and word not in english.FUNCTION_WORDS else word
