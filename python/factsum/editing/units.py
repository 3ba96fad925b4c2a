"""A linked text as the network reads it: a mention is one token, and every sentence has a stop."""

import itertools
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from factsum.checking.claims import Claim
from factsum.checking.linking.document import Document
from factsum.checking.linking.mentions import Mention
from factsum.text.english import POSSESSIVES, PRONOUNS

Item = TypeVar("Item")

ROOT, IS_OF = "ROOT", ("IsOf",)
STOPS = frozenset(".!?")
_CLOSERS = frozenset("\"')")
_PLAIN_MARKS = str.maketrans("“”‘’", "\"\"''")


class Triple(NamedTuple):
    """A fact in tokens. (ROOT, IsOf, x) makes a subject x something that can be copied."""

    subject: str
    predicate: tuple[str, ...]
    object: str

    @classmethod
    def of(cls, claim: Claim) -> "Triple":
        return cls(claim.subject.name, claim.predicate.words, claim.object.name)

    @classmethod
    def root(cls, entity: str) -> "Triple":
        return cls(ROOT, IS_OF, entity)


@dataclass(slots=True)
class Unit:
    """A token for characters `start` to `end`. A stop that the text does not have is empty."""

    token: str
    start: int
    end: int
    mention: Mention | None = None


def flatten(sentences: Iterable[Iterable[Item]]) -> list[Item]:
    return [item for sentence in sentences for item in sentence]


def split_at_stops(tokens: list[str]) -> list[list[str]]:
    ends = [at + 1 for at, token in enumerate(tokens) if token in STOPS]
    return [tokens[a:b] for a, b in itertools.pairwise([0, *ends, len(tokens)]) if a < b]


def with_roots(triples: list[Triple]) -> list[Triple]:
    return triples + [Triple.root(name) for name in dict.fromkeys(t.subject for t in triples)]


def sentence_units(document: Document) -> list[list[Unit]]:
    mentions = {mention.first: mention for mention in document.mentions}
    sentences = []
    for sentence in document.sentences:
        units, at, opening = [], sentence.first, True
        while at < sentence.last:
            if mention := mentions.get(at):
                start, end = document.span(mention)
                written = "_".join(document.text[start:end].split())
                token = mention.entities[0].name if mention.entities else written
                units.append(Unit(token, start, end, mention))
                at, opening = mention.last, False
                continue
            word, start = document.words[at], document.starts[at]
            token = word.text if word.text.isascii() else word.text.translate(_PLAIN_MARKS)
            if opening and word.key:
                token = token.lower() if token.istitle() and token != "I" else token
                opening = False
            units.append(Unit(token, start, start + len(word.text)))
            at += 1
        last = next((unit for unit in reversed(units) if unit.token not in _CLOSERS), units[-1])
        if last.token not in STOPS:
            units.append(Unit(".", units[-1].end, units[-1].end))
        sentences.append(units)
    return sentences


def opens_with_pronoun(sentence: Sequence[str]) -> bool:
    return sentence[0] in PRONOUNS or sentence[0] in POSSESSIVES


def removal_window(
    sentences: Sequence[Sequence[str]], index: int, subjects: Collection[str]
) -> range:
    """The sentence, and the next one if its pronoun may stand for a subject named here."""
    leaned_on = index + 1 < len(sentences) and opens_with_pronoun(sentences[index + 1])
    return range(index, index + 1 + (leaned_on and any(t in subjects for t in sentences[index])))


def window_triples(
    triples: Iterable[Triple],
    inside: Iterable[str],
    outside: Collection[str],
    entities: Collection[str],
) -> list[Triple]:
    """The supported facts that a window states, and a ROOT triple for each other entity in it."""
    present = dict.fromkeys(token for token in inside if token in entities)
    stated = [
        triple
        for triple in triples
        if triple.object in present and (triple.subject in present or triple.object not in outside)
    ]
    covered = {entity for triple in stated for entity in (triple.subject, triple.object)}
    return stated + [Triple.root(entity) for entity in present if entity not in covered]


def wanted_triples(triple: Triple, inside: Collection[str]) -> list[Triple]:
    """What asks the network to add `triple` to a window: itself, and its subject if that is new."""
    return [triple] if triple.subject in inside else [triple, Triple.root(triple.subject)]
