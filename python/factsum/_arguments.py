"""Checks of the arguments that many public functions share."""

import numbers
import os
import re
from collections.abc import Iterable, Mapping
from typing import Any

from factsum.errors import DeviceError, InputError

MAX_THREADS = 1024


def positive_int(name: str, value: object) -> int:
    if type(value) is int and value > 0:
        return value
    if isinstance(value, bool) or not isinstance(value, numbers.Integral) or int(value) < 1:
        raise InputError(f"{name} must be a whole number of at least 1, not {value!r}")
    return int(value)


def gpu_number(device: object) -> int | None:
    """None for "cpu", 0 for "cuda", and N for "cuda:N"."""
    if device == "cpu":
        return None
    found = re.fullmatch(r"cuda(?::([0-9]{1,4}))?", device) if isinstance(device, str) else None
    if found is None:
        raise InputError(f"device {device!r} is not available: use 'cpu', 'cuda' or 'cuda:N'")
    return int(found[1] or 0)


def require_cpu(purpose: str, device: object) -> None:
    if gpu_number(device) is not None:
        raise DeviceError(
            f"device {device!r} is not available for {purpose}, which has no CUDA kernel"
        )


def thread_count(threads: int | None) -> int:
    """None means the cores that this process may use."""
    if threads is not None:
        return min(positive_int("threads", threads), MAX_THREADS)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def as_tuple(name: str, items: object) -> tuple[Any, ...]:
    """The items of an ordered collection. A lone string is refused, not read letter by letter."""
    if type(items) is list or type(items) is tuple:
        return tuple(items)
    if isinstance(items, str | bytes | Mapping | set) or not isinstance(items, Iterable):
        raise InputError(f"{name} must be a list, not {type(items).__name__}")
    return tuple(items)


def as_list(name: str, items: object) -> list[Any]:
    """Like `as_tuple`, but a list is not copied."""
    return items if type(items) is list else list(as_tuple(name, items))


def as_strings(name: str, items: object) -> tuple[str, ...]:
    strings = as_tuple(name, items)
    for index, item in enumerate(strings):
        if not isinstance(item, str):
            raise InputError(f"{name}[{index}] must be a string, not {type(item).__name__}")
    return strings


def require_length(name: str, characters: int, most: int) -> None:
    if characters > most:
        raise InputError(
            f"{name} has {characters:,} characters, and the limit is {most:,}; divide it into parts"
        )
