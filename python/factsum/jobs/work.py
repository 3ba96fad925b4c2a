"""What a worker does with a chunk of records."""

import functools
import threading
import warnings
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

from factsum.errors import DeviceError, FactsumWarning, InputError, confined_to


class Item(NamedTuple):
    place: str
    id: Any
    payload: Any  # what the job needs of the record
    error: str | None = None


class Outcome(NamedTuple):
    fields: dict[str, Any]  # the output record; it has "error" if `failure` is set
    failure: str | None = None
    warnings: tuple[str, ...] = ()


Process = Callable[[Sequence[Item]], list[dict[str, Any]]]
WARNING = "\0warning"  # a field for one that is too common to do a whole chunk again for


class Job(Protocol):
    """Settings, hashable and picklable, from which a worker can load what it needs."""

    def __hash__(self) -> int: ...

    def open(self) -> Process: ...


_turn = threading.Lock()  # warnings are caught for a whole process, so its threads take turns


@functools.lru_cache(maxsize=1)
def _opened(job: Job, run: str) -> Process:
    """A worker loads its model once for each run; a later `run` may have new weights."""
    return job.open()


def prepare(job: Job, run: str) -> None:
    with _turn:
        _opened(job, run)


def work(job: Job, run: str, items: Sequence[Item]) -> list[Outcome]:
    """If the chunk fails or warns as a whole, each record is done alone, to show which one did."""
    with _turn:
        process = _opened(job, run)
        sound = [item for item in items if item.error is None]
        together = _attempt(process, sound) if sound else []
        if len(sound) > 1 and (together[0].failure or together[0].warnings):
            together = [_attempt(process, [item])[0] for item in sound]
    done = iter(together)
    return [
        _warned(item, next(done)) if item.error is None else _failed(item, item.error)
        for item in items
    ]


def _warned(item: Item, outcome: Outcome) -> Outcome:
    if message := outcome.fields.pop(WARNING, ""):
        return outcome._replace(warnings=(*outcome.warnings, f"{item.place}: {message}"))
    return outcome


def _attempt(process: Process, items: Sequence[Item]) -> list[Outcome]:
    place = items[0].place
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", FactsumWarning)
        try:
            with confined_to(place):
                results = process(items)
        except DeviceError:
            raise
        except InputError as error:
            cause = str(error).removeprefix(f"{place}: ").removeprefix("fact_lists[0]: ")
            return [_failed(items[0], f"{place}: {cause}")]
    notes = tuple(f"{place}: {w.message}" for w in caught if w.category is FactsumWarning)
    return [Outcome(fields, None, notes) for fields in results]


def _failed(item: Item, message: str) -> Outcome:
    return Outcome({"id": item.id, "error": message}, message)
