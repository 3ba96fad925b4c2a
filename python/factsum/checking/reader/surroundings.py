"""What lies around each mention of a passage: its near words, its headers, and the subjects."""

import bisect
import functools
import re
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from factsum.checking.page import Line
from factsum.checking.reader.pairs import Pairing, Passage
from factsum.checking.reader.vectors import Floats
from factsum.text.english import STANCES
from factsum.text.tokens import Word

Ints = NDArray[np.int64]

LEFT, RIGHT, LABEL = 6, 5, 4  # content words on each side, and of each header
BESIDE = 6  # tokens of any kind on each side
_NAME, _OPENING_NAME, _YEAR, _SORTS = range(len(STANCES), len(STANCES) + 4)


@functools.lru_cache(maxsize=1 << 16)
def _sort_of(word: Word) -> int | None:
    stance = next((at for at, words in enumerate(STANCES) if word.key in words), None)
    if stance is None and word.content and word.capital:
        return _NAME
    return _YEAR if re.fullmatch(r"(?:19|20)\d\d", word.key) else stance


class Layout:
    """A page's tokens and namings as arrays."""

    def __init__(self, pairing: Pairing) -> None:
        page = pairing.page
        self.starts = np.array(page.starts, np.int64)
        telling = [at for at, word in enumerate(page.words) if word.content and not word.digit]
        self.telling = np.array([*telling, -1], np.int64)
        self.capitals = np.array([*(word.capital for word in page.words), False])
        # With a naming of no subject at each end, so that every token has one on either side.
        ends = (-(10**6), -(10**6), -1, 0), (10**9, 10**9, -1, 0)
        self.namings = np.array([ends[0], ends[0], *pairing.namings, ends[1]], np.int64)
        # Running counts of each sort of word, so that any stretch's count is one subtraction.
        sorts = np.zeros((len(page.words) + 1, _SORTS), np.int64)
        rows, columns = [], []
        for at, word in enumerate(page.words):
            if (sort := _sort_of(word)) is not None:
                rows.append(at + 1)
                columns.append(sort)
        sorts[rows, columns] = 1
        for first, last, _, _ in pairing.namings:
            sorts[first + 1 : last + 1] = 0
        openers = [line.first + 1 for line in page.lines if line.first < line.last]
        sorts[openers, _OPENING_NAME] = sorts[openers, _NAME]
        sorts[openers, _NAME] = 0
        self.counts = sorts.cumsum(0)
        self.named = Counter(naming.subject for naming in pairing.namings)


class Surroundings:
    def __init__(self, pairing: Pairing, layout: Layout, passage: Passage) -> None:
        page, self._pairing, self._layout = pairing.page, pairing, layout
        self._mentions = mentions = passage.mentions
        self.spans = np.array([(m.start, m.end) for m in mentions], np.int64)
        self.first = np.maximum(0, np.searchsorted(layout.starts, self.spans[:, 0], "right") - 1)
        self.last = np.maximum(self.first + 1, np.searchsorted(layout.starts, self.spans[:, 1]))
        numbers = [page.line_at(mention.start) for mention in mentions]
        self.numbers = np.array(numbers, np.int64)
        self.lines = [page.lines[number] for number in numbers]
        self.bounds = np.array([(line.first, line.last) for line in self.lines], np.int64)
        labels = functools.cache(self._labels)
        columns = map(Line.column, self.lines, (mention.start for mention in mentions))
        found = [*map(labels, self.lines, columns)]
        # For the column's header, the row's label and two headings: content words, and a subject.
        self.labels = np.array([words for words, _ in found], np.int64)
        self.labelling_subjects = np.array([subjects for _, subjects in found], np.int64)

    def _labels(self, line: Line, column: int) -> tuple[list[int], list[int]]:
        page, header = self._pairing.page, line.header
        places = [range(0)] * 4
        if header:
            places[0] = page.tokens_in(*header.cells[min(column, len(header.cells) - 1)])
            places[1] = page.tokens_in(*line.cells[0]) if column else range(0)
        else:  # of a labelled line: "Weight: 920 g"
            opening = [word.text for word in page.words[line.first : line.first + 8]]
            places[1] = range(line.first, line.first + (":" in opening and opening.index(":")))
        for at, heading in enumerate(line.headings[:2]):
            places[2 + at] = range(heading.first, heading.last)
        words, subjects = [], []
        for place in places:
            own = [at for at in place[:12] if page.words[at].content][:LABEL]
            words += own + [-1] * (LABEL - len(own))
            named = self._pairing.namings_in(place.start, place.stop)
            subjects.append(self._pairing.namings[named[0]].subject if named else -1)
        return words[: 3 * LABEL], subjects

    def _within(self, tokens: Ints) -> Ints:
        """-1 for each token outside its mention's sentence."""
        inside = (tokens >= self.bounds[:, :1]) & (tokens < self.bounds[:, 1:])
        return np.where(inside, tokens, -1)

    def beside(self) -> Ints:
        """The tokens before each mention, the nearest first, and then those after it."""
        steps = np.arange(BESIDE)
        return self._within(
            np.hstack([self.first[:, None] - 1 - steps, self.last[:, None] + steps])
        )

    def sorts(self) -> Floats:
        """Which sorts of word a mention's sentence has: before it, just before it, and after it."""
        counts, (start, stop) = self._layout.counts, self.bounds.T
        stretches = (
            (start, self.first),
            (np.maximum(start, self.first - 5), self.first),
            (self.last, stop),
        )
        return np.hstack(
            [counts[last] > counts[first] for first, last in stretches], dtype=np.float32
        )

    def near(self) -> Ints:
        """The content words before and after each mention, and its own last word."""
        telling = self._layout.telling
        before, after = (np.searchsorted(telling[:-1], at) for at in (self.first, self.last))
        places = np.hstack(
            [before[:, None] - 1 - np.arange(LEFT), after[:, None] + np.arange(RIGHT)]
        )
        tokens = telling[np.clip(places, -1, len(telling) - 1)]
        return np.hstack([self._within(tokens), self.last[:, None] - 1])

    def ownership(self, mention: Ints, subject: Ints) -> list[Floats | NDArray[np.bool_]]:
        """For each pair, how its mention stands to the places that name its subject."""
        namings = self._layout.namings
        after = np.searchsorted(namings[:, 0], self.last)
        before = np.searchsorted(namings[:, 1], self.first, "right") - 1
        start, stop = (np.searchsorted(namings[:, 0], self.bounds[:, at]) for at in (0, 1))
        last, next_ = namings[before], namings[after]
        reach = 1 / np.log2(2 + np.stack([self.first - last[:, 1], next_[:, 0] - self.last]))
        is_last, is_next = last[mention, 2] == subject, next_[mention, 2] == subject
        last_here, next_here = (before >= start)[mention], (after < stop)[mention]
        inside = np.minimum(start[:, None] + np.arange(6), len(namings) - 1)
        listed = np.where(inside < stop[:, None], namings[inside, 2], -1)[mention]
        covered = np.where(after > before + 1, namings[np.minimum(before + 1, after), 2], -1)
        labelling = self.labelling_subjects[mention]
        return [
            *(is_last, is_next, is_last & last_here, is_next & next_here),
            *(~is_last & last_here, ~is_next & next_here, is_last * last[mention, 3]),
            *(is_last * reach[0, mention], is_next * reach[1, mention]),
            ~is_last * reach[0, mention],
            namings[before - 1, 2][mention] == subject,
            namings[start - 1, 2][mention] == subject,
            *((listed == subject[:, None]).any(1), listed[:, 0] == subject, listed[:, 1] >= 0),
            *(covered[mention] == subject, covered[mention] >= 0),
            self._paired_subjects()[mention] == subject,
            *(labelling == subject[:, None]).T,
            *((labelling >= 0) & (labelling != subject[:, None])).T,
        ]

    def _paired_subjects(self) -> Ints:
        """The subject in a mention's place, as in "A and B weigh 1 and 2 kg", or "the latter"."""
        pairing, subjects = self._pairing, np.full(len(self._mentions), -1, np.int64)
        if len(self._layout.named) < 2:
            return subjects
        seen, words = Counter[tuple[int, str]](), pairing.page.words
        for at, (line, mention) in enumerate(zip(self.lines, self._mentions, strict=True)):
            if mention.kind == "text":
                continue
            end = bisect.bisect(pairing.namings, (line.last,))
            recent = dict.fromkeys(
                n.subject for n in reversed(pairing.namings[max(0, end - 6) : end])
            )
            two = list(recent)[1::-1]
            rank = seen[line.start, mention.kind]
            seen[line.start, mention.kind] += 1
            for word in words[line.first : self.first[at]]:
                rank = {"former": 0, "latter": 1}.get(word.key, rank)
            subjects[at] = two[rank % 2] if len(two) == 2 else -1
        return subjects
