"""`factsum.check` and `factsum.fix`."""

import warnings
from collections.abc import Iterable, Iterator, Sized
from typing import Any

from factsum._arguments import as_tuple, thread_count
from factsum.checking.drafts import Draft, Text, as_drafts
from factsum.checking.examining import Examined, examine, propose
from factsum.checking.reader.cascade import Reader
from factsum.checking.reader.loading import open_reader
from factsum.checking.results import Check, Revision
from factsum.checking.updates import Updater
from factsum.errors import FactsumWarning, InputError
from factsum.facts.history import history_of
from factsum.facts.table import Facts, facts_for_one_text
from factsum.io.files import PathLike

FactLists = Iterable[Iterable[Any]]


class Checker:
    """A loaded reader; make one with `load`. Several threads may use it at once."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    @classmethod
    def load(cls, reader: PathLike = "small", *, threads: int | None = None) -> "Checker":
        """Open "small", "fast", "large", a folder from `factsum train reader`, or a hub id."""
        return cls(open_reader(reader, thread_count(threads)))

    def check_batch(
        self,
        texts: Iterable[Text | Draft],
        fact_lists: FactLists,
        *,
        previous: FactLists | None = None,
        format: str | None = None,
    ) -> list[Check]:
        """Check each text against its own facts. `previous` has an earlier table for each."""
        results = []
        for draft, updater in self._updaters(texts, fact_lists, previous, format):
            _warn(found := examine(draft.view, updater))
            results.append(draft.check(found.findings))
        return results

    def fix_batch(
        self,
        texts: Iterable[Text | Draft],
        fact_lists: FactLists,
        *,
        unsafe: bool = False,
        previous: FactLists | None = None,
        format: str | None = None,
    ) -> list[Revision]:
        """Fix each text against its own facts. The options are those of `factsum.fix`."""
        results = []
        for draft, updater in self._updaters(texts, fact_lists, previous, format):
            _warn(found := propose(draft.view, updater, lambda own: unsafe or own.is_safe))
            results.append(draft.mend(found.fixes, found.findings).revision())
        return results

    def _updaters(
        self, texts: object, fact_lists: FactLists, previous: FactLists | None, format: str | None
    ) -> Iterator[tuple[Draft, Updater]]:
        drafts = as_drafts("texts", texts, format)
        tables = tables_for(drafts, fact_lists)
        earlier = (
            [None] * len(drafts) if previous is None else tables_for(drafts, previous, "previous")
        )
        for draft, table, old in zip(drafts, tables, earlier, strict=True):
            history = history_of(table, old)
            yield draft, Updater(table, self._reader, old, history.about(table) if history else ())


def tables_for(
    texts: Sized, fact_lists: FactLists, name: str = "fact_lists", noun: str = "texts"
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


def _warn(found: Examined) -> None:
    if found.unnamed:
        warnings.warn(found.unnamed, FactsumWarning, stacklevel=4)


def check(
    text: Text,
    facts: Iterable[Any],
    *,
    previous: Iterable[Any] | None = None,
    reader: PathLike = "small",
    format: str | None = None,
) -> Check:
    """List the facts that `text` states or lacks, and its stale, doubtful and unsupported values.

    `text` is a Document, a Path, or a string in `format`: "markdown", "html", "latex" or, by
    default, plain text. Offsets refer to its source. `previous` is the table as it was when the
    text was last right; if both were read with a `period`, the text moves on from the one to the
    other. `reader` is "small", "fast", "large" or a folder. Otherwise a negated value, or one given
    as past ("up from 900"), is not stale.
    """
    drafts, tables = [Draft(text, format)], [facts_for_one_text(facts)]
    earlier = None if previous is None else [previous]
    return Checker.load(reader).check_batch(drafts, tables, previous=earlier)[0]


def fix(
    text: Text,
    facts: Iterable[Any],
    *,
    unsafe: bool = False,
    previous: Iterable[Any] | None = None,
    reader: PathLike = "small",
    format: str | None = None,
) -> Revision:
    """Rewrite the values of `text` that no longer agree with `facts`, and nothing else.

    The table may be partial. Only the safe findings of `check` are applied; with `unsafe`, every
    stale or doubtful one that has an expected value. The rest are listed in `unresolved`. The other
    arguments are those of `check`. No file is written.
    """
    drafts, tables = [Draft(text, format)], [facts_for_one_text(facts)]
    earlier = None if previous is None else [previous]
    return Checker.load(reader).fix_batch(drafts, tables, unsafe=unsafe, previous=earlier)[0]
