"""Whether the words of an addition state its fact rightly, and nothing else."""

import itertools
import re
from collections.abc import Sequence

from factsum.checking.entities import entity_of, predicate_of
from factsum.editing.masking import shape_of
from factsum.editing.phrasing import counts_what_was_done, is_verb_phrase
from factsum.editing.units import STOPS, Triple
from factsum.text import english, verbs
from factsum.text.tokens import word_of

_MARKS = frozenset(".,-()\"'")  # that an addition may write
_GLUE = english.ARTICLES | english.AUXILIARIES | {"number", "of"}
_LASTING_ROLES = {
    role: re.sub("[eo]r$", "ed", role)
    for role in ("director", "editor", "producer", "publisher", "presenter")
}
_MOST_EXTRA = 2  # content words of an addition, beside the fact's own


def is_right(triple: Triple, written: list[str], learned: frozenset[str] | None) -> bool:
    """`learned` are the words that state the predicate in training, if it is a known one."""
    foreign = set(written) - english.FUNCTION_WORDS - {*triple[::2], *triple.predicate}
    return not (
        any(word_of(token).key for token in foreign.difference(learned or ()))
        or (learned is None and not spells_out(triple, written))
        or repeats_head(triple, written)
        or makes_noun_of_verb(triple, written)
        or makes_adverb_of_value(triple, written)
        or makes_owner_of_value(triple, written)
        or ends_role(triple, written)
        or mistakes_number(triple, written)
        or says_more(written, triple)
        or reverses_roles(written, triple)
    )


def reverses_roles(written: Sequence[str], fact: Triple) -> bool:
    """Whether the value is given the subject's role: "which is an ingredient in Rice"."""
    written = [token for token in written if token != "also"]
    at = written.index(fact.object) if fact.object in written else 0
    before = written[max(0, at - 4) : at]
    return (
        len(before) == 4
        and before[0] in ("is", "was", "are")
        and before[1] in english.ARTICLES
        and before[2] == fact.predicate[-1]
        and before[3] in ("in", "of")
    )


def says_more(written: Sequence[str], fact: Triple) -> bool:
    """Whether the words make a claim beside the fact, as training texts often do: "is
    family-friendly and has a rating of 5", "is a family friendly Italian restaurant"."""
    extra = [token for token in written if token not in (*fact[::2], *fact.predicate)]
    joint = extra.index("and") if "and" in extra else 0
    words = [token for token in extra if word_of(token).content or token == "with"]
    return (
        not english.AUXILIARIES.isdisjoint(extra[:joint])
        or "with" in words[2:]  # unlike "is associated with"
        or len(words) - words.count("with") > _MOST_EXTRA
        or any(not word_of(token).key and token not in _MARKS for token in extra)
    )


def names_subject(written: Sequence[str], draft: Sequence[str], fact: Triple) -> bool:
    """Whether a whole new sentence says whom it is about, unlike "Bread is an ingredient."."""
    refers = english.PRONOUNS | english.POSSESSIVES | {fact.subject}
    return STOPS.isdisjoint(written) or not refers.isdisjoint(written)


def explains(
    written: Sequence[str], draft: Sequence[str], fact: Triple, context: Sequence[Triple]
) -> bool:
    """Whether a reader of the new words learns what the fact's value is a value of."""
    words = [
        token for token in written if token.isalpha() and token not in (fact.subject, fact.object)
    ]
    if any(word not in english.FUNCTION_WORDS for word in words):
        return True
    if "and" in words and any(other[:2] == fact[:2] and other != fact for other in context):
        return True  # it joins a list
    predicate = predicate_of(" ".join(fact.predicate))
    cues, placed = predicate.stems, not english.PLACE_WORDS.isdisjoint(predicate.words)
    cued = any(word_of(token).stem in cues for token in draft if token.isalpha())
    if not cues:  # a predicate of function words, such as "is" or "has"
        return bool(words)
    return (cued or placed) and not english.PREPOSITIONS.isdisjoint(words)


def spells_out(triple: Triple, written: list[str]) -> bool:
    """An unknown predicate means only what its own words say, so all must be there, in order."""
    own = [word for word in triple.predicate if word not in _GLUE]
    # A preposition within the predicate stays in its place: "cost per day".
    inner = english.PREPOSITIONS.intersection(triple.predicate[1:-1]) - {"of"}
    joints = {pair for pair in itertools.pairwise(triple.predicate) if pair[1] in inner}
    links = english.PREPOSITIONS.intersection(written) - {
        "of",
        "in",
        "on",
        "with",
        *triple.predicate,
    }
    in_order = [token for token in written if token in own] == own
    in_order = in_order and joints.issubset(itertools.pairwise(written))
    # "has 20 g of salt", but not "has £2 of fare"
    amount = (triple.object, "of") in itertools.pairwise(written) and not triple.object[0].isdigit()
    return in_order and not (links or amount or "where" in written)


def repeats_head(triple: Triple, written: list[str]) -> bool:
    """As in "an engine in Honda K engine"."""
    _, joined, head = triple.object.rpartition("_")
    return bool(joined) and head.islower() and head in written and "is" not in written


def makes_noun_of_verb(triple: Triple, written: list[str]) -> bool:
    """As in "The first aired of Zed", or "Zed has 40 employs"."""
    last = triple.predicate[-1]
    if counts_what_was_done(triple) and last in written and "is" in written:
        return True
    if is_verb_phrase(triple):
        return last in written and not {"has", "of", "with"}.isdisjoint(written)
    return shape_of(last) == "ed" and (last, "of") in itertools.pairwise(written)


def makes_owner_of_value(triple: Triple, written: list[str]) -> bool:
    """As in "Zed has the coach of Ann Lee", unlike "Zed has a length of 4 m"."""
    if ("of", triple.object) not in itertools.pairwise(written):
        return False
    pairs = set(itertools.pairwise(written))
    has = {word for verb, word in pairs if verb in ("has", "have", "had", "with")}
    named = entity_of(triple.object).kind == "name" and not triple.object[0].isdigit()
    return "the" in has or (named and triple.object[0].isupper() and bool(has & {"a", "an"}))


def ends_role(triple: Triple, written: list[str]) -> bool:
    """A film's director "directed" it, but a school's still does. The noun is true of both."""
    verb = _LASTING_ROLES.get(triple.predicate[-1])
    return verb in written and "is" not in written


def mistakes_number(triple: Triple, written: list[str]) -> bool:
    """As in "Zed play in", or "The fees of Zed is"."""
    after = dict(itertools.pairwise(written)).get(triple.subject, "")
    if written[:2] == [triple.subject, after] and after in verbs.PLAIN:
        return True
    last = triple.predicate[-1]
    owned = (last, "of") in itertools.pairwise(written) and "number" not in written
    return owned and shape_of(last) == "s" and after in ("is", "was")


def makes_adverb_of_value(triple: Triple, written: list[str]) -> bool:
    """As in "Zed is £20 priced"."""
    return any(
        before in ("is", "a", "an") and token == triple.object and shape_of(after) == "ed"
        for before, token, after in zip(written, written[1:], written[2:], strict=False)
    )
