"""A job's output file, and the journal beside it that lets a stopped job go on."""

import gzip
import json
import lzma
import os
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from factsum.errors import InputError
from factsum.io.files import PathLike, read_text, writing
from factsum.io.jsonl import json_line, parse_json
from factsum.jobs.records import folder_files

FORMAT_VERSION = 1
_BLOCK = 1 << 20


def digest(path: PathLike | None) -> str | None:
    """Of a file's bytes, or of the names and bytes of a folder's documents."""
    if path is None or path == "-" or not (Path(path).is_dir() or Path(path).is_file()):
        return None
    return digest_of(folder_files(path) if Path(path).is_dir() else [Path(path)], Path(path))


def digest_of(files: Iterable[Path], root: Path) -> str:
    import hashlib  # which loads OpenSSL

    total = hashlib.sha256()
    for file in files:
        total.update(os.fsencode(file.relative_to(root)) + b"\0")
        try:
            with file.open("rb") as content:
                while block := content.read(_BLOCK):
                    total.update(block)
        except OSError:
            continue  # its reader will name the cause
    return total.hexdigest()[:24]


def _journal(path: Path) -> Path:
    return path.with_name(f".{path.name}.job")


def discard(path: Path) -> None:
    """An output that has served its purpose, and its journal."""
    for file in (path, _journal(path)):
        file.unlink(missing_ok=True)


class Output:
    """Chunks are appended whole, each as its own member if the file is compressed. The journal is
    replaced after each, so it never names bytes that are not on the disk."""

    def __init__(self, path: Path, settings: dict[str, Any], resume: bool) -> None:
        self._path, self._journal = path, _journal(path)
        self._settings = json.loads(json.dumps(settings))
        self.counts = Counter[str]()
        self._size = self._checksum = 0
        self._started = False
        if resume and path.exists():
            self._restore()

    def append(self, records: Sequence[dict[str, Any]], counts: Counter[str]) -> None:
        content = b"".join(map(json_line, records))
        if self._path.suffix.lower() == ".gz":
            content = gzip.compress(content, mtime=0)
        elif self._path.suffix.lower() == ".xz":
            content = lzma.compress(content)
        if not self._started:  # not before, so that a job that cannot start leaves nothing behind
            self._write_journal()
        try:
            with self._path.open("ab") as file:
                file.truncate(self._size)
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise InputError(
                f"{self._path}: cannot write: {error.strerror or error}; "
                f"{self.counts['records']:,} records are safe, and --resume goes on from them"
            ) from None
        self._started = True
        self._size, self._checksum = self._size + len(content), zlib.crc32(content, self._checksum)
        self.counts.update(counts)
        self._write_journal()

    def _write_journal(self) -> None:
        state = {
            "format_version": FORMAT_VERSION,
            "settings": self._settings,
            "counts": self.counts,
        }
        with writing(self._journal, keep_links=False) as file:
            file.write(json.dumps(state | {"bytes": self._size, "crc32": self._checksum}).encode())

    def _restore(self) -> None:
        refusal = f"{self._path}: cannot resume, because"
        if not self._journal.exists():
            raise InputError(f"{refusal} its journal {self._journal.name} is gone; use --overwrite")
        state = parse_json(read_text(self._journal), str(self._journal))
        try:
            version, before = state["format_version"], dict(state["settings"])
            self._size, self._checksum = int(state["bytes"]), int(state["crc32"])
            self.counts = Counter({name: int(count) for name, count in state["counts"].items()})
        except (KeyError, TypeError, ValueError, AttributeError):
            version = None
        if version != FORMAT_VERSION:
            raise InputError(
                f"{refusal} {self._journal.name} is not a journal of format {FORMAT_VERSION}"
            )
        for name, value in self._settings.items():
            if before.get(name) != value:
                change = (
                    "has changed"
                    if name.startswith("the ")
                    else f"was {before.get(name)} and is now {value}"
                )
                raise InputError(f"{refusal} {name} {change}; start again with --overwrite")
        checksum, left = 0, self._size
        with self._path.open("rb") as file:
            while left and (block := file.read(min(left, _BLOCK))):
                checksum, left = zlib.crc32(block, checksum), left - len(block)
        if left or checksum != self._checksum:
            raise InputError(f"{refusal} it has been changed; start again with --overwrite")
