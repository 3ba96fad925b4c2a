"""A text file's lines, read a little at a time."""

import io
import re
import warnings
from collections.abc import Iterator
from typing import IO, cast

from factsum.errors import FactsumWarning, InputError
from factsum.io.files import (
    MOST_BYTES,
    NOT_UTF8,
    PathLike,
    display_name,
    marked_encoding,
    reading,
    refuse_nul_bytes,
)

_UNDECODED = re.compile("[\udc80-\udcff]")


def read_lines(path: PathLike, encoding: str | None = None) -> Iterator[str]:
    """Lines with their ends, decoded as `files.decode` does, but one by one."""
    name, warned, number = display_name(path), False, 0
    with reading(path) as file:
        buffered = io.BufferedReader(cast(io.RawIOBase, file))  # only for its peek
        start = buffered.peek(4)[:4]
        if (encoding := encoding or marked_encoding(start)) is None:
            refuse_nul_bytes(start, name)
        try:
            errors = "strict" if encoding else "surrogateescape"
            text = io.TextIOWrapper(cast(IO[bytes], buffered), encoding or "utf-8", errors, "")
            for number, line in enumerate(iter(lambda: text.readline(MOST_BYTES + 1), ""), 1):
                if len(line) > MOST_BYTES:
                    raise InputError(f"{name}, line {number}: longer than {MOST_BYTES >> 20} MB")
                if not line.isascii() and encoding is None and _UNDECODED.search(line):
                    line = line.encode("utf-8", errors).decode("cp1252", errors)
                    if not warned:
                        message = f"{name}, line {number}: {NOT_UTF8}"
                        warnings.warn(message, FactsumWarning, stacklevel=2)
                    warned = True
                yield line.removeprefix("\ufeff") if number == 1 else line
        except LookupError:
            raise InputError(f"unknown text encoding {encoding!r}") from None
        except UnicodeError:
            raise InputError(
                f"{name}, at or after line {number + 1}: not valid {encoding}; "
                "name its encoding with --encoding"
            ) from None
