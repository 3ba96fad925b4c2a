"""One fact, and the text of one cell."""

import datetime
import numbers
import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from factsum.errors import InputError

UNNAMED = "the subject"  # of a file that is about one thing, and does not say which
ALIAS = "\0alias"  # the predicate under which a reader hands over another name of a subject
LONGEST_CELL = 10_000  # characters
NUMBER = re.compile(r"[-+]?(?:[$€£¥]\s?)?\d[\d.,/-]*(?:\s?[A-Za-z%$€£¥]{1,3})?")
_PLACEHOLDERS = frozenset(("n/a", "N/A", "#N/A", "NaN", "nan", "NULL", "null", "-", "–", "—"))
_FAILED = re.compile(r"#(?:DIV/0!|NAME\?|NULL!|NUM!|REF!|VALUE!)|-?inf")
_FULL_WIDTH = re.compile("[０-９][０-９，．－／]*")


class Fact(NamedTuple):
    """One statement, such as ("Solo", "price", "9"). Its three parts are strings.

    Attributes:
        subject: The thing that the fact is about.
        predicate: The property of that thing.
        object: The property's value.
    """

    subject: str
    predicate: str
    object: str


Entry = tuple[Fact, str, str]  # and its origin in two halves, which many entries share


def as_fact(item: object, place: str) -> Fact:
    """Check one fact. `place` says where it came from, for the message."""
    listed = type(item) is tuple or (
        isinstance(item, Iterable) and not isinstance(item, str | bytes | set)
    )
    parts = list(item) if listed else [item]  # type: ignore[call-overload]
    if len(parts) != 3:
        raise InputError(
            f"{place}: expected a subject, a predicate and an object, but got {item!r:.80}"
        )
    fact = Fact(*[part.strip() if type(part) is str else cell_text(part, place) for part in parts])
    if fact.object and not (fact.subject and fact.predicate):
        raise InputError(f"{place}: the {'predicate' if fact.subject else 'subject'} is empty")
    if max(map(len, fact)) > LONGEST_CELL:
        raise InputError(f"{place}: a part of a fact may have {LONGEST_CELL:,} characters at most")
    return fact


def cell_text(part: object, place: str) -> str:
    if part is None or (isinstance(part, numbers.Real) and part != part):  # an empty cell, or NaN
        return ""
    if isinstance(part, bool):
        return "yes" if part else "no"
    if isinstance(part, datetime.datetime):
        return str(part).removesuffix(" 00:00:00")
    if isinstance(part, str | numbers.Real | Decimal | datetime.date | datetime.time):
        return str(part).strip()
    raise InputError(f"{place}: expected text, a number or a date, but got {part!r:.80}")


def table_value(cell: object, place: str) -> object:
    """A table's ways to say "no value" become none, and a failed sum is refused."""
    text = str(cell).strip()
    if _FAILED.fullmatch(text):
        raise InputError(f"{place}: {text} is a failed calculation, not a value")
    if _FULL_WIDTH.fullmatch(text):
        return unicodedata.normalize("NFKC", text)
    return None if text in _PLACEHOLDERS else cell
