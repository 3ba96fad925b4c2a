"""How a command ends. Exit 1 is for findings alone, so every failure must have another code."""

import contextlib
import os
import sys
import warnings
from collections.abc import Callable

from factsum.errors import FactsumError
from factsum.io.progress import printable

_FAILED, _INTERRUPTED, _PIPE_CLOSED = 2, 130, 141  # the last two as a shell gives them


def exit_code(command: Callable[[], object]) -> int | str | None:
    """Run a command, with its warnings and its failure as lines on standard error."""
    try:
        with warnings.catch_warnings():
            warnings.showwarning = _show_warning
            return _run(command)
    except (KeyboardInterrupt, EOFError):
        return _INTERRUPTED
    except BrokenPipeError:
        return _PIPE_CLOSED
    except BaseException as error:  # a panic in a Rust library is no Exception
        with contextlib.suppress(OSError):
            print(printable(_message(error)), file=sys.stderr)
        return _FAILED
    finally:
        _drop_unwritable()


def _run(command: Callable[[], object]) -> int | str | None:
    code: int | str | None = 0
    try:
        command()
    except SystemExit as stop:  # typer and rich turn these two into exit 1
        if isinstance(stop.__context__, BrokenPipeError):
            return _PIPE_CLOSED
        typer = sys.modules.get("typer")
        code = _INTERRUPTED if typer and isinstance(stop.__context__, typer.Abort) else stop.code
    if sys.stdout:
        sys.stdout.flush()
    return code


def _message(error: BaseException) -> str:
    if isinstance(error, FactsumError):
        return f"factsum: error: {error}"
    if isinstance(error, MemoryError):
        return "factsum: error: out of memory"
    if isinstance(error, OSError) and error.strerror:
        place = f"{error.filename}: " if error.filename else ""
        return f"factsum: error: {place}{error.strerror}"
    import traceback

    trace = "".join(traceback.format_exception(error))
    return f"{trace}factsum: internal error: please report it, with the lines above"


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    print(f"factsum: warning: {printable(str(message))}", file=sys.stderr)


def _drop_unwritable() -> None:
    """Or Python would try the same bytes again as it ends, and change the exit code."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
