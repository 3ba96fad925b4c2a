"""Changes and comments, written into a DOCX file's runs."""

import copy
import datetime
import itertools
import posixpath
import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from factsum.documents.document import Splice
from factsum.documents.word.package import RELATIONSHIPS, Element, Package, attribute, find, local
from factsum.documents.word.reading import Piece, Story

AUTHOR = "factsum"
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_UNFIT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_COMMENTS = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"

Comment = tuple[int, int, str, str]  # start, end, the words there, and the remark


def revise(
    package: Package, splices: Sequence[Splice], track: bool, comments: Sequence[Comment] = ()
) -> None:
    story = Story(package)
    reviser = _Reviser(package, story.pieces, track)
    reviser.isolate([splice[:2] for splice in splices] + [comment[:2] for comment in comments])
    for comment in comments:
        reviser.comment(*comment)
    for splice in reversed(splices):
        reviser.change(*splice)
    reviser.mirror_text_boxes()


class _Reviser:
    def __init__(self, package: Package, pieces: list[Piece], track: bool) -> None:
        self._package, self._pieces, self._track = package, pieces, track
        self._starts = [piece.start for piece in pieces]
        self._boxes: dict[Element, None] = {}
        self._date = datetime.datetime.now(datetime.timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ")
        parts = {piece.part for piece in pieces} | {
            *package.related(package.main, "comments").values()
        }
        ids = (
            element.get(package.namespace + "id", "")
            for part in parts
            if package.tree(part) is not None
            for element in package.tree(part).iter("{*}*")
        )
        self._ids = itertools.count(max((int(i) for i in ids if i.isdecimal()), default=0) + 1)

    def _new(self, name: str, *children: Element, **attributes: object) -> Element:
        namespace = self._package.namespace
        named = {namespace + key: str(value) for key, value in attributes.items()}
        element = self._package.tree(self._package.main).makeelement(namespace + name, named)
        element.extend(children)
        return element

    def _signed(self, name: str, *children: Element) -> Element:
        return self._new(name, *children, id=next(self._ids), author=AUTHOR, date=self._date)

    def _text(self, text: str) -> Element:
        element = self._new("t")
        element.text = text
        element.set(_SPACE, "preserve")
        return element

    def _like(self, run: Element, child: Element) -> Element:
        """A new run with another's formatting."""
        format = find(run, "rPr")
        twin = self._new("r", *([] if format is None else [copy.deepcopy(format)]), child)
        for change in twin.iterfind("{*}rPr/{*}rPrChange"):
            change.set(self._package.namespace + "id", str(next(self._ids)))
        return twin

    def _under(self, start: int, end: int) -> list[Piece]:
        first = max(bisect_right(self._starts, start) - 1, 0)
        return [p for p in self._pieces[first : bisect_left(self._starts, end)] if p.end > start]

    def isolate(self, spans: list[tuple[int, int]]) -> None:
        """Give each piece in or beside a span a run of its own, and divide it at their ends."""
        borders = sorted({at for span in spans for at in span})
        touched = {p.start for start, end in spans for p in self._under(start - 1, end + 1)}
        pieces = []
        for piece in self._pieces:
            element = piece.element
            if piece.start in touched and local(run := element.getparent()) == "r":
                for child in [child for child in run if local(child) != "rPr"][:0:-1]:
                    run.addnext(self._like(run, child))
            cuts = borders[bisect_right(borders, piece.start) : bisect_left(borders, piece.end)]
            if not cuts:
                pieces.append(piece)
                continue
            text, run = element.text, element.getparent()
            for start, end in itertools.pairwise([piece.start, *cuts, piece.end]):
                own = self._text(text[start - piece.start : end - piece.start])
                if start == piece.start:
                    run.replace(element, own)
                else:
                    run.addnext(run := self._like(run, own))
                pieces.append(piece._replace(start=start, end=end, element=own))
        self._pieces, self._starts = pieces, [piece.start for piece in pieces]

    def change(self, start: int, end: int, new: str) -> None:
        old = self._under(start, end) if start < end else []
        before = [] if old else self._under(start - 1, start)
        beside = (old[-1:] or before or self._under(start, start + 1))[0]
        self._package.changed.add(beside.part)
        self._boxes.update(dict.fromkeys(beside.element.iterancestors("{*}Choice")))
        last = _holder(beside)
        model = (
            _holder(old[0]) if old else last if local(beside.element) == "t" else _plain_run(last)
        )
        added = self._like(model, self._text(new))
        for piece in old if self._track else ():
            if local(piece.element) == "t":
                piece.element.tag = self._package.namespace + "delText"
            run = _holder(piece)
            run.addprevious(last := self._signed("del"))
            last.append(run)
        if new:
            self._place(
                self._signed("ins", added) if self._track else added, last, bool(old or before)
            )
        for piece in () if self._track else old:
            (run := _holder(piece)).getparent().remove(run)

    def _place(self, new: Element, beside: Element, after: bool) -> None:
        """An insertion cannot lie within another, which is divided around it."""
        outer = beside.getparent()
        if self._track and local(outer) in ("ins", "moveTo"):
            if rest := [beside] * (not after) + list(beside.itersiblings()):
                outer.addnext(second := outer.makeelement(outer.tag, outer.attrib))
                second.set(self._package.namespace + "id", str(next(self._ids)))
                second.extend(rest)
            outer.addnext(new)
        elif after:
            beside.addnext(new)
        else:
            beside.addprevious(new)

    def mirror_text_boxes(self) -> None:
        """Word keeps a second copy of each for older programs."""
        for choice in self._boxes:
            spares = choice.getparent().iterfind("{*}Fallback//{*}txbxContent")
            for box, spare in zip(choice.iter("{*}txbxContent"), list(spares), strict=False):
                spare[:] = copy.deepcopy(box)
                for change in spare.iter("{*}ins", "{*}del"):
                    change.set(self._package.namespace + "id", str(next(self._ids)))

    def comment(self, start: int, end: int, words: str, remark: str) -> None:
        """Word shows comments only on the body, so one from elsewhere quotes its words."""
        pieces = self._under(start, max(end, start + 1))
        if (host := pieces[0].host if pieces else -1) is not None:
            remark = f"“{words}”: {remark}"
            body = (piece for piece in self._pieces if piece.host is None)
            pieces = self._under(host, host + 1) if host >= 0 else list(itertools.islice(body, 1))
        pieces = [piece for piece in pieces if piece.host is None]
        if pieces:
            first, last = _holder(pieces[0]), _holder(pieces[-1])
        else:
            paragraph = self._new("p", first := self._new("r"))
            find(self._package.tree(self._package.main), "body").insert(0, paragraph)
            last = first
        lines = _UNFIT.sub("\ufffd", remark).split("\n")
        note = self._signed(
            "comment", *(self._new("p", self._new("r", self._text(t))) for t in lines)
        )
        self._comments().append(note)
        number = attribute(note, "id")
        first.addprevious(self._new("commentRangeStart", id=number))
        last.addnext(self._new("r", self._new("commentReference", id=number)))
        last.addnext(self._new("commentRangeEnd", id=number))
        self._package.changed.add(self._package.main)

    def _comments(self) -> Element:
        from lxml import etree

        package = self._package
        part = next(iter(package.related(package.main, "comments").values()), None)
        if part is None:
            part = posixpath.join(posixpath.dirname(package.main), "comments.xml")
            name = package.relationships_of(package.main)
            if (links := package.tree(name)) is None:
                links = etree.Element(
                    f"{{{RELATIONSHIPS}}}Relationships", nsmap={None: RELATIONSHIPS}
                )
            family = "purl.oclc.org/ooxml/officeDocument"
            if "purl" not in package.namespace:
                family = "schemas.openxmlformats.org/officeDocument/2006"
            kind, tag = (
                f"http://{family}/relationships/comments",
                f"{{{RELATIONSHIPS}}}Relationship",
            )
            etree.SubElement(links, tag, Id="rIdComments", Type=kind, Target="comments.xml")
            package.add(name, links)
            if (types := package.tree("[Content_Types].xml")) is not None:
                tag = types.tag.replace("}Types", "}Override")
                etree.SubElement(types, tag, PartName=f"/{part}", ContentType=_COMMENTS)
                package.changed.add("[Content_Types].xml")
        if (root := package.tree(part)) is None:
            root = etree.Element(
                package.namespace + "comments", nsmap={"w": package.namespace[1:-1]}
            )
        package.add(part, root)
        return root


def _holder(piece: Piece) -> Element:
    parent = piece.element.getparent()
    return parent if local(parent) == "r" else piece.element


def _plain_run(beside: Element) -> Element:
    """The nearest run of text, for the formatting of what is added beside a mark."""
    runs = itertools.chain(beside.itersiblings("{*}r", preceding=True), beside.itersiblings("{*}r"))
    return next((run for run in runs if find(run, "t") is not None), None)
