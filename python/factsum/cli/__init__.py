"""The `factsum` command. Results go to stdout; progress, warnings and errors to stderr."""

import atexit
import gc
import importlib
import io
import sys
from collections.abc import Iterable

import typer

from factsum.cli.exits import exit_code

# Each is a module here, with a function of its name or, for a group, an `app`.
COMMANDS = (
    "fix",
    "summarize",
    "edit",
    "check",
    "facts",
    "rouge",
    "label",
    "analyze",
    "evaluate",
    "make-edits",
    "info",
    "train",
)


def build_app(commands: Iterable[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        help="Summaries and edits that keep text true to its source.",
        callback=lambda: None,  # so that a lone command is still called by its name
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    for command in commands:
        name = command.replace("-", "_")
        module = importlib.import_module(f"factsum.cli.{name}")
        if hasattr(module, "app"):
            app.add_typer(module.app, name=command)
        else:
            app.command()(getattr(module, name))
    return app


def main() -> None:
    """Only the command that is asked for is imported; help and mistakes need them all."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # the same bytes in every locale
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    # Imports make many objects and no garbage, and at the end the system frees them all.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    asked = [command for command in COMMANDS if command in sys.argv[1:2]]
    sys.exit(exit_code(lambda: build_app(asked or COMMANDS)(prog_name="factsum")))
