"""The exceptions and the warning that factsum raises."""

import contextlib
import importlib.util
from collections.abc import Iterator


class FactsumError(Exception):
    """The base of every error that factsum raises on purpose."""


class InputError(FactsumError, ValueError):
    """An argument, a file or a record cannot be used; the message names the cause."""


class ModelError(InputError):
    """A model cannot be found or opened."""


class DeviceError(InputError):
    """A GPU was asked for, and is absent or has failed."""


class MissingExtraError(FactsumError, ImportError):
    """An optional dependency is not installed; the message has the install command."""


class FactsumWarning(UserWarning):
    """A result was produced, but may not be what the caller expects."""


@contextlib.contextmanager
def confined_to(place: str) -> Iterator[None]:
    """Make an unforeseen failure that of one record or file, so that the others can be done."""
    try:
        yield
    except (FactsumError, FactsumWarning, KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except BaseException as error:  # a panic in a Rust library is no Exception
        cause = f"{type(error).__name__}: {error}"
        raise InputError(f"{place}: internal error ({cause:.300}); please report it") from error


def require_extra(extra: str, purpose: str, *modules: str) -> None:
    """Raise unless these modules of an extra can be imported."""
    for module in modules:
        if importlib.util.find_spec(module) is None:
            raise MissingExtraError(
                f"{purpose} needs {module}, which is not installed; "
                f'in the factsum source folder, run: pip install ".[{extra}]"'
            )


def require_torch(purpose: str, *also: str) -> None:
    require_extra("torch", purpose, "torch", *also)
