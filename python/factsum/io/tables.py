"""The rows of CSV, TSV, xlsx and Parquet files. CSV and Parquet are read a little at a time."""

import collections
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

DELIMITERS = ",;\t|"
LONGEST_FIELD = 64 << 20  # characters
_SAMPLED = 50  # lines, to find the delimiter
_NUMBERS_SAMPLED = 1000  # lines, to find the decimal mark
LONGEST_TITLE = 20  # rows above a corpus's header
_UNDIVIDED = "\x1f"  # the delimiter of a file of one column: no text holds it
_HINT = re.compile(r"sep=(.)\s*")  # Excel's first line

Row = tuple[int, list[str]]  # the number of its first line, and its cells


def csv_rows(text: str, name: str) -> Iterator[Row]:
    return Csv(io.StringIO(text, newline=""), name).rows()


class Csv:
    def __init__(
        self, lines: Iterable[str], name: str, *, heading: str = "", decimal: str | None = None
    ) -> None:
        """`lines` keep their ends. `heading` is that of a column which is known to be there."""
        csv.field_size_limit(max(csv.field_size_limit(), LONGEST_FIELD))
        self._name, self._decimal = name, decimal
        sample: list[str] = []
        rest = iter(lines)
        try:
            sample.extend(itertools.islice(rest, _NUMBERS_SAMPLED))
        except InputError as error:
            rest = _raising(error)  # in its turn, after the lines before it
        if sample and (hint := _HINT.fullmatch(sample[0])):
            self.delimiter, sample[0] = hint[1], "\n"
        else:
            self.delimiter = _delimiter(sample[:_SAMPLED], heading)
        self._sample, self._lines = sample, itertools.chain(sample, rest)
        self.quoted = True  # false if quotation marks are just text, as in many TSV files
        with contextlib.suppress(InputError):  # reported when its row is reached
            collections.deque(self._rows(iter(sample), whole=len(sample) < _NUMBERS_SAMPLED), 0)

    def rows(self) -> Iterator[Row]:
        """Each row that is not blank."""
        return self._rows(self._lines)

    def _rows(self, lines: Iterator[str], number: int = 1, whole: bool = True) -> Iterator[Row]:
        held: list[str] = []  # the present row's lines
        ended = False

        def noted() -> Iterator[str]:
            nonlocal ended
            for line in lines:
                held.append(line)
                yield line
            ended = True

        reader = csv.reader(
            noted(),
            delimiter=self.delimiter,
            quoting=csv.QUOTE_MINIMAL if self.quoted else csv.QUOTE_NONE,
            skipinitialspace=True,
            strict=True,
        )
        may_be_bare, width = self.quoted and self.delimiter in ("\t", _UNDIVIDED), 0
        try:
            for row in reader:
                if any(cells := [cell.strip() for cell in row]):
                    yield number, cells
                    width = max(width, len(row))
                # A writer that has quoted a line end or a quotation mark would do so again.
                if may_be_bare and (len(held) > 1 or _has_escapes(held[0], row)):
                    may_be_bare = False
                number += len(held)
                held.clear()
        except csv.Error as error:
            fits = all(line.count(self.delimiter) + 1 == width for line in held if line.strip())
            if not (may_be_bare and fits and (whole or not ended)):
                raise InputError(
                    f"{self._name}, line {number}: not valid CSV ({error}); check its quotes"
                ) from None
            self.quoted = False
            yield from self._rows(itertools.chain(held, lines), number)

    def plain(self, cell: str, column: int | None = None) -> str:
        """The cell with a point as its decimal mark, going by the file's first lines."""
        return self._decimals.plain(cell, column, self._name)

    @functools.cached_property
    def _decimals(self) -> Decimals:
        rows: list[list[str]] = []
        with contextlib.suppress(InputError):
            rows.extend(row for _, row in self._rows(iter(self._sample), whole=False))
        return Decimals(rows, self.delimiter, self._decimal)


def _raising(error: InputError) -> Iterator[str]:
    yield from ()
    raise error


def _has_escapes(line: str, row: list[str]) -> bool:
    return '""' in line and sum(cell.count('"') for cell in row) not in (0, line.count('"'))


def _delimiter(sample: list[str], heading: str) -> str:
    """The most regular mark among those that set `heading` apart. All do, if it is alone."""
    marks = list(DELIMITERS)
    for line in sample[:LONGEST_TITLE] if heading else ():
        cells = {
            mark: [c.strip().strip('"').casefold() for c in line.split(mark)] for mark in marks
        }
        fitting = [mark for mark in marks if heading.casefold() in cells[mark]]
        if fitting == marks:
            return _UNDIVIDED
        if any(len(cells[mark]) > 1 for mark in fitting):
            marks = fitting
            break
    return max(marks, key=lambda mark: _regularity(sample, mark))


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
    from factsum.io.workbooks import workbook_sheets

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
