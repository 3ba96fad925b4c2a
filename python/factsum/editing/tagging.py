"""A letter for each token's part of speech, guessed from word lists, endings and neighbours.

    N name       Q number or date    w other word     a determiner   s pronoun   y possessive 's
    x "is"       h other auxiliary   v finite verb    d participle   e either of those two
    i in, at, from      o of         p other preposition
    c and, or, but      j other conjunction           r relative
    , comma      ; colon or dash     . stop           < > brackets   m other mark

Adverbs and quotation marks get no letter, since a clause has the same shape without them.
"""

import re
from collections.abc import Sequence

from factsum.editing.masking import shape_of
from factsum.editing.units import Unit
from factsum.text import english, verbs

_CLOSED = {
    word: tag
    for tag, words in (
        ("p", [*english.PREPOSITIONS, "including", "plus", "following", "excluding"]),
        ("h", [*english.AUXILIARIES, "cannot"]),
        ("j", [*english.CONJUNCTIONS, "while", "whilst", "unless", "whenever"]),
        ("r", english.RELATIVES - {"while", "whilst"}),
        ("a", [*english.ARTICLES, *english.POSSESSIVES, "my", "our", "your", "another", "each"]),
        ("a", ("every", "any", "some", "no", "these", "those", "this")),
        ("s", [*english.PRONOUNS, "I", "we", "you", "there"]),
        ("x", ("am", "is", "are", "was", "were")),
        ("d", [*verbs.PARTICIPLES, "be"]),
        ("i", ("in", "at", "from")),
        ("o", ("of",)),
        ("c", ("and", "or", "but", "&")),
        ("m", ("than",)),
        ("", ("also", "now", "still", "then", "once", "just", "only", "not", "later", "never")),
        ("", ("always", "often", "already", "very", "both", "first", '"', "'")),
        (",", ","),
        (";", ";:—–"),
        (".", ".!?"),
        ("<", "(["),
        (">", ")]"),
    )
    for word in words
}
_CONTRACTED = re.compile(r"\w+(?:'(?:ll|re|ve|d|m)|n't)")
_NOT_ADVERBS = re.compile(r"family|assembly|(?:ai|ur|th|ek|ar|nd)ly$")
_FINITE = re.compile("[xhv]")
# In "Zed folds in 3 seconds and weighs 2 kg", the first verb can only be the word after the name.
_LACKS_VERB = re.compile(r"(?:^|(?<=\.))a?N(w)[aNQwiop]+,?c[xhv]")


def tags_of(units: Sequence[Unit]) -> list[str]:
    tags, clause = [_alone(units, at) for at in range(len(units))], "."
    for at, unit in enumerate(units):
        if tags[at] == "w" and unit.token.islower():
            after = next((k for k in range(at + 1, len(tags)) if tags[k]), at)
            around = units[max(0, at - 1)].token, units[after].token
            tags[at] = _in_context(unit.token, clause, tags[after], *around)
        elif unit.token == "'s" and clause[-1] in "sr":
            tags[at] = "x"
        clause = "." if tags[at] == "." else clause + tags[at]
    places = [at for at, tag in enumerate(tags) for _ in tag]
    for match in _LACKS_VERB.finditer("".join(tags)):
        at = places[match.start(1)]
        if units[at].token.islower() and shape_of(units[at].token) == "s":
            tags[at] = "v"
    return tags


def _alone(units: Sequence[Unit], at: int) -> str:
    token, mention = units[at].token, units[at].mention
    if mention:
        return "Q" if mention.value else "N"
    glued = 0 < at < len(units) - 1 and units[at - 1].end == units[at].start
    if token in "-–" and glued:
        return "m"
    if at and units[at - 1].token == "-" and glued:
        return "w"
    if token in _CLOSED:
        return _CLOSED[token]
    if token in ("'s", "-"):
        return "y" if token == "'s" else ";"
    if _CONTRACTED.fullmatch(token.lower()):
        return "h" if token.endswith("n't") else "sh"
    if token.endswith("ly") and token.islower() and len(token) > 5:
        return "w" if _NOT_ADVERBS.search(token) or token in verbs.PLAIN else ""
    return "Q" if token[0].isdigit() else "w" if token[0].isalpha() else "m"


def _in_context(word: str, clause: str, after: str, previous: str, following: str) -> str:
    """`clause` is the sentence's tags so far, after a stop."""
    before, shape = clause[-1], shape_of(word)
    verbless = not _FINITE.search(re.split("[;jr]|,c", clause)[-1])
    takes_object = after in ("a", "Q", "N")
    if before in "aym":
        return "w"
    if word in verbs.PAST:
        return "v"
    if shape == "ing":
        return "d" if before in ".,cxh" or after in ("a", "i", "p") else "w"
    if shape == "ed" or word in verbs.PAST_OR_PARTICIPLE:
        if before in ".xhd<" or following == "by":
            return "d"
        if before in "iop" or (after == "w" and not verbless and before in "Qv"):
            return "w"
        return "v" if before in "sr" or (verbless and before in "NQw>") else "e"
    if before in "iopx" or after in ("x", "h") or (after == "o" and word[:7] != "consist"):
        return "d" if before == "p" and word in verbs.PLAIN and takes_object else "w"
    if shape == "s":
        known, placed = verbs.plain_form(word), verbless and before in "NQw>"
        if before in "sr" or (takes_object and (placed or (known and before in "Nw"))):
            return "v"
        opens_phrase = after not in (".", ",", "c", ";")
        if before in "c," and (takes_object or (known and opens_phrase)):
            return "v"
        return "v" if known and placed and opens_phrase else "w"
    if word in verbs.PLAIN:
        if before == "h":
            return "d"
        if before in "sr" or (before == "." and after != "w"):
            return "v"
        unmarked = before in "c," or (before in "Nw" and (verbless or previous[-1] == "s"))
        plural = before == "c" or (verbless and previous.endswith("s"))
        followed = takes_object or after in ("i", "p") or (plural and after == "w")
        return "v" if unmarked and followed else "w"
    return "v" if before == "s" or (before == "c" and after == "a") else "w"
