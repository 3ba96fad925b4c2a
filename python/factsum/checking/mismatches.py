"""From a reading to the values that are wrong: how sure that is, and whether their fix is safe."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from factsum.checking.claims import Claim
from factsum.checking.page import IN_ADDRESS, IN_CODE, Page
from factsum.checking.reader.cascade import Link, Reading
from factsum.checking.reader.pairs import Mention, respelled
from factsum.checking.results import Finding
from factsum.text.layout import Kind
from factsum.values.base import Spelling
from factsum.values.clock import Time
from factsum.values.compounds import Range
from factsum.values.scanning import find_values

PAST, NEGATED = "it is given as a past value", "it is negated"

_PAST = re.compile(
    r"\b(?:(?:up|down|rose|risen|fell|fallen|grew|grown|increased?|decreased?|dropped) from"
    r"|used to \w+|(?:formerly|previously)(?: \w+)?)\s+(?:\w+ )?$",
    re.IGNORECASE,
)
_NEGATED = re.compile(  # but "must not exceed 5" states its limit
    r"(?:\b(?:not|never|no longer|neither|nor)|n['’]t) (?:(?:be|have|has|in|an?|the) ){0,2}$",
    re.IGNORECASE,
)
_DOER = re.compile(r"([a-z]{3,})[eo]r")
_REPEATED = 6.0
_STATED = 0.3  # the least confidence at which an agreeing value is taken to state its fact
_AROUND = 40  # characters that may bear on how a value is read


@dataclass(frozen=True, slots=True)
class Mismatch:
    start: int
    end: int
    claim: Claim
    confidence: float | None  # none for what is found by rule
    new: str | None
    doubt: str  # why it is not safe to write `new`, whatever the confidence
    is_sure: bool

    @property
    def is_safe(self) -> bool:
        return self.is_sure and self.new is not None and not self.doubt

    def finding(self, text: str, origin: str | None = None) -> Finding:
        fact = self.claim.fact
        reason = self.doubt or f"the {fact.predicate} of {fact.subject} is {fact.object}"
        place = self.start, self.end, text[self.start : self.end]
        kind: Literal["stale", "doubtful"] = "stale" if self.is_sure else "doubtful"
        return Finding(kind, *place, fact, reason, self.new, self.confidence, self.is_safe, origin)


def is_past(before: str) -> bool:
    return bool(_PAST.search(before))


def corroborated(links: Iterable[Link], sure: float) -> list[Link]:
    """Once a spelling is surely a fact's old value, its doubtful repetitions are likelier."""
    links = list(links)
    old = {(ln.claim, ln.mention.text) for ln in links if not ln.agrees and ln.confidence >= sure}
    return [
        link.with_odds_times(_REPEATED)
        if link.confidence < sure and (link.claim, link.mention.text) in old
        else link
        for link in links
    ]


def settled(links: Iterable[Link], least: float) -> list[Link]:
    """The likeliest link of each stretch of text, if it is a wrong value; likeliest first.

    Of a predicate with several values, one that is rightly stated replaces nothing, and each of
    the others replaces one old value.
    """
    links = sorted(links, key=lambda link: -link.confidence)
    values: dict[tuple[str, ...], set[Claim]] = defaultdict(set)
    for link in links:
        values[link.claim.fact[:2]].add(link.claim)
    spellings = {
        link.claim: link.mention.text for link in links if link.agrees and link.confidence > _STATED
    }
    right = {(link.mention.start, link.claim.fact[:2]) for link in links if link.agrees}
    taken, found = set[int](), []
    for link in links:
        mention, claim = link.mention, link.claim
        place = range(mention.start, mention.end)
        if link.confidence < least or not taken.isdisjoint(place):
            continue
        if not link.agrees:
            listed = len(values[claim.fact[:2]]) > 1
            if (mention.start, claim.fact[:2]) in right:
                continue
            if listed and spellings.setdefault(claim, mention.text) != mention.text:
                continue
            found.append(link)
        taken.update(place)
    return found


def mismatches(reading: Reading, links: Iterable[Link], sure: float) -> list[Mismatch]:
    """In the text's order. A negated value, a past one, or one in the reverse role, is none."""
    page, found = reading.page, []
    stated: dict[tuple[Claim, int], list[Mention]] = defaultdict(list)  # rightly, by sentence
    for link in reading.links:
        if link.agrees and link.confidence > _STATED:
            stated[link.claim, page.line_at(link.mention.start)].append(link.mention)
    for link in links:
        start, end = link.mention.start, link.mention.end
        before = page.text[max(start - _AROUND, page.lines[page.line_at(start)].start) : start]
        if not (is_past(before) or _NEGATED.search(before) or _has_other_role(before, link.claim)):
            spelling = Spelling(None, link.doubt) if link.doubt else respelled(*link[:2])
            if _lies_within(reading, link, spelling):
                continue
            new, doubt = _verified(page, link, spelling)
            doubt = page.enclosure(start, end) or doubt
            confidence = round(link.confidence, 4)
            # A sentence that states its fact rightly hardly ever contradicts it too. The right end
            # of a wrong range is no such statement.
            others = stated[link.claim, page.line_at(start)]
            twice = any(other.end <= start or end <= other.start for other in others)
            is_sure = confidence >= sure and not (twice or _may_hold_too(link))
            found.append(Mismatch(start, end, link.claim, confidence, new, doubt, is_sure))
    return sorted(found, key=lambda mismatch: mismatch.start)


def _lies_within(reading: Reading, link: Link, spelling: Spelling) -> bool:
    """Whether the fact's own place follows, as in "Otley, England", so that the text is true."""
    text, after = reading.page.text, link.mention.end + 2
    if not (link.claim.predicate.is_place and text.startswith(", ", link.mention.end)):
        return False
    right = (own.mention.start for own in reading.links if own.agrees and own.claim is link.claim)
    return after in right or bool(spelling.text and text.startswith(spelling.text, after))


def _may_hold_too(link: Link) -> bool:
    """Whether the value may well be true beside the fact, however likely the link.

    "In the heart of town" is no rival to a place's name, though "the attic" is to "Cellar". Hours
    that share neither end with the fact's are often those of something else, such as lunch.
    """
    mention, claim = link[:2]
    if isinstance(mention, Range) and isinstance(mention.ends[0], Time):
        return not any((own := end.compare(claim.cell)) and own.agrees for end in mention.ends)
    named = claim.predicate.is_place and claim.fact.object[:1].isupper()
    return named and mention.kind == "text" and mention.text.islower()


def _has_other_role(before: str, claim: Claim) -> bool:
    """ "Zed owns Brio" names no owner, "founded in Turin" no founder, and "by Ann" no place."""
    word = claim.predicate.words[-1]
    if claim.cell.kind != "text":
        return False
    if doer := _DOER.fullmatch(word):
        return bool(re.search(rf"\b{doer[1]}(?:e?s|ed(?: in| at)?) (?:the )?$", before))
    return claim.predicate.is_place and before.endswith("ed by ")


def echoes(reading: Reading, found: list[Mismatch]) -> list[Mismatch]:
    """Where code, a URL or a heading repeats a stale value, it is doubtful there too.

    The reader has few words to go by in such places. A short value is repeated too often by chance.
    """
    page, echoed = reading.page, []
    stale = {page.text[m.start : m.end]: m for m in found if m.is_sure and m.end - m.start > 3}
    taken = {at for mismatch in found for at in range(mismatch.start, mismatch.end)}
    right = {link.mention for link in reading.links if link.agrees and link.confidence > _STATED}
    for passage in reading.pairing.passages if stale else ():
        for mention in passage.mentions:
            if mention.text in stale and mention.start not in taken and mention not in right:
                start, end, source = mention.start, mention.end, stale[mention.text]
                heading = page.lines[page.line_at(start)].kind is Kind.HEADING
                doubt = page.enclosure(start, end) or "a heading repeats a stale value" * heading
                if doubt in (IN_CODE, IN_ADDRESS) or heading:
                    echoed.append(
                        Mismatch(start, end, source.claim, None, source.new, doubt, False)
                    )
                    taken.update(range(start, end))
    return echoed


def _verified(page: Page, link: Link, spelling: Spelling) -> Spelling:
    """A new value must read back as its fact, and must not break its line or its table."""
    mention, text, new = link.mention, page.text, spelling.text
    if new is None:
        return spelling
    breaking = "\r\n|" if page.lines[page.line_at(mention.start)].cells else "\r\n"
    if new == mention.text or any(mark in new and mark not in mention.text for mark in breaking):
        return Spelling(None, "the fact cannot be written in its place")
    if mention.kind == "text":  # "a V8 engine", not "a V8 engine engine"
        head, _, noun = new.rpartition(" ")
        repeats = head and re.match(
            rf"(?i) {re.escape(noun)}\b", text[mention.end : mention.end + _AROUND]
        )
        return spelling._replace(text=head) if repeats else spelling
    before = text[max(0, mention.start - _AROUND) : mention.start]
    for value in find_values(before + new + text[mention.end : mention.end + _AROUND]):
        inside = value.start < len(before) + len(new) and len(before) < value.end
        if inside and (found := value.compare(link.claim.cell)) and found.agrees:
            return spelling
    return Spelling(None, spelling.doubt or "the fact cannot be written in the same style")
