"""What the user asks of a table: which columns, which subject and which period."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from factsum._arguments import as_strings
from factsum.errors import InputError
from factsum.facts.headings import folded
from factsum.facts.periods import is_period, period_key, split_period

_COMMA = re.compile(r",(?![^()]*\))")
_FIELD = re.compile(r"\{([^{}]+)\}")


@dataclass(frozen=True)
class Shape:
    columns: tuple[str, ...] = ()  # each a name or NAME=NEW, or several with commas between
    subject: str | None = None
    period: str | None = None
    decimal: str | None = None

    @classmethod
    def of(cls, columns: object, subject: object, period: object, decimal: object) -> "Shape":
        if isinstance(columns, Mapping):
            columns = [f"{old}={new}" for old, new in columns.items()]
        elif isinstance(columns, str):
            columns = [columns]
        if subject is not None and not (isinstance(subject, str) and subject.strip()):
            raise InputError(f"subject must be a column's name or a template, not {subject!r}")
        if period is not None and not (isinstance(period, str | int) and str(period).strip()):
            raise InputError(f"period must be a name such as 'Q3 2026', not {period!r}")
        if decimal not in (None, "point", "comma"):
            raise InputError(f"decimal must be 'point' or 'comma', not {decimal!r}")
        return cls(
            () if columns is None else as_strings("columns", columns),
            subject,
            None if period is None else str(period).strip(),
            None if decimal is None else str(decimal),
        )


class Shaper:
    """Applies a Shape to the names that readers meet, and notes which wishes were met."""

    def __init__(self, shape: Shape | None = None) -> None:
        self.shape = shape = shape or Shape()
        self._wishes = {item: [*map(_wish, _COMMA.split(item))] for item in shape.columns}
        self._picks = {
            folded(old): new
            for item, wishes in self._wishes.items()
            for old, new in (*wishes, *[_wish(item)] * ("," in _wish(item)[0]))  # "Size, boxed"
        }
        self._predicates: dict[str, str | None] = {}
        self._names: dict[str, str] = {}
        self._periods: dict[str, bool] = {}  # those of the present file, and if each was wanted
        self.periods: dict[str, bool] = {}  # the same, for the files that have ended
        self._subject_found = False
        self._lacks_subject = ""

    def predicate(self, name: str) -> str | None:
        """What a column or a key is to be called; None if it is not wanted."""
        if not self._picks and not self.shape.period:
            return name
        if name not in self._predicates:
            self._predicates[name] = self._predicate(name)
        return self._predicates[name]

    def _predicate(self, name: str) -> str | None:
        bare, period = split_period(name)
        if not period and is_period(self.shape.period or "") and is_period(name.split(" ")[-1]):
            bare, _, period = name.rpartition(" ")  # "Revenue May", once a period is asked for
        self.saw([name, bare])
        own = name
        if period and self.shape.period:
            if not self.wants(period):
                return None
            own = bare or "value"
        if not self._picks:
            return own
        if (new := self._picks.get(folded(name))) is not None:
            return new or own
        if (new := self._picks.get(folded(bare or "value"))) is not None:
            return own if not new else new if self.shape.period else f"{new} {period}"
        return None

    def saw(self, names: Iterable[str]) -> None:
        if self._picks:
            self._names.update((folded(name), name) for name in names if name)

    @property
    def has_seen_columns(self) -> bool:
        return bool(self._names)

    def wants(self, period: str) -> bool:
        """Whether this is the period that was asked for. "Q3" will do, if there is only one."""
        if period not in self._periods:
            self._periods[period] = period_key(self.shape.period or "") <= period_key(period)
        return self._periods[period]

    def subject_template(self, header: Iterable[str], place: str) -> list[str | int] | None:
        """The chosen subject as text and column numbers; None if this header lacks a column."""
        if self.shape.subject is None:
            return None
        names = [*header]
        keys = [*map(folded, names)]
        whole = folded(self.shape.subject) in keys and not _FIELD.search(self.shape.subject)
        parts = _FIELD.split(self.shape.subject)
        if whole or len(parts) == 1:
            parts = ["", self.shape.subject, ""]
        if lacking := [part for part in parts[1::2] if folded(part) not in keys]:
            self._lacks_subject = self._lacks_subject or (
                place and f"{place}: there is no column {lacking[0]!r}, only {_listed(names)}"
            )
            return None
        self._subject_found = True
        return [keys.index(folded(p)) if at % 2 else p for at, p in enumerate(parts) if p]

    @property
    def given_name(self) -> str | None:
        """A subject that is no column, where no table has a column of subjects, is a name."""
        subject = self.shape.subject
        spare = subject and not (self._subject_found or self._lacks_subject)
        return subject if spare and not _FIELD.search(subject or "") else None

    def end_file(self, name: str) -> None:
        """A file that has periods must have the chosen one, and only one like it."""
        periods, self._periods, self._predicates = self._periods, {}, {}
        wanted = {period_key(period): period for period, chosen in periods.items() if chosen}
        if periods and not wanted:
            raise InputError(
                f"{name}: there is no period {self.shape.period!r}, only {_listed(periods)}"
            )
        if len(wanted) > 1:
            raise InputError(
                f"{name}: the period {self.shape.period!r} could be {_listed(wanted.values())}"
            )
        self.periods |= periods

    def end(self, name: str, *, every_column: bool = True) -> None:
        """Each wish must have been met by one of the files."""
        if self.shape.period and not self.periods:
            raise InputError(f"{name}: there is no period {self.shape.period!r}, nor any other")
        if self._lacks_subject and not self._subject_found:
            raise InputError(self._lacks_subject)
        for item, wishes in self._wishes.items() if every_column else ():
            lacking = [old for old, _ in wishes if old and folded(old) not in self._names]
            if lacking and folded(_wish(item)[0]) not in self._names:
                raise InputError(
                    f"{name}: there is no column {lacking[0]!r}, "
                    f"only {_listed(self._names.values())}"
                )


def _wish(item: str) -> tuple[str, str]:
    old, _, new = item.partition("=")
    return old.strip(), new.strip()


def _listed(names: Iterable[str]) -> str:
    shown = [name for name in names if name]
    more = f" and {len(shown) - 40:,} more" if len(shown) > 40 else ""
    return ", ".join(shown[:40]) + more
