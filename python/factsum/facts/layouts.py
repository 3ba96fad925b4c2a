"""From a table's header: where each row has its subject, its predicates and their values."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from factsum.errors import InputError
from factsum.facts import headings
from factsum.facts.cells import NUMBER, UNNAMED, Fact, cell_text, table_value
from factsum.facts.headings import folded, is_field, is_id, is_name, is_own_name
from factsum.facts.periods import is_period, split_period
from factsum.facts.scales import scale_in
from factsum.facts.shape import Shaper

Cells = Sequence[Any]


def triple_columns(header: Sequence[str]) -> list[int] | None:
    """Where subject, predicate and object are, if the header names all three."""
    keys = [*map(folded, header)]
    roles = (headings.SUBJECTS, headings.PREDICATES, headings.OBJECTS)
    found = [next((at for at, key in enumerate(keys) if key in role), -1) for role in roles]
    return None if -1 in found else found


def are_fields(labels: Sequence[str]) -> bool:
    """Whether a column lists properties (Founded, Employees) and not things (France, Spain)."""
    return 3 * sum(map(is_field, labels)) >= max(1, len(labels))


class Layout:
    """A predicate is made of a row's label, of a column's heading, or of both.

    | Table                          | Subject    | Label  | Headings    |
    | subject, predicate, object     | a column   | yes    | none        |
    | Field, Value                   | unnamed    | yes    | none        |
    | Name, Colour, Price            | a column   | none   | each        |
    | Feature, Free, Team            | a heading  | yes    | none        |
    | Metric, Q1, Q2                 | either     | yes    | the periods |

    `body` holds all of the rows or some. `measure` says what a period's column holds.
    """

    def __init__(
        self,
        header: Sequence[str],
        body: Sequence[Cells],
        shaper: Shaper,
        place: str,
        measure: str = "",
    ) -> None:
        self._header, self._body, self._shaper = header, body, shaper
        self._keys = [*map(folded, header)]
        shaper.saw(header)
        chosen = shaper.subject_template(header, "")
        taken = {part for part in chosen or () if isinstance(part, int)}
        self._free = [at for at in range(len(header)) if at not in taken]
        self.label: int | None = None
        self._unit: int | None = None
        self._period: int | None = None
        self._group: int | None = None  # a column of ids
        self._named: dict[str, str] = {}  # the subject of each id
        self._across = False  # whether the subjects are the headings
        self.name = UNNAMED
        self.subject = chosen or []
        self.values = (
            self._labelled() or self._by_period(measure) or self._compared() or self._wide(place)
        )
        if self.subject and chosen is None:
            shaper.subject_template(header, place)
        if self.label is not None:
            self._unit = self._find(headings.UNITS)
            if not self.subject and len(self.values) == 1:
                self._take_name()
        self.values = [(at, heading) for at, heading in self.values if at != self._period]

    @property
    def is_triples(self) -> bool:
        return self.label is not None and bool(self.subject) and [h for _, h in self.values] == [""]

    def cells(self, row: Cells, place: str) -> Iterator[tuple[int, str, str, Any]]:
        """The column, subject, predicate and value of each filled cell."""
        if self._period is not None and not self._shaper.wants(_text(row[self._period], place)):
            return
        subject, label = self._subject_of(row, place), ""
        if self.label is not None:
            label = _text(row[self.label], place).removesuffix(":")
            if self.name != UNNAMED and row[self.values[0][0]] == self.name and is_own_name(label):
                return
            if self._unit is not None and (unit := _text(row[self._unit], place)):
                label = f"{label} ({unit})"
        for at, heading in self.values:
            value = row[at]
            if value is not None and not (type(value) is str and not value):
                if self._across:
                    subject = self._header[at]
                yield at, subject, f"{label} {heading}".strip() if label else heading, value

    def _subject_of(self, row: Cells, place: str) -> str:
        if not self.subject:
            return self.name
        cells = [_text(row[p], place) if isinstance(p, int) else None for p in self.subject]
        parts = [p if cell is None else cell for p, cell in zip(self.subject, cells, strict=True)]
        subject = re.sub(" +", " ", "".join(map(str, parts))).strip() if any(cells) else ""
        if self._group is not None and (group := _text(row[self._group], place)):
            # A shop's export names a product only in the row of its first variant.
            subject = self._named[group] = subject or self._named.get(group, "")
        return subject

    def _find(self, names: frozenset[str], among: Sequence[int] | None = None) -> int | None:
        return next(
            (at for at in (self._free if among is None else among) if self._keys[at] in names), None
        )

    def _column(self, at: int) -> list[str]:
        return [str(row[at]) for row in self._body if len(row) > at and row[at] not in (None, "")]

    def _labelled(self) -> list[tuple[int, str]]:
        """A fact a row."""
        if (columns := triple_columns(self._header)) and columns[1] in self._free:
            self.subject = self.subject or [columns[0]]
            self.label, self._period = columns[1], self._period_column(always=True)
            return [(columns[2], "")]
        label, value = self._find(headings.LABELS), self._find(headings.VALUES)
        if (
            label is None
            and value == 1
            and self._keys[0] in ("name", "item", "")
            and 0 in self._free
        ):
            labels = self._column(0)
            keyed = len(labels) > 1 and (are_fields(labels) or any("_" in own for own in labels))
            label = 0 if keyed else None
        if label is None or value is None or self._keys == ["predicate", "object"]:
            return []
        aside = headings.UNITS | headings.REMARKS | headings.PERIODS
        others = [
            at for at in self._free if at not in (label, value) and self._keys[at] not in aside
        ]
        named = [at for at in others if not is_id(self._header[at])] or others[:1]
        if len(named) > (not self.subject) or any(at > label for at in named):
            return []
        if named and self._keys[named[0]] not in ("section", "category", "group", "", "#"):
            self.subject = [named[0]]
        self.label, self._period = label, self._period_column(always=True)
        return [(value, "")]

    def _by_period(self, measure: str) -> list[tuple[int, str]]:
        """A column for each period, and a metric or a subject in each row."""
        header, wanted = self._header, self._shaper.shape.period or ""
        periods = [at for at in self._free if at and is_period(header[at])]
        picked = (
            None if is_period(wanted) or not wanted else self._find(frozenset([folded(wanted)]))
        )
        label = self._find(headings.LABELS)
        unheaded = not header[0] or self._keys[0] in ("item", "account") or scale_in(header[:1])
        if label is not None or unheaded:
            periods = [at for at in self._free if split_period(header[at])[1] and (at or label)]
        if not periods and not picked:
            return []
        first = picked or periods[0]
        left = [at for at in self._free if at < first and not _holds_numbers(self._column(at))]
        if label is None and 0 in left and not any(is_name(header[at]) for at in left):
            metrics = are_fields(self._column(0)) and not headings.names_subjects(header[0])
            label = 0 if metrics or (unheaded and not measure) else None
        self.label = label
        if not self.subject:
            named = [at for at in left if label is None or at < label]
            named = [at for at in named if self._keys[at] not in ("section", "category", "group")]
            self.subject = self._default_subject(named or [0]) if named or label is None else []
        if label is None and self.subject:  # "Segment revenue" is each segment's "revenue"
            noun = re.escape(header[next(p for p in self.subject if isinstance(p, int))])
            measure = re.sub(rf"(?i)^{noun}s? | (?:by|per) {noun}$", "", measure)
        measure = measure if label is None else ""
        if picked:
            self._shaper.wants(wanted)
            return [(picked, measure or ("value" if label is None else ""))]
        others = [at for at in self._free if at not in (label, *self.subject) and header[at]]
        if label is not None:
            aside = headings.UNITS | headings.REMARKS
            others = [at for at in others if at >= first and self._keys[at] not in aside]
        return [
            (at, f"{measure} {header[at]}".strip() if at in periods else header[at])
            for at in others
        ]

    def _compared(self) -> list[tuple[int, str]]:
        """A column for each subject, as in a table of plans."""
        corners = (
            "",
            "feature",
            "features",
            "spec",
            "specs",
            "specification",
            "attribute",
            "metric",
        )
        aside = headings.UNITS | headings.REMARKS
        columns = [at for at in self._free[1:] if self._keys[at] not in aside]
        if self.subject or self._keys[0] not in corners or len(columns) < 2:
            return []
        if not are_fields(self._column(0)) or are_fields([self._header[at] for at in columns]):
            return []
        self.label, self._across = 0, True
        return [(at, "") for at in columns]

    def _wide(self, place: str) -> list[tuple[int, str]]:
        """A subject a row."""
        lacking = [role for role in Fact._fields if role not in self._keys]
        if not self.subject and len(lacking) == 1:
            raise InputError(f"{place}: the fact has no {lacking[0]!r}")
        period = self._period_column(always=True)
        if not self.subject:
            others = [at for at in self._free if at != period]
            self.subject = self._default_subject(others or self._free)
            first = next(part for part in self.subject if isinstance(part, int))
            if period == 0 and _holds_numbers(self._column(first)):
                self.subject = []
        self._period = period if not self.subject else self._period_column(always=False)
        if is_id(self._header[0]) and self._header[0] and 0 not in self.subject:
            self._group = 0
        index = not self._header[0] or self._keys[0].startswith("unnamed0")
        return [
            (at, self._header[at])
            for at in self._free
            if at not in self.subject and not (index and at == 0)
        ]

    def _period_column(self, always: bool) -> int | None:
        """Unless `always`, a Year column must hold several years of one subject."""
        at = self._find(headings.PERIODS) if self._shaper.shape.period else None
        if at is None or not all(map(is_period, self._column(at)[:20])):
            return None
        if always or self._keys[at] not in ("year", "month", "date") or len(self._body) == 1:
            return at
        subjects = [self._subject_of(row, "") for row in self._body if len(row) >= len(self._keys)]
        return at if len(set(subjects)) < len(subjects) else None

    def _default_subject(self, among: list[int]) -> list[str | int]:
        """A column of names; else a person's two; else the first that is not an id."""
        header, keys = self._header, self._keys
        first, last = (
            self._find(headings.FIRST_NAMES, among),
            self._find(headings.LAST_NAMES, among),
        )
        named = [at for name in headings.NAMES for at in among if keys[at] == name]
        if last is not None and first is None and named and keys[named[0]] == "name":
            first, named = named[0], named[1:]
        if named:
            return [named[0]]
        if first is not None and last is not None:
            return [first, " ", last]
        if not is_id(header[among[0]]):
            better = [at for at in among if keys[at] == f"{keys[among[0]]}name"]
            known = headings.names_subjects(header[among[0]]) or keys[among[0]] in headings.PERIODS
            if not known and _holds_numbers(self._column(among[0])):
                texts = [at for at in among if not _holds_numbers(self._column(at))]
                better += [at for at in texts if headings.names_subjects(header[at])]
            return [(better or among)[0]]
        own = "".join(headings.words_of(header[among[0]])[:-1])
        rest = [at for at in among if not is_id(header[at])]
        ids = self._column(among[0])
        choices = (
            [at for at in rest if own and keys[at] in (own, f"{own}name")],
            [at for at in rest if is_name(header[at]) or keys[at] in ("title", "product", "item")],
            [at for at in rest if keys[at].endswith("name")],
            [at for at in rest if keys[at] in headings.THINGS],
            [
                at
                for at in rest[:1]  # no text names a row by its number
                if (all(map(str.isdigit, ids)) or keys[at] in headings.MORE_THINGS)
                and not _holds_numbers(cells := self._column(at))
                and (len(set(cells)) == len(cells) or not header[among[0]])
            ],
        )
        return [next((found[0] for found in choices if found), among[0])]

    def _take_name(self) -> None:
        """A sheet of fields is about whatever its own Name row says."""
        value = self.values[0][0]
        rows = [row for row in self._body if len(row) > max(self.label or 0, value) and row[value]]
        labels = [str(row[self.label or 0]).removesuffix(":") for row in rows]
        found = [at for at, label in enumerate(labels) if is_name(label)]
        if found := found or [0] * bool(labels and is_own_name(labels[0])):
            self.name = str(rows[found[0]][value])


def _holds_numbers(cells: Sequence[str]) -> bool:
    return 2 * sum(NUMBER.fullmatch(cell) is not None for cell in cells[:50]) > len(cells[:50])


def _text(cell: object, place: str) -> str:
    table_value(cell, place)  # refuses a failed calculation
    return cell_text(cell, place)
