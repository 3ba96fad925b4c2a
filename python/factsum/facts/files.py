"""Facts from a file, by its format."""

import io
from collections.abc import Iterator

from factsum.errors import InputError
from factsum.facts.cells import Fact
from factsum.facts.objects import facts_in, item_facts
from factsum.facts.rdf import rdf_facts
from factsum.facts.sheets import Grid
from factsum.facts.table import Facts
from factsum.io.files import PathLike, display_name, format_suffix, read_text
from factsum.io.jsonl import AS_WRITTEN, parse_json
from factsum.io.tables import Csv, parquet_records, sheets


def read_facts(
    path: PathLike, *, encoding: str | None = None, subject_column: str | None = None
) -> Facts:
    """Read CSV, TSV, xlsx, Parquet, JSON, JSONL, Turtle or N-Triples.

    A table has a fact in each row, or a row for each subject and a column for each predicate.
    `subject_column` names the latter kind's subjects, if they are not under "name" or first.
    """
    return Facts(_facts(path, encoding, subject_column))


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
    text = read_text(path, encoding)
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
