"""Sentences for the predicates that are no plain noun, and that the network would word as one."""

import re

from factsum.checking.entities import entity_of
from factsum.editing.masking import shape_of
from factsum.editing.phrasing import PREPOSITION_FOR, counts_what_was_done, plain_sentence
from factsum.editing.units import Triple
from factsum.text import english, verbs
from factsum.values import units

ADJECTIVE = re.compile(
    r"(?:friendly|safe|proof|free|less|[ai]ble|ant|ive|ic|ed|ous|al|ian|vegan)$"
    r"|^(?:stock|open|print)$"
)
_STATES = frozenset(("valid", "due", "good", "live", "next", "close", "near", "ready", "part"))
_OWN_PARTICIPLES = frozenset(("cut", "hit", "set", "shut", "split"))
_COUNT = re.compile(r"\d[\d,.]*")
_MONEY = re.compile(r"[$€£¥₹]|[A-Z]{3}_\d")
_CLOCK = re.compile(r"\d\d?(?::\d\d|(?:[:.]\d\d)?_?[ap]\.?m\.?)", re.IGNORECASE)
_TIMED_VERBS = frozenset(
    ("arrive", "begin", "close", "depart", "end", "expire", "finish", "open", "renew", "start")
)


def set_phrase(triple: Triple) -> list[str] | None:
    for form in (_bracketed, _timed, _rate, _counted, _placed, _quoted):
        if tokens := form(triple):
            return [*tokens, "."]
    return None


def _is_noun_phrase(words: list[str]) -> bool:
    """Unlike "on sale" or "pay if late". A "no" or an "all" can be part of one: "no show fee"."""
    joints = english.FUNCTION_WORDS - {"no", "all", "one", "other", "of", "the", "and", "or"}
    return bool(words) and joints.isdisjoint(words) and words[-1] not in english.FUNCTION_WORDS


def _is_state(word: str) -> bool:
    return word in _STATES or bool(ADJECTIVE.search(word))


def _bracketed(triple: Triple) -> list[str] | None:
    """ "hours (weekdays)": the verb agrees with the word before the bracket."""
    subject, words, value = triple
    if "(" not in words or shape_of(words[words.index("(") - 1]) != "s":
        return None
    return ["the", *words, "of", subject, "are", value]


def _timed(triple: Triple) -> list[str] | None:
    """ "closes", "box office opens", "Saturday close", "year made"."""
    subject, (*head, last), value = triple
    clock = bool(_CLOCK.fullmatch(value))
    when = ["at"] if clock else PREPOSITION_FOR.get(entity_of(value).kind)
    verb = (
        f"{last}{'es' if last.endswith('sh') else 's'}" if clock and last in _TIMED_VERBS else last
    )
    if not when:
        return None
    if head and shape_of(head[-1]) == "s" and last in _TIMED_VERBS:  # "applications close"
        return ["the", *head, "of", subject, last, *when, value]
    if head in (["year"], ["date"]) and shape_of(last) == "ed":
        return plain_sentence(triple)[:-1]
    if verbs.plain_form(verb) not in _TIMED_VERBS or (head and not _is_noun_phrase(head)):
        return None
    if len(head) == 1 and head[0].lower() in english.CALENDAR | {"weekday", "weekend"}:
        return [subject, verb, *when, value, "on", f"{head[0]}s"]
    return [*(["the", *head, "of"] if head else []), subject, verb, *when, value]


def _rate(triple: Triple) -> list[str] | None:
    """ "hours per week", "fee per person", "per minute"."""
    subject, words, value = triple
    if "per" not in words[:-1]:
        return None
    head, rate = list(words[: words.index("per")]), words[words.index("per") :]
    if not head:
        verb = "costs" if _MONEY.match(value) else "has"
        return [subject, verb, value, *rate] if len(rate) == 2 else None
    if not _is_noun_phrase(head):
        return None
    counted = shape_of(head[-1]) == "s" or (len(head) == 1 and units.units_named(head[0]))
    if counted and _COUNT.fullmatch(value):
        return [*_has(subject, head, value), *rate]
    return ["the", *head, "of", subject, "are" if counted else "is", value, *rate]


def _has(subject: str, words: list[str], value: str) -> list[str]:
    if words[0] in ("maximum", "minimum", "average", "median", "total") and words[1:]:
        return [
            subject,
            "has",
            english.indefinite_article(words[0]),
            words[0],
            "of",
            value,
            *words[1:],
        ]
    return [subject, "has", value, *(words[2:] if words[:2] == ["number", "of"] else words)]


def _counted(triple: Triple) -> list[str] | None:
    """ "maximum items", "free trial sessions", "jobs cut"."""
    subject, (*head, last), value = triple
    if not (head and _COUNT.fullmatch(value) and _is_noun_phrase([*head, last])):
        return None
    done = last in _OWN_PARTICIPLES and shape_of(head[-1]) == "s"
    things = (shape_of(last) == "s" and "of" not in head) or head[:2] == ["number", "of"]
    if shape_of(head[0]) == "s" and verbs.plain_form(head[0]) and not done:
        return None
    return (
        _has(subject, [*head, last], value)
        if done or things or counts_what_was_done(triple)
        else None
    )


def _placed(triple: Triple) -> list[str] | None:
    """ "valid until", "price from", "closure from"."""
    subject, (*head, last), value = triple
    if last not in english.PREPOSITIONS or not _is_noun_phrase(head):
        return None
    if (
        last == "since"
        and len(head) == 1
        and (shape_of(head[0]) in ("ed", "ing") or _is_state(head[0]))
    ):
        return [subject, "has", "been", *head, last, value]
    shape, listed = shape_of(head[-1]), verbs.plain_form(head[0])
    if len(head) == 1 and _is_state(head[0]):
        return None if shape == "ed" else [subject, "is", *head, last, value]
    if shape in ("ed", "ing") or _is_state(head[-1]):
        return None
    if last == "from" and entity_of(value).kind in ("number", "quantity") and not listed:
        if shape == "s":
            return [subject, "has", *head, last, value]
        return ["the", *head, "of", subject, "starts", "at", value]
    if shape == "s":
        return None
    if entity_of(value).kind in ("number", "quantity") or head[-1] in verbs.PLAIN:
        return in_quotes(triple)
    article = english.indefinite_article(head[0])
    return [subject, "is" if last == "of" else "has", article, *head, last, value]


def _quoted(triple: Triple) -> list[str] | None:
    """A heading whose grammar is unclear is quoted: "on sale", "pay if late"."""
    subject, words, value = triple
    if words[1:] and words[-1] == "run" and shape_of(words[-2]) == "word":  # "print run"
        return ["the", *words, "of", subject, "is", value]
    inner = [word for word in words[:-1] if word not in ("of", "the", "and", "or")]
    verbal = words[0] in english.AUXILIARIES or shape_of(words[0]) == "ed"
    if verbal or verbs.plain_form(words[0]) or english.FUNCTION_WORDS.isdisjoint(inner):
        return None
    joints = english.PREPOSITIONS.intersection(words[1:-1])
    if _is_noun_phrase([word for word in words if word not in joints]):  # "time to market"
        if shape_of(words[0]) == "s" and words[1] in joints and _COUNT.fullmatch(value):
            return [subject, "has", value, *words]
        return ["the", *words, "of", subject, "is", value]
    return in_quotes(triple)


def in_quotes(triple: Triple) -> list[str]:
    return ["for", triple.subject, ",", f"“{' '.join(triple.predicate)}”", "is", triple.object]
