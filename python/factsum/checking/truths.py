"""Yes-or-no facts that a text states in words: "is waterproof", "has no lift"."""

from collections.abc import Iterator

from factsum.checking.claims import Claim
from factsum.checking.mismatches import Mismatch
from factsum.checking.reader.cascade import Calibration, Link, Reading
from factsum.checking.reader.pairs import respelled

_STATED = 0.3


def stated_truths(reading: Reading) -> dict[Claim, Link]:
    """The likeliest right statement of each yes-or-no fact that has one."""
    literal = (link for link in reading.links if link.claim.is_yes_or_no)  # "Waterproof: no"
    links = sorted((*reading.phrases, *literal), key=lambda link: link.confidence)
    return {link.claim: link for link in links if link.agrees and link.confidence > _STATED}


def contradictions(reading: Reading, bands: Calibration) -> Iterator[Mismatch]:
    """A sentence has one reading for each fact: its likeliest."""
    page, read = reading.page, set[tuple[Claim, int]]()
    for mention, claim, agrees, confidence, _ in reading.phrases:
        place = claim, page.line_at(mention.start)
        if confidence >= bands.doubtful and not agrees and place not in read:
            doubt, confidence = respelled(mention, claim).doubt, round(confidence, 4)
            is_sure = confidence >= bands.stale
            yield Mismatch(mention.start, mention.end, claim, confidence, None, doubt, is_sure)
        read.add(place)
