"""Cut one fact out of a text, so that what remains still reads well.

Every span around the fact's value is tried. A cut must take the words that state the fact and no
others, and leave word sequences and a sentence shape that the corpus has elsewhere.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from factsum.editing.masking import shape_of
from factsum.editing.units import STOPS, Triple, flatten, opens_with_pronoun
from factsum.text import english
from factsum.training.editor.data.texts import Text
from factsum.training.editor.data.usage import ENTITY, Usage, stated_in

_SURE = 0.75  # a share from which a word counts as stating a fact
_LONGEST_REACH = 14  # tokens on either side of the value


@dataclass(frozen=True, slots=True)
class Cut:
    rest: Text
    sentence: int  # in the original text
    whole: bool  # the sentence went as a whole
    taken: list[str]  # empty unless putting these tokens back is all that restores the text
    on_topic: bool  # each content word taken states the fact


def cut(text: Text, triple: Triple, value: str, usage: Usage) -> Cut | None:
    """Remove `triple`, whose end `value` the text has once and no other fact needs."""
    index = next(at for at, sentence in enumerate(text.sentences) if value in sentence)
    sentence, stated = text.sentences[index], stated_in(text, index)
    if triple not in stated or sentence[-1] not in STOPS:
        return None
    cutter = _Cutter(text, index, triple, stated, usage)
    alone = len(stated) == 1 and not set(sentence) & set(text.unknown)
    return cutter.whole_sentence() if alone else cutter.best_span(sentence.index(value))


class _Cutter:
    def __init__(
        self, text: Text, index: int, triple: Triple, stated: list[Triple], usage: Usage
    ) -> None:
        self._index, self._triple, self._usage = index, triple, usage
        self._before, self._after = text.sentences[:index], text.sentences[index + 1 :]
        self._sentence = text.sentences[index]
        self._values = text.entities.union(text.unknown)
        self._objects = {other.object for other in stated}.union(text.unknown)
        self._rest = replace(text, triples=[other for other in text.triples if other != triple])
        self._generic = usage.generic(self._sentence, self._values)
        shares, own = usage.shares(self._sentence, self._generic, stated), stated.index(triple)
        self._mine = {at: share[own] for at, share in shares.items()}
        self._theirs = {at: sum(share) - share[own] for at, share in shares.items()}
        # The words before a list, as in "works with A and B", state every one of its items.
        items = [self._sentence.index(t.object) for t in stated if t[:2] == triple[:2]]
        if len(items) > 1 and not any(map(usage.is_finite, self._generic[min(items) : max(items)])):
            for at in (at for at in shares if at < min(items)):
                self._mine[at], self._theirs[at] = 0.0, self._mine[at] + self._theirs[at]

    def whole_sentence(self) -> Cut | None:
        """A pronoun that leaned on the sentence gives way to the subject's name."""
        before, after, subject = self._before, self._after, self._triple.subject
        lost = (self._rest.entities & set(self._sentence)) - set(flatten(before + after))
        leaned_on = after and opens_with_pronoun(after[0]) and subject in self._sentence
        if leaned_on and not (before and subject in before[-1]):
            named = [subject] + ["'s"] * (after[0][0] in english.POSSESSIVES) + after[0][1:]
            rest = replace(self._rest, sentences=[*before, named, *after[1:]])
            return Cut(rest, self._index, True, [], False) if lost <= {subject} else None
        rest = replace(self._rest, sentences=before + after)
        on_topic = self._on_topic(0, len(self._sentence))
        return None if lost else Cut(rest, self._index, True, self._sentence, on_topic)

    def best_span(self, place: int) -> Cut | None:
        sentence, usage = self._sentence, self._usage
        had = usage.main_clauses(self._generic)
        clauses = {1, had, *range(1, had)}
        best, best_score = None, -1e9
        for first, last in self._spans(place):
            inside = [at for at in self._mine if first <= at < last]
            worth = sum(self._mine[at] - self._theirs[at] for at in inside)
            kept = sentence[:first] + sentence[last:]
            for tokens, joint in _readings(kept, first, self._values, usage):
                shorter = usage.generic(tokens, self._values)
                fluency = usage.fluency(shorter, joint)
                if fluency is None or not _is_tidy(shorter, joint, usage):
                    continue
                score = 2 * worth + 0.5 * fluency - (tokens is not kept)
                if score <= best_score or usage.main_clauses(shorter) not in clauses:
                    continue
                if usage.has_usual_shape(shorter):
                    if tokens is kept and (comma := self._list_comma(first, last)):
                        tokens = [*kept[:comma], "and", *kept[comma + 1 :]]
                    rest = replace(self._rest, sentences=[*self._before, tokens, *self._after])
                    taken = sentence[first:last] if tokens is kept else []
                    best = Cut(rest, self._index, False, taken, self._on_topic(first, last))
                    best_score = score
        return best

    def _list_comma(self, first: int, last: int) -> int | None:
        """The comma that must become "and" when the end of "has a, b[ and c]" goes."""
        generic, usage = self._generic, self._usage
        comma = next((at for at in range(first - 2, 0, -1) if generic[at] == ","), None)
        if comma is None or generic[first] != "and" or generic[last] not in (*STOPS, ","):
            return None
        item, gone = generic[comma + 1 : first], generic[first + 1 : last]
        has_verb = any(map(usage.is_finite, gone)) or shape_of(gone[0]) == "ed"
        alike = usage.is_finite(item[0]) == has_verb
        plain = english.RELATIVES.isdisjoint(item) and item[0] != "with" and "and" not in item
        return comma if alike and plain and usage.main_clauses(generic[:comma]) > 0 else None

    def _spans(self, place: int) -> Iterator[tuple[int, int]]:
        """The spans that hold the value and its fact's words, and nothing that others need."""
        sentence, earlier = self._sentence, set(flatten(self._before))
        needed = [at for at, share in self._theirs.items() if share > _SURE]
        for at, token in enumerate(sentence):
            first_mention = at != place and token in self._values and token not in sentence[:at]
            if first_mention and (token in self._objects or at < 3 or token not in earlier):
                needed.append(at)
        required = [place, *(at for at, share in self._mine.items() if share > _SURE)]
        lowest = max([place - _LONGEST_REACH, 0, *(at + 1 for at in needed if at < place)])
        highest = min(
            [place + _LONGEST_REACH, len(sentence) - 1, *(at for at in needed if at > place)]
        )
        for first in range(lowest, min(required) + 1):
            for last in range(max(required) + 1, highest + 1):
                taken = sentence[first:last]
                if taken.count("(") == taken.count(")") and taken.count('"') % 2 == 0:
                    yield first, last

    def _on_topic(self, first: int, last: int) -> bool:
        predicate = self._triple.predicate
        words = (
            (self._sentence[at], share) for at, share in self._mine.items() if first <= at < last
        )
        return all(
            word in predicate or (share > 0.5 and self._usage.is_general(word, predicate))
            for word, share in words
        )


def _readings(
    kept: list[str], joint: int, values: set[str], usage: Usage
) -> Iterator[tuple[list[str], int]]:
    """What is left and, if the main clause may have gone, the same with a side clause promoted.

    "X , which is in Y ." becomes "X is in Y .", and "X , born in Y ." becomes "X was born in Y .".
    """
    yield kept, joint
    head = next((at + 1 for at, token in enumerate(kept) if token in values), len(kept))
    at = head + (kept[head : head + 1] == [","])
    if head > 3 or at + 2 >= len(kept) or joint not in (0, len(kept) - 1):
        return
    word = kept[at]
    if word in ("which", "who", "that"):
        middle, at = [], at + 1
    elif word == "with":
        middle, at = ["has"], at + 1
    elif word == "where" or word in english.ARTICLES or word in english.PREPOSITIONS:
        middle = ["is"]
    elif shape_of(word) == "ed" and not usage.is_finite(word) and (joint or at > head):
        middle = [max(("is", "was"), key=lambda verb: usage.ngrams[verb, word])]
    else:
        return
    tokens = kept[:head] + middle + kept[at:]
    yield tokens, joint and len(tokens) - 1


def _is_tidy(generic: list[str], joint: int, usage: Usage) -> bool:
    """Rule out joints that careless writing puts in the corpus, but that a reader would mend."""
    left, right = generic[joint - 1] if joint else "", generic[joint]
    dangles = left in english.FUNCTION_WORDS or left == "," or usage.is_finite(left)
    if right in (".", ",", "and", ")", ";") and (dangles or not left):
        return False
    if left == "," and usage.is_finite(right):
        return "," in generic[: joint - 1]
    if right == "," and usage.is_finite(generic[joint + 1]):
        return "," in generic[:joint]
    if not left:
        return right not in english.RELATIVES and not usage.is_finite(right)
    return not (
        left == ENTITY and (right == ENTITY or right in english.PRONOUNS | english.ARTICLES)
    )
