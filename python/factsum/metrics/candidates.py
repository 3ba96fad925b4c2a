"""Sets of a document's sentences, scored against a reference.

A set's score is R: the mean F1 of stemmed ROUGE-1, ROUGE-2 and ROUGE-Lsum, on its sentences in
document order, joined by newlines.
"""

import functools
import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import overload

import numpy as np
from numpy.typing import NDArray

from factsum import _core
from factsum._arguments import as_tuple, positive_int, require_cpu, thread_count
from factsum._gpu import kernels
from factsum.errors import InputError
from factsum.metrics.rouge import Text, as_text

MAX_HELD_BYTES = 2**31  # of a result; sorting it takes as much again
_INTEGERS = (int, np.integer)
MAX_VISITED = 10**11  # about an hour of one core


class IndexSets(Sequence[tuple[int, ...]]):
    """Tuples of sentence numbers, made on demand from `array`, whose rows are padded with -1."""

    def __init__(self, array: NDArray[np.int32]) -> None:
        self.array = array

    def __len__(self) -> int:
        return len(self.array)

    @overload
    def __getitem__(self, index: int) -> tuple[int, ...]: ...
    @overload
    def __getitem__(self, index: slice) -> "IndexSets": ...
    def __getitem__(self, index: int | slice) -> "tuple[int, ...] | IndexSets":
        if isinstance(index, slice):
            return IndexSets(self.array[index])
        return _unpadded(self.array[index].tolist())

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        for first in range(0, len(self), 4096):
            yield from map(_unpadded, self.array[first : first + 4096].tolist())

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, Sequence) else NotImplemented

    def __repr__(self) -> str:
        return repr(list(self[:20])).removesuffix("]") + (", ...]" if len(self) > 20 else "]")


def _unpadded(row: list[int]) -> tuple[int, ...]:
    return tuple(row[: row.index(-1)] if row[-1] < 0 else row)


@dataclass(frozen=True, eq=False)
class Candidates:
    """Scored sets of sentences, best first. Equal scores are in the order of their indices.

    Attributes:
        indices: A sequence with a tuple of sentence numbers for each set. Its `array` is the same
            as one NumPy array, padded with -1.
        scores: Each set's mean F1 of stemmed ROUGE-1, ROUGE-2 and ROUGE-Lsum, from 0 to 1.
    """

    indices: IndexSets
    scores: NDArray[np.float64]

    def __len__(self) -> int:
        return len(self.scores)


@dataclass(frozen=True)
class Oracle:
    """The best set of sentences that a search found.

    Attributes:
        indices: The sentences' numbers, from 0.
        score: The set's mean F1 of stemmed ROUGE-1, ROUGE-2 and ROUGE-Lsum, from 0 to 1.
        optimal: Whether the search proved that no set scores higher.
    """

    indices: tuple[int, ...]
    score: float
    optimal: bool


def candidates(
    sentences: Text,
    reference: Text,
    *,
    sizes: Iterable[int] = (2, 3),
    among: Iterable[int] | None = None,
    top: int | None = None,
    device: str = "cpu",
    threads: int | None = None,
) -> Candidates:
    """Score every set of a document's sentences against a reference summary, and sort them.

    Args:
        sentences: The document: a list of sentences, or a string with one a line.
        reference: The reference summary, in the same form.
        sizes: How many sentences a set may have.
        among: The numbers of the sentences that sets are made of. By default, all.
        top: Keep only this many of the best. Memory then does not grow with the number of sets.
        device: "cpu", or "cuda" or "cuda:N" for a GPU.
        threads: How many threads to use. By default, one for each core that the process may use.
    """
    request = _request(sentences, reference, _as_sizes(sizes), among, _as_top(top))
    ((members, scores),) = kernels(device).candidates([request], thread_count(threads))
    return Candidates(IndexSets(members), scores)


def candidates_batch(
    documents: Iterable[Text],
    references: Iterable[Text],
    *,
    sizes: Iterable[int] = (2, 3),
    among: Iterable[Iterable[int] | None] | None = None,
    top: int | None = None,
    device: str = "cpu",
    threads: int | None = None,
) -> list[Candidates]:
    """Do what `candidates` does for many documents, and faster.

    Threads take whole documents, and on a GPU many documents share a launch.

    Args:
        documents: The documents. Each is a list of sentences, or a string with one a line.
        references: The reference summary of each document.
        sizes: How many sentences a set may have.
        among: For each document, the numbers of the sentences to use, or None for all.
        top: Keep only this many of each document's best sets.
        device: "cpu", or "cuda" or "cuda:N" for a GPU.
        threads: How many threads to use. By default, one for each core that the process may use.
    """
    sources, summaries = as_tuple("documents", documents), as_tuple("references", references)
    pools = (None,) * len(sources) if among is None else as_tuple("among", among)
    for name, items in (("references", summaries), ("pools in among", pools)):
        if len(items) != len(sources):
            raise InputError(f"{len(sources)} documents but {len(items)} {name}")
    sizes = _as_sizes(sizes)
    jobs = zip(range(len(sources)), sources, summaries, itertools.repeat(sizes), pools)
    return score_pools(jobs, _as_top(top), device, thread_count(threads))


def score_pools(
    jobs: Iterable[tuple[str | int, Text, Text, tuple[int, ...], Iterable[int] | None]],
    top: int | None,
    device: str,
    threads: int,
) -> list[Candidates]:
    """A job is a name or index for messages, then sentences, reference, sorted sizes and pool."""
    requests = []
    for name, sentences, reference, sizes, among in jobs:
        try:
            requests.append(_request(sentences, reference, sizes, among, top))
        except InputError as error:
            name = f"documents[{name}]" if isinstance(name, int) else name
            raise InputError(f"{name}: {error}") from None
    if (held := sum(r[4] * (8 + 4 * r[3][-1]) for r in requests if r[3])) > 4 * MAX_HELD_BYTES:
        raise InputError(
            f"the candidates of {len(requests):,} documents need {held / 2**30:,.0f} GiB, which is "
            "too much: pass a smaller top=, or fewer documents"
        )
    found = kernels(device).candidates(requests, threads)
    return [Candidates(IndexSets(members), scores) for members, scores in found]


def _request(
    sentences: Text,
    reference: Text,
    sizes: tuple[int, ...],
    among: Iterable[int] | None,
    top: int | None,
) -> tuple[Sequence[str], list[int], str, tuple[int, ...], int]:
    source = _as_sentences(sentences)
    pool = [] if among is None else _as_pool(among, len(source))
    wanted, held = _plan(len(source if among is None else pool), sizes, top)
    return (
        source if among is None or pool else (),
        pool,
        as_text("reference", reference),
        wanted,
        held,
    )


@functools.lru_cache(maxsize=256)
def _plan(sentences: int, sizes: tuple[int, ...], top: int | None) -> tuple[tuple[int, ...], int]:
    """The sizes that can be had, and the number of candidates to hold."""
    wanted = tuple(size for size in sizes if size <= sentences)
    count = sum(math.comb(sentences, size) for size in wanted)
    held = min(count, top or count)
    if count > MAX_VISITED or (count and held * (8 + 4 * wanted[-1]) > MAX_HELD_BYTES):
        amount = f"{count:,}" if count < 10**30 else f"about 10^{math.log10(count):.0f}"
        remedy = "call oracle() for the best one" if count > MAX_VISITED else "pass a smaller top="
        raise InputError(
            f"{sentences} sentences make {amount} candidates, which is too many: "
            f"prune them with among=, or {remedy}"
        )
    return wanted, held


def _as_sizes(sizes: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted({positive_int("a size", size) for size in as_tuple("sizes", sizes)}))


def _as_top(top: int | None) -> int | None:
    return None if top is None else positive_int("top", top)


def oracle(
    sentences: Text,
    reference: Text,
    *,
    max_sentences: int = 3,
    method: str = "exact",
    budget: int = 500_000_000,
    device: str = "cpu",
    threads: int | None = None,
) -> Oracle:
    """Find the set of a document's sentences that scores highest against a reference summary.

    The set is empty if no word of the document is in the reference.

    Args:
        sentences: The document: a list of sentences, or a string with one a line.
        reference: The reference summary, in the same form.
        max_sentences: The most sentences that the set may have.
        method: "exact" is a branch-and-bound search. "greedy" adds the most helpful sentence until
            none helps, and proves nothing.
        budget: After this many sets, the exact search returns its best so far, as not `optimal`.
        device: Only "cpu" is accepted, since this has no GPU kernel.
        threads: How many threads to use. By default, one for each core that the process may use.
    """
    if method not in ("exact", "greedy"):
        raise InputError(f"method must be 'exact' or 'greedy', not {method!r}")
    require_cpu("oracle()", device)
    thread_count(threads)
    source = _as_sentences(sentences)
    indices, score, optimal = _core.oracle(
        source,
        as_text("reference", reference),
        min(positive_int("max_sentences", max_sentences), len(source)),
        method == "exact",
        min(positive_int("budget", budget), 2**62),
    )
    return Oracle(tuple(indices), score, optimal)


def _as_sentences(sentences: Text) -> Sequence[str]:
    if isinstance(sentences, str):
        return sentences.removesuffix("\n").split("\n") if sentences else []
    # The kernel checks the items that it reads; touching the others would cost more than it does.
    return sentences if type(sentences) is list else as_tuple("sentences", sentences)


def _as_pool(among: Iterable[int], count: int) -> list[int]:
    pool = among if type(among) is list or isinstance(among, set) else as_tuple("among", among)
    last = -1
    for index in pool:  # most pools are in order already
        if type(index) is not int or index <= last:
            break
        last = index
    else:
        if last < count:
            return list(pool)
    for index in pool:
        if not (isinstance(index, _INTEGERS) and 0 <= index < count):
            raise InputError(f"among holds {index!r}, but there are {count} sentences, from 0")
    return sorted(set(map(int, pool)))
