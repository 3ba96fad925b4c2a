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
    listed: bool  # an item after any lead-in


_NUMBER = re.compile(
    r"[#*_\s]*(?:(?:chapter|section|part) )?(?:(?:\d+|[A-Z]|[IVX]+)[.)]|\d+ ){0,5}\s*"
)
_ABOUT_THE_BOOK = (
    r"(?:typographic(?:al)?|document|notation(?:al| and)) conventions|conventions used.*"
    r"|(?:revision|document) history|change ?log|disclaimer|trademarks|quick links"
)
_NAMES = {
    Section.ABSTRACT: r"abstract|(?:executive )?summary|tl;dr|in brief|key (?:points|findings)",
    Section.INTRODUCTION: (
        r"(?:introduction|(?:\w+ )?overview)\b.*|about(?: this \w+)?|preamble|description"
        r"|motivation|purpose|what is [^?]*\??"
    ),
    Section.CONCLUSION: r"(?:\w+ and )?conclu(?:sions?|ding \w+)(?: and .*)?|summary and .*",
    Section.APPARATUS: (
        r"(?:\w+ and )?references?(?: and \w+)?|bibliography|(?:works|literature) cited|footnotes"
        r"|endnotes|(?:table of )?contents|index|see also|further reading|external links"
        r"|acknowledge?ments?|funding|conflicts? of interests?|competing interests|affiliations?"
        r"|authors?['’]?s?(?: contributions?| roles)?|description of authors.*|about the authors?"
        r"|related (?:articles|stories|topics|links|posts|information)"
        r"|more (?:on this|from|stories).*"
        r"|share this.*|navigation(?: menu)?|copyright(?: notice)?|legal notice|key ?words"
        r"|list of (?:figures|tables)|computational details|licen[cs](?:e|ing)|copying"
        rf"|.*free documentation license|{_ABOUT_THE_BOOK}"
    ),
}
_NAMED = re.compile("|".join(f"(?P<{s.name}>{names})" for s, names in _NAMES.items()), re.I)
_LABELS = {
    **dict.fromkeys(("abstract", "tl;dr"), Section.ABSTRACT),
    **dict.fromkeys(("conclusion", "conclusions"), Section.CONCLUSION),
}
_LEADER = re.compile(r"(?:\. ?){5}\d+$")  # of a line of contents
_FORMULA = re.compile(
    r"[|\ufffd]\w*[|\ufffd]|\s=(?:\s|$)"
)  # it stands on a line, as a heading does
_PAGED = re.compile(r"\s\d{1,3}$")
_INTRODUCTION = re.compile(r"introduction(?: to .*)?", re.IGNORECASE)
_KEYWORDS = re.compile(r"key ?words?\b", re.IGNORECASE)
_UNDERLINE = re.compile(r"\s{1,2}(?:={3}|~{3}|-{4}|\*{4})")
_PHRASE = re.compile(r"[\W\d]*(?:To |[A-Z][a-z]+ing )[^,]*$")  # it completes its lead-in
_EARLY_SECTIONS = 3
_SHORTEST_PROSE = 120  # characters
_LONGEST_HEADING = 70  # characters, if nothing but its shortness marks it


def outline(text: str, parts: Sequence[Part]) -> list[Place]:
    """A place for each part."""
    places = []
    section, level, number, filled = Section.BODY, 0, 0, 0
    length, name, before = 0, "", ""
    listed = disowned = introduced = appended = False
    for at, part in enumerate(parts):
        own = text[part.start : part.end].strip()
        underlined = _UNDERLINE.match(text, part.end) and own[-1:] not in ".!" and len(own) < 100
        heading = part.kind is Kind.HEADING or bool(underlined) or _looks_like_heading(own, part)
        if part.kind is Kind.LIST_ITEM and len(own) <= _LONGEST_HEADING and own[-1] not in ".:;,":
            around = parts[max(0, at - 1) : at + 2]  # a numbered heading is a list of one
            heading |= sum(other.kind is Kind.LIST_ITEM for other in around) == 1 < len(around) - 1
        if heading and not _FORMULA.search(own):
            filled += length > 0
            found, following = _named(own, filled), parts[at + 1 : at + 2]
            early = part.start < len(text) / 5
            opens = own == "DESCRIPTION" or (early and _INTRODUCTION.fullmatch(_unnumbered(own)))
            if opens and not introduced:
                found = Section.INTRODUCTION  # however much front matter there was
            elif section is Section.APPARATUS and early and _PAGED.search(own):
                found = section  # a line of the contents, in bold
            elif found is Section.APPARATUS and part.start < len(text) / 2 and _may_be_a_topic(own):
                # Early on, such a heading may be one of the subject's own: "References", "Index".
                found = None if any(_is_prose(text[p.start : p.end]) for p in following) else found
            # An abstract long after the introduction starts another document, bound in with this.
            appended |= found is Section.ABSTRACT and introduced and filled > _EARLY_SECTIONS
            found = Section.BODY if appended and found and found is not Section.APPARATUS else found
            if found or not 0 < level < part.level:
                section, level = found or Section.BODY, part.level if found else 0
            number, length = number + 1, 0
            name = own
        elif section is Section.APPARATUS and not filled and _is_prose(own):
            # The text may follow its contents with no heading.
            section = Section.BODY if _may_be_a_topic(name) else section
        elif section is Section.ABSTRACT and length and _KEYWORDS.match(own):
            section, number = Section.BODY, number + 1
        if part.kind is not Kind.LIST_ITEM or not (at and parts[at - 1].kind is Kind.LIST_ITEM):
            listed = part.kind is Kind.LIST_ITEM and before.endswith(":")
            disowned = listed and cues.DISOWNS.search(before[-100:]) is not None
        borrowed = disowned or (listed and _PHRASE.match(own) is not None)
        labelled = section is not Section.ABSTRACT and _LABELS.get(part.label)
        places.append(Place(labelled or section, number, heading, borrowed, listed))
        length += not heading and len(own) > _SHORTEST_PROSE and is_finished(own)
        introduced |= section is Section.INTRODUCTION and length > 0
        before = own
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


def _may_be_a_topic(heading: str) -> bool:
    return not re.fullmatch(_ABOUT_THE_BOOK, _unnumbered(heading), re.IGNORECASE)


def _unnumbered(heading: str) -> str:
    numbering = _NUMBER.match(heading)
    return heading[numbering.end() if numbering else 0 :].strip("*_#:. ►▼=-")


def _named(heading: str, before: int) -> Section | None:
    """What a heading names, after that many sections of prose."""
    if _LEADER.search(heading):
        return Section.APPARATUS
    found = _NAMED.fullmatch(_unnumbered(heading))
    if found is None or found.lastgroup is None:
        return None
    section = Section[found.lastgroup]
    late = before > _EARLY_SECTIONS
    if late and section is Section.ABSTRACT and "abstract" not in heading.lower():
        return Section.CONCLUSION
    return None if late and section is Section.INTRODUCTION else section
