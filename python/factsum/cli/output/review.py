"""`--changes`: a run's changes and doubts as a sheet, whose cells are never formulas."""

import csv
import io
import re
from pathlib import Path

from factsum.cli.problems import Problem, Run
from factsum.errors import InputError, require_extra
from factsum.io.files import format_suffix, writing
from factsum.io.progress import printable

_HEADER = (
    *("file", "place", "id", "status", "old", "new", "context"),
    *("subject", "predicate", "value", "origin", "confidence", "reason"),
)
_FORMULA = re.compile(r"\s*[-=+@＝＋－＠]|[\t\r]")


def check_review_path(path: Path | None) -> None:
    if path and format_suffix(path) not in (".csv", ".tsv", ".xlsx"):
        raise InputError(f"{path}: --changes writes .csv, .tsv or .xlsx")
    if path and format_suffix(path) == ".xlsx":
        require_extra("files", "writing xlsx", "openpyxl")


def write_review(path: Path, run: Run) -> None:
    rows = [[*_HEADER], *map(_row, run.problems)]
    with writing(path) as file:
        file.write(_workbook(rows) if format_suffix(path) == ".xlsx" else _delimited(rows, path))


def _row(own: Problem) -> list[str]:
    place = own.place or (own.line and f"line {own.line}")
    cells = [own.path, place, own.id, own.kind, own.text, own.expected, "".join(own.excerpt or ())]
    cells += [*(own.fact or [None] * 3), own.origin, own.confidence]
    cells += ["; ".join(own.notes[1:]) if own.fact else own.reason]
    texts = (printable("" if cell is None else str(cell)) for cell in cells)
    return [text.encode("utf-8", "backslashreplace").decode() for text in texts]


def _delimited(rows: list[list[str]], path: Path) -> bytes:
    text = io.StringIO()
    writer = csv.writer(
        text, "excel-tab" if format_suffix(path) == ".tsv" else "excel", quoting=csv.QUOTE_ALL
    )
    writer.writerows(["'" * bool(_FORMULA.match(cell)) + cell for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads UTF-8


def _workbook(rows: list[list[str]]) -> bytes:
    import openpyxl

    book, content = openpyxl.Workbook(), io.BytesIO()
    for number, row in enumerate(rows, 1):
        for column, text in enumerate(row, 1):
            cell = book.active.cell(number, column, text)
            cell.data_type, cell.number_format = "s", "@"
    book.active.freeze_panes = "A2"
    book.save(content)
    return content.getvalue()
