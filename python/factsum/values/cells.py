"""A fact's value, read with what its predicate says of unit, scale and type."""

import functools
import re
from dataclasses import replace
from decimal import Decimal

from factsum.values import units
from factsum.values.base import Amount, Cell
from factsum.values.clock import Time
from factsum.values.contacts import digits_of
from factsum.values.dates import Date
from factsum.values.scanning import find_values
from factsum.values.units import Unit
from factsum.values.versions import version_in

_HUMP = re.compile(
    r"(?<=[a-z\d])(?=[A-Z][a-z]|[A-Z]{2})|(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})"
)
_TOKEN = re.compile(r"°?[^\W_]+[²³]?|[%$€£¥₹/]")
_LIMITS = re.compile(
    r"\b(?:m(?:in|ax)(?:imum)?|limit|lim|cap|threshold|floor|ceiling|over|above|under|below)\b"
)
_VERSIONS = re.compile(r"\b(?:version|ver|msrv|firmware|sdk|requires|python|node|kernel)\b")
_PHONES = re.compile(r"\b(?:(?:tele)?phone|tel|fax|mobile|hotline|helpline|toll free|whatsapp)\b")
_PER = ("per", "/")
# In a predicate these may be plain words, or the period of a rate: "min_age", "price_month".
_DOUBTFUL = re.compile(
    r"[a-z]|min|sec|second|minute|hour|day|week|month|year|hr|wk|mo|yr|in|bar|pa|ps|ma|mp|au|bp|sf"
)
_COUNTED = re.compile(
    r" ([a-z]{2,}s)(?: (?:per|an?) [a-z ]+|/[a-z]+)?"
    r"|(?: per | an? | ?/ ?)[a-z/ ]+| (?:p\.?a\.?|pcm|pw|each)"
)
_ZONE = re.compile(r"|Z|[-+]\d\d:?\d\d| [A-Z]{3,4}")
_LOOSE_HOURS = re.compile(r"(?<=\d:)0(?=-|$)")  # "8:0-15:0"
_LONGEST = 80  # characters of a typed value


@functools.lru_cache(maxsize=1 << 14)
def predicate_words(predicate: str) -> tuple[str, ...]:
    return tuple(word.lower() for word in _TOKEN.findall(_HUMP.sub(" ", predicate)))


@functools.lru_cache(maxsize=1 << 14)
def read_cell(text: str, predicate: str = "") -> Cell:
    if len(text) > _LONGEST:
        return Cell(text)
    words = predicate_words(predicate)
    name = " ".join(words)
    cell = _typed(text)
    if cell.kind != "date" and (version := version_in(text, expected=bool(_VERSIONS.search(name)))):
        return Cell(text, "version", cell.amounts, version=version)
    if re.fullmatch(r"\+?\d[\d ]{6,}", text) and (" " in text or _PHONES.search(name)):
        cell = replace(cell, phone=digits_of(text))
    periods = {units.PERIODS[word] for word in words if word in units.PERIODS}
    if len(periods) == 1 and not cell.period:
        cell = replace(cell, period=periods.pop())
    ends = tuple(replace(_with_hints(end, words), is_limit=True) for end in cell.ends)
    return replace(_with_hints(cell, words), ends=ends, is_limit=bool(_LIMITS.search(name)))


def _typed(text: str) -> Cell:
    """The cell, if one value is the whole of it."""
    plain = _LOOSE_HOURS.sub("00", text.removeprefix("~").removeprefix("mailto:"))
    values = find_values(plain.capitalize() if plain.isalpha() else plain)
    whole = [value for value in values if value.start == 0]
    if not whole:
        return Cell(text)
    value, rest = whole[-1], plain[whole[-1].end :]
    cell = replace(value.as_cell(), text=plain if rest else value.text)
    time = values[1] if isinstance(value, Date) and values[1:] else None
    if isinstance(time, Time) and _ZONE.fullmatch(plain, time.end):
        return replace(cell, minute=time.minutes[0] or None)  # at midnight, it is only a date
    if not rest or (cell.minute is not None and _ZONE.fullmatch(rest)):
        return cell
    counted = _COUNTED.fullmatch(rest) if cell.amounts else None
    return replace(cell, counted=counted[1] or "", days=()) if counted else Cell(text)


def _with_hints(cell: Cell, words: tuple[str, ...]) -> Cell:
    if not cell.amounts or cell.amounts[0].unit is not None:
        return cell
    value = cell.amounts[0].value
    amounts = [Amount(value * scale, unit) for scale, unit in _hints(words)]
    for _, unit in tuple(amounts):
        if unit == units.PERCENT and abs(value) <= 1:  # "share_pct" may hold 0.125 all the same
            amounts.append(Amount(value, units.WHOLE))
    unit = amounts[0].unit
    if unit is None or (cell.kind == "year" and amounts[-1].unit is None):
        return replace(cell, amounts=tuple(amounts))
    kind = {"money": "money", "share": "share", "time": "duration"}.get(unit.dimension, "measure")
    return replace(cell, kind=kind, amounts=tuple(amounts), days=())


@functools.lru_cache(maxsize=1 << 12)
def _hints(words: tuple[str, ...]) -> tuple[tuple[int, Unit | None], ...]:
    """Each scale and unit that a predicate may give to a bare number."""
    scales, found, sure = [1], list[Unit](), False
    for at, word in enumerate(words):
        if word in _PER and at + 1 < len(words):  # what follows is a rate's period
            rate = units.units_named(f"{words[at - 1]}/{words[at + 1]}")
            found = list(rate) or found
            continue
        if at and words[at - 1] in _PER and not _is_money(word):
            continue
        last = at > 0 and (at + 1 == len(words) or words[at + 1] in _PER)
        named = _units_in(word, words[at - 1] if at else "")
        size = units.scale_named(word.removesuffix("s") if word[4:] else word) if at else None
        size = 1000 if word in ("000", "000s") else size
        if size and word not in ("mm", "dozen", "grand"):  # "aum_gbp_m", but not surely "rev_m"
            scales, named = ([size], ()) if word[1:] or (found and sure) else ([1, size], named)
        doubtful = bool(_DOUBTFUL.fullmatch(word))
        if named and (last or not (doubtful or sure)):
            if at and found and not _is_money(words[at - 1]) and _units_in(words[at - 1], ""):
                found, sure = [*found, *named], False  # "dose_mg_kg" is in milligrams
            elif not (doubtful and sure):
                found, sure = list(named), not doubtful and (last or _is_money(word))
    if scales[1:]:
        return (*((1, unit) for unit in found), (1, None), (scales[1], None))
    return tuple((scales[0], unit) for unit in (found if sure else [*found, None]))


def _units_in(word: str, before: str) -> tuple[Unit, ...]:
    """A predicate has lost its case, so "nm" may be either unit."""
    forms = (word, word.upper(), word.capitalize(), word[0] + word[1:].upper())
    found = units.units_named(f"{before} {word}") or [
        u for f in forms for u in units.units_named(f)
    ]
    if word == "m":  # as a predicate's unit it is not minutes
        found = found[:1]
    return tuple(dict.fromkeys(found))


def _is_money(word: str) -> bool:
    return any(u.dimension == "money" and u.size == Decimal(1) for u in units.units_named(word))
