"""The editor's tokens. Markdown emphasis and link targets are no tokens, so they are never seen."""

import functools
import re
from dataclasses import dataclass

from factsum import _core
from factsum.text.english import FUNCTION_WORDS, MONTH_WORDS, NUMBER_WORDS
from factsum.text.words import strip_accents

_OPAQUE = re.compile(r"https?://|www\.|`.|.+@")
_PLAIN = re.compile(r"[A-Za-z0-9 ]*")
_DERIVATION = re.compile(r"(?<=[a-z]{4})(?:i?an|ia|ish|ist|es|er|li|[aei])$")
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "’": None}
    | dict.fromkeys("'.")
)


@dataclass(frozen=True, slots=True, eq=False)
class Word:
    """What is known of a token from its spelling."""

    text: str
    key: str  # without case, accents or dots; empty for punctuation, addresses and code
    stem: str
    root: str  # the stem without a derivational ending: the same for India and Indian
    capital: bool
    digit: bool
    numeric: bool  # a number or a date may start here
    content: bool  # has a key, and is no function word


@functools.lru_cache(maxsize=1 << 16)
def word_of(text: str) -> Word:
    digit = text.removeprefix(".")[:1].isdigit()
    if digit:
        key = text.replace(",", "")
    elif text == "&":
        key = "and"
    elif not text[0].isalpha() or _OPAQUE.match(text):
        key = "s" if text in ("'s", "’s") else ""
    else:
        key = strip_accents(text).translate(_PLAIN_LETTERS)
    stem = _core.stem(key) if key.isascii() else key
    capital = bool(key) and not digit and text != text.lower()
    function = text.lower().replace("’", "'") in FUNCTION_WORDS and not (
        text.isupper() and text[1:]
    )
    return Word(
        text,
        key,
        stem,
        _DERIVATION.sub("", stem),
        capital,
        digit,
        digit or key in NUMBER_WORDS or key in MONTH_WORDS or text in "$€£¥-−",
        bool(key) and text != "&" and not function,
    )


def tokenize(text: str) -> tuple[list[Word], list[int]]:
    """The tokens of `text`, and where each starts."""
    tokens, starts = _core.split_tokens(text)
    return list(map(word_of, tokens)), starts


def split_words(text: str) -> list[Word]:
    return tokenize(text)[0]


def key_of(name: str) -> str:
    """A name's words without case, accents, spaces or marks."""
    if _PLAIN.fullmatch(name):
        return name.lower().replace(" ", "")
    return "".join(word.key for word in split_words(name))
