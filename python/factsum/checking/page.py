"""A text as the reader sees it: words, sentences, headings and table cells."""

import bisect
import functools
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from factsum.text.layout import Kind, is_finished
from factsum.text.sentences import spans
from factsum.text.tokens import Word, word_of

LONGEST_DRAFT = 1_000_000  # characters
IN_CODE, IN_ADDRESS, IN_QUOTATION = "it is in code", "it is in a URL", "it is in a quotation"
ENCLOSED = (IN_CODE, IN_ADDRESS, IN_QUOTATION)

_ADDRESS = r"(?:https?://|www\.)[^\s<>)\]]+|(?<=\]\()[^\s)]+"
_TOKEN = re.compile(
    rf"{_ADDRESS}|[a-z]{{2,}}(?=[A-Z][a-z])|[^\W\d_]+(?:['’](?!s\b)[a-z]+)?|['’]s\b"
    r"|\d+(?:[.,]\d+)*|[^\w\s*`]"
)
_QUOTATION = r'(?<!\w)"(?=\S)[^"\n]*"|“[^“”]*”|«[^«»]*»'
_ENCLOSURES = {
    IN_ADDRESS: re.compile(_ADDRESS),
    IN_CODE: re.compile(r"`[^`\n]+`"),
    IN_QUOTATION: re.compile(rf"{_QUOTATION}|^ *>.*", re.MULTILINE),
}
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_TABLE_RULE = re.compile(r"[\s|:-]*")
_PIECE = re.compile(r"\S[^\r\n]{0,599}(?!\S)|\S{1,600}")
_WRAPPED_PIECE = re.compile(r"\S.{0,799}(?!\S)|\S{1,800}", re.DOTALL)
_LONGEST_LABEL = 60  # characters of a line that heads the lines under it
_WITHIN_A_NAME = re.compile(r"(?:\b[A-Z]|\b(?:Mrs?|Ms|Dr|Prof|St|Rs|No|Smt))\.$")

Span = tuple[int, int]


@dataclass(slots=True, eq=False)
class Line:
    """A sentence, a heading, a line of code or a table's row: tokens `first` to `last`."""

    start: int
    end: int
    kind: Kind
    first: int = 0
    last: int = 0
    opens_paragraph: bool = False
    headings: tuple["Line", ...] = ()  # those that it stands under, the nearest first
    header: "Line | None" = None  # of its table
    cells: tuple[Span, ...] = ()

    def column(self, offset: int) -> int:
        return max(0, bisect.bisect(self.cells, (offset + 1,)) - 1) if self.cells else 0


class Page:
    def __init__(self, text: str) -> None:
        self.text = text
        matches = list(_TOKEN.finditer(text))
        self.starts = [match.start() for match in matches]
        self.words: list[Word] = [word_of(match[0]) for match in matches]
        self.lines = list(self._with_structure(self._split()))
        self._line_starts = [line.start for line in self.lines]

    def line_at(self, offset: int) -> int:
        return max(0, bisect.bisect(self._line_starts, offset) - 1)

    def tokens_in(self, start: int, end: int) -> range:
        return range(bisect.bisect_left(self.starts, start), bisect.bisect_left(self.starts, end))

    def enclosure(self, start: int, end: int, line: Line | None = None) -> str:
        """Why a value here is not the writer's own prose, if it is not.

        A value that fills its quotation marks or its backticks is only set off by them.
        """
        line = line or self.lines[self.line_at(start)]
        if line.kind is Kind.CODE and not line.cells:
            return IN_CODE
        for reason, found in self._enclosures:
            first, last = found[bisect.bisect(found, (start + 1,)) - 1]
            filled = reason != IN_ADDRESS and start - first <= 2 and last - end <= 2
            if first <= start < last and not filled:
                return reason
        return ""

    @functools.cached_property
    def _enclosures(self) -> list[tuple[str, list[Span]]]:
        found = ((why, [m.span() for m in p.finditer(self.text)]) for why, p in _ENCLOSURES.items())
        return [(reason, places) for reason, places in found if places]

    def _split(self) -> Iterator[Line]:
        """Code is read a line at a time, and a sentence without end in pieces."""
        lines: list[Line] = []
        for start, end, kind in spans(self.text):
            adjoins = kind is Kind.PROSE and lines and start == lines[-1].end + 1
            if adjoins and _WITHIN_A_NAME.search(self.text, max(0, start - 8), start - 1):
                start = lines.pop().start
            if self.text[start] == "|" == self.text[end - 1] and "\n" not in self.text[start:end]:
                borders = [m.start() for m in _CELL_BORDER.finditer(self.text, start, end)]
                cells = tuple(itertools.pairwise(borders))
                lines.append(Line(start, end, Kind.CODE, cells=cells))
                continue
            pieces = (_PIECE if kind is Kind.CODE else _WRAPPED_PIECE).finditer(
                self.text, start, end
            )
            lines += (Line(*piece.span(), kind) for piece in pieces)
        return (
            line for line in lines if not _TABLE_RULE.fullmatch(self.text, line.start, line.end)
        )

    def _with_structure(self, lines: Iterator[Line]) -> Iterator[Line]:
        above: list[tuple[int, Line]] = []  # each heading with its level
        before: Line | None = None
        for line in lines:
            tokens, own = self.tokens_in(line.start, line.end), self.text[line.start : line.end]
            line.first, line.last = tokens.start, tokens.stop
            gap = self.text[before.end : line.start] if before else "\n\n"
            line.opens_paragraph = bool(re.search(r"\n\s*\n", gap))
            if line.cells and before and before.cells and not line.opens_paragraph:
                line.header = before.header or before
            level = len(own) - len(own.lstrip("#")) if own.startswith("#") and not line.cells else 0
            alone = self.text[line.end : line.end + 1] in ("\n", "\r") and line.opens_paragraph
            if line.kind is Kind.CODE:
                level = 0
            elif not level and alone and len(own) < _LONGEST_LABEL and not is_finished(own):
                level = 0 if re.match(r"[-+*] |.*: \S", own) else 7
            above = [item for item in above if item[0] < level] if level else above
            line.headings = tuple(heading for _, heading in reversed(above))
            if level:
                above.append((level, line))
            yield (before := line)
