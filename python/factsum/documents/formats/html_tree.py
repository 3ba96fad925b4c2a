"""HTML as a tree whose nodes know their offsets."""

import re
from collections import Counter
from dataclasses import dataclass, field
from html.parser import HTMLParser

from factsum.documents.blocks import DEEPEST
from factsum.errors import InputError

HEADINGS = frozenset(f"h{level}" for level in range(1, 7))
BLOCKS = HEADINGS | frozenset(
    re.findall(
        r"\w+",
        """address article aside blockquote body caption center dd details dialog div dl dt fieldset
        figcaption figure footer form header hgroup hr html legend li main menu nav ol p pre section
        summary table tbody td tfoot th thead tr ul""",
    )
)
_VOID = frozenset(
    re.findall(r"\w+", "area base br col embed hr img input link meta param source track wbr")
)
_CELLS, _SECTIONS = {"td", "th", "caption"}, {"thead", "tbody", "tfoot"}
# A start tag ends the open elements of the first set, unless one of the second lies between.
_ENDS: dict[str, tuple[set[str], set[str]]] = {
    "li": ({"li"}, {"ul", "ol", "menu", "table"}),
    "a": ({"a"}, {"table"}),
    "option": ({"option"}, {"select"}),
    "body": ({"head"}, set()),
    "tr": ({"tr", *_CELLS}, {"table"}),
    **dict.fromkeys(("dd", "dt"), ({"dd", "dt"}, {"dl", "table"})),
    **dict.fromkeys(("td", "th"), (_CELLS, {"table"})),
    **dict.fromkeys(_SECTIONS, ({"tr", *_CELLS, *_SECTIONS}, {"table"})),
    **dict.fromkeys(HEADINGS, ({*HEADINGS}, {*(BLOCKS - HEADINGS)})),
}


@dataclass
class Node:
    """An element; or text, whose tag is ""; or a comment or the like, whose tag is "!"."""

    tag: str
    start: int
    end: int  # of the start tag
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["Node"] = field(default_factory=list)
    closing: tuple[int, int] = (0, 0)
    size: int = 0  # characters of text within it
    holds: set[str] = field(default_factory=set)  # the tags within it


def parse(source: str) -> Node:
    parser = _Parser(source)
    # As in browsers, <![ begins a comment. The parser would rescan the rest at each unended tag.
    tags, bracket, rest = source.replace("<![", "<!x").rpartition(">")
    parser.feed(tags + bracket + rest.replace("<", "x"))
    parser.close()
    return parser.finish()


class _Parser(HTMLParser):
    """A token ends where the next begins."""

    def __init__(self, source: str) -> None:
        super().__init__()
        self._source = source
        self._lines = [0, *(match.end() for match in re.finditer("\n", source))]
        self._open = [Node("html", 0, 0)]
        self._counts = Counter[str]()
        self._unended: Node | None = None

    def _here(self) -> int:
        line, column = self.getpos()
        at = self._lines[line - 1] + column
        if self._unended:
            self._unended.end, self._unended = at, None
        return at

    def _leaf(self, tag: str) -> None:
        at = self._here()
        self._unended = Node(tag, at, len(self._source))
        self._open[-1].children.append(self._unended)

    def _close(self, depth: int, at: int) -> None:
        while len(self._open) > depth:
            node, parent = self._open.pop(), self._open[-1]
            node.closing = at, at
            self._counts[node.tag] -= 1
            parent.size += 0 if node.tag in ("script", "style") else node.size
            parent.holds |= node.holds | {node.tag}

    def _end(self, tags: set[str], limits: set[str], at: int) -> None:
        if any(self._counts[tag] for tag in tags):
            for depth in range(len(self._open) - 1, 0, -1):
                if (tag := self._open[depth].tag) in tags:
                    self._close(depth, at)
                elif tag in limits:
                    return

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        at = self._here()
        if tag in BLOCKS:
            self._end({"p", "head"}, {"table", "button"}, at)
        if tag in _ENDS:
            self._end(*_ENDS[tag], at)
        end = at + len(self.get_starttag_text() or "")
        node = Node(tag, at, end, {name: value or "" for name, value in attrs})
        self._open[-1].children.append(node)
        self._open.append(node)
        self._counts[tag] += 1
        if tag in _VOID:
            self._close(len(self._open) - 1, end)
        elif len(self._open) > DEEPEST:
            line = self.getpos()[0]
            raise InputError(f"line {line}: elements are nested more than {DEEPEST} deep")

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)
        if tag not in _VOID:
            self._close(len(self._open) - 1, self._open[-1].end)

    def handle_endtag(self, tag: str) -> None:
        at = self._here()
        for depth in range(len(self._open) - 1, 0, -1) if self._counts[tag] else ():
            if (node := self._open[depth]).tag == tag:
                self._close(depth, at)
                node.closing = at, self._source.find(">", at) + 1
                return
            if node.tag == "table":
                break
        self._leaf("br" if tag in ("p", "br") else "!")

    def handle_data(self, data: str) -> None:
        if not (self._unended and self._unended.tag == ""):
            self._leaf("")
        self._open[-1].size += len(data.strip())

    def handle_comment(self, data: str) -> None:
        self._leaf("!")

    handle_decl = handle_pi = unknown_decl = handle_comment  # type: ignore[assignment]

    def finish(self) -> Node:
        self._close(1, len(self._source))
        return self._open[0]
