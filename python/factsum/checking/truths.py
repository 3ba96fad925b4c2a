"""Yes-or-no facts that a text states in words: "is waterproof", "has no lift"."""

import re
from collections import defaultdict
from typing import NamedTuple

from factsum.checking.claims import Claim
from factsum.checking.mismatches import Mismatch
from factsum.checking.reader.cascade import Reading
from factsum.checking.reader.pairs import Pairing, cue_words

_DENIED = re.compile(
    r"(?:\b(?:no|non|not|never|neither|nor|without|lacks?|cannot)|n['’]t)\b"
    r"(?:(?!\b(?:but|and (?:is|has|it))\b)[^;:.])*$",
    re.IGNORECASE,
)
_REACH = 6  # words, within which all of the predicate's must lie


class Statement(NamedTuple):
    start: int
    end: int
    agrees: bool


def stated_truths(reading: Reading) -> dict[Claim, Statement]:
    """Each yes-or-no fact's first right statement, or else its first wrong one."""
    pairing, page = reading.pairing, reading.page
    by_stem: dict[tuple[int, str], list[Claim]] = defaultdict(list)  # and subject
    for claim in pairing.index.table.claims:
        if claim.is_yes_or_no and (words := cue_words(claim.fact.predicate))[0].content:
            by_stem[pairing.index.subjects.numbers[claim.subject.name], words[-1].stem].append(
                claim
            )
    stems, found = {stem for _, stem in by_stem}, dict[Claim, Statement]()
    for at, word in enumerate(page.words if stems else ()):
        if word.stem not in stems:
            continue
        start = page.starts[at]
        line = page.lines[page.line_at(start)]
        near = {w.stem for w in page.words[max(line.first, at - _REACH) : at + _REACH + 1]}
        denied = bool(_DENIED.search(page.text[max(line.start, start - 60) : start]))
        for subject in _subjects_at(pairing, at, line.first, line.last):
            for claim in by_stem.get((subject, word.stem), ()):
                stated = near.issuperset(own.stem for own in cue_words(claim.fact.predicate))
                agrees = denied == claim.is_no
                if stated and (claim not in found or agrees > found[claim].agrees):
                    found[claim] = Statement(start, start + len(word.text), agrees)
    for mention, claim, agrees, confidence in reading.links:  # "Waterproof: no" is a typed value
        if claim.is_yes_or_no and confidence > 0.2:
            found.pop(claim, None)
            found |= {claim: Statement(mention.start, mention.end, True)} if agrees else {}
    return found


def contradictions(reading: Reading) -> list[Mismatch]:
    doubt = "a yes-or-no phrase has to be reworded"
    stated = stated_truths(reading).items()
    return [Mismatch(s.start, s.end, c, None, None, doubt, True) for c, s in stated if not s.agrees]


def _subjects_at(pairing: Pairing, token: int, first: int, last: int) -> set[int]:
    """The only subject; or those named before the token in its sentence; or the nearest one."""
    if len(pairing.index.claims_of) == 1:
        return {0}
    before = pairing.namings_in(first, token)
    places = before or pairing.namings_in(token, last)[:1] or range(before.start)[-1:]
    return {pairing.namings[at].subject for at in places}
