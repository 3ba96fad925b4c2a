"""Run a job over a corpus."""

import itertools
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import factsum
from factsum._arguments import thread_count
from factsum.errors import InputError, confined_to
from factsum.io.files import check_outputs
from factsum.io.progress import is_terminal, report, track
from factsum.jobs.output import Output
from factsum.jobs.records import Record, UntilFault, key_for, would_read
from factsum.jobs.work import Item, Job

_CHUNK = 128  # records
_CHUNK_CHARACTERS = 2 << 20
_SECONDS_BETWEEN_LINES = 30  # of progress, where there is no terminal for a bar


@dataclass(frozen=True)
class Plan:
    """Where a job's results go, and how it runs. None of this changes a result."""

    output: Path
    resume: bool = False
    overwrite: bool = False
    workers: int = 1
    scheduler: str | None = None

    def check(self, inputs: Sequence[str | None], also: Path | None = None) -> None:
        """Refuse, before any slow work, what would lose or mix results."""
        if self.output.is_dir():
            raise InputError(f"{self.output}: is a folder; name a JSONL file")
        for folder in (Path(path) for path in inputs if path and path != "-"):
            for output in filter(None, (self.output, also)):
                if folder.is_dir() and would_read(folder, output):
                    raise InputError(f"{output}: is also an input, in {folder}; choose a new name")
        self.check_all([self.output, also], inputs)

    def check_all(self, outputs: Sequence[Path | None], inputs: Sequence[str | None]) -> None:
        if self.resume and self.overwrite:
            raise InputError("--resume keeps the output and --overwrite replaces it; give only one")
        if self.resume and any(path == "-" or (path and Path(path).is_fifo()) for path in inputs):
            raise InputError("--resume must read its input again, so it cannot take a pipe")
        check_outputs(outputs, inputs, self.overwrite or self.resume)

    def threads(self, given: int | None) -> int | None:
        """For each worker: local ones share the cores."""
        return given or (None if self.scheduler else max(1, thread_count(None) // self.workers))


def run_job(
    job: Job,
    records: Iterable[Record],
    prepare: Callable[[Record], Any],
    plan: Plan,
    settings: dict[str, Any],
    *,
    id_field: str = "id",
    tally: Callable[[dict[str, Any]], Iterable[str]] = lambda fields: (),
    name: str | None = None,
) -> Counter[str]:
    """Write the output, and count its "records", the "failed" ones, and whatever `tally` names.

    `prepare` makes a record's payload, here in the driver. `settings` are all that decides the
    results; those whose name starts with "the" are digests. If the output is only a step, `name`
    stands for the job in messages.
    """
    from factsum.jobs.executors import outcomes  # which imports multiprocessing

    output = Output(plan.output, settings | {"factsum": factsum.__version__}, plan.resume)
    done = output.counts["records"]
    if done:
        report(f"{name or plan.output}: going on after {done:,} records")
    readable = UntilFault(records)
    numbered = track(itertools.islice(enumerate(readable, 1), done, None), "Records", None, done)
    chunks, shown = _chunks(numbered, prepare, id_field), time.monotonic()
    wrote = False
    for chunk in outcomes(job, chunks, plan.workers, plan.scheduler):
        counts = Counter(records=len(chunk))
        for outcome in chunk:
            counts.update(["failed"] if outcome.failure else tally(outcome.fields))
            for message in outcome.warnings:
                report(f"factsum: warning: {message}")
            if outcome.failure:
                report(f"factsum: error: {outcome.failure}")
        output.append([outcome.fields for outcome in chunk], counts)
        wrote = True
        if not is_terminal() and time.monotonic() - shown > _SECONDS_BETWEEN_LINES:
            report(f"{output.counts['records']:,} records done")
            shown = time.monotonic()
    if readable.fault:
        kept = output.counts["records"]
        note = (
            f"; the {kept:,} records before that are in {plan.output}" if kept and not name else ""
        )
        raise InputError(f"{readable.fault}{note}")
    if not wrote and not done:
        output.append([], Counter())
    total, failed = output.counts["records"], output.counts["failed"]
    failures = f'; {failed:,} could not be done, and have an "error" field' if failed else ""
    if name is None:
        report(f"{total:,} record{'s' * (total != 1)} written to {plan.output}{failures}")
    return output.counts


def _chunks(
    numbered: Iterable[tuple[int, Record]], prepare: Callable[[Record], Any], id_field: str
) -> Iterator[list[Item]]:
    """They depend only on the records, so a resumed job cuts them where an unbroken one does."""
    chunk: list[Item] = []
    size = 0
    for number, record in numbered:
        identity = record.fields.get(key_for(record.fields, id_field), number)
        try:
            with confined_to(record.place):
                payload, error = (None if record.error else prepare(record)), record.error
        except InputError as problem:
            payload, error = None, str(problem)
        chunk.append(Item(record.place, identity, payload, error))
        size += sum(map(_length, record.fields.values()))
        if len(chunk) == _CHUNK or size > _CHUNK_CHARACTERS:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def _length(value: object) -> int:
    items = value if isinstance(value, list) else [value]
    return sum(len(item) for item in items if isinstance(item, str))
