"""Checks of the arguments that many public functions share."""

import numbers
import os
from collections.abc import Iterable, Mapping
from typing import Any

from factsum.errors import InputError

MAX_THREADS = 1024


def positive_int(name: str, value: object) -> int:
    if type(value) is int and value > 0:
        return value
    if isinstance(value, bool) or not isinstance(value, numbers.Integral) or int(value) < 1:
        raise InputError(f"{name} must be a whole number of at least 1, not {value!r}")
    return int(value)


def thread_count(threads: int | None, device: str = "cpu") -> int:
    """How many threads to run on `device`; None means the cores that this process may use."""
    if device != "cpu":
        raise InputError(f"device {device!r} is not available: this build runs on 'cpu' only")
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


def as_strings(name: str, items: object) -> tuple[str, ...]:
    strings = as_tuple(name, items)
    for index, item in enumerate(strings):
        if not isinstance(item, str):
            raise InputError(f"{name}[{index}] must be a string, not {type(item).__name__}")
    return strings
