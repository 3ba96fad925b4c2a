"""The part that each block plays: abstract, introduction, body, conclusions or apparatus."""

import enum
import re
from collections.abc import Sequence
from typing import NamedTuple

from factsum.documents.blocks import Kind
from factsum.summarization import cues
from factsum.summarization.prose import Part
from factsum.text.layout import is_finished


class Section(enum.Enum):
    ABSTRACT = enum.auto()
    INTRODUCTION = enum.auto()
    BODY = enum.auto()
    CONCLUSION = enum.auto()
    APPARATUS = enum.auto()  # references, contents, acknowledgements and the like


class Place(NamedTuple):
    section: Section
    number: int  # of the headings so far
    heading: bool
    borrowed: bool  # an item that means something else without its lead-in: "Critics say:"


_NUMBER = re.compile(
    r"[#*_\s]*(?:(?:chapter|section|part) )?(?:(?:\d+|[A-Z]|[IVX]+)[.)]|\d+ ){0,5}\s*"
)
_NAMES = {
    Section.ABSTRACT: r"abstract|(?:executive )?summary|tl;dr|in brief|key (?:points|findings)",
    Section.INTRODUCTION: r"introduction\b.*|overview|about|preamble|description|motivation",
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
_UNDERLINE = re.compile(r"\s{1,2}(?:={3}|~{3}|-{4})")
_PHRASE = re.compile(r"[\W\d]*(?:To |[A-Z][a-z]+ing )[^,]*$")  # it completes its lead-in
_SHORTEST_PROSE = 120  # characters
_LONGEST_HEADING = 70  # characters, if nothing but its shortness marks it


def outline(text: str, parts: Sequence[Part]) -> list[Place]:
    """A place for each part."""
    places = []
    section, level, number, filled = Section.BODY, 0, 0, 0
    length, before, listed, disowned = 0, "", False, False
    for at, part in enumerate(parts):
        own = text[part.start : part.end].strip()
        underlined = _UNDERLINE.match(text, part.end) and not is_finished(own) and len(own) < 100
        heading = part.kind is Kind.HEADING or bool(underlined) or _looks_like_heading(own, part)
        if part.kind is Kind.LIST_ITEM and len(own) <= _LONGEST_HEADING and own[-1] not in ".:;,":
            around = parts[max(0, at - 1) : at + 2]  # a numbered heading is a list of one
            heading |= sum(other.kind is Kind.LIST_ITEM for other in around) == 1 < len(around) - 1
        if heading:
            filled += length > 0
            found, following = _named(own, filled), parts[at + 1 : at + 2]
            if found is Section.APPARATUS and part.start < len(text) / 2:
                # Early on, such a heading may be one of the subject's own: "References", "Index".
                found = None if any(_is_prose(text[p.start : p.end]) for p in following) else found
            if found or not 0 < level < part.level:
                section, level = found or Section.BODY, part.level if found else 0
            number, length = number + 1, 0
        elif section is Section.APPARATUS and not filled and _is_prose(own):
            section = Section.BODY  # the text may follow its contents with no heading
        if part.kind is not Kind.LIST_ITEM or not (at and parts[at - 1].kind is Kind.LIST_ITEM):
            listed = part.kind is Kind.LIST_ITEM and before.endswith(":")
            disowned = listed and cues.DISOWNS.search(before[-100:]) is not None
        borrowed = disowned or (listed and _PHRASE.match(own) is not None)
        labelled = section is not Section.ABSTRACT and _LABELS.get(part.label)
        places.append(Place(labelled or section, number, heading, borrowed))
        length, before = length + (not heading and len(own) > _SHORTEST_PROSE), own
    return places


def _is_prose(text: str) -> bool:
    """Whether a block is running text, as no reference or line of contents is."""
    words = text[:400].split()
    common = sum(word in cues.FUNCTION_WORDS for word in words)
    return len(text) > _SHORTEST_PROSE and common > 0.3 * len(words) and is_finished(text)


def _looks_like_heading(text: str, part: Part) -> bool:
    if len(text) > _LONGEST_HEADING or part.kind not in (Kind.PARAGRAPH, Kind.LIST_ITEM):
        return False
    if _named(text, 0):
        return not is_finished(text) or text.istitle()
    plain = text[-1:] not in ":,;" and not text[0].islower() and ": " not in text
    return plain and part.kind is Kind.PARAGRAPH and not is_finished(text)


def _named(heading: str, before: int) -> Section | None:
    """What a heading names, after that many sections of prose."""
    numbering = _NUMBER.match(heading)
    found = _NAMED.fullmatch(heading[numbering.end() if numbering else 0 :].strip("*_#:. ►▼"))
    if found is None or found.lastgroup is None:
        return None
    section = Section[found.lastgroup]
    if before > 3 and section is Section.ABSTRACT and "abstract" not in heading.lower():
        return Section.CONCLUSION
    return None if before > 3 and section is Section.INTRODUCTION else section
