"""`factsum.check` and `factsum.fix`."""

import warnings
from collections.abc import Iterable, Iterator
from typing import Any

from factsum._arguments import as_strings, as_tuple, require_length, thread_count
from factsum.checking.coverage import checked
from factsum.checking.page import LONGEST_DRAFT
from factsum.checking.reader.cascade import Reader, Reading
from factsum.checking.reader.loading import open_reader
from factsum.checking.results import Check, Revision
from factsum.checking.updates import Updater
from factsum.errors import FactsumWarning, InputError
from factsum.facts.table import Facts, facts_for_one_text
from factsum.io.files import PathLike

FactLists = Iterable[Iterable[Any]]


class Checker:
    """A loaded reader; make one with `load`. Several threads may use it at once."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    @classmethod
    def load(cls, reader: PathLike = "small", *, threads: int | None = None) -> "Checker":
        """Open "small", "fast", a folder from `factsum train reader`, or a Hugging Face id."""
        return cls(open_reader(reader, thread_count(threads)))

    def check_batch(
        self, texts: Iterable[str], fact_lists: FactLists, *, previous: FactLists | None = None
    ) -> list[Check]:
        """Check each text against its own facts. `previous` has an earlier table for each."""
        results = []
        for text, updater in self._updaters(texts, fact_lists, previous):
            _warn_if_unnamed(reading := updater.read(text))
            results.append(checked(reading, updater))
        return results

    def fix_batch(
        self,
        texts: Iterable[str],
        fact_lists: FactLists,
        *,
        unsafe: bool = False,
        previous: FactLists | None = None,
    ) -> list[Revision]:
        """Fix each text against its own facts. The options are those of `factsum.fix`."""
        results = []
        for text, updater in self._updaters(texts, fact_lists, previous):
            changes, left, reading = updater.update(text, lambda found: unsafe or found.is_safe)
            _warn_if_unnamed(reading)
            unresolved = [updater.finding(text, mismatch) for mismatch in left]
            results.append(Revision(changes.text, changes.edits, unresolved))
        return results

    def _updaters(
        self, texts: Iterable[str], fact_lists: FactLists, previous: FactLists | None
    ) -> Iterator[tuple[str, Updater]]:
        texts = as_strings("texts", texts)
        require_length("a text", max(map(len, texts), default=0), LONGEST_DRAFT)
        tables = tables_for(texts, fact_lists)
        earlier = (
            [None] * len(texts) if previous is None else tables_for(texts, previous, "previous")
        )
        for text, table, old in zip(texts, tables, earlier, strict=True):
            yield text, Updater(table, self._reader, old)


def tables_for(
    texts: tuple[str, ...], fact_lists: FactLists, name: str = "fact_lists", noun: str = "texts"
) -> list[Facts]:
    lists, tables = as_tuple(name, fact_lists), []
    if len(texts) != len(lists):
        raise InputError(f"{len(texts)} {noun} but {len(lists)} lists of facts")
    for index, facts in enumerate(lists):
        try:
            tables.append(Facts(facts) if name == "previous" else facts_for_one_text(facts))
        except InputError as error:
            raise InputError(f"{name}[{index}]: {error}") from None
    return tables


def _warn_if_unnamed(reading: Reading) -> None:
    subjects = [claims[0].fact.subject for claims in reading.pairing.index.claims_of]
    if len(subjects) > 1 and reading.page.words and not reading.pairing.namings:
        message = (
            f"the text names none of the table's {len(subjects):,} subjects, such as "
            f"{subjects[0]!r}, so stale values may be missed; `factsum facts` shows how it was read"
        )
        warnings.warn(message, FactsumWarning, stacklevel=4)


def _checker_for(text: object, reader: PathLike) -> Checker:
    if not isinstance(text, str):
        raise InputError(f"text must be a string, not {type(text).__name__}")
    require_length("the text", len(text), LONGEST_DRAFT)
    return Checker.load(reader)


def check(
    text: str,
    facts: Iterable[Any],
    *,
    previous: Iterable[Any] | None = None,
    reader: PathLike = "small",
) -> Check:
    """List the facts that `text` states or lacks, and its stale, doubtful and unsupported values.

    `previous` is the table as it was when the text was last right. `reader` is "small", "fast" or
    a folder. A negated value, or one given as past ("up from 900"), is not stale.
    """
    checker, earlier = _checker_for(text, reader), None if previous is None else [previous]
    return checker.check_batch([text], [facts_for_one_text(facts)], previous=earlier)[0]


def fix(
    text: str,
    facts: Iterable[Any],
    *,
    unsafe: bool = False,
    previous: Iterable[Any] | None = None,
    reader: PathLike = "small",
) -> Revision:
    """Rewrite the values of `text` that no longer agree with `facts`, and nothing else.

    The table may be partial. Only the safe findings of `check` are applied; with `unsafe`, every
    stale or doubtful one that has an expected value. The rest are listed in `unresolved`.
    """
    checker, earlier = _checker_for(text, reader), None if previous is None else [previous]
    return checker.fix_batch([text], [facts_for_one_text(facts)], unsafe=unsafe, previous=earlier)[
        0
    ]
