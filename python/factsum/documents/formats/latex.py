"""LaTeX."""

import contextlib
import re
from collections.abc import Iterable, Iterator, Sequence

from factsum.documents import scripts
from factsum.documents.blocks import Block, Cell, Escape, Kind
from factsum.documents.builder import Builder
from factsum.documents.formats import latex_names as names
from factsum.documents.formats import latex_spelling as spelling
from factsum.documents.formats.latex_tree import Node, Tree
from factsum.errors import InputError

_MOST_EXPANSIONS = 12  # of macros, one within another
_QUANTITIES = ("SI", "qty", "num", "si", "unit", "ang", "SIrange", "qtyrange", "numrange")
_ASIDES = ("footnote", "footnotetext", "thanks", "marginpar")
_RULES = ("toprule", "midrule", "bottomrule", "hline", "cline", "cmidrule", "addlinespace")


def read(source: str) -> list[Block]:
    out, tree = Builder(spelling.text), Tree(source)
    writer = _Writer(source, 0, tree, out)
    begin = re.search(r"^[^%\n]*?(\\begin\s*\{document\})", tree.masked, re.MULTILINE)
    end = re.search(r"^[^%\n]*?(\\end\s*\{document\})", tree.masked, re.MULTILINE)
    if begin:
        preamble = tree.nodes(0, begin.start(1))
        writer.write([node for node in preamble if node.name in ("title", "author", "date")])
    writer.write(tree.nodes(begin.end() if begin else 0, end.start(1) if end else len(source)))
    return out.finish()


def write_maths(out: Builder, source: str, start: int) -> None:
    """For other formats. `source` has its dollar signs, and stands at `start` in its file."""
    tree = Tree(source, start)
    for node in tree.nodes(0, len(source)):
        _Writer(source, start, tree, out).write([node._replace(name="inline")])


class _Writer:
    def __init__(self, source: str, base: int, tree: Tree, out: Builder) -> None:
        self._source, self._base, self._tree, self._out = source, base, tree, out
        self._escape: Escape = spelling.text
        self._maths = False
        self._way: str | None = None
        self._calls: list[Node] = []  # of the macros that are being expanded
        self._room = 100_000 + 20 * len(source)  # characters that they may add

    def _text_of(self, start: int, end: int) -> str:
        return self._source[start - self._base : end - self._base]

    def write(self, nodes: Iterable[Node]) -> None:
        script, arguments = None, -1  # how many groups have followed a command
        for node in nodes:
            if arguments > 0 and node.kind == "group":  # those of an unknown one must not merge
                self._out.atom(" ", node.start, node.start, None)
            following = arguments >= 0 and node.kind == "group" and node.children
            arguments = arguments + 1 if following else 0 if self._is_unknown(node) else -1
            if script is not None:
                self._script(script, node)
                script = None
            elif self._maths and node.kind == "special" and node.name in "^_":
                script = node
            else:
                getattr(self, f"_{node.kind}")(node)

    def _is_unknown(self, node: Node) -> bool:
        return node.kind == "command" and not (node.arguments or spelling.symbol(node.name))

    @contextlib.contextmanager
    def _within(
        self,
        node: Node,
        inner: Sequence[Node],
        escape: Escape | None = None,
        way: str | None = None,
    ) -> Iterator[None]:
        """`inner` is what `node` holds."""
        before = self._escape, self._maths, self._way
        self._maths = (
            escape in (spelling.maths, spelling.ungrouped_maths) if escape else self._maths
        )
        self._way = way or self._way
        self._escape = spelling.shifted if self._way else escape or self._escape
        self._out.markup(node.start, inner[0].start if inner else node.end, 1)
        yield
        self._out.markup(inner[-1].end if inner else node.end, node.end, -1)
        self._escape, self._maths, self._way = before

    def _comment(self, node: Node) -> None:
        self._out.markup(node.start, node.end)

    def _text(self, node: Node) -> None:
        at, pattern = node.start, r"\n[ \t\r]*\n" + (r"|#([1-9])" if self._calls else "")
        for match in re.finditer(pattern, self._text_of(node.start, node.end)):
            self._characters(at, node.start + match.start())
            at = node.start + match.end()
            if match.lastindex:
                self._parameter(int(match[1]))
            else:
                self._out.divide()
        self._characters(at, node.end)

    def _characters(self, start: int, end: int) -> None:
        self._out.text(scripts.shift(self._text_of(start, end), self._way), start, self._escape)

    def _special(self, node: Node) -> None:
        if node.name in names.LIGATURES:
            self._out.atom(names.LIGATURES[node.name], node.start, node.end, self._escape)
        else:
            self._out.atom(" " if node.name == "&" else node.name, node.start, node.end, None)

    def _group(self, node: Node) -> None:
        if (text := self._text_of(node.start, node.end)) in ("{,}", "{.}"):
            self._out.atom(text[1], node.start, node.end, self._escape)
            return
        with self._within(node, node.children):
            self.write(node.children)

    def _maths_of(self, node: Node, inner: Sequence[Node]) -> None:
        bare = re.search(r"\d,\d{3}", self._text_of(node.start, node.end))
        with self._within(node, inner, spelling.ungrouped_maths if bare else spelling.maths):
            self.write(inner)

    def _formula(self, node: Node) -> None:
        if node.name == "inline":
            self._maths_of(node, node.children)
        elif node.children:
            self._code(node.children[0].start, node.children[-1].end)

    def _code(self, start: int, end: int) -> None:
        text = self._text_of(start, end)
        with self._out.block(Kind.CODE):
            write = self._out.verbatim if self._out.style.kind is Kind.CODE else self._out.text
            write(text.lstrip("\r\n"), end - len(text.lstrip("\r\n")), str)

    def _script(self, sign: Node, node: Node) -> None:
        way, text = "raised" if sign.name == "^" else "lowered", self._text_of(node.start, node.end)
        if re.fullmatch(r"\{?\\circ\s*\}?", text):
            self._out.atom("°", sign.start, node.end, None)
            return
        whole = node._replace(end=node.start + 1) if node.kind == "text" else node
        if re.match(r"\{?(?!st|nd|rd|th)[A-Za-z]|\{[-+\d]+[A-Za-z]", text):  # 10^k is not 10k
            self._out.atom(sign.name, sign.start, sign.end, None)
            self.write([node])
            return
        with self._within(whole._replace(start=sign.start), [whole], way=way):
            if node.kind == "text":
                self._escape = spelling.lone_shifted
            self.write([whole])
        if node.kind == "text":
            self._text(node._replace(start=whole.end))

    def _environment(self, node: Node) -> None:
        out = self._out
        if node.name in names.TABLES and out.style.cell is None:
            self._table(node)
        elif self._maths or node.name == "math":
            self._maths_of(node, node.children)
        else:
            with out.block(names.KINDS.get(node.name)):
                self.write(node.children)

    def _table(self, node: Node) -> None:
        rows: list[list[list[Node]]] = [[[]]]
        heads = None
        for child in node.children:
            if child.name in ("\\", "tabularnewline"):
                rows.append([[]])
            elif child.name == "&" and child.kind == "special":
                rows[-1].append([])
            elif child.name == "caption":
                self._command(child)
            elif child.name in _RULES:
                heads = len(rows) - 1 if heads is None and child.name == "midrule" else heads
            else:
                rows[-1][-1].append(child)
        with self._out.table() as table:
            number = 0
            for index, row in enumerate(rows):
                column, written = 0, len(self._out.blocks)
                header = (index < heads or None) if heads and heads < 4 else None
                for nodes in row:
                    height, width = self._span(nodes, "multirow"), self._span(nodes, "multicolumn")
                    cell = Cell(table, number, column, height, width, header)
                    with self._out.block(Kind.TABLE_CELL, cell=cell):
                        self.write(nodes)
                    column += width
                number += len(self._out.blocks) > written

    def _span(self, nodes: list[Node], command: str) -> int:
        text = self._text_of(nodes[0].start, nodes[-1].end) if nodes else ""
        found = re.search(rf"\\{command}(?:\[\w\])?\{{(\d{{1,3}})\}}", text)
        return max(int(found[1]), 1) if found else 1

    def _command(self, node: Node) -> None:
        out, name = self._out, node.name
        shape = names.COMMANDS.get(name, "")
        given = dict(enumerate(node.arguments)).get(shape.find("T"))
        inner = _inside(given)
        if name in self._tree.definitions:
            self._expand(node)
        elif name in ("B", "V"):
            self._masked(node)
        elif name in _QUANTITIES:
            self._quantity(node)
        elif name in names.HEADINGS:
            with out.block(Kind.HEADING, level=names.HEADINGS[name]):
                self.write(inner)
        elif name in ("caption", "subcaption", "captionof"):
            with out.block(Kind.CAPTION):
                self.write(inner)
        elif name in ("author", "date"):
            with out.block(margin=name):
                self.write(inner)
        elif name in _ASIDES:
            out.markup(node.start, node.end)
            with out.aside(Kind.NOTE):
                self.write(inner)
        elif name in ("item", "bibitem", *names.BREAKS):
            out.divide()
            if name == "item" and (label := _inside(next(iter(node.arguments), None))):
                with self._within(node, label):
                    self.write(label)
                out.atom(" ", node.end, node.end, None)
        elif name in ("\\", "newline", "linebreak", "and"):
            out.markup(node.start, node.end)
            out.atom(" ", node.end, node.end, None)
        elif given is not None:
            self._formatted(node, inner)
        else:
            self._symbol(node)

    def _formatted(self, node: Node, inner: Sequence[Node]) -> None:
        out, name = self._out, node.name
        if name == "ensuremath":
            self._maths_of(node, inner)
            return
        way = {"textsuperscript": "raised", "textsubscript": "lowered"}.get(name)
        textual = name.startswith(("text", "mbox", "hbox"))
        other = _inside(node.arguments[-2]) if len(node.arguments) > 1 else ()
        with self._within(node, inner, spelling.text if textual else None, way):
            if name in ("url", "nolinkurl", "path") and inner:
                out.text(self._text_of(inner[0].start, inner[-1].end), inner[0].start, str)
            elif name == "href" and other:
                start, end = other[0].start, other[-1].end
                out.syntax("[", node.start)
                self.write(inner)
                out.url(self._text_of(start, end), start, end, str)
            elif name == "texttt":
                out.syntax("`", node.start)
                self.write(inner)
                out.syntax("`", node.end)
            elif name.endswith("frac") and other:
                self.write(other)
                out.atom("/", other[-1].end, other[-1].end, None)
                self.write(inner)
            else:
                self.write(inner)

    def _symbol(self, node: Node) -> None:
        out, name = self._out, node.name
        source = self._text_of(node.start, node.end)
        end = node.start + len(source.rstrip()) if name.isalpha() else node.end
        if name in names.CITATIONS and not re.match(r"\w", self._text_of(node.end, node.end + 1)):
            out.unspace()
        if name in names.ACCENTS:
            printed = spelling.accented(name, source[len(name) + 1 :])
        else:
            printed = "" if name in names.COMMANDS else spelling.symbol(name)
        if not printed:
            out.markup(node.start, node.end)
        elif self._maths or name in ("LaTeX", "TeX", "ldots", "dots"):
            out.atom(printed, node.start, end, self._escape)
            self._characters(end, node.end)
        else:
            out.atom(printed, node.start, node.end, self._escape)

    def _masked(self, node: Node) -> None:
        out, span = self._out, self._tree.raw.get(node.start)
        if span is None:
            out.markup(node.start, node.end)
        elif node.name == "B":
            self._code(*span)
        else:
            with self._within(node, [node._replace(start=span[0], end=span[1])]):
                out.syntax("`", node.start)
                out.text(self._text_of(*span), span[0], str)
                out.syntax("`", node.end)

    def _quantity(self, node: Node) -> None:
        out, parts = self._out, [part for part in map(_inside, node.arguments[1:]) if part]
        has_unit = node.name not in ("num", "ang", "numrange")
        with self._within(node, [part[0] for part in parts[:1]] + [p[-1] for p in parts[-1:]]):
            for index, part in enumerate(parts):
                start, end = part[0].start, part[-1].end
                if has_unit and index == len(parts) - 1:
                    unit = spelling.unit_of(source := self._text_of(start, end))
                    if index and unit not in ("%", "°"):
                        out.atom(" ", start - 2, start, None)
                    out.atom(unit, start, end, spelling.unit if "\\" in source else spelling.text)
                else:
                    out.atom(" to " * bool(index), start - 2, start, None)
                    self._escape = spelling.number
                    self.write(part)
            out.atom("°" * (node.name == "ang"), node.end - 1, node.end, None)

    def _expand(self, node: Node) -> None:
        _, start, end = self._tree.definitions[node.name]
        self._room -= end - start + 1
        if self._room < 0:
            raise InputError(f"its macros, such as \\{node.name}, make it over 20 times as long")
        last = node.start + len(self._text_of(node.start, node.end).rstrip())
        self._out.markup(node.start, node.start, 1)
        if len(self._calls) < _MOST_EXPANSIONS and all(c.name != node.name for c in self._calls):
            self._calls.append(node)
            with self._out.used_at((node.start, last)):
                self.write(self._tree.body(node.name))
            self._calls.pop()
        self._out.markup(last, last, -1)
        self._characters(last, node.end)

    def _parameter(self, number: int) -> None:
        call = self._calls.pop()
        self._room -= call.end - call.start
        site = (self._calls[0].start, self._calls[0].end) if self._calls else None
        with self._out.used_at(site):
            self._out.markup(call.start, call.start)
            self.write(_inside(dict(enumerate(call.arguments, 1)).get(number)))
        self._calls.append(call)


def _inside(argument: Node | None) -> Sequence[Node]:
    return () if argument is None else argument.children if argument.kind == "group" else [argument]
