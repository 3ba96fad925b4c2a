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
    """A loaded reader, for checking or fixing many texts.

    Make one with `load`. Several threads may use it at once.
    """

    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    @classmethod
    def load(cls, reader: PathLike = "small", *, threads: int | None = None) -> "Checker":
        """Load a reader.

        Args:
            reader: The model that decides which fact a value states: "small", "large", "fast", a
                folder from `factsum train reader`, or a Hugging Face id.
            threads: How many threads to use. By default, one for each core that the process may
                use.
        """
        return cls(open_reader(reader, thread_count(threads)))

    def check_batch(
        self,
        texts: Iterable[Text | Draft],
        fact_lists: FactLists,
        *,
        previous: FactLists | None = None,
        format: str | None = None,
    ) -> list[Check]:
        """Check each text against its own facts, as `factsum.check` does.

        Args:
            texts: The strings, Paths or Documents to check.
            fact_lists: One table of facts for each text.
            previous: For each text, its table as it was when the text was last right.
            format: The markup of a string: "markdown", "html" or "latex". By default it is plain
                text.

        Returns:
            The findings of each text, in order.
        """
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
        """Fix each text against its own facts, as `factsum.fix` does.

        Args:
            texts: The strings, Paths or Documents to fix.
            fact_lists: One table of facts for each text.
            unsafe: Also apply every stale or doubtful finding that has an expected value.
            previous: For each text, its table as it was when the text was last right.
            format: The markup of a string: "markdown", "html" or "latex". By default it is plain
                text.

        Returns:
            The revision of each text, in order.
        """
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
    """Compare a text with its facts, and change nothing.

    A negated value, or one that is given as past ("up from 900"), is not stale.

    Args:
        text: A string, the Path of a file, or a Document. Offsets refer to its source.
        facts: A `Facts` table, or anything that `Facts` takes. It may be partial.
        previous: The table as it was when the text was last right, which finds more stale values.
            If both tables were read with a `period`, the text moves on from the one to the other.
        reader: The model that decides which fact a value states: "small", "large", "fast", a folder
            from `factsum train reader`, or a Hugging Face id.
        format: The markup of a string: "markdown", "html" or "latex". By default it is plain text.

    Returns:
        The facts that the text states or lacks, and its stale, doubtful and unsupported values.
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
    """Rewrite the values of a text that no longer agree with the facts, and nothing else.

    No file is written. The result is read again until it asks for no change, so fixing twice
    changes nothing more.

    Args:
        text: A string, the Path of a file, or a Document. Offsets refer to its source.
        facts: A `Facts` table, or anything that `Facts` takes. It may be partial.
        unsafe: Also apply every stale or doubtful finding that has an expected value. By default,
            only the safe findings of `check` are applied.
        previous: The table as it was when the text was last right, which finds more stale values.
            If both tables were read with a `period`, the text moves on from the one to the other.
        reader: The model that decides which fact a value states: "small", "large", "fast", a folder
            from `factsum train reader`, or a Hugging Face id.
        format: The markup of a string: "markdown", "html" or "latex". By default it is plain text.

    Returns:
        The new text, its edits, and the findings that were left alone.
    """
    drafts, tables = [Draft(text, format)], [facts_for_one_text(facts)]
    earlier = None if previous is None else [previous]
    return Checker.load(reader).fix_batch(drafts, tables, unsafe=unsafe, previous=earlier)[0]
