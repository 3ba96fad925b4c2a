"""A document as one string, for the commands that take no other form."""

from factsum.documents import opening
from factsum.io.files import PathLike

BINARY = (".pdf", ".docx", ".eml")
SUFFIXES = tuple(opening.SUFFIXES)


def read_document(path: PathLike, encoding: str | None = None) -> str:
    return opening.read_document(path, encoding=encoding).view
