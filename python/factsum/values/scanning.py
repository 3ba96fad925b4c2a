"""Every typed value of a text."""

import re

from factsum.values import clock, dates, numerals, truths
from factsum.values.amounts import CURRENCY, read_quantity
from factsum.values.base import Value
from factsum.values.clock import Time, read_time
from factsum.values.compounds import Dual, Range, Sum
from factsum.values.contacts import EMAIL, Email, read_phone
from factsum.values.dates import Date, read_date
from factsum.values.quantities import Meaning, Quantity
from factsum.values.versions import read_version

_READERS = {
    word.lower(): reader
    for words, reader in (
        (numerals.OPENING_WORDS, read_quantity),
        ((*dates.OPENING_WORDS, "thur", "thurs"), read_date),
        (clock.OPENING_WORDS, read_time),
        (truths.TRUTHS, truths.read_truth),
    )
    for word in words
}
_START = re.compile(
    rf"""(?P<address>(?:https?://|www\.)[^\s<>)\]]+|(?<=\]\()[^\s)]+)
    |(?<![^\W_])(?:(?<![^\s(\[*_`|:=~"“])[-−–+])?(?:(?i:{CURRENCY})\s?[*_]{{0,2}}[-−]?)?
     (?:(?<![\w.])\.)?(?P<digit>[0-9])
    |\((?=[0-9]{{2,5}}\)[ ]?[0-9])|(?<!\w)[vV](?=[0-9])|(?P<word>[^\W\d_]+)""",
    re.VERBOSE,
)
_IN_A_CODE = re.compile(r"(?:[A-Za-z0-9][-_/#]|[0-9][.,:]|[A-Za-z]\.)$")  # "HD-4160", "H.264"
_JOINED = re.compile(r".|-(?:of|for|to)-")  # two values, as in "7-of-12"
_IN_AN_ADDRESS = re.compile(r"(?<=\w:)\d{2,5}\b|(?<![\w.])v?\d+\.\d+\.\d+(?![\w]|\.\d)")
_DASH = re.compile(r" ?[-–—] ?| (?:to|until|till|and|through) ")
_BETWEEN = re.compile(r"\bbetween $", re.IGNORECASE)
_OTHER_UNIT = re.compile(r" ?\((?:about |approx\. |~)?| ?/ ?")
_ONLY_AN_AMOUNT = re.compile(r"[$£€]|\d+(?:\.\d+)?%")
_HALF_DAY = re.compile(r"[\d.:]+(?: ?[-–—] ?| to )[\d.:]+ ?([ap])\.?m\b", re.IGNORECASE)


def find_values(text: str) -> list[Value]:
    """In order. They do not overlap, except that a range follows its two ends."""
    emails = {m.start(): m[0] for m in EMAIL.finditer(text)} if "@" in text else {}
    found: list[Value] = []
    end = 0
    for match in _START.finditer(text):
        if (at := match.start()) < end:
            if match.lastgroup != "digit" or match.start("digit") < end:
                continue
            at = match.start("digit")
        value: Value | None = None
        if at in emails:
            value = Email(at, at + len(emails[at]), emails[at])
        elif match.lastgroup == "word":
            if (reader := _READERS.get(match[0].lower())) and not text[at - 1 : at].isalnum():
                value = reader(text, at)
        elif match.lastgroup == "address":  # only a port or a version there can be a fact
            parts = _IN_AN_ADDRESS.finditer(text, *match.span())
            found += filter(None, (_in_address(text, *part.span()) for part in parts))
        elif not _IN_A_CODE.search(text, max(0, at - 2), at) or (
            found and _JOINED.fullmatch(text, end, at)
        ):
            value = _by_digits(text, at)
        if value:
            found.append(value)
            if text[value.end : value.end + 1] == "T" and (time := read_time(text, value.end + 1)):
                found.append(time)
            end = found[-1].end
    _settle_date_order(found)
    return _with_compounds(text, found)


def _in_address(text: str, start: int, end: int) -> Value | None:
    value = read_version(text, start) or read_quantity(text, start)
    return value if value and value.end == end else None


def _by_digits(text: str, at: int) -> Value | None:
    """The longest reading, and of equally long ones the first."""
    readings: list[Value | None] = []
    if _ONLY_AN_AMOUNT.match(text, at):
        return read_quantity(text, at)
    if text[at].isdigit():
        half = _HALF_DAY.match(text, at)  # "7–11 a.m."
        readings += [read_date(text, at), read_time(text, at, half[1] if half else "")]
    readings += [read_quantity(text, at), read_version(text, at), read_phone(text, at)]
    return max(filter(None, readings), key=lambda value: value.end, default=None)


def _settle_date_order(values: list[Value]) -> None:
    """A date such as 18/06/2027 shows how the text's others are to be read."""
    numeric = [value for value in values if isinstance(value, Date) and value.is_numeric]
    orders = {date.day_first for date in numeric} - {None}
    if len(orders) == 1:
        for date in numeric:
            (date.day_first,) = orders


def _with_compounds(text: str, values: list[Value]) -> list[Value]:
    joined: list[Value] = []
    for value in values:
        last = joined[-1] if joined else None
        gap = text[last.end : value.start] if last and value.start - last.end < 12 else ""
        if last and _OTHER_UNIT.fullmatch(gap) and _is_echo(last, value):
            end = value.end + ("(" in gap and text[value.end : value.end + 1] == ")")
            joined[-1] = Dual(last.start, end, text[last.start : end], (last, value))
            continue
        if last and gap in ("", " ", " and ") and (total := _sum(text, last, value)):
            joined[-1] = total
            continue
        joined.append(value)
        if last and type(last) is type(value) and _DASH.fullmatch(gap):
            between = _BETWEEN.search(text, max(0, last.start - 9), last.start)
            if (between or gap != " and ") and _join_ends(last, value, between or len(gap) < 4):
                span = last.start, value.end
                joined.append(Range(*span, text[slice(*span)], (last, value)))
    return joined


def _sum(text: str, large: Value, small: Value) -> Sum | None:
    if not (isinstance(large, Quantity) and isinstance(small, Quantity)):
        return None
    if not (large.unit and small.unit) or small.start - large.end > 5:
        return None
    ratio = large.unit.size / small.unit.size
    usual = large.unit.dimension == small.unit.dimension and ratio in (12, 16, 24, 60)
    if not usual or large.numeral.value % 1 or small.numeral.value >= ratio or small.sign:
        return None
    return Sum(large.start, small.end, text[large.start : small.end], large, small, ratio)


def _is_echo(first: Value, second: Value) -> bool:
    if not (isinstance(first, Quantity) and isinstance(second, Quantity)):
        return False
    if first.unit == second.unit and first.numeral.form == second.numeral.form:
        return False
    found = second.compare(first.as_cell())
    return bool(found and found.units in ("", "converted") and found.distance < 0.03)


def _join_ends(low: Value, high: Value, encloses: object) -> bool:
    """In "$5–10 million" and "55 to 70 percent", the ends share what only one of them says."""
    if isinstance(low, Time) and isinstance(high, Time):
        if not low.match["half"] and low.half == "p" and low.minutes > high.minutes:
            low.half = "a"  # "9–5pm"
        low.side = high.side = None
        return True
    if not (isinstance(low, Quantity) and isinstance(high, Quantity)):
        return isinstance(low, Date)
    if low.kind == "year" or low.numeral.value >= high.numeral.value:
        return low.kind == high.kind
    if low.meanings[0].scale == 1 and low.unit_span is None:
        low.meanings = tuple(
            Meaning(low.numeral, m.scale, low.unit or m.unit) for m in high.meanings
        )
    if high.unit is None and low.unit:
        high.meanings = tuple(meaning._replace(unit=low.unit) for meaning in high.meanings)
    if low.meanings[0][1:] != high.meanings[0][1:]:
        return low.kind == high.kind
    low.counts = False
    if encloses and not low.sign:
        low.between = high.between = low.numeral.value, high.numeral.value
    return True
