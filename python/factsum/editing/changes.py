"""Edits made in several rounds, kept as one list against the original draft."""

from collections.abc import Sequence
from dataclasses import replace

from factsum.editing.results import Edit


def apply_edits(text: str, edits: Sequence[Edit]) -> str:
    """`edits` are in order, and do not overlap."""
    pieces, at = [], 0
    for edit in edits:
        pieces += [text[at : edit.start], edit.new]
        at = edit.end
    return "".join(pieces) + text[at:]


class Changes:
    def __init__(self, draft: str) -> None:
        self.draft = self.text = draft
        self.edits: list[Edit] = []

    def add(self, edits: Sequence[Edit]) -> None:
        """Record edits whose offsets are into the current `text`."""
        for edit in reversed(edits):
            self._add(edit)
        self.text = apply_edits(self.text, edits)

    def original_span(self, start: int, end: int) -> tuple[int, int]:
        """Where a stretch of the current text lies in the draft, with any edit that it overlaps."""
        first, last, shift = start, end, 0
        for edit in self.edits:
            if edit.start + shift >= end:
                break
            begins = edit.start + shift
            shift += len(edit.new) - len(edit.old)
            last = max(end - shift, edit.end)
            if begins + len(edit.new) <= start:
                first = start - shift
            elif begins < start:
                first = edit.start
        return first, last

    def _add(self, edit: Edit) -> None:
        """An earlier edit keeps the new text before `edit`, which takes over any that follows."""
        before, after = [], []
        start, end, new = edit.start, edit.end, edit.new
        shift = 0
        for earlier in self.edits:
            first = earlier.start + shift
            last = first + len(earlier.new)
            shift += len(earlier.new) - len(earlier.old)
            if last <= edit.start:
                before.append(earlier)
                start, end = edit.start - shift, edit.end - shift
            elif first >= edit.end:
                after.append(earlier)
            else:
                new += earlier.new[edit.end - first :]
                end = max(edit.end - shift, earlier.end)
                if first < edit.start:
                    before.append(replace(earlier, new=earlier.new[: edit.start - first]))
                    start = earlier.end
        merged = replace(edit, start=start, end=end, old=self.draft[start:end], new=new)
        self.edits = [*before, merged, *after]
