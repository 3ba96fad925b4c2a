"""Facts: triples of subject, predicate and object."""

import datetime
import numbers
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple, overload

from factsum.errors import InputError


class Fact(NamedTuple):
    subject: str
    predicate: str
    object: str


class Facts(Sequence[Fact]):
    """Distinct facts, in order, checked once. A fact with an empty object is no fact.

    An item is a (subject, predicate, object) sequence, or a mapping with those keys. Numbers and
    dates become text.
    """

    def __init__(self, facts: Iterable[Any] = ()) -> None:
        if isinstance(facts, str | bytes | Mapping) or not isinstance(facts, Iterable):
            raise InputError(
                "facts must be a list of (subject, predicate, object), "
                f"not {type(facts).__name__}; read_facts() reads them from a file"
            )
        checked = (as_fact(item, f"fact {number}") for number, item in enumerate(facts, 1))
        self._facts = tuple(dict.fromkeys(fact for fact in checked if fact.object))

    def __len__(self) -> int:
        return len(self._facts)

    @overload
    def __getitem__(self, index: int) -> Fact: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Fact]: ...
    def __getitem__(self, index: int | slice) -> Fact | Sequence[Fact]:
        return self._facts[index]

    def __iter__(self) -> Iterator[Fact]:
        return iter(self._facts)

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, Sequence) else NotImplemented

    def __repr__(self) -> str:
        return f"<Facts: {len(self)}>"


def as_fact(item: object, place: str) -> Fact:
    """Check one fact. `place` says where it came from, for the message."""
    if type(item) in (tuple, list, Fact):
        parts = list(item)  # type: ignore[call-overload]
    elif isinstance(item, Mapping):
        named = {str(key).strip().casefold(): value for key, value in item.items()}
        if lacking := [field for field in Fact._fields if field not in named]:
            raise InputError(f"{place}: the fact has no {lacking[0]!r}")
        parts = [named[field] for field in Fact._fields]
    else:
        parts = (
            list(item)
            if isinstance(item, Iterable) and not isinstance(item, str | bytes | set)
            else [item]
        )
    if len(parts) != 3:
        raise InputError(
            f"{place}: expected a subject, a predicate and an object, but got {item!r:.80}"
        )
    fact = Fact(*[part.strip() if type(part) is str else _as_text(part, place) for part in parts])
    if fact.object and not (fact.subject and fact.predicate):
        raise InputError(f"{place}: the {'predicate' if fact.subject else 'subject'} is empty")
    return fact


def _as_text(part: object, place: str) -> str:
    if part is None or (isinstance(part, float) and part != part):  # an empty cell, or NaN
        return ""
    if isinstance(part, bool):
        return "yes" if part else "no"
    if isinstance(part, str | numbers.Real | Decimal | datetime.date):
        return str(part).strip()
    raise InputError(f"{place}: expected text, a number or a date, but got {part!r:.80}")
