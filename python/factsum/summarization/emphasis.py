"""How much a document's structure, and each sentence's form, speak for that sentence.

The network learned mostly from news. These weights carry it over to manuals, papers and web pages.
They were set by reading summaries of such documents, not fitted.
"""

import heapq
import itertools
import math
import re
from collections import Counter

import numpy as np

from factsum import _core
from factsum.documents.blocks import Kind
from factsum.summarization import cues
from factsum.summarization.leaning import leaves_quotation_open
from factsum.summarization.outline import Place, Section
from factsum.summarization.prose import Part
from factsum.summarization.source import Source
from factsum.summarization.topics import Topics, stems
from factsum.text.layout import is_finished
from factsum.text.words import UNSPACED, count_words

_ADDRESS = re.compile(r"://|\bwww\.|\w@\w")
_TECHNICAL = re.compile(r"\w[_/\\]\w|\w\(|::|[=<>{}\[\]*|$#^~]|\s--?[a-z]|[α-ω]|\d\.\d")
_CITES = re.compile(r"\bet al\b|[A-Z][a-z]+ \((?:19|20)\d\d[a-z]?[,)]")
_IN_ABSTRACT = {"conclusion": 1.4, "conclusions": 1.4, "results": 1.1, "findings": 1.1}
_DEFINITE = re.compile(r"The ([a-z]\S+ \S+)")
_LABELLED = re.compile(r"[^\s:]+(?: [^\s:]+){0,2}: ")
_NAMED = (Section.ABSTRACT, Section.INTRODUCTION, Section.CONCLUSION)
_DIGESTS = ("summary", "short version", "in short")
_HEAVIEST = 2.25
WEAK = 0.3 / _HEAVIEST  # a summary is not padded with sentences that score less
_MOST_READ = 500  # sentences whose words are weighed; the others go by their place alone
_LEAD_WORDS = 60  # the lead is the first sections, until they hold this many
_LONG = 45  # words in a sentence, or twice the document's usual number
_LEAD_PARAGRAPHS = 8
_SHORTEST_ABSTRACT = 50  # words


def is_structured(source: Source) -> bool:
    """Whether there is more to go by than in a bare news story."""
    if not source.blocks:
        return False
    if source.spoken or source.format not in (None, "text"):
        return True
    # In a string, short lines alone are as likely to be a scraped page's scraps as headings.
    return source.blocks[-1][1].number > 1 and (
        source.format is not None
        or any(
            part.kind in (Kind.HEADING, Kind.CODE) or place.section in _NAMED
            for part, place in source.blocks
        )
    )


def fitting_length(source: Source) -> float:
    """Words for a structured document's summary: 70 for 300, 100 for 2,000, and at most 120."""
    words = max(1.0, (source.starts[-1] + len(source.texts[-1])) / 6)
    return min(120.0, max(30.0, 16 * math.log(words) - 21))


def emphasised(source: Source, forecast: _core.Forecast) -> _core.Forecast:
    """The forecast, with each sentence's chances scaled by its weight."""
    if not is_structured(source):
        return forecast
    scale = np.array(weights(source))
    own = np.array(forecast.sentences)
    scores = scale * (own / max(own.max(), 1e-9)) ** 0.1
    chances = forecast.chances**0.5 * np.repeat(scale, np.diff(forecast.word_offsets))[:, None]
    return forecast.revised(scores.tolist(), chances.ravel().tolist())


def weights(source: Source) -> list[float]:
    """From 0 to 1 for each sentence of a structured document."""
    spoken = source.spoken
    found = [1.0] * len(source.texts) if spoken else _by_place(source)
    topics = Topics(source)
    long = max(_LONG, 2 * float(np.median([*map(count_words, source.texts[:_MOST_READ])])))
    read = set(heapq.nlargest(_MOST_READ * (1 + 4 * spoken), range(len(found)), found.__getitem__))
    for index in range(len(found)):
        if index not in read:
            found[index] *= 0.3
            continue
        text = source.said(index)
        found[index] *= _by_form(text, long) * (0.5 + 0.5 * topics.share(text))
        if _takes_up_a_detail(source, index, topics):
            found[index] *= 0.65
        if spoken:
            found[index] *= 0.7 ** len(cues.HESITATES.findall(text))
            found[index] *= min(1.0, len(stems(text)) / 8) ** 2 * (0.5 + 1.5 / (1 + index / 25))
    for index in heapq.nlargest(_MOST_READ // 5, read, found.__getitem__):
        for other in source.needs(index) or ():  # it is no better than its company
            found[index] *= 0.85 * min(1.0, 1.5 * _by_form(source.said(other)))
    return [min(1.0, weight / _HEAVIEST) for weight in found]


def _takes_up_a_detail(source: Source, index: int, topics: Topics) -> bool:
    """Whether "The ..." means something that only the sentence before has brought up."""
    blocks, subject = source.blocks, _DEFINITE.match(source.texts[index])
    if not (blocks and subject and index and blocks[index] is blocks[index - 1]):
        return False
    taken = stems(subject[1]) & stems(source.texts[index - 1])
    return bool(taken) and not any(map(topics.holds, taken))


def _by_place(source: Source) -> list[float]:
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
    sizes, abstract, depths = Counter[int](), 0, _depths(source)
    for part, place, _ in paragraphs:
        sizes[place.number] += part.end - part.start
        abstract += (part.end - part.start) // 6 * (place.section is Section.ABSTRACT)
    has_abstract = abstract >= _SHORTEST_ABSTRACT

    found, words, opened = [0.02] * len(source.texts), 0, False
    for _, section in itertools.groupby(paragraphs, lambda paragraph: paragraph[1].number):
        leads = words < _LEAD_WORDS
        for number, (part, place, own) in enumerate(section):
            words += (part.end - part.start) // 6
            if place.section is Section.ABSTRACT:
                weight, fall = _IN_ABSTRACT.get(part.label, 1.0), 0.4 if part.label else 0.1
            elif place.section is Section.CONCLUSION:
                weight, fall = 0.85 / (1 + 0.3 * number), 0.15
            elif part.label in _DIGESTS:
                weight, fall = 0.9, 0.2
            elif (leads or place.section is Section.INTRODUCTION) and number < _LEAD_PARAGRAPHS:
                weight, fall = (0.9 if leads else 0.7) / (1 + 0.15 * min(number, 4)), 0.15
            else:
                weight, fall = 0.55 if number == 0 else 0.33, 0.3
                weight *= 0.85 ** depths.get(place.number, 0)
                weight *= min(1.0, 0.6 + 8 * sizes[place.number] / sizes.total())
                weight *= 1 - 0.3 * own[0] / len(found)  # details and appendices come last
            if part.kind is not Kind.PARAGRAPH or (part.interrupted and number):
                weight *= 0.75
            if not source.is_sentence(own[0]) and source.texts[own[0]].count(" ") >= 6:
                weight *= 0.6  # it is the rest of a clause, or of what follows a formula
            if (
                len(own) > 1
                and source.texts[own[0]].count(" ") < 6
                and source.needs(own[0]) is None
            ):
                weight = max(weight, 0.65)  # a run-in heading starts a section of its own
                leads = leads and words < _LEAD_WORDS
                del own[0]
            if has_abstract and place.section is not Section.ABSTRACT:
                weight *= 0.5
            for at, index in enumerate(own):
                found[index] = weight / (1 + fall * min(at, 4))
            if place.section is Section.ABSTRACT and not part.label and len(own) > 2:
                found[own[-1]] = weight  # an abstract ends on its finding
            if not opened and (place.section is Section.ABSTRACT or not has_abstract):
                opener = next((index for index in own if _is_opener(source, index)), None)
                if opener is not None and (leads or has_abstract):
                    found[opener], opened = 1.5, True
    return found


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
    return whole and not cues.ABOUT_THE_COPY.search(text) and source.is_sentence(index)


def _is_opener(source: Source, index: int) -> bool:
    stands = _is_statement(source, index) and source.needs(index) == frozenset()
    return stands and count_words(source.texts[index]) > 6 and _by_form(source.texts[index]) >= 0.5


def _by_form(text: str, long: float = _LONG) -> float:
    """Above 1 for a thesis or a definition; below for what reads badly on its own."""
    words, weight = max(1, count_words(text)), 1.0
    if cues.PURPOSE.search(text):
        weight *= 1.5
    else:
        weight *= 0.8 ** len(cues.LEANS_A_LITTLE.findall(text))
        weight *= 1.15 if cues.DEFINES.search(text, 0, 70) or cues.STRESSES.search(text) else 1
    for flawed, factor in (
        (cues.ABOUT_THE_COPY.search(text), 0.1),
        (cues.POINTS_AWAY.search(text), 0.3),
        (cues.POINTS_AT_THE_PAGE.search(text), 0.1),
        (_ADDRESS.search(text), 0.2),
        (_LABELLED.match(text), 0.35),
        (" also " in text[:30], 0.7),
        (_CITES.search(text), 0.6),
        (not is_finished(text), 0.15),
        (text[-1] in "?!" or text[0] == "(", 0.35),
        (leaves_quotation_open(text) or text.count("(") != text.count(")"), 0.2),
    ):
        weight *= factor if flawed else 1
    weight *= 0.8 ** len(_TECHNICAL.findall(text))
    return weight * min(1.0, (words / 10) ** 1.5, long / words)
