"""What a DOCX file's formatting says about its text."""

import re
from collections.abc import Iterator

from factsum.documents.blocks import Kind
from factsum.documents.word.package import Element, Package, attribute, find

_KINDS = {
    r"title|heading \d": Kind.HEADING,
    r"toc \d|toc heading|contents \d|table of figures|index \d": Kind.FURNITURE,
    r"(?:image |table )?caption": Kind.CAPTION,
    r"(?:intense )?quote|quotations|block text": Kind.QUOTATION,
    r"bibliography": Kind.REFERENCE,
    r"(?:source )?code(?: block)?|html preformatted|preformatted text": Kind.CODE,
    r"list(?: bullet| number)?(?: \d)?": Kind.LIST_ITEM,
}


def is_on(switch: Element) -> bool:
    return switch is not None and attribute(switch, "val") not in ("0", "false", "off")


class Styles:
    def __init__(self, package: Package) -> None:
        parts = [package.tree(part) for part in package.related(package.main, "styles").values()]
        listed = (style for part in parts if part is not None for style in part.iter("{*}style"))
        self._styles = {attribute(style, "styleId"): style for style in listed}
        self._inherited: dict[tuple[str, str], Element] = {}

    def _chain(self, name: str) -> Iterator[Element]:
        for _ in range(20):
            if (style := self._styles.get(name)) is None:
                return
            yield style
            name = attribute(find(style, "basedOn"), "val")

    def _setting(self, path: str, element: Element, *styles: str) -> Element:
        if (own := find(element, path)) is not None:
            return own
        for name in filter(None, styles):
            if (name, path) not in self._inherited:
                found = (find(style, path) for style in self._chain(name))
                self._inherited[name, path] = next((f for f in found if f is not None), None)
            if (inherited := self._inherited[name, path]) is not None:
                return inherited
        return None

    def of_paragraph(self, paragraph: Element) -> tuple[str, Kind, int]:
        """Its style, its kind, and its level if it is a heading."""
        style = attribute(find(paragraph, "pPr/pStyle"), "val")
        name = attribute(find(self._styles.get(style), "name"), "val", style).lower()
        name = re.sub(r"(?<=[a-z])(?=\d)", " ", name)
        kind = next((kind for names, kind in _KINDS.items() if re.fullmatch(names, name)), None)
        outline = attribute(self._setting("pPr/outlineLvl", paragraph, style), "val")
        if kind is Kind.HEADING:
            return style, kind, int(name[-1]) + 1 if name[-1].isdigit() else 1
        if kind is not Kind.FURNITURE and re.fullmatch("[0-8]", outline):
            return style, Kind.HEADING, int(outline) + 2
        listed = attribute(self._setting("pPr/numPr/numId", paragraph, style), "val", "0") != "0"
        return style, kind or (Kind.LIST_ITEM if listed else Kind.PARAGRAPH), 0

    def of_run(self, run: Element, paragraph_style: str) -> tuple[bool, str | None]:
        """Whether it is hidden or struck out; and whether it is "raised" or "lowered"."""
        styles = attribute(find(run, "rPr/rStyle"), "val"), paragraph_style
        if not any(styles) and find(run, "rPr") is None:
            return False, None
        switches = (
            self._setting(f"rPr/{s}", run, *styles) for s in ("vanish", "strike", "dstrike")
        )
        place = attribute(self._setting("rPr/vertAlign", run, *styles), "val")
        return any(map(is_on, switches)), {"superscript": "raised", "subscript": "lowered"}.get(
            place
        )
