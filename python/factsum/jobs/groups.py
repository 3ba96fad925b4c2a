"""Rows that are variants of one thing, as in a shop's export, share their facts."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from factsum.errors import InputError
from factsum.facts.cells import Entry
from factsum.facts.table import Facts
from factsum.jobs.records import Record, key_for
from factsum.jobs.sources import FactSource


@dataclass
class GroupedSource(FactSource):
    """A group's rows need not be adjacent. Its subject is that of its first row."""

    group_by: str | None = None
    _rows: dict[str, list[Record]] = field(default_factory=dict)
    _last: tuple[str, list[Entry]] = ("", [])

    def learn_groups(self, records: Iterable[Record]) -> None:
        first, found = None, False
        for record in (own for own in records if self.group_by and not own.error):
            first, fields = first or record, record.fields
            found |= key_for(fields, self.group_by or "") in fields
            if key := self._key(record):
                bare = fields | {key_for(fields, self.reader.text_field): ""}
                self._rows.setdefault(key, []).append(record._replace(fields=bare))
        if first and not found:
            raise InputError(
                f"{first.place}: there is no column {self.group_by!r} to group by, only "
                f"{', '.join(first.fields):.400}"
            )

    def all_facts(self, records: Iterable[Record]) -> Facts:
        entries, seen = list[Entry](), set[str]()
        for record in records:
            if record.error:
                raise InputError(record.error)
            if not (key := self._key(record)) or key not in seen:
                entries += self._own(record).entries()
                seen.add(key)
        return Facts.of_entries(entries)

    def _key(self, record: Record) -> str:
        value = record.fields.get(key_for(record.fields, self.group_by)) if self.group_by else None
        return "" if value is None else str(value).strip()

    def _own(self, record: Record) -> Facts:
        if (key := self._key(record)) not in self._rows:
            return super()._own(record)
        if key != self._last[0]:
            self._last = key, self._entries(self._rows[key])
        return Facts.of_entries(self._last[1])

    def _entries(self, rows: list[Record]) -> list[Entry]:
        """A variant's row leaves empty what it shares with the others, its name above all."""
        filled = [{k: v for k, v in row.fields.items() if v not in ("", None)} for row in rows]
        shared = {key: value for own in reversed(filled) for key, value in own.items()}
        entries, subject = list[Entry](), None
        for row, own in zip(rows, filled, strict=True):
            facts = super()._own(row._replace(fields=row.fields | shared | own))
            about_one = len({fact.subject for fact in facts}) == 1
            for fact, place, part in facts.entries():
                subject = subject or fact.subject
                entries.append((fact._replace(subject=subject) if about_one else fact, place, part))
        return entries
