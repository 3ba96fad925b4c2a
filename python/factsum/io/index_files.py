"""The extractor index files of MatchSum's authors: one {"sent_id": [...]} for each document."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from factsum.errors import InputError
from factsum.io.files import PathLike, display_name
from factsum.io.jsonl import read_records, write_records

Item = TypeVar("Item")


class MisfitError(InputError):
    """The index may be another corpus's, so even the records before the fault are in doubt."""


def with_index(items: Iterable[Item], path: PathLike) -> Iterator[tuple[Item, object]]:
    """Each item with its line's `sent_id`."""
    lines, count = read_records(path), 0
    for count, item in enumerate(items, 1):
        place, record = next(lines, (None, {}))
        if place is None:
            raise MisfitError(
                f"{display_name(path)}: ends after {count - 1} records, before the corpus does"
            )
        if "sent_id" not in record:
            raise InputError(f"{place}: the record has no 'sent_id'")
        yield item, record["sent_id"]
    for place, _ in lines:
        raise MisfitError(f"{place}: the corpus has only {count} records")


def write_index(path: PathLike, pools: Iterable[list[int]]) -> None:
    write_records(path, ({"sent_id": pool} for pool in pools))
