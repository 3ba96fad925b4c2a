"""Progress bars and status lines, on standard error."""

import functools
import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from rich.console import Console

Item = TypeVar("Item")

_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202d\u202e]|\r(?!\n)")


@functools.cache
def _console() -> "Console":
    from rich.console import Console

    return Console(stderr=True, highlight=False, markup=False, emoji=False, soft_wrap=True)


def report(message: str) -> None:
    _console().print(printable(message))


def is_terminal() -> bool:
    return _console().is_terminal


def printable(text: str) -> str:
    """With control characters spelled out, so that a terminal shows them and does not obey them."""
    return _CONTROL.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def track(
    items: Iterable[Item], description: str, total: int | None = None, done: int = 0
) -> Iterator[Item]:
    """Yield `items` under a progress bar, which is drawn only on a terminal."""
    from rich.markup import escape
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=_console(), disable=not is_terminal()) as bar:
        shown = escape(printable(description))  # it may be a file's name
        yield from bar.track(items, total=total, completed=done, description=shown)
