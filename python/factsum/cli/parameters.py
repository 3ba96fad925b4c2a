"""Typer's `Option` and `Argument` as plain records, so that a command loads without typer."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any, get_args


class Parameter:
    def __init__(self, *flags: str, **settings: Any) -> None:
        self.flags, self.settings = flags, settings


class Option(Parameter):
    pass


class Argument(Parameter):
    pass


def for_typer(command: Callable[..., None]) -> Callable[..., None]:
    """The same function, annotated with typer's own."""
    import typer

    def translated(parameter: inspect.Parameter) -> inspect.Parameter:
        kind, own = get_args(parameter.annotation)
        if not isinstance(own, Parameter):
            return parameter
        make: Any = typer.Option if isinstance(own, Option) else typer.Argument
        return parameter.replace(annotation=Annotated[kind, make(*own.flags, **own.settings)])

    @functools.wraps(command)
    def call(**arguments: Any) -> None:
        command(**arguments)

    parameters = [*map(translated, inspect.signature(command, eval_str=True).parameters.values())]
    vars(call)["__signature__"] = inspect.Signature(parameters)
    call.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return call
