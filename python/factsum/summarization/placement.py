"""How much a sentence's place in a structured document speaks for it."""

import itertools
import re
from collections import Counter

from factsum.documents.blocks import Kind
from factsum.summarization import cues
from factsum.summarization.form import merit, soundness
from factsum.summarization.junk import is_run_in
from factsum.summarization.outline import Place, Section
from factsum.summarization.prose import Part
from factsum.summarization.source import Source
from factsum.summarization.topics import defines_the_subject
from factsum.text.words import UNSPACED, count_words

OPENING = 1.5  # the weight of the statement that a summary should start with

_IN_ABSTRACT = {"conclusion": 1.4, "conclusions": 1.4, "results": 1.1, "findings": 1.1}
_DIGESTS = ("summary", "short version", "in short")
_DETAILS = re.compile(  # headings of what is no lead, even if it comes first
    r"[\d. ]*(?:--?[a-z].*|options|install(?:ation|ing)|requirements|prerequisites|download)\.?",
    re.IGNORECASE,
)
_LEAD_WORDS = (
    60  # the lead is the first sections, until they hold this many; half, with an introduction
)
_LEAD_PARAGRAPHS = 8
_SHORTEST_ABSTRACT = 35  # words


def by_place(source: Source) -> tuple[list[float], set[int]]:
    """Each sentence's weight, and those of the abstract, lead, introduction and conclusions."""
    assert source.blocks is not None
    paragraphs: list[tuple[Part, Place, list[int]]] = []  # of the main text
    for (part, place), group in itertools.groupby(
        range(len(source.texts)), source.blocks.__getitem__
    ):
        own = list(group)
        if len(paragraphs) > 40 or any(_is_statement(source, index) for index in own[:4]):
            glossary = cues.GLOSSES.match(source.texts[own[0]])
            if not (place.heading or glossary or place.section is Section.APPARATUS):
                paragraphs.append((part, place, own))
    headings = zip(source.texts, source.blocks, strict=True)
    details = {p.number for text, (_, p) in headings if p.heading and _DETAILS.fullmatch(text)}
    sizes, abstract, depths = Counter[int](), 0, _depths(source)
    for part, place, _ in paragraphs:
        sizes[place.number] += part.end - part.start
        abstract += (part.end - part.start) // 6 * (place.section is Section.ABSTRACT)
    has_abstract = abstract >= _SHORTEST_ABSTRACT

    sections = (place.section for _, place, _ in paragraphs[:_LEAD_PARAGRAPHS])
    introduced = Section.INTRODUCTION in sections  # so whatever comes first may be a mere notice
    found, words, opened = [0.02] * len(source.texts), 0, False
    general, enough = set[int](), _LEAD_WORDS
    for heading, section in itertools.groupby(paragraphs, lambda paragraph: paragraph[1].number):
        leads = words < enough and heading not in details
        for number, (part, place, own) in enumerate(section):
            words += (part.end - part.start) // 6 * (heading not in details)
            general.update(own)
            enough = _LEAD_WORDS // 2 if place.section is Section.INTRODUCTION else enough
            if place.section is Section.ABSTRACT:
                weight, fall = _IN_ABSTRACT.get(part.label, 1.0), 0.4 if part.label else 0.1
            elif place.section is Section.CONCLUSION:
                weight, fall = 0.85 / (1 + 0.3 * number), 0.15
            elif part.label in _DIGESTS:
                weight, fall = 0.9, 0.2
            elif (leads or place.section is Section.INTRODUCTION) and number < _LEAD_PARAGRAPHS:
                weight, fall = (0.9 if leads else 0.7) / (1 + 0.15 * min(number, 4)), 0.15
            else:
                general.difference_update(own)
                weight, fall = 0.55 if number == 0 else 0.33, 0.3
                weight *= 0.85 ** depths.get(place.number, 0)
                weight *= min(1.0, 0.6 + 8 * sizes[place.number] / sizes.total())
                weight *= 1 - 0.3 * own[0] / len(found)  # details and appendices come last
            if part.kind is not Kind.PARAGRAPH or (part.interrupted and number):
                weight *= 0.75
            if place.listed:  # it was written to be read after its lead-in
                weight *= 0.4
            if not source.is_sentence(own[0]) and source.texts[own[0]].count(" ") >= 6:
                weight *= 0.6  # it is the rest of a clause, or of what follows a formula
            if len(own) > 1 and is_run_in(source.texts[own[0]]):  # it starts a section of its own
                weight = max(weight, 0.7 * (1 - 0.3 * own[0] / len(found)))
                leads = leads and words < _LEAD_WORDS
                del own[0]
            if has_abstract and place.section is not Section.ABSTRACT:
                general.difference_update(own)
                weight *= 0.4
            for at, index in enumerate(own):
                found[index] = weight / (1 + fall * min(at, 4))
            if place.section is Section.ABSTRACT and not part.label and len(own) > 2:
                found[own[-1]] = weight  # an abstract ends on its finding
            if not opened and (place.section is Section.ABSTRACT or not has_abstract):
                opener = next((index for index in own if _is_opener(source, index)), None)
                if opener is None:
                    continue
                if place.section is Section.BODY and introduced:
                    opened = leads and _says_what_it_is(source, source.texts[opener])
                else:
                    opened = leads or has_abstract or (introduced and number < 2)
                found[opener] = OPENING if opened else found[opener]
    return found, general


def _depths(source: Source) -> dict[int, int]:
    """For each section, how far its heading lies below the highest level that recurs."""
    levels = {place.number: part.level for part, place in source.blocks or () if part.level}
    top = min((level for level, count in Counter(levels.values()).items() if count > 1), default=6)
    return {number: max(0, level - top) for number, level in levels.items()}


def _is_statement(source: Source, index: int) -> bool:
    """Whether a sentence is running text, and no address, motto or notice."""
    text = source.texts[index]
    words = text.split()
    lower = sum(not word[0].isupper() and word[0].isalpha() for word in words)
    whole = lower >= max(4, len(words) / 2) or UNSPACED.search(text) is not None
    return whole and source.is_sentence(index) and soundness(text) > 0.15


def _says_what_it_is(source: Source, text: str) -> bool:
    stated = cues.PURPOSE.search(text) or cues.DEFINES.search(text, 0, 70)
    return bool(stated) or defines_the_subject(source, text)


def _is_opener(source: Source, index: int) -> bool:
    text = source.texts[index]
    if not _is_statement(source, index) or source.needs(index) != frozenset():
        return False
    apt = defines_the_subject(source, text) or (count_words(text) > 6 and merit(text) >= 0.5)
    return apt and soundness(text) == 1
