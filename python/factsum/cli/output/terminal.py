"""Results on a terminal, or redirected."""

from __future__ import annotations

import difflib
import os
import re
import sys
from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING

from factsum.io.progress import printable
from factsum.text.alignment import Action, align

if TYPE_CHECKING:  # a plain summary has no revision
    from factsum.checking.results import Revision

_COLOURS = {Action.DROP: "\x1b[31;9m{}\x1b[0m", Action.GEN: "\x1b[32;4m{}\x1b[0m"}


def print_text(text: str) -> None:
    """Redirected, every byte is kept. A terminal gets no control characters."""
    if sys.stdout.isatty():
        text = printable(text) + "\n" * (not text.endswith("\n"))
    print(text, end="", flush=True)


def print_diff(draft: str, revision: Revision) -> None:
    """In colour, word by word, on a terminal; else as [-old-]{+new+}."""
    coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    pieces, at = [], 0
    for edit in revision.edits:
        pieces.append(printable(draft[at : edit.start]) if coloured else draft[at : edit.start])
        if coloured:
            pieces.append(_coloured(printable(edit.old), printable(edit.new)))
        else:
            pieces += [edit.old and f"[-{edit.old}-]", edit.new and f"{{+{edit.new}+}}"]
        at = edit.end
    if coloured:
        print("".join(pieces) + printable(draft[at:]).removesuffix("\n"), flush=True)
    else:
        print_text("".join(pieces) + draft[at:])


def print_unified_diff(name: str, old: str, new: str) -> None:
    """As `patch` and `git apply` read it."""
    sides = (re.findall(r"[^\n]*\n|[^\n]+", text) for text in (old, new))
    lines = difflib.unified_diff(next(sides), next(sides), name, name)
    ending = "\n\\ No newline at end of file\n"
    if diff := "".join(line if line.endswith("\n") else line + ending for line in lines):
        print_text(diff)


def _coloured(old: str, new: str) -> str:
    sides = [re.findall(r"\s*\S+|\s+", side) for side in (old, new)]
    before, after = map(iter, sides)
    pieces, dropped, written = [], "", ""
    for action in [*align(*sides), Action.KEEP]:
        if action is Action.DROP:
            dropped += next(before)
        elif action is Action.GEN:
            written += next(after)
        else:
            changes = ((Action.DROP, dropped), (Action.GEN, written))
            pieces += [_COLOURS[kind].format(words) for kind, words in changes if words]
            pieces.append(next(before, "") and next(after))
            dropped = written = ""
    return "".join(pieces)


def edit_counts(counts: Mapping[str, int]) -> str:
    return f"{counts['add']:,} added, {counts['remove']:,} removed, {counts['update']:,} updated"


def report_revision(draft: str, revision: Revision, removal_hint: bool = True) -> None:
    from factsum.checking.reports import Lines

    counts, places = Counter[str](edit.op for edit in revision.edits), Lines(draft)
    lines = [f"{edit_counts(counts)}, {len(revision.unresolved)} left alone"]
    for fact in (edit.fact for edit in revision.edits if edit.fallback):
        lines.append(f"  added as a plain fallback sentence: {' | '.join(fact or ())}")
    for finding in revision.unresolved:
        if finding.start is None:
            what = " | ".join(finding.fact or ())
        elif finding.place:
            what = f"{finding.text!r} ({finding.place})"
        else:
            what = f"{finding.text!r} on line {places.position(finding.start)[0]}"
        lines.append(f"  {finding.kind}: {what}: {finding.reason}")
    if counts["remove"] and removal_hint:
        lines.append(
            "Values that no fact holds were removed. If the table is partial, pass --no-remove."
        )
    print(printable("\n".join(lines)), file=sys.stderr)
