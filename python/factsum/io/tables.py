"""The rows of CSV, TSV, xlsx and Parquet files. CSV and Parquet are read a little at a time."""

import contextlib
import csv
import functools
import io
import itertools
import re
from collections.abc import Iterable, Iterator
from typing import Any

from factsum.errors import InputError, require_extra
from factsum.io.decimals import Decimals
from factsum.io.files import PathLike, read_bytes, reading
from factsum.io.workbooks import workbook_sheets

DELIMITERS = ",;\t|"
LONGEST_FIELD = 64 << 20  # characters
_SAMPLED = 50  # lines, to find the delimiter
_NUMBERS_SAMPLED = 1000  # lines, to find the decimal mark
_HINT = re.compile(r"sep=(.)\s*")  # Excel's first line

Row = tuple[int, list[str]]  # the number of its first line, and its cells


def csv_rows(text: str, name: str) -> Iterator[Row]:
    return Csv(io.StringIO(text, newline=""), name).rows()


class Csv:
    def __init__(self, lines: Iterable[str], name: str) -> None:
        """`lines` keep their ends."""
        csv.field_size_limit(max(csv.field_size_limit(), LONGEST_FIELD))
        rest, self._name = iter(lines), name
        sample = list(itertools.islice(rest, _NUMBERS_SAMPLED))
        if sample and (hint := _HINT.fullmatch(sample[0])):
            self.delimiter, sample[0] = hint[1], "\n"
        else:
            self.delimiter = max(DELIMITERS, key=lambda mark: _regularity(sample[:_SAMPLED], mark))
        self._sample, self._lines = sample, itertools.chain(sample, rest)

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

    def plain(self, cell: str, column: int | None = None) -> str:
        """The cell with a point as its decimal mark, going by the file's first lines."""
        return self._decimals.plain(cell, column, self._name)

    @functools.cached_property
    def _decimals(self) -> Decimals:
        rows: list[list[str]] = []
        with contextlib.suppress(csv.Error):  # reported when its row is reached
            rows.extend(csv.reader(self._sample, delimiter=self.delimiter, skipinitialspace=True))
        return Decimals(rows, self.delimiter)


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
    """Each visible sheet of a corpus. A row that a filter hides is still one of its records."""
    return workbook_sheets(path, name, hidden=True)


def parquet_records(path: PathLike, name: str) -> Iterator[dict[str, Any]]:
    """A pandas index comes first: as "subject" if it holds names, and not at all if numbers."""
    require_extra("files", "reading Parquet", "pyarrow")
    import pyarrow
    import pyarrow.parquet

    with reading(path) as file:
        try:
            source = file if file.seekable() else io.BytesIO(read_bytes(path))
            table = pyarrow.parquet.ParquetFile(source, buffer_size=1 << 20, pre_buffer=False)
            for batch in table.iter_batches(256, use_threads=False):
                yield from _parquet_rows(batch, table.schema_arrow.pandas_metadata or {})
        except (pyarrow.ArrowException, ValueError) as error:
            raise InputError(f"{name}: not a readable Parquet file: {error}") from None


def _parquet_rows(batch: Any, pandas: dict[str, Any]) -> Iterator[dict[str, Any]]:
    import pyarrow

    index, columns = pandas.get("index_columns", []), {}
    pairs = zip(batch.schema.names, batch.columns, strict=True)
    for name, column in sorted(pairs, key=lambda pair: pair[0] not in index):
        if (as_text := _narrow_as(column.type, pyarrow.string())) != column.type:
            column = column.cast(as_text).cast(_narrow_as(column.type, pyarrow.float64()))
        cells = column.to_pylist()
        if pyarrow.types.is_floating(column.type):  # whole numbers turn so when one is missing
            cells = [
                int(c) if c is not None and c.is_integer() and abs(c) < 1e15 else c for c in cells
            ]
        if not re.fullmatch(r"__index_level_\d+__", name):
            columns[name] = cells
        elif "string" in str(column.type) and "subject" not in batch.schema.names:
            columns.setdefault("subject", cells)
    return (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))


def _narrow_as(kind: Any, other: Any) -> Any:
    """`kind` with `other` for each float32. By way of text, 19.99 stays 19.99."""
    import pyarrow

    if pyarrow.types.is_list(kind):
        return pyarrow.list_(kind.value_field.with_type(_narrow_as(kind.value_type, other)))
    if pyarrow.types.is_struct(kind):
        return pyarrow.struct([field.with_type(_narrow_as(field.type, other)) for field in kind])
    return other if pyarrow.types.is_float32(kind) else kind
