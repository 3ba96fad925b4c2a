"""A corpus as a stream of records: a folder, JSONL, JSON, CSV, TSV, xlsx or Parquet."""

import itertools
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from factsum.documents import opening
from factsum.errors import FactsumWarning, InputError, confined_to
from factsum.io.files import PathLike, display_name, format_suffix, read_text
from factsum.io.index_files import MisfitError
from factsum.io.jsonl import parse_json, records_in
from factsum.io.lines import read_lines
from factsum.io.tables import LONGEST_TITLE, Csv, Row, parquet_records, sheets

TABLES = (".csv", ".tsv", ".xlsx", ".parquet")
SUFFIXES = (".jsonl", ".ndjson", ".json", *TABLES)
_MOST_NAMED = 20  # of a folder's skipped files


class Record(NamedTuple):
    place: str  # its file and line, for messages
    fields: dict[str, Any]
    error: str | None = None  # why it cannot be read; `fields` then has its id at most


class UntilFault:
    """The records before a fault that hides the rest, such as an open quote or a cut-off file."""

    def __init__(self, records: Iterable[Record]) -> None:
        self._records = records
        self.fault: InputError | None = None

    def __iter__(self) -> Iterator[Record]:
        try:
            yield from self._records
        except MisfitError:
            raise
        except InputError as error:
            self.fault = error


def is_corpus(path: PathLike) -> bool:
    return format_suffix(path) in SUFFIXES or (path != "-" and Path(path).is_dir())


def folder_files(folder: PathLike, skipped: list[Path] | None = None) -> Iterator[Path]:
    """The documents under a folder, in the order of their paths.

    Other files, and links to folders, are added to `skipped`. Hidden ones are passed over.
    """
    try:
        children = sorted(path.name for path in Path(folder).iterdir() if path.name[0] != ".")
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror}") from None
    for child in (Path(folder, name) for name in children):
        if child.is_dir() and not child.is_symlink():
            yield from folder_files(child, skipped)
        elif format_suffix(child) in opening.SUFFIXES and not child.name.startswith("~$"):
            yield child  # Word keeps a ~$ file beside each open document
        elif skipped is not None:
            skipped.append(child)


def would_read(folder: Path, output: Path) -> bool:
    """Whether a job's output is one of a folder's documents, or will be when the job gets there."""
    if output.exists():
        return any(file.exists() and file.samefile(output) for file in folder_files(folder))
    below = folder.resolve() in output.resolve().parent.parents
    return below and format_suffix(output) in opening.SUFFIXES


def warn_of_skipped(folder: PathLike, skipped: list[Path]) -> None:
    if skipped:
        names = ", ".join(path.relative_to(folder).as_posix() for path in skipped[:_MOST_NAMED])
        rest = Counter(path.suffix or "with no suffix" for path in skipped[_MOST_NAMED:])
        more = ", ".join(f"{count:,} {suffix}" for suffix, count in rest.most_common())
        message = f"{folder}: skipped what is not a document: {names}" + f", and {more}" * bool(
            more
        )
        warnings.warn(message, FactsumWarning, stacklevel=2)


def read_prose(path: PathLike, encoding: str | None, format: str | None = None) -> str:
    return opening.read_document(path, encoding=encoding, format=format).prose


@dataclass(frozen=True)
class Reader:
    text_field: str = "text"
    id_field: str = "id"
    encoding: str | None = None
    read_file: Callable[[PathLike, str | None], str] = read_prose  # of a folder
    decimal: str | None = None  # the mark in CSV and TSV; by default, each column shows its own

    def records(self, path: PathLike) -> Iterator[Record]:
        suffix, name = format_suffix(path), display_name(path)
        if path != "-" and Path(path).is_dir():
            yield from self._folder(Path(path))
        elif suffix == ".parquet":
            rows = enumerate(parquet_records(path, name), 1)
            yield from (Record(f"{name}, row {number}", row) for number, row in rows)
        elif suffix == ".xlsx":
            yield from self._workbook(path, name)
        elif suffix in (".csv", ".tsv"):
            lines = read_lines(path, self.encoding)
            table = Csv(lines, name, heading=self.text_field, decimal=self.decimal)
            yield from self._rows(table.rows(), name, table.plain)
        elif suffix == ".json":
            listed = records_in(read_text(path, self.encoding), name)
            yield from itertools.starmap(Record, listed)
        else:
            for number, line in enumerate(read_lines(path, self.encoding), 1):
                if line.strip():
                    yield _parsed(line, name, number)

    def _folder(self, folder: Path) -> Iterator[Record]:
        skipped: list[Path] = []
        for file in folder_files(folder, skipped):
            fields = {self.id_field: file.relative_to(folder).as_posix()}
            try:
                with confined_to(str(file)):
                    text = self.read_file(file, self.encoding)
            except InputError as error:
                yield Record(str(file), fields, str(error))
            else:
                yield Record(str(file), fields | {self.text_field: text})
        warn_of_skipped(folder, skipped)

    def _workbook(self, path: PathLike, name: str) -> Iterator[Record]:
        """A sheet without the text's column, such as one of notes, is skipped if another has it."""
        lacking, found = dict[str, InputError](), False
        for place, cells in sheets(path, name):
            try:
                yield from self._rows(cells, place, lambda cell, _: cell)
                found = found or bool(cells)
            except InputError as error:
                lacking[place] = error
        for place, cause in lacking.items():
            if not found:
                raise cause
            message = f"{place}: skipped, since no column is called {self.text_field!r}"
            warnings.warn(message, FactsumWarning, stacklevel=2)

    def _rows(
        self, rows: Iterable[Row], name: str, plain: Callable[[str, int], str]
    ) -> Iterator[Record]:
        """The header is the first row that names the text's column."""
        rest, wanted, first = iter(rows), self.text_field.casefold(), None
        for _, header in itertools.islice(rest, LONGEST_TITLE):
            if wanted in map(str.casefold, header):
                break
            first = header if first is None or sum(map(bool, first)) < 2 else first
        else:
            if first is None:
                return
            raise InputError(
                f"{name}: no column is called {self.text_field!r}; name one of "
                f"{', '.join(filter(None, first)):.200} with --text-field"
            )
        as_written = (wanted, self.id_field.casefold())
        for number, row in rest:
            place, fields = f"{name}, line {number}", dict[str, Any]()
            cells = itertools.zip_longest(header, row[: len(header)], fillvalue="")
            for column, (key, cell) in enumerate(cells):
                value = cell if key.casefold() in as_written else plain(cell, column)
                fields[key] = [fields[key], value] if key in fields else value
            fields.pop("", None)
            if any(row[len(header) :]):
                cause = f"expected {len(header)} columns, found {len(row)}; check its quotes"
                yield Record(place, fields, f"{place}: {cause}")
            elif row != header:
                yield Record(place, fields)


def _parsed(line: str, name: str, number: int) -> Record:
    place = f"{name}, line {number}"
    try:
        fields = parse_json(line.rstrip("\r\n"), name, number)
    except InputError as error:
        return Record(place, {}, str(error))
    if isinstance(fields, dict):
        return Record(place, fields)
    return Record(place, {}, f"{place}: expected a JSON object")


def key_for(fields: dict[str, Any], name: str) -> str:
    """The record's own spelling of a field's name, which may differ in case."""
    if name in fields:
        return name
    return next((key for key in fields if key.casefold() == name.casefold()), name)
