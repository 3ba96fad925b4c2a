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
from factsum.checking.reader.pairs import Pair
from factsum.checking.reader.terms import Term, term_at
from factsum.checking.updates import Updater
from factsum.text.tokens import key_of

_FAINT = -9.0  # the least logit that is reread, for a value that would be removed
_DOOMED = 15.0  # by how much that raises a link's odds
_LEAST = 0.1  # confidence


def find_stale(
    updater: Updater, document: Document, reading: Reading, is_complete: bool, is_english: bool
) -> list[Mismatch]:
    """What `check` calls stale; and for a complete table, the likely homes of its missing facts."""
    found = [mismatch for mismatch in updater.mismatches(reading) if mismatch.is_sure]
    if not is_complete:
        return found
    unknown = {at: span for span in map(document.span, document.unknown) for at in range(*span)}
    # In another language, the reader cannot tell a name from a word.
    missing = {claim for claim in document.missing if is_english or claim.cell.kind != "text"}
    if not (missing and document.named):
        return found
    # A sure update of a part of a name is made again below, with the whole.
    found = [
        m for m in found if m.claim not in missing or m.new is None or m.claim.cell.kind != "text"
    ]
    missing -= {mismatch.claim for mismatch in found}
    needed = {at for mismatch in found for at in range(mismatch.start, mismatch.end)}
    lacking = {key_of(claim.subject.surface) for claim in missing}  # no subject is its own value
    for mention in document.mentions:
        named = key_of(document.text_of(mention)) in lacking
        if named or any(len(document.mentions_of[entity.name]) == 1 for entity in mention.entities):
            needed.update(range(*document.span(mention)))

    def is_open(pair: Pair | Link) -> bool:
        free = needed.isdisjoint(range(pair.mention.start, pair.mention.end))
        return free and not pair.agrees and pair.claim in missing and not _is_early(reading, pair)

    def is_wanted(pair: Pair) -> bool:
        whole = unknown.get(pair.mention.start) == (pair.mention.start, pair.mention.end)
        return is_open(pair) and (whole or pair.logit >= PROPOSED)

    def weighed(link: Link) -> Link:
        if unknown.keys().isdisjoint(range(link.mention.start, link.mention.end)):
            return link
        return link.with_odds_times(_DOOMED if rereads else 1)

    rereads = updater.reader.rereader is not None  # the proposer alone guesses among faint links
    faint = reading
    if unknown and rereads:
        faint = updater.read(document.text, wanted=is_wanted, least=_FAINT)
    links = filter(is_open, faint.links)
    chosen: list[Link] = []
    for link in settled(map(weighed, _whole_names(reading, list(links), unknown)), _LEAST):
        again = any(o.claim is link.claim and o.mention.text == link.mention.text for o in chosen)
        if link.claim in missing or again:
            missing.discard(link.claim)
            chosen.append(link)
    return sorted(found + mismatches(reading, chosen, 0), key=lambda mismatch: mismatch.start)


def _is_early(reading: Reading, pair: Pair | Link) -> bool:
    """Whether the text is on another subject here, and first names this one in a later sentence."""
    pairing, page = reading.pairing, reading.page
    subject = pairing.index.subjects.numbers[pair.claim.subject.name]
    so_far = pairing.namings_in(0, page.lines[page.line_at(pair.mention.start)].last)
    first = next((at for at, own in enumerate(pairing.namings) if own.subject == subject), -1)
    return 0 < so_far.stop <= first


def _whole_names(reading: Reading, links: list[Link], unknown: dict[int, Span]) -> Iterator[Link]:
    """Links to a part of an unknown name are links to all of it, and their confidences add up."""
    text = reading.page.text
    merged: dict[tuple[Span, Claim], float] = defaultdict(float)
    for link in links:
        mention = link.mention
        if not isinstance(mention, Term):
            yield link
            continue
        start = unknown.get(mention.start, (mention.start, 0))[0]
        end = unknown.get(mention.end - 1, (0, mention.end))[1]
        inside = [unknown[at] for at in range(start, end) if at in unknown]
        if inside and text[start : inside[0][0]].islower():  # "the musician Ann Lee"
            start = inside[0][0]
        if inside and text[inside[-1][1] : end].strip() == link.claim.predicate.words[-1]:
            end = inside[-1][1]  # "the Hoofdklasse league"
        merged[(start, end), link.claim] += link.confidence
    wanted = {start for ((start, _), _), confidence in merged.items() if confidence > 0.5}
    for (start, end), claim in list(merged):  # "Peoria, Illinois", where neither is a fact
        region = unknown.get(end + 2) if text[end : end + 2] == ", " else None
        placed = claim.predicate.is_place or "," in claim.fact.object
        if region and placed and start in unknown and region[0] not in wanted:
            merged[(start, region[1]), claim] += merged.pop(((start, end), claim))
    for (span, claim), confidence in merged.items():
        yield Link(term_at(reading.page, *span), claim, False, min(confidence, 1.0))
