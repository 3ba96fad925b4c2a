"""One text against one table: its wrong values, and the edits that put them right."""

import bisect
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from factsum.checking.changes import Changes
from factsum.checking.claims import Table
from factsum.checking.earlier import Earlier, reversed_directions
from factsum.checking.hours import by_day
from factsum.checking.mismatches import Mismatch, corroborated, echoes, mismatches, settled
from factsum.checking.reader.cascade import Reader, Reading
from factsum.checking.reader.pairs import Index
from factsum.checking.reader.rereader import Margins
from factsum.checking.replacement import replacement
from factsum.checking.results import Edit, Finding
from factsum.checking.rolling import Roll, Rolling
from factsum.checking.truths import contradictions
from factsum.facts.history import Step
from factsum.facts.table import Fact, Facts

_MOST_ROUNDS = 8


class Updated(NamedTuple):
    changes: Changes
    left: list[Mismatch]  # with offsets into the draft
    reading: Reading  # of the text as it now is


class Updater:
    def __init__(
        self,
        facts: Facts,
        reader: Reader,
        previous: Facts | None = None,
        steps: Sequence[Step] = (),
    ) -> None:
        self.index, self.reader = Index(Table(facts)), reader
        self._earlier = None if previous is None else Earlier(self.index.table, previous)
        self._rolling = Rolling(self.index.table, steps, self._earlier) if steps else None
        self._margins: Margins = {}

    def read(self, text: str, **options: Any) -> Reading:
        """The options are those of `Reader.read`."""
        reading = self.reader.read(text, self.index, margins=self._margins, **options)
        return reading._replace(links=by_day(reading))

    def mismatches(self, reading: Reading) -> list[Mismatch]:
        """The stale and the doubtful, in the text's order."""
        found = self._wrong(reading)
        if self._rolling is None:
            return found
        roll = self._rolling.roll(reading, found)
        found = [own for own in found if not roll.owns(own.start, own.end)] + roll.moves
        return sorted(found, key=lambda mismatch: mismatch.start)

    def _wrong(self, reading: Reading) -> list[Mismatch]:
        bands, earlier = self.reader.calibration, self._earlier
        links = earlier.links(reading, self.reader, self._margins) if earlier else reading.links
        links = corroborated(settled(links, bands.doubtful), bands.stale)
        found = mismatches(reading, links, bands.stale)
        found += [*reversed_directions(reading, found, earlier), *echoes(reading, found)]
        found += contradictions(reading, bands)
        return sorted(found, key=lambda mismatch: mismatch.start)

    def finding(self, text: str, mismatch: Mismatch) -> Finding:
        return mismatch.finding(text, self.origin(mismatch.claim.fact))

    def origin(self, fact: Fact) -> str | None:
        moved = self._rolling.origins.get(fact) if self._rolling else None
        return moved or self.index.table.facts.origin(fact)

    def update(
        self,
        draft: str,
        wanted: Callable[[Mismatch], bool],
        find: Callable[[Reading], list[Mismatch]] | None = None,
    ) -> Updated:
        """Fix the `wanted` mismatches, and read the result again, until it asks for no change.

        So a second run changes nothing. A fix whose own result is found wrong is taken back.
        """
        ledger, roll = _Ledger(draft), Roll([], set())
        if self._rolling:  # once, since a moved text no longer shows where it came from
            roll = self._rolling.roll(first := self.read(draft), self._wrong(first))
        for move in roll.moves:
            if not (move.new is not None and wanted(move) and ledger.make(move)):
                ledger.held[move.start] = move
        for remaining in reversed(range(_MOST_ROUNDS)):
            changes = ledger.changes()
            reading, changed = self.read(changes.text), False
            for found in (find or self._wrong)(reading):
                start, end = changes.original_span(found.start, found.end)
                if roll.owns(start, end):
                    continue
                mismatch, touched = (
                    replace(found, start=start, end=end),
                    ledger.touching(start, end),
                )
                if remaining and found.new is not None and wanted(found):
                    changed |= ledger.take_back(touched) if touched else ledger.make(mismatch)
                elif touched:
                    continue
                elif found.is_sure or not (start in ledger.held and ledger.held[start].is_sure):
                    ledger.held[start] = mismatch  # the fixes may take away what pointed to it
            if not changed:
                break
        held = (own for _, own in sorted(ledger.held.items()))
        left = [own for own in held if not ledger.touching(own.start, own.end)]
        return Updated(changes, left, reading)


class _Ledger:
    """The fixes made so far, and what stays reported, by where each starts in the draft."""

    def __init__(self, draft: str) -> None:
        self._draft = draft
        self._made: dict[int, tuple[Edit, Mismatch]] = {}
        self._starts: list[int] = []  # in order
        self._taken_back: set[int] = set()
        self.held: dict[int, Mismatch] = {}

    def changes(self) -> Changes:
        changes = Changes(self._draft)
        changes.add([self._made[start][0] for start in self._starts])
        return changes

    def touching(self, start: int, end: int) -> list[int]:
        first, last = bisect.bisect(self._starts, start), bisect.bisect_left(self._starts, end)
        near = self._starts[max(0, first - 1) : last]
        return [at for at in near if self._made[at][0].end > start]

    def make(self, found: Mismatch) -> bool:
        place, new = (found.start, found.end), found.new or ""
        edit = replacement(self._draft, *place, new, found.claim.fact, found.confidence)
        if found.start in self._taken_back or self.touching(edit.start, edit.end):
            return False
        self._made[edit.start] = edit, found
        bisect.insort(self._starts, edit.start)
        return True

    def take_back(self, starts: list[int]) -> bool:
        for start in starts:
            _, found = self._made.pop(start)
            self._starts.remove(start)
            self._taken_back.add(found.start)
            self.held[found.start] = replace(found, doubt="its fix is then found to be wrong too")
        return True
