"""Facts from a file, by its format."""

import io
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from factsum.errors import InputError
from factsum.facts.cells import Entry, Fact
from factsum.facts.objects import facts_in, item_facts
from factsum.facts.rdf import rdf_facts
from factsum.facts.shape import Shape, Shaper
from factsum.facts.sheets import Grid
from factsum.facts.table import Facts
from factsum.io.files import PathLike, display_name, format_suffix, read_text
from factsum.io.jsonl import AS_WRITTEN, parse_json
from factsum.io.tables import Csv, parquet_records, sheets

_PART = re.compile(r"(.+?\.(?:toml|ya?ml|json|xls[xm])(?:\.gz|\.xz)?):(.+)", re.IGNORECASE)


class Source(NamedTuple):
    path: str
    part: str  # a sheet, or a path of keys; empty for the whole file
    name: str  # for messages and origins

    @classmethod
    def of(cls, given: PathLike) -> "Source":
        format_suffix(given)  # refuses what is not a path
        path = os.fspath(given)
        found = None if os.path.exists(path) else _PART.fullmatch(path)  # noqa: PTH110
        path, part = found.groups() if found else (path, "")
        return cls(path, part, display_name(path))


def read_facts(
    path: PathLike | Sequence[PathLike],
    *,
    columns: Iterable[str] | Mapping[str, str] | None = None,
    subject: str | None = None,
    period: str | int | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    subject_column: str | None = None,
) -> Facts:
    """Read CSV, TSV, xlsx, Parquet, JSON, JSONL, TOML, YAML, Turtle or N-Triples.

    path: a file, or a list of them. "pyproject.toml:project" takes one table, or one sheet.
    columns: the only columns or keys to use. "Variant Grams=weight (g)" renames one.
    subject: the column of subjects, or a template such as "{Make} {Model}". For a file about one
        unnamed subject, its name. `subject_column` is the same.
    period: the one to use, in a table with a column or a row for each, such as "Q3 2026".
    decimal: "point" or "comma", for a CSV or TSV file whose numbers do not show which it uses.
    """
    if None not in (subject, subject_column):
        raise InputError("subject and subject_column are one option; give only one")
    shape = Shape.of(columns, subject_column if subject is None else subject, period, decimal)
    paths = path if isinstance(path, list | tuple) else [path]
    return read_sources([*map(Source.of, paths)], shape, encoding)


def read_sources(sources: Sequence[Source], shape: Shape, encoding: str | None) -> Facts:
    shaper, entries = Shaper(shape), list[Entry]()
    for source in sources:
        for fact in _facts(source.path, encoding, shape.subject):
            if predicate := shaper.predicate(fact.predicate):
                entries.append((fact._replace(predicate=predicate), source.name, ""))
        shaper.end_file(source.name)
    shaper.end(", ".join(source.name for source in sources))
    return Facts.of_entries(entries)


def _facts(path: PathLike, encoding: str | None, subject: str | None) -> Iterator[Fact]:
    suffix = format_suffix(path)
    name = display_name(path)
    if suffix in (".xlsx", ".xlsm"):
        for place, rows in sheets(path, name):
            yield from Grid(rows, place).facts(subject)
        return
    if suffix == ".parquet":
        yield from facts_in(parquet_records(path, name), name, subject)
        return
    if suffix in (".xls", ".ods", ".numbers"):
        raise InputError(f"{name}: this format cannot be read; save the sheet as xlsx or CSV")
    text = read_text(path, encoding, utf8_first=True)
    if suffix in (".ttl", ".nt"):
        yield from rdf_facts(text, name)
    elif suffix in (".jsonl", ".ndjson"):
        for number, line in enumerate(text.split("\n"), 1):
            if line.strip():
                item = parse_json(line, name, number, **AS_WRITTEN)
                yield from item_facts(item, f"{name}, line {number}", subject)
    elif suffix == ".json" or (suffix not in (".csv", ".tsv") and text.lstrip()[:1] in ("[", "{")):
        items = parse_json(text, name, **AS_WRITTEN) if text.strip() else []
        if isinstance(items, dict):
            items = next((items[key] for key in ("facts", "triples") if key in items), items)
        if isinstance(items, dict) and [*map(type, items.values())] == [list]:
            (items,) = items.values()  # {"products": [...]}
        yield from facts_in(items, name, subject)
    else:
        table = Csv(io.StringIO(text, newline=""), name)
        yield from Grid(list(table.rows()), name, table.delimiter, table.plain).facts(subject)
