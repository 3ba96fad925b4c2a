"""`<!-- factsum: ignore -->`, `off` and `on`, and LaTeX's `% factsum: ignore`."""

import bisect
import re
import warnings
from collections.abc import Callable, Sequence

from factsum.checking.page import Span
from factsum.documents.blocks import Block, Kind
from factsum.documents.document import Document
from factsum.errors import FactsumWarning

MARK = "factsum:"

_COMMENT = re.compile(r"(?<!`)<!--\s*factsum:\s*(\w*)[^<>]*?-->")
_LATEX_COMMENT = re.compile(r"(?<!\\)(?:\\\\)*%+[ \t]*factsum:[ \t]*(\w*)")
_BLOCK_END = re.compile(r"</(?:p|li|t[dhr]|h\d|d[dt]|div|blockquote)>", re.IGNORECASE)
_ROW_END = re.compile(r"\||\\\\|</t[dhr]>", re.IGNORECASE)


def ignored_spans(document: Document) -> list[Span]:
    """Of the source, in order and apart."""
    source = document.markup or ""
    if MARK not in source:
        return []
    placed = sorted(
        ((b.source_span(0, len(b.view)), b) for b in document.blocks if b.view),
        key=lambda pair: pair[0],
    )
    spans, blocks = [span for span, _ in placed], [block for _, block in placed]
    found, off = list[Span](), None
    for comment in (_LATEX_COMMENT if document.format == "latex" else _COMMENT).finditer(source):
        at, word = comment.start(), comment[1]
        last = bisect.bisect(spans, (at + 1,)) - 1  # the block that starts before it
        inside = last >= 0 and at < spans[last][1]
        if inside and _is_shown(blocks[last], at, document.format):
            continue
        if word == "off":
            off = at if off is None else off
        elif word == "on":
            found += [] if off is None else [(off, at)]
            off = None
        elif word != "ignore":
            message = f"{document.name}: {MARK} takes ignore, off or on, not {word!r}"
            warnings.warn(message, FactsumWarning, stacklevel=2)
        elif inside and source[slice(*spans[last])] != comment[0]:
            found.append(spans[last])
        elif covered := _beside(source, comment.span(), last, spans, blocks):
            found.append((spans[covered[0]][0], spans[covered[-1]][1]))
    return _joined(found + ([] if off is None else [(off, len(source))]))


def _is_shown(block: Block, at: int, format: str) -> bool:
    """A comment that a page displays, as its own manual might, is no instruction."""
    if format == "text":
        return block.kind is Kind.CODE and "`" in block.view[:8]
    return any(run.start <= at < run.end and MARK in run.text for run in block.runs)


def _beside(
    source: str, comment: Span, last: int, spans: Sequence[Span], blocks: Sequence[Block]
) -> range:
    """The block or the row that a comment ends the line of; else the next block, list or table."""
    following = last + 1
    if last >= 0 and spans[last][1] <= comment[0]:
        before = source[spans[last][1] : comment[0]]
        after = source[comment[1] : spans[following][0]] if following < len(spans) else "\n"
        leads = _BLOCK_END.search(before) and not re.search("[\r\n]", after)
        if not re.search("[\r\n]", before) and not leads:
            first, cell = last, blocks[last].cell
            while cell and first and _ROW_END.search(before):
                if not (own := blocks[first - 1].cell) or own.row != cell.row:
                    break
                first -= 1
            return range(first, following)
    if following == len(blocks):
        return range(0)
    own_group = _group(blocks[following])
    within = last >= 0 and _group(blocks[last]) == own_group
    if (cell := blocks[following].cell) and within:
        return _while(blocks, following, lambda b: bool(b.cell and b.cell.row == cell.row))
    if own_group is None or within:
        return range(following, following + 1)
    return _while(blocks, following, lambda block: _group(block) == own_group)


def _group(block: Block) -> int | Kind | None:
    if block.cell:
        return block.cell.table
    return block.kind if block.kind in (Kind.LIST_ITEM, Kind.QUOTATION) else None


def _while(blocks: Sequence[Block], first: int, belongs: Callable[[Block], bool]) -> range:
    others = (at for at in range(first, len(blocks)) if not belongs(blocks[at]))
    return range(first, next(others, len(blocks)))


def _joined(spans: list[Span]) -> list[Span]:
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            start, before = joined.pop()
            end = max(before, end)
        joined.append((start, end))
    return joined
