"""Facts from a file, by its format."""

import functools
import io
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from factsum.errors import InputError
from factsum.facts.cells import UNNAMED, Entry
from factsum.facts.configs import parse_toml, parse_yaml, part_of
from factsum.facts.merging import merged
from factsum.facts.objects import entries_in, item_entries
from factsum.facts.rdf import rdf_entries
from factsum.facts.shape import Shape, Shaper
from factsum.facts.sheets import Grid
from factsum.facts.table import Facts, Series
from factsum.facts.trees import Tree
from factsum.io.files import PathLike, display_name, format_suffix, read_text
from factsum.io.jsonl import AS_WRITTEN, parse_json
from factsum.io.tables import Csv, parquet_records
from factsum.io.workbooks import workbook_sheets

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
    aliases: Mapping[str, Iterable[str]] | None = None,
    encoding: str | None = None,
    subject_column: str | None = None,
) -> Facts:
    """Read facts from CSV, TSV, xlsx, Parquet, JSON, JSONL, TOML, YAML, Turtle or N-Triples.

    Args:
        path: A file, or a list of files to join. "pyproject.toml:project" takes one table of a
            file, or one sheet of a workbook.
        columns: The only columns or keys to use. "Variant Grams=weight (g)" renames one, and so
            does a dict from old names to new.
        subject: The column of subjects, or a template such as "{Make} {Model}". For a file about
            one unnamed subject, its name.
        period: The period to use, such as "Q3 2026", in a table with a column or a row for each.
        decimal: "point" or "comma", for a CSV or TSV file whose numbers do not show which it uses.
        aliases: The other names of subjects, beside those in a column or key called "aliases".
        encoding: The text encoding of a file that is not valid UTF-8.
        subject_column: Another name for `subject`.
    """
    if None not in (subject, subject_column):
        raise InputError("subject and subject_column are one option; give only one")
    shape = Shape.of(columns, subject_column if subject is None else subject, period, decimal)
    paths: Sequence[Any] = path if isinstance(path, list | tuple) else [path]
    table = read_sources([*map(Source.of, paths)], shape, encoding)
    return table if aliases is None else Facts(table, aliases=aliases)


def read_sources(
    sources: Sequence[Source], shape: Shape, encoding: str | None, *, earlier: bool = False
) -> Facts:
    """An `earlier` table may lack some of the columns."""
    shaper, tables = Shaper(shape), []
    for source in sources:
        tables.append(Facts.of_entries(_entries(source, shaper, encoding)))
        shaper.end_file(source.name)
    names = ", ".join(source.name for source in sources)
    shaper.end(names, every_column=not earlier)
    if name := shaper.given_name:
        if not any(fact.subject == UNNAMED for table in tables for fact in table):
            raise InputError(f"{names}: there is no column or key {name!r}, and no unnamed subject")
        tables = [Facts.of_entries(_named(table, name)) for table in tables]
    if not shaper.periods:
        return merged(tables)
    chosen = next(period for period, wanted in shaper.periods.items() if wanted)
    again = all(Path(source.path).is_file() for source in sources)  # a pipe is read only once
    read = functools.partial(_in_period, sources, shape, encoding)
    series = Series(chosen, (*shaper.periods,) if again else (chosen,), read)
    return Facts.of_entries(merged(tables).entries(), series)


def _in_period(sources: Sequence[Source], shape: Shape, encoding: str | None, name: str) -> Facts:
    return read_sources(sources, replace(shape, period=name), encoding, earlier=True)


def _named(table: Facts, name: str) -> Iterator[Entry]:
    for fact, place, part in table.entries():
        yield fact._replace(subject=name) if fact.subject == UNNAMED else fact, place, part


def _entries(source: Source, shaper: Shaper, encoding: str | None) -> Iterator[Entry]:
    (path, part, name), suffix = source, format_suffix(source.path)
    if suffix in (".xlsx", ".xlsm"):
        grids = [Grid(rows, own, shaper) for own, rows in workbook_sheets(path, name, only=part)]
        for grid in [grid for grid in grids if grid.has_columns] or grids:  # the rest are notes
            yield from grid.entries()
        return
    if suffix == ".parquet":
        yield from entries_in(parquet_records(path, name), name, shaper, "row")
        return
    if suffix in (".xls", ".ods", ".numbers"):
        raise InputError(f"{name}: this format cannot be read; save the sheet as xlsx or CSV")
    text = read_text(path, encoding, utf8_first=True)
    if suffix in (".ttl", ".nt"):
        yield from rdf_entries(text, name, shaper)
    elif suffix in (".jsonl", ".ndjson"):
        lines = [(at, line) for at, line in enumerate(text.split("\n"), 1) if line.strip()]
        items = [
            (f"{name}, line {at}", parse_json(own, name, at, **AS_WRITTEN)) for at, own in lines
        ]
        yield from item_entries(items, shaper)
    elif suffix in (".toml", ".yaml", ".yml"):
        tree = (parse_toml if suffix == ".toml" else parse_yaml)(text, name)
        yield from _nested(tree, source, shaper, is_json=False)
    elif suffix == ".json" or (suffix not in (".csv", ".tsv") and text.lstrip()[:1] in ("[", "{")):
        tree = parse_json(text, name, **AS_WRITTEN) if text.strip() else []
        yield from _nested(tree, source, shaper, is_json=True)
    else:
        table = Csv(io.StringIO(text, newline=""), name)
        yield from Grid(list(table.rows()), name, shaper, table.delimiter).entries()


def _nested(tree: Any, source: Source, shaper: Shaper, is_json: bool) -> Iterator[Entry]:
    name, part = source.name, source.part
    tree = part_of(tree, part, name)
    if isinstance(tree, dict):
        tree = next((tree[key] for key in ("facts", "triples") if key in tree), tree)
    if isinstance(tree, dict) and [*map(type, tree.values())] == [list]:
        (items,) = tree.values()  # {"products": [...]}
        tree = items if all(isinstance(item, dict | list) for item in items) else tree
    rows = isinstance(tree, list) and any(isinstance(item, dict | list) for item in tree)
    if part and not (rows or isinstance(tree, dict)):
        above, _, key = part.rpartition(".")
        return Tree(name, shaper, above).entries({key: tree})
    if isinstance(tree, dict) and (part or not is_json or _are_sections(tree)):
        return Tree(name, shaper, part).entries(tree)
    return entries_in(
        tree, f"{name}, key {part}" if part else name, shaper, "fact" if is_json else "item"
    )


def _are_sections(tree: dict[str, Any]) -> bool:
    """Whether JSON's keys are like {"server": {...}, "database": {...}}, and so are no subjects."""
    if len(tree) < 2 or not all(k[:1].islower() and isinstance(v, dict) for k, v in tree.items()):
        return False
    inner = [key for own in tree.values() for key in own]
    return len(set(inner)) == len(inner) and "box_score" not in tree
