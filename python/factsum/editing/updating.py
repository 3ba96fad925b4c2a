"""The updates of `edit`, whose table may be the whole truth."""

from factsum.checking.linking.document import Document
from factsum.checking.mismatches import Mismatch, mismatches, settled
from factsum.checking.reader.cascade import Link, Reading
from factsum.checking.updates import Updater

_LIKELIER_THAN_NOT = 0.05


def find_stale(updater: Updater, reading: Reading, is_complete: bool) -> list[Mismatch]:
    """What `check` calls stale; and for a complete table, what makes better sense as an update.

    There, a value that no fact holds would be removed, and a fact that is missing added. If the
    reader sees a link between the two, far less confidence is enough.
    """
    found = [mismatch for mismatch in updater.mismatches(reading) if mismatch.is_sure]
    if not is_complete or all(link.agrees for link in reading.links):
        return found
    document = Document(reading.page.text, updater.index, updater.reader, reading)
    missing = set(document.missing) - {mismatch.claim for mismatch in found}
    taken = {at for mismatch in found for at in range(mismatch.start, mismatch.end)}
    for mention in document.mentions:
        if any(len(document.mentions_of[entity.name]) == 1 for entity in mention.entities):
            taken.update(range(*document.span(mention)))

    def is_open(link: Link) -> bool:
        free = taken.isdisjoint(range(link.mention.start, link.mention.end))
        return free and not link.agrees and link.claim in missing

    chosen = []
    for link in settled(filter(is_open, reading.links), _LIKELIER_THAN_NOT):
        if link.claim in missing:
            missing.remove(link.claim)
            chosen.append(link)
    return sorted(found + mismatches(reading, chosen, 0), key=lambda mismatch: mismatch.start)
