"""A bare number in digits or words: its value, and another number written in the same way."""

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Literal

from factsum.text.english import NUMBER_WORDS, ORDINALS, SMALL_NUMBERS, TENS

MOST_DIGITS = 26  # a longer run is an identifier

_ORDINAL_VALUES = {word: NUMBER_WORDS[cardinal] for cardinal, word in ORDINALS.items()}
_PARTS = {"half": 2, "quarter": 4} | {w: n for w, n in _ORDINAL_VALUES.items() if 2 < n <= 10}
_VULGAR = {"½": Decimal("0.5"), "¼": Decimal("0.25"), "¾": Decimal("0.75")}
_GROUP_SIZES = {"thousand": 10**3, "million": 10**6, "billion": 10**9}

_DIGIT_WORD, _TEN = "|".join(SMALL_NUMBERS[1:10]), "|".join(TENS)
_BELOW_100 = rf"(?:(?:{_TEN})(?:[- ](?:{_DIGIT_WORD})\b)?|{'|'.join(SMALL_NUMBERS)})\b"
_BELOW_1000 = rf"(?:(?:{_BELOW_100}|a)\s+hundred\b(?:\s+(?:and\s+)?{_BELOW_100})?|{_BELOW_100})"
_LARGE = rf"(?:(?:{_BELOW_1000}|a)\s+(?:thousand|[mb]illion)\b,?\s+(?:and\s+)?)*{_BELOW_1000}"
_WORDS = re.compile(
    rf"""(?P<fraction>(?:an?|{_DIGIT_WORD})[- ](?:{"|".join(_PARTS)})s?\b(?!-)|half\b(?!-))
    |(?P<ordinal>(?:(?:{_TEN})[- ])?(?:{"|".join(_ORDINAL_VALUES)})\b)
    |(?P<cardinal>{_LARGE}(?:[- ]and[- ]a[- ]half\b
        |(?<!at\ one)[- ]point(?P<places>(?:[- ](?:zero|{_DIGIT_WORD})\b)+))?
      |an?(?=\s+(?:thousand|[mb]illion|dozen|minute|hour|day|week|month|year)\b))""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_DIGITS = re.compile(
    r"""(?:(?P<whole>[1-9]\d{0,2}(?P<group>[,'’ \xa0\u202f\u2009])\d{3}(?:(?P=group)\d{3})*
                     |[1-9]\d?(?:,\d\d)+,\d{3}
                     |[1-9]\d{0,2}(?:(?:\.\d{3}){2,}|\.\d{3}(?=,\d)))(?!\d)|(?P<plain>\d+|(?=\.\d)))
    (?:(?P<point>[.,])(?P<places>\d+))?
    (?:(?P<exponent>[eE][-+]?\d\d?)\b|(?P<vulgar>[½¼¾])|(?P<ending>st|nd|rd|th)\b)?""",
    re.VERBOSE | re.ASCII,
)
OPENING_WORDS = (*NUMBER_WORDS, *_ORDINAL_VALUES, "half", "a", "an")


@dataclass(frozen=True, slots=True)
class Numeral:
    text: str
    value: Decimal
    form: Literal["digits", "words", "fraction"] = "digits"
    ordinal: bool = False
    places: int = 0
    group: str = ""  # the mark between thousands
    point: str = "."

    def as_thousands(self) -> "Numeral | None":
        """The other meaning of "12.500", where a point groups digits."""
        if not re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", self.text):
            return None
        return Numeral(self.text, self.value * 1000, group=".", point=",")

    def write(self, value: Decimal, places: int, *, amount: bool = False) -> str:
        """`value` is not negative. An `amount` that passes 999 gets a comma; a port does not."""
        if self.form == "digits" or not (words := self._in_words(value)):
            return self._in_digits(value, places, amount or self.form == "words")
        if self.text.isupper() and self.text[1:]:
            return words.upper()
        return words.capitalize() if self.text[0].isupper() else words

    def _in_digits(self, value: Decimal, places: int, amount: bool) -> str:
        if power := re.search("[eE]", self.text) if self.form == "digits" else None:
            return f"{value.normalize():{power[0]}}".replace("+", "+" * ("+" in self.text))
        whole, _, rest = f"{value:.{places}f}".partition(".")
        group = self.group
        if not group and self.value < 1000 and amount:
            group = "," if self.point == "." else "."
        indian = re.search(r",\d\d,", self.text)
        places_of_marks = r"\B(?=(?:\d\d)*\d{3}$)" if indian else r"\B(?=(?:\d{3})+$)"
        text = re.sub(places_of_marks, group, whole) + (rest and self.point + rest)
        return text + ordinal_ending(int(value)) if self.ordinal else text

    def _in_words(self, value: Decimal) -> str | None:
        """None for a number that writers would put in digits."""
        number, rest = int(value), value % 1
        if rest and "point" in self.text.lower():
            return None
        if rest not in (0, Decimal("0.5")) or (rest and not 0 < number < 100):
            return None
        if number >= (100 if self.value < 100 else 1000 if self.value < 1000 else 10**6):
            return None
        words = _spelled(number)
        if self.text.lower().startswith("a ") and number >= 100:
            words = words.replace("one", "a", words.startswith("one"))
        if self.ordinal:
            return re.sub(r"\w+$", lambda last: ORDINALS.get(last[0], f"{last[0]}th"), words)
        return f"{words} and a half" if rest else words


def ordinal_ending(number: int) -> str:
    return "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")


def fraction_in_words(share: Decimal) -> str | None:
    """The simple fraction that lies within a point or two of `share`, if there is one."""
    near = Fraction(share).limit_denominator(5)
    if not 0 < near < 1 or abs(near - Fraction(share)) > 0.02:
        return None
    part = next(word for word, parts in _PARTS.items() if parts == near.denominator)
    if near.numerator > 1:
        return f"{SMALL_NUMBERS[near.numerator]}-{part}s"
    return part if part == "half" else f"a {part}"


def _spelled(number: int) -> str:
    if number < 20:
        return SMALL_NUMBERS[number]
    if number < 100:
        return TENS[number // 10 - 2] + (f"-{SMALL_NUMBERS[number % 10]}" if number % 10 else "")
    size, name = (100, "hundred") if number < 1000 else (1000, "thousand")
    count, rest = divmod(number, size)
    tail = f"{' and' * (rest < 100)} {_spelled(rest)}" if rest else ""
    return f"{_spelled(count)} {name}{tail}"


def read_numeral(text: str, at: int) -> Numeral | None:
    """The numeral that starts at `at`. "007" is a code, not a number."""
    if text[at : at + 1].isalpha():
        match = _WORDS.match(text, at)
        return _from_words(match) if match else None
    match = _DIGITS.match(text, at)
    if not match or len(match[0]) > MOST_DIGITS or re.match(r"0\d", match[0]):
        return None
    whole, places = match["whole"] or match["plain"] or "0", match["places"] or ""
    group = next((mark for mark in whole if not mark.isdigit()), "")
    if group == match["point"] or (match["point"] == "," and whole != "0" and len(places) > 2):
        return None
    digits = re.sub(r"\D", "", whole) if group else whole
    value = Decimal(f"{digits}.{places}{match['exponent'] or ''}") + _VULGAR.get(match["vulgar"], 0)
    shown = max(0, -int(value.as_tuple().exponent))
    point = match["point"] or ("," if group == "." else ".")
    return Numeral(match[0], value, "digits", bool(match["ending"]), shown, group, point)


def _from_words(match: re.Match[str]) -> Numeral:
    words = re.findall("[a-z]+", match[0].lower())
    if match["fraction"]:
        share = Decimal(NUMBER_WORDS.get(words[0], 1)) / _PARTS[words[-1].removesuffix("s")]
        return Numeral(match[0], share, "fraction", places=2)
    places = ""
    if match["places"]:
        point = words.index("point")
        words, places = words[:point], "".join(str(NUMBER_WORDS[w]) for w in words[point + 1 :])
    elif words[-1] == "half":
        words, places = words[:-3], "5"
    total = group = 0
    for word in words:
        if word == "hundred":
            group *= 100
        elif word in _GROUP_SIZES:
            total, group = total + group * _GROUP_SIZES[word], 0
        else:
            group += NUMBER_WORDS.get(word) or _ORDINAL_VALUES.get(word) or word in ("a", "an")
    value = Decimal(f"{total + group}.{places}")
    return Numeral(match[0], value, "words", bool(match["ordinal"]), len(places))
