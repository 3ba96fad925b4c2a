"""Facts from rows of cells: a fact a row, or a subject a row and a predicate a column."""

import itertools
import warnings
from collections.abc import Callable, Iterator, Sequence

from factsum.errors import FactsumWarning, InputError
from factsum.facts.cells import NUMBER, Fact, as_fact, table_value
from factsum.facts.objects import KEY_COLUMNS, subject_column, triple_columns
from factsum.io.tables import Row


class Grid:
    def __init__(
        self, rows: list[Row], name: str, delimiter: str = "", plain: Callable[[str], str] = str
    ) -> None:
        self._name, self._delimiter, self._plain = name, delimiter, plain
        margin = min((next(at for at, c in enumerate(row) if c) for _, row in rows), default=0)
        self._rows = [(number, row[margin:]) for number, row in rows]

    def facts(self, subject: str | None) -> Iterator[Fact]:
        """`subject` names the subject column, and so says that the table is wide."""
        rows = self._without_title()
        if not rows:
            return iter(())
        if subject is None and (columns := triple_columns(rows[0][1])):
            return self._triples(rows[1:], columns, len(rows[0][1]), headed=True)
        if subject is not None or self._is_wide(rows):
            return self._wide(rows, subject)
        return self._triples(rows, [0, 1, 2], 3, headed=False)

    def _without_title(self) -> list[Row]:
        """Short rows above a header are its title."""
        filled = [sum(map(bool, row)) for _, row in self._rows]
        least = min(3, max(filled, default=0))
        first = next((at for at, count in enumerate(filled) if count >= least), 0)
        header = self._rows[first][1] if self._rows else [""]
        if triple_columns(header) or not KEY_COLUMNS.isdisjoint(map(str.casefold, header)):
            return self._rows[first:]
        return self._rows[next((at for at, count in enumerate(filled) if count > 1), 0) :]

    def _is_wide(self, rows: list[Row]) -> bool:
        header, body = _trimmed(rows[0][1]), [row for _, row in rows[1:] if len(row) > 2]
        if not KEY_COLUMNS.isdisjoint(map(str.casefold, header[:1] + header[2:])):
            return True
        if any(map(NUMBER.fullmatch, header)) or len(rows) < 2 or len(header) < 2:
            return False
        if len(header) != 3:
            return max(len(_trimmed(row)) for _, row in rows) != 3
        # Three columns and no known heading. A number is never a predicate, and triples repeat.
        if any(NUMBER.fullmatch(row[1]) for row in body):
            return True
        repeats = len({row[0] for _, row in rows}) < len(rows) or header[1] in (r[1] for r in body)
        if not repeats and body and all(row[1].istitle() for row in body):
            warnings.warn(
                f"{self._name}: read as subject, predicate and object; if line {rows[0][0]} is a "
                f"header, pass --subject-column {header[0]!r}",
                FactsumWarning,
                stacklevel=2,
            )
        return False

    def _triples(
        self, rows: list[Row], columns: list[int], width: int, headed: bool
    ) -> Iterator[Fact]:
        expected = f"{width} columns" if headed else "3 columns (subject, predicate, object)"
        for number, row in rows:
            row = self._checked(number, row, max(columns) + 1, width, expected)
            subject, predicate, value = (row[column] for column in columns)
            if not triple_columns(row):  # pasted tables repeat their header
                place = f"{self._name}, line {number}"
                yield as_fact((subject, predicate, table_value(self._plain(value), place)), place)

    def _wide(self, rows: list[Row], subject: str | None) -> Iterator[Fact]:
        header = _trimmed(rows[0][1])
        key = subject_column(header, subject, f"{self._name}, line {rows[0][0]}")
        for number, row in rows[1:]:
            row, place = (
                self._checked(number, row, 1, len(header), f"{len(header)} columns"),
                f"{self._name}, line {number}",
            )
            if row[: len(header)] == header or (
                number == rows[-1][0] and row[key].casefold() == "total"
            ):
                continue
            for at, (predicate, value) in enumerate(zip(header, row, strict=False)):
                if at != key and value and (predicate or at):  # a nameless first column is an index
                    yield as_fact(
                        (row[key], predicate, table_value(self._plain(value), place)), place
                    )

    def _checked(
        self, number: int, row: list[str], least: int, width: int, expected: str
    ) -> list[str]:
        """The row, padded to `width`. A sheet's rows end at their last value."""
        if (self._delimiter and len(row) < least) or any(row[width:]):
            quote = self._delimiter and len(row) > width
            advice = f"; quote a value that holds {self._delimiter!r}" if quote else ""
            raise InputError(
                f"{self._name}, line {number}: expected {expected}, found {len(row)}{advice}"
            )
        return row + [""] * (width - len(row))


def _trimmed(row: Sequence[str]) -> list[str]:
    return list(itertools.dropwhile(lambda cell: not cell, reversed(row)))[::-1]
