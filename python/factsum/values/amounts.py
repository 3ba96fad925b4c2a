"""Reading a quantity out of running text."""

import re

from factsum.text.english import SMALL_NUMBERS
from factsum.values import units
from factsum.values.numerals import Numeral, read_numeral
from factsum.values.quantities import Meaning, Quantity

# White space with at most one line break, and the Markdown that may lie inside a value.
GAP = r"[*_]{0,3}(?:[^\S\r\n]{0,2}\r?\n[ \t>]{0,8}|[^\S\r\n]{1,2})?"
CURRENCY = "|".join(map(re.escape, sorted(units.CURRENCY_SIGNS, key=len, reverse=True)))

_OPENING = re.compile(
    rf"(?P<sign>[-−–+])?(?:(?P<currency>{CURRENCY})[^\S\r\n]?[*_]{{0,2}}(?P<inner>[-−])?(?=\.?\d))?",
    re.IGNORECASE,
)
_SCALE = re.compile(rf"(?P<gap>{GAP})(?P<word>[A-Za-z]+)(?![\w/²³])")
_UNIT_WORD = r"(?:[°º]?[^\W\d_]+(?:[23²³]|/[a-z]+|-ft)?(?!\w)|[%°€$£¢₹×″℃℉]|\"(?=[ ,.]))"
_UNIT = re.compile(
    rf"(?P<gap>-|{GAP})(?P<one>{_UNIT_WORD})"
    rf"(?P<two>\.?[ \xa0]{_UNIT_WORD})?(?P<three> {_UNIT_WORD})?"
)
_HALF_OF = re.compile(r" (?:of )?an?(?= )")
_AND_A_HALF = re.compile(r" and a half\b")
_DURATION_FOLLOWS = re.compile(r"\b(?:within|for|after|in|about|than|takes|lasts|runs|is|to) $")
_IN_A_HUNDRED = re.compile(r" in (?:every )?1(?:0|00|,000)(?![\d.,]\d|\w| [a-z]+s\b)")
_RATIO = re.compile(rf"(?: \w+)? (?:in|out of) (?:{'|'.join(SMALL_NUMBERS[3:11])})\b(?! [a-z]+s\b)")
_RATIO_BEGUN = re.compile(rf"(?i)\b(?:{'|'.join(SMALL_NUMBERS[1:10])})(?: \w+)? (?:in|out of) $")
_RUNS_ON = re.compile(r"[^\W_]|[.,:]\d|/(?!(?:5|10|100)\b)\d")  # but "8.5/10" is a mark
_COUNTED = re.compile(r"[*_]* (?!(?:and|or|to|in|on|at|for|by|with|per|an?|the|is|was)\b)[a-z]")
_HEDGE = re.compile(
    r"""(?:\b(?P<limit>(?:no|not|never)\s+(?:more|less|fewer)\s+than|carr(?:y|ies)\s+over)
    |\b(?:about|around|roughly|approximately|approx\.?|some|circa|ca?\.|nearly|almost
        |close\s+to|(?:shy|short)\s+of)|[~≈]
    |(?P<above>\b(?:over|above|more\s+than|upwards\s+of|in\s+excess\s+of|at\s+least)|[ ]>|≥)
    |(?P<below>\b(?:under|below|less\s+than|fewer\s+than)|<|≤))[\s*_]*$""",
    re.IGNORECASE | re.VERBOSE,
)
_RATE = re.compile(
    r"[*_]*(?: ?/ ?| per | an? | (?=\w+ly\b))(?:(?:user|seat)(?:/| per | an? ))?([a-z]+)"
)
_CELL_END = re.compile(r"[ *]*\|")
_FALL = re.compile(
    r"\b(?:fell|falls?|fallen|down|drop\w*|slipp?\w*|declin\w+|decreas\w+|shr[aiu]nk|cut|lost|loss"
    r"|deficit|minus)(?: (?:of|by|was))? $"
)
_INCHES = re.compile(r"[)|,]|\.?$|\. [a-z]| (?:tall|long|wide|high|deep|[x×|])(?!\w)")
_LABEL = re.compile(r"(?:\b[A-Z][\w.+#]*|\b[Vv]ersion) $|[=@]$")
_ONLY_GLUED = frozenset(("in", '"', "p", "c", "x", "y", "K", "b", "um", "au", "bar", "mo"))


def read_quantity(text: str, at: int) -> Quantity | None:
    """The quantity that starts at `at`, with its sign, currency, scale and unit."""
    opening = _OPENING.match(text, at)
    assert opening
    numeral = read_numeral(text, digits_at := opening.end())
    if numeral is None or (opening[0] and numeral.form != "digits"):
        return None
    end, before = digits_at + len(numeral.text), text[max(0, at - 24) : at]
    if _IN_A_HUNDRED.match(text, end) or (text[at - 1 : at] == "/" and numeral.text == "100"):
        return None  # "97 in 100", "8 L/100 km"
    if numeral.form != "digits" and _is_idiom(numeral, before, text[end : end + 24]):
        return None
    currency = units.units_named(opening["currency"]) if opening["currency"] else ()
    senses: list[tuple[int, units.Unit | None]] = []
    scale, scale_span, unit_span = 1, None, None
    link = _HALF_OF.match(text, end) if numeral.form == "fraction" else None  # "half an hour"
    if link and (_scale_at(text, link.end(), False) or _unit_at(text, link.end(), False)):
        end = link.end()
        numeral = Numeral(text[digits_at:end], numeral.value, "fraction", places=2)
    if not numeral.ordinal:
        if found := _scale_at(text, end, bool(currency)):
            scale, scale_span = found
            if not currency and (symbol := _unit_at(text, end, True)):  # "5m"
                senses += [(1, unit) for unit in symbol[0]]
                if text[slice(*scale_span)] != "m":
                    senses.insert(0, (scale, None))
            end = scale_span[1]
        named = None if currency or senses else _unit_at(text, end, numeral.form == "digits")
        if named:
            currency, unit_span = named
            end = unit_span[1]
    if _RUNS_ON.match(text, end):
        return None
    senses += [(scale, unit) for unit in currency or (None,)]
    if numeral.form == "fraction" and senses == [(1, None)]:
        senses = [(1, units.WHOLE)]
    elif unit_span and _AND_A_HALF.match(text, end):
        return None  # "two hours and a half" is not two hours
    forms = filter(None, (numeral, numeral.as_thousands()))
    meanings = tuple(Meaning(form, *sense) for form in forms for sense in dict.fromkeys(senses))
    quantity = Quantity(at, end, text[at:end], meanings, digits_at)
    quantity.sign = opening["sign"] or opening["inner"] or ""
    quantity.scale_span, quantity.unit_span = scale_span, unit_span
    if hedge := _HEDGE.search(before):
        quantity.hedge = {"limit": "", None: "about"}.get(hedge.lastgroup, hedge.lastgroup or "")
    elif text[end : end + 1] == "+" and not numeral.places:
        quantity.hedge = "above"
    if quantity.kind == "money" and (rate := _RATE.match(text, end)):
        quantity.period = units.PERIODS.get(rate[1], "")
    quantity.fills_cell = before.rstrip(" *").endswith("|") and bool(_CELL_END.match(text, end))
    quantity.falls = not quantity.sign and bool(_FALL.search(before))
    quantity.is_label = bool(numeral.places and _LABEL.search(before))
    quantity.counts = not unit_span and quantity.is_bare and bool(_COUNTED.match(text, end))
    quantity.counts &= not numeral.ordinal
    return quantity


def _is_idiom(numeral: Numeral, before: str, after: str) -> bool:
    """As in "£9 a month", "one in five" and "time and a half", whose words are not their value."""
    if numeral.form == "fraction":
        return before.endswith("and a ") or (before.endswith("and ") and "half" in numeral.text)
    if numeral.text == "second" and before.endswith("per "):
        return True
    if numeral.text.lower() in ("a", "an"):
        return not (_scale_at(after, 0, False) or _DURATION_FOLLOWS.search(before))
    return bool(_RATIO.match(after) or _RATIO_BEGUN.search(before))


def _scale_at(text: str, at: int, priced: bool) -> tuple[int, tuple[int, int]] | None:
    match = _SCALE.match(text, at)
    size = units.scale_named(match["word"]) if match else None
    if not (match and size):
        return None
    short = len(match["word"]) == 1 or match["word"].lower() == "mm"
    if short and not priced and (match["gap"] or match["word"] in ("b", "mm", "Mm")):
        return None
    return size, match.span("word")


def _unit_at(
    text: str, at: int, symbols: bool
) -> tuple[tuple[units.Unit, ...], tuple[int, int]] | None:
    """The longest unit that follows `at`. Without `symbols`, it must be more than a letter."""
    match = _UNIT.match(text, at)
    for group in ("three", "two", "one") if match else ():
        if match and match[group]:
            span = match.start("one"), match.end(group)
            name = text[slice(*span)].replace("\xa0", " ").replace("º", "°")
            loose = match["gap"] and (name in _ONLY_GLUED or (len(name) == 1 and not symbols))
            if name == "in" and _INCHES.match(text, span[1]) and match["gap"]:
                loose = False
            if not loose and (found := units.units_named(name)):
                return found, span
            head = name.partition("/")[0]  # of a rate, such as "GB/month"
            if group == "one" and head != name and (found := units.units_named(head)):
                return found, (span[0], span[0] + len(head))
    return None
