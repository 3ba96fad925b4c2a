"""The length limits."""

import functools
import math
import numbers
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from factsum._arguments import positive_int
from factsum.errors import InputError


@dataclass(frozen=True)
class TokenCap:
    """A cap by the caller's own count, under which a text need not be the sum of its sentences."""

    most: int
    count: Callable[[str], int]
    joint: int = 0  # tokens set aside for each joining space

    @classmethod
    def of(cls, most: object, count: object) -> "TokenCap | None":
        if most is None and count is None:
            return None
        if not callable(count):
            raise InputError(
                "max_tokens needs count_tokens, a function from a string to its number of tokens, "
                f"not {count!r}"
            )
        if most is None:
            raise InputError("count_tokens needs max_tokens")

        @functools.cache
        def checked(text: str) -> int:
            found = count(text)
            if isinstance(found, bool) or not isinstance(found, numbers.Integral) or int(found) < 0:
                raise InputError(
                    f"count_tokens must return a whole number from 0, not {found!r:.60}"
                )
            return int(found)

        return cls(positive_int("max_tokens", most), checked)

    @property
    def room(self) -> int:
        """Marks that the count adds to any text, even an empty one, are paid for once."""
        return max(0, self.most - self.count("") + self.joint)

    def cost(self, sentence: str) -> int:
        return max(1, self.count(sentence) - self.count("") + self.joint)

    def tightened(self, text: str, sentences: int) -> "TokenCap | None":
        """A cap under which `text` would not be chosen again; None if it is within this one."""
        excess = self.count(text) - self.most
        if excess <= 0 or sentences < 2:  # one sentence is costed exactly
            return None
        return replace(self, joint=self.joint + -(-excess // (sentences - 1)))


@dataclass(frozen=True)
class Limits:
    sentences: int | None = None
    max_words: int | None = None
    max_chars: int | None = None
    ratio: float | None = None
    tokens: TokenCap | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        for name in ("sentences", "max_words", "max_chars"):
            if getattr(self, name) is not None:
                object.__setattr__(self, name, positive_int(name, getattr(self, name)))
        ratio: object = self.ratio
        if ratio is None:
            return
        if (
            isinstance(ratio, bool)
            or not isinstance(ratio, numbers.Real)
            or not 0 < float(ratio) <= 1
        ):
            raise InputError(f"ratio must be above 0 and at most 1, not {ratio!r}")
        if self.sentences is not None:
            raise InputError("sentences and ratio both set the number of sentences; give only one")

    def count(self, available: int) -> int | None:
        """How many of `available` sentences are asked for; None leaves it to the model."""
        if self.ratio is not None:
            return max(1, math.floor(self.ratio * available + 0.5))
        return None if self.sentences is None else min(self.sentences, available)

    @property
    def capped(self) -> bool:
        return bool(self.max_words or self.max_chars or self.tokens)

    def describe_caps(self) -> str:
        tokens = self.tokens and self.tokens.most
        caps = ((self.max_words, "words"), (self.max_chars, "characters"), (tokens, "tokens"))
        return " and ".join(f"{cap} {unit}" for cap, unit in caps if cap is not None)
