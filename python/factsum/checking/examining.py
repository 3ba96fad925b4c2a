"""One view against one table, for `check` or for `fix`."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import NamedTuple

from factsum.checking.coverage import checked
from factsum.checking.drafts import Fix
from factsum.checking.mismatches import Mismatch
from factsum.checking.reader.cascade import Reading
from factsum.checking.results import KINDS, Finding
from factsum.checking.updates import Updater
from factsum.facts.cells import UNNAMED

_PLAIN = 2.0  # the logit from which the proposer is believed that a right value states its fact


class Examined(NamedTuple):
    """With offsets into the view."""

    fixes: list[Fix]
    findings: list[Finding]
    unnamed: str | None  # a warning, if the text names none of several subjects


def examine(view: str, updater: Updater) -> Examined:
    # The encoder is also asked whether a number that equals its fact does so by chance.
    reading = updater.read(view, wanted=lambda pair: not pair.agrees or pair.logit < _PLAIN)
    found = checked(reading, updater)
    return Examined([], [f for kind in KINDS for f in getattr(found, kind)], _unnamed(reading))


def propose(view: str, updater: Updater, wanted: Callable[[Mismatch], bool]) -> Examined:
    changes, left, reading = updater.update(view, wanted)
    sure, fixes = updater.reader.calibration.stale, []
    for edit in changes.edits:
        assert edit.fact is not None
        place, origin = (
            (edit.start, edit.end, edit.old),
            updater.origin(edit.fact),
        )
        finding = Finding("stale", *place, edit.fact, "", edit.new, edit.confidence, origin=origin)
        doubted = edit.confidence is not None and edit.confidence < sure
        fixes.append(Fix(edit, replace(finding, kind="doubtful") if doubted else finding))
    return Examined(fixes, [updater.finding(view, own) for own in left], _unnamed(reading))


def names_none(subjects: Collection[str]) -> str:
    first = next(iter(subjects))
    which = f"none of the table's {len(subjects):,} subjects, such as" * (len(subjects) > 1)
    return (
        f"the text names {which or 'nothing like'} {first!r}, so stale values may be missed; "
        "`factsum facts` shows how the table was read"
    )


def _unnamed(reading: Reading) -> str | None:
    subjects = [claims[0].fact.subject for claims in reading.pairing.index.claims_of]
    if len(subjects) < 2 or UNNAMED in subjects or reading.pairing.namings:
        return None
    return names_none(subjects) if reading.page.words else None
