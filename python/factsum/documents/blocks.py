"""Typed blocks, and the runs that map their characters to the source."""

import enum
import functools
import itertools
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

DEEPEST = 100  # levels of nested markup

Escape = Callable[[str], str]


class Refusal(Exception):
    """A replacement cannot be written; the message says why."""


class Kind(enum.Enum):
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    LIST_ITEM = "list item"
    TABLE_CELL = "table cell"
    CODE = "code"
    QUOTATION = "quotation"
    CAPTION = "caption"
    NOTE = "note"  # a footnote or an endnote
    REFERENCE = "reference"  # in a bibliography
    FURNITURE = "furniture"  # menus, running headers, page numbers, tables of contents
    REPLY = "reply"  # earlier mail, quoted
    SIGNATURE = "signature"


class Role(enum.Enum):
    LITERAL = enum.auto()  # the source's own characters, one for one
    ATOM = enum.auto()  # stands for its source as a whole: an entity, an escape, a line break
    MARKUP = enum.auto()  # has a source, and no text
    SYNTAX = enum.auto()  # has no source: the view's brackets and backticks


class Run(NamedTuple):
    text: str
    start: int
    end: int
    role: Role
    escape: Escape | None  # how new text is written here; None if it cannot be
    depth: int  # of the inline markup that is open after it
    seen: bool = True  # False for what only the view has, such as a URL
    home: int | None = None  # where the text is, if it is defined elsewhere: in a macro, say


@dataclass
class Cell:
    table: int
    row: int
    column: int
    rows: int = 1
    columns: int = 1
    header: bool | None = None  # whether its row heads the columns; None if the format is silent


@dataclass(frozen=True)
class Block:
    kind: Kind
    runs: tuple[Run, ...] = ()
    level: int = 0  # of a heading, from 1
    cell: Cell | None = None
    margin: str | None = None  # what it belongs to, if not the main text: "header", "sidebar"
    escape: Escape = str  # how new text is written outside its inline markup

    @functools.cached_property
    def offsets(self) -> list[int]:
        """Where each run starts in `view`, and then its length."""
        return [0, *itertools.accumulate(len(run.text) for run in self.runs)]

    @functools.cached_property
    def view(self) -> str:
        """With links, and backticks around code."""
        return "".join(run.text for run in self.runs)

    @functools.cached_property
    def depth(self) -> int:
        """Of the inline markup that is open around all of it."""
        return min(run.depth for run in self.runs)

    @property
    def text(self) -> str:
        return "".join(self.view[start:end] for start, end in self.seen())

    def seen(self) -> list[tuple[int, int]]:
        """The spans of `view` that a reader sees."""
        spans: list[tuple[int, int]] = []
        spaced = self.kind is not Kind.CODE
        for run, start in zip(self.runs, self.offsets, strict=False):
            if run.seen and run.text:
                end = start + len(run.text)
                start += spaced and run.text[0] == " "
                spaced = self.kind is not Kind.CODE and run.text[-1] == " "
                if spans and spans[-1][1] == start:
                    start = spans.pop()[0]
                if start < end:
                    spans.append((start, end))
        if spans and spaced:
            spans[-1] = spans[-1][0], spans[-1][1] - 1
        return spans

    def run_at(self, offset: int) -> int:
        return min(bisect_right(self.offsets, offset), len(self.runs)) - 1

    def pieces(self, start: int, end: int) -> Iterator[tuple[Run, int, int]]:
        """The runs under a span of `view`, each with its own part of the span."""
        for index in range(self.run_at(start), len(self.runs)):
            run, at = self.runs[index], self.offsets[index]
            if at >= end:
                return
            yield run, max(start - at, 0), min(end - at, len(run.text))

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        spans = [
            (run.start + first, run.start + last)
            if run.role is Role.LITERAL and run.home is None
            else (run.start, run.end)
            for run, first, last in self.pieces(start, end)
        ]
        return min(span[0] for span in spans), max(span[1] for span in spans)
