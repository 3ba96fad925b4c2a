"""The updates of `edit`, whose table may be the whole truth.

Then a value that no fact holds would be removed, and a fact that is missing would be added. If the
reader sees any link between the two, an update says the same with less damage.
"""

from collections import defaultdict
from collections.abc import Iterator

from factsum.checking.claims import Claim
from factsum.checking.linking.document import Document
from factsum.checking.mismatches import Mismatch, mismatches, settled
from factsum.checking.page import Span
from factsum.checking.reader.cascade import PROPOSED, Link, Reading
from factsum.checking.reader.questions import Pair
from factsum.checking.reader.terms import Term, term_at
from factsum.checking.updates import Updater

_FAINT = -9.0  # the least logit that is reread, for a value that would be removed
_DOOMED = 10.0  # by how much that raises a link's odds
_LEAST = 0.06  # confidence


def find_stale(updater: Updater, reading: Reading, is_complete: bool) -> list[Mismatch]:
    """What `check` calls stale; and for a complete table, the likely homes of its missing facts."""
    found = [mismatch for mismatch in updater.mismatches(reading) if mismatch.is_sure]
    if not is_complete:
        return found
    document = Document(reading.page.text, updater.index, updater.reader, reading)
    unknown = {at: span for span in map(document.span, document.unknown) for at in range(*span)}
    missing = set(document.missing)
    if not (missing and document.named):
        return found
    # A sure update of a part of a name is made again below, with the whole.
    found = [
        m for m in found if m.claim not in missing or m.new is None or m.claim.cell.kind != "text"
    ]
    missing -= {mismatch.claim for mismatch in found}
    needed = {at for mismatch in found for at in range(mismatch.start, mismatch.end)}
    for mention in document.mentions:
        if any(len(document.mentions_of[entity.name]) == 1 for entity in mention.entities):
            needed.update(range(*document.span(mention)))

    def is_open(pair: Pair | Link) -> bool:
        free = needed.isdisjoint(range(pair.mention.start, pair.mention.end))
        return free and not pair.agrees and pair.claim in missing

    def is_wanted(pair: Pair) -> bool:
        whole = unknown.get(pair.mention.start) == (pair.mention.start, pair.mention.end)
        return is_open(pair) and (whole or pair.logit >= PROPOSED)

    def weighed(link: Link) -> Link:
        if unknown.keys().isdisjoint(range(link.mention.start, link.mention.end)):
            return link
        odds = _DOOMED * link.confidence / (1 - link.confidence + 1e-9)
        return link._replace(confidence=odds / (1 + odds))

    links = filter(is_open, updater.read(document.text, wanted=is_wanted, least=_FAINT).links)
    chosen: list[Link] = []
    for link in settled(map(weighed, _whole_names(reading, list(links), unknown)), _LEAST):
        again = any(o.claim is link.claim and o.mention.text == link.mention.text for o in chosen)
        if link.claim in missing or again:
            missing.discard(link.claim)
            chosen.append(link)
    return sorted(found + mismatches(reading, chosen, 0), key=lambda mismatch: mismatch.start)


def _whole_names(reading: Reading, links: list[Link], unknown: dict[int, Span]) -> Iterator[Link]:
    """Links to a part of an unknown name are links to all of it, and their confidences add up."""
    merged: dict[tuple[Span, Claim], float] = defaultdict(float)
    for link in links:
        mention = link.mention
        if not isinstance(mention, Term):
            yield link
            continue
        start = unknown.get(mention.start, (mention.start, 0))[0]
        end = unknown.get(mention.end - 1, (0, mention.end))[1]
        merged[(start, end), link.claim] += link.confidence
    for (span, claim), confidence in merged.items():
        yield Link(term_at(reading.page, *span), claim, False, min(confidence, 1.0))
