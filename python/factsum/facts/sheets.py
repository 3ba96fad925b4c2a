"""Facts from rows of cells, among titles, notes and totals."""

import itertools
import re
import statistics
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence

from factsum.errors import FactsumWarning, InputError
from factsum.facts import headings
from factsum.facts.cells import ALIAS, NUMBER, Entry, as_fact, table_value
from factsum.facts.headings import folded, is_field, names_subjects
from factsum.facts.layouts import Layout, are_fields, triple_columns
from factsum.facts.periods import is_period, split_period
from factsum.facts.scales import scale_in, without_scale
from factsum.facts.shape import Shaper
from factsum.io.decimals import Decimals
from factsum.io.tables import Row
from factsum.io.workbooks import column_letter

_REMARK = re.compile(
    r"(?:as (?:of|at)|(?:last )?(?:export|generat|creat|updat|print|prepar)ed(?: \w+)?|date|"
    r"report(?: date)?|author|sources?|notes?)(?::.*)?|.*:|[*#].+",
    re.IGNORECASE,
)
_LONGEST_TITLE = 30  # rows above a header
_TRIPLES = ["subject", "predicate", "object"]
_FIELDS = ["field", "value"]


class Grid:
    """A CSV file, which has a delimiter, or a workbook's sheet."""

    def __init__(self, rows: list[Row], name: str, shaper: Shaper, delimiter: str = "") -> None:
        self._name, self._shaper, self._delimiter = name, shaper, delimiter
        tabular = [row for _, row in rows if not _is_caption(row)] or [row for _, row in rows]
        self._margin = min((next(at for at, c in enumerate(r) if c) for r in tabular), default=0)
        self._rows = [
            (number, row[self._margin :] if not any(row[: self._margin]) else [_caption(row)])
            for number, row in rows
        ]

    @property
    def has_columns(self) -> bool:
        return not all(_is_caption(row) for _, row in self._rows)

    def entries(self) -> Iterator[Entry]:
        rows = self._rows
        while rows:
            start = self._first_row(rows)
            above, header, body = self._headed(rows[:start], rows[start:])
            end = _next_table(header, body)
            yield from self._table(above, header, body[:end], rows[start][0])
            rows = body[end:]

    def _first_row(self, rows: list[Row]) -> int:
        """Short rows above a header are its title block."""
        full = {at: _trimmed(row) for at, (_, row) in enumerate(rows[:200]) if not _is_caption(row)}
        if not full:
            return 0
        first, width = min(full), statistics.median_high(map(len, full.values()))
        for at, row in itertools.islice(full.items(), _LONGEST_TITLE):
            if len(row) >= width > 2:
                short = first + 1 == at and rows[at][0] == 2 and _is_known_header(full[first])
                return (
                    at if _is_header_like(row) and (_is_known_header(row) or not short) else first
                )
            if len(row) >= width and not _REMARK.fullmatch(row[0]):
                headed = folded(row[1]) in headings.VALUES or is_field(row[1]) or _has_periods(row)
                return at if headed else first
        return first

    def _headed(self, above: list[Row], rows: list[Row]) -> tuple[list[Row], list[str], list[Row]]:
        """The title block, the header and the body. A table without a header is given one."""
        header, body = _trimmed(rows[0][1]), rows[1:]
        if len(body) > 1 and _are_units(header, units := body[0][1]):
            pairs = itertools.zip_longest(header, [unit.strip("-–()[]") for unit in units])
            return (
                above,
                [f"{own} ({unit})" if unit else own for own, unit in pairs if own],
                body[1:],
            )
        if body and _spans(header, _trimmed(body[0][1])):
            return above, _joined(header, _trimmed(body[0][1])), body[1:]
        if above and above[-1][0] == rows[0][0] - 1 and _spans(above[-1][1], header):
            return above[:-1], _joined(above[-1][1], header), body
        if len(header) == 2 and self._lists_fields(header, [row for _, row in body]):
            return above, _FIELDS, rows
        if self._is_header(header, rows):
            return above, header, body
        return above, _TRIPLES, rows

    def _lists_fields(self, first: list[str], body: list[list[str]]) -> bool:
        """Whether two columns are fields and their values, from the first row on."""
        if any(len(_trimmed(row)) > 2 for row in body) or self._shaper.subject_template(first, ""):
            return False
        if folded(first[1]) in headings.VALUES or _has_periods(first) or not first[0]:
            return False
        if NUMBER.fullmatch(first[1]):
            return True
        values = [row[1] for row in body if len(row) > 1 and row[1]]
        numbers = sum(value.lstrip("$€£-")[:1].isdigit() for value in values)
        mixed = min(numbers, len(values) - numbers) >= max(2, len(values) / 4)
        fields = are_fields([row[0] for row in body])
        return not is_field(first[1]) and (fields or (mixed and not names_subjects(first[0])))

    def _is_header(self, header: list[str], rows: list[Row]) -> bool:
        if _is_known_header(header) or self._shaper.subject_template(header, ""):
            return True
        if folded(self._shaper.shape.period or "\0") in map(folded, header):
            return True
        if not _is_header_like(header) or len(rows) < 2 or len(header) < 2:
            return False
        if len(header) != 3:
            return max(len(_trimmed(row)) for _, row in rows) != 3
        # Three columns and no known heading. A number is never a predicate, and triples repeat.
        body = [row for _, row in rows[1:] if len(row) > 2]
        if not header[0] or any(NUMBER.fullmatch(row[1]) for row in body):
            return True
        if any(header[0] == row[0] or header[1] == row[1] for row in body) or NUMBER.fullmatch(
            header[2]
        ):
            return False
        measured = len(body) > 1 and all(NUMBER.fullmatch(row[2]) for row in body)
        measured = measured and len({row[0] for row in body}) == len(body)
        if (measured or is_field(header[2])) and not are_fields([row[1] for row in body]):
            return True
        if len({row[0] for row in body}) == len(body) > 0 and all(r[1].istitle() for r in body):
            if self._shaper.shape.subject is not None:
                return True
            warnings.warn(
                f"{self._name}: read as subject, predicate and object; if line {rows[0][0]} is a "
                f"header, pass --subject-column {header[0]!r}",
                FactsumWarning,
                stacklevel=2,
            )
        return False

    def _table(
        self, above: list[Row], header: list[str], body: list[Row], line: int
    ) -> Iterator[Entry]:
        titles = [" ".join(dict.fromkeys(filter(None, row))) for _, row in above]
        body, below = _without_footer(body)
        scale = scale_in([*titles, *header[:1], *below])
        rows = [row for _, row in body]
        layout = Layout(header, rows, self._shaper, f"{self._name}, line {line}", _measure(titles))
        mark = self._shaper.shape.decimal if self._delimiter else None  # a workbook's are its own
        decimals = Decimals(rows, self._delimiter or ",", mark)
        counts = _counts(header, rows) if self._delimiter else set()
        columns = [self._column(at + self._margin) for at in range(len(header))]
        for number, row in self._data(header, body, layout):
            place, digits = f"{self._name}, line {number}", str(number)
            for at, subject, name, text in layout.cells(row, place):
                origin = (place, columns[at]) if self._delimiter else (columns[at], digits)
                cell = place if self._delimiter else columns[at] + digits
                if folded(name) in headings.ALIASES and not layout.is_triples:
                    for alias in re.split("[;|]" if re.search("[;|]", text) else ",", text):
                        yield as_fact((subject, ALIAS, table_value(alias, cell)), cell), *origin
                elif (predicate := self._shaper.predicate(name)) is not None:
                    value = decimals.plain(str(table_value(text, cell) or ""), at, place)
                    if at in counts:
                        value = value.removesuffix(".0")
                    if scale:
                        value = scale.applied(split_period(name)[0] or "value", value)
                    yield as_fact((subject, predicate, value), cell), *origin

    def _column(self, at: int) -> str:
        """The half of an origin that a column's cells share."""
        return (
            f", column {at + 1}" if self._delimiter else f"{self._name}, cell {column_letter(at)}"
        )

    def _data(self, header: list[str], body: list[Row], layout: Layout) -> Iterator[Row]:
        """The rows that hold facts, each as long as the header."""
        label, width, section = layout.label, len(header), ""
        triples = layout.is_triples
        least = max(label or 0, layout.values[0][0]) + 1 if triples and self._delimiter else 0
        labels = Counter(row[label] for _, row in body if label is not None and len(row) > label)
        for number, row in body:
            if len(row) < least or any(row[width:]):
                names = " (subject, predicate, object)" if header is _TRIPLES else ""
                quote = self._delimiter and len(row) > width
                advice = f"; quote a value that holds {self._delimiter!r}" if quote else ""
                raise InputError(
                    f"{self._name}, line {number}: expected {width} columns{names}, "
                    f"found {len(row)}{advice}"
                )
            row = row[:width] + [""] * (width - len(row))
            if _is_caption(row) and not triples:
                section = _caption(row)
            elif row == header or (triples and triple_columns(row)):
                continue  # pasted tables repeat their header
            elif label is None and number == body[-1][0] and _is_total(row):
                continue
            else:
                if label is not None and not layout.subject and labels[row[label]] > 1 and section:
                    row[label] = f"{section.removesuffix(':')} {row[label]}"
                yield number, row


def _is_caption(row: Sequence[str]) -> bool:
    return len(row) - row.count("") == 1


def _caption(row: Sequence[str]) -> str:
    return next(filter(None, row))


def _is_total(row: Sequence[str]) -> bool:
    return folded(_caption(row)) in ("total", "totals", "grandtotal")


def _is_header_like(row: Sequence[str]) -> bool:
    return _has_periods(row) or not any(map(NUMBER.fullmatch, row))


def _has_periods(row: Sequence[str]) -> bool:
    """One year alone is more often a value, as in "Zed, founded, 2012"."""
    periods = [cell for cell in row[1:] if is_period(cell)]
    if not periods or any(NUMBER.fullmatch(cell) and not is_period(cell) for cell in row):
        return False
    corner = not row[0] or names_subjects(row[0]) or folded(row[0]) in headings.LABELS
    return len(periods) > 1 or corner


def _is_known_header(row: Sequence[str]) -> bool:
    keys = {*map(folded, row)}
    if (
        _has_periods(row)
        or triple_columns(row)
        or (keys & headings.LABELS and keys & headings.VALUES)
    ):
        return True
    if not {*headings.NAMES, *headings.THINGS, "id", "sku"}.isdisjoint(map(folded, row[2:])):
        return True
    if not row or row[0].endswith(":") or not names_subjects(row[0]):
        return False
    return folded(row[0]) in (*headings.NAMES, *headings.THINGS) or _is_header_like(row)


def _are_units(header: Sequence[str], row: Sequence[str]) -> bool:
    """Whether the row under a header gives its units, as in ",kg,m/s"."""
    short = all(len(cell) < 7 and not cell[:1].isdigit() and not is_field(cell) for cell in row)
    return (
        short
        and not row[0]
        and all(header)
        and len(_trimmed(row)) <= len(header)
        and not _spans(header, row)
    )


def _spans(upper: Sequence[str], lower: Sequence[str]) -> bool:
    """Whether these are a header's two rows, such as 2025 over Q1 and Q2."""
    upper = [*upper, *[""] * (len(lower) - len(upper))]
    following = [(a, b) for a, b in itertools.pairwise(upper[1 : len(lower)]) if a]
    merged, spread = any(a == b for a, b in following), any(not b for _, b in following)
    if not (merged or spread) or not _is_header_like(lower) or sum(map(bool, lower[1:])) < 2:
        return False
    if upper[0]:
        return not lower[0] or (merged and lower[0] == upper[0])
    return not _is_caption(upper) or is_period(_caption(upper))  # else a title, off the margin


def _joined(upper: Sequence[str], lower: Sequence[str]) -> list[str]:
    header, group = [], ""
    for at, (top, own) in enumerate(itertools.zip_longest(upper, lower, fillvalue="")):
        group = top or (group if at > 1 else "")
        idle = is_period(own) and folded(group).rstrip("s") in headings.VALUES | headings.PERIODS
        header.append(own or top if idle or own in ("", group) else f"{group} {own}".strip())
    return _trimmed(header)


def _next_table(header: list[str], body: list[Row]) -> int:
    """Where a second table starts: after a gap and any title, with a header of its own."""
    if header is _TRIPLES or triple_columns(header):
        return len(body)
    start = None
    for at, (number, row) in enumerate(body):
        if at and number > body[at - 1][0] + 1 and not _is_caption(body[at - 1][1]):
            start = at
        if start is not None and not _is_caption(row):
            own = _trimmed(row)
            if _has_periods(own):
                fresh = is_period(header[-1]) and own[-1] == header[-1]
            else:
                fresh = _is_known_header(own) and _is_header_like(own) and is_field(own[-1])
            if fresh and (own != header or start < at):
                return start
            start = None
    return len(body)


def _without_footer(body: list[Row]) -> tuple[list[Row], list[str]]:
    end = len(body)
    while end and _is_caption(body[end - 1][1]):
        end -= 1
    notes = [_caption(row) for _, row in body[end:]]
    apart = notes and end and body[end][0] > body[end - 1][0] + 1
    if apart or all(_REMARK.fullmatch(note) or " " in note for note in notes):
        return body[:end], notes
    return body, []


def _measure(titles: list[str]) -> str:
    """What a title such as "Population, in millions" says that a table of periods holds."""
    names = [split_period(without_scale(title))[0] for title in titles if ":" not in title]
    return next((name for name in reversed(names) if is_field(name) and len(name) < 50), "")


def _counts(header: list[str], rows: list[list[str]]) -> set[int]:
    """The columns of whole numbers that pandas wrote as 3.0, because one cell was empty."""
    return {
        at
        for at, heading in enumerate(header)
        if all(re.fullmatch(r"(?:-?\d+\.0)?", row[at]) for row in rows if len(row) > at)
        and any(not row[at] for row in rows if len(row) > at)
        and not {"version", "rating", "score", "object", "value"} & {*headings.words_of(heading)}
    }


def _trimmed(row: Sequence[str]) -> list[str]:
    return list(itertools.dropwhile(lambda cell: not cell, reversed(row)))[::-1]
