"""The options that name and shape the facts, and the tables that they give."""

import dataclasses
import warnings
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from factsum.errors import FactsumWarning, InputError
from factsum.facts.files import Source, read_sources
from factsum.facts.shape import Shape
from factsum.facts.table import Facts, facts_for_one_text
from factsum.jobs.output import digest
from factsum.jobs.records import Reader
from factsum.jobs.sources import FactSource


def option(*names: str, text: str, **more: Any) -> Any:
    return typer.Option(*names, help=text, rich_help_panel="Facts", **more)


Paths = Annotated[
    list[str] | None,
    option(
        "--facts",
        text="CSV, TSV, xlsx, Parquet, JSON, JSONL, TOML, YAML, Turtle or N-Triples. "
        "Repeat it for several; FILE:PART takes one table or sheet.",
    ),
]
Columns = Annotated[
    list[str] | None,
    option(text='Use only these, divided by commas; "Grams=weight (g)" renames one.'),
]
Subject = Annotated[
    str | None,
    option(
        "--subject",
        "--subject-column",
        text='The column of subjects, or a template such as "{Make} {Model}".',
        show_default="name, or the first that is not an id",
    ),
]
Period = Annotated[str | None, option(text='Use this period\'s values, such as "Q3 2026".')]
DecimalMark = Annotated[
    Literal["point", "comma"] | None,
    option(text="The decimal mark in CSV and TSV.", show_default="found for each column"),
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

    @classmethod
    def of(
        cls,
        facts: list[str] | None,
        columns: list[str] | None = None,
        subject: str | None = None,
        period: str | None = None,
        decimal: str | None = None,
        encoding: str | None = None,
    ) -> "FactFiles":
        shape = Shape.of(columns, subject, period, decimal)
        return cls(tuple(map(Source.of, facts or ())), shape, encoding)

    @property
    def paths(self) -> list[str]:
        return [source.path for source in self.sources]

    def table(self, text_file: str | None = None) -> Facts:
        if not self.sources:
            raise InputError("give the table of facts with --facts FILE")
        if text_file == "-" and "-" in self.paths:
            raise InputError("the text and the facts cannot both come from standard input")
        return read_sources(self.sources, self.shape, self.encoding)


def facts_for(text: str, table: Facts, match_subjects: bool) -> Facts:
    return facts_for_one_text(table.about(text) if match_subjects else table)


def fact_source(
    file: str, files: FactFiles, reader: Reader, match_subjects: bool, field: str
) -> tuple[FactSource, dict[str, Any]]:
    """Where a corpus's facts come from, and the settings that decide it."""
    table = files.table(file) if files.sources else None
    if table is not None and not match_subjects:
        facts_for_one_text(table)
    source = FactSource(reader, table, match_subjects, field, files.shape)
    if table is None and Path(file).is_file():
        with warnings.catch_warnings():  # the job reads these records again, and warns then
            warnings.simplefilter("ignore", FactsumWarning)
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
