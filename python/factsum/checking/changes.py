"""Edits made in several rounds, kept as one list against the original draft."""

import bisect
import itertools
from collections.abc import Sequence
from dataclasses import replace

from factsum.checking.results import Edit


def apply_edits(text: str, edits: Sequence[Edit]) -> str:
    """`edits` are in order, and do not overlap."""
    pieces, at = [], 0
    for edit in edits:
        pieces += [text[at : edit.start], edit.new]
        at = edit.end
    return "".join(pieces) + text[at:]


def _growth(edit: Edit) -> int:
    return len(edit.new) - len(edit.old)


class Changes:
    def __init__(self, draft: str) -> None:
        self.draft = self.text = draft
        self.edits: list[Edit] = []
        self._shifts = [0]  # by how much the text has grown before each edit, and after the last

    def add(self, edits: Sequence[Edit]) -> None:
        """Record edits whose offsets are into the current `text`, in one sweep from its end.

        An earlier edit keeps the new text before a later one, which takes over any that follows.
        """
        pending, done, shift = list(self.edits), [], self._shifts[-1]
        for edit in reversed(edits):
            touched = []
            while pending and pending[-1].end + shift > edit.start:
                earlier = pending.pop()
                shift -= _growth(earlier)
                if earlier.start + shift >= edit.end:
                    done.append(earlier)
                else:
                    touched.append((earlier, earlier.start + shift))
            start, end, new = edit.start - shift, edit.end - shift, edit.new
            for earlier, first in reversed(touched):
                new += earlier.new[edit.end - first :]
                end = earlier.end + max(0, edit.end - first - len(earlier.new))
                if first < edit.start:
                    pending.append(replace(earlier, new=earlier.new[: edit.start - first]))
                    start, shift = earlier.end, shift + _growth(pending[-1])
            done.append(replace(edit, start=start, end=end, old=self.draft[start:end], new=new))
        self.edits = pending + done[::-1]
        self._shifts = [0, *itertools.accumulate(map(_growth, self.edits))]
        self.text = apply_edits(self.text, edits)

    def original_span(self, start: int, end: int) -> tuple[int, int]:
        """Where a stretch of the current text lies in the draft, with any edit that it overlaps."""
        edits, shifts, places = self.edits, self._shifts, range(len(self.edits))
        begun = bisect.bisect_left(places, end, key=lambda at: edits[at].start + shifts[at])
        over = bisect.bisect(places, start, hi=begun, key=lambda at: edits[at].end + shifts[at + 1])
        first, last = start - shifts[over], end - shifts[begun]
        if over < begun:
            first, last = min(first, edits[over].start), max(last, edits[begun - 1].end)
        return first, last
