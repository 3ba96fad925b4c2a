"""`factsum label`."""

from pathlib import Path
from typing import Annotated, Any

from factsum.cli import corpus, job_kinds
from factsum.cli.options import (
    Device,
    Encoding,
    Ext,
    Overwrite,
    PresetName,
    Sel,
    Threads,
    preset_of,
)
from factsum.cli.parameters import Argument, Option
from factsum.errors import InputError
from factsum.io.index_files import with_index, write_index
from factsum.io.jsonl import read_records
from factsum.jobs.output import digest
from factsum.jobs.records import Reader, Record, key_for
from factsum.jobs.runner import Plan, run_job

_POOL = "\0pool"  # a field's name that no corpus has


def label(
    corpora: Annotated[
        list[str],
        Argument(metavar="CORPUS", help='Files of records with a "text" and a "summary".'),
    ],
    output: Annotated[Path, Option("--output", "-o", help="The JSONL file to write.")],
    extractor: Annotated[
        str | None,
        Option(
            metavar="MODEL",
            help="The summarizer that picks each text's best sentences. 'stored' takes the "
            "records' ext_idx, and 'none' takes every sentence.",
            show_default="small",
        ),
    ] = None,
    index: Annotated[
        str | None,
        Option(
            metavar="FILE", help="Take the best sentences from this JSONL file of sent_id lists."
        ),
    ] = None,
    index_output: Annotated[
        Path | None,
        Option("--write-index", help="Also write the best sentences as a file for --index."),
    ] = None,
    preset: PresetName = "cnndm",
    ext: Ext = None,
    sel: Sel = None,
    top: Annotated[
        int | None,
        Option(min=1, help="Keep only this many of the best candidates.", show_default="all"),
    ] = None,
    overwrite: Overwrite = False,
    device: Device = "cpu",
    encoding: Encoding = None,
    threads: Threads = None,
    resume: corpus.Resume = False,
    workers: corpus.Workers = 1,
    scheduler: corpus.Scheduler = None,
    text_field: corpus.TextField = "text",
    id_field: corpus.IdField = "id",
    summary_field: Annotated[
        str,
        Option(
            metavar="NAME",
            help="The field or column that holds the reference summary.",
            rich_help_panel="Many texts",
        ),
    ] = "summary",
) -> None:
    """Add MatchSum's training labels to pairs of text and summary.

    Each record gets its likeliest sentences, the candidate summaries made of them, sorted by ROUGE,
    and the sentences that a greedy search finds best.

        factsum label pairs.jsonl -o labelled.jsonl
    """
    if index is not None and extractor is not None:
        raise InputError("--index and --extractor are two ways to prune; give only one")
    plan, reader = (
        Plan(output, resume, overwrite, workers, scheduler),
        Reader(text_field, id_field, encoding, decimal="point"),
    )
    plan.check([*corpora, index], index_output)
    pool_field = "sent_id" if index else "ext_idx" if extractor == "stored" else None
    model = None if pool_field or extractor == "none" else extractor or "small"
    job = job_kinds.Label(
        preset_of(preset, ext, sel), model, pool_field, top, device, plan.threads(threads)
    )
    settings = corpus.job_settings(job, reader, *corpora)
    settings |= {"summary_field": summary_field, "the index": digest(index)}
    settings |= corpus.model_settings(model, "summarizer") if model else {}

    records = (record for path in corpora for record in reader.records(path))
    if index:
        records = (
            r._replace(fields=r.fields | {_POOL: pool}) for r, pool in with_index(records, index)
        )

    def payload(record: Record) -> tuple[dict[str, Any], object]:
        """The record under the authors' field names, and its given pool."""
        fields = dict(record.fields)
        for name, given in (("id", id_field), ("text", text_field), ("summary", summary_field)):
            if (key := key_for(fields, given)) != name:
                if key not in fields and name != "id":
                    raise InputError(f"{record.place}: the record has no {given!r}")
                fields |= {name: fields.pop(key)} if key in fields else {}
        return fields, fields.pop(_POOL, fields.get("ext_idx"))

    counts = run_job(job, records, payload, plan, settings, id_field=id_field)
    if index_output is not None:
        write_index(index_output, (record.get("ext_idx", []) for _, record in read_records(output)))
    corpus.finish(counts)
