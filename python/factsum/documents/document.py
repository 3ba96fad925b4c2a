"""A document: its blocks, their renderings, and the ways back to the source."""

import functools
import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from factsum.documents import rendering
from factsum.documents.blocks import Block, Kind
from factsum.documents.rendering import Rendering, Segment
from factsum.errors import InputError
from factsum.io.files import Decoded

Splice = tuple[int, int, str]  # start, end and new text, in the offsets of the runs


@dataclass(frozen=True)
class Place:
    """A line and a column for text and markup, a page for PDF, and else a paragraph. All from 1."""

    line: int | None = None
    column: int | None = None
    page: int | None = None
    heading: str | None = None  # the nearest above, or a part such as "header"
    paragraph: int | None = None  # under that heading; a table counts as one
    row: int | None = None  # of a table's cell, with `column`

    def __str__(self) -> str:
        if self.line is not None:
            return f"{self.line}:{self.column}"
        if self.page is not None:
            return f"page {self.page}"
        parts = [
            self.heading,
            self.paragraph and f"paragraph {self.paragraph}",
            self.row and f"row {self.row}, column {self.column}",
        ]
        return ", ".join(part for part in parts if part)


@dataclass(frozen=True, eq=False)
class Document:
    """A file as typed blocks, such as headings and paragraphs. Make one with `read_document`.

    Attributes:
        name: The file's name, as messages show it.
        format: The format that it was read as, such as "markdown".
        blocks: Its parts in order, each with a `text` and a `kind`: heading, paragraph, list item,
            table cell, code, quotation, caption, note, reference, furniture (such as menus and page
            numbers), reply or signature.
    """

    name: str
    format: str
    blocks: Sequence[Block] = field(repr=False)
    markup: str | None = field(default=None, repr=False)  # None for DOCX, PDF and mail
    stored: Decoded | bytes | None = field(default=None, repr=False)  # the file, for writing
    # The blocks that the document would have after some changes; None if it is read only.
    reread: Callable[[Sequence[Splice]], Sequence[Block]] | None = field(default=None, repr=False)

    @property
    def text(self) -> str:
        """The prose as a reader sees it, with blank lines between blocks and tabs between cells."""
        return self._text.text

    @property
    def source(self) -> str:
        """What offsets refer to: the file's own characters, or `text` for DOCX, PDF and mail."""
        return self.text if self.markup is None else self.markup

    @property
    def view(self) -> str:
        """What is checked: any format as the same light Markdown, less furniture and references."""
        return self.viewed.text

    @property
    def prose(self) -> str:
        """What is summarized: the main text's headings, paragraphs, list items and quotations."""
        return self._prose.text

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        """Turn offsets in `view` into offsets in `source`.

        Args:
            start: Where the stretch starts in `view`.
            end: Where it ends in `view`.
        """
        return self._source_span(self.viewed, start, end)

    def prose_span(self, start: int, end: int) -> tuple[int, int]:
        """Turn offsets in `prose` into offsets in `source`.

        Args:
            start: Where the stretch starts in `prose`.
            end: Where it ends in `prose`.
        """
        return self._source_span(self._prose, start, end)

    def block_at(self, start: int) -> Block | None:
        """The block at an offset, or the next one.

        Args:
            start: An offset in `view`.
        """
        near = self.viewed.near(start)
        return near and self.blocks[near.block]

    def place(self, start: int) -> Place:
        """Where people will find an offset: a line and column, a page, or a paragraph.

        Args:
            start: An offset in `view`.
        """
        if self.markup is not None:
            at = self.source_span(start, start + 1)[0]
            line = bisect_right(self._lines, at)
            return Place(line, at - self._lines[line - 1] + 1)
        if (near := self.viewed.near(start)) is None:
            return Place(paragraph=1)
        block = self.blocks[near.block]
        if self.format == "pdf":
            return Place(page=block.runs[block.run_at(near.start)].start)
        heading, paragraph = self._outline[near.block]
        row, column = (block.cell.row + 1, block.cell.column + 1) if block.cell else (None, None)
        return Place(column=column, heading=heading, paragraph=paragraph or None, row=row)

    def span_of(self, block: int, start: int, end: int) -> tuple[int, int]:
        """Turn offsets in one block's view into offsets in `source`.

        Args:
            block: The block's index in `blocks`.
            start: Where the stretch starts in the block's view.
            end: Where it ends in the block's view.
        """
        if self.markup is None:
            return self._text.offset(block, start), self._text.offset(block, end)
        return self.blocks[block].source_span(start, end)

    def _source_span(self, shown: Rendering, start: int, end: int) -> tuple[int, int]:
        if self.format == "text":
            return start, end
        if spans := [self.span_of(*segment[1:]) for segment in shown.under(start, end)]:
            return min(span[0] for span in spans), max(span[1] for span in spans)
        before: Segment | None = next(shown.under(start - 1, start), None)
        if (near := before or shown.near(start)) is None:
            return 0, 0
        at = self.span_of(*near[1:])[before is not None]
        return at, at

    @functools.cached_property
    def viewed(self) -> Rendering:
        try:
            return self._text if self.format == "text" else rendering.for_checking(self.blocks)
        except InputError as error:
            raise InputError(f"{self.name}: {error}") from None

    @functools.cached_property
    def _text(self) -> Rendering:
        if self.format == "text":
            return rendering.whole(self.blocks, self.markup or "")
        return rendering.for_readers(self.blocks, margins=self.markup is None)

    @functools.cached_property
    def _prose(self) -> Rendering:
        return self._text if self.format == "text" else rendering.for_summaries(self.blocks)

    @functools.cached_property
    def _lines(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer(r"\r\n?|\n", self.source))]

    @functools.cached_property
    def _outline(self) -> list[tuple[str | None, int]]:
        outline: list[tuple[str | None, int]] = []
        heading, count, table = None, 0, None
        for block in self.blocks:
            if block.margin:
                outline.append((block.margin, 0))
                continue
            if block.kind is Kind.NOTE:
                outline.append((f"{heading}, note" if heading else "note", count))
                continue
            if block.kind is Kind.HEADING:
                heading, count = block.text, 0
            elif block.kind is not Kind.FURNITURE:
                count += block.cell is None or block.cell.table != table
            table = block.cell.table if block.cell else None
            outline.append((heading, count))
        return outline


def spliced(text: str, splices: Sequence[Splice]) -> str:
    """`splices` are in order, and do not overlap."""
    parts, at = list[str](), 0
    for start, end, new in splices:
        parts += text[at:start], new
        at = end
    return "".join(parts) + text[at:]
