"""rouge-score's tokenisation, as a function."""

import re
from typing import Protocol

_WORD = re.compile(r"[a-z0-9]+")


class Stemmer(Protocol):
    def stem(self, word: str, /) -> str: ...


def as_str(text: str | bytes) -> str:
    return text.decode() if isinstance(text, bytes) else text


def tokenize(text: str | bytes, stemmer: Stemmer | None) -> list[str]:
    """The lower-cased runs of a to z and digits; those of over three letters are stemmed."""
    words = _WORD.findall(as_str(text).lower())
    if not stemmer:
        return words
    stems = (stemmer.stem(word) if len(word) > 3 else word for word in words)
    return [stem for stem in stems if _WORD.fullmatch(stem)]
