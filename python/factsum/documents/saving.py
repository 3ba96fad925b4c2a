"""A patched document as a file."""

from collections.abc import Iterable

from factsum.documents.document import Document
from factsum.documents.patching import Patch
from factsum.documents.word.package import Package
from factsum.documents.word.writing import Comment, revise
from factsum.errors import InputError
from factsum.io.files import Decoded, PathLike, read_bytes, writing


def file_content(
    document: Document,
    patch: Patch,
    *,
    track: bool = True,
    comments: Iterable[tuple[int, int, str]] = (),
) -> bytes:
    """Text keeps its encoding and byte-order mark.

    `track` and `comments`, each a span of the view and a remark, are for DOCX.
    """
    stored = document.stored or Decoded("", "utf-8", b"")
    if document.reread is None:
        raise InputError(f"{document.name}: {document.format.upper()} files are read only")
    if isinstance(stored, Decoded):
        errors = "xmlcharrefreplace" if document.format == "html" else "strict"
        return stored.encode(patch.text, document.name, errors)
    remarks = [_anchored(document, *comment) for comment in comments]
    if not (patch.splices or remarks):
        return stored
    package = Package(stored)
    revise(package, patch.splices, track, remarks)
    return package.save()


def save(
    document: Document,
    patch: Patch,
    path: PathLike | None = None,
    *,
    track: bool = True,
    comments: Iterable[tuple[int, int, str]] = (),
) -> None:
    """Write to `path`, or else over the file that was read, unless that has changed since."""
    content = file_content(document, patch, track=track, comments=comments)
    if path is None:
        path, stored = document.name, document.stored
        if stored is None:
            raise InputError(f"{path} was not read from a file; name one to write")
        before = stored.encode(stored.text, path) if isinstance(stored, Decoded) else stored
        if read_bytes(path) != before:
            raise InputError(f"{path}: was changed while it was being edited; it is left as it is")
        if content == before:
            return
    with writing(path) as file:
        file.write(content)


def _anchored(document: Document, start: int, end: int, remark: str) -> Comment:
    parts = list(document.viewed.under(start, end)) or list(
        filter(None, [document.viewed.near(start)])
    )
    spans = [document.blocks[block].source_span(first, last) for _, block, first, last in parts]
    first, last = (min(spans)[0], max(span[1] for span in spans)) if spans else (0, 0)
    return first, last, document.view[start:end], remark
