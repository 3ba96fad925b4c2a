"""An xlsx workbook's cells, as they are shown."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from factsum.errors import InputError, require_extra
from factsum.io.cell_formats import shown
from factsum.io.files import PathLike, read_zipped

Rows = list[tuple[int, list[str]]]

_UNCALCULATED = re.compile(rb"""fullCalcOnLoad=["'](?:1|true)""")  # its writer cannot calculate
_MARKED = re.compile(rb"<(?:\w+:)?(?:f|mergeCell)[\s>/]|hidden=")


def workbook_sheets(
    path: PathLike, name: str, *, only: str = "", hidden: bool = False
) -> Iterator[tuple[str, Rows]]:
    """Each visible sheet, or `only` that one: its name for messages, and its rows with values.

    Hidden rows and columns are empty, unless `hidden` asks for them.
    """
    require_extra("files", "reading xlsx", "openpyxl")
    import openpyxl

    content = read_zipped(path)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which hold no values
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            parts = [own for own in archive.namelist() if own.endswith("workbook.xml")]
            uncalculated = any(_UNCALCULATED.search(archive.read(own)) for own in parts)
        chosen = [
            sheet
            for sheet in book.worksheets
            if (
                sheet.title.casefold() == only.casefold()
                if only
                else sheet.sheet_state == "visible"
            )
        ]
        if only and not chosen:
            raise InputError(
                f"{name}: there is no sheet {only!r}, only {', '.join(book.sheetnames)}"
            )
        for sheet in chosen:
            place, marks = f"{name}, sheet {sheet.title!r}", _Marks.of(sheet)
            if hidden:
                marks.rows, marks.columns = set(), set()
            yield place, _rows(sheet, marks, uncalculated, place)
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on those of zipfile, XML and its own classes
        raise InputError(f"{name}: not a readable xlsx workbook: {error}") from None


def column_letter(at: int) -> str:
    """A for 0."""
    return (column_letter(at // 26 - 1) if at >= 26 else "") + chr(ord("A") + at % 26)


@dataclass
class _Marks:
    """What openpyxl leaves out when it reads values a row at a time. Numbers start at 1."""

    rows: set[int] = field(default_factory=set)  # hidden
    columns: set[int] = field(default_factory=set)
    formulas: set[str] = field(default_factory=set)
    merges: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, sheet: Any) -> "_Marks":
        from defusedxml.ElementTree import iterparse

        marks, number = cls(), 0
        with sheet._get_source() as source:
            xml = source.read()
        for _, element in iterparse(io.BytesIO(xml)) if _MARKED.search(xml) else ():
            tag, hidden = element.tag.rpartition("}")[2], element.get("hidden") in ("1", "true")
            if tag == "row":
                number = int(element.get("r", number + 1))
                marks.rows.update([number] * hidden)
                marks.formulas.update(c.get("r") for c in element if c.find("{*}f") is not None)
                element.clear()
            elif tag == "col" and hidden:
                last = min(int(element.get("max")), 16_384)
                marks.columns.update(range(int(element.get("min")), last + 1))
            elif tag == "mergeCell":
                marks.merges.append(element.get("ref"))
        return marks


def _rows(sheet: Any, marks: _Marks, uncalculated: bool, place: str) -> Rows:
    sheet.reset_dimensions()  # some writers state a wrong size
    rows: dict[int, list[str]] = {}
    for number, cells in enumerate(sheet.iter_rows(), 1):
        for at, cell in enumerate(cells) if marks.formulas and number not in marks.rows else ():
            unsaved = cell.value is None and cell.data_type == "n"
            if (unsaved or (uncalculated and _is_nought(cell))) and at + 1 not in marks.columns:
                coordinate = f"{column_letter(at)}{number}"
                if coordinate in marks.formulas:
                    raise InputError(
                        f"{place}, line {number}: {coordinate} holds a formula with no saved "
                        "result; open the workbook in a spreadsheet, recalculate it and save it"
                    )
        if any(row := [shown(cell.value, cell.number_format or "") for cell in cells]):
            rows[number] = row
    _fill_merges(rows, marks.merges)
    visible = (
        (number, ["" if at in marks.columns else cell for at, cell in enumerate(row, 1)])
        for number, row in rows.items()
        if number not in marks.rows
    )
    return [
        (number, row)
        for number, row in (visible if marks.rows or marks.columns else rows.items())
        if any(row)
    ]


def _is_nought(cell: Any) -> bool:
    """Under a date's format, openpyxl gives 0 as midnight."""
    return str(cell.value) in ("0", "0.0", "00:00:00", "0:00:00")


def _fill_merges(rows: dict[int, list[str]], merges: list[str]) -> None:
    """Each cell under a merge gets its value. A title, alone in its row, stays one cell."""
    from openpyxl.utils import range_boundaries

    last, width = max(rows, default=0), max(map(len, rows.values()), default=0)
    for left, top, right, bottom in map(range_boundaries, merges):
        first = rows.get(top, [])
        if not (value := "".join(first[left - 1 : left])):
            continue
        right = left if sum(map(bool, first)) == 1 else min(right, width)
        for number in range(top, min(bottom, last) + 1):
            if (row := rows.get(number)) is not None:
                row += [""] * (right - len(row))
                row[left - 1 : right] = [value] * (right - left + 1)
