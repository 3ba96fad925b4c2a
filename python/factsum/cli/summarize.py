"""`factsum summarize`."""

import dataclasses
import functools
import warnings
from pathlib import Path
from typing import Annotated, Any

from factsum.cli import corpus, fact_files, job_kinds
from factsum.cli.options import (
    Device,
    Encoding,
    Format,
    Json,
    Model,
    Overwrite,
    Threads,
    print_json,
)
from factsum.cli.output import terminal
from factsum.cli.parameters import Argument, Option
from factsum.cli.token_counts import TokenCount
from factsum.documents.opening import as_document, checked_format, read_document
from factsum.editing.options import Options
from factsum.errors import FactsumWarning, InputError
from factsum.io.files import PathLike, check_outputs, display_name
from factsum.jobs.records import Reader, Record, is_corpus
from factsum.jobs.runner import run_job
from factsum.summarization.limits import Limits
from factsum.summarization.prose import Prose
from factsum.summarization.summaries import located
from factsum.text.languages import language_code


def summarize(
    inputs: Annotated[
        list[str],
        Argument(
            metavar="FILE...",
            help="One or more documents, - for standard input, or a folder or table of texts.",
        ),
    ],
    query: Annotated[
        str | None,
        Option(metavar="QUESTION", help="Choose the sentences that answer this question."),
    ] = None,
    sentences: Annotated[int | None, Option(help="Take exactly this many sentences.")] = None,
    max_words: Annotated[int | None, Option(help="Never exceed this many words.")] = None,
    max_chars: Annotated[int | None, Option(help="Never exceed this many characters.")] = None,
    max_tokens: Annotated[
        int | None, Option(min=1, help="Never exceed this many tokens, as --tokenizer counts them.")
    ] = None,
    tokenizer: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="For --max-tokens: a tokenizer.json, its folder or a Hugging Face id.",
        ),
    ] = None,
    ratio: Annotated[
        float | None, Option(help="Take this share of the sentences, from 0 to 1.")
    ] = None,
    pin: Annotated[
        list[str] | None,
        Option(
            metavar="N|PHRASE",
            help="Always take the sentence with this number (from 0), or those with this phrase.",
        ),
    ] = None,
    exclude: Annotated[
        list[str] | None,
        Option(
            metavar="N|PHRASE",
            help="Never take the sentence with this number, or those with this phrase.",
        ),
    ] = None,
    language: Annotated[
        str, Option(help="The language's name or code, which guides the sentence splitting.")
    ] = "en",
    standalone: Annotated[
        bool, Option(help='Take a sentence like "He agreed." only with those that explain it.')
    ] = True,
    facts: fact_files.Paths = None,
    add: Annotated[
        bool, Option("--add", help="With --facts, also add missing facts, if they fit.")
    ] = False,
    remove: Annotated[
        bool, Option("--remove", help="With --facts, also remove the values that no fact holds.")
    ] = False,
    match_subjects: fact_files.MatchSubjects = False,
    columns: fact_files.Columns = None,
    subject: fact_files.Subject = None,
    period: fact_files.Period = None,
    decimal: fact_files.DecimalMark = None,
    model: Model = "small",
    ranker: Annotated[
        str, Option(help="The model for --query: small, large, or a folder.")
    ] = "small",
    as_json: Json = False,
    html: corpus.Html = None,
    overwrite: Overwrite = False,
    encoding: Encoding = None,
    format: Format = None,
    threads: Threads = None,
    device: Device = "cpu",
    output: corpus.Output = None,
    resume: corpus.Resume = False,
    workers: corpus.Workers = 1,
    scheduler: corpus.Scheduler = None,
    text_field: corpus.TextField = "text",
    id_field: corpus.IdField = "id",
) -> None:
    """Summarize a document by choosing the best of its own sentences.

    With no limit, the model chooses the length. Several documents get one summary together. A
    folder or a table of texts, with -o, gets a summary for each text. With --facts, the summary's
    stale values are corrected.

        factsum summarize article.txt --max-words 60
    """
    if facts is None and (add or remove or match_subjects):
        raise InputError("--add, --remove and --match-subjects need --facts FILE")
    if facts is None and (columns or period or decimal):
        raise InputError("--columns, --period and --decimal need --facts FILE")
    file = inputs[0]
    if len(inputs) > 1:
        _check_several(inputs, output=output, facts=facts, html=html)
    files = fact_files.FactFiles.of(facts, columns, subject, period, decimal, encoding)
    checked_format(format)
    plan = corpus.plan_of(file, output, resume, overwrite, workers, scheduler)
    job = job_kinds.Summarize(
        model,
        Limits(sentences, max_words, max_chars, ratio),
        _wishes(pin),
        _wishes(exclude),
        language_code(language),
        Options(add, remove, True) if facts else None,
        device,
        plan.threads(threads) if plan else threads,
        standalone,
        query,
        ranker,
        max_tokens,
        TokenCount.of(max_tokens, tokenizer),
    )
    if len(inputs) > 1:
        return _summarize_several(inputs, job, encoding, format, as_json)
    if plan:
        from factsum.jobs.sources import text_of

        corpus.refuse_for_corpus(html=html)
        plan.check([file, *files.paths])
        reader = Reader(
            text_field, id_field, encoding, functools.partial(_read_prose, format=format), "point"
        )
        source, settings = (
            fact_files.fact_source(file, files, reader, match_subjects, "") if facts else (None, {})
        )
        settings |= corpus.job_settings(job, reader, file) | corpus.model_settings(
            model, "summarizer"
        )

        settings |= {"format": format} | (corpus.model_settings(ranker, "ranker") if query else {})
        marked_up = format is not None and not Path(file).is_dir()

        def payload(record: Record) -> tuple[Any, ...]:
            text = text_of(record, reader)
            if marked_up:
                text = Prose.of(as_document(text, format, record.place))
            return text, source(record)[1] if source else None

        return corpus.finish(
            run_job(job, reader.records(file), payload, plan, settings, id_field=id_field)
        )

    check_outputs([html], [file, *files.paths], overwrite)
    table = files.table(file) if facts else None
    text, revision = _read_prose(file, encoding, format), None
    summarizer = job.load()
    (summary,) = summarizer.summarize_batch([text], **job.options())
    if not summary.scores:
        warnings.warn(f"{display_name(file)} holds no text", FactsumWarning, stacklevel=1)
    if table is not None and job.corrections:
        from factsum.corrected import Corrector

        corrector = Corrector(summarizer, job.options(), job.corrections, threads)
        summary, revision = corrector.correct(
            summary, text, fact_files.facts_for(text, table, match_subjects)
        )
    if html is not None:
        from factsum.cli.output.pages import write_summary_page

        write_summary_page(html, display_name(file), text, summary, revision)
    if as_json:
        from factsum.checking.reports import revision_record

        fields = dataclasses.asdict(located(summary, text))
        print_json(fields | (revision_record(revision) if revision else {}))
    elif result := (revision or summary).text:
        terminal.print_text(result + "\n")
    if revision:
        terminal.report_revision(summary.text, revision, removal_hint=False)


def _check_several(inputs: list[str], **flags: object) -> None:
    for name, given in flags.items():
        if given:
            raise InputError(f"--{name} is for one input, not for a summary of several documents")
    if inputs.count("-") > 1:
        raise InputError("standard input can be read only once")
    if corpus_file := next(filter(is_corpus, inputs), None):
        raise InputError(f"{corpus_file}: is a folder or a corpus; name each of the documents")


def _summarize_several(
    inputs: list[str],
    job: job_kinds.Summarize,
    encoding: str | None,
    format: str | None,
    as_json: bool,
) -> None:
    """A line for each sentence, which ends with its file's name."""
    documents = [read_document(file, encoding=encoding, format=format) for file in inputs]
    summary = job.load().summarize_documents(documents, **job.options())
    names = [*map(display_name, inputs)]
    for name, scores in zip(names, summary.scores, strict=True):
        if not scores:
            warnings.warn(f"{name} holds no text", FactsumWarning, stacklevel=1)
    if as_json:
        return print_json(dataclasses.asdict(summary) | {"sources": names})
    for own in summary.sentences:
        terminal.print_text(f"{' '.join(own.shown.split())} [{names[own.source]}]\n")


def _read_prose(path: PathLike, encoding: str | None, format: str | None) -> Prose:
    return Prose.of(read_document(path, encoding=encoding, format=format))


def _wishes(items: list[str] | None) -> tuple[int | str, ...]:
    return tuple(int(item) if item.isdecimal() else item for item in items or ())
