"""HTML."""

import html
import re
from collections.abc import Iterator
from urllib.parse import quote

from factsum.documents import scripts
from factsum.documents.blocks import Block, Cell, Escape, Kind
from factsum.documents.builder import Builder
from factsum.documents.formats.html_tree import BLOCKS, HEADINGS, Node, parse

ENTITY = re.compile(r"&(?:#[0-9]{1,8}|#[xX][0-9a-fA-F]{1,7}|[a-zA-Z][a-zA-Z0-9]{0,31});?")
UNREAD = frozenset(
    re.findall(
        r"\w+",
        """script style template noscript svg canvas iframe object select textarea datalist
        annotation rp rt s del strike""",
    )
)
CODE = ("code", "kbd", "samp", "tt")
SHIFTS = {"sup": "raised", "sub": "lowered"}
_KINDS = {
    "li": Kind.LIST_ITEM,
    "pre": Kind.CODE,
    "blockquote": Kind.QUOTATION,
    "caption": Kind.CAPTION,
    "figcaption": Kind.CAPTION,
    "nav": Kind.FURNITURE,
}
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|line-through", re.IGNORECASE)
_NOT_PROSE = {"mw-editsection", "sr-only", "visually-hidden", "headerlink"}
_REFERENCES = {"references", "reflist", "bibliography", "doc-bibliography"}
_FURNITURE = {"navigation", "navbox", "breadcrumb", "breadcrumbs", "toc", "search", "pagination"}
_MARGIN = re.compile(
    r"(?:^|[\s_-])(sidebar|footer|masthead|menu|nav|navbar|comments?|cookies?|consent|share|sharing"
    r"|social|related|promo|newsletter|advert|advertisement|hatnote|complementary|contentinfo)"
    r"(?=$|[\s_-])"
)
_WIDEST_SPAN = 1000


def escape(text: str) -> str:
    return html.escape(text, quote=False)


def escape_shifted(text: str) -> str:
    return escape(scripts.level(text))


def escape_url(text: str) -> str:
    return quote(text, safe="/:?#=@+,;%")


def read(source: str) -> list[Block]:
    out = Builder(escape)
    Page(source, 0, out).read()
    return out.finish()


def write_text(
    out: Builder, text: str, start: int, spell: Escape, way: str | None = None, raw: bool = False
) -> None:
    """Text with entities in it."""
    write, at = out.verbatim if raw else out.text, 0
    spell = escape_shifted if way else spell
    for match in ENTITY.finditer(text):
        if (meant := html.unescape(match[0])) != match[0]:
            write(scripts.shift(text[at : match.start()], way), start + at, spell)
            out.atom(scripts.shift(meant, way), start + match.start(), start + match.end(), spell)
            at = match.end()
    write(scripts.shift(text[at:], way), start + at, spell)


def write_url(out: Builder, tag: str, start: int, name: str) -> None:
    """The address in a start tag's attribute."""
    found = re.search(rf"""\s{name}\s*=\s*(?:"([^"]*)|'([^']*)|([^\s>]*))""", tag, re.IGNORECASE)
    first, last = found.span(found.lastindex or 0) if found else (0, 0)
    url = tag[first:last]
    plain = "" if url.startswith("data:") else url.replace("&amp;", "&")
    out.url(plain, start + first, start + last, escape_url if plain == url else None)


class Page:
    """Writes the blocks of `source`, which stands at `base` in its file."""

    def __init__(self, source: str, base: int, out: Builder) -> None:
        self._source, self._base, self._out = source, base, out
        self._root = parse(source)
        self._main = _main_of(self._root)
        self._way: str | None = None
        self._raw = self._coded = False

    def read(self) -> None:
        with self._out.block(escape=escape, margin="margin" if self._main else None):
            self._children(self._root)

    def _children(self, node: Node) -> None:
        for child in node.children:
            self._node(child)

    def _node(self, node: Node) -> None:
        out, tag = self._out, node.tag
        start, end = self._base + node.start, self._base + node.end
        if not tag:
            text = self._source[node.start : node.end]
            write_text(out, text, start, escape, self._way, self._raw)
        elif tag == "!" or _is_unread(node):
            out.markup(start, max(end, self._base + node.closing[1]))
        elif tag == "br":
            out.markup(start, start)
            out.atom("\n", start, end, None)
        elif tag == "title":
            with out.block(margin="title"):
                self._children(node)
        elif tag in BLOCKS or node.holds & BLOCKS or tag == "button":
            self._block(node)
        else:
            self._inline(node)

    def _block(self, node: Node) -> None:
        out, names = self._out, _names(node)
        kind = Kind.HEADING if node.tag in HEADINGS else _KINDS.get(node.tag)
        margin = None if id(node) in self._main else self._margin(node) or out.style.margin
        if 2 * node.size < self._root.size:
            kind = Kind.REFERENCE if names & _REFERENCES else kind
            kind = Kind.FURNITURE if names & _FURNITURE else kind
        level = int(node.tag[1]) if kind is Kind.HEADING else out.style.level
        with out.block(kind, level=level, margin=margin):
            raw, self._raw = self._raw, self._raw or out.style.kind is Kind.CODE
            if node.tag == "table" and out.style.cell is None and _is_data(node):
                self._table(node)
            else:
                self._children(node)
            self._raw = raw

    def _margin(self, node: Node) -> str | None:
        """What is small beside the page, and is named as not its main text."""
        if 2 * node.size >= self._root.size:
            return None
        if node.tag in ("aside", "footer", "dialog", "button"):
            return node.tag
        if node.tag == "header" and "nav" in node.holds and "h1" not in node.holds:
            return "header"
        named = node.tag not in HEADINGS and _MARGIN.search(" ".join(sorted(_names(node, "id"))))
        return named[1] if named else None

    def _inline(self, node: Node) -> None:
        out, tag, before = self._out, node.tag, (self._way, self._coded)
        start, end = self._base + node.start, self._base + node.end
        closing = [self._base + at for at in node.closing]
        name = "src" if tag == "img" else "href" if tag == "a" else ""
        linked = not self._raw and node.attributes.get(name, "#")[:1] != "#"
        ticks = tag in CODE and node.size and not (self._raw or self._coded)
        self._way, self._coded = SHIFTS.get(tag, self._way), self._coded or tag in CODE
        out.markup(start, end, 1)
        if linked or ticks:
            out.syntax("[" if linked else "`", end)
        self._children(node)
        if linked:
            write_url(out, self._source[node.start : node.end], start, name)
        elif ticks:
            out.syntax("`", closing[0])
        out.markup(closing[0], closing[1], -1)
        self._way, self._coded = before

    def _table(self, node: Node) -> None:
        out = self._out
        for child in node.children:
            if child.tag not in ("tr", "thead", "tbody", "tfoot"):
                self._node(child)
        with out.table() as table:
            taken: dict[int, int] = {}  # for a column, the first row that is free again
            rows = list(_rows(node))
            for number, (row, in_head) in enumerate(rows):
                cells, column = _cells(row), 0
                heads = [cell.tag == "th" for cell in cells if cell.size]
                header = (
                    True if in_head or (heads and all(heads)) else False if any(heads) else None
                )
                for child in cells:
                    while taken.get(column, 0) > number:
                        column += 1
                    height, width = _span(child, "rowspan"), _span(child, "colspan")
                    cell = Cell(table, number, column, height, width, header)
                    if height > 1:
                        taken |= dict.fromkeys(range(column, column + width), number + height)
                    with out.block(Kind.TABLE_CELL, cell=cell):
                        self._children(child)
                    column += width


def _is_unread(node: Node) -> bool:
    attributes = node.attributes
    return (
        node.tag in UNREAD
        or ("hidden" in attributes and attributes["hidden"] != "until-found")
        or bool(_HIDDEN.search(attributes.get("style", "")))
        or (node.tag in ("sup", "span", "a") and bool(_names(node) & _NOT_PROSE))
        or (node.tag in ("sup", "span") and "reference" in _names(node))  # Sphinx's links are `a`
    )


def _names(node: Node, *more: str) -> set[str]:
    keys = ("class", "role", *more)
    return {name for key in keys for name in node.attributes.get(key, "").lower().split()}


def _main_of(root: Node) -> set[int]:
    """The elements that the page calls its main text, if they hold a fair share of it."""

    def found(node: Node, tag: str) -> Iterator[Node]:
        for child in node.children:
            if tag in (child.tag, child.attributes.get("role")):
                yield child
            elif child.children:
                yield from found(child, tag)

    for tag, share in (("main", 0.2), ("article", 0.5)):
        nodes = list(found(root, tag))
        if sum(node.size for node in nodes) > share * root.size:
            return set(map(id, nodes))
    return set()


def _rows(node: Node, in_head: bool = False) -> Iterator[tuple[Node, bool]]:
    if _cells(node) and node.tag != "table":
        yield node, in_head
    for child in node.children:
        if child.tag in ("tr", "thead", "tbody", "tfoot") and not _is_unread(child):
            yield from _rows(child, in_head or child.tag == "thead")


def _cells(row: Node) -> list[Node]:
    return [cell for cell in row.children if cell.tag in ("td", "th") and not _is_unread(cell)]


def _is_data(table: Node) -> bool:
    """False for a table that only lays out a page, or whose text is not all in its cells."""
    rows = [_cells(row) for row, _ in _rows(table)]
    parts = [child for child in table.children if child.tag in ("tr", "thead", "tbody", "tfoot")]
    unread = sum(n.size for part in parts for n in _unread_parts(part))
    return (
        not _names(table) & {"presentation", "none"}
        and ("th" in table.holds or not table.holds & {"table", *HEADINGS})
        and any(len(row) > 1 for row in rows)
        and sum(cell.size for row in rows for cell in row) + unread == sum(p.size for p in parts)
    )


def _unread_parts(node: Node) -> Iterator[Node]:
    if _is_unread(node) and node.tag not in ("script", "style"):
        yield node
    elif node.tag not in ("td", "th"):
        for child in node.children:
            yield from _unread_parts(child)


def _span(cell: Node, name: str) -> int:
    digits = re.match(r"\s*([0-9]{1,9})", cell.attributes.get(name, ""))
    span = int(digits[1]) if digits else 1
    return min(span or (_WIDEST_SPAN if name == "rowspan" else 1), _WIDEST_SPAN)
