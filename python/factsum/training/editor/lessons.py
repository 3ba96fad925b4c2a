"""From editing examples to a vocabulary, and to the ids that the network trains on."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from factsum.editing.masking import END, SLOTS, Masked, mask, missing_triples, unmasked
from factsum.editing.units import flatten
from factsum.editing.vocabulary import UNWRITABLE, Vocabulary
from factsum.text.alignment import Action
from factsum.training.editor.data.examples import DROP, KEEP, Example
from factsum.training.editor.data.usage import is_content
from factsum.training.editor.loss import Lesson

_LEAST_WRITTEN, _LEAST_READ, _LEAST_PHRASED = 3, 5, 20  # occurrences that are enough to learn from


@dataclass(frozen=True)
class Lexicon:
    vocabulary: Vocabulary
    writable: int
    phrasings: dict[str, list[str]]  # the content words used for each predicate phrased often
    masked: bool = True

    @classmethod
    def of(cls, examples: Sequence[Example], scripts: Sequence[list[str]]) -> "Lexicon":
        written, read, phrased = Counter[str](), Counter[str](), Counter[tuple[str, ...]]()
        wordings = defaultdict[tuple[str, ...], Counter[str]](Counter)
        for example, script in zip(examples, scripts, strict=True):
            draft, values = flatten(example.draft), _values(example)
            read.update(token for token in draft if token not in values)
            if example.hidden:  # its predicates are made up
                made_up = {word for triple in example.triples for word in triple.predicate}
                values |= set(filter(is_content, made_up))
            else:
                read.update(word for triple in example.triples for word in triple.predicate)
                for triple in missing_triples(draft, example.triples):
                    phrased[triple.predicate] += 1
                    wordings[triple.predicate].update(t for t in script if t not in values)
            written.update(token for token in script if token not in values)
        reserved = {UNWRITABLE, *SLOTS}
        writable = [
            w for w, n in written.most_common() if n >= _LEAST_WRITTEN and w not in reserved
        ]
        readable = [w for w, n in read.most_common() if n >= _LEAST_READ]
        words = list(dict.fromkeys([UNWRITABLE, *writable, *SLOTS, "ROOT", "IsOf", *readable]))
        phrasings = {
            " ".join(predicate): sorted(
                w for w, n in wordings[predicate].items() if n > 1 and is_content(w)
            )
            for predicate, count in sorted(phrased.items())
            if count >= _LEAST_PHRASED
        }
        return cls(Vocabulary(words), 1 + len(writable), phrasings)

    @classmethod
    def with_entities(cls, examples: Sequence[Example], scripts: Sequence[list[str]]) -> "Lexicon":
        """The vocabulary of an unmasked model. END is writable if the scripts write it."""
        written = Counter(flatten(scripts))
        read = Counter[str]()
        for example in examples:
            seen = unmasked(flatten(example.draft), example.triples)
            read.update([*seen.words, *flatten(seen.rows)])
        reserved = {UNWRITABLE, KEEP, DROP, *SLOTS} - {END}
        writable = [
            w for w, n in written.most_common() if n >= _LEAST_WRITTEN and w not in reserved
        ]
        readable = [w for w, n in read.most_common() if n >= _LEAST_READ]
        words = list(dict.fromkeys([UNWRITABLE, *writable, *SLOTS, *readable]))
        return cls(Vocabulary(words), 1 + len(writable), {}, masked=False)

    def lessons(self, example: Example, script: list[str]) -> list[Lesson]:
        if not self.masked:
            return [self._lesson(unmasked(flatten(example.draft), example.triples), script)]
        draft, ways = flatten(example.draft), ways_to_hide(example, script)
        masks = [mask(draft, example.triples, example.unsupported, hide) for hide in ways]
        return [self._lesson(masked, script) for masked in masks]

    def _lesson(self, masked: Masked, script: list[str]) -> Lesson:
        inputs = self.vocabulary.encode(masked)
        copyable = {token: row[-1] for token, row in zip(masked.copies, inputs.rows, strict=True)}
        tokens = [token for token in script if token not in (KEEP, DROP)]
        words = [
            copyable.get(token, word if word < self.writable else 0)
            for token, word in zip(tokens, self.vocabulary.ids(tokens), strict=True)
        ]
        codes = {KEEP: Action.KEEP, DROP: Action.DROP}
        actions = [codes.get(token, Action.GEN) for token in (*script, KEEP)]
        return Lesson(inputs, np.array(actions, np.int8), words)


def ways_to_hide(example: Example, script: list[str]) -> list[bool]:
    """An example is shown as it is and, if it words its facts by their predicates, also hidden."""
    if example.hidden:
        return [True]
    missing, values = missing_triples(flatten(example.draft), example.triples), _values(example)
    own = {word for triple in missing for word in triple.predicate if is_content(word)}
    written = {token for token in script if token not in values and is_content(token)}
    return [False, True] if written and written == own else [False]


def _values(example: Example) -> set[str]:
    return {KEEP, DROP, *example.unsupported, *(end for t in example.triples for end in t[::2])}
