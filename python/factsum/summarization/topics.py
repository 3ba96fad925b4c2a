"""What a structured document is about, and how far a sentence is about the same."""

import math
import re
from collections import Counter

from factsum.summarization import cues
from factsum.summarization.source import Source

_WORD = re.compile(r"[^\W\d_]{3,}")
_NAME = re.compile(r"\w+")
_DEFINITION = re.compile(
    r"((?:\S+ ){1,4}?)(?:\([^()]{1,60}\) )?(?:is an?|are|provides|implements) "
)
_KINDS = frozenset(["package", "library", "program", "project", "tool", "module", "system"])
_MOST_READ = 2000  # sentences, evenly spread
_STRETCHES = 12  # into which they are divided


def stems(text: str) -> set[str]:
    words = _WORD.findall(text.lower())
    return {word.removesuffix("s")[:6] for word in words if word not in cues.EMPTY_WORDS}


class Topics:
    """A word is a topic if it is in the title, or is common and runs through the whole text."""

    def __init__(self, source: Source) -> None:
        indices = range(0, len(source.texts), 1 + len(source.texts) // _MOST_READ)
        counts, stretches = Counter[str](), [set[str]() for _ in range(_STRETCHES)]
        for index in indices:
            counts.update(own := stems(source.said(index)))
            stretches[index * _STRETCHES // len(source.texts)] |= own
        spread = Counter(stem for stretch in stretches for stem in stretch)
        found = {stem: math.sqrt((count - 1) * spread[stem]) for stem, count in counts.items()}
        top = max(found.values(), default=0) or 1
        self._weights = {stem: weight / top for stem, weight in found.items()}
        self.subject = max(found, key=found.__getitem__, default="")
        self.titled = {stem for stem in stems(source.title) if self._weights.get(stem, 0) > 0.5}
        self._weights |= dict.fromkeys(stems(source.title), 1.0)

    def holds(self, stem: str) -> bool:
        return self._weights.get(stem, 0.0) > 0.7

    def share(self, text: str) -> float:
        """From 0 to 1. A detail has few topics among many other words."""
        own = stems(text)
        held = math.fsum(self._weights.get(stem, 0.0) ** 2 for stem in own)
        return min(1.0, 1.5 * math.sqrt(held / (len(own) + 3)))


def defines_the_subject(source: Source, text: str, subject: str = "") -> bool:
    """Whether a sentence says what the thing in the title is: "Massif is a heap profiler".

    `subject` is the stem that the document uses most, which counts like the title.
    """
    found = _DEFINITION.match(text)
    if found is None:
        return False
    named = {*_NAME.findall(found[1].lower())} - cues.FUNCTION_WORDS - _KINDS
    if len(named) == 1 == len(found[1].split()) and stems(found[1]) == {subject}:
        return True
    return bool(named) and named <= {*_NAME.findall(source.title.lower())}
