"""Files as text: decoding, compression, and writes that are whole or absent."""

import codecs
import contextlib
import gzip
import io
import lzma
import os
import shutil
import sys
import warnings
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, cast

from factsum.errors import FactsumWarning, InputError

PathLike = str | os.PathLike[str]

MOST_BYTES = 256 << 20  # of a file that is read whole, after unpacking, and of one line
NOT_UTF8 = "not valid UTF-8, so it was read as Windows-1252; --encoding names another"

_BOMS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def display_name(path: PathLike) -> str:
    return "standard input" if path == "-" else os.fspath(path)


def format_suffix(path: PathLike) -> str:
    """The lower-case suffix that names a file's format, such as ".jsonl" for "a.jsonl.xz"."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"expected a path, not {type(path).__name__}")
    return Path(Path(path).name.lower().removesuffix(".gz").removesuffix(".xz")).suffix


def _open(path: Path, mode: str, suffix: str) -> IO[bytes]:
    if suffix.lower() == ".xz":
        return cast(IO[bytes], lzma.open(path, mode))
    if suffix.lower() == ".gz":
        return cast(IO[bytes], gzip.open(path, mode))
    return path.open(mode)


@contextlib.contextmanager
def reading(path: PathLike) -> Iterator[IO[bytes]]:
    """Open a plain, .gz or .xz file, or standard input for "-". Failures become InputError."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"expected a path, not {type(path).__name__}")
    try:
        if path == "-":
            yield sys.stdin.buffer
        else:
            with _open(Path(path), "rb", Path(path).suffix) as file:
                yield file
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{display_name(path)}: {cause}") from None


@contextlib.contextmanager
def writing(path: PathLike) -> Iterator[IO[bytes]]:
    """Write a file that appears, or replaces the old one, only once it is complete."""
    target = Path(path).resolve() if Path(path).is_symlink() else Path(path)
    partial = target.with_name(f".{target.name}.{os.getpid()}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with _open(partial, "wb", target.suffix) as file:
            yield file
        with partial.open("rb") as written:
            os.fsync(written.fileno())
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
    except OSError as error:
        raise InputError(f"{target}: cannot write: {error.strerror or error}") from None
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()


def check_outputs(
    outputs: Iterable[PathLike | None], inputs: Iterable[PathLike | None], overwrite: bool
) -> None:
    """Refuse to replace an input or another output at all, and an earlier result unless asked."""
    taken = {Path(path).resolve() for path in inputs if path is not None}
    for output in (Path(path) for path in outputs if path is not None):
        if output.resolve() in taken or (
            output.exists() and any(t.exists() and t.samefile(output) for t in taken)
        ):
            raise InputError(f"{output}: is also an input or another output; choose a new name")
        if output.exists() and not overwrite:
            raise InputError(f"{output}: already exists; pass --overwrite, or choose a new name")
        taken.add(output.resolve())


def read_text(path: PathLike, encoding: str | None = None) -> str:
    """A file's text, with its line ends as they are."""
    return decode(read_bytes(path), display_name(path), encoding)


def rewrite_text(path: PathLike, old: str, new: str, encoding: str | None) -> None:
    """Replace a file whose text is `old`, keeping its encoding and its byte-order mark."""
    data = read_bytes(path)
    named = [encoding] if encoding else []
    for codec in (*named, "utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be", "cp1252"):
        for mark in ("", "\ufeff"):
            with contextlib.suppress(UnicodeError):
                if (mark + old).encode(codec) == data:
                    break
        else:
            continue
        try:
            content = (mark + new).encode(codec)
        except UnicodeEncodeError as error:
            lacking = error.object[error.start]
            raise InputError(
                f"{path}: its encoding, {codec}, has no {lacking!r}; it is unchanged"
            ) from None
        with writing(path) as file:
            file.write(content)
        return
    raise InputError(f"{path}: was changed while it was being edited; it is left as it is")


def read_bytes(path: PathLike) -> bytes:
    with reading(path) as file:
        blocks, size = [], 0
        while size <= MOST_BYTES and (block := file.read(1 << 20)):
            blocks.append(block)
            size += len(block)
    _refuse_size(size, display_name(path))
    return b"".join(blocks)


def read_zipped(path: PathLike) -> bytes:
    """An xlsx or DOCX file, once it is known to unpack to a size that can be held."""
    content = read_bytes(path)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            _refuse_size(sum(member.file_size for member in archive.infolist()), display_name(path))
    except (zipfile.BadZipFile, NotImplementedError) as error:
        raise InputError(f"{display_name(path)}: cut off, encrypted or misnamed: {error}") from None
    return content


def _refuse_size(size: int, name: str) -> None:
    if size > MOST_BYTES:
        raise InputError(
            f"{name}: holds more than {MOST_BYTES >> 20} MB, the limit for a file read whole"
        )


def marked_encoding(data: bytes) -> str | None:
    return next((codec for bom, codec in _BOMS if data.startswith(bom)), None)


def refuse_nul_bytes(data: bytes, name: str) -> None:
    if b"\0" in data:
        raise InputError(
            f"{name}: holds NUL bytes, so it is not plain text; "
            "for UTF-16 without a byte-order mark, pass --encoding utf-16-le"
        )


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """Decode by `encoding`, a byte-order mark, UTF-8, or, with a warning, Windows-1252."""
    if (encoding := encoding or marked_encoding(data)) is None:
        refuse_nul_bytes(data, name)
    try:
        return data.decode(encoding or "utf-8").removeprefix("\ufeff")
    except LookupError:
        raise InputError(f"unknown text encoding {encoding!r}") from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        problem = f"{name}, line {line}: not valid {encoding or 'UTF-8'}"
    if encoding is None:
        with contextlib.suppress(UnicodeDecodeError):
            text = data.decode("cp1252")
            message = f"{name}, line {line}: {NOT_UTF8}"
            warnings.warn(message, FactsumWarning, stacklevel=2)
            return text
    raise InputError(f"{problem}; name its encoding with --encoding")
