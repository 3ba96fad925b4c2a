"""The blocks of a text that no sentence crosses: paragraphs, headings, list items and code."""

import enum
import re
from collections.abc import Iterator
from typing import NamedTuple


class Kind(enum.Enum):
    PROSE = "prose"
    HEADING = "heading"
    CODE = "code"  # also table rows and rules


class Block(NamedTuple):
    start: int
    end: int
    kind: Kind


_LINE_END = "\n\r\f\u2028\u2029"
_LINE = re.compile(rf"([^{_LINE_END}]*)(?:\r\n|[{_LINE_END}]|\Z)")
_FENCE = re.compile(r"\s*(`{3,}(?=[^`]*$)|~{3,})")
_HEADING = re.compile(r" {0,3}#{1,6}\s")
_RULE = re.compile(r"\s*([-=*_])(?:\s*\1){2,}\s*$")
_TABLE_ROW = re.compile(r"\s*\|.*\|\s*$")
LIST_MARKER = re.compile(r"\s*(?:[-*+•‣◦▪]|\d{1,2}[.)])\s+")
_FINISHED = re.compile(r"[.!?…。！？।۔؟][\s\"'”’»)\]」』*_]*(?:\[\d+\])*$")
_RUNS_ON = re.compile(
    r"(?:[,;(&/-]|\b(?:a|an|the|and|or|but|of|to|in|on|at|by|for|from|with|as|that|is|was|said))$"
)
_CREDIT = re.compile(
    r"[\s(\[*_]*(?:(?:(?:additional )?reporting|written|edited|words|story|posted"
    r"|photos?|photographs?) by|by|(?:last )?updated|published|posted|copyright|©"
    r"|(?:authors?|photo|photograph|image|credit|source)(?=:))[: ]",
    re.IGNORECASE,
)
_CREDIT_WORDS = frozenset(
    [
        "a",
        "all",
        "am",
        "and",
        "at",
        "by",
        "correspondent",
        "de",
        "editing",
        "editor",
        "for",
        "in",
        "min",
        "minute",
        "of",
        "on",
        "pm",
        "read",
        "reporter",
        "reserved",
        "rights",
        "senior",
        "staff",
        "the",
        "van",
        "von",
        "writer",
        "writing",
    ]
)
_WIDEST_WRAP = 132  # a longer line shows that its paragraph is not hard-wrapped


def is_finished(text: str) -> bool:
    """Whether `text` ends as a sentence does."""
    return _FINISHED.search(text[-24:]) is not None


def is_byline(text: str) -> bool:
    """Whether `text` is a credit or a date line: its label, then only names, dates and roles."""
    label = _CREDIT.match(text)
    if label is None:
        return False
    words = re.findall(r"[^\W\d_]{2,}", text[label.end() :])
    return all(word in _CREDIT_WORDS for word in words if word.islower())


def blocks(text: str) -> Iterator[Block]:
    """Blocks in order. Every character outside them is white space."""
    if not any(end in text for end in _LINE_END):
        yield Block(0, len(text), Kind.PROSE)
        return
    paragraph: list[tuple[int, int]] = []
    fence, fence_start = "", 0
    for match in _LINE.finditer(text):
        line, (start, end) = match[1], match.span(1)
        if fence:
            if line.strip().startswith(fence):
                yield Block(fence_start, end, Kind.CODE)
                fence = ""
            continue
        opening = _FENCE.match(line)
        if opening and _underlines(line, paragraph):
            yield from _split_paragraph(text, paragraph)
            yield Block(start, end, Kind.CODE)
            paragraph = []
            continue
        indented = not paragraph and line.startswith(("    ", "\t")) and _looks_like_code(line)
        kind = Kind.HEADING if _HEADING.match(line) else Kind.PROSE
        if opening or indented or _RULE.match(line) or _TABLE_ROW.match(line):
            kind = Kind.CODE
        if kind is Kind.PROSE and line.strip():
            paragraph.append((start, start + len(line.rstrip())))
            continue
        yield from _split_paragraph(text, paragraph)
        paragraph = []
        if opening:
            fence, fence_start = opening[1], start
        elif kind is not Kind.PROSE:
            yield Block(start, end, kind)
    yield from _split_paragraph(text, paragraph)
    if fence:
        yield Block(fence_start, len(text), Kind.CODE)


def _underlines(line: str, paragraph: list[tuple[int, int]]) -> bool:
    """Whether a row of tildes is as long as the heading above it, and so no fence."""
    if len(paragraph) != 1 or line.rstrip().strip("~"):
        return False
    return len(line.rstrip()) >= max(4, paragraph[0][1] - paragraph[0][0] - 2)


def _looks_like_code(line: str) -> bool:
    return bool(re.search(r"[={}]|\w\(|;\s*$|^\s*(?:\$|>>>) ", line))


def _split_paragraph(text: str, spans: list[tuple[int, int]]) -> Iterator[Block]:
    """Split adjacent lines at list items, and after lines that were not merely wrapped."""
    if not spans:
        return
    lines = [text[start:end] for start, end in spans]
    width = max(map(len, lines))
    first = 0
    for i in range(1, len(lines)):
        line, following = lines[i - 1], lines[i].lstrip()
        stands_alone = i - 1 == first or is_finished(lines[i - 2])
        had_room = width > _WIDEST_WRAP or len(line) + len(following.split()[0]) < 0.8 * width
        ends_here = (
            stands_alone
            and had_room
            and not (following[0].islower() or is_finished(line) or _RUNS_ON.search(line[-8:]))
        )
        if ends_here or LIST_MARKER.match(following):
            yield Block(spans[first][0], spans[i - 1][1], Kind.PROSE)
            first = i
    yield Block(spans[first][0], spans[-1][1], Kind.PROSE)
