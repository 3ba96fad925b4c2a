"""The editor's promise: no name or number from nowhere, and no supported fact lost."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from factsum.checking.entities import predicate_of
from factsum.checking.linking.document import Document
from factsum.checking.results import Edit
from factsum.editing.lists import may_be_verb
from factsum.editing.units import STOPS, Triple, Unit
from factsum.editing.unmasking import Hunk
from factsum.text import english
from factsum.text.tokens import word_of

_NEEDS_MORE = (
    english.ARTICLES
    | english.AUXILIARIES
    | english.RELATIVES
    | english.CONJUNCTIONS
    | (english.POSSESSIVES - {"her"})
    | {",", "(", "'s", "-"}
    | {"of", "by", "in", "at", "on", "as", "to", "for", "from", "with"}
)
_ENDS_PHRASE = STOPS | {",", ";", ")", "and"}
_CANNOT_OPEN = _ENDS_PHRASE | english.AUXILIARIES | {"which", "who", "whose", "'s", "-"}
_NOT_VERBS = english.FUNCTION_WORDS - english.AUXILIARIES
_PAIRED = re.compile(r'\*\*|[][()"“”`*]')


def stumps(tokens: Sequence[str], names: Collection[str]) -> int:
    """Count phrases that break off ("born in ."), and sentences that start amiss or say nothing."""
    count, says = 0, False
    for before, token in zip((".", *tokens), tokens, strict=False):
        broken = before in _NEEDS_MORE and token in _ENDS_PHRASE and (before, token) != (",", "and")
        doubled = before == token or (before in english.ARTICLES and token in english.ARTICLES)
        count += broken or doubled or (before in STOPS and token in _CANNOT_OPEN)
        count += token in STOPS and not says
        verbal = token.isalpha() and token not in names and token not in _NOT_VERBS
        says = verbal or (says and token not in STOPS)
    for at, token in enumerate(tokens):  # a clause of a name alone: "where the Brio."
        rest = (
            [t for t in tokens[at + 1 : at + 4] if t != "the"] if token in english.RELATIVES else []
        )
        count += len(rest) > 1 and rest[0] in names and rest[1] in STOPS
    return count + (bool(tokens) and tokens[-1] not in STOPS)


def loses_verb(tokens: Sequence[str], hunks: Sequence[Hunk]) -> bool:
    """Whether a sentence loses its main verb, as in "The code of X[ is 12].", and gets no other."""
    if any(hunk.tokens or tokens[hunk.last - 1] in english.RELATIVES for hunk in hunks):
        return False  # a side clause is promoted
    for hunk in hunks:
        dropped = tokens[hunk.first : hunk.last]
        if not STOPS.isdisjoint(dropped):
            continue
        start = next((at for at in range(hunk.first, 0, -1) if tokens[at - 1] in STOPS), 0)
        head = tokens[start : hunk.first]
        fronted = head[-2:-1] == [","] and english.is_verb_form(head[0], plural=True)
        if fronted and tokens[hunk.last] in STOPS and not any(map(may_be_verb, head)):
            return True  # "Born in A, B[ fought in C]."
        listed = dropped[0] == "," and any(map(may_be_verb, tokens[: hunk.first]))
        opens = english.AUXILIARIES.intersection(dropped[: 1 + (dropped[0] == ",")])
        if (
            opens
            and not listed
            and (tokens[hunk.last] in STOPS or dropped[-1] in english.POSSESSIVES)
        ):
            return True
    return False


def strands_both(tokens: Sequence[str], hunks: Sequence[Hunk]) -> bool:
    """Whether "both" or "two" is left with one thing, as in "[A and ]B are both cars"."""
    for hunk in hunks:
        near = [*tokens[max(0, hunk.first - 8) : hunk.first], *tokens[hunk.last : hunk.last + 8]]
        dropped = tokens[hunk.first : hunk.last]
        listed = "and" in (*dropped[:1], *dropped[-2:]) and not any(map(may_be_verb, dropped))
        if listed and ("both" in near or "two" in near):
            return True
    return False


def reverses_roles(written: Sequence[str], fact: Triple) -> bool:
    """Whether the value is given the subject's role: "which is an ingredient in Rice"."""
    at = written.index(fact.object) if fact.object in written else 0
    before = written[max(0, at - 4) : at]
    return (
        len(before) == 4
        and before[0] in ("is", "was", "are")
        and before[1] in english.ARTICLES
        and before[2] == fact.predicate[-1]
        and before[3] in ("in", "of")
    )


def cuts_name(units: Sequence[Unit], hunks: Sequence[Hunk]) -> bool:
    """Whether part of a name goes, as in "the Cleveland[ City Council]"."""

    def is_name(at: int) -> bool:
        mention = units[at].mention if 0 <= at < len(units) else None
        return mention is not None and mention.value is None

    for hunk in (hunk for hunk in hunks if hunk.first < hunk.last):
        tail = [unit.token for unit in units[max(hunk.first, hunk.last - 3) : hunk.last]]
        linked = (
            is_name(hunk.last - 2)
            if tail[-1] == "of"
            else tail[1:] == ["of", "the"] and is_name(hunk.last - 3)
        )
        if (is_name(hunk.first - 1) and is_name(hunk.first)) or (linked and is_name(hunk.last)):
            return True
    return False


def is_safe_place(
    tokens: Sequence[str], hunk: Hunk, fact: Triple, context: Sequence[Triple]
) -> bool:
    """Whether new words follow a sentence, extend a list, or close a sentence about their subject.

    Clauses that the network puts inside a sentence too often fail to fit what follows them.
    """
    if hunk.last == len(tokens) or not hunk.tokens:
        return hunk.last == len(tokens)
    if all(token in (fact.object, "and", ",", "the") for token in hunk.tokens):
        siblings = {other.object for other in context if other[:2] == fact[:2]}
        beside = [*tokens[max(0, hunk.first - 1) : hunk.first], *tokens[hunk.last : hunk.last + 1]]
        return not siblings.isdisjoint(beside) or fact.object not in hunk.tokens
    if tokens[hunk.last] not in STOPS or not hunk.first:
        return False
    if tokens[hunk.first - 1] in fact[::2]:
        return True
    # After "which is managed by Brio", an "and" or an "in" would be read as about another subject.
    start = next((at for at in range(hunk.first, 0, -1) if tokens[at - 1] in STOPS), 0)
    plain = (english.RELATIVES | {","}).isdisjoint(tokens[start : hunk.first])
    if hunk.tokens[:1] == ["and"] and hunk.tokens[1:2] in (["a"], ["an"]):
        return plain and not {"has", "have", "had", "with"}.isdisjoint(tokens[start : hunk.first])
    return plain and hunk.tokens[0] in ("and", "with")


def guesses_gender(written: Collection[str], draft: Collection[str]) -> bool:
    """Whether "he", "she" or "it" is written where the draft does not bear it out."""
    known = {english.GENDERS.get(token) for token in draft}
    return any(english.GENDERS[token] not in known for token in written if token in english.GENDERS)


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


def keeps_pairs(edits: Sequence[Edit]) -> bool:
    """Whether brackets, quotation marks and emphasis are removed and added only in pairs."""
    new, old = (
        _PAIRED.findall(" ".join(side)) for side in ([e.new for e in edits], [e.old for e in edits])
    )
    if new == old:
        return True
    marks = Counter(new)
    marks.subtract(old)
    paired = all(marks[left] == marks[right] for left, right in ("()", "[]", "“”"))
    return paired and not any(marks[mark] % 2 for mark in ('"', "`", "*", "**"))


def alters_quotation(document: Document, edits: Sequence[Edit]) -> bool:
    return any(
        edit.start < end and start < edit.end
        for start, end in document.quotations
        for edit in edits
    )


def keeps_promise(before: Document, after: Document) -> bool:
    """Both are linked to the same claims."""
    if not set(before.supported) <= set(after.supported):
        return False
    new = set(map(after.text_of, after.unknown)) - set(map(before.text_of, before.unknown))
    cells = (part.surface for claim in before.claims for part in (claim.subject, claim.object))
    sources = "\n".join([before.text, *cells]) if new else ""
    return all(value in sources for value in new)
