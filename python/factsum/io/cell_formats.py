"""A spreadsheet cell's value under its number format.

It has the digits, the currency and the unit that Excel shows, in a spelling that cannot be
misread: a minus sign for brackets, and the year first in a date.
"""

import datetime
import functools
import operator
import re
from decimal import ROUND_HALF_UP, Context, Decimal

_TOKEN = re.compile(r'"[^"]*"|\[[^]]*\]|[\\_*].|general|e[-+]0+|am/pm|a/p|.', re.I | re.S)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)\s*(-?\d+(?:\.\d+)?)\]")
_TESTS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_PLACES = ("0", "#", "?")
_ROUNDING = Context(prec=1000, rounding=ROUND_HALF_UP)


def shown(value: object, style: str) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return _number(Decimal(value if isinstance(value, int) else f"{value:.15g}"), style)
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return _moment(value, "".join(t for t in _sections(style)[0] if _is_code(t)).lower())
    return "" if value is None else str(value).strip()


@functools.lru_cache(256)
def _sections(style: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(style or "General"):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _is_code(token: str) -> bool:
    return token[0] not in '"\\_*[' or re.fullmatch(r"\[(?:h+|m+|s+)\]", token, re.I) is not None


def _literal(token: str) -> str:
    if token[0] == "[":  # a colour, a condition, or a currency such as [$€-407]
        return token[2:-1].partition("-")[0] if token[1] == "$" else ""
    if token[0] in "_*@":
        return ""
    return token[1:-1] if token[0] == '"' else token.removeprefix("\\")


def _section_for(value: Decimal, sections: list[list[str]]) -> list[str]:
    """Without conditions, the other sections only mark a sign, or show nought as a dash."""
    conditions = [next(filter(None, map(_CONDITION.fullmatch, own)), None) for own in sections]
    for section, condition in zip(sections, conditions, strict=True):
        if condition is None or _TESTS[condition[1]](value, Decimal(condition[2])):
            return section
    return []


def _number(value: Decimal, style: str) -> str:
    if style == "General":
        return f"{value.normalize(_ROUNDING):f}"
    tokens = _section_for(value, _sections(style))
    sign, value = "-" * (value < 0), abs(value) * 100 ** tokens.count("%")
    digits = f"{value.normalize(_ROUNDING):f}"
    places = [at for at, t in enumerate(tokens) if t in _PLACES or t.lower() == "general"]
    if not places:  # words for the value, such as "Yes";;"No"
        sections = _sections(style)
        own = sections[min(len(sections) - 1, 1 if sign else 0 if value else 2)]
        return "".join(map(_literal, own)).strip() or sign + digits
    first, end = places[0], places[-1] + 1
    first -= tokens[first - 1 : first] == ["."]
    while end < len(tokens) and re.fullmatch(r"[,.]|[eE][-+]0+", tokens[end]):
        end += 1
    before, after = ("".join(map(_literal, part)) for part in (tokens[:first], tokens[end:]))
    body = tokens[first:end]
    pattern = "".join(body)
    if exponent := re.fullmatch(r"[0#?]*\.?([0#?]*)[eE][-+]0+", pattern):
        digits = f"{Decimal(f'{value:.{len(exponent[1])}e}'):f}"
    elif re.fullmatch(r"[0#?,.]+", pattern):
        digits = _rounded(value, pattern)
    elif "/" not in body and pattern.lower() != "general" and value == int(value):
        digits = _masked(digits, body)
    if before.strip() == "+" and sign:
        before = ""
    return f"{sign * bool(digits.strip('0.,'))}{before.lstrip()}{digits}{after}".strip()


def _rounded(value: Decimal, pattern: str) -> str:
    whole, _, fraction = pattern.rstrip(",").partition(".")
    thousands = len(pattern) - len(pattern.rstrip(",")) + len(whole) - len(whole.rstrip(","))
    step = Decimal(1).scaleb(-len(fraction))
    value = value.scaleb(-3 * thousands).quantize(step, context=_ROUNDING)
    left, _, right = format(value, ",f" if "," in whole.rstrip(",") else "f").partition(".")
    right = right.rstrip("0").ljust(fraction.count("0"), "0")
    return left.zfill(whole.count("0")) + (right and f".{right}")


def _masked(digits: str, body: list[str]) -> str:
    """A code or a telephone number, as in 00000-0000."""
    rest, parts = list(digits), []
    for token in reversed(body):
        if token in _PLACES:
            parts.append(rest.pop() if rest else "0" * (token == "0"))
        else:
            parts.append(_literal(token))
    return "".join(rest + parts[::-1]).strip()


def _moment(value: datetime.date | datetime.time | datetime.timedelta, codes: str) -> str:
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        if "h" not in codes:
            return f"{minutes}:{seconds:02}"
        return f"{minutes // 60}:{minutes % 60:02}" + f":{seconds:02}" * ("s" in codes)
    clock = ""
    if isinstance(value, datetime.datetime | datetime.time) and re.search("[hs]", codes):
        twelve = re.search("am/pm|a/p", codes)
        hour = (value.hour - 1) % 12 + 1 if twelve else value.hour
        clock = f"{hour:0{1 + ('hh' in codes)}}:" * ("h" in codes) + f"{value.minute:02}"
        clock += f":{value.second:02}" * ("s" in codes)
        clock += (" PM" if value.hour > 11 else " AM") * bool(twelve)
    if isinstance(value, datetime.time):
        return clock or value.isoformat("seconds")
    codes = re.sub(r"am/pm|a/p|h+\W*m*|m+\W*s+", "", codes)
    year, month, day = "y" in codes, "m" in codes, re.search("(?<!d)dd?(?!d)", codes)
    if year and day:
        timed = isinstance(value, datetime.datetime) and clock and value.time() != datetime.time()
        stamp = value.strftime(" %H:%M:%S" if ":" in clock[3:] else " %H:%M") if timed else ""
        return value.isoformat()[:10] + stamp
    if year:
        return value.isoformat()[: 7 if month else 4]
    if month:
        return f"{value.day} " * bool(day) + value.strftime("%B")
    if "ddd" in codes:
        return value.strftime("%A")
    return clock or value.isoformat()[:10]
