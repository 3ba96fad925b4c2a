"""The exceptions and the warning that factsum raises."""

import importlib.util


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
