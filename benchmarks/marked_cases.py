"""Marked documents as cases for `fix`, and how well it does on them."""

import json
import re
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

from factsum.checking.changes import apply_edits
from factsum.values.quantities import Quantity
from factsum.values.scanning import find_values

DATA = Path(__file__).parent.parent / "data/reader"
MARK = re.compile(r"⟦(\d+):([^⟧]*)⟧")


class Case(NamedTuple):
    field: str
    facts: list
    draft: str
    right: str
    stale: list  # (start, end, the spellings that are right)
    format: str | None
    previous: list  # the facts, with each stale one as the draft first has it


def read_cases(name):
    cases = []
    for record in map(json.loads, (DATA / name).read_text("utf-8").splitlines()):
        marked, stale, olds = record["text"], [], {}
        for mark in MARK.finditer(marked):
            old, *spellings = mark[2].split("|")
            start = len(_side(marked[: mark.start()], 0))
            stale += [(start, start + len(old), spellings)] * bool(spellings)
            if spellings:
                olds.setdefault(int(mark[1]), old)
        texts = _side(marked, 0), _side(marked, 1)
        facts = record["facts"]
        previous = [(s, p, olds.get(at, value)) for at, (s, p, value) in enumerate(facts)]
        cases.append(Case(record["field"], facts, *texts, stale, record.get("format"), previous))
    return cases


def coincidences(name):
    """Cases with one stale number, whose old value another number of the text happens to equal.

    That number is no fact's, and is written like the stale one: with the same sign or unit.
    """
    for record in map(json.loads, (DATA / name).read_text("utf-8").splitlines()):
        marked, facts = record["text"], record["facts"]
        right, places = _side(marked, 1), defaultdict(list)
        for mark in MARK.finditer(marked):
            start = len(_side(marked[: mark.start()], 1))
            places[int(mark[1])].append((start, start + len(_side(mark[0], 1))))
        spans = [span for own in places.values() for span in own]
        numbers = [value for value in find_values(right) if isinstance(value, Quantity)]
        free = [n for n in numbers if not any(a < n.end and n.start < b for a, b in spans)]
        for at, (place, *others) in places.items():
            own = next((n for n in numbers if (n.start, n.end) == place and not others), None)
            alike = (n for n in free if own and n.text != own.text and _form(n) == _form(own))
            if twin := next(alike, None):
                draft = right[: own.start] + twin.text + right[own.end :]
                stale = [(own.start, own.start + len(twin.text), [own.text])]
                previous = [*facts[:at], (*facts[at][:2], twin.text), *facts[at + 1 :]]
                yield Case(
                    record["field"], facts, draft, right, stale, record.get("format"), previous
                )


def _form(number):
    return re.sub(r"\d[\d,.]*", "0", number.text)


def _side(marked, side):
    return MARK.sub(lambda mark: (mark[2].split("|") * 2)[side], marked)


def tally(case, fix):
    """A stale value counts as fixed only in one of its right spellings. Any other edit is wrong."""
    edits, draft = fix(case, case.draft).edits, case.draft
    counts, astray = Counter(documents=1, stale=len(case.stale)), set(edits)
    for start, end, spellings in case.stale:
        own = [edit for edit in edits if edit.start < end and start < edit.end]
        fixed = apply_edits(draft, own) in (draft[:start] + new + draft[end:] for new in spellings)
        counts.update(fixed=fixed, changes=bool(own))
        astray -= set(own)
    counts.update(changes=len(astray), exact=not astray and counts["fixed"] == len(case.stale))
    counts.update(untouched=not fix(case, case.right).edits)
    return counts


def rates(counts):
    shares = {
        "recall": ("fixed", "stale"),
        "precision": ("fixed", "changes"),
        "untouched": ("untouched", "documents"),
        "exact": ("exact", "documents"),
    }
    return {name: 100 * counts[a] / max(counts[b], 1) for name, (a, b) in shares.items()}
