"""A corpus of facts and texts, as a file, a folder or a tar archive, in any of its formats."""

import re
import tarfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from factsum.errors import InputError
from factsum.io.files import decode, format_suffix, reading
from factsum.io.jsonl import AS_WRITTEN, records_in
from factsum.io.progress import report
from factsum.training.editor.data import rotowire
from factsum.training.editor.data.descriptions import Description, Splits
from factsum.training.editor.data.markup import read_xml
from factsum.training.editor.data.pairs import read_e2e, read_pairs

_SPLITS = {"train": "train", "test": "test"} | dict.fromkeys(("dev", "devel", "valid"), "valid")
_FORMATS = (".xml", ".csv", ".json", ".jsonl", ".ndjson")


class _File(NamedTuple):
    inner: PurePosixPath  # its path within the corpus
    name: str  # for messages
    content: bytes

    @property
    def split(self) -> str:
        """Named by a folder above it, or by the first word of its name; else train."""
        words = [*self.inner.parent.parts, re.split(r"[\W_]", self.inner.name)[0]]
        return next((_SPLITS[word] for word in words if word in _SPLITS), "train")

    def records(self) -> list[tuple[str, dict[str, Any]]]:
        return list(records_in(decode(self.content, self.name), self.name, **AS_WRITTEN))


def read_corpus(path: Path) -> Splits:
    """The texts that have facts, by split. A lone file is all training data."""
    files = list(_files(path))
    by_end = {"/".join(file.inner.parts[-2:]): file for file in files}
    if rotowire.FILES.keys() <= by_end.keys():
        return rotowire.read_rotowire({name: by_end[name].records() for name in rotowire.FILES})
    splits: Splits = defaultdict(list)
    empty = 0
    for file in files:
        for item in _descriptions(file):
            if item.facts and item.text:
                splits[file.split].append(item)
            else:
                empty += 1
    if not any(splits.values()):
        raise InputError(f"{path}: holds no text with facts, in WebNLG XML, E2E CSV or JSON")
    if empty:
        report(f"{path}: left out {empty:,} pairs with no text or no facts")
    return dict(splits)


def _descriptions(file: _File) -> Iterator[Description]:
    suffix = format_suffix(file.name)
    if suffix == ".csv":
        return read_e2e(file.name, decode(file.content, file.name))
    return read_pairs(file.records()) if "json" in suffix else read_xml(file.name, file.content)


def _files(path: Path) -> Iterator[_File]:
    if path.is_dir():
        for found in sorted(p for p in path.rglob("*") if format_suffix(p) in _FORMATS):
            with reading(found) as file:
                inner = PurePosixPath(found.relative_to(path).as_posix())
                yield _File(inner, str(found), file.read())
        return
    with reading(path) as file:
        if not re.search(r"\.tar(\.\w+)?$|\.tgz$", path.name):
            yield _File(PurePosixPath(), str(path), file.read())
            return
        try:
            with tarfile.open(fileobj=file, mode="r|*") as archive:
                contents = {
                    member.name: content.read()
                    for member in archive
                    if member.isfile() and member.name.endswith(_FORMATS)
                    if (content := archive.extractfile(member))
                }
        except tarfile.TarError as error:
            raise InputError(f"{path}: cannot read the archive: {error}") from None
    for name in sorted(contents):
        yield _File(PurePosixPath(name), f"{path}:{name}", contents[name])
