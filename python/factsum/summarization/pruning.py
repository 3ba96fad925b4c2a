"""Which sentences, and which set sizes, the matcher chooses from.

When rules collide, the word and character caps win, then the count asked for, then the avoidance
of repeats, headings and code.
"""

import heapq
import itertools
import math

from factsum import _core
from factsum.summarization.limits import Limits
from factsum.summarization.source import Source
from factsum.text.words import count_words

# Chosen on validation data.
SPARE = 6  # sentences in the pool beyond the largest set
SALIENCE_WEIGHT = 0.05  # of a set's mean sentence score, beside its expected ROUGE
LENGTH_FACTOR = 1.1  # on the predicted length of the reference

_SHORT_SENTENCE = 16  # words; a reference holds at most its length over this many sentences
_NO_CAP = 2**60


def make_request(
    source: Source, scores: list[float], expected_length: float, limits: Limits
) -> _core.Request | None:
    """None if no sentence fits."""
    texts = source.texts
    ranked = source.written()
    count = limits.count(len(ranked))
    length = LENGTH_FACTOR * expected_length
    max_words = min(limits.max_words or _NO_CAP, _NO_CAP)
    max_chars = min(limits.max_chars or _NO_CAP, _NO_CAP) + 1  # each sentence pays for a space
    capped = limits.capped
    if capped:
        words = {i: count_words(texts[i]) for i in ranked}
        shares = {i: max(words[i] / max_words, (len(texts[i]) + 1) / max_chars) for i in ranked}
        if count is None and ranked:  # a generous cap asks for a longer summary
            length = max(length, sum(words.values()) / max(2.0, sum(shares.values())))
        ranked = [i for i in ranked if shares[i] <= 1]
    if not ranked:
        return None
    ranked.sort(key=scores.__getitem__, reverse=True)

    most = count or max(3, math.ceil(length / _SHORT_SENTENCE))
    size = (most + max(SPARE, most)) * (2 if capped else 1)
    pool = list(itertools.islice(source.proper(ranked), size))
    if len(pool) < (count or 1):
        taken = set(pool)
        pool += itertools.islice((i for i in ranked if i not in taken), (count or 1) - len(pool))
    if capped and count:  # only the shortest sentences may make up the count
        for choice in (list(source.proper(ranked)), ranked):
            shortest = heapq.nsmallest(count, choice, key=shares.__getitem__)
            pool = list({*pool, *shortest})
            if len(shortest) == count and _fit(shortest, source, max_words, max_chars):
                break
    pool.sort()
    return _core.Request(
        pool,
        [words[i] for i in pool] if capped else [0] * len(pool),
        [len(texts[i]) + 1 for i in pool],
        max_words,
        max_chars,
        count or (1 if capped else 2),
        most,
        length,
        SALIENCE_WEIGHT,
    )


def _fit(indices: list[int], source: Source, max_words: int, max_chars: int) -> bool:
    texts = [source.texts[index] for index in indices]
    return sum(map(count_words, texts)) <= max_words and sum(len(t) + 1 for t in texts) <= max_chars
