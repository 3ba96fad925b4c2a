"""Train a network with validation, keep its best weights, and resume exactly after a stop."""

import math
import random
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Protocol

import torch

from factsum.errors import FactsumError, InputError
from factsum.io.progress import report
from factsum.models.folder import StoredModel, Tensors
from factsum.training import checkpoint, ranks
from factsum.training.devices import torch_device
from factsum.training.plans import CountedPlan, TimedPlan

CHECKPOINT_SECONDS = 120
WARM_UP = 0.02  # of all steps; the rate then falls linearly to zero
GRADIENT_LIMIT = 5.0


@dataclass(frozen=True)
class Run:
    folder: Path
    epochs: int
    learning_rate: float
    batch_size: int
    seed: int
    threads: int
    resume: bool
    device: str = "cpu"
    warm_up: int | None = None  # steps; it selects MatchSum's schedule, and Adam without AMSGrad
    micro_batch: int | None = None  # examples in memory at once; their gradients are added up
    steps: int | None = None  # updates in all; it takes the place of `epochs`
    minutes: float | None = None  # of processor time for updates; it takes the place of both

    def __post_init__(self) -> None:
        object.__setattr__(self, "device", ranks.join(self.device))

    def rate(self, step: int, total: int) -> float:
        if self.warm_up is None:
            return self.learning_rate * min(step / (WARM_UP * total), (total + 1 - step) / total)
        return self.learning_rate * min(math.pow(step, -0.5), step * math.pow(self.warm_up, -1.5))

    def prepare(self) -> None:
        """Check the folder before any slow work, and make what follows repeatable."""
        if not 0 < self.learning_rate < 1:
            raise InputError(f"the learning rate must lie between 0 and 1: {self.learning_rate}")
        if self.minutes is not None:
            if not 0 < self.minutes < math.inf:
                raise InputError(f"--minutes must be above 0: {self.minutes}")
            if self.steps or ranks.count() > 1:
                raise InputError("--minutes cannot go with --steps, or with several processes")
        if self.resume and not (self.folder / checkpoint.FILE_NAME).exists():
            raise InputError(f"{self.folder}: there is no checkpoint to resume from")
        occupied = self.folder.is_file() or (self.folder.is_dir() and any(self.folder.iterdir()))
        if occupied and not self.resume:
            raise InputError(
                f"{self.folder}: already in use; pass --resume, or choose a new folder"
            )
        if torch_device(self.device).type == "cuda":
            torch.set_float32_matmul_precision("high")
        ranks.wait_for_all()  # before the first of them writes to the folder
        torch.set_num_threads(self.threads)
        torch.set_flush_denormal(True)
        torch.manual_seed(self.seed)


class Task(Protocol):
    @property
    def network(self) -> torch.nn.Module: ...

    @property
    def fingerprint(self) -> str:
        """A digest of the data and of the network's sizes."""

    @property
    def paces(self) -> Mapping[str, float]:
        """Factors on the learning rate, for the weights that have one."""

    def batches(self, size: int, chance: random.Random) -> Sequence[Sequence[int]]:
        """One epoch, as lists of example numbers."""

    def loss(self, batch: Sequence[int], chance: random.Random) -> torch.Tensor: ...

    def export(self) -> StoredModel: ...

    def validate(self, model: StoredModel) -> dict[str, float]:
        """Scores on the validation data. The first, the higher the better, picks the weights."""


def stored_tensors(network: torch.nn.Module) -> Tensors:
    """The weights as a model folder holds them: rounded to float16."""
    return {
        name: value.cpu().half().float().numpy() for name, value in network.state_dict().items()
    }


def fit(task: Task, run: Run) -> None:
    """Train `task.network`, leaving the best model and a checkpoint in `run.folder`."""
    network, path = task.network.to(torch_device(run.device)), run.folder / checkpoint.FILE_NAME
    groups = [
        {"params": [weight], "pace": task.paces.get(name, 1.0)}
        for name, weight in network.named_parameters()
    ]
    optimizer = torch.optim.Adam(groups, run.learning_rate, amsgrad=run.warm_up is None, fused=True)
    settings: dict[str, Any] = {
        name: getattr(run, name)
        for name in ("epochs", "learning_rate", "batch_size", "seed", "warm_up", "steps", "minutes")
    } | {"the digest of data and sizes": task.fingerprint, "the number of processes": ranks.count()}
    position = checkpoint.Position(settings)
    if run.resume:
        position = checkpoint.restore(path, network, optimizer, settings)

    leads = ranks.own() == 0  # the others only work out gradients
    if leads:
        untrained = run.epochs == 0 and f"untrained  {_validate(task, run.folder, position)}"
        report(untrained or f"checkpoints go to {path}")
    losses, saved = [], time.monotonic()
    plan = (TimedPlan if run.minutes else CountedPlan)(task, run, position)
    for batch, rate in plan.updates(shown=leads):
        step, start = position.step + 1, time.process_time()
        for group in optimizer.param_groups:
            group["lr"] = rate * group["pace"]
        network.train()
        optimizer.zero_grad()
        loss = _backward(task, batch, run, step)
        if not math.isfinite(loss):
            raise FactsumError(f"the loss diverged at step {step}; use a lower learning rate")
        torch.nn.utils.clip_grad_norm_(network.parameters(), GRADIENT_LIMIT)
        optimizer.step()
        losses.append(loss)
        position.step = step
        if run.minutes:
            position.seconds += time.process_time() - start
        if not leads:
            continue
        if milestone := plan.milestone():
            line = _validate(task, run.folder, position)
            report(f"{milestone}  loss {sum(losses) / len(losses):.4f}  {line}")
            losses = []
        if milestone or time.monotonic() - saved > CHECKPOINT_SECONDS:
            checkpoint.save(path, network, optimizer, position)
            saved = time.monotonic()
    ranks.wait_for_all()


def _backward(task: Task, batch: Sequence[int], run: Run, step: int) -> float:
    """Each process takes its share of the batch, and all end with the whole batch's gradient."""
    chance, share = random.Random(f"{run.seed}/{step}"), batch[ranks.own() :: ranks.count()]
    if ranks.count() > 1:  # a checkpoint holds only the first process's random state
        chance = random.Random(f"{run.seed}/{step}/{ranks.own()}")
        torch.manual_seed(chance.getrandbits(63))
    size, total = run.micro_batch or len(batch), 0.0
    for first in range(0, len(share), size):
        part = share[first : first + size]
        loss = task.loss(part, chance) * (len(part) / len(batch))
        loss.backward()
        total += loss.item()
    return ranks.add_up(list(task.network.parameters()), total)


def _validate(task: Task, folder: Path, position: checkpoint.Position) -> str:
    """Score the weights, save them if they are the best so far, and describe the scores."""
    model = task.export()
    scores = task.validate(model)
    line = "  ".join(f"{name} {value:.2f}" for name, value in scores.items())
    score = next(iter(scores.values()))
    if position.best is not None and score <= position.best:
        return line
    position.best = score
    rounded = {name: round(value, 2) for name, value in scores.items()}
    replace(model, config=model.config | {"validation": rounded}).save(folder)
    return f"{line}  (saved)"
