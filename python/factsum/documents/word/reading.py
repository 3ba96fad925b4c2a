"""A DOCX file's text as Word shows it, with tracked changes accepted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from factsum.documents import scripts
from factsum.documents.blocks import Cell, Escape, Kind
from factsum.documents.builder import Builder
from factsum.documents.word.package import Element, Package, attribute, find, local
from factsum.documents.word.styles import Styles, is_on

_GONE = ("del", "moveFrom", "pPr", "rPr", "sdtPr", "sdtEndPr", "tcPr", "rt", "Fallback")
_CHARACTERS = {"tab": " ", "ptab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
_SYMBOLS = {"B0": "°", "B1": "±", "B4": "×", "6D": "µ", "A3": "≤", "B3": "≥", "2D": "−", "BB": "≈"}
_SYMBOLS |= {"61": "α", "62": "β", "67": "γ", "64": "δ", "44": "Δ", "57": "Ω", "70": "π"}
_TYPED_FIELDS = ("HYPERLINK", "FORMTEXT", "MERGEFIELD")  # Word does not compute them again
_PAGE_FIELDS = ("PAGE", "NUMPAGES", "SECTIONPAGES")


class Piece(NamedTuple):
    """Text or a mark. Offsets count through all the pieces of a document."""

    start: int
    end: int
    part: str
    element: Element
    host: int | None  # outside the body: the offset there that stands for it


@dataclass
class _Field:
    code: str = ""
    showing: bool = False

    @property
    def name(self) -> str:
        return next(iter(self.code.upper().split()), "")


class Story:
    """Reads the headers and footers, and then the body with its notes and text boxes."""

    def __init__(self, package: Package) -> None:
        self.pieces: list[Piece] = []
        self.unread = 0  # embedded documents
        self._package, self._styles, self._out = package, Styles(package), Builder()
        self._at = self._locks = 0
        self._part, self._style = package.main, ""
        self._host: int | None = -1
        self._fields: list[_Field] = []
        self._links: dict[str, dict[str, str]] = {}
        self._notes = {
            (local(note), attribute(note, "id")): (part, note)
            for kind in ("footnotes", "endnotes")
            for part in package.related(package.main, kind).values()
            if package.tree(part) is not None
            for note in package.tree(part)
        }
        body = find(package.tree(package.main), "body")
        for kind in ("header", "footer"):
            parts = package.related(package.main, kind)
            used = (attribute(link, "id") for link in body.iter(f"{{*}}{kind}Reference"))
            for part in dict.fromkeys(parts[link] for link in used if link in parts):
                self._part = part
                with self._out.block(margin=kind):
                    self._contents(package.tree(part))
        self._part, self._host = package.main, None
        self._contents(body)
        self.blocks = self._out.finish()

    def _piece(self, element: Element, length: int) -> tuple[int, int]:
        start, self._at = self._at, self._at + length
        self.pieces.append(Piece(start, self._at, self._part, element, self._host))
        return start, self._at

    def _contents(self, parent: Element) -> None:
        joined: list[Element] = []  # paragraphs whose ends are deleted
        for child in _within(parent, "p", "tbl", "altChunk"):
            if local(child) == "p":
                joined.append(child)
                if any(find(child, f"pPr/rPr/{gone}") is not None for gone in _GONE[:2]):
                    continue
            self._paragraph(joined)
            joined = []
            self.unread += local(child) == "altChunk"
            if local(child) == "tbl":
                self._table(child)
        self._paragraph(joined)

    def _paragraph(self, joined: list[Element]) -> None:
        if joined:
            self._style, kind, level = self._styles.of_paragraph(joined[-1])
            with self._out.block(kind, level=level):
                for paragraph in joined:
                    self._inline(paragraph)
            self._at += 1

    def _table(self, table: Element) -> None:
        out = self._out
        rows = [row for row in _within(table, "tr") if find(row, "trPr/del") is None]
        cells = [[c for c in _within(row, "tc") if find(c, "tcPr/cellDel") is None] for row in rows]
        if all(len(row) < 2 for row in cells):  # a box around text
            for row in cells:
                for cell in row:
                    self._contents(cell)
        elif out.style.cell is not None:
            with out.aside():
                self._table(table)
        else:
            with out.table() as number:
                above: dict[int, Cell] = {}
                for index, (row, own) in enumerate(zip(rows, cells, strict=True)):
                    column = _count(find(row, "trPr/gridBefore"), 0)
                    header = is_on(find(row, "trPr/tblHeader")) or None
                    for element in own:
                        width = max(1, _count(find(element, "tcPr/gridSpan"), 1))
                        merge = find(element, "tcPr/vMerge")
                        if (
                            merge is not None
                            and attribute(merge, "val") != "restart"
                            and column in above
                        ):
                            above[column].rows += 1
                        else:
                            above[column] = Cell(number, index, column, 1, width, header)
                            with out.block(Kind.TABLE_CELL, cell=above[column]):
                                self._contents(element)
                        column += width

    def _inline(self, parent: Element) -> None:
        out = self._out
        for child in parent:
            name = local(child)
            if name == "oMath":
                text = "".join(_formula(child))
                out.atom(text, *self._piece(child, 1), None)
            elif name == "r":
                self._run(child)
            elif name in ("hyperlink", "fldSimple", "sdt"):
                self._container(child, name)
            elif name and name not in _GONE:
                self._inline(child)

    def _container(self, element: Element, name: str) -> None:
        out = self._out
        if self._part not in self._links:
            self._links[self._part] = self._package.related(self._part, "hyperlink")
        url = self._links[self._part].get(attribute(element, "id")) if name == "hyperlink" else None
        locked = any(
            find(element, f"sdtPr/{s}") is not None for s in ("dataBinding", "showingPlcHdr")
        )
        locked |= "ontentLocked" in attribute(find(element, "sdtPr/lock"), "val")
        out.markup(*self._piece(element, 1), 1)
        if url:
            out.syntax("[", self._at)
        fields, self._locks = len(self._fields), self._locks + locked
        if name == "fldSimple":
            self._fields.append(_Field(attribute(element, "instr"), True))
        self._inline(element)
        self._locks -= locked
        if name == "fldSimple":
            del self._fields[fields:]
        if url:
            out.url(url, self._at, self._at, None)
        out.markup(*self._piece(element, 1), -1)

    def _run(self, run: Element) -> None:
        out, (hidden, way) = self._out, self._styles.of_run(run, self._style)
        for child in run:
            name = local(child)
            if name == "fldChar":
                self._field(child)
            elif name == "instrText" and self._fields:
                self._fields[-1].code += child.text or ""
            elif hidden or any(not f.showing or f.name in _PAGE_FIELDS for f in self._fields):
                continue
            elif name == "t" and child.text:
                start, _ = self._piece(child, len(child.text))
                out.text(scripts.shift(child.text, way), start, self._escape(way))
            elif name in _CHARACTERS:
                text = "\n" if name in ("br", "cr") else _CHARACTERS[name]
                out.atom(text, *self._piece(child, 1), self._escape(way) if text == "-" else None)
            elif name == "sym":
                code, symbol = attribute(child, "char")[-2:].upper(), attribute(child, "font")
                text = _SYMBOLS.get(code, "\ufffd") if symbol == "Symbol" else "\ufffd"
                out.atom(text, *self._piece(child, 1), None)
            elif name in ("footnoteReference", "endnoteReference"):
                out.markup(*self._piece(child, 1))
                if note := self._notes.pop((name[:-9], attribute(child, "id")), None):
                    self._aside(Kind.NOTE, *note)
            elif name in ("drawing", "pict", "object", "AlternateContent"):
                out.markup(*self._piece(child, 1))
                for box in _within(child, "txbxContent"):
                    self._aside(Kind.PARAGRAPH, self._part, box)
            elif name == "ruby":
                self._inline(child)

    def _escape(self, way: str | None) -> Escape | None:
        if self._locks or any(field.name not in _TYPED_FIELDS for field in self._fields):
            return None
        return scripts.level if way else str

    def _field(self, element: Element) -> None:
        stage = attribute(element, "fldCharType")
        if stage == "begin":
            self._fields.append(_Field())
            self._out.markup(*self._piece(element, 1), 1)
        elif stage == "separate" and self._fields:
            self._fields[-1].showing = True
        elif self._fields:
            self._fields.pop()
            self._out.markup(*self._piece(element, 1), -1)

    def _aside(self, kind: Kind, part: str, element: Element) -> None:
        before = self._part, self._host, self._style, self._fields
        self._part, self._fields = part, []
        self._host = self._at - 1 if self._host is None else self._host
        with self._out.aside(kind):
            self._contents(element)
        self._part, self._host, self._style, self._fields = before


def _within(parent: Element, *names: str) -> Iterator[Element]:
    """The nearest descendants with these names, through content controls and the like."""
    for child in () if parent is None else parent:
        if (name := local(child)) in names:
            yield child
        elif name and name not in _GONE:
            yield from _within(child, *names)


def _count(element: Element, default: int) -> int:
    value = attribute(element, "val")
    return int(value) if re.fullmatch("[0-9]{1,3}", value) else default


def _formula(element: Element) -> Iterator[str]:
    for child in element:
        if (name := local(child)) == "t":
            yield child.text or ""
        elif name in ("sup", "sub"):
            yield scripts.shift("".join(_formula(child)), "raised" if name == "sup" else "lowered")
        elif name and name not in _GONE:
            yield "/" * (name == "den")
            yield from _formula(child)
