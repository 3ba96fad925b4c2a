"""The text of a document: plain, Markdown, HTML, PDF or DOCX."""

import io
import re
import warnings
from collections.abc import Iterator
from typing import Any

from factsum.errors import InputError, require_extra
from factsum.io.files import (
    PathLike,
    display_name,
    format_suffix,
    read_bytes,
    read_text,
    read_zipped,
)

BINARY = (".pdf", ".docx")
SUFFIXES = (".txt", ".text", ".md", ".markdown", ".html", ".htm", *BINARY)
_FRONT_MATTER = re.compile(r"---\r?\n(?:[\w-]+:.*\n(?:[ \t-].*\n)*?)+---[ \t]*\r?\n")
_CHARSET = re.compile(rb"""<meta[^>]+charset=["']?([\w-]+)""", re.IGNORECASE)


def read_document(path: PathLike, encoding: str | None = None) -> str:
    """Paragraphs are divided by blank lines, and headings marked as in Markdown."""
    suffix, name = format_suffix(path), display_name(path)
    if suffix == ".pdf":
        return _pdf(read_bytes(path), name)
    if suffix == ".docx":
        return _docx(read_zipped(path), name)
    if suffix in (".html", ".htm"):
        return _html(read_text(path, encoding or _declared_encoding(path)))
    text = read_text(path, encoding)
    matter = _FRONT_MATTER.match(text) if suffix in (".md", ".markdown") else None
    return re.sub(r"[^\r\n]", " ", matter[0]) + text[matter.end() :] if matter else text


def _declared_encoding(path: PathLike) -> str | None:
    declared = _CHARSET.search(read_bytes(path)[:2048])
    name = declared[1].decode().lower() if declared else "utf"
    return None if name.startswith("utf") else "cp1252" if name == "iso-8859-1" else name


def _html(markup: str) -> str:
    """The main text, without menus, footers and comments."""
    require_extra("files", "reading HTML", "trafilatura")
    with warnings.catch_warnings():  # about proxies, for downloads that are never made
        warnings.simplefilter("ignore")
        import trafilatura

    page = (
        markup if re.search("<html|<body", markup, re.I) else f"<html><body>{markup}</body></html>"
    )
    found: Any = trafilatura.bare_extraction(page, include_comments=False, include_tables=False)
    blocks = []
    for element in found.body.iter("p", "head", "item", "quote") if found else ():
        nested = any(parent.tag in ("p", "item", "quote") for parent in element.iterancestors())
        for line_break in element.iter("lb"):
            line_break.text = " "
        if not nested and (text := " ".join("".join(element.itertext()).split())):
            blocks.append({"head": "# ", "item": "- "}.get(element.tag, "") + text)
    return "\n\n".join(blocks)


def _pdf(content: bytes, name: str) -> str:
    require_extra("files", "reading PDF", "pypdfium2")
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(content) as document:
            pages = [page.get_textpage().get_text_range() for page in document]
    except pypdfium2.PdfiumError as error:
        raise InputError(f"{name}: not a readable PDF: {error}") from None
    # PDFium marks a hyphen that only breaks a word over two lines.
    text = re.sub("[\x02\ufffe]", "", "\n".join(pages)).replace("\r\n", "\n")
    if not text.strip():
        raise InputError(f"{name}: this PDF holds no text; a scan needs OCR first")
    return text


def _docx(content: bytes, name: str) -> str:
    require_extra("files", "reading DOCX", "docx")
    import docx

    try:
        return "\n\n".join(_docx_blocks(docx.Document(io.BytesIO(content))))
    except Exception as error:  # python-docx passes on those of zipfile and lxml
        raise InputError(f"{name}: not a readable DOCX file: {error}") from None


def _docx_blocks(document: Any) -> Iterator[str]:
    for block in document.iter_inner_content():
        if hasattr(block, "rows"):
            rows = (" | ".join(" ".join(c.text.split()) for c in row.cells) for row in block.rows)
            yield "\n".join(f"| {row} |" for row in rows)
        elif block.text.strip():
            style = block.style.name if block.style is not None else ""
            yield "# " * style.startswith(("Heading", "Title")) + block.text.strip()
