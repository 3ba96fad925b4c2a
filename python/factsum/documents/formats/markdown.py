"""Markdown: CommonMark with GitHub's tables, footnotes and maths, and HTML within it."""

import contextlib
import itertools
import re
from collections.abc import Iterator
from typing import Any

from factsum.documents import scripts
from factsum.documents.blocks import DEEPEST, Block, Cell, Kind
from factsum.documents.builder import Builder
from factsum.documents.formats import html, latex
from factsum.errors import InputError

_SPECIAL = re.compile(r"[\\`*\[\]<|~]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|\$(?![\d\s]|$)")
# Maths as Pandoc and GitHub find it, or else a dollar sign, as in "$5-$10".
_DOLLARS = re.compile(r"\\.|\$\$|(?<!\w)\$(?![\s$])[^$\n]*(?<![\s\\])\$(?!\w)|(\$)")
# Pandoc's citations, and the tags of template engines.
_NOT_PROSE = re.compile(r"\[-?@\w[^\[\]]*\]|\{\{[^{}]*\}\}|\{%[^{}]*%\}")
_MARGIN = re.compile(r"[ \t>]+")  # of a wrapped line
_DEFINITION = re.compile(r"^[ \t>]*\[([^\[\]]+)\]:\s*(\S+)", re.MULTILINE)
_TAG = re.compile(r"<(/?)([a-zA-Z][\w-]*)")
_KINDS = {
    "Item": Kind.LIST_ITEM,
    "BlockQuote": Kind.QUOTATION,
    "CodeBlock": Kind.CODE,
    "FootnoteDefinition": Kind.NOTE,
    "Paragraph": None,
    "List": None,
}

Event = tuple[str, Any, int, int]  # its name, its details and its span


def escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)


def read(source: str) -> list[Block]:
    return _Reader(source).read()


def _named(item: Any) -> tuple[str, Any]:
    return (item, None) if isinstance(item, str) else next(iter(item.items()))


class _Reader:
    def __init__(self, source: str) -> None:
        import pyromark

        self._source, self._out = source, Builder(escape)
        self._masked = _DOLLARS.sub(lambda match: "%" if match[1] else match[0], source)
        self._masked = re.sub("[\0\ud800-\udfff]", "\ufffd", self._masked)
        self._masked = _without_front_matter(self._masked)
        content = self._masked.encode()
        # The parser counts bytes.
        self._offsets = (
            range(len(content) + 1)
            if self._masked.isascii()
            else [0, *itertools.accumulate(byte & 0xC0 != 0x80 for byte in content)]
        )
        options = pyromark.Options(0)
        for name in ("TABLES", "FOOTNOTES", "STRIKETHROUGH", "TASKLISTS", "MATH", "GFM"):
            options |= pyromark.Options[f"ENABLE_{name}"]
        options |= pyromark.Options.ENABLE_HEADING_ATTRIBUTES
        self._events = self._joined(pyromark.events_with_range(self._masked, options=options))
        self._definitions = {
            " ".join(found[1].casefold().split()): found.span(2)
            for found in reversed(list(_DEFINITION.finditer(self._masked)))
        }
        self._depth = self._at = 0
        self._html: list[tuple[str, str, int]] = []  # open inline tags: name, text and start

    def _span(self, span: Any) -> tuple[int, int]:
        return self._offsets[span["start"]], self._offsets[span["end"]]

    def _joined(self, events: Any) -> Iterator[Event]:
        """With adjacent literal text as one event."""
        held: tuple[int, int] | None = None
        for event, span in events:
            (name, details), (start, end) = _named(event), self._span(span)
            literal = name == "Text" and details == self._masked[start:end]
            if held and not (literal and held[1] == start):
                yield "Literal", None, *held
                held = None
            if literal:
                held = held[0] if held else start, end
            else:
                yield name, details, start, end

    def read(self) -> list[Block]:
        self._contents()
        return self._out.finish()

    def _contents(self) -> None:
        """Up to the end of the present element."""
        self._depth += 1
        if self._depth > DEEPEST:
            line = self._source.count("\n", 0, self._at) + 1
            raise InputError(f"line {line}: markup is nested more than {DEEPEST} deep")
        for name, details, start, end in self._events:
            if name == "End":
                break
            if name == "Start":
                self._at = start
                self._element(*_named(details), start, end)
            elif name == "InlineHtml":
                self._tag(start, end)
            elif not any(tag in html.UNREAD for tag, _, _ in self._html):
                self._leaf(name, details, start, end)
            self._at = end
        self._depth -= 1

    def _skip(self) -> list[Event]:
        skipped, depth = [], 1
        for event in self._events:
            if not (depth := depth + (event[0] == "Start") - (event[0] == "End")):
                break
            skipped.append(event)
        return skipped

    @contextlib.contextmanager
    def _block(self, kind: Kind | None, **more: Any) -> Iterator[None]:
        with self._out.block(kind, **more):
            yield
            self._html, self._out.depth = [], 0

    def _element(self, name: str, details: Any, start: int, end: int) -> None:
        out = self._out
        if name in _KINDS:
            with self._block(_KINDS[name]):
                self._contents()
        elif name == "Heading":
            with self._block(Kind.HEADING, level=int(details["level"][1])):
                self._contents()
        elif name == "Table":
            self._table()
        elif name == "HtmlBlock":  # without the marks of the quotation or list that holds it
            text, at = list[str](), start
            for _, _, first, last in self._skip():
                text += " " * (first - at), self._source[first:last]
                at = last
            html.Page("".join(text), start, out).read()
        elif name == "Strikethrough":
            self._skip()
            out.markup(start, end)
        elif name in ("Link", "Image"):
            self._link(details, start, end, name == "Image")
        else:
            out.markup(start, start, 1)
            self._contents()
            out.markup(self._at, end, -1)

    def _table(self) -> None:
        with self._out.table() as table:
            for row, (name, _, _, _) in enumerate(self._events):
                if name == "End":
                    break
                for column, (name, _, start, _) in enumerate(self._events):
                    if name == "End":
                        break
                    self._at = start
                    cell = Cell(table, row, column, header=row == 0 or None)
                    with self._block(Kind.TABLE_CELL, cell=cell):
                        self._contents()

    def _link(self, details: Any, start: int, end: int, image: bool) -> None:
        out, kind = self._out, details["link_type"]
        out.markup(start, start, 1)
        if kind in ("Autolink", "Email"):
            self._skip()
            out.verbatim(self._source[start + 1 : end - 1], start + 1, str)
            out.markup(end - 1, end, -1)
            return
        out.syntax("[", start)
        seen, out.seen = out.seen, out.seen and not image
        self._contents()
        out.seen, url = seen, details["dest_url"]
        first, last = self._at, end
        if defined := self._definitions.get(" ".join(details["id"].casefold().split())):
            first, last = defined
        at = self._masked.find(url, first, last)
        if at < 0 or url.startswith("data:"):
            out.url("" if url.startswith("data:") else url, self._at, end, None)
        elif defined:
            out.url(self._source[at : at + len(url)], self._at, end, html.escape_url, at)
        else:
            out.url(self._source[at : at + len(url)], at, at + len(url), html.escape_url)
        out.markup(end, end, -1)

    def _leaf(self, name: str, details: Any, start: int, end: int) -> None:
        out, text = self._out, self._source[start:end]
        if name == "Literal" and out.style.kind is Kind.CODE:
            out.verbatim(text, start, str)
        elif name == "Literal":
            self._text(start, end)
        elif name == "Text":
            out.atom(details, start, end, escape)
        elif name == "SoftBreak":
            margin = _MARGIN.match(self._source, end)
            out.atom(" ", start, margin.end() if margin else end, escape)
        elif name == "Code":
            ticks = len(text) - len(text.lstrip("`"))
            code = text[ticks:-ticks]
            first = start + ticks + len(code) - len(code.lstrip())
            out.markup(start, first, 1)
            out.syntax("`", first)
            out.text(code.strip(), first, str)
            out.syntax("`", end)
            out.markup(end, end, -1)
        elif name in ("InlineMath", "DisplayMath"):
            latex.write_maths(out, text, start)
        elif name == "Rule":
            out.divide()
        else:
            out.markup(start, end)
            if name == "HardBreak":
                out.atom(" ", end, end, None)

    def _text(self, start: int, end: int) -> None:
        out, source = self._out, self._source
        way = next((html.SHIFTS[tag] for tag, _, _ in self._html if tag in html.SHIFTS), None)
        spell = html.escape_shifted if way else escape
        if start > self._at and source[start - 1] == "\\":
            out.atom(source[start], start - 1, start + 1, spell)
            start += 1
        for match in _NOT_PROSE.finditer(source, start, end):
            out.text(scripts.shift(source[start : match.start()], way), start, spell)
            if match[0][0] == "[":
                out.unspace()
            out.markup(*match.span())
            start = match.end()
        out.text(scripts.shift(source[start:end], way), start, spell)

    def _tag(self, start: int, end: int) -> None:
        out, text = self._out, self._source[start:end]
        found = _TAG.match(text)
        closing, name = (found[1], found[2].lower()) if found else ("", "!")
        if closing and any(tag == name for tag, _, _ in self._html):
            while self._html[-1][0] != name:
                self._html.pop()
                out.markup(start, start, -1)
            _, opening, at = self._html.pop()
            if name in html.CODE:
                out.syntax("`", start)
            elif name == "a" and "href" in opening:
                html.write_url(out, opening, at, "href")
            out.markup(start, end, -1)
        elif name == "img":
            out.markup(start, start, 1)
            out.syntax("[", start)
            html.write_url(out, text, start, "src")
            out.markup(end, end, -1)
        elif closing or name in ("!", "br", "hr", "wbr", "input") or text.endswith("/>"):
            out.markup(start, end)
            if name in ("br", "hr"):
                out.atom(" ", end, end, None)
        elif len(self._html) < DEEPEST:
            self._html.append((name, text, start))
            out.markup(start, end, 1)
            if name in html.CODE or (name == "a" and "href" in text):
                out.syntax("[" if name == "a" else "`", end)


def _without_front_matter(text: str) -> str:
    """Blanked, so that offsets stay."""
    found = re.match(
        r"\n?(---|\+\+\+)[ \t]*\r?\n(?=\S).*?\n(?:\1|\.\.\.)[ \t]*(?=\r?\n|\Z)", text, re.S
    )
    if found is None or not re.search(r"^[\w\"'-][^\n:=]*[:=]", found[0], re.M):
        return text
    return "\n" * found.end() + text[found.end() :]
