"""The edit that puts a new value in an old one's place."""

import re

from factsum.checking.results import Edit
from factsum.facts.table import Fact
from factsum.text.english import FUNCTION_WORDS, PREPOSITIONS, indefinite_article, takes_the

_ARTICLE = re.compile(r"\b([Aa]n?|[Tt]he)(\s+[*_]*)$")
_BARE_BEFORE = re.compile(rf"\b(?:{'|'.join(sorted(PREPOSITIONS))}|is|was) $")
_NOUN_FOLLOWS = re.compile(rf"[*_]*[ -](?!(?:{'|'.join(sorted(FUNCTION_WORDS))})\b)\w")


def replacement(
    text: str, start: int, end: int, new: str, fact: Fact, confidence: float | None
) -> Edit:
    """An update of one value, which takes in the article before it if that must change."""
    before, alone = text[max(0, start - 24) : start], not _NOUN_FOLLOWS.match(text, end)
    article, wanted = _ARTICLE.search(before), takes_the(new) if new[0].isupper() else None
    first = start - len(article[0]) if article else start
    if article and article[1].lower() != "the":
        # A capital "A" inside a sentence is a label, as in "Plan A 12 seats".
        label = article[1] == "A" and re.search(r"\w $", text[max(0, first - 2) : first])
        needed = indefinite_article(new)
        if not label and article[1].lower() != needed != indefinite_article(text[start:end]):
            start, new = first, article[1][0] + needed[1:] + article[2] + new
    elif article and wanted is False and alone and text[start].isupper():
        start, new = first, article[2].lstrip() + new
    elif not article and wanted and alone and _BARE_BEFORE.search(before):
        new = f"the {new}"
    return Edit("update", start, end, text[start:end], new, fact, confidence)
