"""Plain clauses made of a predicate's own words: fallback sentences, and training examples."""

import random

from factsum.checking.entities import entity_of
from factsum.editing.masking import shape_of
from factsum.editing.units import Triple
from factsum.text import english, verbs

PREPOSITION_FOR = {"year": ["in"], "date": ["on"]}


def is_verb_phrase(triple: Triple) -> bool:
    """Whether the predicate is a lone verb, as in ("Zed", "requires", "Python")."""
    first, *rest = triple.predicate
    return bool(verbs.plain_form(first)) and not rest and first not in verbs.MOSTLY_NOUNS


def counts_what_was_done(triple: Triple) -> bool:
    """As in ("Zed", "plots left", 5)."""
    words = triple.predicate
    done = shape_of(words[-1]) == "ed" or words[-1] in verbs.PAST_OR_PARTICIPLE
    plural = len(words) > 1 and shape_of(words[-2]) == "s"
    return done and plural and entity_of(triple.object).kind == "number"


def plain_sentence(triple: Triple) -> list[str]:
    subject, words, value = triple.subject, list(triple.predicate), triple.object
    kind, first, last = entity_of(value).kind, shape_of(words[0]), shape_of(words[-1])
    if words[0] == "has" and len(words) > 1 and words[-1] not in english.PREPOSITIONS:
        return [subject, "has", *_with_article(words[1:], last, kind, value), "."]
    if words[0] in english.AUXILIARIES or is_verb_phrase(triple):
        return [subject, *words, value, "."]
    if words[-1] in english.PREPOSITIONS:
        verb = [] if first == "s" else ["was"] if kind in PREPOSITION_FOR else ["is"]
        return [subject, *verb, *words, value, "."]
    if first == "ed" and len(words) == 1:
        link = PREPOSITION_FOR.get(kind)
        return (
            [subject, "was", *words, *link, value, "."] if link else [subject, *words, value, "."]
        )
    if last == "s" and kind == "number":
        return [
            subject,
            "has",
            value,
            *(words[2:] if words[:2] == ["number", "of"] else words),
            ".",
        ]
    if counts_what_was_done(triple):
        return [subject, "has", value, *words, "."]
    if last == "ed" and kind in PREPOSITION_FOR:  # "first aired", "ship ordered"
        *noun, done = (word for word in words if word not in ("date", "year"))
        when = [*PREPOSITION_FOR[kind], value, "."]
        if not noun or noun[0] in ("first", "last") or noun[0].endswith("ly"):
            return [subject, "was", *noun, done, *when]
        return ["the", *noun, "of", subject, "was", done, *when]
    if last == "ed":  # "sports offered"
        return ["the", *words, "by", subject, "are" if first == "s" else "is", value, "."]
    return ["the", *words, "of", subject, "are" if last == "s" else "is", value, "."]


def _with_article(words: list[str], shape: str, kind: str, value: str) -> list[str]:
    return [value, *words] if shape == "s" and kind == "number" else ["the", *words, value]


def reshaped(triple: Triple, nouns: list[str], chance: random.Random) -> Triple:
    """The fact under a made-up predicate. Hidden, only the shapes of its words matter."""
    first, second, third = chance.sample(nouns, 3)
    preposition = chance.choice(["in", "by", "at", "for", "to", "with", "from", "on", "of", "as"])
    forms = [
        [first],
        [first, second],
        [first, second, third],
        [f"{first}s"],
        [first, f"{second}s"],
        ["number", "of", f"{first}s"],
        [f"{first}ing", second],
        [f"{first}ed", second],
        [first.upper()],
        [first.upper(), second],
        [first, "of", second],
        [f"{first}ed"],
        [f"{first}ed", preposition],
        [f"{first}s", preposition],
        [first, preposition],
        ["is", first, preposition],
        ["has", first],
    ]
    return triple._replace(predicate=tuple(chance.choice(forms)))
