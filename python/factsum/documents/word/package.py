"""A DOCX file's parts, as XML trees."""

import io
import posixpath
import zipfile
import zlib
from typing import Any

from factsum.documents.blocks import DEEPEST
from factsum.errors import InputError, require_extra

Element = Any  # of lxml
RELATIONSHIPS = "http://schemas.openxmlformats.org/package/2006/relationships"


def local(element: Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def attribute(element: Element, name: str, default: str = "") -> str:
    """In whichever namespace: Word's strict files have other ones."""
    items = () if element is None else element.items()
    return next((value for key, value in items if key.rpartition("}")[2] == name), default)


def find(element: Element, path: str) -> Element:
    return None if element is None else element.find("{*}" + path.replace("/", "/{*}"))


class Package:
    def __init__(self, content: bytes) -> None:
        require_extra("files", "reading DOCX", "lxml")
        self._archive = zipfile.ZipFile(io.BytesIO(content))
        self._names = set(self._archive.namelist())
        self._trees: dict[str, Element] = {}
        self.changed: set[str] = set()
        self.main = next(iter(self.related("", "officeDocument").values()), "word/document.xml")
        if find(self.tree(self.main), "body") is None:
            raise InputError("not a readable DOCX file: it has no document body")
        self.namespace = self.tree(self.main).tag.rpartition("}")[0] + "}"

    def tree(self, part: str) -> Element:
        """None if there is no such part."""
        from lxml import etree

        if part in self._names and part not in self._trees:
            parser = etree.XMLParser(resolve_entities=False, no_network=True)
            try:
                root = etree.fromstring(self._read(part), parser)
            except etree.XMLSyntaxError as error:
                raise InputError(f"not a readable DOCX file: {part}: {error.msg}") from None
            if root.xpath("boolean(" + "/*" * (DEEPEST + 1) + ")"):
                raise InputError(f"{part}: elements are nested more than {DEEPEST} deep")
            self._trees[part] = root
        return self._trees.get(part)

    def _read(self, part: str) -> bytes:
        try:
            return self._archive.read(part)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
            raise InputError(f"not a readable DOCX file: {part}: {error}") from None

    def add(self, part: str, root: Element) -> None:
        self._trees[part] = root
        self.changed.add(part)

    @staticmethod
    def relationships_of(part: str) -> str:
        folder, name = posixpath.split(part)
        return posixpath.join(folder, "_rels", f"{name}.rels")

    def related(self, part: str, kind: str) -> dict[str, str]:
        """The parts or addresses of one kind that a part refers to, by id."""
        found, listed = {}, self.tree(self.relationships_of(part))
        for item in () if listed is None else listed.iterchildren("{*}Relationship"):
            if item.get("Type", "").endswith("/" + kind):
                target = item.get("Target", "")
                if item.get("TargetMode") != "External":
                    target = posixpath.join("/", posixpath.dirname(part), target)
                    target = posixpath.normpath(target).lstrip("/")
                found[item.get("Id")] = target
        return found

    def save(self) -> bytes:
        """Parts that were not changed keep their bytes."""
        from lxml import etree

        content, members = io.BytesIO(), list(self._archive.infolist())
        members += [zipfile.ZipInfo(part) for part in sorted(self.changed - self._names)]
        with zipfile.ZipFile(content, "w") as archive:
            for member in members:
                name = member.filename
                if name in self.changed:
                    tree = self._trees[name].getroottree()
                    data = etree.tostring(
                        tree, encoding="UTF-8", xml_declaration=True, standalone=True
                    )
                else:
                    data = self._read(name)
                info = zipfile.ZipInfo(name, member.date_time)
                archive.writestr(info, data, zipfile.ZIP_DEFLATED)
        return content.getvalue()
