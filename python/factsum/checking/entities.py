"""A fact's subject, predicate and object, in the forms in which a text may hold them."""

import functools
import re
from dataclasses import dataclass

from factsum.text.english import ACRONYMS, CATEGORY_NOUNS, OTHER_NAMES, PLACE_WORDS
from factsum.text.tokens import Word, key_of, split_words
from factsum.values import format1

_CAMEL_HUMP = re.compile(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_QUALIFIER = re.compile(r"\s*\(([^()]*)\)$")
_LITERAL = re.compile(r'"([^"]*)"(?:@[a-z-]+|\^\^\S+)?(\s*\(.*\))?')
_BRACKETED_UNIT = re.compile(r"(-?[\d.,]+(?:e[-+]?\d+)?(?: [mb]illion)?)\s*\(([A-Za-z ]+)\)")
_COUNTED = re.compile(r"([\d.,]+) [a-z]{2,}s")
_CACHED = 1 << 14


@dataclass(frozen=True, slots=True, eq=False)
class Entity:
    """A subject or an object. Two with the same `name` are the same thing."""

    name: str  # one token, as in "Alan_Bean"
    surface: str  # how an edit writes it
    kind: format1.SlotKind  # an editor takes any value that is no number or date for a name
    slot: format1.SlotKind  # and its network sees a few numbers as names too
    words: tuple[Word, ...] = ()  # the content words of a name
    telling: frozenset[str] = frozenset()  # the roots of those that a paraphrase must mostly keep
    aliases: tuple[tuple[str, int], ...] = ()  # (joined keys, rank); rank 0 is the name itself


@dataclass(frozen=True, slots=True, eq=False)
class Predicate:
    words: tuple[str, ...]
    stems: frozenset[str]  # of its content words
    unit: str  # as in "weight (kg)"; it is not among the words

    @property
    def is_place(self) -> bool:
        return self.words[-1] in PLACE_WORDS or self.words[-1].endswith("place")


def cased_words(text: str, shouted: bool) -> list[str]:
    """Split "birthPlace", "BIRTH_PLACE" and "Birth place" alike. Only acronyms keep capitals."""
    return [
        word.upper()
        if word.lower() in ACRONYMS or (word.isupper() and not shouted)
        else word.lower()
        for word in re.findall(r"[^\W_]+|%", _CAMEL_HUMP.sub(" ", text))
    ]


@functools.lru_cache(maxsize=_CACHED)
def predicate_of(text: str) -> Predicate:
    """Of "a/b", the words are b's."""
    spaced, shouted = _CAMEL_HUMP.sub(" ", text), text.isupper()
    words = cased_words(text.rpartition("/")[2], shouted) or cased_words(text, shouted)
    unit = ""
    if (
        len(words) > 1
        and words[-1].lower() in format1.UNITS
        and not re.match("year|month|day|week|hour|min$|sec|calor|megap", words[-1])
    ):
        unit = words.pop().lower()
        if len(words) > 1 and words[-1] == "in":
            words.pop()
    stems = {word.stem for word in split_words(spaced) if word.content} - {"number"}
    words = words or ["value"]
    return Predicate(tuple(words), frozenset(stems), unit)


@functools.lru_cache(maxsize=_CACHED)
def entity_of(text: str, unit: str = "") -> Entity:
    """The entity that a cell names. A bare number takes `unit`."""
    full = " ".join(text.replace("_", " ").split()) or text
    if (literal := _LITERAL.fullmatch(full)) and literal[1].strip():
        full = literal[1].strip() + (literal[2] or "")
    if measured := _BRACKETED_UNIT.fullmatch(full):
        full = f"{measured[1]} {_CAMEL_HUMP.sub(' ', measured[2]).lower()}"
    kind = slot = format1.value_kind(full)
    if kind == "name" and measured:  # a unit that is not known here
        kind = slot = format1.value_kind(measured[1])
    elif kind == "name" and (counted := _COUNTED.fullmatch(full)):  # "3 bedrooms"
        kind = "name" if format1.value_kind(counted[1]) == "name" else "quantity"
    elif unit and kind in ("number", "year") and not measured:
        full += unit if unit == "%" else f" {unit}"
        kind = slot = "quantity"
    name = full.replace(" ", "_")
    if kind != "name":
        return Entity(name, full, kind, "name" if format1.is_unmasked(full) else slot)
    # In a wiki-style title, "Alan_Martin_(footballer)", the bracket only tells namesakes apart.
    surface = (_QUALIFIER.sub("", full) if "_(" in text else full) or full
    words = tuple(word for word in split_words(full) if word.content)
    core = split_words(_QUALIFIER.sub("", full) or full)
    telling = {word.root for word in core if word.content and word.key not in CATEGORY_NOUNS}
    return Entity(name, surface, "name", "name", words, frozenset(telling), _aliases(full))


def _aliases(full: str) -> tuple[tuple[str, int], ...]:
    """Rank 1 is a shortened or inflected name; rank 2 another name, or an acronym."""
    bare = _QUALIFIER.sub("", full) or full
    words = [word for word in split_words(bare) if word.key]
    key = "".join(word.key for word in words)
    short = [key]
    if words and words[0].key == "the":
        short.append(key[3:])
    if bare.count(",") == 1 and bare[0].isupper():
        short.append(key_of(bare.partition(",")[0]))
    if len(words) > 1 and words[-1].key in CATEGORY_NOUNS | {"fc", "inc", "ltd", "plc"}:
        short.append(key.removesuffix(words[-1].key))
    for form in tuple(short):
        if len(form) > 3 and form[-1].isalpha():
            short.append(form[:-1] if form[-1] == "s" else form + "s")
    other = [name.lower() for name in OTHER_NAMES.get(key, ())]
    for long, brief in (("unitedstates", "us"), ("unitedkingdom", "uk")):
        other.append(key.replace(long, brief))
    initials = [word.key if word.text.isupper() else word.key[0] for word in words if word.capital]
    if len(initials) > 1:
        other.append("".join(initials))
    ranks = dict.fromkeys(other, 2) | dict.fromkeys(short, 1) | {key_of(full): 0}
    return tuple((alias, rank) for alias, rank in ranks.items() if alias)
