"""Which batches a run trains on, at which rates, and when it stops to validate."""

import itertools
import random
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from factsum.io.progress import track
from factsum.training.checkpoint import Position

if TYPE_CHECKING:
    from factsum.training.loop import Run, Task

VALIDATIONS_PER_EPOCH = 2
VALIDATIONS_PER_BUDGET = 12


class CountedPlan:
    """A set number of updates, from `epochs` or `steps`."""

    def __init__(self, task: "Task", run: "Run", position: Position) -> None:
        chance, size = random.Random(run.seed), run.batch_size
        batches = [batch for _ in range(run.epochs) for batch in task.batches(size, chance)]
        rounds = run.epochs * VALIDATIONS_PER_EPOCH
        if run.steps:
            epoch = len(batches) // run.epochs
            while len(batches) < run.steps:
                batches += task.batches(size, chance)
            batches, rounds = batches[: run.steps], -(-run.steps * VALIDATIONS_PER_EPOCH // epoch)
        self._run, self._position, self._batches = run, position, batches
        self._validations = {-(-len(batches) * done // rounds) for done in range(1, rounds + 1)}

    def updates(self, shown: bool) -> Iterator[tuple[Sequence[int], float]]:
        """Each batch that is still to come, with its learning rate."""
        done, total = self._position.step, len(self._batches)
        steps = range(done + 1, total + 1)
        for step in track(steps, "Training", total, done) if shown else steps:
            yield self._batches[step - 1], self._run.rate(step, total)

    def milestone(self) -> str | None:
        """How far the run has come, if it is time to validate."""
        step = self._position.step
        return f"step {step:,}/{len(self._batches):,}" if step in self._validations else None


class TimedPlan:
    """As many updates as fit into `minutes`. The rate follows the time spent, not the step."""

    _TICKS = 1200  # that the budget is divided into

    def __init__(self, task: "Task", run: "Run", position: Position) -> None:
        chance = random.Random(run.seed)
        epochs = (task.batches(run.batch_size, chance) for _ in itertools.count())
        self._batches = itertools.islice(itertools.chain.from_iterable(epochs), position.step, None)
        self._run, self._position, self._budget = run, position, 60 * (run.minutes or 0)
        self._validated = self._parts(VALIDATIONS_PER_BUDGET)

    def _parts(self, count: int) -> int:
        """How many of the budget's `count` equal parts are spent."""
        return min(count, int(count * self._position.seconds / self._budget))

    def updates(self, shown: bool) -> Iterator[tuple[Sequence[int], float]]:
        done, total = self._parts(self._TICKS), self._TICKS
        for tick in track(range(done + 1, total + 1), "Training", total, done):
            while self._parts(total) < tick:
                yield next(self._batches), self._run.rate(tick, total)

    def milestone(self) -> str | None:
        if (parts := self._parts(VALIDATIONS_PER_BUDGET)) == self._validated:
            return None
        self._validated = parts
        return f"minute {self._position.seconds / 60:.1f}  step {self._position.step:,}"
