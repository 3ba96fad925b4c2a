"""Facts from CSV, TSV, JSON and JSONL files."""

import csv
import io
import re
from collections.abc import Iterator
from typing import Any

from factsum.editing.facts import Fact, Facts, as_fact
from factsum.errors import InputError
from factsum.io.files import PathLike, display_name, format_suffix, read_text
from factsum.io.jsonl import parse_json

_DELIMITERS = ",;\t|"
_HEADERS = {
    **dict.fromkeys(("subject", "entity", "subj"), "subject"),
    **dict.fromkeys(("predicate", "property", "attribute", "relation", "pred"), "predicate"),
    **dict.fromkeys(("object", "value", "obj"), "object"),
}
# A table with a row for each subject starts so; read as triples, it would give nonsense.
_KEY_COLUMNS = {*_HEADERS, "company", "id", "item", "name", "player", "product", "sku", "title"}
_AS_WRITTEN: dict[str, Any] = {"parse_float": str, "parse_int": str}  # 89.00 stays 89.00
_DECIMAL_COMMA = re.compile(r"(-?(?:\d{1,3}(?:\.\d{3})+|\d+)),(\d{1,2}|\d{4,})((?: ?[^\d,]*)?)")


def read_facts(path: PathLike, *, encoding: str | None = None) -> Facts:
    """Read triples from a file.

    CSV or TSV has three columns, or a header that names subject, predicate and object. JSON is a
    list, and JSONL a line, of [subject, predicate, object] or of objects with those keys.
    """
    text, name, suffix = read_text(path, encoding), display_name(path), format_suffix(path)
    if suffix in (".jsonl", ".ndjson"):
        return Facts(_jsonl_facts(text, name))
    if suffix == ".json" or (suffix not in (".csv", ".tsv") and text.lstrip()[:1] in ("[", "{")):
        return Facts(_json_facts(text, name))
    return Facts(_table_facts(text, name))


def _jsonl_facts(text: str, name: str) -> Iterator[Fact]:
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            yield as_fact(parse_json(line, name, number, **_AS_WRITTEN), f"{name}, line {number}")


def _json_facts(text: str, name: str) -> Iterator[Fact]:
    items = parse_json(text, name, **_AS_WRITTEN) if text.strip() else []
    if isinstance(items, dict):
        items = items.get("facts", items.get("triples"))
    if not isinstance(items, list):
        raise InputError(f'{name}: expected a list of facts, or an object with one under "facts"')
    for number, item in enumerate(items, 1):
        yield as_fact(item, f"{name}, fact {number}")


def _rows(text: str, name: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not blank, after the number of its first line."""
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 1
    try:
        for row in reader:
            if any(cell.strip() for cell in row):
                yield number, [cell.strip() for cell in row]
            number = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{name}, line {number}: not valid CSV ({error}); check its quotes"
        ) from None


def _header_columns(row: list[str]) -> list[int] | None:
    roles = [_HEADERS.get(cell.casefold()) for cell in row]
    return [roles.index(f) for f in Fact._fields] if set(Fact._fields) <= set(roles) else None


def _find_delimiter(text: str) -> str:
    """The one that gives a header, or else the most rows of three cells, in the first lines."""

    def merit(delimiter: str) -> tuple[bool, int, int]:
        lines = [line[:4096] for line in text[:65536].splitlines()[:50]]
        rows = [[cell.strip() for cell in row] for row in csv.reader(lines, delimiter=delimiter)]
        return any(map(_header_columns, rows)), sum(len(r) == 3 for r in rows), sum(map(len, rows))

    return max(_DELIMITERS, key=merit)


def _table_facts(text: str, name: str) -> Iterator[Fact]:
    delimiter = _find_delimiter(text)
    rows = list(_rows(text, name, delimiter))
    columns, width, headed = [0, 1, 2], 3, False
    for at, (_, row) in enumerate(rows):
        if found := _header_columns(row):
            columns, width, headed, rows = found, len(row), True, rows[at + 1 :]
            break
        if sum(map(bool, row)) > 2:  # data; shorter rows above a header are its title
            break
    if not headed and rows and rows[0][1][0].casefold() in _KEY_COLUMNS:
        raise InputError(
            f"{name}, line {rows[0][0]}: this looks like a header, but it does not name the "
            "columns subject, predicate and object; give one fact a row"
        )
    for number, row in rows:
        if len(row) <= max(columns) or any(row[width:]):
            expected = f"{width} columns" if headed else "3 columns (subject, predicate, object)"
            advice = f"; quote a value that holds {delimiter!r}" if len(row) > width else ""
            raise InputError(
                f"{name}, line {number}: expected {expected}, found {len(row)}{advice}"
            )
        subject, predicate, value = (row[column] for column in columns)
        if delimiter == ";" and (decimal := _DECIMAL_COMMA.fullmatch(value)):
            value = f"{decimal[1].replace('.', '')}.{decimal[2]}{decimal[3]}"
        if not _header_columns(row):  # pasted tables repeat their header
            yield as_fact((subject, predicate, value), f"{name}, line {number}")
