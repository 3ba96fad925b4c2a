"""Seeded inputs of real sizes, for a machine that has no corpus."""

import itertools
import random

from factsum.editing.masking import mask
from factsum.editing.units import Triple
from factsum.editing.vocabulary import Vocabulary
from factsum.models.folder import load_model

CLAUSES = {
    "birth place": "was born in",
    "country": "is located in",
    "leader name": "is led by",
    "club": "plays for",
    "creator": "was created by",
    "operating organisation": "is operated by",
    "publisher": "is published by",
    "is part of": "is part of",
    "death place": "died in",
}
_WORDS = [f"word{rank}" for rank in range(6000)]
_ZIPF = list(itertools.accumulate(1 / (rank + 2) for rank in range(len(_WORDS))))


def drafts(count):
    """Masked drafts of WebEdit's length. Half lack a fact, and half have one too many."""
    chance, vocabulary = random.Random(0), Vocabulary(load_model("small", "editor").vocabulary)
    encoded = []
    for _ in range(count):
        predicates = chance.sample(list(CLAUSES), chance.randint(2, 7))
        facts = [Triple("Subject", tuple(p.split()), f"Name_{k}") for k, p in enumerate(predicates)]
        odd, lacking = chance.choice(facts), chance.random() < 0.5
        stated = [fact for fact in facts if not lacking or fact != odd]
        words = []
        for at, fact in enumerate(stated):
            words += ["and"] if at % 2 else [".", "Subject"]
            words += [*CLAUSES[" ".join(fact.predicate)].split(), fact.object]
        table = [fact for fact in facts if lacking or fact != odd]
        masked = mask([*words[1:], "."], table, [] if lacking else [odd.object], False)
        encoded.append(vocabulary.encode(masked))
    return encoded


def _words(chance, count):
    return chance.choices(_WORDS, cum_weights=_ZIPF, k=count)


def token_pairs(count, length):
    """Drafts of about `length` tokens, and revisions that replace a phrase in every 25."""
    chance, pairs = random.Random(0), ([], [])
    for _ in range(count):
        draft = _words(chance, chance.randint(length // 2, 3 * length // 2))
        revision = list(draft)
        for _ in range(max(1, length // 25)):
            at = chance.randrange(len(revision))
            revision[at : at + chance.randint(0, 5)] = _words(chance, chance.randint(1, 5))
        for side, tokens in zip(pairs, (draft, revision), strict=True):
            side.append(" ".join(tokens).split())  # strings of their own, as if read from a file
    return pairs


def articles(count, sentences, reference_sentences):
    """Sentences of about 25 words, and references that borrow three phrases in four from them."""
    chance, texts, references = random.Random(0), [], []
    for _ in range(count):
        text = [_words(chance, chance.randint(10, 40)) for _ in range(sentences)]

        def phrase(text=text):
            words = chance.choice(text) if chance.random() < 0.75 else _words(chance, 10)
            at = chance.randrange(len(words) - 4)
            return " ".join(words[at : at + 4])

        texts.append([" ".join(words) for words in text])
        references.append(
            [" ".join(phrase() for _ in range(5)) for _ in range(reference_sentences)]
        )
    return texts, references
