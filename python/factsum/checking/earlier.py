"""What the previous table adds: a changed fact is found by its old value."""

import re
from collections import defaultdict
from collections.abc import Iterator

from factsum.checking.claims import Claim, Table
from factsum.checking.mismatches import Mismatch
from factsum.checking.page import IN_ADDRESS, IN_CODE
from factsum.checking.reader.cascade import Link, Reader, Reading
from factsum.checking.reader.pairs import Index, Mention, compared
from factsum.checking.reader.rereader import Margins
from factsum.facts.table import Fact, Facts
from factsum.values.quantities import Quantity
from factsum.values.scanning import find_values

_EVIDENCE = 40.0  # by how much equalling a changed fact's old value raises a link's odds
_SEEN = 0.3  # the confidence from which the present table alone shows a link
_BY_CHANCE = 0.35  # is reported as doubtful, and stays so when a sure repetition raises it
_DIRECTION = re.compile(
    r"""\b(?:(?P<up>ros[e]|ris(?:en|es|ing)|gr[eo]w[ns]?|growing|increas(?:e[sd]?|ing)|climb(?:s|ed)?
      |jump(?:s|ed)|raised|widened|expanded|up(?!\ to))
    |(?P<down>fell|fall(?:en|s|ing)|dropp?(?:s|ed)|de(?:creas|clin)(?:e[sd]?|ing)|slipp?(?:s|ed)
      |shr[au]nk|reduced|lowered|narrowed|down))\b(?:[^.;]{0,40}?)\ to\ (?:\w+\ )?$""",
    re.IGNORECASE | re.VERBOSE,
)
_FROM = re.compile(r"\bfrom (?:\w+ )?$")


class Earlier:
    """The table as it was when the text was last right."""

    def __init__(self, table: Table, previous: Facts) -> None:
        was, now = (
            defaultdict[tuple[str, ...], list[Fact]](list),
            defaultdict[tuple[str, ...], list[Claim]](list),
        )
        for fact in previous:
            was[fact[:2]].append(fact)
        for claim in table.claims:
            now[claim.fact[:2]].append(claim)
        self.successors: dict[Fact, Claim] = {}  # by the old fact
        for key, claims in now.items():
            values = {claim.fact for claim in claims}
            gone = [fact for fact in was.get(key, ()) if fact not in values]
            new = [claim for claim in claims if claim.fact not in was.get(key, ())]
            self.successors |= zip(gone, new, strict=False)
        self._known = was.keys() & now.keys()
        self.olds = {claim: Claim.of(fact) for fact, claim in self.successors.items()}
        facts = Facts([self.olds.get(claim, claim).fact for claim in table.claims])
        facts.columns, facts.aliases = table.facts.columns, table.facts.aliases
        self._index = Index(Table(facts))

    def links(self, reading: Reading, reader: Reader, margins: Margins) -> Iterator[Link]:
        """The reading's own links, and those that the old values show.

        The text was right about the old table. So a value that differs from it too is at most
        doubtful, unless that table lacks the fact.
        """
        for link in reading.links:
            known = not link.agrees and link.claim.fact[:2] in self._known
            yield link._replace(confidence=link.confidence / 2) if known else link
        if not self.successors:
            return
        before = reader.read(
            reading.page.text,
            self._index,
            margins=margins,
            wanted=lambda pair: pair.agrees and pair.claim.fact in self.successors,
        )
        # A text that has the new value too most often recalls the old one, so that is no evidence.
        # Code and addresses recall nothing: there, the old value is what a fix left behind.
        updated = {link.claim for link in reading.links if link.agrees and link.confidence > 0.5}
        present = {(m.start, m.end, claim): chance for m, claim, _, chance, _ in reading.links}
        claimed: dict[int, float] = defaultdict(float)  # by place, the confidence of likelier facts
        olds = [link for link in before.links if link.agrees]
        likeliest: dict[Claim, float] = defaultdict(float)
        for link in olds:
            likeliest[link.claim] = max(likeliest[link.claim], link.confidence)
        for mention, old, _, confidence, _ in olds:
            claim, rival = self.successors.get(old.fact), claimed[mention.start]
            claimed[mention.start] = max(rival, confidence)
            if not (claim and _is_outdated(mention, old, claim)):
                continue
            place = reading.page.enclosure(mention.start, mention.end)
            own = present.get((mention.start, mention.end, claim), 0.0)
            prose = place not in (IN_CODE, IN_ADDRESS)
            if claim in updated and prose:
                yield Link(mention, claim, False, own)
            elif prose and confidence < likeliest[old] and own < _SEEN and _is_common(mention):
                # The fact is stated elsewhere, and only the equal number speaks for this place.
                yield Link(mention, claim, False, min(confidence * _EVIDENCE, _BY_CHANCE))
            else:
                odds = (1 - rival) * confidence / (1 - confidence + 1e-9)
                # "25 regions" is not the old limit of 25 MB.
                unitless = (
                    isinstance(mention, Quantity) and mention.counts and old.cell.kind == "measure"
                )
                odds *= 1 if unitless or rival > confidence else _EVIDENCE
                yield Link(mention, claim, False, odds / (1 + odds))


def _is_common(mention: Mention) -> bool:
    """Whether two things may well share this value by chance, as they may "30" but not "18,742"."""
    digits = re.sub(r"\D", "", mention.text).strip("0")
    return mention.kind == "year" or (isinstance(mention, Quantity) and len(digits) <= 3)


def _is_outdated(mention: Mention, old: Claim, new: Claim) -> bool:
    """A part of the old name is not replaced by the whole of the new one."""
    then, now = compared(mention, old), compared(mention, new)
    return bool(then and now and not now.agrees and not (then.loosely and mention.kind == "text"))


def reversed_directions(
    reading: Reading, found: list[Mismatch], earlier: Earlier | None
) -> Iterator[Mismatch]:
    """Each word such as "rose" that the fix of the value after it makes untrue.

    The new value is held against the one that the sentence says it came from, or else the old one.
    """
    page = reading.page
    quantities = {v.start: v for v in reading.pairing.values if isinstance(v, Quantity)}
    news = {mismatch.start: mismatch.new for mismatch in found}
    for mismatch in found:
        line, value = page.lines[page.line_at(mismatch.start)], quantities.get(mismatch.start)
        word = _DIRECTION.search(page.text, max(line.start, mismatch.start - 80), mismatch.start)
        if not (word and value and mismatch.new):
            continue
        others = (quantities.get(page.starts[at]) for at in page.tokens_in(word.start(), line.end))
        origins = (
            q for q in others if q and _FROM.search(page.text, max(0, q.start - 20), q.start)
        )
        changed = earlier is not None and mismatch.claim in earlier.olds
        origin = next((q for q in origins if q.kind == value.kind), value if changed else None)
        if origin and origin is not value and (moved := news.get(origin.start)):
            origin = next((v for v in find_values(moved) if isinstance(v, Quantity)), None)
        rise = origin.rise_to(mismatch.claim.cell) if origin else None
        if rise is not None and (rise <= 0 if word["up"] else rise >= 0):
            span = word.span("up" if word["up"] else "down")
            doubt = f"the value after it becomes {mismatch.new}, so the direction may be wrong"
            yield Mismatch(*span, mismatch.claim, None, None, doubt, False)
