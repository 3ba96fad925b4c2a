"""The bundled editor's examples, in which draft and revision both read well.

A text and a cut of it give an example in each direction: a removal from the text, and an addition
to the cut. They are made in the windows that the editor decodes.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from factsum.editing.masking import shape_of
from factsum.editing.phrasing import plain_sentence, reshaped
from factsum.editing.units import (
    Triple,
    flatten,
    opens_with_pronoun,
    removal_window,
    wanted_triples,
    window_triples,
)
from factsum.editing.verification import guesses_gender
from factsum.editing.wording import explains
from factsum.text import english
from factsum.training.editor.data.cutting import Cut, cut
from factsum.training.editor.data.examples import Example
from factsum.training.editor.data.grammar import Grammar
from factsum.training.editor.data.texts import Text
from factsum.training.editor.data.usage import Usage, is_content
from factsum.values.format1 import UNITS

_MOST_FAULTS = 3
_MOST_UNLINKED = 0.3  # of a category's texts may have an unlinked value, if its facts are whole
_SHARE_RIGHT = 0.05  # of sentences with nothing to change, as examples
_SHARE_PLAIN = 0.4  # of texts that also get a sentence for a made-up predicate


class ClauseExamples:
    def __init__(self, training_texts: Sequence[Text], chance: random.Random) -> None:
        sizes = Counter(text.category for text in training_texts)
        unlinked = Counter(text.category for text in training_texts if text.unknown)
        self._partial = {
            name for name, size in sizes.items() if unlinked[name] > _MOST_UNLINKED * size
        }
        self._usage = Usage([t for t in training_texts if t.complete and self._is_usable(t)])
        self._chance = chance
        self._grammar = Grammar(self._usage.words_by_class(), chance)
        words = Counter(w for t in training_texts for triple in t.triples for w in triple.predicate)
        nouns = [w for w in words if is_content(w) and shape_of(w) == "word" and w[-1] not in "es"]
        self._nouns = sorted({*nouns, "kind", "form", "part"})

    def __call__(self, text: Text) -> Iterator[Example]:
        if not text.triples or not self._is_usable(text):
            return
        yield from self._right_sentences(text)
        yield self._grammar.example()
        if not text.complete:
            return
        for triple, value in _leaves(text):
            if first := cut(text, triple, value, self._usage):
                yield from self._removals(text, first, value)
                yield from _additions(text, first, triple)
        if self._chance.random() < _SHARE_PLAIN:
            yield self._plain_addition(text)

    def _is_usable(self, text: Text) -> bool:
        """Where the facts are partial, an unlinked value would teach that such values stay."""
        return not (text.unknown and text.category in self._partial)

    def _right_sentences(self, text: Text) -> Iterator[Example]:
        """These teach that some unlinked values, such as a state after its town, do no harm."""
        for at, sentence in enumerate(text.sentences):
            unknown = [token for token in text.unknown if token in sentence]
            if unknown or self._chance.random() < _SHARE_RIGHT:
                yield Example([sentence], [sentence], _context(text, range(at, at + 1)), unknown)

    def _removals(self, text: Text, first: Cut, value: str) -> Iterator[Example]:
        """The cut, and further cuts of the same sentence, as drafts with one fault and several."""
        subjects = {triple.subject for triple in text.triples}
        window = removal_window(text.sentences, first.sentence, subjects)
        draft = text.sentences[window.start : window.stop]
        if set(flatten(draft)) & set(text.unknown):
            return
        values, current = [value], first
        for _ in range(_MOST_FAULTS):
            revised = current.rest.sentences[window.start : window.stop - current.whole]
            facts = replace(text, triples=current.rest.triples)
            bystanders = text.entities.difference(values)
            yield Example(draft, revised, _context(facts, window, bystanders), list(values))
            if current.whole and not revised and self._chance.random() < 0.3:
                strangers = sorted(text.entities.intersection(flatten(draft)))
                yield Example(draft, revised, [], strangers)
            if current.whole:
                return
            options = [leaf for leaf in _leaves(current.rest) if leaf[1] in revised[0]]
            if not options or self._chance.random() < 0.4:
                return
            triple, value = self._chance.choice(options)
            further = cut(current.rest, triple, value, self._usage)
            if further is None:
                return
            values, current = [*values, value], further

    def _plain_addition(self, text: Text) -> Example:
        chance = self._chance
        value = chance.choice(
            [f"{chance.randint(2, 900)}", "24_months", "1988", "2011-05-17", "Someone", "Something"]
        )
        triple = reshaped(chance.choice(text.triples)._replace(object=value), self._nouns, chance)
        holders = [at for at, sentence in enumerate(text.sentences) if triple.subject in sentence]
        fits = holders and value not in flatten(text.sentences) and chance.random() < 0.6
        window = range(holders[-1], holders[-1] + 1) if fits else range(0)
        draft = text.sentences[window.start : window.stop]
        triples = _context(text, window) + wanted_triples(triple, flatten(draft))
        return Example(draft, [*draft, plain_sentence(triple)], triples, [], hidden=True)


def _leaves(text: Text) -> list[tuple[Triple, str]]:
    """Each fact with an end that the text has once, and that no other fact has."""
    uses = Counter(entity for triple in text.triples for entity in triple[::2])
    counts = Counter(flatten(text.sentences))
    leaves = []
    for triple in text.triples:
        ends = [end for end in (triple.object, triple.subject) if uses[end] == counts[end] == 1]
        if ends:
            leaves.append((triple, ends[0]))
    return leaves


def _context(text: Text, window: range, entities: set[str] | None = None) -> list[Triple]:
    inside = flatten(text.sentences[window.start : window.stop])
    outside = set(flatten(text.sentences[: window.start] + text.sentences[window.stop :]))
    return window_triples(text.triples, inside, outside, entities or text.entities)


def _additions(text: Text, made: Cut, triple: Triple) -> Iterator[Example]:
    """Put the cut back: into its sentence, after the one before it, or into an empty draft."""
    ends, taken = {triple.subject, triple.object}, made.taken
    states_more = (text.entities - ends) & set(taken) or any(
        token in UNITS and token not in triple.predicate for token in taken
    )
    if not taken or not made.on_topic or states_more or taken.count(triple.object) > 1:
        return
    rest, index = made.rest, made.sentence
    if made.whole:
        named = _named(taken, triple.subject)
        if (
            triple.subject in named
            and explains(named, [], triple, [])
            and not guesses_gender(named, [])
        ):
            yield Example([], [named], wanted_triples(triple, []), [])
    stop = index + (not made.whole)
    holders = [at for at in range(max(0, stop - 2), stop) if ends & set(rest.sentences[at])]
    if not holders:
        return
    window = range(holders[-1], stop)
    draft, context = rest.sentences[window.start : stop], _context(rest, window, text.entities)
    inside, sentence = flatten(draft), text.sentences[index]
    if made.whole and guesses_gender(taken, inside):
        sentence = taken = _named(taken, triple.subject)
    sound = explains(taken, inside, triple, context) and not guesses_gender(taken, inside)
    if sound and triple.subject in inside + taken:
        revised = [*text.sentences[window.start : index], sentence]
        yield Example(draft, revised, context + wanted_triples(triple, inside), [])


def _named(sentence: list[str], subject: str) -> list[str]:
    """The sentence with the subject's name for the pronoun that opens it."""
    if not opens_with_pronoun(sentence) or subject in sentence:
        return sentence
    return [subject] + ["'s"] * (sentence[0] in english.POSSESSIVES) + sentence[1:]
