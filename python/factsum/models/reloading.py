"""A loaded model goes to another process as the call that loads it, not as its weights."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any, SupportsIndex, TypeVar

from factsum.errors import ModelError
from factsum.io.files import PathLike
from factsum.models.folder import CONFIG, bundled_models

Loaded = TypeVar("Loaded", bound="Reloadable")
Options = tuple[tuple[str, object], ...]
Stamps = tuple[tuple[Path, int | None], ...]  # each folder, and when it was saved


class Reloadable:
    _call: tuple[Callable[..., Any], Options, Stamps] | None = None

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        return (_reload, self._call) if self._call else super().__reduce_ex__(protocol)


def reloadable(model: Loaded, load: Callable[..., Loaded], /, **options: object) -> Loaded:
    """Note the call that gave `model`. The names in it must have been through `pinned`."""
    stamps = tuple((own, _saved(own)) for own in options.values() if isinstance(own, Path))
    model._call = load, tuple(options.items()), stamps
    return model


def pinned(model: PathLike, kind: str) -> PathLike:
    """A name that means the same in any working directory."""
    is_folder = model not in bundled_models(kind) and Path(model).is_dir()
    return Path(model).resolve() if is_folder else model


def _saved(folder: Path) -> int | None:
    return (folder / CONFIG).stat().st_mtime_ns if (folder / CONFIG).exists() else None


@functools.lru_cache(maxsize=4)  # a pool sends the model again with each task
def _reload(load: Callable[..., Loaded], options: Options, stamps: Stamps) -> Loaded:
    for folder, saved in stamps:
        if _saved(folder) != saved:
            raise ModelError(f"{folder}: has changed or gone since it was loaded; load it again")
    return load(**dict(options))
