"""The `factsum` command. Results go to stdout; progress, warnings and errors to stderr."""

import io
import sys

import typer

from factsum.cli import (
    analyze,
    check,
    edit,
    evaluate,
    facts,
    fix,
    info,
    label,
    make_edits,
    rouge,
    summarize,
    train,
)
from factsum.cli.exits import exit_code

app = typer.Typer(
    help="Summaries and edits that keep text true to its source.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (
    fix.fix,
    summarize.summarize,
    edit.edit,
    check.check,
    facts.facts,
    rouge.rouge,
    label.label,
    analyze.analyze,
    evaluate.evaluate,
    make_edits.make_edits,
    info.info,
):
    app.command()(command)
app.add_typer(train.app, name="train")


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # the same bytes in every locale
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    sys.exit(exit_code(lambda: app(prog_name="factsum")))
