"""The options that name and shape the facts, and the tables that they give."""

from __future__ import annotations

import dataclasses
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from factsum.cli.parameters import Option
from factsum.errors import FactsumWarning, InputError
from factsum.facts.shape import Shape
from factsum.io.files import display_name
from factsum.jobs.output import digest
from factsum.jobs.records import Reader, is_corpus

if TYPE_CHECKING:  # a summary with no facts needs only the options
    from factsum.facts.files import Source
    from factsum.facts.table import Facts
    from factsum.jobs.sources import FactSource


def option(*names: str, text: str, **more: Any) -> Any:
    return Option(*names, help=text, rich_help_panel="Facts", **more)


Paths = Annotated[
    list[str] | None,
    option(
        "--facts",
        metavar="FILE",
        text="The facts, as CSV, TSV, xlsx, Parquet, JSON, JSONL, TOML, YAML, Turtle or "
        "N-Triples. FILE:PART takes one table or sheet of a file.",
    ),
]
Columns = Annotated[
    list[str] | None,
    option(
        metavar="NAMES",
        text='Use only these columns or keys, divided by commas. "Grams=weight (g)" renames one.',
    ),
]
Subject = Annotated[
    str | None,
    option(
        "--subject",
        "--subject-column",
        metavar="NAME",
        text='The column that names what each row is about, or a template such as "{Make} {Model}".'
        " For a file about one unnamed thing, the name of that thing.",
        show_default="the column called name, or the first that is not an id",
    ),
]
Period = Annotated[str | None, option(text='Use this period\'s values, such as "Q3 2026".')]
DecimalMark = Annotated[
    Literal["point", "comma"] | None,
    option(text="The decimal mark in CSV and TSV.", show_default="found for each column"),
]
GroupBy = Annotated[
    str | None,
    option(
        metavar="COLUMN",
        text="Take rows with the same value in this column for variants of one subject.",
    ),
]
MatchSubjects = Annotated[
    bool,
    option("--match-subjects", text="Use only the facts of the subjects that the text names."),
]


@dataclasses.dataclass(frozen=True)
class FactFiles:
    """What a command was told about its facts. Without sources, each record has its own."""

    sources: tuple[Source, ...]
    shape: Shape
    encoding: str | None = None
    group_by: str | None = None
    aliases: tuple[tuple[str, tuple[str, ...]], ...] = ()
    as_records: tuple[Reader, str] | None = None  # if they are a corpus, with its field of facts

    @classmethod
    def of(
        cls,
        facts: Sequence[str] | None,
        columns: Sequence[str] | None = None,
        subject: str | None = None,
        period: str | None = None,
        decimal: str | None = None,
        encoding: str | None = None,
    ) -> FactFiles:
        shape = Shape.of(columns, subject, period, decimal)
        if not facts:
            return cls((), shape, encoding)
        from factsum.facts.files import Source

        return cls(tuple(map(Source.of, facts)), shape, encoding)

    @property
    def paths(self) -> list[str]:
        return [source.path for source in self.sources]

    def table(self, text_file: str | None = None) -> Facts:
        from factsum.facts.table import Facts

        if not self.sources:
            raise InputError("give the table of facts with --facts FILE")
        if text_file == "-" and "-" in self.paths:
            raise InputError("the text and the facts cannot both come from standard input")
        table = self.read(self.sources, self.shape)
        return Facts(table, aliases=dict(self.aliases)) if self.aliases else table

    def read(self, sources: Sequence[Source], shape: Shape, *, earlier: bool = False) -> Facts:
        from factsum.facts.files import read_sources
        from factsum.facts.merging import merged

        if not (self.group_by or self.as_records):
            return read_sources(sources, shape, self.encoding, earlier=earlier)
        return merged([self._of_rows(source, shape) for source in sources])

    def _of_rows(self, source: Source, shape: Shape) -> Facts:
        from factsum.jobs.groups import GroupedSource

        if source.part or not is_corpus(source.path):
            raise InputError(f"{source.name}: expected a whole table, with a row for each record")
        reader, field = self.as_records or (Reader("", "", self.encoding), "facts")
        headed = (
            reader
            if self.as_records
            else Reader(self.group_by or "", "", self.encoding, decimal=shape.decimal)
        )
        records = [*headed.records(source.path)]
        rows = GroupedSource(reader, None, False, field, shape, group_by=self.group_by)
        rows.learn_groups(records)
        rows.learn_columns(iter(records))
        return rows.all_facts(records)


def facts_for(text: str, table: Facts, match_subjects: bool) -> Facts:
    from factsum.facts.table import facts_for_one_text

    return facts_for_one_text(table.about(text) if match_subjects else table)


def fact_source(
    file: str, files: FactFiles, reader: Reader, match_subjects: bool, field: str
) -> tuple[FactSource, dict[str, Any]]:
    """Where a corpus's facts come from, and the settings that decide it."""
    from factsum.facts.table import facts_for_one_text
    from factsum.jobs.groups import GroupedSource

    table = files.table(file) if files.sources else None
    if table is not None and not match_subjects:
        facts_for_one_text(table)
    source = GroupedSource(reader, table, match_subjects, field, files.shape, None, files.group_by)
    if table is None and files.group_by and (file == "-" or Path(file).is_fifo()):
        raise InputError(
            f"{display_name(file)}: --group-by reads a table twice, so it needs a file"
        )
    if table is None and Path(file).is_file():
        with warnings.catch_warnings():  # the job reads these records again, and warns then
            warnings.simplefilter("ignore", FactsumWarning)
            source.learn_groups(reader.records(file) if files.group_by else ())
            source.learn_columns(reader.records(file))
    tables = " ".join(f"{digest(source.path)}{source.part}" for source in files.sources)
    shaping = {name: value for name, value in vars(files.shape).items() if value}
    return source, {
        "match_subjects": match_subjects,
        "facts_field": field,
        "subject_column": shaping.pop("subject", None),
        "the table of facts": tables or None,
        **shaping,
    }
