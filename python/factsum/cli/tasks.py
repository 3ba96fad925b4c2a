"""What a worker is given for each text: the text, its facts, and its earlier facts."""

import dataclasses
import functools
import hashlib
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from factsum.checking.drafts import Draft, as_draft
from factsum.checking.examining import names_none
from factsum.cli import corpus
from factsum.cli.fact_files import FactFiles, fact_source, facts_for
from factsum.cli.previous import previous_table
from factsum.cli.settings import Settings
from factsum.documents.opening import read_document
from factsum.errors import InputError
from factsum.facts.files import Source
from factsum.facts.history import Step
from factsum.facts.table import Fact, Facts, facts_for_one_text
from factsum.io.files import PathLike
from factsum.jobs.records import Reader, Record, key_for

_HTML = re.compile(
    r"</?(?:p|br|hr|div|span|[uod]l|li|[biua]|strong|em|h[1-6]|t[dhr]|table|img|su[bp]|font|small)"
    r"(?:\s+[\w-]+=[^<>]*|\s*/?)>|&(?:nbsp|amp|quot|pound|euro|#\d+|#x[\da-f]+);",
    re.IGNORECASE,
)


class Task(NamedTuple):
    text: str | Draft
    format: str | None
    facts: Facts
    previous: Facts | None = None
    unnamed: str | None = None  # a warning, if --match-subjects left no facts
    has_variants: bool = False
    steps: Sequence[Step] = ()  # if the text moves on to another period

    def draft(self) -> Draft:
        return as_draft(self.text, self.format, "the text")


def files_of(own: Settings) -> FactFiles:
    files = FactFiles.of(own.facts, own.columns, own.subject, own.period, own.decimal, own.encoding)
    return dataclasses.replace(files, group_by=own.group_by, aliases=own.aliases)


def read_draft(path: PathLike, encoding: str | None, format: str | None) -> Draft:
    return Draft(read_document(path, encoding=encoding, format=format))


def require_writable(draft: Draft) -> Draft:
    if (document := draft.document) and document.reread is None:
        raise InputError(
            f"{document.name}: {document.format.upper()} files are read only; "
            "`factsum check` lists what is stale"
        )
    return draft


def cell_format(text: str, format: str | None) -> str | None:
    return format or ("html" if _HTML.search(text) else None)


class Tables:
    """The facts of some settings, read once for all their texts."""

    def __init__(self, settings: Settings, files: FactFiles, present: Facts | None) -> None:
        self._settings, self._present = settings, present
        asked = settings.previous, settings.since, settings.previous_period
        self.earlier, self._history = previous_table(files, present or Facts(), *asked)
        self._earlier = defaultdict[str, list[Fact]](list)
        for fact in self.earlier or ():
            self._earlier[fact.subject].append(fact)

    @classmethod
    def of(cls, settings: Settings, text_file: str | None = None) -> "Tables":
        files = files_of(settings)
        present = files.table(text_file)
        return cls(
            settings, files, present if settings.match_subjects else facts_for_one_text(present)
        )

    def for_draft(self, draft: Draft) -> Task:
        facts = facts_for(draft.view, self._present or Facts(), self._settings.match_subjects)
        return self.task(draft, None, facts)

    def task(self, text: str | Draft, format: str | None, facts: Facts) -> Task:
        subjects = dict.fromkeys(fact.subject for fact in facts)
        earlier = Facts([fact for own in subjects for fact in self._earlier.get(own, ())])
        blank = not (text if isinstance(text, str) else text.view).strip()
        unnamed = None if facts or blank or not self._present else self._names_none
        previous, grouped = None if self.earlier is None else earlier, bool(self._settings.group_by)
        steps = self._history.about(facts) if self._history else ()
        return Task(text, format, facts, previous, unnamed, grouped, steps)

    @functools.cached_property
    def _names_none(self) -> str:
        return names_none(dict.fromkeys(fact.subject for fact in self._present or ()))


class _File(str):
    """A folder's document as a record's text, which is its view."""

    draft: Draft


class Records:
    """A corpus, each of whose records it turns into a task."""

    def __init__(self, file: str, settings: Settings, *, to_change: bool = False) -> None:
        self.file, self._settings, self._to_change = file, settings, to_change
        decimal = "point" if settings.facts else settings.decimal  # its numbers are then no facts
        self.reader = Reader(
            settings.text_field, settings.id_field, settings.encoding, self._read, decimal
        )
        files = files_of(settings)
        self._source, self._decisive = fact_source(
            file, files, self.reader, settings.match_subjects, settings.facts_field
        )
        present = self._source.table
        if present is None and (settings.previous or settings.since or settings.previous_period):
            rows = self.reader, settings.facts_field
            files = dataclasses.replace(files, sources=(Source.of(file),), as_records=rows)
            present = files.table()
        self._tables = Tables(settings, files, present)

    def decisive(self, job: object) -> dict[str, Any]:
        """All that decides a job's results, apart from the editor."""
        own, earlier = self._settings, self._tables.earlier
        return (
            self._decisive
            | corpus.job_settings(job, self.reader, self.file)
            | corpus.model_settings(own.reader, "reader")
            | {"format": own.format, "group_by": own.group_by, "aliases": own.aliases or None}
            | {"the previous table": None if earlier is None else _digest(earlier)}
        )

    def text(self, record: Record) -> Any:
        return record.fields.get(key_for(record.fields, self.reader.text_field))

    def task(self, record: Record) -> Task:
        given, format = self.text(record), self._settings.format
        if self._settings.group_by and given == "":  # a variant's row
            return Task("", None, Facts())
        text, facts = self._source(record)
        if isinstance(given, _File):
            return self._tables.task(given.draft, None, facts)
        if self._source.table is None and self._settings.aliases:
            facts.aliases = {**facts.aliases, **dict(self._settings.aliases)}
        if (format := cell_format(text, format)) and self._settings.match_subjects:
            draft = Draft(text, format, record.place)
            fields = record.fields | {key_for(record.fields, self.reader.text_field): draft.view}
            return self._tables.task(draft, None, self._source(record._replace(fields=fields))[1])
        return self._tables.task(text, format, facts)

    def _read(self, path: PathLike, encoding: str | None) -> str:
        draft = read_draft(path, encoding, self._settings.format)
        text = _File(draft.view)
        text.draft = require_writable(draft) if self._to_change else draft
        return text


def _digest(facts: Facts) -> str:
    return hashlib.sha256(ascii([*facts]).encode()).hexdigest()[:24]
