"""JSON, and JSON Lines of one object a line."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from factsum.errors import InputError
from factsum.io.files import PathLike, display_name, format_suffix, read_text, writing
from factsum.io.lines import read_lines

AS_WRITTEN: dict[str, Any] = {"parse_float": str, "parse_int": str}  # 89.00 stays 89.00


def parse_json(text: str, name: str, first_line: int = 1, **options: Any) -> Any:
    try:
        return json.loads(text, **options)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise InputError(f"{name}, line {line}: not valid JSON: {error.msg}") from None
    except InputError:
        raise
    except (RecursionError, ValueError) as error:
        raise InputError(f"{name}, line {first_line}: cannot read this JSON: {error}") from None


def read_records(
    path: PathLike, encoding: str | None = None
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each object of a JSONL file, after its place ("FILE, line N") for use in messages."""
    name = display_name(path)
    if format_suffix(path) == ".json":
        return records_in(read_text(path, encoding), name)
    return _objects(_line_items(read_lines(path, encoding), name))


def records_in(text: str, name: str, **options: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    """The objects of JSON Lines, or of one JSON list."""
    if format_suffix(name) == ".json" and text.lstrip().startswith("["):
        listed = enumerate(parse_json(text, name, **options), 1)
        return _objects((f"{name}, item {number}", item) for number, item in listed)
    return _objects(_line_items(text.split("\n"), name, **options))


def _line_items(lines: Iterable[str], name: str, **options: Any) -> Iterator[tuple[str, object]]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            yield f"{name}, line {number}", parse_json(line.rstrip(), name, number, **options)


def _objects(items: Iterable[tuple[str, object]]) -> Iterator[tuple[str, dict[str, Any]]]:
    for place, record in items:
        if not isinstance(record, dict):
            raise InputError(f"{place}: expected a JSON object")
        yield place, record


def text_field(record: dict[str, Any], field: str, place: str) -> str | list[str]:
    """A field that holds a string or a list of sentences."""
    if field not in record:
        raise InputError(f"{place}: the record has no {field!r}")
    value = record[field]
    if isinstance(value, str) or (isinstance(value, list) and all(type(s) is str for s in value)):
        return value
    raise InputError(f"{place}: {field!r} must be a string or a list of strings")


def write_records(path: PathLike, records: Iterable[dict[str, Any]]) -> None:
    with writing(path) as file:
        file.writelines(map(json_line, records))


def json_line(record: dict[str, Any]) -> bytes:
    """A lone surrogate is written as its JSON escape, and a date or a decimal as text."""
    line = json.dumps(record, ensure_ascii=False, default=str) + "\n"
    return line.encode("utf-8", "backslashreplace")
