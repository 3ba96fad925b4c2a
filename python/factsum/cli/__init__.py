"""The `factsum` command. Results go to stdout; progress, warnings and errors to stderr."""

import atexit
import gc
import importlib
import inspect
import io
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from factsum.cli.exits import exit_code
from factsum.cli.parameters import for_typer
from factsum.cli.plain_lines import plain_arguments

if TYPE_CHECKING:
    import typer

# Each is a module here, with a function of its name or, for a group, an `app`.
COMMANDS = (
    "fix",
    "check",
    "edit",
    "summarize",
    "facts",
    "rouge",
    "label",
    "analyze",
    "evaluate",
    "make-edits",
    "info",
    "train",
)


def _load(command: str) -> Any:
    name = command.replace("-", "_")
    module = importlib.import_module(f"factsum.cli.{name}")
    return getattr(module, "app" if hasattr(module, "app") else name)


def build_app(commands: Iterable[str] = COMMANDS) -> "typer.Typer":
    import typer

    from factsum.cli.help import Command, Group

    app = typer.Typer(
        cls=Group,
        help="Keep text true to its source: fix its stale values, edit it, or summarize it.",
        callback=lambda: None,  # so that a lone command is still called by its name
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    for command in commands:
        if isinstance(found := _load(command), typer.Typer):
            for own in found.registered_commands:
                own.callback, own.cls = own.callback and for_typer(own.callback), Command
            app.add_typer(found, name=command, cls=Group)
        else:
            app.command(cls=Command)(for_typer(found))
    return app


def _run(words: list[str]) -> None:
    """Only the command that is asked for is imported; help and mistakes need them all."""
    asked = [command for command in COMMANDS if command in words[:1]]
    found = _load(asked[0]) if asked else None
    if inspect.isfunction(found) and (given := plain_arguments(found, words[1:])) is not None:
        found(**given)
    else:
        build_app(asked or COMMANDS)(prog_name="factsum")


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # the same bytes in every locale
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    # Imports make many objects and no garbage, and at the end the system frees them all.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    sys.exit(exit_code(lambda: _run(sys.argv[1:])))
