"""Plain clauses made of a predicate's own words: fallback sentences, and training examples."""

import random
import re

from factsum.checking.entities import entity_of
from factsum.editing.masking import shape_of
from factsum.editing.units import Triple
from factsum.text import english, verbs

_ADJECTIVE = re.compile(
    r"(?:friendly|safe|proof|free|less|[ai]ble|ant|ive|ic|ed|ous|al|ian|vegan|stock|open|print)$"
)
_MASS_NOUNS = frozenset(
    ("access", "bluetooth", "breakfast", "delivery", "multiplayer", "support", "wifi")
)
_PREPOSITION_FOR = {"year": ["in"], "date": ["on"]}
_CLOCK = re.compile(r"\d\d?(?::\d\d|(?:[:.]\d\d)?_?[ap]\.?m\.?)", re.IGNORECASE)
_PERIODS = frozenset(("hours", "days", "weeks", "months", "years"))
_TIMED_VERBS = frozenset(
    ("arrive", "begin", "close", "depart", "end", "expire", "finish", "open", "renew", "start")
)
# These are said of the noun before them, unlike "family owned": "Cards are accepted by Zed."
_OF_THINGS = dict.fromkeys(("accepted", "allowed", "provided"), "by") | dict.fromkeys(
    ("included", "needed", "required"), "for"
)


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


def set_phrase(triple: Triple) -> list[str] | None:
    """The sentence for a predicate that is no plain noun, though its words' shapes suggest one."""
    subject, (*head, last), value = triple
    kind = entity_of(value).kind
    when = ["at"] if _CLOCK.fullmatch(value) else _PREPOSITION_FOR.get(kind)
    if when and verbs.plain_form(last) in _TIMED_VERBS:  # "closes", "box office opens"
        return [*(["the", *head, "of"] if head else []), subject, last, *when, value, "."]
    if last in _PERIODS and kind == "number" and len(head) > 1:  # "notice period days"
        noun = head[:-1] if head[-1] == "in" else head
        if english.FUNCTION_WORDS.isdisjoint(noun):
            return [
                "the",
                *noun,
                "of",
                subject,
                "is",
                value,
                last[: -1 if value == "1" else None],
                ".",
            ]
    if last == "from" and len(head) == 1 and kind in ("number", "quantity"):
        if shape_of(head[0]) == "s" and not verbs.plain_form(head[0]):  # "tickets from"
            return [subject, "has", *head, last, value, "."]
        if shape_of(head[0]) == "word" and not _ADJECTIVE.search(head[0]):  # "price from"
            return ["the", *head, "of", subject, "starts", "at", value, "."]
    return None


def plain_sentence(triple: Triple) -> list[str]:
    subject, words, value = triple.subject, list(triple.predicate), triple.object
    kind, first, last = entity_of(value).kind, shape_of(words[0]), shape_of(words[-1])
    if words[0] == "has" and len(words) > 1 and words[-1] not in english.PREPOSITIONS:
        return [subject, "has", *_with_article(words[1:], last, kind, value), "."]
    if words[0] in english.AUXILIARIES or is_verb_phrase(triple):
        return [subject, *words, value, "."]
    if words[-1] in english.PREPOSITIONS:
        verb = [] if first == "s" else ["was"] if kind in _PREPOSITION_FOR else ["is"]
        return [subject, *verb, *words, value, "."]
    if first == "ed" and len(words) == 1:
        link = _PREPOSITION_FOR.get(kind)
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
    if last == "ed" and kind in _PREPOSITION_FOR:  # "first aired", "ship ordered"
        *noun, done = (word for word in words if word not in ("date", "year"))
        when = [*_PREPOSITION_FOR[kind], value, "."]
        if not noun or noun[0] in ("first", "last") or noun[0].endswith("ly"):
            return [subject, "was", *noun, done, *when]
        return ["the", *noun, "of", subject, "was", done, *when]
    if last == "ed":  # "sports offered"
        return ["the", *words, "by", subject, "are" if first == "s" else "is", value, "."]
    return ["the", *words, "of", subject, "are" if last == "s" else "is", value, "."]


def yes_or_no_sentence(triple: Triple, no: bool) -> list[str]:
    """ "X is not family friendly.", "X has no lift.", "X does not accept cash."."""
    words = list(triple.predicate)
    plain = verbs.plain_form(words[0])
    if plain and words[0] not in verbs.MOSTLY_NOUNS and shape_of(words[-1]) != "ed":
        return [triple.subject, *(["does", "not", plain] if no else words[:1]), *words[1:], "."]
    if len(words) > 1 and words[-1] in _OF_THINGS and words[0] not in english.FUNCTION_WORDS:
        verb = "are" if shape_of(words[-2]) == "s" else "is"
        return [
            *words[:-1],
            verb,
            *["not"] * no,
            words[-1],
            _OF_THINGS[words[-1]],
            triple.subject,
            ".",
        ]
    quality = _ADJECTIVE.search(words[-1]) or words[0] == "available" or shape_of(words[0]) == "ed"
    quality = quality and not (
        len(words) > 1 and shape_of(words[0]) == "s" and shape_of(words[-1]) == "ed"
    )
    verb = (
        words.pop(0)
        if words[0] in ("is", "has", "can") and words[1:]
        else "is"
        if quality
        else "has"
    )
    if verb != "has":
        return [
            triple.subject,
            *(["cannot"] if no and verb == "can" else [verb] + ["not"] * no),
            *words,
            ".",
        ]
    bare = shape_of(words[-1]) in ("s", "ing", "capital", "ed") or words[-1] in _MASS_NOUNS
    return [triple.subject, verb, *(["no"] if no else [] if bare else ["a"]), *words, "."]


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
