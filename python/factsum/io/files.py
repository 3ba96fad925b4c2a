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
import zlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import IO, NamedTuple, cast

from factsum.errors import FactsumWarning, InputError

PathLike = str | os.PathLike[str]

MOST_BYTES = 256 << 20  # of a file that is read whole, after unpacking, and of one line
NOT_UTF8 = "not valid UTF-8, so it was read as Windows-1252; --encoding names another"
USUAL_CODECS = ("utf-8", "cp1252")


class Decoded(NamedTuple):
    text: str
    codec: str
    mark: bytes  # of byte order

    def encode(self, text: str, name: str, errors: str = "strict") -> bytes:
        """Another text, saved as this one was."""
        try:
            return self.mark + text.encode(self.codec, errors)
        except UnicodeEncodeError as error:
            lacking = error.object[error.start]
            raise InputError(
                f"{name}: its encoding, {self.codec}, has no {lacking!r}; it is unchanged"
            ) from None


def display_name(path: PathLike) -> str:
    return "standard input" if path == "-" else os.fspath(path)


def format_suffix(path: PathLike) -> str:
    """The lower-case suffix that names a file's format, such as ".jsonl" for "a.jsonl.xz"."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"expected a path, not {type(path).__name__}")
    return Path(Path(path).name.lower().removesuffix(".gz").removesuffix(".xz")).suffix


def _open(path: Path) -> IO[bytes]:
    if path.suffix.lower() == ".xz":
        return cast(IO[bytes], lzma.open(path))
    if path.suffix.lower() == ".gz":
        return cast(IO[bytes], gzip.open(path))
    return path.open("rb")


@contextlib.contextmanager
def reading(path: PathLike) -> Iterator[IO[bytes]]:
    """Open a plain, .gz or .xz file, or standard input for "-". Failures become InputError."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"expected a path, not {type(path).__name__}")
    try:
        if path == "-":
            yield sys.stdin.buffer
        else:
            with _open(Path(path)) as file:
                yield file
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{display_name(path)}: {cause}") from None


@contextlib.contextmanager
def writing(path: PathLike, *, keep_links: bool = True) -> Iterator[IO[bytes]]:
    """Write a file that appears, or replaces the old one, only once it is complete.

    It keeps the old one's owner, permissions and, if asked, hard links.
    """
    target = Path(path).resolve() if Path(path).is_symlink() else Path(path)
    partial = target.with_name(f".{target.name[-50:]}.{os.getpid()}.partial")
    try:
        if Path(path).exists() and not Path(path).is_file():  # a pipe or a device must stay one
            with Path(path).open("wb") as raw, _packed(raw, target) as file:
                yield file
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as raw:
            alike = not target.exists() or _make_alike(partial, target)
            with _packed(raw, target) as file:
                yield file
        with partial.open("rb") as written:
            os.fsync(written.fileno())
        if keep_links and target.exists() and (not alike or target.stat().st_nlink > 1):
            _write_through(partial, target)
        else:
            partial.replace(target)
    except OSError as error:
        raise InputError(f"{target}: cannot write: {error.strerror or error}") from None
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()


def _packed(raw: IO[bytes], target: Path) -> contextlib.AbstractContextManager[IO[bytes]]:
    if target.suffix.lower() == ".xz":
        return cast(IO[bytes], lzma.open(raw, "wb"))
    if target.suffix.lower() == ".gz":
        return cast(IO[bytes], gzip.GzipFile(target.stem, "wb", fileobj=raw, mtime=0))
    return contextlib.nullcontext(raw)


def _make_alike(new: Path, old: Path) -> bool:
    """Copy permissions, extended attributes and the owner; False if that cannot be given away."""
    with contextlib.suppress(OSError):  # some file systems have none of them
        shutil.copystat(old, new)
        os.utime(new)
    wanted, present = ((own.st_uid, own.st_gid) for own in (old.stat(), new.stat()))
    if wanted != present:
        try:
            os.chown(new, *wanted)
        except OSError:
            return False
    return True


def _write_through(complete: Path, target: Path) -> None:
    """Copy into the old file itself. Until that is done, the whole new text is beside it."""
    with target.open("r+b") as old:
        copy = complete.replace(complete.with_suffix(".new"))
        try:
            with copy.open("rb") as new, old:
                shutil.copyfileobj(new, old)
                old.truncate()
                os.fsync(old.fileno())
        except OSError as error:
            raise InputError(
                f"{target}: cannot write: {error.strerror}; its whole new content is in {copy}"
            ) from None
    copy.unlink()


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


def read_text(path: PathLike, encoding: str | None = None, *, utf8_first: bool = False) -> str:
    """A file's text, with its line ends as they are."""
    return decoded(read_bytes(path), display_name(path), encoding, utf8_first=utf8_first).text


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
    import zipfile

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


def refuse_nul_bytes(data: bytes, name: str) -> None:
    if b"\0" in data:
        raise InputError(
            f"{name}: holds NUL bytes, so it is not plain text; "
            "for UTF-16 without a byte-order mark, pass --encoding utf-16-le"
        )


def codec_name(encoding: str) -> str:
    try:
        "a".encode(encoding)
    except (LookupError, TypeError, ValueError):
        raise InputError(f"unknown text encoding {encoding!r}") from None
    return codecs.lookup(encoding).name.removesuffix("-sig")


def web_codec(label: str | None) -> str | None:
    """What a page's or a mail's declared charset means in practice; None if it tells nothing."""
    try:
        codec = codec_name(label or "utf-8")
    except InputError:
        return None
    if codec.startswith(("utf-8", "utf-16", "utf-32")):
        return None
    return {"iso8859-1": "cp1252", "ascii": "cp1252", "gb2312": "gbk"}.get(codec, codec)


def to_text(data: bytes, name: str, tried: Sequence[str], first_line: int = 1) -> Decoded:
    """Where all bytes become text: by their byte-order mark, or the first codec that fits."""
    if tried[0] == "utf-8" and not data.startswith(codecs.BOM_UTF8):
        with contextlib.suppress(UnicodeDecodeError):  # the other marks are not valid UTF-8
            return Decoded(data.decode(), "utf-8", b"")
    from bs4.dammit import EncodingDetector, UnicodeDammit  # as slow to import as NumPy

    body, marked = EncodingDetector.strip_byte_order_mark(data)
    mark = data[: len(data) - len(body)]
    allowed = [codec_name(codec) for codec in ([marked] if marked else tried)]
    if not body:  # the library takes an empty text for a failure, and logs that
        return Decoded("", allowed[0], mark)
    # Latin-1 fits any bytes, so that the library never goes on to guess.
    found = UnicodeDammit(data, user_encodings=[*tried, "latin-1"])
    if (codec := codec_name(found.original_encoding or "latin-1")) not in allowed:
        line = first_line - 1 + _first_bad_line(data, allowed[0])
        raise InputError(
            f"{name}, line {line}: not valid {allowed[0].upper()}; "
            "name its encoding with --encoding"
        )
    return Decoded(found.unicode_markup or "", codec, mark)


def _first_bad_line(data: bytes, codec: str) -> int:
    try:
        data.decode(codec)
    except UnicodeError as error:
        return data.count(b"\n", 0, getattr(error, "start", 0)) + 1
    return 1


def decoded(
    data: bytes, name: str, encoding: str | None = None, *, utf8_first: bool = False
) -> Decoded:
    """Decode by a byte-order mark, `encoding`, UTF-8, or, with a warning, Windows-1252.

    `utf8_first` is for an `encoding` that may be wrong, such as one named for another file.
    """
    if encoding:
        # The bytes of UTF-16 and of ISO-2022 can pass for UTF-8.
        doubted = utf8_first and not data.isascii() and b"\0" not in data
        return to_text(data, name, ["utf-8"] * doubted + [codec_name(encoding)])
    found = to_text(data, name, USUAL_CODECS)
    if found.codec in USUAL_CODECS:
        refuse_nul_bytes(data, name)
    if found.codec == "cp1252":
        message = f"{name}, line {_first_bad_line(data, 'utf-8')}: {NOT_UTF8}"
        warnings.warn(message, FactsumWarning, stacklevel=2)
    return found


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    return decoded(data, name, encoding).text
