"""How much a document's structure, and each sentence's form, speak for that sentence.

The network learned mostly from news. These weights carry it over to manuals, papers and web pages.
They were set by reading summaries of such documents, not fitted.
"""

import heapq
import math
import re

import numpy as np

from factsum import _core
from factsum.documents.blocks import Kind
from factsum.summarization import cues
from factsum.summarization.form import LONG, merit, soundness
from factsum.summarization.outline import Section
from factsum.summarization.placement import OPENING, by_place
from factsum.summarization.source import Source
from factsum.summarization.topics import Topics, defines_the_subject, stems
from factsum.text.words import count_words

_DEFINITE = re.compile(r"(?:[^,]{1,30}, t|T)he ([a-z“\"]\S+ \S+)")
_THIS_PART = re.compile(r"\bthis (?:sub)?(?:section|chapter)\b", re.IGNORECASE)
_THIS_WHOLE = re.compile(r"\bthis (?:document|memo|draft|paper)\b", re.IGNORECASE)  # or an annex
_NAMED = (Section.ABSTRACT, Section.INTRODUCTION, Section.CONCLUSION)
_HEAVIEST = 2.25
_FAIR = 0.35
WEAK = _FAIR / _HEAVIEST  # a summary is not padded with sentences that score less
_MOST_READ = 500  # sentences whose words are weighed; the others go by their place alone
_MOST_COMPARED = 30  # of the best sentences, for saying the same
_ENOUGH = 30  # words of fair general sentences, beside which the body's details count half
_EARLY = 40  # sentences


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
    """Words for a structured document's summary: 70 for 300, 100 for 2,000, and at most 120.

    Where sentences are very long, as in a contract, there is room for three.
    """
    words = max(1.0, (source.starts[-1] + len(source.texts[-1])) / 6)
    return max(min(120.0, max(30.0, 16 * math.log(words) - 21)), 3.5 * _usual_length(source))


def _usual_length(source: Source) -> float:
    lengths = [words for words in map(count_words, source.texts[:_MOST_READ]) if words > 5]
    return min(LONG, float(np.median(lengths or 0)))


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
    spoken, texts = source.spoken, source.texts
    found, general = ([1.0] * len(texts), set[int]()) if spoken else by_place(source)
    topics = Topics(source)
    long = max(LONG, 2 * _usual_length(source))
    read = set(heapq.nlargest(_MOST_READ * (1 + 4 * spoken), range(len(found)), found.__getitem__))
    for index, place in enumerate(found):
        if index not in read:
            found[index] *= 0.3
        elif spoken:
            found[index] = _spoken(source, index, topics, long)
        else:
            found[index] = _written(source, index, topics, long, place, index in general)
    best = heapq.nlargest(_MOST_READ // 5, read, found.__getitem__)
    _weigh_company(source, found, best)
    _weigh_echoes(source, found, best)
    fair = [index for index in general if found[index] >= _FAIR and source.needs(index) is not None]
    if len(fair) > 1 and sum(count_words(texts[index]) for index in fair) >= _ENOUGH:
        found = [weight * (1 if index in general else 0.5) for index, weight in enumerate(found)]
    if not spoken:
        _name_the_subject(source, found, topics)
    return [min(1.0, weight / _HEAVIEST) for weight in found]


def _spoken(source: Source, index: int, topics: Topics, long: float) -> float:
    text = source.said(index)
    weight = soundness(text) * merit(text, long) * (0.5 + 0.5 * topics.share(text))
    weight *= 0.7 ** len(cues.HESITATES.findall(text)) * (0.3 if cues.ASIDE.search(text) else 1)
    return weight * min(1.0, len(stems(text)) / 8) ** 2 * (0.5 + 1.5 / (1 + index / 25))


def _written(
    source: Source, index: int, topics: Topics, long: float, place: float, general: bool
) -> float:
    assert source.blocks is not None
    text, share = source.texts[index], topics.share(source.texts[index])
    worth = merit(text, long, supported=bool(source.needs(index)))
    if not general and (_THIS_PART.search(text) or (index > _EARLY and _THIS_WHOLE.search(text))):
        worth *= 0.2
    if source.blocks[index][1].section is Section.ABSTRACT:  # its writer has chosen already
        worth, share = max(worth, worth**0.3), 0.5 + share / 2
    elif _takes_up_a_detail(source, index, topics):
        worth *= 0.65
    if (general or index < _EARLY) and defines_the_subject(source, text, topics.subject):
        worth, share = max(worth, 1.0), 1.0
        place = max(place, min(OPENING, 1.5 * place), 0.7 * (place > 0.1))
    elif general and cues.PURPOSE.search(text):  # it often comes last in an introduction
        place = max(place, min(0.9, 1.6 * place))
    return place * worth * soundness(text) * (0.5 + 0.5 * share)


def _name_the_subject(source: Source, found: list[float], topics: Topics) -> None:
    """If the best sentences lack a main word of the title, the first that has it joins them."""
    ranked = heapq.nlargest(_MOST_COMPARED, range(len(found)), found.__getitem__)
    best = [index for index in ranked if source.needs(index) is not None][:3]
    assert source.blocks is not None
    if any(source.blocks[index][1].section is Section.ABSTRACT for index in best):
        return
    lacking = topics.titled - stems(" ".join(source.texts[index] for index in best))
    for index, text in enumerate(source.texts[: 2 * _EARLY] if lacking and best else ()):
        others = source.needs(index) if lacking & stems(text) and count_words(text) > 4 else None
        if others is not None and all(soundness(source.texts[i]) == 1 for i in (index, *others)):
            for own in (index, *others):
                found[own] = max(found[own], 0.9 * found[best[0]])
            return


def _weigh_company(source: Source, found: list[float], best: list[int]) -> None:
    """A sentence is not much better than those that it must bring."""
    own = found.copy()
    for index in best:
        if others := source.needs(index):
            company = [own[other] for other in (index, *others)]
            found[index] = min(0.85 * own[index], sum(company) / len(company))
            found[index] *= min(soundness(source.said(other)) for other in others)


def _weigh_echoes(source: Source, found: list[float], best: list[int]) -> None:
    """A sentence counts for little if a better one has nearly all of its words."""
    better: list[set[str]] = []
    for index in heapq.nlargest(_MOST_COMPARED, best, found.__getitem__):
        own = stems(source.said(index))
        if any(len(own & other) > 0.75 * min(len(own), len(other) + 3) for other in better):
            found[index] *= 0.4
        elif source.needs(index) is not None:
            better.append(own)


def _takes_up_a_detail(source: Source, index: int, topics: Topics) -> bool:
    """Whether "The ..." means something that only the sentences just before have brought up."""
    subject = _DEFINITE.match(source.texts[index])
    if not (source.blocks and subject):
        return False
    section = source.blocks[index][1].number
    before = (i for i in range(max(0, index - 4), index) if source.blocks[i][1].number == section)
    taken = stems(subject[1]) & stems(" ".join(source.texts[i] for i in before))
    return bool(taken) and not any(map(topics.holds, taken))
