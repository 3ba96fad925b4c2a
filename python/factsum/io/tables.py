"""The rows of CSV, TSV, xlsx and Parquet files. CSV and Parquet are read a little at a time."""

import csv
import io
import itertools
import re
from collections.abc import Iterable, Iterator
from typing import Any

from factsum.errors import InputError, require_extra
from factsum.io.files import PathLike, read_bytes, read_zipped, reading

DELIMITERS = ",;\t|"
LONGEST_FIELD = 64 << 20  # characters
_SAMPLED = 50  # lines, to find the delimiter
_DECIMAL_COMMA = re.compile(r"(?:^|;)[^\d;]{0,2}[\d. \xa0\u202f]*\d,(?:\d{1,2}|\d{4,})(?![\d,])")
_CONTINENTAL = re.compile(
    r"([-€$£]?)([1-9]\d{0,2}(?:[. \xa0\u202f]\d{3})+|\d+)(?:,(\d+))?( ?[^\d,.]*)"
)
_HINT = re.compile(r"sep=(.)\s*")  # Excel's first line

Row = tuple[int, list[str]]  # the number of its first line, and its cells


def csv_rows(text: str, name: str) -> Iterator[Row]:
    return Csv(io.StringIO(text, newline=""), name).rows()


class Csv:
    def __init__(self, lines: Iterable[str], name: str) -> None:
        """`lines` keep their ends."""
        csv.field_size_limit(max(csv.field_size_limit(), LONGEST_FIELD))
        rest, self._name = iter(lines), name
        sample = list(itertools.islice(rest, _SAMPLED))
        if sample and (hint := _HINT.fullmatch(sample[0])):
            self.delimiter, sample[0] = hint[1], "\n"
        else:
            self.delimiter = max(DELIMITERS, key=lambda mark: _regularity(sample, mark))
        self._commas = self.delimiter == ";" and any(map(_DECIMAL_COMMA.search, sample))
        self._lines = itertools.chain(sample, rest)

    def rows(self) -> Iterator[Row]:
        """Each row that is not blank."""
        reader = csv.reader(
            self._lines, delimiter=self.delimiter, skipinitialspace=True, strict=True
        )
        number = 1
        try:
            for row in reader:
                if any(cells := [cell.strip() for cell in row]):
                    yield number, cells
                number = reader.line_num + 1
        except csv.Error as error:
            raise InputError(
                f"{self._name}, line {number}: not valid CSV ({error}); check its quotes"
            ) from None

    def plain(self, cell: str) -> str:
        """Where semicolons divide the cells, a comma is the decimal mark. 1,450 and 1.450 could be
        either, and are read that way only if the first lines have a clear decimal comma."""
        number = _CONTINENTAL.fullmatch(cell) if self.delimiter == ";" else None
        if number is None:
            return cell
        sign, whole, fraction, unit = number.groups("")
        unclear = len(fraction) == 3 if fraction else "." in whole
        if unclear and not self._commas:
            return cell
        return sign + re.sub(r"\D", "", whole) + (fraction and f".{fraction}") + unit


def _regularity(sample: list[str], delimiter: str) -> tuple[int, int, int]:
    """How many rows it gives the commonest number of cells. In a tie the comma loses, since cells
    hold commas far more often than they do the other marks."""
    lines = [line.replace("\0", "") for line in sample]
    try:
        widths = [len(row) for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True)]
    except csv.Error:
        return 0, 0, 0
    count, width = max(((widths.count(w), w) for w in widths if w > 1), default=(0, 0))
    return count, count > 0 and delimiter != ",", width


def sheets(path: PathLike, name: str) -> Iterator[tuple[str, list[Row]]]:
    """Each visible sheet of a workbook: its name for messages, and its rows as they are shown."""
    require_extra("files", "reading xlsx", "openpyxl")
    import openpyxl

    content = read_zipped(path)
    try:
        books = [
            openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=values)
            for values in (True, False)
        ]
        for sheet, formulas in zip(books[0].worksheets, books[1].worksheets, strict=True):
            if sheet.sheet_state == "visible":
                place = f"{name}, sheet {sheet.title!r}"
                yield place, list(_sheet_rows(sheet, formulas, place))
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on those of zipfile, XML and its own classes
        raise InputError(f"{name}: not a readable xlsx workbook: {error}") from None


def _sheet_rows(sheet: Any, formulas: Any, place: str) -> Iterator[Row]:
    sheet.reset_dimensions()  # some writers state a wrong size
    formulas.reset_dimensions()
    for number, rows in enumerate(zip(sheet.iter_rows(), formulas.iter_rows(), strict=True), 1):
        for cell, formula in zip(*rows, strict=True):
            unsaved = cell.value is None and formula.data_type == "f" and cell.data_type == "n"
            if unsaved or cell.data_type == "e":
                what = "a formula with no saved result" if unsaved else f"the error {cell.value}"
                raise InputError(f"{place}, line {number}: {formula.coordinate} holds {what}")
        if any(cells := [_shown(cell.value, cell.number_format or "") for cell in rows[0]]):
            yield number, cells


def _shown(value: object, style: str) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not isinstance(value, int | float):
        return "" if value is None else str(value).removesuffix(" 00:00:00").strip()
    if style.endswith("%"):
        return f"{value * 100:.13g}%"
    digits = str(int(value)) if value == int(value) else f"{value:.15g}"
    return digits.zfill(len(style)) if set(style) == {"0"} else digits


def parquet_records(path: PathLike, name: str) -> Iterator[dict[str, Any]]:
    require_extra("files", "reading Parquet", "pyarrow")
    import pyarrow
    import pyarrow.parquet

    with reading(path) as file:
        try:
            source = file if file.seekable() else io.BytesIO(read_bytes(path))
            table = pyarrow.parquet.ParquetFile(source, buffer_size=1 << 20, pre_buffer=False)
            for batch in table.iter_batches(256, use_threads=False):
                yield from batch.to_pylist()
        except (pyarrow.ArrowException, ValueError) as error:
            raise InputError(f"{name}: not a readable Parquet file: {error}") from None
