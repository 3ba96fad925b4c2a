"""Reads a plain command line without typer, which takes longer to load than a summary to make.

Help, every mistake and every unusual form are left to typer.
"""

import inspect
import math
import re
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple, get_args, get_origin

from factsum.cli.parameters import Argument, Parameter

_NUMBERS = {int: "[0-9]{1,18}", float: r"[0-9]{0,18}\.?[0-9]{1,18}"}
_UNDERSTOOD = {"min", "max", "help", "metavar", "show_default", "rich_help_panel"}


class _NotPlainError(Exception):
    pass


class _Slot(NamedTuple):
    name: str
    kind: Any  # of one value
    repeats: bool
    own: Parameter

    @classmethod
    def of(cls, parameter: inspect.Parameter) -> "_Slot":
        kind, own = get_args(parameter.annotation)
        if not isinstance(own, Parameter) or not own.settings.keys() <= _UNDERSTOOD:
            raise _NotPlainError
        if type(None) in get_args(kind):
            kind = get_args(kind)[0]
        repeats = get_origin(kind) is list
        return cls(parameter.name, get_args(kind)[0] if repeats else kind, repeats, own)

    def flags(self) -> dict[str, bool]:
        """Each flag, and what it sets a switch to."""
        if self.own.flags:
            return dict.fromkeys(self.own.flags, True)
        name = self.name.replace("_", "-")
        return {f"--{name}": True} | ({f"--no-{name}": False} if self.kind is bool else {})

    def value(self, word: str) -> Any:
        if self.kind is str or (get_origin(self.kind) is Literal and word in get_args(self.kind)):
            return word
        if self.kind in _NUMBERS and re.fullmatch(_NUMBERS[self.kind], word):
            number, limits = self.kind(word), self.own.settings
            if limits.get("min", 0) <= number <= limits.get("max", math.inf):
                return number
        raise _NotPlainError


def plain_arguments(command: Callable[..., None], words: Sequence[str]) -> dict[str, Any] | None:
    """The arguments that `words` give to the command; None if typer must read them."""
    signature = inspect.signature(command, eval_str=True)
    try:
        given = _read([*map(_Slot.of, signature.parameters.values())], words)
    except _NotPlainError:
        return None
    required = {name for name, own in signature.parameters.items() if own.default is own.empty}
    return given if required <= given.keys() else None


def _read(slots: list[_Slot], words: Sequence[str]) -> dict[str, Any]:
    places = [slot for slot in slots if isinstance(slot.own, Argument)]
    options = {flag: slot for slot in slots if slot not in places for flag in slot.flags()}
    if len(places) != 1 or not all(word.isprintable() for word in words):
        raise _NotPlainError
    given: dict[str, Any] = {}
    rest = iter(words)
    for word in rest:
        flag, equals, text = word.partition("=") if word.startswith("--") else (word, "", "")
        if word == "-" or not word.startswith("-"):
            slot, value = places[0], places[0].value(word)
        elif flag not in options:
            raise _NotPlainError
        elif (slot := options[flag]).kind is bool and not equals:
            value = slot.flags()[flag]
        elif (following := text if equals else next(rest, None)) is not None:
            value = slot.value(following)
        else:
            raise _NotPlainError
        if slot.repeats:
            given.setdefault(slot.name, []).append(value)
        elif slot.name in given:
            raise _NotPlainError
        else:
            given[slot.name] = value
    return given
