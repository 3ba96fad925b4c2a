"""From a file or a string to a document, by its format."""

import contextlib
import functools
import importlib
import os
import re
import warnings
from collections.abc import Callable, Iterator, Sequence

from factsum.documents.blocks import Block
from factsum.documents.document import Document, Splice, spliced
from factsum.documents.formats import plain
from factsum.errors import FactsumWarning, InputError
from factsum.io.files import (
    Decoded,
    PathLike,
    decoded,
    display_name,
    format_suffix,
    read_bytes,
    read_zipped,
    web_codec,
)


def _reader(module: str, **options: bool) -> Callable[[str], list[Block]]:
    """A format's module is imported when a text in that format is first read."""
    name = f"factsum.documents.formats.{module}"
    return lambda source: list(importlib.import_module(name).read(source, **options))


_READERS = {
    "text": plain.read,
    "markdown": _reader("markdown"),
    "html": _reader("html"),
    "latex": _reader("latex"),
    "srt": _reader("subtitles"),
    "vtt": _reader("subtitles", vtt=True),
}
FORMATS = (*_READERS, "docx", "pdf", "eml")
SUFFIXES = {
    **dict.fromkeys((".txt", ".text"), "text"),
    **dict.fromkeys((".md", ".markdown"), "markdown"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".tex", ".latex"), "latex"),
    **{f".{name}": name for name in ("srt", "vtt", "docx", "pdf", "eml")},
}
_UNREADABLE = (".doc", ".odt", ".rtf", ".pages", ".msg", ".pptx", ".epub")


def read_document(
    path: PathLike, *, encoding: str | None = None, format: str | None = None
) -> Document:
    """Read a file of plain text, Markdown, HTML, LaTeX, DOCX, PDF, subtitles or mail.

    Args:
        path: The file to read.
        encoding: Its text encoding. By default it is UTF-8, or what a byte-order mark says.
        format: "text", "markdown", "html", "latex", "docx", "pdf", "srt", "vtt" or "eml". By
            default the suffix decides, and an unknown suffix means plain text.
    """
    suffix, name = format_suffix(path), display_name(path)
    if format is None and suffix in _UNREADABLE:
        raise InputError(f"{name}: this format cannot be read; save it as DOCX, PDF or text")
    format = checked_format(format) or SUFFIXES.get(suffix, "text")
    content = read_zipped(path) if format == "docx" else read_bytes(path)
    if format in _READERS:
        declared = _declared_encoding(content) if format == "html" and not encoding else None
        stored = decoded(content, name, encoding or declared, utf8_first=not encoding)
        return _parsed(stored.text, format, name, stored)
    from factsum.documents.formats import mail, pdf
    from factsum.documents.word.package import Package
    from factsum.documents.word.reading import Story

    with _naming(name):
        if format == "pdf":
            return Document(name, format, pdf.read(content, name))
        if format == "eml":
            return Document(name, format, mail.read(content, name, encoding))
        story = Story(Package(content))
    if story.unread:
        message = f"{name}: a document embedded in it was not read; save it in Word first"
        warnings.warn(message, FactsumWarning, stacklevel=2)
    reread = functools.partial(_reread_word, content)
    return Document(name, format, story.blocks, None, content, reread)


def as_document(text: object, format: str | None = None, name: str = "text") -> Document:
    """Whatever a caller may give for a text: a string in `format`, a Path or a Document."""
    format = checked_format(format)
    if isinstance(text, Document):
        if format not in (None, text.format):
            raise InputError(
                f"{name} was read as {text.format}, so its format cannot be {format!r}"
            )
        return text
    if isinstance(text, os.PathLike):
        return read_document(text, format=format)
    if not isinstance(text, str):
        raise InputError(
            f"{name} must be a string, a Path or a Document, not {type(text).__name__}"
        )
    if format not in (None, *_READERS):
        raise InputError(f"{name} is a string, and the format {format!r} needs a Path")
    return _parsed(text, format or "text", name, None)


def checked_format(format: object) -> str | None:
    if format is None or (isinstance(format, str) and format in FORMATS):
        return format
    raise InputError(f"format must be one of {', '.join(FORMATS)}, not {format!r}")


def _parsed(source: str, format: str, name: str, stored: Decoded | None) -> Document:
    with _naming(name):
        blocks = _blocks(source, format)
    return Document(
        name, format, blocks, source, stored, functools.partial(_reread, source, format)
    )


def _blocks(source: str, format: str) -> list[Block]:
    if format != "text":  # old Macs' line ends; the byte-order mark that `open` keeps
        source = re.sub("\r(?!\n)|^\ufeff", "\n", source)
    try:
        return _READERS[format](source)
    except RecursionError:
        raise InputError("its markup is nested too deeply") from None


def _reread(source: str, format: str, splices: Sequence[Splice]) -> list[Block]:
    return _blocks(spliced(source, splices), format)


def _reread_word(content: bytes, splices: Sequence[Splice]) -> list[Block]:
    from factsum.documents.word.package import Package
    from factsum.documents.word.reading import Story
    from factsum.documents.word.writing import revise

    package = Package(content)
    revise(package, splices, track=True)
    return Story(package).blocks


def _declared_encoding(content: bytes) -> str | None:
    from bs4.dammit import EncodingDetector

    return web_codec(EncodingDetector.find_declared_encoding(content, is_html=True))


@contextlib.contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        message = str(error).removeprefix(f"{name}, ").removeprefix(f"{name}: ")
        raise InputError(
            f"{name}{', ' if message.startswith('line ') else ': '}{message}"
        ) from None
