"""A document's main text as clean prose, which knows its blocks and the way back to the source."""

import itertools
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from factsum._arguments import require_length
from factsum.documents.blocks import Block, Kind, Role
from factsum.documents.document import Document
from factsum.summarization import marks
from factsum.summarization.speakers import is_transcript
from factsum.text import layout
from factsum.text.sentences import turns

LONGEST_TEXT = 5_000_000  # characters
SPOKEN = ("srt", "vtt")
_MAIN = (Kind.HEADING, Kind.PARAGRAPH, Kind.LIST_ITEM, Kind.QUOTATION)
_PIECE = re.compile(r"\s+|\S+(?: \S+){0,200}")
_OPENED_BY_A_FILLER = re.compile(r"\bU[hm] ?,? $")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s+([^<>]+)>")
_FEWEST_CITATIONS = 3
_LEAST_PROSE = 0.01  # of a page's preformatted text


class Part(NamedTuple):
    """A block, as a span of the text."""

    start: int
    end: int
    kind: Kind
    level: int = 0  # of a heading
    label: str = ""  # its run-in heading, such as "conclusions"
    speaker: str = ""  # if only the markup names one
    interrupted: bool = False  # by code, a table or a figure just before it


class Prose(str):
    """Blocks with blank lines between them. Markup, citation marks and hard wraps are gone."""

    parts: list[Part]
    name: str  # a web page's title
    origin: str  # the document's format
    _document: Document
    _pieces: list[tuple[int, int, int]]  # where each starts here, its block, and its start in that

    @classmethod
    def of(cls, document: Document) -> "Prose":
        require_length(document.name, len(document.text), LONGEST_TEXT)
        plain = document.format == "text"
        texts = list(_main_text(document))
        whole = "\n".join(text for _, _, text, _ in texts)
        spoken = document.format in SPOKEN or is_transcript(whole)
        cited = any(itertools.islice(marks.citations(whole), _FEWEST_CITATIONS - 1, None))
        keyed = marks.listed_keys(block.view for block in document.blocks)
        written, parts, pieces, at, last = [], [], [], 0, -1
        for index, shift, text, kind in texts:
            block = document.blocks[index]
            cuts = marks.cuts(
                text, _code(block), plain=plain, spoken=spoken, cited=cited, keyed=keyed
            )
            own = list(_kept(text, [] if kind is Kind.CODE else cuts))
            if not own:
                continue
            start = at
            for offset, piece in own:
                if spoken and _OPENED_BY_A_FILLER.search(text, max(0, offset - 6), offset):
                    piece = piece[0].upper()[0] + piece[1:]
                pieces.append((at, index, shift + offset))
                written.append(piece)
                at += len(piece)
            kind = Kind.REPLY if plain and text.lstrip().startswith(">") else kind
            speaker = _voice(document, block) if document.format == "vtt" else ""
            label = marks.label(text)
            parts.append(Part(start, at, kind, block.level, label, speaker, index > last + 1))
            written.append("\n\n")
            at, last = at + 2, index
        prose = cls("".join(written[:-1]))
        titles = (block.text for block in document.blocks if block.margin == "title")
        prose.parts, prose.name, prose.origin = parts, next(titles, ""), document.format
        prose._document, prose._pieces = document, pieces
        return prose

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        """From a span within one part to offsets in the document's source."""
        (index, first), (_, last) = self._origin(start), self._origin(end - 1)
        # By its ends alone: a link's address may stand before its text in the source.
        ends = [self._document.span_of(index, at, at + 1) for at in (first, last)]
        return min(own[0] for own in ends), max(own[1] for own in ends)

    def _origin(self, offset: int) -> tuple[int, int]:
        """A character's block, and its offset in the block's view."""
        found = bisect_right(self._pieces, offset, key=lambda piece: piece[0]) - 1
        at, index, start = self._pieces[found]
        offset += start - at
        if self.origin != "text":
            for low, high in self._document.blocks[index].seen():
                if offset < high - low:
                    return index, low + offset
                offset -= high - low
        return index, offset

    def __reduce__(self) -> tuple[Any, ...]:
        """A job's workers need no way back to the source."""
        return Prose, (str(self),), {k: v for k, v in vars(self).items() if k[0] != "_"}


def _main_text(document: Document) -> Iterator[tuple[int, int, str, Kind]]:
    """Each block's number, where in its text a part starts, that part, and its kind.

    A web page that is nearly all preformatted is plain text in a wrapper.
    """
    if document.format == "text":
        yield from ((at, 0, block.view, block.kind) for at, block in enumerate(document.blocks))
        return
    blocks = [(at, block) for at, block in enumerate(document.blocks) if not block.margin]
    texts = [(at, b.text, b.kind) for at, b in blocks if b.kind in _MAIN or b.kind is Kind.CODE]
    code = sum(len(text) for _, text, kind in texts if kind is Kind.CODE)
    running = sum(
        len(text) for _, text, kind in texts if kind in _MAIN and layout.is_finished(text)
    )
    wrapped = document.format == "html" and running < _LEAST_PROSE * code
    for at, text, kind in texts:
        if kind is not Kind.CODE:
            yield at, 0, text, kind
        elif wrapped:
            yield from ((at, p.start, text[p.start : p.end], p.kind) for p in _plain_parts(text))


def parts_of(text: str) -> list[Part]:
    """The blocks of any string."""
    return text.parts if isinstance(text, Prose) else [*_plain_parts(text)]


def _plain_parts(text: str) -> Iterator[Part]:
    for start, end, shape in layout.blocks(text):
        kind, level, head = Kind.PARAGRAPH, 0, text[start : min(end, start + 60)].lstrip()
        if shape is layout.Kind.HEADING:
            kind, level = Kind.HEADING, head.split()[0].count("#")
        elif shape is not layout.Kind.PROSE:
            kind = Kind.CODE
        elif head.startswith(">"):
            kind = Kind.REPLY
        elif layout.LIST_MARKER.match(head):
            kind = Kind.LIST_ITEM
        yield Part(start, end, kind, level, marks.label(head))


def _kept(text: str, cuts: Sequence[marks.Span]) -> Iterator[tuple[int, str]]:
    """What is left, in pieces with their offsets. Only a speaker's line keeps its break."""
    breaks, at, gap, begun = set(turns(text)), 0, -1, False
    for start, end in [*cuts, (len(text), len(text))]:
        for piece in _PIECE.finditer(text, at, max(at, start)):
            if piece[0].isspace():
                gap = piece.start() if gap < 0 else gap
                continue
            if begun and gap >= 0:
                yield gap, " " if breaks.isdisjoint(range(gap, piece.start() + 1)) else "\n"
            yield piece.start(), piece[0]
            gap, begun = -1, True
        at = max(at, end)


def _code(block: Block) -> list[marks.Span]:
    """The spans of a block's text that are inline code."""
    ticks = [
        offset
        for run, offset in zip(block.runs, block.offsets, strict=False)
        if run.role is Role.SYNTAX and "`" in run.text
    ]
    seen = block.seen() if ticks else []
    starts = [low for low, _ in seen]
    before = [0, *itertools.accumulate(high - low for low, high in seen)]
    places = [before[bisect_right(starts, tick)] for tick in ticks]
    return list(zip(places[::2], places[1::2], strict=False))


def _voice(document: Document, block: Block) -> str:
    tags = (document.source[run.start : run.end] for run in block.runs if run.role is Role.MARKUP)
    return next((voice[1].strip() for voice in map(_VOICE.match, tags) if voice), "")
