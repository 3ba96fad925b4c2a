"""The four length limits."""

import math
import numbers
from dataclasses import dataclass

from factsum._arguments import positive_int
from factsum.errors import InputError


@dataclass(frozen=True)
class Limits:
    sentences: int | None = None
    max_words: int | None = None
    max_chars: int | None = None
    ratio: float | None = None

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
        return self.max_words is not None or self.max_chars is not None

    def describe_caps(self) -> str:
        caps = ((self.max_words, "words"), (self.max_chars, "characters"))
        return " and ".join(f"{cap} {unit}" for cap, unit in caps if cap is not None)
