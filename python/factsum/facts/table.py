"""Facts: triples of subject, predicate and object."""

import functools
import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, overload

from factsum._arguments import as_strings
from factsum.errors import InputError
from factsum.facts.cells import ALIAS, Entry, Fact
from factsum.facts.objects import entries_in
from factsum.facts.shape import Shaper
from factsum.facts.subjects import Columns, SubjectIndex

__all__ = ["MOST_FACTS", "Fact", "Facts", "Series", "facts_for_one_text", "series_of"]

MOST_FACTS = 10_000  # for one text


class Series(NamedTuple):
    """Where a table was read for one period: that one, all that it has, and how to read another."""

    chosen: str
    names: tuple[str, ...]
    read: Callable[[str], "Facts"]


class Facts(Sequence[Fact]):
    """A table of facts: a sequence of distinct `Fact` triples, checked once for reuse.

    Numbers and dates become text. A fact with an empty value is left out.

    Args:
        facts: A list of (subject, predicate, object), or of dicts with those keys; a list of dicts
            with a name and a key for each predicate; a dict from each subject to such a dict; or a
            DataFrame. A list in place of a value holds several values of one predicate.
        aliases: For each subject, the other names that a text may call it by.
    """

    def __init__(
        self, facts: Iterable[Any] = (), *, aliases: Mapping[str, Iterable[str]] | None = None
    ) -> None:
        if isinstance(facts, str | bytes) or not isinstance(facts, Iterable):
            raise InputError(
                "facts must be a list of (subject, predicate, object), "
                f"not {type(facts).__name__}; read_facts() reads them from a file"
            )
        if isinstance(facts, Facts):
            given = facts.entries()
        else:
            given = ((fact, "", "") for fact, _, _ in entries_in(facts, "", Shaper()))
        self._hold(itertools.chain(given, _alias_entries(aliases)))
        self._series: Series | None = facts._series if isinstance(facts, Facts) else None

    @classmethod
    def of_entries(cls, entries: Iterable[Entry], series: Series | None = None) -> "Facts":
        """Rebuild a table from its `entries`.

        Args:
            entries: The facts with their origins, and the aliases.
            series: Where the table's other periods can be read, if it is one period's.
        """
        facts = cls.__new__(cls)
        facts._hold(entries)
        facts._series = series
        return facts

    def _hold(self, entries: Iterable[Entry]) -> None:
        places: dict[Fact, str] = {}
        parts: list[str] = []
        names: dict[str, dict[str, None]] = {}
        for fact, place, part in entries:
            if fact.predicate == ALIAS:
                if fact.object not in ("", fact.subject):
                    names.setdefault(fact.subject, {})[fact.object] = None
            elif fact.object and fact not in places:
                places[fact] = place
                parts.append(part)
        self._facts, self._places, self._parts = tuple(places), tuple(places.values()), parts
        self.aliases: Mapping[str, tuple[str, ...]] = {s: tuple(own) for s, own in names.items()}
        # By predicate, the keys of its values for subjects that are not among these facts.
        self.columns: Mapping[str, frozenset[str]] = {}

    def origin(self, fact: Sequence[str]) -> str | None:
        """The file and the cell or key that a fact was read from, or None if there was no file.

        Args:
            fact: One of this table's facts.
        """
        at = self._positions.get(Fact(*fact))
        return None if at is None else self._places[at] + self._parts[at] or None

    def entries(self) -> Iterator[Entry]:
        """The facts with their origins, and then the aliases: all that `of_entries` needs."""
        yield from zip(self._facts, self._places, self._parts, strict=True)
        yield from _alias_entries(self.aliases)

    def about(self, draft: str) -> "Facts":
        """The facts of the subjects that a text names, and of an unnamed subject.

        The first call builds an index, in about a second for 100,000 rows. The longest name or
        alias at each place counts, in any case and with or without accents. A surname, or a name
        without its "Inc." or bracket, counts if it is one subject's alone.

        Args:
            draft: The text in which to look for the subjects' names.
        """
        if not isinstance(draft, str):
            raise InputError(f"draft must be a string, not {type(draft).__name__}")
        subjects, columns = self._indexes
        rows = subjects.rows_named_in(draft)
        chosen = Facts.of_entries(
            ((self._facts[at], self._places[at], self._parts[at]) for at in rows), self._series
        )
        chosen.aliases = {s: self.aliases[s] for s, _, _ in chosen if s in self.aliases}
        chosen.columns = columns.found_in(draft, {fact.predicate for fact in chosen})
        return chosen

    @functools.cached_property
    def _indexes(self) -> tuple[SubjectIndex, Columns]:
        subjects = (fact.subject for fact in self._facts)
        return SubjectIndex(subjects, self.aliases), Columns(self._facts)

    @functools.cached_property
    def _positions(self) -> dict[Fact, int]:
        return {fact: at for at, fact in enumerate(self._facts)}

    def __getstate__(self) -> dict[str, Any]:
        return {k: v for k, v in vars(self).items() if k not in ("_indexes", "_positions")}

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


def _alias_entries(aliases: Mapping[str, Iterable[str]] | None) -> Iterator[Entry]:
    if aliases is not None and not isinstance(aliases, Mapping):
        raise InputError(f"aliases must be a dict of lists of names, not {type(aliases).__name__}")
    for subject, names in (aliases or {}).items():
        for name in [names] if isinstance(names, str) else as_strings("aliases", names):
            yield Fact(subject, ALIAS, name.strip()), "", ""


def series_of(facts: Facts) -> Series | None:
    return facts._series


def facts_for_one_text(facts: Iterable[Any]) -> Facts:
    table = facts if isinstance(facts, Facts) else Facts(facts)
    if len(table) > MOST_FACTS:
        raise InputError(
            f"{len(table):,} facts are too many for one text (the limit is {MOST_FACTS:,}); "
            "choose those of the subjects that it names, with --match-subjects or facts.about(text)"
        )
    return table
