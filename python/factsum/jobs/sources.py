"""Each record's text and facts."""

from collections.abc import Iterator
from dataclasses import dataclass

from factsum.errors import InputError
from factsum.facts.objects import entries_in, item_entries
from factsum.facts.shape import Shape, Shaper
from factsum.facts.subjects import Columns
from factsum.facts.table import Fact, Facts, facts_for_one_text
from factsum.io.jsonl import text_field
from factsum.jobs.records import Reader, Record, UntilFault, key_for

_SAMPLED_ROWS = 2000  # from which a wide table's columns are learnt


def text_of(record: Record, reader: Reader) -> str | list[str]:
    return text_field(record.fields, key_for(record.fields, reader.text_field), record.place)


@dataclass
class FactSource:
    """One table for all records, or each record's own: a field of facts, or its columns."""

    reader: Reader
    table: Facts | None
    match_subjects: bool
    facts_field: str
    shape: Shape
    columns: Columns | None = None

    def learn_columns(self, records: Iterator[Record]) -> None:
        """Other rows' values show which words of a row's text can be a value."""
        facts, shaper = list[Fact](), Shaper(Shape(self.shape.columns))
        for record, _ in zip(UntilFault(records), range(_SAMPLED_ROWS), strict=False):
            try:
                if self.shape.columns:
                    shaper.saw(record.fields)
                    self._read(record, shaper)
                facts += self._own(record)
            except InputError:
                continue  # reported in its turn
        if shaper.has_seen_columns:
            shaper.end("the corpus")
        self.columns = Columns(facts)

    def __call__(self, record: Record) -> tuple[str, Facts]:
        given = text_of(record, self.reader)
        text = given if isinstance(given, str) else " ".join(given)
        facts = self._own(record) if self.table is None else self.table
        if self.match_subjects:
            facts = facts.about(text)
        elif self.columns is not None:
            facts.columns = self.columns.found_in(text, {fact.predicate for fact in facts})
        try:
            return text, facts_for_one_text(facts)
        except InputError as error:
            raise InputError(f"{record.place}: {error}") from None

    def _own(self, record: Record) -> Facts:
        shaper = Shaper(self.shape)
        facts = self._read(record, shaper)
        shaper.end_file(record.place)
        shaper.end(record.place, every_column=False)
        return facts

    def _read(self, record: Record, shaper: Shaper) -> Facts:
        fields, place = record.fields, record.place
        for key in (key_for(fields, self.facts_field), "triples"):
            if key in fields:
                return Facts.of_entries(entries_in(fields[key], place, shaper))
        text, name = (key_for(fields, n) for n in (self.reader.text_field, self.reader.id_field))
        wanted = shaper.subject_template(fields, "") or ()
        kept = {key for at, key in enumerate(fields) if at in wanted}
        row = {key: value for key, value in fields.items() if key not in {text, name} - kept}
        if len(row) < 2:
            raise InputError(
                f"{place}: the record has no {self.facts_field!r}, and no columns of facts; "
                "give a table with --facts"
            )
        return Facts.of_entries(item_entries([(place, row)], shaper))
