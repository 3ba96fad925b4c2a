"""A sheet's note such as "in $ millions, except per-share data", put into its values."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from factsum.facts.headings import word_set, words_of

_CODES = "USD|EUR|GBP|JPY|CHF|CAD|AUD|NZD|CNY|RMB|INR|SEK|NOK|DKK|SGD|HKD|ZAR|BRL|MXN|KRW|PLN"
_SIGN = rf"(?:[A-Z]{{0,2}}\$|[€£¥₹]|\b(?:{_CODES}))"
_SCALES = {"k": "thousand", "t": "thousand", "0": "thousand", "m": "million", "b": "billion"}
_NOTE = re.compile(
    rf"(?:\b(?i:in)\s+(?:{_SIGN}\s*)?|{_SIGN}\s*|\(|^)(?P<word>(?i:thousands|millions|billions))\b"
    rf"|{_SIGN}\s*(?:in\s+)?(?P<short>(?i:thousand|million|billion|k|mm|mn|m|bn|b)|['’]?000s?)\b"
    rf"|(?:\bin\s+|\()(?P<zeros>['’]?000s?)\b"
)
_NAMED = {"dollars": "$", "euros": "€", "pounds": "£", "sterling": "£", "yen": "¥"}
_AMOUNT = re.compile(
    r"(?P<about>(?:[~<>≈]|about|over|c\.)\s*)?(?P<minus>[-−(]?)\s*(?P<sign>[A-Z]{0,2}[$€£¥₹])?\s*"
    r"(?P<inner>[-−(]?)(?P<digits>\d[\d,'\s]*(?:\.\d+)?(?:[eE][-+]?\d+)?)(?P<after>[-)]?)"
)
# "(kg)", "(MWh)" and "($bn)" are units; "(loss)", "(a)" and "(EBITDA)" are not.
_OWN_UNIT = re.compile(
    rf"%|\((?:{_SIGN}\s?\w+|in \w+|'?000s?|[kMGT][A-Z]\w?|[gmtx#]|"
    r"(?!(?:loss|losses|expense|deficit|income|net|gross|adjusted|restated|used)\))[a-z]\w+)\)"
)
_NOT_SCALED = word_set(
    "per eps dps price average avg ratio rate margin percent pct yoy growth multiple days years "
    "year age founded headcount fte ftes id code rank score nps rating arpu"
)
_COUNTED = word_set(
    "employees staff people customers clients users subscribers members stores sites offices "
    "branches countries locations units orders shares number count volume"
)
_MONEY = word_set(
    "revenue revenues sales cost costs expense expenses income profit receivables deposits "
    "spend value payments repurchased"
)


class Scale(NamedTuple):
    currency: str
    word: str
    excepted: frozenset[str]  # the words after "except"

    def applied(self, name: str, value: str) -> str:
        """The value with its scale, unless its row or column is plainly in some other unit."""
        amount, words = _AMOUNT.fullmatch(value), {*words_of(name)}
        if amount is None or _OWN_UNIT.search(name) or words & _NOT_SCALED:
            return value
        if words <= self.excepted:
            return value
        currency = amount["sign"] or self.currency
        if not words & _MONEY:
            if words & self.excepted or re.search(rf"\({_SIGN}\)", name):
                return value
            if words & _COUNTED and currency:
                return f"{value} {self.word}" if "shares" in words else value
        negative = amount["minus"] or amount["inner"] or amount["after"] == "-"
        start, number = (amount["about"] or "") + "-" * bool(negative), amount["digits"].strip()
        if currency.isalpha():
            return f"{start}{number} {self.word} {currency}"
        return f"{start}{currency}{number} {self.word}"


def scale_in(notes: Iterable[str]) -> Scale | None:
    for note in notes:
        stated, _, excepted = re.sub("(?i)excluding|apart from|except", "\0", note).partition("\0")
        found = _NOTE.search(stated)
        if found and (short := found["word"] or found["short"] or found["zeros"]):
            sign = re.search(_SIGN, stated)
            named = (_NAMED[word] for word in words_of(stated) if word in _NAMED)
            words = {*words_of(excepted)} - {"and", "or", "of", "for", "data", "amounts", "where"}
            return Scale(
                sign[0] if sign else next(named, ""),
                _SCALES[short.lstrip("'’")[0].lower()],
                frozenset(words | {f"{word}s" for word in words}),
            )
    return None


def without_scale(title: str) -> str:
    """ "Segment revenue, in $ millions" is "Segment revenue"."""
    found = _NOTE.search(title)
    return (
        title
        if found is None
        else re.sub(r"(?:\bin)?[\s,(–-]*$", "", title[: found.start()]).rstrip(" ,(")
    )
