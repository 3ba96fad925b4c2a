"""JSON, and JSON Lines of one object a line."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from factsum.errors import InputError
from factsum.io.files import PathLike, display_name, read_text, writing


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
    for number, line in enumerate(read_text(path, encoding).split("\n"), 1):
        if line.strip():
            record = parse_json(line, name, number)
            if not isinstance(record, dict):
                raise InputError(f"{name}, line {number}: expected a JSON object")
            yield f"{name}, line {number}", record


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
        for record in records:
            line = json.dumps(record, ensure_ascii=False) + "\n"
            file.write(line.encode("utf-8", "backslashreplace"))
