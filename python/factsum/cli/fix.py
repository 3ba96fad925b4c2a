"""`factsum fix`."""

import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from factsum.checking.drafts import Mended
from factsum.checking.reports import revision_record
from factsum.cli import corpus, fact_files, options, settings, writing
from factsum.cli.asking import Asker
from factsum.cli.discovery import absolute
from factsum.cli.fact_jobs import Examine
from factsum.cli.linting import Linter, Result, Target, Targets
from factsum.cli.output import diagnostics, pages, review, terminal
from factsum.cli.parameters import Option
from factsum.cli.previous import Previous, PreviousPeriod, Since
from factsum.cli.problems import Placer, Run
from factsum.cli.tasks import Records, require_writable
from factsum.errors import InputError
from factsum.io.files import display_name
from factsum.io.progress import report
from factsum.jobs.output import digest, discard
from factsum.jobs.rewriting import Change
from factsum.jobs.runner import Plan


def fix(
    paths: options.Paths = None,
    facts: fact_files.Paths = None,
    unsafe: Annotated[
        bool,
        Option(
            "--unsafe", help="Also apply doubtful fixes, and those in code, URLs and quotations."
        ),
    ] = False,
    diff: Annotated[
        bool, Option("--diff", help="Print a unified diff, and write nothing.")
    ] = False,
    interactive: Annotated[
        bool, Option("--interactive", "-i", help="Ask about each stale or doubtful value.")
    ] = False,
    output: Annotated[
        Path | None,
        Option(
            "--output",
            "-o",
            metavar="PATH",
            help="Write to this file, not in place. For several inputs, it is a folder.",
        ),
    ] = None,
    overwrite: options.Overwrite = False,
    no_track: options.NoTrack = False,
    changes: Annotated[
        Path | None, Option(help="List each change and doubt in this CSV, TSV or xlsx file.")
    ] = None,
    html: corpus.Html = None,
    output_format: options.OutputFormat = None,
    as_json: options.Json = False,
    quiet: Annotated[bool, Option("--quiet", "-q", help="List only what is left unfixed.")] = False,
    match_subjects: fact_files.MatchSubjects = False,
    columns: fact_files.Columns = None,
    subject: fact_files.Subject = None,
    period: fact_files.Period = None,
    decimal: fact_files.DecimalMark = None,
    group_by: fact_files.GroupBy = None,
    previous: Previous = None,
    since: Since = None,
    previous_period: PreviousPeriod = None,
    reader: options.AnyReader = None,
    format: options.Format = None,
    encoding: options.Encoding = None,
    isolated: options.Isolated = False,
    threads: options.Threads = None,
    resume: corpus.Resume = False,
    workers: corpus.Workers = 1,
    scheduler: corpus.Scheduler = None,
    text_field: corpus.AnyTextField = None,
    id_field: corpus.AnyIdField = None,
    facts_field: corpus.AnyFactsField = None,
) -> None:
    """Rewrite the values that no longer agree with the facts.

    Files are changed in place, unless you give --diff or -o. Only safe fixes are made, and the rest
    is listed. It exits 1 if something stale is left, and 2 on bad input.

        factsum fix pricing.md --facts plans.csv --diff
    """
    targets = Targets.of(paths or (), settings.given(locals()), isolated)
    form = options.output_form(output_format, as_json)
    piped = any(own.path == "-" for own in targets.files)
    if diff and (form != "text" or output or resume):
        raise InputError(
            "--diff prints a diff and writes nothing; leave out --json, -o and --resume"
        )
    if interactive and (unsafe or "-" in targets.inputs):
        raise InputError(
            "--interactive reads your answers, so it takes no --unsafe and no input from -"
        )
    if piped and (targets.root or (output_format not in (None, "text") and not output)):
        raise InputError(
            "a text from standard input goes to standard output; give it alone, or with -o"
        )
    if resume and not any(own.is_table for own in targets.files):
        raise InputError("--resume is for a table; for documents, run the same command again")
    plan = Plan(Path(), resume, overwrite, workers, scheduler)
    outputs = _outputs(targets, output)
    review.check_review_path(changes)
    plan.check_all([*outputs.values(), html, changes], targets.inputs)

    mode = "ask" if interactive else "unsafe" if unsafe else "safe"
    linter = Linter(
        targets, Examine(targets.settings.reader, plan.threads(threads), mode), plan, Run()
    )
    fixer = _Fixer(linter, outputs, Asker() if interactive else None, diff)
    shown = False
    for result in linter.documents():
        with linter.going_on(result.where.path):
            mended = fixer.document(result, track=not no_track)
            if as_json and targets.root is None:
                options.print_json(revision_record(mended.revision()))
                shown = True
            elif piped and not (diff or output):
                terminal.print_text(mended.revision().text)
    for target in (own for own in targets.files if own.is_table):
        with linter.going_on(target.path):
            fixer.table(target)

    run = linter.run
    line = diagnostics.summary(run, fixed="to fix" if diff else "fixed")
    if changes:
        review.write_review(changes, run)
    if html:
        pages.write_run_page(html, "factsum fix", line, run)
    left = [own for own in run.problems if own.kind != "fixed"]
    if form == "text" or shown:
        listed = left if quiet or diff or changes else run.problems
        listed = [own for own in left if not own.expected] if interactive else listed
        diagnostics.print_run(replace(run, problems=listed), "text", sys.stderr)
    else:
        diagnostics.print_run(run, form, sys.stdout)
    offered = mode == "safe" and any(own.expected for own in left)
    report(line + "; --interactive or --unsafe may fix more" * offered)
    raise SystemExit(run.exit_code)


def _outputs(targets: Targets, output: Path | None) -> dict[str, Path]:
    """By the name of each input that is not written in place."""
    if output and targets.root and output.exists() and not output.is_dir():
        raise InputError(f"{output}: several files are written into a folder, and this is none")
    outputs: dict[str, Path] = {}
    for path, own in targets.files:
        place = output
        if output and targets.root:
            place = output / absolute(path).relative_to(targets.root)
        writing.check_format(path, place, own.format)
        outputs |= {display_name(path): place} if place else {}
    return outputs


@dataclass
class _Fixer:
    linter: Linter
    outputs: dict[str, Path]
    asker: Asker | None
    diff: bool

    def document(self, result: Result, *, track: bool) -> Mended:
        name, document = result.where.path, result.draft.document
        assert document is not None
        if self.linter.targets.root is None:
            require_writable(result.draft)
        mended, output = self._mend(result), self.outputs.get(name)
        if document.reread and not self.diff and (output or name != display_name("-")):
            writing.write_document(mended, output, track=track)
        self._note(result, mended, name)
        return mended

    def table(self, target: Target) -> None:
        """The findings are kept beside the output until that is written, for --resume."""
        path, plan, records = target.path, self.linter.plan, Records(target.path, target.settings)
        output, before = self.outputs.get(path, Path(path)), digest(path)
        # Their file's name tells a resumed job whether it began with --overwrite.
        fresh, replacing = (output.with_name(f".{output.name}.{n}.jsonl") for n in ("new", "over"))
        may_replace = plan.overwrite or output == Path(path) or (plan.resume and replacing.exists())
        kept = replace(plan, output=replacing if may_replace else fresh)
        changes = {}
        for result in self.linter.records(records, target.settings, None if self.diff else kept):
            assert result.record is not None
            mended, draft = self._mend(result), result.draft
            self._note(result, mended, result.record.place)
            if splices := [(own.start, own.end, own.new) for own in mended.revision().edits]:
                is_html = bool(draft.document and draft.document.format == "html")
                changes[result.record.place] = Change(draft.source, splices, is_html)
        if digest(path) != before:
            raise InputError(f"{path}: was changed while it was being fixed; nothing was written")
        if not self.diff:
            if changes or path in self.outputs:
                writing.write_table(path, records.reader, changes, output, may_replace)
            discard(fresh)
            discard(replacing)

    def _mend(self, result: Result) -> Mended:
        where, draft, found, _ = result
        if self.asker:
            return self.asker.mend(draft, found.findings, Placer(where, draft))
        return draft.mend(found.fixes, found.findings)

    def _note(self, result: Result, mended: Mended, name: str) -> None:
        where, draft, found, _ = result
        self.linter.run.add(where, Placer(where, draft).of_fixing(mended), found.unnamed)
        if self.diff:
            terminal.print_unified_diff(name, draft.source, mended.revision().text)
