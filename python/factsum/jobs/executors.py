"""Where chunks run: in this process, in local ones, or on a Dask cluster."""

import collections
import contextlib
import functools
import multiprocessing
import os
import signal
import threading
import uuid
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor

from factsum.errors import FactsumError, InputError, require_extra
from factsum.jobs.work import Item, Job, Outcome, prepare, work

_AHEAD = 2  # chunks in flight for each worker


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
        with opened as (executor, size):
            for chunk in chunks:
                pending.append(executor.submit(functools.partial(work, job, run, chunk)))
                if len(pending) > _AHEAD * max(size, workers):
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
    except (BrokenExecutor, CancelledError) as error:
        cause = str(error) or "the scheduler was lost"
        raise FactsumError(f"the workers stopped ({cause}); go on with --resume") from None


@contextlib.contextmanager
def _processes(count: int) -> Iterator[tuple[Executor, int]]:
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        yield pool, count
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
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """Dask runs a lost worker's chunks again elsewhere."""
    require_extra("cluster", "--scheduler", "distributed")
    import distributed

    try:
        client = distributed.Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        try:
            yield client.get_executor(pure=False), len(client.nthreads())
        except distributed.KilledWorker as error:
            raise BrokenExecutor(str(error)) from None
