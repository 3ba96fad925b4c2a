"""Facts: triples of subject, predicate and object."""

import functools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, overload

from factsum.errors import InputError
from factsum.facts.cells import Fact
from factsum.facts.objects import facts_in
from factsum.facts.subjects import Columns, SubjectIndex

__all__ = ["MOST_FACTS", "Fact", "Facts", "facts_for_one_text"]

MOST_FACTS = 10_000  # for one text


class Facts(Sequence[Fact]):
    """Distinct facts, in order, checked once. A fact with an empty object is no fact.

    Give a list of (subject, predicate, object), or of dicts with those keys; a list of dicts with a
    name and a key for each predicate; a dict from each subject to such a dict; or a DataFrame. A
    list holds several values of one predicate. Numbers and dates become text.
    """

    def __init__(self, facts: Iterable[Any] = ()) -> None:
        if isinstance(facts, str | bytes) or not isinstance(facts, Iterable):
            raise InputError(
                "facts must be a list of (subject, predicate, object), "
                f"not {type(facts).__name__}; read_facts() reads them from a file"
            )
        self._facts = tuple(dict.fromkeys(fact for fact in facts_in(facts) if fact.object))
        # By predicate, the keys of its values for subjects that are not among these facts.
        self.columns: Mapping[str, frozenset[str]] = {}

    def about(self, draft: str) -> "Facts":
        """The facts of the subjects that `draft` names. The first call builds an index."""
        if not isinstance(draft, str):
            raise InputError(f"draft must be a string, not {type(draft).__name__}")
        subjects, columns = self._indexes
        chosen = Facts(self._facts[at] for at in subjects.rows_named_in(draft))
        chosen.columns = columns.found_in(draft, {fact.predicate for fact in chosen})
        return chosen

    @functools.cached_property
    def _indexes(self) -> tuple[SubjectIndex, Columns]:
        return SubjectIndex(fact.subject for fact in self._facts), Columns(self._facts)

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


def facts_for_one_text(facts: Iterable[Any]) -> Facts:
    table = facts if isinstance(facts, Facts) else Facts(facts)
    if len(table) > MOST_FACTS:
        raise InputError(
            f"{len(table):,} facts are too many for one text (the limit is {MOST_FACTS:,}); "
            "choose those of the subjects that it names, with --match-subjects or facts.about(text)"
        )
    return table
