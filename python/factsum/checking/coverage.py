"""All that `check` reports: the wrong values, and which facts and values stand for each other."""

from factsum.checking.claims import Claim
from factsum.checking.linking.document import Document
from factsum.checking.page import Span
from factsum.checking.reader.cascade import Reading
from factsum.checking.results import Check, Finding
from factsum.checking.truths import stated_truths
from factsum.checking.updates import Updater

_BY_CHANCE = 0.1  # a number that equals a fact, but is less likely than this to state it


def checked(reading: Reading, updater: Updater) -> Check:
    text, origin = reading.page.text, updater.index.table.facts.origin
    found = updater.mismatches(reading)
    document = Document(text, updater.index, updater.reader, reading)
    taken = {at for item in found if item.is_sure for at in range(item.start, item.end)}
    doubted = {at for item in found for at in range(item.start, item.end)}
    wrong = {item.claim for item in found if item.is_sure}

    places: dict[Claim, tuple[Span | None, float | None]] = {}
    likely = [link for link in reading.links if link.agrees and link.confidence >= _BY_CHANCE]
    for link in reversed(likely):
        if link.mention.kind != "text" and link.mention.start not in taken:
            places[link.claim] = (link.mention.start, link.mention.end), round(link.confidence, 4)
    for claim, link in stated_truths(reading).items():
        places[claim] = (link.mention.start, link.mention.end), round(link.confidence, 4)
    linked, by_chance = set(document.supported), dict[int, Span]()
    for claim in linked - places.keys():
        spans = [document.span(mention) for mention in document.statements(claim)]
        own = [span for span in spans if span[0] not in taken]
        if own and claim.cell.amounts:
            by_chance |= {span[0]: span for span in own}
        elif own or not spans:
            places[claim] = (own[0] if own else None), None

    supported, missing = [], []
    for claim in (claim for claim in document.claims if claim not in wrong):
        span, confidence = places.get(claim, (None, None))
        start, end = span or (None, None)
        place = start, end, text[start:end] if span else ""
        where = origin(claim.fact)
        if claim in places and (claim in linked or (confidence or 0) > 0.5):
            reason = "it agrees" if span else "it is implied"
            supported.append(
                Finding("supported", *place, claim.fact, reason, None, confidence, origin=where)
            )
        else:
            reason = "the text does not state it"
            missing.append(Finding("missing", None, None, "", claim.fact, reason, origin=where))
    supported.sort(key=lambda finding: len(text) if finding.start is None else finding.start)

    stating = {link.mention.start for link in likely}
    unknown = {
        document.span(m): document.protection(m) or "no fact holds it" for m in document.unknown
    }
    unknown |= dict.fromkeys(by_chance.values(), "it equals a fact, but does not seem to state it")
    unsupported = [
        Finding("unsupported", start, end, text[start:end], None, reason)
        for (start, end), reason in sorted(unknown.items())
        if doubted.isdisjoint(range(start, end)) and start not in stating
    ]
    findings = [updater.finding(text, mismatch) for mismatch in found]
    stale, doubtful = ([f for f in findings if f.kind == kind] for kind in ("stale", "doubtful"))
    return Check(supported, missing, stale, unsupported, doubtful)
