"""Opening a reader. The bundled ones stay loaded."""

import functools
import os

from factsum.checking.reader.cascade import Reader
from factsum.errors import ModelError
from factsum.io.files import PathLike
from factsum.models.folder import bundled_models, load_model
from factsum.models.reloading import pinned, reloadable

_bundled_names = functools.cache(bundled_models)


def open_reader(reader: PathLike, threads: int) -> Reader:
    if isinstance(reader, str) and reader in _bundled_names("reader"):
        return _open_bundled(reader, threads, os.environ.get("FACTSUM_ISA"))
    return _open(reader, threads)


@functools.lru_cache(maxsize=3)
def _open_bundled(name: str, threads: int, isa: str | None) -> Reader:
    return _open(name, threads)


def _open(reader: PathLike, threads: int) -> Reader:
    stored = load_model(reader, "reader")
    try:
        return reloadable(
            Reader(stored, threads), open_reader, reader=pinned(reader, "reader"), threads=threads
        )
    except ModelError as error:
        raise ModelError(f"cannot load reader {reader}: {error}") from None
