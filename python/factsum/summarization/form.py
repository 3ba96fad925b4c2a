"""How well a sentence reads in a summary, by its own words."""

import re

from factsum.summarization import cues
from factsum.summarization.leaning import leaves_quotation_open
from factsum.text.layout import is_finished
from factsum.text.words import count_words

LONG = 45  # words in a sentence

_ADDRESS = re.compile(r"://|\bwww\.|\w@\w")
_TECHNICAL = re.compile(r"\w[_/\\]\w|\w\(|::|[=<>{}\[\]*|$#^~]|\s--?[a-z]|[α-ω]|\d\.\d")
_CITES = re.compile(r"\bet al\b|[A-Z][a-z]+ \((?:19|20)\d\d[a-z]?[,)]")
_LABELLED = re.compile(r"[^\s:]+(?: [^\s:]+){0,2}: ")
_RESIDUE = re.compile(
    r"\[[\w, +-]{1,30}\]|\w[*†‡∗](?!\w)|[a-z]{2}[¹²³⁴-⁹]|[a-z]- [a-z]|[:;]-?\)|\*[Nn]ote "
)


def soundness(text: str) -> float:
    """From 0 to 1: low for a sentence that would spoil any summary."""
    weight = 1.0
    for flawed, factor in (
        (cues.ABOUT_THE_COPY.search(text), 0.1),
        (cues.POINTS_AT_THE_PAGE.search(text), 0.1),
        (_ADDRESS.search(text), 0.2),
        (_LABELLED.match(text), 0.35),
        (_RESIDUE.search(text), 0.3),
        (not is_finished(text), 0.15),
        (text[-1] in "?!" or text[0] == "(", 0.35),
        (leaves_quotation_open(text) or text.count("(") != text.count(")"), 0.2),
    ):
        weight *= factor if flawed else 1
    return weight


def merit(text: str, long: float = LONG, *, supported: bool = False) -> float:
    """Above 1 for a thesis or a definition; below for a detail or an aside.

    A `supported` sentence comes with the one before it, so it may look back.
    """
    words, weight = max(1, count_words(text)), 1.0
    if cues.PURPOSE.search(text):
        weight *= 1.5
    else:
        weight *= 1.15 if cues.DEFINES.search(text, 0, 70) or cues.STRESSES.search(text) else 1
        if not supported:
            weight *= 0.8 ** len(cues.LEANS_A_LITTLE.findall(text))
            weight *= 0.5 if " also " in text[:30] else 1
    weight *= 0.3 if cues.POINTS_AWAY.search(text) else 1
    weight *= 0.5 if words < 16 and cues.ANNOUNCES.search(text) else 1
    weight *= 0.6 if _CITES.search(text) else 1
    weight *= 0.8 ** len(_TECHNICAL.findall(text))
    return weight * min(1.0, (words / 10) ** 1.5, long / words)
