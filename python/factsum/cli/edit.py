"""`factsum edit`."""

import warnings
from pathlib import Path
from typing import Annotated

from factsum.checking.reports import revision_record
from factsum.cli import corpus, fact_files, fact_jobs, settings, writing
from factsum.cli.options import (
    Device,
    Encoding,
    Format,
    Json,
    Model,
    NoTrack,
    Overwrite,
    ReaderName,
    Threads,
    print_json,
)
from factsum.cli.output import pages, terminal
from factsum.cli.parameters import Argument, Option
from factsum.cli.tasks import Records, files_of, read_draft, require_writable
from factsum.editing.editor import Editor, revise
from factsum.editing.options import Options
from factsum.errors import FactsumWarning, InputError
from factsum.io.files import check_outputs, display_name, format_suffix
from factsum.io.progress import report
from factsum.jobs.records import TABLES
from factsum.jobs.runner import run_job


def edit(
    file: Annotated[
        str, Argument(help="The draft, - for standard input, or a folder or table of drafts.")
    ],
    facts: fact_files.Paths = None,
    no_add: Annotated[
        bool, Option("--no-add", help="Do not add the facts that the draft lacks.")
    ] = False,
    no_remove: Annotated[
        bool,
        Option("--no-remove", help="Keep the values that no fact holds, as a partial table needs."),
    ] = False,
    no_update: Annotated[bool, Option("--no-update", help="Do not replace stale values.")] = False,
    match_subjects: fact_files.MatchSubjects = False,
    columns: fact_files.Columns = None,
    subject: fact_files.Subject = None,
    period: fact_files.Period = None,
    decimal: fact_files.DecimalMark = None,
    diff: Annotated[
        bool, Option("--diff", help="Mark the edits: in colour, or as [-old-]{+new+}.")
    ] = False,
    as_json: Json = False,
    html: corpus.Html = None,
    in_place: Annotated[
        bool, Option("--in-place", help="Write the revision over the draft's file.")
    ] = False,
    no_track: NoTrack = False,
    overwrite: Overwrite = False,
    model: Model = "small",
    reader: ReaderName = "small",
    format: Format = None,
    encoding: Encoding = None,
    threads: Threads = None,
    device: Device = "cpu",
    output: Annotated[
        Path | None,
        Option(
            "--output",
            "-o",
            help="Write the results to this JSONL file, or a .docx draft to this .docx file.",
        ),
    ] = None,
    resume: corpus.Resume = False,
    workers: corpus.Workers = 1,
    scheduler: corpus.Scheduler = None,
    text_field: corpus.TextField = "text",
    id_field: corpus.IdField = "id",
    facts_field: corpus.FactsField = "facts",
) -> None:
    """Revise a draft to say all the facts of a table, and no others.

    It adds missing facts, updates stale values, and removes the names, numbers and dates that no
    fact holds. It prints the revision, unless you give --in-place or -o. To correct values and
    leave the rest, use `factsum fix`.

        factsum edit draft.txt --facts facts.csv --diff
    """
    own = settings.Settings(**settings.given(locals()))
    options, files = Options(not no_add, not no_remove, not no_update), files_of(own)
    to_word = output is not None and format_suffix(output) == format_suffix(file) == ".docx"
    job_output = None if to_word else output
    if plan := corpus.plan_of(file, job_output, resume, overwrite, workers, scheduler):
        corpus.refuse_for_corpus(diff=diff, html=html, in_place=in_place)
        plan.check([file, *files.paths])
        if format_suffix(plan.output) in TABLES:
            message = f"{output}: will hold JSONL; `factsum fix` writes a table back as a table"
            warnings.warn(message, FactsumWarning, stacklevel=1)
        records = Records(file, own, to_change=True)
        job = fact_jobs.Edit(model, options, device, plan.threads(threads), reader)
        counts = run_job(
            job,
            records.reader.records(file),
            records.task,
            plan,
            records.decisive(job) | corpus.model_settings(model, "editor"),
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
    if in_place and output:
        raise InputError("--in-place and -o both say where to write; give only one")
    check_outputs([html, output], [file, *files.paths], overwrite)
    table = files.table(file)
    draft = require_writable(read_draft(file, encoding, format))
    table = fact_files.facts_for(draft.view, table, match_subjects)
    editor = Editor.load(model, device=device, threads=threads, reader=reader)
    mended = revise(editor, draft, table, options)
    revision = mended.revision()
    if html is not None:
        pages.write_edit_page(html, display_name(file), draft.view, mended.as_viewed(), table)
    if in_place or output:
        writing.write_document(mended, output, track=not no_track)
    if as_json:
        print_json(revision_record(revision))
    elif diff:
        terminal.print_diff(draft.source, revision)
    elif not (in_place or output):
        terminal.print_text(revision.text)
    terminal.report_revision(draft.source, revision)
