"""What `--help` prints. The manual's command reference is made of the same rows."""

import inspect
import shutil
from collections import defaultdict
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args, get_origin

from typer.core import TyperCommand, TyperGroup

_PLACEHOLDERS = {int: "N", float: "NUMBER", Path: "FILE"}
_WIDEST = 100  # columns


class Row(NamedTuple):
    term: str  # such as "--facts FILE"
    text: str
    note: str  # the default, and whether it is required or may be repeated


def sections(command: Any) -> dict[str, list[Row]]:
    """A command's arguments and options, under their headings."""
    signature = inspect.signature(command.callback).parameters
    found = defaultdict(list)
    for own in command.params:
        kind, default = get_args(signature[own.name].annotation)[0], signature[own.name].default
        if type(None) in get_args(kind):
            kind = get_args(kind)[0]
        repeats = get_origin(kind) is list
        kind = get_args(kind)[0] if repeats else kind
        if own.param_type_name == "argument":
            heading, term, notes = "Arguments", _name(own) + "..." * repeats, []
        else:
            heading, term = own.rich_help_panel or "Options", _flags(own, kind)
            notes = ["Required."] * own.required + ["May be repeated."] * repeats
        if isinstance(own.show_default, str):
            notes.append(f"Default: {own.show_default}.")
        elif own.secondary_opts:
            notes.append(f"Default: {(own.opts if default else own.secondary_opts)[0]}.")
        elif not (own.required or default is None or kind is bool):
            notes.append(f"Default: {default}.")
        found[heading].append(Row(term, own.help or "", " ".join(notes)))
    return dict(sorted(found.items(), key=lambda item: item[0] not in ("Arguments", "Options")))


def usage(path: str, command: Any) -> str:
    arguments = [own for own in command.params if own.param_type_name == "argument"]
    rows = zip(arguments, sections(command).get("Arguments", ()), strict=True)
    terms = [row.term if own.required else f"[{row.term}]" for own, row in rows]
    return " ".join([path, *["[OPTIONS]"] * bool(command.params), *terms])


def paragraphs(command: Any) -> list[str]:
    """Its description. An indented paragraph is an example."""
    parts = inspect.cleandoc(command.help or "").split("\n\n")
    return [part if part.startswith(" ") else " ".join(part.split()) for part in parts]


def _name(parameter: Any) -> str:
    return str(parameter.metavar or parameter.name.upper()).removesuffix("...")


def _flags(option: Any, kind: Any) -> str:
    flags = ", ".join([*sorted(option.opts, key=len), *option.secondary_opts])
    if kind is bool:
        return flags
    if get_origin(kind) is Literal:
        return f"{flags} {'|'.join(get_args(kind))}"
    return f"{flags} {option.metavar or _PLACEHOLDERS.get(kind) or _name(option)}"


def _write(formatter: Any, line: str, command: Any, rows: dict[str, list[Row]]) -> None:
    formatter.width = max(50, min(shutil.get_terminal_size().columns - 2, _WIDEST))
    formatter.write(f"Usage: {line}\n")
    for paragraph in paragraphs(command):
        formatter.write_paragraph()
        if paragraph.startswith(" "):
            formatter.write(f"Example:\n  {paragraph.strip()}\n")
        else:
            formatter.write_text(paragraph)
    for heading, own in rows.items():
        with formatter.section(heading):
            formatter.write_dl([(r.term, f"{r.text} {r.note}".strip()) for r in own], col_max=22)


class Command(TyperCommand):
    def format_usage(self, ctx: Any, formatter: Any) -> None:
        formatter.write(f"Usage: {usage(ctx.command_path, self)}\n")

    def format_help(self, ctx: Any, formatter: Any) -> None:
        _write(formatter, usage(ctx.command_path, self), self, sections(self))


class Group(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        rows = [Row(name, paragraphs(own)[0], "") for name, own in self.commands.items()]
        _write(formatter, f"{ctx.command_path} COMMAND ...", self, {"Commands": rows})
        formatter.write(f"\nFor a command's options, run `{ctx.command_path} COMMAND --help`.\n")

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if not args:  # typer would print only the help that it has drawn itself
            print(ctx.get_help())
            ctx.exit(2)
        return super().parse_args(ctx, args)
