"""The part that each block plays: title, abstract, lead, conclusions, or matter at either end."""

import enum
import re
from collections.abc import Sequence
from typing import NamedTuple

from factsum.documents.blocks import Kind
from factsum.summarization.prose import Part
from factsum.text.layout import is_finished


class Section(enum.Enum):
    ABSTRACT = enum.auto()
    LEAD = enum.auto()  # the first section with prose, or an introduction
    BODY = enum.auto()
    CONCLUSION = enum.auto()
    APPARATUS = enum.auto()  # references, contents, acknowledgements and the like


class Place(NamedTuple):
    section: Section
    number: int  # of the section, counting those that have prose
    paragraph: int  # among the section's blocks of prose
    heading: bool


_NUMBER = re.compile(r"[#*_\s]*(?:(?:chapter|section|part) )?(?:(?:\d+|[A-Z]|[IVX]+)[.)]|\d+ )*\s*")
_NAMES = {
    Section.ABSTRACT: r"abstract|(?:executive )?summary|tl;dr|in brief|key (?:points|findings)",
    Section.LEAD: r"introduction\b.*|overview|about|preamble|description|motivation|purpose",
    Section.CONCLUSION: r"(?:\w+ and )?conclu(?:sions?|ding \w+)(?: and .*)?|summary and .*",
    Section.APPARATUS: (
        r"(?:\w+ and )?references?(?: and \w+)?|bibliography|(?:works|literature) cited|footnotes"
        r"|endnotes|(?:table of )?contents|index|see also|further reading|external links"
        r"|acknowledge?ments?|funding|conflicts? of interests?|competing interests|affiliations?"
        r"|authors?['’]?s?(?: contributions?| roles)?|description of authors.*|about the authors?"
        r"|related (?:articles|stories|topics|links|posts|information)"
        r"|more (?:on this|from|stories).*"
        r"|share this.*|navigation(?: menu)?|copyright(?: notice)?|legal notice|key ?words"
        r"|list of (?:figures|tables)|computational details"
    ),
}
_NAMED = re.compile("|".join(f"(?P<{s.name}>{names})" for s, names in _NAMES.items()), re.I)
_LABELS = {
    **dict.fromkeys(("abstract", "tl;dr"), Section.ABSTRACT),
    **dict.fromkeys(("conclusion", "conclusions"), Section.CONCLUSION),
}
_LONGEST_HEADING = 70  # characters, if nothing but its shortness marks it


def outline(text: str, parts: Sequence[Part]) -> list[Place]:
    """A place for each part."""
    places = []
    section, level, number, paragraph, named = Section.LEAD, 0, 0, 0, False
    for part in parts:
        own = text[part.start : min(part.end, part.start + 200)].strip()
        heading = part.kind is Kind.HEADING or (
            len(own) <= _LONGEST_HEADING and _looks_like_heading(own, part)
        )
        if heading:
            number, paragraph = number + bool(paragraph), 0
            found = _named(own, number)
            if found or not (named and 0 < level < part.level):
                section, level = found or (Section.BODY if number else Section.LEAD), part.level
                named = found is not None
        labelled = section is not Section.ABSTRACT and _LABELS.get(part.label)
        places.append(Place(labelled or section, number, paragraph, heading))
        prose = part.end - part.start >= 200 or (is_finished(own) and own.count(" ") >= 6)
        paragraph += prose and not heading and part.kind is not Kind.CODE
    return places


def _looks_like_heading(text: str, part: Part) -> bool:
    if part.kind not in (Kind.PARAGRAPH, Kind.LIST_ITEM) or is_finished(text):
        return False
    if _named(text, 0):
        return True
    return part.kind is Kind.PARAGRAPH and text[-1:] not in ":,;" and not text[0].islower()


def _named(heading: str, number: int) -> Section | None:
    numbering = _NUMBER.match(heading)
    found = _NAMED.fullmatch(heading[numbering.end() if numbering else 0 :].strip("*_#:. "))
    if found is None or found.lastgroup is None:
        return None
    section = Section[found.lastgroup]
    if number > 2 and section is Section.ABSTRACT and "abstract" not in heading.lower():
        return Section.CONCLUSION
    return None if number > 2 and section is Section.LEAD else section
