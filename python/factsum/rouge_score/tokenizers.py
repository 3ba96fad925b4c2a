"""Tokenizers for RougeScorer."""

import abc
import re

from factsum import _core
from factsum.rouge_score import tokenize
from factsum.text.words import separate_words

_WORD = re.compile(r"[a-z0-9\x80-\U0010ffff]+")


class Tokenizer(abc.ABC):
    """The base of any tokenizer."""

    @abc.abstractmethod
    def tokenize(self, text: str) -> list[str]:
        """The tokens of a text, in order.

        Args:
            text: The text to split.
        """


class _Porter:
    def stem(self, word: str) -> str:
        return _core.stem(word)


class DefaultTokenizer(Tokenizer):
    """Keeps a to z and digits, in lower case.

    Args:
        use_stemmer: Stem the words with the Porter stemmer.
    """

    def __init__(self, use_stemmer: bool = False) -> None:
        self.use_stemmer = bool(use_stemmer)

    def tokenize(self, text: str) -> list[str]:
        return tokenize.tokenize(text, _Porter() if self.use_stemmer else None)


class UnicodeTokenizer(Tokenizer):
    """Keeps every script, and reads those without spaces by character.

    Args:
        use_stemmer: Stem the ASCII words with the Porter stemmer.
    """

    def __init__(self, use_stemmer: bool = False) -> None:
        self.use_stemmer = bool(use_stemmer)

    def tokenize(self, text: str) -> list[str]:
        words = _WORD.findall(separate_words(tokenize.as_str(text)).lower())
        if not self.use_stemmer:
            return words
        return [_core.stem(word) if len(word) > 3 and word.isascii() else word for word in words]
