"""`factsum check`."""

import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

from factsum.checking.reports import check_record
from factsum.checking.results import KINDS, Finding
from factsum.cli import corpus, fact_files, fact_jobs, options, settings
from factsum.cli.linting import Linter, Result, Target, Targets
from factsum.cli.output import diagnostics, pages
from factsum.cli.parameters import Option
from factsum.cli.previous import Previous, PreviousPeriod, Since
from factsum.cli.problems import Placer, Run, in_order
from factsum.cli.tasks import Records
from factsum.errors import InputError
from factsum.io.progress import report
from factsum.jobs.runner import Plan, run_job


def check(
    paths: options.Paths = None,
    facts: fact_files.Paths = None,
    fail_on: Annotated[
        list[str] | None,
        Option(
            metavar="KIND",
            help="Exit 1 on this kind of finding too: doubtful, missing or unsupported.",
        ),
    ] = None,
    output_format: options.OutputFormat = None,
    as_json: options.Json = False,
    quiet: Annotated[bool, Option("--quiet", "-q", help="List only the problems.")] = False,
    html: corpus.Html = None,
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
    output: corpus.Output = None,
    resume: corpus.Resume = False,
    overwrite: options.Overwrite = False,
    workers: corpus.Workers = 1,
    scheduler: corpus.Scheduler = None,
    text_field: corpus.AnyTextField = None,
    id_field: corpus.AnyIdField = None,
    facts_field: corpus.AnyFactsField = None,
) -> None:
    """Report the values that no longer agree with the facts.

    Nothing is changed. For one file, it also lists the facts that the text states and lacks, unless
    you give --quiet. It exits 1 if a value is stale, and 2 on bad input.

        factsum check pricing.md --facts plans.csv --quiet
    """
    given, form = settings.given(locals()), options.output_form(output_format, as_json)
    if output or resume:
        if not paths or len(paths) > 1:
            raise InputError("-o and --resume take one corpus: a folder, or a file of records")
        corpus.refuse_for_corpus(html=html, output_format=output_format)
        plan = corpus.plan_of(paths[0], output, resume, overwrite, workers, scheduler)
        own = settings.Projects(isolated).of(paths[0]).settings(paths[0], given)
        assert plan is not None
        raise SystemExit(_job(paths[0], own, plan, threads))

    targets = Targets.of(paths or (), given, isolated)
    plan, run = Plan(Path(), False, overwrite, workers, scheduler), Run(_failing(targets.settings))
    plan.check_all([html], targets.inputs)
    whole = not (targets.root or targets.files[0].is_table or quiet) and (as_json or form == "text")
    mode = "whole" if whole or {"missing", "unsupported"} & {*run.failing} else "wrong"
    job = fact_jobs.Examine(targets.settings.reader, plan.threads(threads), mode)
    for result in Linter(targets, job, plan, run).results():
        where, draft, found, _ = result
        findings, placer = (
            sorted(draft.screened(found.findings), key=in_order),
            Placer(where, draft),
        )
        wrong = (own for own in findings if own.kind in (*run.failing, "doubtful"))
        run.add(where, map(placer.problem, wrong), found.unnamed)
        if whole:
            _print_whole(result, findings, as_json)
    if html:
        pages.write_run_page(html, "factsum check", diagnostics.summary(run), run)
    if not whole:
        diagnostics.print_run(run, form, sys.stdout)
        safe = sum(problem.safe for problem in run.problems)
        report(diagnostics.summary(run) + f"; `factsum fix` fixes {safe:,}" * bool(safe))
    raise SystemExit(run.exit_code)


def _failing(own: settings.Settings) -> set[str]:
    failing = {"stale", *(kind.strip() for item in own.fail_on for kind in item.split(","))}
    if unknown := failing.difference(KINDS[1:]):
        raise InputError(
            f"--fail-on takes doubtful, missing, unsupported or stale, not {unknown.pop()!r}"
        )
    return failing


def _job(file: str, own: settings.Settings, plan: Plan, threads: int | None) -> int:
    failing = _failing(own)
    plan.check(Targets([Target(file, own)], own, None).inputs)
    records, job = Records(file, own), fact_jobs.Check(own.reader, plan.threads(threads))
    counts = run_job(
        job,
        records.reader.records(file),
        records.task,
        plan,
        records.decisive(job),
        id_field=own.id_field,
        tally=_kinds,
    )
    _report_counts(counts)
    corpus.finish(counts)
    failing |= {"unnamed"} if "doubtful" in failing else set()
    return int(any(counts[kind] for kind in failing))


def _kinds(result: dict[str, Any]) -> list[str]:
    return [kind for kind in KINDS for _ in result[kind]] + ["unnamed"] * ("warning" in result)


def _report_counts(counts: Counter[str]) -> None:
    line = ", ".join(f"{counts[k]:,} {k}" for k in KINDS if counts[k] or k != "doubtful")
    report(
        line + f"; {counts['unnamed']:,} named no subject of the facts" * bool(counts["unnamed"])
    )


def _print_whole(result: Result, findings: Iterable[Finding], as_json: bool) -> None:
    where, draft, found, _ = result
    record = check_record(draft.source, draft.check(found.findings), found.unnamed)
    if found.unnamed:
        report(f"factsum: warning: {where.path}: {found.unnamed}")
    if as_json:
        options.print_json(record)
    placer = Placer(where, draft)
    for own in () if as_json else map(placer.problem, findings):
        # A line each, as a compiler would, so that an editor can jump to it.
        fact = " | ".join(own.fact or ())
        expected = f" should be {own.expected!r}" if own.expected else ""
        what = f"{own.text!r}{expected} ({fact or own.reason})" if own.excerpt else fact
        print(diagnostics.one_line(f"{own.location}: {own.kind}: {what}"))
        if own.kind in ("stale", "doubtful") and sys.stdout.isatty():
            level = "error" if own.kind == "stale" else "warning"
            print(*diagnostics.details(own, level, sys.stdout), sep="\n")
    _report_counts(Counter(_kinds(record)))
