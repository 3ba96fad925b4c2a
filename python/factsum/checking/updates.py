"""One text against one table: its wrong values, and the edits that put them right."""

import bisect
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from factsum.checking.changes import Changes
from factsum.checking.claims import Table
from factsum.checking.earlier import Earlier, reversed_directions
from factsum.checking.mismatches import Mismatch, mismatches, settled
from factsum.checking.reader.cascade import Margins, Reader, Reading
from factsum.checking.reader.pairs import Index
from factsum.checking.replacement import replacement
from factsum.checking.results import Edit, Finding
from factsum.checking.truths import contradictions
from factsum.facts.table import Facts

_MOST_ROUNDS = 8


class Updated(NamedTuple):
    changes: Changes
    left: list[Mismatch]  # with offsets into the draft
    reading: Reading  # of the text as it now is


class Updater:
    def __init__(self, facts: Facts, reader: Reader, previous: Facts | None = None) -> None:
        self.index, self.reader = Index(Table(facts)), reader
        self._earlier = None if previous is None else Earlier(self.index.table, previous)
        self._margins: Margins = {}

    def read(self, text: str, **options: Any) -> Reading:
        """The options are those of `Reader.read`."""
        return self.reader.read(text, self.index, margins=self._margins, **options)

    def mismatches(self, reading: Reading) -> list[Mismatch]:
        """The stale and the doubtful, in the text's order."""
        bands, earlier = self.reader.calibration, self._earlier
        links = earlier.links(reading, self.reader, self._margins) if earlier else reading.links
        found = mismatches(reading, settled(links, bands.doubtful), bands.stale)
        found += [*reversed_directions(reading, found, earlier), *contradictions(reading)]
        return sorted(found, key=lambda mismatch: mismatch.start)

    def finding(self, text: str, mismatch: Mismatch) -> Finding:
        return mismatch.finding(text, self.index.table.facts.origin(mismatch.claim.fact))

    def update(
        self,
        draft: str,
        wanted: Callable[[Mismatch], bool],
        find: Callable[[Reading], list[Mismatch]] | None = None,
    ) -> Updated:
        """Fix the `wanted` mismatches, and read the result again, until it asks for no change.

        So a second run changes nothing. A fix whose own result is found wrong is taken back.
        """
        made: dict[int, tuple[Edit, Mismatch]] = {}  # by where it starts in the draft
        held: dict[int, Mismatch] = {}  # what stays reported, whatever a later round finds
        for remaining in reversed(range(_MOST_ROUNDS)):
            changes, starts = Changes(draft), sorted(made)
            changes.add([made[start][0] for start in starts])
            reading, left, changed = self.read(changes.text), dict[int, Mismatch](), False
            for found in (find or self.mismatches)(reading):
                start, end = changes.original_span(found.start, found.end)
                mismatch = replace(found, start=start, end=end)
                apt = remaining and found.new is not None and wanted(found)
                near = starts[
                    max(0, bisect.bisect(starts, start) - 1) : bisect.bisect_left(starts, end)
                ]
                touched = [at for at in near if at in made and made[at][0].end > start]
                if not (apt or touched):
                    (left if found.confidence is not None or found.is_sure else held)[start] = (
                        mismatch
                    )
                elif apt and touched:
                    for at in touched:
                        own = made.pop(at)[1]
                        held[own.start] = replace(
                            own, doubt="its fix is then found to be wrong too"
                        )
                    changed = True
                elif apt and start not in held:
                    edit = replacement(
                        draft, start, end, found.new or "", found.claim.fact, found.confidence
                    )
                    if not (near and near[0] in made and made[near[0]][0].end > edit.start):
                        made[edit.start], changed = (edit, mismatch), True
            if not changed:
                break
        return Updated(changes, [own for _, own in sorted((left | held).items())], reading)
