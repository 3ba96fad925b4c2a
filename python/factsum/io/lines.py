"""A text file's lines, read a little at a time."""

import io
import warnings
from collections.abc import Iterator
from typing import IO, cast

from factsum.errors import FactsumWarning, InputError
from factsum.io.files import (
    MOST_BYTES,
    NOT_UTF8,
    USUAL_CODECS,
    PathLike,
    codec_name,
    display_name,
    reading,
    refuse_nul_bytes,
    to_text,
)


def read_lines(path: PathLike, encoding: str | None = None) -> Iterator[str]:
    """Lines with their ends, decoded as `files.decode` does, but one by one."""
    from bs4.dammit import EncodingDetector

    name, warned, number = display_name(path), False, 0
    with reading(path) as file:
        buffered = io.BufferedReader(cast(io.RawIOBase, file))  # only for its peek
        start = buffered.peek(4)[:4]
        if (encoding := EncodingDetector.strip_byte_order_mark(start)[1] or encoding) is None:
            refuse_nul_bytes(start, name)
        try:
            # Latin-1 keeps the bytes as they are, for `to_text`.
            codec = codec_name(encoding or "latin-1")
            text = io.TextIOWrapper(cast(IO[bytes], buffered), codec, newline="")
            for number, line in enumerate(iter(lambda: text.readline(MOST_BYTES + 1), ""), 1):
                if len(line) > MOST_BYTES:
                    raise InputError(f"{name}, line {number}: longer than {MOST_BYTES >> 20} MB")
                if encoding is None and not line.isascii():
                    line, used, _ = to_text(line.encode(codec), name, USUAL_CODECS, number)
                    if used == "cp1252" and not warned:
                        message, warned = f"{name}, line {number}: {NOT_UTF8}", True
                        warnings.warn(message, FactsumWarning, stacklevel=2)
                yield line.removeprefix("\ufeff") if number == 1 else line
        except UnicodeError:
            raise InputError(
                f"{name}, at or after line {number + 1}: not valid {encoding}; "
                "name its encoding with --encoding"
            ) from None
