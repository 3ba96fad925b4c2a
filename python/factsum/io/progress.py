"""Progress bars and status lines, on standard error."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

Item = TypeVar("Item")

_console = Console(stderr=True, highlight=False, markup=False, emoji=False, soft_wrap=True)


def report(message: str) -> None:
    _console.print(message)


def track(
    items: Iterable[Item], description: str, total: int | None = None, done: int = 0
) -> Iterator[Item]:
    """Yield `items` under a progress bar, which is drawn only on a terminal."""
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=_console, disable=not _console.is_terminal) as bar:
        yield from bar.track(items, total=total, completed=done, description=description)
