"""A yes-or-no fact as a sentence. A heading of unclear grammar is quoted, and not guessed at."""

import re

from factsum.checking.entities import predicate_of
from factsum.editing.masking import shape_of
from factsum.editing.set_phrases import ADJECTIVE, in_quotes
from factsum.editing.units import Triple
from factsum.text import english, verbs

_GROUPS = frozenset(
    ("amenities", "attributes", "benefits", "equipment", "facilities", "features", "services")
)
_MASS_NOUNS = frozenset(
    ("access", "bluetooth", "breakfast", "delivery", "insurance", "multiplayer", "support", "wifi")
)
# These are said of the noun before them: "Cards are accepted by Zed."
_OF_THINGS = dict.fromkeys(("accepted", "allowed", "offered", "permitted", "provided"), "by")
_OF_THINGS |= dict.fromkeys(("available", "included", "needed", "required"), "for")
# And these make one adjective with it: "Zed is family owned."
_COMPOUND = re.compile(
    r"friendly|safe|proof|free|accessible|compatible|resistant|only|ready|owned|run|made|based"
    r"|powered|operated|certified|approved|tested|checked|licensed"
)
_NO_NOUNS = english.FUNCTION_WORDS | {"ok", "ahead", "online", "thru", "warm"}


def yes_or_no_sentence(triple: Triple, no: bool, path: str) -> list[str]:
    """A `path` may start with words that only group what a subject has: "features.lift"."""
    *groups, last = path.split(".")
    words = list(triple.predicate)
    if groups and last[:1].isalpha():
        words = list(predicate_of(last).words) if groups[-1].lower() in _GROUPS else []
        words = words or list(triple.predicate) * (triple.predicate[0] in ("includes", "has"))
    elif words[0] in _GROUPS and words[1:]:
        words = words[1:]
    tokens = _said(triple.subject, words, no) if words else None
    return [*(tokens or in_quotes(triple._replace(object="no" if no else "yes"))), "."]


def _said(subject: str, words: list[str], no: bool) -> list[str] | None:
    """ "X is not family friendly", "X has no lift", "X does not accept cash"."""
    first, last, negation = words[0], words[-1], ["not"] * no
    plain = verbs.plain_form(first)
    if plain and first not in verbs.MOSTLY_NOUNS and shape_of(last) != "ed":
        return [subject, *(["does", "not", plain] if no else [first]), *words[1:]]
    if words[1:] and first in ("is", "can"):
        return [subject, *(["cannot"] if no and first == "can" else [first, *negation]), *words[1:]]
    if words[1:] and first == "has":
        return [subject, "has", *_determined(words[1:], no, "a")]
    if words[1:] and last in _OF_THINGS and first not in english.FUNCTION_WORDS:
        things = words[:-1]
        verb = "are" if _is_plural(things[-1]) else "is"
        if no and not _is_bare(things[-1]):
            return ["no", *things, verb, last, _OF_THINGS[last], subject]
        noun = _determined(things, False, "the")
        return [*noun, verb, *negation, last, _OF_THINGS[last], subject]
    if _is_quality(words):
        return [subject, "is", *negation, *words]
    unclear = "ed" in (shape_of(first), shape_of(last)) or not _NO_NOUNS.isdisjoint(words)
    if unclear or (words[1:] and (first.endswith("ing") or last.endswith(("able", "ible")))):
        return None
    return [subject, "has", *_determined(words, no, "a")]


def _is_quality(words: list[str]) -> bool:
    """ "waterproof", "frost free", "in stock", "open on Sundays"; but not "built in speakers"."""
    if len(words) == 1:
        return bool(ADJECTIVE.search(words[0])) or shape_of(words[0]) == "ed"
    if len(words) == 2 and (_COMPOUND.fullmatch(words[1]) or words[0] in ("in", "on", "for")):
        return not _is_plural(words[0])
    return words[0] in ("available", "open")


def _is_plural(word: str) -> bool:
    return shape_of(word) == "s" and bool(re.search("[aeiouy]", word))


def _is_bare(word: str) -> bool:
    """Whether a noun takes no article: a plural, a mass noun or an acronym."""
    acronym = not re.search("[aeiouy]", word) or shape_of(word) == "capital"
    return acronym or word in _MASS_NOUNS or shape_of(word) in ("s", "ing", "ed")


def _determined(words: list[str], no: bool, article: str) -> list[str]:
    return [*(["no"] if no else [] if _is_bare(words[-1]) else [article]), *words]
