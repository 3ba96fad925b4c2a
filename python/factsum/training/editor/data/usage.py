"""What a corpus shows: which word sequences occur, and which words state which fact."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence

from factsum.editing.masking import shape_of
from factsum.editing.units import Triple, flatten, window_triples
from factsum.text import english
from factsum.training.editor.data.texts import Text

ENTITY, BORDER = "<entity>", "<border>"
_SKELETON_ORDER = 7
_SUBJECTS = english.PRONOUNS | {"who", "which"}
_CLASSES = (
    dict.fromkeys(english.PREPOSITIONS, "p")
    | dict.fromkeys(english.RELATIVES | english.CONJUNCTIONS, "r")
    | dict.fromkeys(english.ARTICLES | english.POSSESSIVES, "d")
    | dict.fromkeys(english.PRONOUNS | {ENTITY}, "e")
    | {"and": "&", ",": ",", ".": ".", "(": "(", ")": ")", "'s": "'", "also": "", '"': ""}
)
_BACKGROUND = 0.25  # the prior that a word states no fact, against 1 for a fact next to it


def is_content(token: str) -> bool:
    return token[0].isalpha() and token not in english.FUNCTION_WORDS


def stated_in(text: Text, index: int) -> list[Triple]:
    """The facts that a sentence states."""
    outside = set(flatten(text.sentences[:index] + text.sentences[index + 1 :]))
    triples = window_triples(text.triples, text.sentences[index], outside, text.entities)
    return [triple for triple in triples if triple in text.triples]


class Usage:
    def __init__(self, texts: Sequence[Text]) -> None:
        rows = [
            (
                sentence,
                self.generic(sentence, text.entities.union(text.unknown)),
                stated_in(text, at),
            )
            for text in texts
            for at, sentence in enumerate(text.sentences)
        ]
        self.ngrams = Counter(
            gram for _, generic, _ in rows for n in (2, 3) for gram in _grams(generic, n)
        )
        self._finite = self._find_finite_verbs()
        self._skeletons = Counter(
            part for _, generic, _ in rows for part in self._skeleton_parts(generic)
        )

        self._fields: dict[tuple[tuple[str, ...], str], set[str]] = defaultdict(set)
        for text in texts:
            for word in ("", *flatten(text.sentences)):
                for triple in text.triples:
                    self._fields[triple.predicate, word].add(text.category)

        # IBM model 1 (Brown et al., 1993), with a prior that favours the nearest object.
        self._emission: dict[tuple[str, ...], dict[str, float]] = {}
        for _ in range(4):
            counts: dict[tuple[str, ...], dict[str, float]] = defaultdict(
                lambda: defaultdict(float)
            )
            for sentence, generic, triples in rows:
                for at, shares in self.shares(sentence, generic, triples).items():
                    counts[()][generic[at]] += 1 - sum(shares)
                    for triple, share in zip(triples, shares, strict=True):
                        counts[triple.predicate][generic[at]] += share
            self._emission = {
                predicate: {word: count / total for word, count in words.items()}
                for predicate, words in counts.items()
                if (total := sum(words.values()))
            }

    @staticmethod
    def generic(tokens: Sequence[str], entities: Collection[str]) -> list[str]:
        return [ENTITY if token in entities else token for token in tokens]

    def shares(
        self, sentence: Sequence[str], generic: Sequence[str], triples: Sequence[Triple]
    ) -> dict[int, list[float]]:
        """For each content word, by position, the chance that it states each of the facts."""
        places = [[at for at, token in enumerate(sentence) if token == t.object] for t in triples]
        tables = [self._emission.get(triple.predicate, {}) for triple in triples]
        background, floor = self._emission.get((), {}), 1e-6
        result = {}
        for at, word in enumerate(generic):
            if is_content(word):
                weights = [
                    table.get(word, floor) * math.exp(-min(abs(at - place) for place in own) / 5)
                    for table, own in zip(tables, places, strict=True)
                ]
                total = sum(weights) + _BACKGROUND * background.get(word, floor)
                result[at] = [weight / total for weight in weights]
        return result

    def fluency(self, generic: Sequence[str], joint: int) -> float | None:
        """The log chance of the words across a cut before `joint`; None if they are never seen."""
        padded = [BORDER, BORDER, *generic, BORDER]
        total = 0.0
        for first in (joint, joint + 1):
            gram = tuple(padded[first : first + 3])
            if self.ngrams[gram] < 2:
                return None
            total += math.log(self.ngrams[gram] / max(self.ngrams[gram[:2]], self.ngrams[gram]))
        return total

    def has_usual_shape(self, generic: Sequence[str]) -> bool:
        return all(self._skeletons[part] >= 3 for part in self._skeleton_parts(generic))

    def main_clauses(self, generic: Sequence[str]) -> int:
        """Finite verbs, less those that belong to a relative clause or follow "and"."""
        skeleton = self._skeleton(generic)
        return skeleton.count("v") - skeleton.count("r") - skeleton.count("&v")

    def is_finite(self, word: str) -> bool:
        return word in self._finite

    def is_general(self, word: str, predicate: tuple[str, ...]) -> bool:
        """Whether most fields with this predicate use the word, unlike "dish" with "country"."""
        return 2 * len(self._fields[predicate, word]) > len(self._fields[predicate, ""])

    def words_by_class(self) -> dict[str, list[str]]:
        """Common verbs, and nouns (words after an article), under the grammar's symbols."""
        pairs = [gram for gram, count in self.ngrams.items() if len(gram) == 2 and count >= 5]
        words = sorted({word for _, word in pairs if is_content(word) and word.islower()})
        nouns = {word for before, word in pairs if before in english.ARTICLES or before == ENTITY}
        nouns -= self._finite
        return {
            "VS": [word for word in words if word in self._finite and shape_of(word) == "s"],
            "VD": [word for word in words if shape_of(word) == "ed"],
            "VG": [word for word in words if shape_of(word) == "ing"],
            "N": [word for word in words if word in nouns and shape_of(word) == "word"],
            "NS": [word for word in words if word in nouns and shape_of(word) == "s"],
        }

    def _find_finite_verbs(self) -> frozenset[str]:
        """Words that follow a subject pronoun more readily than an auxiliary."""
        after_subject, after_auxiliary = Counter[str](), Counter[str]()
        for gram, count in self.ngrams.items():
            if len(gram) == 2 and is_content(gram[1]) and not gram[1].endswith("ly"):
                after_subject[gram[1]] += count * (gram[0] in _SUBJECTS)
                after_auxiliary[gram[1]] += count * (gram[0] in english.AUXILIARIES)
        verbs = (w for w, count in after_subject.items() if count > max(1, after_auxiliary[w] / 2))
        return english.AUXILIARIES.union(verbs)

    def _skeleton(self, generic: Sequence[str]) -> str:
        """A letter for each word's class, with runs of one class closed up."""
        skeleton = "^"
        for word in generic:
            letter = _CLASSES.get(word)
            if letter is None:
                participle = shape_of(word) in ("ed", "ing")
                letter = "v" if word in self._finite else "t" if participle else "w"
            if letter != skeleton[-1] or letter not in "vw":
                skeleton += letter
        return skeleton

    def _skeleton_parts(self, generic: Sequence[str]) -> list[str]:
        skeleton = self._skeleton(generic)
        starts = range(max(1, len(skeleton) - _SKELETON_ORDER + 1))
        return [skeleton[first : first + _SKELETON_ORDER] for first in starts]


def _grams(generic: Sequence[str], n: int) -> Iterator[tuple[str, ...]]:
    padded = [BORDER, BORDER, *generic, BORDER]
    return zip(*(padded[first:] for first in range(n)), strict=False)
