"""Blocks as one string, each character of which knows its block."""

import functools
import itertools
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from factsum.documents.blocks import Block, Kind
from factsum.documents.tables import Grids, rows_of
from factsum.text.layout import is_finished

_MARKERS = {Kind.LIST_ITEM: "- ", Kind.QUOTATION: "> ", Kind.REPLY: "> "}
_SENTENCES = (Kind.PARAGRAPH, Kind.LIST_ITEM, Kind.QUOTATION)


class Segment(NamedTuple):
    at: int  # in the rendering
    block: int
    start: int  # in the block's view
    end: int


class Rendering:
    def __init__(self, blocks: Sequence[Block]) -> None:
        self._blocks = blocks
        self._parts: list[str] = []
        self._length = 0
        self._segments: list[Segment] = []

    @functools.cached_property
    def text(self) -> str:
        return "".join(self._parts)

    def write(self, text: str) -> None:
        self._parts.append(text)
        self._length += len(text)

    def begin(self, marker: str = "") -> None:
        self.write("\n\n" * bool(self._length) + marker)

    def copy(self, index: int, spans: Sequence[tuple[int, int]] | None = None) -> None:
        view = self._blocks[index].view
        for start, end in [(0, len(view))] if spans is None else spans:
            if start < end:
                self._segments.append(Segment(self._length, index, start, end))
                self.write(view[start:end])

    def under(self, start: int, end: int) -> Iterator[Segment]:
        """The parts of blocks that a span covers."""
        first = bisect_right(self._segments, start, key=lambda segment: segment.at)
        for index in range(max(first - 1, 0), len(self._segments)):
            at, block, low, high = self._segments[index]
            if at >= end:
                return
            if (begin := max(low, low + start - at)) < (stop := min(high, low + end - at)):
                yield Segment(max(at, start), block, begin, stop)

    def near(self, offset: int) -> Segment | None:
        """The first character of a block at or after `offset`, or else the last one."""
        found = next(self.under(offset, self._length), None)
        if found is not None:
            return found._replace(end=found.start + 1)
        return next((s._replace(start=s.end - 1) for s in self._segments[-1:]), None)

    def offset(self, block: int, offset: int) -> int:
        """Where a place in a block's view was written, if blocks were written in order."""
        index = bisect_right(self._segments, (block, offset), key=lambda s: (s.block, s.start)) - 1
        if index < 0 or self._segments[index].block != block:
            following = self._segments[index + 1 : index + 2]
            return following[0].at if following else self._length
        at, _, start, end = self._segments[index]
        return at + min(offset, end) - start


def _groups(blocks: Sequence[Block]) -> Iterator[list[int]]:
    """A table's cells together, and every other block alone."""
    keys = (-block.cell.table if block.cell else index for index, block in enumerate(blocks))
    for _, group in itertools.groupby(enumerate(keys), key=lambda pair: pair[1]):
        yield [index for index, _ in group]


def whole(blocks: Sequence[Block], text: str) -> Rendering:
    """Plain text is its own rendering."""
    out, at = Rendering(blocks), 0
    for index, block in enumerate(blocks):
        out.write(text[at : block.runs[0].start])
        out.copy(index)
        at = block.runs[0].end
    out.write(text[at:])
    return out


def for_readers(blocks: Sequence[Block], margins: bool) -> Rendering:
    out = Rendering(blocks)
    for group in _groups(blocks):
        first = blocks[group[0]]
        if first.kind is Kind.FURNITURE or (first.margin and not margins):
            continue
        if first.cell is None and not first.text:
            continue
        out.begin()
        for number, row in enumerate(rows_of(blocks, group)):
            for column, index in enumerate(row):
                out.write("\t" if column else "\n" * bool(number))
                out.copy(index, blocks[index].seen())
    return out


def for_summaries(blocks: Sequence[Block]) -> Rendering:
    out = Rendering(blocks)
    for index, block in enumerate(blocks):
        if block.kind in (Kind.HEADING, *_SENTENCES) and not block.margin and block.text:
            listed = block.kind is Kind.LIST_ITEM and not is_finished(block.text)
            listed = listed and block.text.count(" ") >= 3  # with a marker, it counts as a sentence
            out.begin("# " if block.kind is Kind.HEADING else "- " * listed)
            out.copy(index, block.seen())
    return out


def for_checking(blocks: Sequence[Block]) -> Rendering:
    out, grids = Rendering(blocks), Grids(blocks)
    for group in _groups(blocks):
        block = blocks[group[0]]
        if block.cell:
            _table(out, blocks, *grids.lay_out(group))
        elif block.kind is Kind.CODE:
            fence = max(["``", *re.findall("`+", block.view)], key=len) + "`"
            out.begin(fence + "\n")
            out.copy(group[0])
            out.write("\n" + fence)
        elif block.kind not in (Kind.FURNITURE, Kind.REFERENCE):
            heading = "#" * min(block.level, 6) + " " if block.kind is Kind.HEADING else ""
            out.begin(_MARKERS.get(block.kind, heading))
            out.copy(group[0])
    return out


def _table(
    out: Rendering, blocks: Sequence[Block], title: int | None, rows: list[list[list[int]]]
) -> None:
    if title is not None:
        out.begin()
        out.copy(title)
    out.begin()
    for number, row in enumerate(rows):
        out.write("\n|" if number else "|")
        for held in row:
            out.write("" if held else " ")
            for index in held:
                out.write(" ")
                view = blocks[index].view
                cuts = [0, *(match.start() for match in re.finditer(r"\|", view)), len(view)]
                for piece, span in enumerate(itertools.pairwise(cuts)):
                    out.write("\\" * bool(piece))
                    out.copy(index, [span])
            out.write(" |")
        if not number:
            out.write("\n|" + "---|" * len(row))
