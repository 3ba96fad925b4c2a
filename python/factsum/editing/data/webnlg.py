"""The WebNLG readers: plain releases, and the enriched one with its templates."""

import re
import tarfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from factsum.editing.facts import Facts, as_fact
from factsum.errors import InputError
from factsum.io.files import reading

_SPLITS = {"train": "train", "dev": "valid", "valid": "valid", "test": "test"}


@dataclass(frozen=True)
class Description:
    """A text, and the facts that it states."""

    facts: Facts
    text: str
    category: str = ""
    template: str = ""  # the text with role tags, such as AGENT-1, for its entities
    roles: dict[str, str] = field(default_factory=dict)  # tag to entity


def read_webnlg(path: Path) -> dict[str, list[Description]]:
    """The texts of an XML file, a folder or a tar archive, by split.

    A file's split is the folder above it called train, dev, valid or test; without one, train.
    """
    splits: dict[str, list[Description]] = {}
    for inner, name, content in _xml_files(path):
        split = next((_SPLITS[part] for part in inner.parts if part in _SPLITS), "train")
        splits.setdefault(split, []).extend(_descriptions(name, content))
    if not any(splits.values()):
        raise InputError(f"{path}: holds no WebNLG entry with a text")
    return splits


def _xml_files(path: Path) -> Iterator[tuple[PurePosixPath, str, bytes]]:
    """Each file's path within the corpus, its name for messages, and its content."""
    if path.is_dir():
        for found in sorted(path.rglob("*.xml")):
            with reading(found) as file:
                yield PurePosixPath(found.relative_to(path).as_posix()), str(found), file.read()
        return
    with reading(path) as file:
        if not re.search(r"\.tar(\.\w+)?$|\.tgz$", path.name):
            yield PurePosixPath(), str(path), file.read()
            return
        try:
            with tarfile.open(fileobj=file, mode="r|*") as archive:
                contents = {
                    member.name: content.read()
                    for member in archive
                    if member.isfile() and member.name.endswith(".xml")
                    if (content := archive.extractfile(member))
                }
        except tarfile.TarError as error:
            raise InputError(f"{path}: cannot read the archive: {error}") from None
    for name in sorted(contents):
        yield PurePosixPath(name), f"{path}:{name}", contents[name]


def _descriptions(name: str, content: bytes) -> Iterator[Description]:
    try:
        root: Element = ElementTree.fromstring(content)
    except (ParseError, DefusedXmlException, LookupError, ValueError) as error:
        raise InputError(f"{name}: not valid XML: {error}") from None
    for entry in root.iter("entry"):
        place = f"{name}, entry {entry.get('eid', '?')}"
        triples = [(triple.text or "").split(" | ", 2) for triple in entry.iter("mtriple")]
        facts = Facts(as_fact(triple, place) for triple in triples)
        pairs = [(item.text or "").partition(" | ") for item in entry.iterfind("entitymap/entity")]
        roles = {tag.strip(): entity.strip() for tag, _, entity in pairs}
        for lex in entry.iter("lex"):
            text = (lex.findtext("text") or lex.text or "").strip()
            if text and facts and lex.get("lang", "en") in ("en", ""):
                template = (lex.findtext("template") or "").strip()
                yield Description(facts, text, entry.get("category", ""), template, roles)
