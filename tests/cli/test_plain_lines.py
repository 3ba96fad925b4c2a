"""What is read without typer must be what typer would have read."""

import functools
import inspect
import random

import pytest
import typer

from factsum.cli import COMMANDS, _load
from factsum.cli.parameters import for_typer
from factsum.cli.plain_lines import plain_arguments

VALUES = ["a.txt", "-", "", "0", "1", "007", "-3", "0.5", ".5", "1e3", "٣", "json", "point", "a=b"]


def by_typer(command):
    """Typer's flags for the command, and a function from words to the arguments it passes."""
    app, passed = typer.Typer(add_completion=False), {}
    app.command()(for_typer(functools.wraps(command)(lambda **given: passed.update(given))))
    parser = typer.main.get_command(app)

    def read(words):
        passed.clear()
        parser.main(words, standalone_mode=False)
        return passed

    return [flag for own in parser.params for flag in (*own.opts, *own.secondary_opts)], read


@pytest.mark.parametrize("name", [name for name in COMMANDS if name != "train"])
def test_a_plain_line_gives_what_typer_gives(name):
    command, chance = _load(name), random.Random(0)
    flags, read = by_typer(command)
    defaults = {key: own.default for key, own in inspect.signature(command).parameters.items()}
    plain = 0
    for _ in range(300):
        parts = [["a.txt"]] * chance.choice([0, 1, 1, 2])
        for flag in chance.choices([*flags, "--", "--help"], k=chance.randrange(3)):
            value = chance.choice(VALUES)
            parts.append(chance.choice([[flag], [flag, value], [f"{flag}={value}"]]))
        chance.shuffle(parts)
        words = [word for part in parts for word in part]
        if (given := plain_arguments(command, words)) is not None:
            plain += 1
            assert repr(sorted((defaults | given).items())) == repr(sorted(read(words).items()))
    assert plain > 20 or name not in ("fix", "check", "edit", "summarize")
