"""The processes that torchrun starts. Without it there is one, and nothing here has an effect."""

import atexit
import os
from collections.abc import Sequence

import torch
from torch import distributed


def join(device: str) -> str:
    """Meet the other processes, and return this one's device: with "cuda", a GPU of its own."""
    if int(os.environ.get("WORLD_SIZE", 1)) == 1:
        return device
    if device == "cuda":
        device = f"cuda:{os.environ.get('LOCAL_RANK', 0)}"
    if not distributed.is_initialized():
        distributed.init_process_group("gloo" if device == "cpu" else "cpu:gloo,cuda:nccl")
        atexit.register(distributed.destroy_process_group)
    return device


def count() -> int:
    return distributed.get_world_size() if _joined() else 1


def own() -> int:
    return distributed.get_rank() if _joined() else 0


def wait_for_all() -> None:
    if _joined():
        distributed.all_reduce(torch.zeros(1))


def add_up(weights: Sequence[torch.nn.Parameter], loss: float) -> float:
    """Sum the gradients and the loss over all processes, in one message."""
    if not _joined():
        return loss
    learning = [weight for weight in weights if weight.requires_grad]
    parts = [torch.zeros_like(w) if w.grad is None else w.grad for w in learning]
    used = [float(weight.grad is not None) for weight in learning]
    flat = torch.cat([*(part.flatten() for part in parts), parts[0].new_tensor([*used, loss])])
    distributed.all_reduce(flat)
    *sums, tail = flat.split([*(weight.numel() for weight in learning), len(used) + 1])
    for weight, total, users in zip(learning, sums, tail.tolist(), strict=False):
        weight.grad = total.view_as(weight) if users else None
    return float(tail[-1])


def _joined() -> bool:
    return distributed.is_available() and distributed.is_initialized()
