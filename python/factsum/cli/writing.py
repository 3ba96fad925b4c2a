"""Where `fix` and `edit` put a changed document or table."""

import hashlib
import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.sax.saxutils import escape

from factsum.checking.drafts import Mended
from factsum.cli.problems import Placer, Where
from factsum.documents.opening import SUFFIXES
from factsum.documents.saving import save
from factsum.errors import FactsumWarning, InputError
from factsum.io.files import format_suffix, reading, writing
from factsum.jobs.records import SUFFIXES as CORPORA
from factsum.jobs.records import Reader
from factsum.jobs.rewriting import Changes, rewritten
from factsum.jobs.rewriting_workbooks import rewritten_workbook

_WRITABLE = (".csv", ".tsv", ".xlsx", ".jsonl", ".ndjson")
_OF_THEIR_OWN = (*CORPORA, ".docx", ".pdf")  # suffixes that no other format may have


def check_format(path: str, output: Path | None, format: str | None) -> None:
    own = f".{format}" if format == "docx" else format_suffix(path)
    if own in CORPORA and own not in _WRITABLE:
        raise InputError(f"{path}: only CSV, TSV, xlsx and JSONL tables can be written back")
    if output is None:
        return
    if output.is_dir():
        raise InputError(f"{output}: is a folder; name a file")
    kinds = {suffix.replace(".ndjson", ".jsonl") for suffix in (own, format_suffix(output))}
    if len(kinds) > 1 and not kinds.isdisjoint(_OF_THEIR_OWN):
        ending = own if own in (*_OF_THEIR_OWN, *SUFFIXES) else ".txt"
        raise InputError(f"{output}: a file is written in its own format; end the name in {ending}")


def write_document(mended: Mended, output: Path | None, *, track: bool) -> None:
    """In DOCX, what is left to look at becomes a comment, unless it has that comment already."""
    document = mended.draft.document
    assert document is not None and mended.patch is not None
    comments = []
    if document.format == "docx" and isinstance(document.stored, bytes):
        with zipfile.ZipFile(io.BytesIO(document.stored)) as archive:
            known = b"".join(archive.read(own) for own in archive.namelist() if "comments" in own)
        placer = Placer(Where(document.name), mended.draft)
        for finding in mended.left:
            problem = placer.problem(finding)
            remark = f"{finding.kind.title()}: {'; '.join([problem.headline, *problem.notes])}"
            wrong = finding.kind in ("stale", "doubtful")
            if wrong and escape(remark).encode(errors="replace") not in known:
                comments.append((finding.start or 0, finding.end or 0, remark))
    if output or mended.made or comments:
        save(document, mended.patch, output, track=track, comments=comments)


def write_table(path: str, reader: Reader, changes: Changes, output: Path, replace: bool) -> None:
    """Without `replace`, an existing output must already be the result."""
    rewrite = rewritten_workbook if format_suffix(path) == ".xlsx" else rewritten
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", FactsumWarning)  # the job has given them
        pieces = rewrite(path, reader, changes)
        if replace or not output.exists():
            with writing(output) as file:
                file.writelines(pieces)
        elif _digest(pieces) != _digest(_blocks(output)):
            raise InputError(f"{output}: is not this job's result; start again with --overwrite")


def _blocks(path: Path) -> Iterator[bytes]:
    with reading(path) as file:
        yield from iter(lambda: file.read(1 << 20), b"")


def _digest(pieces: Iterable[bytes]) -> bytes:
    total = hashlib.sha256()
    for piece in pieces:
        total.update(piece)
    return total.digest()
