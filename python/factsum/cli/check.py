"""`factsum check`."""

from collections import Counter
from typing import Annotated, Any

import typer

from factsum.checking.checker import Checker
from factsum.checking.reports import check_record
from factsum.checking.results import KINDS
from factsum.cli import corpus, fact_files, job_kinds
from factsum.cli.options import Encoding, Json, Overwrite, ReaderName, Threads, print_json
from factsum.documents.reading import BINARY, read_document
from factsum.errors import InputError
from factsum.io.files import PathLike, display_name, format_suffix, read_text
from factsum.io.progress import printable, report
from factsum.jobs.records import Reader
from factsum.jobs.runner import run_job


def check(
    file: Annotated[str, typer.Argument(help="The text, - for standard input, or a corpus.")],
    facts: fact_files.Paths = None,
    fail_on: Annotated[
        list[str] | None,
        typer.Option(help="Exit 1 on these findings too: doubtful, missing, unsupported."),
    ] = None,
    match_subjects: fact_files.MatchSubjects = False,
    columns: fact_files.Columns = None,
    subject: fact_files.Subject = None,
    period: fact_files.Period = None,
    decimal: fact_files.DecimalMark = None,
    as_json: Json = False,
    reader_name: ReaderName = "small",
    encoding: Encoding = None,
    threads: Threads = None,
    output: corpus.Output = None,
    resume: corpus.Resume = False,
    overwrite: Overwrite = False,
    workers: corpus.Workers = 1,
    scheduler: corpus.Scheduler = None,
    text_field: corpus.TextField = "text",
    id_field: corpus.IdField = "id",
    facts_field: corpus.FactsField = "facts",
) -> None:
    """List what a text gets right, lacks, has wrong or cannot support. Exit 1 on a stale value."""
    failing = {"stale", *(kind.strip() for item in fail_on or () for kind in item.split(","))}
    if unknown := failing.difference(KINDS[1:]):
        raise InputError(
            f"--fail-on takes doubtful, missing, unsupported or stale, not {unknown.pop()!r}"
        )
    files = fact_files.FactFiles.of(facts, columns, subject, period, decimal, encoding)
    if plan := corpus.plan_of(file, output, resume, overwrite, workers, scheduler):
        plan.check([file, *files.paths])
        reader, job = (
            Reader(text_field, id_field, encoding, _read),
            job_kinds.Check(reader_name, plan.threads(threads)),
        )
        source, settings = fact_files.fact_source(file, files, reader, match_subjects, facts_field)
        settings |= corpus.job_settings(job, reader, file) | corpus.model_settings(
            reader_name, "reader"
        )
        counts = run_job(
            job, reader.records(file), source, plan, settings, id_field=id_field, tally=_kinds
        )
    else:
        table = files.table(file)
        text = _read(file, encoding)
        own = fact_files.facts_for(text, table, match_subjects)
        (found,) = Checker.load(reader_name, threads=threads).check_batch([text], [own])
        result = check_record(text, found)
        if as_json:
            print_json(result)
        else:
            _print_findings(display_name(file), result)
        counts = Counter(_kinds(result))
    report(", ".join(f"{counts[kind]:,} {kind}" for kind in KINDS))
    corpus.finish(counts)
    if any(counts[kind] for kind in failing):
        raise typer.Exit(1)


def _read(path: PathLike, encoding: str | None) -> str:
    """A text file is read as it is, so that lines and columns are its own."""
    return (read_document if format_suffix(path) in BINARY else read_text)(path, encoding)


def _kinds(result: dict[str, Any]) -> list[str]:
    return [kind for kind in KINDS for _ in result[kind]]


def _print_findings(name: str, result: dict[str, Any]) -> None:
    """As a compiler would, so that an editor can jump to each."""
    findings = [finding for kind in KINDS for finding in result[kind]]
    for finding in sorted(findings, key=lambda f: (f["start"] is None, f["start"] or 0)):
        fact, reason = " | ".join(finding["fact"] or ()), finding["reason"]
        if finding["start"] is None:
            line = f"{name}: {finding['kind']}: {fact}"
        else:
            expected = f" should be {finding['expected']!r}" if finding["expected"] else ""
            place = f"{name}:{finding['line']}:{finding['column']}"
            line = f"{place}: {finding['kind']}: {finding['text']!r}{expected} ({fact or reason})"
        print(printable(line))
