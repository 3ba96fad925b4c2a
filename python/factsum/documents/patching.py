"""Replacements in a document's view, as edits of its source that keep its structure."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from factsum.documents import splicing
from factsum.documents.blocks import Block, Kind, Refusal
from factsum.documents.document import Document, Splice, spliced
from factsum.documents.splicing import Change
from factsum.errors import InputError

_PROSE = (Kind.PARAGRAPH, Kind.LIST_ITEM)
_MOST_TRIALS = 8  # readings spent on finding which of a block's replacements broke it
_CONTROL = re.compile("[\x00-\x08\x0a-\x1f\x7f\x85\u2028\u2029\ud800-\udfff\ufffe\uffff]")
# Differences that spelling a value for its place makes: \num{1200}, $-5$, a tie.
_ALIKE = str.maketrans("−’‘“”", "-''\"\"", ",\xad\u200b")
_BROKEN = "the document would no longer have the same structure"


class Replacement(NamedTuple):
    start: int  # in the view
    end: int
    new: str
    rewording: bool = False  # held to the rules for insertions and removals, though it is neither


class SourceEdit(NamedTuple):
    start: int  # in `Document.source`
    end: int
    old: str
    new: str


@dataclass(frozen=True)
class Patch:
    """`edits` and `refused` are keyed by a replacement's position in the list that was given."""

    text: str  # the new source
    edits: dict[int, list[SourceEdit]]  # two replacements may share one: a merged cell, a macro
    refused: dict[int, str]  # the reason
    splices: list[Splice] = field(repr=False)


class _Plan(NamedTuple):
    block: int
    start: int  # in the block's view
    end: int
    new: str
    changes: tuple[Change, ...]


def patch(
    document: Document, replacements: Iterable[tuple[int, int, str] | tuple[int, int, str, bool]]
) -> Patch:
    """Make the replacements that can be made, and say why the others cannot."""
    wanted = [Replacement(*replacement) for replacement in replacements]
    for start, end, _, _ in wanted:
        if not 0 <= start <= end <= len(document.view):
            raise InputError(f"{document.name}: has no span from {start} to {end}")
    plans: dict[int, _Plan] = {}
    refused: dict[int, str] = {}
    for number, replacement in enumerate(wanted):
        try:
            plans[number] = _plan(document, replacement)
        except Refusal as refusal:
            refused[number] = str(refusal)
    reasons = dict.fromkeys(_overlapping(plans.values()), "it overlaps another change")
    sound = [plan for plan in dict.fromkeys(plans.values()) if plan not in reasons]
    reasons |= dict.fromkeys(
        _lopsided(document, sound), "it is defined once for several uses, and not all would change"
    )
    sound = [plan for plan in sound if plan not in reasons]
    if sound and document.format != "text":
        reasons |= dict.fromkeys(set(sound) - set(_verified(document, sound)), _BROKEN)
    refused |= {number: reasons[plan] for number, plan in plans.items() if plan in reasons}
    plans = {number: plan for number, plan in plans.items() if plan not in reasons}
    edits = {number: _edits(document, plan) for number, plan in plans.items()}
    distinct = dict.fromkeys(edit for own in edits.values() for edit in own)
    ordered = sorted(((e.start, e.end, e.new) for e in distinct), key=lambda edit: edit[:2])
    text = spliced(document.source, ordered)
    return Patch(text, edits, dict(sorted(refused.items())), _splices(plans.values()))


def _plan(document: Document, replacement: Replacement) -> _Plan:
    start, end, new, rewording = replacement
    if document.format == "text":
        return _Plan(0, start, end, new, (Change(start, end, new, start, end),))
    if document.reread is None:
        raise Refusal(f"{document.format.upper()} files are read only")
    rewording = rewording or start == end or not new
    if rewording:  # the blank lines between blocks are the view's own
        old = document.view[start:end]
        start, end = (
            start + len(old) - len(old.lstrip("\n")),
            end - len(old) + len(old.rstrip("\n")),
        )
        end = max(start, end)
    if _CONTROL.search(new):
        raise Refusal("the new text holds a line break or a control character")
    number, start, end = _locate(document, start, end)
    block = document.blocks[number]
    if not rewording:
        changes = splicing.update(block, document.markup, start, end, new)
    elif block.kind not in _PROSE or block.margin:
        raise Refusal(f"it is not in prose, but in this {block.margin or block.kind.value}")
    elif block.kind is Kind.LIST_ITEM and not (block.view[:start] + new + block.view[end:]).strip():
        raise Refusal("it would leave a list item empty")
    else:
        changes = splicing.reword(block, start, end, new)
    return _Plan(number, start, end, new, tuple(changes))


def _locate(document: Document, start: int, end: int) -> tuple[int, int, int]:
    """A block, and a span of its view."""
    under = document.viewed.under
    if start == end:
        for _, block, _, last in under(start - 1, start):
            return block, last, last
        for _, block, first, _ in under(start, start + 1):
            return block, first, first
        raise Refusal("it is not in prose")
    parts = list(under(start, end))
    if (
        not parts
        or parts[0].block != parts[-1].block
        or parts[-1].end - parts[0].start + len(parts) - 1 != end - start  # with a cell's \|
    ):
        raise Refusal(splicing.CUTS_MARKUP)
    return parts[0].block, parts[0].start, parts[-1].end


def _overlapping(plans: Iterable[_Plan]) -> set[_Plan]:
    found: set[_Plan] = set()
    reach = (0, 0)
    ordered = sorted(dict.fromkeys(plans), key=lambda plan: plan[:3])
    for plan in ordered:
        if (plan.block, plan.start) < reach:
            found.add(plan)
        else:
            reach = plan.block, plan.end
    last: Splice = (0, 0, "")
    changes = [
        (change[:3], plan) for plan in ordered if plan not in found for change in plan.changes
    ]
    for splice, plan in sorted(changes, key=lambda pair: pair[0][:2]):
        if splice[0] < last[1] and splice != last:
            found.add(plan)
        else:
            last = splice
    return found


def _lopsided(document: Document, plans: list[_Plan]) -> list[_Plan]:
    """A macro's or a link's definition changes only if every use of it is to change alike."""
    wishes = Counter(c[:3] for plan in plans for c in plan.changes if c.home is not None)
    uses = Counter(run.home for block in document.blocks if wishes for run in block.runs)
    return [
        plan
        for plan in plans
        if any(c.home is not None and wishes[c[:3]] < uses[c.home] for c in plan.changes)
    ]


def _verified(document: Document, plans: list[_Plan]) -> list[_Plan]:
    """Those that read back as they should. The document is read a bounded number of times."""
    if not (damaged := _damaged(document, plans)):
        return plans
    sound = [plan for plan in plans if plan.block not in damaged]
    suspects = _by_block(plan for plan in plans if plan.block in damaged)
    for turn in range(_MOST_TRIALS):
        if trial := [own[turn] for own in suspects.values() if turn < len(own)]:
            damaged = _damaged(document, sound + trial)
            sound += [plan for plan in trial if plan.block not in damaged]
    # What harms only other blocks is found by halving.
    kept, parts = list[_Plan](), [sound]
    for _ in range(2 * _MOST_TRIALS):
        if parts and not _damaged(document, kept + parts[0]):
            kept += parts.pop(0)
        elif parts and (half := len(part := parts.pop(0)) // 2):
            parts += part[:half], part[half:]
    return kept


def _damaged(document: Document, plans: list[_Plan]) -> set[int]:
    """The blocks that would not read as intended; -1 stands for damage that has no such place."""
    assert document.reread is not None
    changed, expected = _by_block(plans), {}
    for number, block in enumerate(document.blocks):
        view = spliced(block.view, [plan[1:4] for plan in changed.get(number, ())])
        if view.strip():
            expected[number] = _shape(block, view)
    try:
        found = [_shape(block, block.view) for block in document.reread(_splices(plans))]
    except InputError:
        return {-1, *changed}
    if found == list(expected.values()):
        return set()
    lacking = Counter(expected.values()) - Counter(found)
    return {-1, *(number for number, shape in expected.items() if shape in lacking)}


def _shape(block: Block, view: str) -> tuple[object, ...]:
    cell = block.cell and (block.cell.row, block.cell.column)
    words = unicodedata.normalize("NFC", view).translate(_ALIKE).split()
    return block.kind, block.level, cell, " ".join(words)


def _by_block(plans: Iterable[_Plan]) -> dict[int, list[_Plan]]:
    blocks = defaultdict(list)
    for plan in sorted(plans, key=lambda plan: plan[:3]):
        blocks[plan.block].append(plan)
    return blocks


def _splices(plans: Iterable[_Plan]) -> list[Splice]:
    ordered = sorted(plans, key=lambda plan: plan[:3])
    distinct = dict.fromkeys(change[:3] for plan in ordered for change in plan.changes)
    return sorted(distinct, key=lambda splice: splice[:2])


def _edits(document: Document, plan: _Plan) -> list[SourceEdit]:
    edits = []
    for start, end, new, first, last, _ in plan.changes:
        if document.markup is None:
            start, end = document.span_of(plan.block, first, last)
        edits.append(SourceEdit(start, end, document.source[start:end], new))
    return edits
