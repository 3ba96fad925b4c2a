"""Which sentences, and which set sizes, the overlap matcher chooses from."""

import copy
import heapq
import itertools
import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from factsum import _core
from factsum.summarization.emphasis import WEAK, fitting_length, is_structured
from factsum.summarization.limits import Limits
from factsum.summarization.room import Room
from factsum.summarization.source import Source
from factsum.text.words import count_words

# Chosen on validation data.
SPARE = 6  # sentences in the pool beyond the largest set
WIDE_SPARE = 24  # if more than three are asked for, as they are of long documents
SALIENCE_WEIGHT = 0.05  # of a set's mean sentence score, beside its expected ROUGE
STRUCTURED_WEIGHT = 2.0  # the same, where headings have a say in the scores
LENGTH_FACTOR = 1.1  # on the predicted length of the reference
WORDS_A_SENTENCE = 24  # asked for: the reference is taken to be at least that long

_MOST_UNASKED = 6  # sentences of a structured document
_SHORT_SENTENCE = 16  # words; a reference holds at most its length over this many sentences


class Pool(NamedTuple):
    sentences: list[int]  # ascending, without the pinned ones
    request: _core.Request | None  # None if there is nothing to choose


def prune(source: Source, forecast: _core.Forecast, limits: Limits) -> Pool:
    room = Room(source, limits)
    count, pins, ranked = room.count, len(source.pinned), room.ranked(forecast.sentences)
    if not ranked or count == 0:
        return Pool([], None)
    length = LENGTH_FACTOR * forecast.length
    salience, structured = SALIENCE_WEIGHT, is_structured(source)
    if structured:
        salience = STRUCTURED_WEIGHT
        if count is None:
            length = max(fitting_length(source), room.words_asked_for() if limits.capped else 0)
            count = _fitting_count(source, forecast.sentences, ranked, length, room)
            if not count and pins:
                return Pool([], None)
            count = count or None
    if room.count is not None:
        length = max(length, WORDS_A_SENTENCE * (room.count + pins))
    elif limits.capped:  # a generous cap asks for a longer summary
        length = max(length, room.words_asked_for())

    most = count or max(1, max(3, math.ceil(length / _SHORT_SENTENCE)) - pins)
    spare = WIDE_SPARE if count and count > 3 else SPARE
    size = (most + max(spare, most)) * (2 if limits.capped else 1)
    if structured and room.count is None and not limits.capped:
        size = most + 1  # the count came from the best sentences, and the rest are weak
    pool = _with_needs(source, source.proper(ranked), size, most, room)
    if (lacking := (count or int(not pins)) - len(pool)) > 0:
        taken = set(pool)
        others = sorted(ranked, key=lambda index: not source.is_sentence(index))
        pool += itertools.islice((index for index in others if index not in taken), lacking)
    if limits.capped and count and room.count:  # only the shortest sentences may make up the count
        for choice in (list(source.proper(ranked)), ranked):
            shortest = heapq.nsmallest(count, choice, key=room.share)
            pool = list({*pool, *shortest})
            if len(shortest) == count and room.holds(shortest):
                break
    if not pool:
        return Pool([], None)
    pool.sort()
    words, chars = zip(*map(room.cost, pool), strict=True)
    fewest = count or max(0, (1 if limits.capped else 2) - pins)
    request = _core.Request(
        pool,
        words,
        chars,
        room.words,
        room.chars,
        fewest,
        most,
        length,
        salience,
        source.pinned,
        _positions(source, pool),
    )
    return Pool(pool, request)


def _fitting_count(
    source: Source, scores: Sequence[float], ranked: list[int], length: float, room: Room
) -> int:
    """How many of the best sentences, beside the pinned ones, come nearest to `length` words."""
    chosen, generous = set(source.pinned), length > fitting_length(source)
    room, words = copy.copy(room), sum(count_words(source.texts[index]) for index in chosen)
    for index in source.proper(ranked):
        new = {index, *(source.needs(index) or ())} - chosen
        more = sum(count_words(source.texts[other]) for other in new)
        weak = scores[index] < WEAK * min(1.0, 1.8 * words / length) and not generous
        full = len(chosen) >= _MOST_UNASKED and not generous
        if len(chosen) >= 2 and (weak or full or words + more / 2 * (len(chosen) > 2) > length):
            break
        if room.holds(new):
            chosen, words = chosen | new, words + more
            for other in new:
                room.take(other)
    return len(chosen) - len(source.pinned)


def _with_needs(
    source: Source, proper: Iterable[int], size: int, most: int, room: Room
) -> list[int]:
    """The first `size` sentences that fit together with all that they need, and those."""
    pool, pinned = set[int](), set(source.pinned)
    for index in proper:
        together = {index, *(source.needs(index) or ())} - pinned
        if len(together) == 1 or (len(together) <= most and room.holds(together)):
            pool |= together
            if len(pool) >= size:
                break
    return list(pool)


def _positions(source: Source, pool: list[int]) -> list[list[int]]:
    """What each sentence needs, within the pool. One that only makes up the count needs none."""
    if not source.standalone:
        return []
    position = {index: at for at, index in enumerate(pool)}
    return [[position[i] for i in source.needs(index) or () if i in position] for index in pool]
