"""Where chunks run: in this process, in local ones, or on a Dask cluster."""

import collections
import concurrent.futures
import contextlib
import functools
import multiprocessing
import os
import signal
import threading
import time
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor

from factsum.errors import FactsumError, InputError, require_extra
from factsum.io.progress import report
from factsum.jobs.work import Item, Job, Outcome, prepare, work

_AHEAD = 2  # chunks in flight for each worker
_SECONDS_BETWEEN_LOOKS = 2.0  # at how many workers there are
_SECONDS_BETWEEN_WARNINGS = 60

Pool = tuple[Executor, Callable[[], int]]  # with the number of workers that it has now


def outcomes(
    job: Job, chunks: Iterable[Sequence[Item]], workers: int, scheduler: str | None
) -> Iterator[list[Outcome]]:
    """Each chunk's outcomes, in order."""
    run = uuid.uuid4().hex
    if workers == 1 and scheduler is None:
        prepare(job, run)
        yield from (work(job, run, chunk) for chunk in chunks)
        return
    opened = _cluster(scheduler) if scheduler else _processes(workers)
    pending: collections.deque[Future[list[Outcome]]] = collections.deque()
    try:
        with opened as (executor, count):
            size = count()
            for chunk in chunks:
                pending.append(executor.submit(functools.partial(work, job, run, chunk)))
                if len(pending) > _AHEAD * max(size, workers):
                    yield _awaited(pending.popleft(), count, scheduler)
                    size = count()
            while pending:
                yield _awaited(pending.popleft(), count, scheduler)
    except (BrokenExecutor, CancelledError) as error:
        cause = str(error) or "the scheduler was lost"
        raise FactsumError(f"the workers stopped ({cause}); go on with --resume") from None


def _awaited(
    future: Future[list[Outcome]], count: Callable[[], int], scheduler: str | None
) -> list[Outcome]:
    """A cluster with no workers may yet get some, so the job says so and goes on waiting."""
    quiet_until = 0.0
    while scheduler and not future.done():
        concurrent.futures.wait([future], _SECONDS_BETWEEN_LOOKS)
        if not future.done() and time.monotonic() >= quiet_until and not count():
            report(
                f"factsum: warning: the cluster at {scheduler} has no workers; waiting for one. "
                "Start one, or press Ctrl-C and go on later with --resume"
            )
            quiet_until = time.monotonic() + _SECONDS_BETWEEN_WARNINGS
    return future.result()


@contextlib.contextmanager
def _processes(count: int) -> Iterator[Pool]:
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        yield pool, lambda: count
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


@contextlib.contextmanager
def _cluster(address: str) -> Iterator[Pool]:
    """Dask runs a lost worker's chunks again elsewhere."""
    require_extra("cluster", "--scheduler", "distributed")
    import distributed

    try:
        client = distributed.Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None

    def count() -> int:
        try:
            return len(client.nthreads())
        except (OSError, AttributeError):  # a client that has lost its scheduler has None for it
            raise BrokenExecutor from None

    with client:
        try:
            yield client.get_executor(pure=False), count
        except distributed.KilledWorker as error:
            raise BrokenExecutor(str(error)) from None
