"""Keep a list, a preposition or a pair of commas right when the network drops words from it."""

from collections.abc import Collection, Sequence

from factsum.editing.masking import shape_of
from factsum.editing.units import STOPS, Triple
from factsum.editing.unmasking import Hunk
from factsum.text.english import ARTICLES, AUXILIARIES, CONJUNCTIONS, PREPOSITIONS, is_verb_form

_SINGULAR = {"are": "is", "were": "was", "have": "has"}


def mend_lists(
    tokens: Sequence[str], hunks: list[Hunk], names: Collection[str], triples: Sequence[Triple]
) -> list[Hunk]:
    """`names` are the tokens that are entities or other values."""
    mended: list[Hunk] = []
    for hunk in hunks:
        floor = mended[-1].last if mended else 0
        if not hunk.tokens and STOPS.isdisjoint(tokens[hunk.first : hunk.last]):
            _spare_valueless_item(tokens, hunk, names)
            _keep_final_and(tokens, hunk, floor)
            _keep_preposition(tokens, hunk, floor, names)
            _keep_article(tokens, hunk)
            comma = _comma_to_promote(tokens, hunk, names, triples)
            if comma is not None and comma > floor:
                mended.append(Hunk(comma, comma + 1, ["and"], ["and"], hunk.confidence))
        mended.append(hunk)
    if len(mended) == 1:
        mended += _singular_verb(tokens, mended[0])
    return _without_lone_comma(tokens, mended)


def _without_lone_comma(tokens: Sequence[str], hunks: list[Hunk]) -> list[Hunk]:
    """In "Zed, also[ named Brio,] has", the first comma has lost its partner."""
    for at, hunk in enumerate(hunks):
        start = sentence_start(tokens, hunk.first)
        head, floor = tokens[start : hunk.first], hunks[at - 1].last if at else 0
        closes = hunk.first < hunk.last < len(tokens) and tokens[hunk.last - 1] == ","
        if closes and not hunk.tokens and head.count(",") == 1 and may_be_verb(tokens[hunk.last]):
            comma = start + head.index(",")
            if comma >= floor and set(tokens[comma + 1 : hunk.first]) <= {"also"}:
                hunk.first = comma
    return hunks


def sentence_start(tokens: Sequence[str], at: int) -> int:
    return next((i for i in range(at, 0, -1) if tokens[i - 1] in STOPS), 0)


def _spare_valueless_item(tokens: Sequence[str], hunk: Hunk, names: Collection[str]) -> None:
    """In "48 rooms[, 3 bars and a spa].", the spa is nobody's fact, and stays."""
    for at in range(hunk.last - 2, hunk.first, -1):
        if tokens[at + 1] in names:
            return
        if tokens[at] == "and" and tokens[hunk.last] in STOPS and tokens[hunk.first] == ",":
            hunk.last = at
            return


def _keep_final_and(tokens: Sequence[str], hunk: Hunk, floor: int) -> None:
    """Turn "a, [b and] c" into "a[, b] and c"."""
    start = sentence_start(tokens, hunk.first)
    if tokens[hunk.last - 1] != "and" or hunk.first <= max(start, floor):
        return
    only_comma = tokens[hunk.first - 1] == "," and "," not in tokens[start : hunk.first - 1]
    if only_comma and any(map(may_be_verb, tokens[start + 1 : hunk.first])):
        hunk.first, hunk.last = hunk.first - 1, hunk.last - 1


def _keep_preposition(
    tokens: Sequence[str], hunk: Hunk, floor: int, names: Collection[str]
) -> None:
    """Leave each value its own preposition: not "in [Bath on] 12 June", but "[in Bath] on 12 June",
    and not "is [located in Otley,] Leeds", but "is located in [Otley,] Leeds"."""
    led = hunk.first > floor and tokens[hunk.first - 1] in PREPOSITIONS
    if led and tokens[hunk.first] in names and tokens[hunk.last - 1] in PREPOSITIONS - {"in", "of"}:
        hunk.first, hunk.last = hunk.first - 1, hunk.last - 1
        return
    place = next((at for at in range(hunk.first, hunk.last) if tokens[at] in names), hunk.first)
    chained = tokens[place + 1 : hunk.last] in ([","], ["in"]) and tokens[hunk.last] in names
    opening = hunk.first == sentence_start(tokens, hunk.first)
    copula = (
        "," in tokens[hunk.last + 1 : hunk.last + 2]
        if opening
        else tokens[hunk.first - 1] in AUXILIARIES
    )
    if chained and copula and place > hunk.first and tokens[place - 1] in ("in", "at", "from"):
        hunk.first = place


def _keep_article(tokens: Sequence[str], hunk: Hunk) -> None:
    """In "where[ A leads and the] king is", the article is the next word's."""
    before = tokens[hunk.first - 1] if hunk.first else ""
    if tokens[hunk.last - 1] == "the" and hunk.last - hunk.first > 1 and before not in ARTICLES:
        hunk.last -= 1


def _singular_verb(tokens: Sequence[str], hunk: Hunk) -> list[Hunk]:
    """ "[A and ]B were" becomes "B was"."""
    head = tokens[sentence_start(tokens, hunk.first) : hunk.first]
    if hunk.tokens or "and" not in tokens[hunk.first : hunk.last] or len(head) > 2:
        return []
    if not {"they", "we", "you"}.isdisjoint(head):
        return []
    for at in range(hunk.last, min(len(tokens), hunk.last + 4)):
        if tokens[at] in (",", "and") or any(map(may_be_verb, tokens[hunk.first : hunk.last])):
            break
        if (verb := _SINGULAR.get(tokens[at])) and (at > hunk.last or head):
            return [Hunk(at, at + 1, [verb], [verb], hunk.confidence)]
    return []


def _comma_to_promote(
    tokens: Sequence[str], hunk: Hunk, names: Collection[str], triples: Sequence[Triple]
) -> int | None:
    """The comma that becomes "and" in "a, b [and c].", if a and b are like items."""
    dropped, start = tokens[hunk.first : hunk.last], sentence_start(tokens, hunk.first)
    commas = [at for at in range(start + 1, hunk.first - 1) if tokens[at] == ","]
    if "and" not in dropped[:2] or not commas or tokens[hunk.last] not in STOPS:
        return None
    comma = commas[-1]
    if "and" in tokens[comma : hunk.first] or tokens[comma + 1] in CONJUNCTIONS:
        return None
    left, right = (
        {t[:2] for t in triples if t.object == tokens[at]} for at in (comma - 1, comma + 1)
    )
    finite = tokens[comma + 1] in AUXILIARIES or shape_of(tokens[comma + 1]) == "s"
    verbs = (
        finite
        and tokens[comma + 1] not in names
        and any(map(may_be_verb, tokens[start + 1 : commas[0]]))
    )
    articles = tokens[comma + 1] in ("a", "an") and not {"a", "an"}.isdisjoint(dropped[:3])
    alike = left & right and not any(map(is_verb_form, dropped[1:3]))
    return comma if alike or verbs or (articles and "has" in tokens[start:comma]) else None


def may_be_verb(token: str) -> bool:
    return token in AUXILIARIES or (token.isalpha() and shape_of(token) == "s")
