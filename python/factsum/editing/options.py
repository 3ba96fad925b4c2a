"""Which kinds of edit are allowed."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Options:
    add: bool
    remove: bool
    update: bool
