"""An xlsx corpus again. Only the changed cells' XML differs, so charts and formulas survive."""

import copy
import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from factsum.errors import InputError, require_extra
from factsum.io.files import read_zipped
from factsum.io.tables import sheets
from factsum.jobs.records import Reader
from factsum.jobs.rewriting import Change, Changes, text_column

_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


def rewritten_workbook(path: str, reader: Reader, changes: Changes) -> Iterator[bytes]:
    require_extra("files", "writing xlsx", "openpyxl", "lxml")
    import openpyxl
    from lxml import etree

    content, parser = read_zipped(path), etree.XMLParser(resolve_entities=False)
    if not changes:
        yield content
        return
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about styles and extensions, which are copied as they are
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True)
    parts = {f"{path}, sheet {own.title!r}": own._worksheet_path for own in book.worksheets}
    new, result = {}, io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(result, "w") as archive:
        shared = [name for name in old.namelist() if name.lower().endswith("sharedstrings.xml")]
        strings = etree.fromstring(old.read(shared[0]), parser).findall("{*}si") if shared else []
        for sheet, rows in sheets(path, path):
            if any(f"{sheet}, line {number}" in changes for number, _ in rows):
                root = etree.fromstring(old.read(parts[sheet]), parser)
                column = text_column((row for _, row in rows), reader)
                for number, cell in _cells(root, column or 0):
                    if change := changes.get(place := f"{sheet}, line {number}"):
                        _change(cell, strings, change, place)
                new[parts[sheet]] = etree.tostring(root, encoding="UTF-8", standalone=True)
        for member in old.infolist():
            archive.writestr(member, new.get(member.filename) or old.read(member))
    yield result.getvalue()


def _cells(root: Any, column: int) -> Iterator[tuple[int, Any]]:
    """A column's cells, each after its row's number. Rows and cells need not state their place."""
    from openpyxl.utils import coordinate_to_tuple

    number = 0
    for row in root.iterfind("{*}sheetData/{*}row"):
        number, at = int(row.get("r", number + 1)), 0
        for cell in row.iterfind("{*}c"):
            at = coordinate_to_tuple(cell.get("r"))[1] if cell.get("r") else at + 1
            if at == column + 1 and len(cell):
                yield number, cell


def _change(cell: Any, strings: list[Any], change: Change, place: str) -> None:
    """Other cells may share its string, so it gets a copy, whose runs keep their formatting."""
    if cell.get("t") == "s" and cell.find("{*}f") is None:
        own = copy.deepcopy(strings[int(cell.findtext("{*}v"))])
        own.tag, cell[:] = cell.tag.removesuffix("c") + "is", [own]
        cell.set("t", "inlineStr")
    runs = [*cell.iterfind("{*}is/{*}t"), *cell.iterfind("{*}is/{*}r/{*}t")]
    texts = [run.text or "" for run in runs]
    if (shift := "".join(texts).find(change.old)) < 0:
        raise InputError(
            f"{place}: its text is computed, and cannot be changed; paste it as a value first"
        )
    for start, end, new in reversed(change.splices):
        at = -shift
        for number, text in enumerate(texts):
            low, high, at = max(start - at, 0), end - at, at + len(text)
            if high >= 0 and (low < len(text) or number == len(texts) - 1):
                texts[number], new = text[:low] + new + text[high:], ""
    for run, text in zip(runs, texts, strict=True):
        run.text = text
        run.set(_SPACE, "preserve")
