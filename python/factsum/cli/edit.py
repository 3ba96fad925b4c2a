"""`factsum edit`."""

from typing import Annotated

import typer

from factsum.checking.reports import revision_record
from factsum.cli import corpus, fact_files, job_kinds
from factsum.cli.options import (
    Device,
    Encoding,
    Json,
    Model,
    Overwrite,
    ReaderName,
    Threads,
    print_json,
)
from factsum.cli.output import pages, terminal
from factsum.editing.editor import Editor
from factsum.editing.reviser import Options
from factsum.errors import InputError
from factsum.io.files import check_outputs, display_name, rewrite_text
from factsum.io.progress import report
from factsum.jobs.records import Reader
from factsum.jobs.runner import run_job


def edit(
    file: Annotated[str, typer.Argument(help="The draft, - for standard input, or a corpus.")],
    facts: fact_files.Paths = None,
    no_add: Annotated[bool, typer.Option("--no-add", help="Add no missing fact.")] = False,
    no_remove: Annotated[
        bool, typer.Option("--no-remove", help="Keep what the facts do not cover.")
    ] = False,
    no_update: Annotated[bool, typer.Option("--no-update", help="Replace no stale value.")] = False,
    match_subjects: fact_files.MatchSubjects = False,
    columns: fact_files.Columns = None,
    subject: fact_files.Subject = None,
    period: fact_files.Period = None,
    decimal: fact_files.DecimalMark = None,
    diff: Annotated[
        bool, typer.Option("--diff", help="Mark the edits: in colour, or as [-old-]{+new+}.")
    ] = False,
    as_json: Json = False,
    html: corpus.Html = None,
    in_place: Annotated[bool, typer.Option("--in-place", help="Replace the draft's file.")] = False,
    overwrite: Overwrite = False,
    model: Model = "small",
    reader_name: ReaderName = "small",
    encoding: Encoding = None,
    threads: Threads = None,
    device: Device = "cpu",
    output: corpus.Output = None,
    resume: corpus.Resume = False,
    workers: corpus.Workers = 1,
    scheduler: corpus.Scheduler = None,
    text_field: corpus.TextField = "text",
    id_field: corpus.IdField = "id",
    facts_field: corpus.FactsField = "facts",
) -> None:
    """Print a draft, revised to agree with a table of facts."""
    options = Options(not no_add, not no_remove, not no_update)
    files = fact_files.FactFiles.of(facts, columns, subject, period, decimal, encoding)
    if plan := corpus.plan_of(file, output, resume, overwrite, workers, scheduler):
        corpus.refuse_for_corpus(diff=diff, html=html, in_place=in_place)
        plan.check([file, *files.paths])
        reader = Reader(text_field, id_field, encoding, corpus.read_draft)
        source, settings = fact_files.fact_source(file, files, reader, match_subjects, facts_field)
        job = job_kinds.Edit(model, options, device, plan.threads(threads), reader_name)
        settings |= corpus.job_settings(job, reader, file) | corpus.model_settings(model, "editor")
        settings |= corpus.model_settings(reader_name, "reader")
        counts = run_job(
            job,
            reader.records(file),
            source,
            plan,
            settings,
            id_field=id_field,
            tally=lambda fields: (change["op"] for change in fields["edits"]),
        )
        hint = "; if the facts are partial, pass --no-remove" if counts["remove"] else ""
        report(f"{terminal.edit_counts(counts)}{hint}")
        return corpus.finish(counts)

    if diff and as_json:
        raise InputError("--diff and --json are two forms of output; give only one")
    if in_place and file == "-":
        raise InputError("--in-place needs a file, not standard input")
    check_outputs([html], [file, *files.paths], overwrite)
    table = files.table(file)
    draft = corpus.read_draft(file, encoding)
    table = fact_files.facts_for(draft, table, match_subjects)
    editor = Editor.load(model, device=device, threads=threads, reader=reader_name)
    (revision,) = editor.edit_batch([draft], [table], **vars(options))
    if html is not None:
        pages.write_edit_page(html, display_name(file), draft, revision, table)
    if in_place and revision.edits:
        rewrite_text(file, draft, revision.text, encoding)
    if as_json:
        print_json(revision_record(revision))
    elif diff:
        terminal.print_diff(draft, revision)
    elif not in_place:
        terminal.print_text(revision.text)
    terminal.report_revision(draft, revision)
