"""The options and the steps that the corpus commands share."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Any

from factsum.cli.parameters import Option
from factsum.documents.opening import SUFFIXES
from factsum.errors import InputError
from factsum.io.files import format_suffix
from factsum.jobs.output import digest, digest_of
from factsum.jobs.records import Reader, is_corpus
from factsum.jobs.runner import Plan
from factsum.models.folder import model_files


def _option(*names: str, text: str, **more: Any) -> Any:
    return Option(*names, help=text, rich_help_panel="Many texts", **more)


Output = Annotated[
    Path | None,
    _option(
        "--output", "-o", text="Write the results to this JSONL file, one record for each text."
    ),
]
Resume = Annotated[bool, _option("--resume", text="Go on with a job that was stopped.")]
Workers = Annotated[int, _option(min=1, max=1024, text="Share the work among this many processes.")]
Scheduler = Annotated[
    str | None, _option(metavar="ADDRESS", text="Run on the Dask cluster at this address.")
]
_TEXT = "The field or column that holds the text."
_ID = "The field or column that holds the id. If there is none, records are numbered."
_FACTS = "The field that holds a record's own facts, when there is no --facts."
TextField = Annotated[str, _option(metavar="NAME", text=_TEXT)]
IdField = Annotated[str, _option(metavar="NAME", text=_ID)]
FactsField = Annotated[str, _option(metavar="NAME", text=_FACTS)]
# None leaves the choice to the configuration.
AnyTextField = Annotated[str | None, _option(metavar="NAME", text=_TEXT, show_default="text")]
AnyIdField = Annotated[str | None, _option(metavar="NAME", text=_ID, show_default="id")]
AnyFactsField = Annotated[str | None, _option(metavar="NAME", text=_FACTS, show_default="facts")]

Html = Annotated[Path | None, Option(help="Also write a web page that shows the result.")]


def plan_of(
    file: str,
    output: Path | None,
    resume: bool,
    overwrite: bool,
    workers: int,
    scheduler: str | None,
) -> Plan | None:
    """None if `file` is one text, whose result goes to standard output."""
    if output is not None:
        if not is_corpus(file) and format_suffix(file) in SUFFIXES:
            raise InputError(f"{file}: -o is for a corpus; redirect the output of one text with >")
        return Plan(output, resume, overwrite, workers, scheduler)
    if resume or workers > 1 or scheduler:
        raise InputError(
            "--resume, --workers and --scheduler are for a corpus job; give -o OUT.jsonl"
        )
    if is_corpus(file):
        kind = "Is a directory" if Path(file).is_dir() else "is a corpus"
        raise InputError(f"{file}: {kind}; give -o OUT.jsonl to do each of its records")
    return None


def refuse_for_corpus(**flags: object) -> None:
    for name, given in flags.items():
        if given:
            raise InputError(f"--{name.replace('_', '-')} is for one text, not for a corpus job")


def job_settings(job: object, reader: Reader, *inputs: str) -> dict[str, Any]:
    """All that decides a job's results, apart from its model and its facts."""
    own = {
        name: str(value) for name, value in vars(job).items() if name not in ("threads", "model")
    }
    fields = {name: getattr(reader, name) for name in ("text_field", "id_field", "encoding")}
    return {
        "command": type(job).__name__.lower(),
        "the input": [*map(digest, inputs)],
        **own,
        **fields,
    }


def model_settings(model: str, kind: str) -> dict[str, Any]:
    files = model_files(model, kind)
    digest = digest_of(files, files[0].parent)
    return {f"the {kind if kind in ('reader', 'ranker') else 'model'}": digest}


def finish(counts: Counter[str]) -> None:
    if counts["failed"]:
        raise SystemExit(2)
