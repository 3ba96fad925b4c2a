"""`factsum fix`."""

from pathlib import Path
from typing import Annotated

import typer

from factsum.checking.checker import Checker
from factsum.checking.reports import revision_record
from factsum.cli import corpus, fact_files
from factsum.cli.options import Encoding, Json, Overwrite, ReaderName, Threads, print_json
from factsum.cli.output import terminal
from factsum.errors import InputError
from factsum.io.files import check_outputs, display_name, rewrite_text, writing


def fix(
    file: Annotated[str, typer.Argument(help="The text, or - for standard input.")],
    facts: fact_files.Paths = None,
    unsafe: Annotated[
        bool, typer.Option("--unsafe", help="Also apply the doubtful and the unsafe fixes.")
    ] = False,
    diff: Annotated[
        bool, typer.Option("--diff", help="Print a unified diff, and write nothing.")
    ] = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write here, not in place.")
    ] = None,
    overwrite: Overwrite = False,
    as_json: Json = False,
    match_subjects: fact_files.MatchSubjects = False,
    columns: fact_files.Columns = None,
    subject: fact_files.Subject = None,
    period: fact_files.Period = None,
    decimal: fact_files.DecimalMark = None,
    reader: ReaderName = "small",
    encoding: Encoding = None,
    threads: Threads = None,
) -> None:
    """Rewrite a text's stale values in place. Exit 1 if something stale is left."""
    if diff and (as_json or output):
        raise InputError("--diff prints a diff and writes nothing; leave out --json and -o")
    files = fact_files.FactFiles.of(facts, columns, subject, period, decimal, encoding)
    check_outputs([output], [file, *files.paths], overwrite)
    table, draft = files.table(file), corpus.read_draft(file, encoding)
    table = fact_files.facts_for(draft, table, match_subjects)
    (revision,) = Checker.load(reader, threads=threads).fix_batch([draft], [table], unsafe=unsafe)
    if diff:
        terminal.print_unified_diff(display_name(file), draft, revision.text)
    elif output:
        with writing(output) as written:
            written.write(revision.text.encode(encoding or "utf-8"))
    elif file != "-" and revision.edits:
        rewrite_text(file, draft, revision.text, encoding)
    elif file == "-" and not as_json:
        terminal.print_text(revision.text)
    if as_json:
        print_json(revision_record(revision))
    terminal.report_fixes(display_name(file), draft, revision, written=not diff)
    if any(finding.kind == "stale" for finding in revision.unresolved):
        raise typer.Exit(1)
