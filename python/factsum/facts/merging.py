"""Several tables as one, and an earlier table under the present one's names."""

import contextlib
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal, InvalidOperation

from factsum.errors import FactsumWarning
from factsum.facts.cells import ALIAS, UNNAMED, Entry, Fact
from factsum.facts.headings import folded
from factsum.facts.table import Facts, series_of

_MOST_CONFLICTS = 20  # that are spelled out


def merged(tables: Sequence[Facts]) -> Facts:
    """Where two disagree, that is reported, and both values count as true."""
    if len(tables) == 1:
        return tables[0]
    stated: dict[tuple[str, str], tuple[Facts, list[Fact]]] = {}
    spellings, entries, conflicts = _Spellings(), list[Entry](), list[str]()
    for table in tables:
        own: dict[tuple[str, str], list[Fact]] = defaultdict(list)
        for (fact, *_), entry in zip(table.entries(), spellings.applied(table), strict=True):
            entries.append(entry)
            if fact.predicate != ALIAS:
                own[entry[0][:2]].append(fact)
        for key, facts in own.items():
            first, earlier = stated.setdefault(key, (table, facts))
            if first is not table and _values(earlier) != _values(facts):
                conflicts.append(
                    f"the sources disagree on {key[1]!r} of {key[0]}: {_shown(earlier, first)}, "
                    f"but {_shown(facts, table)}; either counts as true"
                )
        spellings.learn(table)
    if len(conflicts) > _MOST_CONFLICTS:
        more = len(conflicts) - _MOST_CONFLICTS
        conflicts[_MOST_CONFLICTS:] = [f"the sources disagree on {more:,} more facts"]
    for conflict in conflicts:
        warnings.warn(conflict, FactsumWarning, stacklevel=2)
    return Facts.of_entries(entries)


def keyed_like(earlier: Facts, present: Facts) -> Facts:
    """`earlier`, with the subjects and predicates spelled as they are in `present`."""
    spellings = _Spellings()
    spellings.learn(present)
    old, new = ({fact.subject for fact in table} for table in (earlier, present))
    gone, come = old - new, new - old
    if len(gone) == len(come) == 1 and UNNAMED in gone | come:  # the file gained or lost its name
        spellings.subjects[folded(gone.pop())] = come.pop()
    return Facts.of_entries(spellings.applied(earlier), series_of(earlier))


class _Spellings:
    """ "ACME" and "unit_price" in one table are "Acme" and "Unit price" in another."""

    def __init__(self) -> None:
        self.subjects: dict[str, str] = {}
        self._predicates: dict[tuple[str, str], str] = {}
        self._known: set[str] = set()

    def learn(self, table: Facts) -> None:
        for (subject, predicate, value), _, _ in [*self.applied(table)]:
            self._known.add(subject)
            self.subjects.setdefault(folded(value if predicate == ALIAS else subject), subject)
            self._predicates.setdefault((subject, folded(predicate)), predicate)

    def applied(self, table: Facts) -> Iterator[Entry]:
        for (subject, predicate, value), place, part in table.entries():
            if subject not in self._known:
                subject = self.subjects.get(folded(subject), subject)
            predicate = self._predicates.get((subject, folded(predicate)), predicate)
            yield Fact(subject, predicate, value), place, part


def _values(facts: Iterable[Fact]) -> set[object]:
    """1,450 and 1450.0 are one value. Versions 3.1 and 3.10 are two."""
    values = set[object]()
    for _, predicate, value in facts:
        own: object = value.casefold()
        if "version" not in predicate.casefold() and value[-1].isdigit():
            with contextlib.suppress(InvalidOperation):
                own = Decimal(value.replace(",", "")) + 0
        values.add({"true": "yes", "false": "no"}.get(str(own), own))
    return values


def _shown(facts: list[Fact], table: Facts) -> str:
    return f"{' and '.join(fact.object for fact in facts):.100} in {table.origin(facts[0])}"
