"""The steps that `check` and `fix` share: from paths to each text's findings."""

import collections
import contextlib
import os
import re
import tempfile
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from factsum.checking.drafts import Draft
from factsum.checking.examining import Examined
from factsum.cli.discovery import absolute
from factsum.cli.fact_jobs import Examine, examined_in
from factsum.cli.problems import Run, Where
from factsum.cli.settings import Projects, Settings
from factsum.cli.tasks import Records, Tables, Task, cell_format, files_of, read_draft
from factsum.errors import FactsumWarning, InputError, confined_to
from factsum.facts.table import Facts
from factsum.io.files import display_name
from factsum.io.jsonl import read_records
from factsum.io.progress import report, track
from factsum.jobs.executors import outcomes
from factsum.jobs.records import Record, is_corpus, key_for
from factsum.jobs.runner import Plan, run_job
from factsum.jobs.work import Item

_MANY = 20  # files, from which a bar shows the progress


class Target(NamedTuple):
    path: str
    settings: Settings

    @property
    def is_table(self) -> bool:
        return is_corpus(self.path)


class Result(NamedTuple):
    where: Where
    draft: Draft
    found: Examined
    record: Record | None = None


@dataclass(frozen=True)
class Targets:
    files: list[Target]
    settings: Settings  # of the whole run
    root: Path | None  # the folder that holds them all; None if one file was named

    @classmethod
    def of(cls, paths: Sequence[str], options: Mapping[str, Any], isolated: bool) -> "Targets":
        """A named file is always taken; one in a folder, if it is selected and has facts."""
        projects, files, folders = Projects(isolated), dict[str, Target](), list[Path]()
        for path in paths or ["."]:
            project, own = projects.of(path), absolute(path)
            if path == "-" or not own.is_dir():
                files.setdefault(
                    os.path.realpath(own), Target(path, project.settings(path, options))
                )
                folders.append(own.parent)
                continue
            folders.append(own if paths else project.selection.root)
            for file in project.selection.under(own) if paths else project.selection.everything():
                name = str(file) if Path(path).is_absolute() else os.path.relpath(file)
                target = Target(name, project.settings(name, options))
                if target.settings.facts or target.is_table or not project.overrides:
                    files.setdefault(os.path.realpath(file), target)
        first = paths[0] if paths else "."
        if not files:
            raise InputError(
                f"{', '.join(paths) or '.'}: there is no document here, apart from what "
                ".gitignore or the configuration leaves out"
            )
        alone = len(paths) == 1 and (first == "-" or not Path(first).is_dir())
        root = (
            None
            if alone
            else Path(
                os.path.commonpath([*folders, *(absolute(own.path) for own in files.values())])
            )
        )
        return cls([*files.values()], projects.of(first).settings(first, options), root)

    @property
    def inputs(self) -> list[str]:
        settings = dict.fromkeys(target.settings for target in self.files)
        facts = (replace(own, facts=own.facts + own.previous) for own in settings)
        return [own.path for own in self.files] + [p for own in facts for p in files_of(own).paths]


@dataclass
class Linter:
    targets: Targets
    job: Examine
    plan: Plan  # its output is not used
    run: Run

    def results(self) -> Iterator[Result]:
        yield from self.documents()
        for target in self.targets.files:
            if target.is_table:
                yield from self.records(Records(target.path, target.settings), target.settings)

    def documents(self) -> Iterator[Result]:
        """All the tables are read first, so that a bad one stops the run before it writes."""
        targets = [own for own in self.targets.files if not own.is_table]
        piped = "-" if any(own.path == "-" for own in targets) else None
        tables = {own: Tables.of(own, piped) for own in dict.fromkeys(t.settings for t in targets)}
        waiting: collections.deque[tuple[str, Task]] = collections.deque()

        def chunks() -> Iterator[list[Item]]:
            shown = len(targets) > _MANY and self.job.mode != "ask"
            for path, own in track(targets, "Files", len(targets)) if shown else targets:
                with self.going_on(display_name(path)):
                    with confined_to(display_name(path)):
                        task = tables[own].for_draft(read_draft(path, own.encoding, own.format))
                    waiting.append((path, task))
                    yield [Item(display_name(path), None, task)]

        plan = self.plan
        for (outcome,) in (
            outcomes(self.job, chunks(), plan.workers, plan.scheduler) if targets else ()
        ):
            path, task = waiting.popleft()
            for message in outcome.warnings:
                report(f"factsum: warning: {message}")
            with self.going_on(display_name(path)):
                if outcome.failure:
                    raise InputError(outcome.failure)
                yield Result(Where(display_name(path)), task.draft(), examined_in(outcome.fields))

    def records(
        self, records: Records, settings: Settings, kept: Plan | None = None
    ) -> Iterator[Result]:
        """Those with something to show. A job first writes every record's findings to `kept`."""

        def task(record: Record) -> Task:
            text = records.text(record)
            if isinstance(text, list) and kept:
                raise InputError(f"{record.place}: a list of sentences cannot be written back")
            present = key_for(record.fields, settings.text_field) in record.fields
            return (
                Task("", None, Facts()) if present and text in ("", None) else records.task(record)
            )

        file, reader = records.file, records.reader
        with tempfile.TemporaryDirectory() as folder:
            plan = kept or replace(self.plan, output=Path(folder, "findings.jsonl"), resume=False)
            decisive = records.decisive(self.job)
            counts = run_job(
                self.job,
                reader.records(file),
                task,
                plan,
                decisive,
                id_field=reader.id_field,
                name=file,
            )
            self.run.failed += counts["failed"]
            self.run.noun = "record" if self.targets.root is None else "text"
            both = zip(_quietly(reader.records(file)), read_records(plan.output), strict=False)
            for record, (_, fields) in both:
                if "error" in fields:
                    continue
                if not any(found := examined_in(fields)):
                    self.run.texts += 1
                    continue
                text = records.text(record)
                text = text if isinstance(text, str) else " ".join(text or ())
                draft = Draft(text, cell_format(text, settings.format), record.place)
                named = record.fields.get(
                    key_for(record.fields, settings.group_by or reader.id_field)
                )
                yield Result(_where(file, record, named), draft, found, record)

    @contextlib.contextmanager
    def going_on(self, name: str) -> Iterator[None]:
        """Among several files, one that cannot be done is reported, and the rest are done."""
        try:
            yield
        except InputError as error:
            if self.targets.root is None:
                raise
            message = str(error)
            report(
                f"factsum: error: {message if message.startswith(name) else f'{name}: {message}'}"
            )
            self.run.failed += 1


def _quietly(records: Iterable[Record]) -> Iterator[Record]:
    """The job has given their warnings."""
    rest = iter(records)
    while True:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", FactsumWarning)
            record = next(rest, None)
        if record is None:
            return
        yield record


def _where(file: str, record: Record, id: object) -> Where:
    place = record.place.removeprefix(f"{file}, ")
    line = re.fullmatch(r"line (\d+)", place)
    return Where(file, int(line[1]), None, id) if line else Where(file, None, place, id)
