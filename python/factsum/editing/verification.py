"""The editor's promise: no name or number from nowhere, and no supported fact lost."""

import itertools
import re
from collections import Counter
from collections.abc import Collection, Sequence

from factsum.checking.linking.document import Document
from factsum.checking.results import Edit
from factsum.editing.lists import may_be_verb, sentence_start
from factsum.editing.masking import shape_of
from factsum.editing.tagging import tags_of
from factsum.editing.units import STOPS, Triple, Unit
from factsum.editing.unmasking import Hunk, Window
from factsum.text import english, verbs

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
_OWN_SUBJECT = re.compile(r"(?:,(?:r|a.*[de])|.*(?:;|,?[cj])(?:s|aw*N|aw+|N)[xhv]).*[^,]")
_PERSONS = frozenset(("I", "we", "you", "there"))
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


def strands_both(tokens: Sequence[str], hunks: Sequence[Hunk]) -> bool:
    """Whether "both" or "two" is left with one thing, as in "[A and ]B are both cars"."""
    for hunk in hunks:
        near = [*tokens[max(0, hunk.first - 8) : hunk.first], *tokens[hunk.last : hunk.last + 8]]
        dropped = tokens[hunk.first : hunk.last]
        listed = "and" in (*dropped[:1], *dropped[-2:]) and not any(map(may_be_verb, dropped))
        if listed and ("both" in near or "two" in near):
            return True
    return False


def strands_tail(window: Window, hunks: Sequence[Hunk], following: Sequence[Unit]) -> bool:
    """Whether a stop goes that was only an abbreviation's: "[We open at 5 p.m. ]Eastern."."""
    units = window.units
    for hunk in (hunk for hunk in hunks if max(hunk.first, 1) < hunk.last < len(units)):
        word, stop, after = units[hunk.last - 2 : hunk.last + 1]  # "[Zed, Inc.] printed it."
        if stop.token == "." and word.token.istitle() and window.text[after.start].islower():
            return True
    if hunks[-1].last < len(units) or units[-1].start < units[-1].end or not following:
        return False
    adjoins = following[0].start == units[-1].end + 1 and "." in units[-2].token
    return adjoins and {"x", "h", "v", "e", "sh"}.isdisjoint(tags_of(following))


def moves_verb(units: Sequence[Unit], hunks: Sequence[Hunk], context: Sequence[Triple]) -> bool:
    """Whether a side clause goes whose second verb would pass to the sentence's subject, as in "It
    starts with a test[, which takes an hour] and costs £75". The facts may show that it was the
    subject's all along."""
    tokens, tags = [unit.token for unit in units], tags_of(units)
    for hunk in hunks:
        gone, tail = "".join(tags[hunk.first : hunk.last]), "".join(tags[hunk.last :])
        if _OWN_SUBJECT.fullmatch(gone) and re.match("c[xhvde]", tail):
            start = sentence_start(tokens, hunk.first)
            subjects = set(tokens[start : start + 3])
            if tags[start] == "s":
                subjects = set(tokens[:3]) if start else {t.subject for t in context}
                subjects.discard(tokens[hunk.first - 1])
            value = next((unit.token for unit in units[hunk.last :] if unit.mention), None)
            if not any(t.object == value and t.subject in subjects for t in context):
                return True
    return False


def strands_pronoun(tokens: Sequence[str], hunks: Sequence[Hunk]) -> bool:
    """Whether a pronoun loses what it stood for, as in "[We open 40 hours, and ]you can choose
    them", or a verb loses its pronoun, as in "Zed[ opens at 9, and you] can come"."""
    for hunk in (hunk for hunk in hunks if hunk.first < hunk.last):
        head = tokens[sentence_start(tokens, hunk.first) : hunk.first]
        gone = tokens[hunk.first : hunk.last]
        tail = [*itertools.takewhile(lambda token: token not in STOPS, tokens[hunk.last :])]
        last = gone[-2] if gone[1:] and gone[-1] in english.AUXILIARIES else gone[-1]
        if head and tail and last in _PERSONS and last not in head:
            return True
        if tail[:1] == ["'s"] and gone[-1] in english.PRONOUNS:
            return True
        if "it" in tail[1:3] and gone[-1] == "and" and not {"a", "an"}.isdisjoint(gone[1:3]):
            return True  # "Zed[ takes a snapshot and] keeps it"
        if "them" in tail and any(token.endswith("s") for token in gone):
            before = [*head, *tail[: tail.index("them")]]
            if not any(shape_of(token) == "s" for token in before):
                return True
    return False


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


def fits_sentence(units: Sequence[Unit], hunk: Hunk, fact: Triple) -> bool:
    """Whether new words agree with the sentence that they join."""
    tokens, new = [unit.token for unit in units], [t for t in hunk.tokens if t != "also"]
    if not new or hunk.first == len(tokens):
        return True
    start = sentence_start(tokens, hunk.first)
    stop = next((at for at in range(hunk.last, len(tokens)) if tokens[at] in STOPS), len(tokens))
    head, tags = tokens[start : hunk.first], tags_of(units)
    shape = "".join(tags[start : hunk.first])
    if set(new) <= {fact.object, "and", ",", "the"} and "and" in new:
        # Not "A and B and C", "the leader is A and B", or "has A and B as one of".
        beside = tokens[max(start, hunk.first - 2) : hunk.last + 2]
        noun = re.search("(?:^|[cr,])a(w+)(?:[iop]a?[Nw]+)*xw?a?N?$", shape)
        singular = noun and not {"is", "was"}.isdisjoint(head[-4:])
        return not ("and" in beside or singular or "one" in tokens[start:stop])
    if new[0] != "and" or len(new) < 3:
        return True
    if new[1] in verbs.PLAIN | {"are", "have"} and not {"is", "has"}.isdisjoint(head):
        return False  # "Zed is in Hull and play in"
    verb = next((tokens[at] for at in range(start, hunk.first) if tags[at] in ("x", "h", "v")), "")
    singular_verb = new[1] in ("is", "was", "has") or verbs.plain_form(new[1])
    if singular_verb and verb in verbs.PLAIN | {"are", "were", "have"}:
        return False  # "The Zeds play jazz and is"
    if new[1] in english.AUXILIARIES or english.is_verb_form(new[1]):  # it shares the subject
        lead = [token for token in head[:2] if token not in english.ARTICLES][:1]
        own = lead == [fact.subject] or shape.startswith("s")
        passive = new[1] in verbs.PARTICIPLES or new[2] == "by"
        return own and not (passive and "x" not in shape)
    return True


def guesses_gender(written: Collection[str], draft: Collection[str]) -> bool:
    """Whether "he", "she" or "it" is written where the draft does not bear it out."""
    known = {english.GENDERS.get(token) for token in draft}
    return any(english.GENDERS[token] not in known for token in written if token in english.GENDERS)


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
