"""rouge-score's tokenisation, as a function."""

import re
from typing import Protocol

NON_ALPHANUM_PATTERN, SPACES_PATTERN, VALID_TOKEN_PATTERN = r"[^a-z0-9]+", r"\s+", r"^[a-z0-9]+$"
NON_ALPHANUM_RE = re.compile(NON_ALPHANUM_PATTERN)
SPACES_RE = re.compile(SPACES_PATTERN)
VALID_TOKEN_RE = re.compile(VALID_TOKEN_PATTERN)


class Stemmer(Protocol):
    def stem(self, word: str, /) -> str: ...


def as_str(text: str | bytes) -> str:
    return text.decode() if isinstance(text, bytes) else text


def tokenize(text: str | bytes, stemmer: Stemmer | None) -> list[str]:
    """The lower-cased runs of a to z and digits; those of over three letters are stemmed.

    Args:
        text: The text to split.
        stemmer: An object with a `stem(word)` method, or None for no stemming.
    """
    words = NON_ALPHANUM_RE.sub(" ", as_str(text).lower()).split()
    if not stemmer:
        return words
    stems = (stemmer.stem(word) if len(word) > 3 else word for word in words)
    return [stem for stem in stems if VALID_TOKEN_RE.match(stem)]
