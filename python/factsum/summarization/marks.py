"""What is cut from a block to leave clean prose: markup, citation marks, labels and noises."""

import re
from collections.abc import Iterable, Iterator, Sequence, Set

Span = tuple[int, int]

_MARKER = re.compile(
    r"\s*(?:#{1,6}\s+|(?:>\s*)+|[-*+•‣◦▪]\s+|\d{1,2}(?:\.\d{1,2})*[.)]\s+(?=\D)"
    r"|\(?(?:[a-z]|[ivx]{2,4})\)\s+)*"
)
# A run-in heading that names the part that a paragraph plays, and not what it is about.
_LABEL = re.compile(
    r"[*_]*(abstract|summary|synopsis|overview|tl;dr|short version|in short|background|context"
    r"|introduction|importance|objectives?|aims?|purpose|motivation|(?:materials and )?methods?"
    r"|design|results?|findings|discussion|interpretation|conclusions?(?: and relevance)?)"
    r"[*_]*(?:\s?[:.]|\s?[—–])[*_]*\s*(?=(?-i:[A-Z\"“]))",
    re.IGNORECASE,
)
_LIGHT_MARKDOWN = re.compile(
    r"(?P<a>!?\[)[^\[\]]{1,200}(?P<b>\]\([^()\s]{1,500}\))"
    r"|(?P<c>`{1,2})[^`]{1,200}(?P<d>(?P=c))"
    r"|(?<![\w*])(?P<e>\*{1,3}|_)(?=[^\W_])[^*_]{0,200}[^\s*_](?P<f>(?P=e))(?![\w*])"
)
# reStructuredText's roles and links: :mod:`os`, `text <address>`_ and [1]_.
_LIGHT_REST = re.compile(
    r"(?P<a>(?<!\S):[a-z:]+:`~?)[^`<]{1,200}?(?P<b>(?:\s+<[^`<>]+>)?`)"
    r"|(?P<c>(?<![\w`])`)[^`<]{1,200}?(?P<d>(?:\s+<[^`<>]+>)?`__?)(?!\w)"
    r"|(?P<e>\s?\[[\w#*-]{1,30}\]_)(?!\w)"
)
_KEY = r"[A-Z][A-Za-z+-]{1,15}\d{0,4}[a-z]?"  # [Knu84], [RFC-2119]
_KEYED = re.compile(rf"\s?\[{_KEY}(?:,\s?{_KEY})*\]")
_LISTED = re.compile(rf"(?:^\s*|\.\s+)\[({_KEY})\](?:\s+[A-Z“\"]|$)|\.\. _([\w-]+):", re.MULTILINE)
_LINK = re.compile(r"(?<![\w-])[\w-]+_(?!\w)")
_NUMBERS = r"[1-9]\d{0,2}(?:\s?[,–-]\s?[1-9]\d{0,2})*"
_MARK = rf"\[(?:\^[\w-]{{1,30}}|{_NUMBERS}|note \d+|[a-z ]{{1,20}} needed|edit)\]"
_BRACKETED = re.compile(rf"\s?{_MARK}(?:[,–-]?\s?{_MARK})*|(?<=[a-z][.,;])\[[a-z]\]")
# After these, brackets are a part of the sentence: "as in [3]", "the range [1, 5]".
_INTRODUCES = re.compile(
    r"(?:\b(?:in|of|by|see|to|from|and|or|is|are|as|on|at|with|the|an?|be|gives|returns|interval"
    r"|range|list|array|vector|set|shape|index|values?|refs?\.?|e\.g\.,?)|[=:(\])])$",
    re.IGNORECASE,
)
_NEEDS_OBJECT = re.compile(
    r"\b(?:in|of|by|see|to|from|and|or|as|on|at|with|following|unlike|like)$", re.IGNORECASE
)
_RAISED = re.compile(r"(?:(?<=[a-z)”][.,;:])|(?<=[a-z]{6}))[⁰¹²³⁴-⁹]+(?:[,–⁻][⁰¹²³⁴-⁹]+)*(?!\w)")
_NAME = r"(?:(?:van|von|de|der|den|la|le) )*[A-ZÀ-Þ][\w'’-]+"
_YEAR = r"(?:1[89]|20)\d\d[a-z]?"
_WORK = (
    rf"(?:[A-Z] )?{_NAME}(?:(?:,? (?:and|&)|,)? {_NAME}){{0,7}}(?: et al\.?)?,? {_YEAR}"
    rf"(?:[,;] ?(?:{_YEAR}|[a-z]\b))*(?:[,:] ?(?:pp?\. ?|ch\w*\.? |sec\w*\.? )?\d[\d.–-]*)?"
)
_CITATION = re.compile(
    rf"\s?[(\[](?:(?:see|also|e\.g\.|cf\.|for example),? )*{_WORK}(?:[;,] {_WORK}){{0,12}}[)\]]"
)
_DATED = re.compile(
    r"\b(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec|January|February|March|April|May|June|July"
    r"|August|September|October|November|December|Spring|Summer|Autumn|Fall|Winter|FY|Q\d|ISO"
    r"|Since|Until|From|In|Est|Born|Died|Act)\b"
)
_POINTER = re.compile(
    r"\s?(?<!\])\((?:see (?:also )?(?:above|below)|(?:see |cf\. )?(?:also )?(?:figures?|figs?\."
    r"|tables?|appendix|chapter)\s?[A-Z]?[\d.]+[a-z]?|see (?:also )?section [\d.]+"
    r"(?:, “[^”]{1,80}”)?|(?:see )?https?://[^\s()]+)\)",
    re.IGNORECASE,
)
_NOISE = re.compile(
    r"\s?(?:\{(?:vocalsound|nonvocalsound|disfmarker|gap|pause|comment)\}"
    r"|[(\[](?:[Ll]aughter|[Ll]aughs|[Aa]pplause|[Mm]usic|[Cc]rosstalk|LAUGHTER|APPLAUSE|MUSIC)\.?[)\]]"
    r"|(?<=\s)(?:[Uu]h|[Uu]m|erm)\b(?!-)(?: ?,)?(?=\s))"
)
_LOOSE = re.compile(r"(?<=[\w)}])\s(?=[.,?!](?:\s|$))")  # "Yes , it is ."
_LINK_SIGN = re.compile(r"\s?[¶↩]$")


def label(text: str) -> str:
    """A block's run-in heading in lower case, such as "conclusions"; or nothing."""
    found = _LABEL.match(text, _marker_end(text))
    return found[1].lower() if found else ""


def cuts(
    text: str, code: Sequence[Span], *, plain: bool, spoken: bool, cited: bool, keyed: Set[str]
) -> list[Span]:
    """The spans to leave out, in order. They may overlap.

    Nothing is cut from `code`. `plain` text may hold light Markdown. `cited` says that the document
    cites by author and year; elsewhere "(Paris, 2024)" is a place and a date. `keyed` holds the
    keys and links that it lists; any other word in brackets is the writer's own.
    """
    found = [(0, _marker_end(text))]
    if run_in := _LABEL.match(text, found[0][1]):
        found.append(run_in.span())
    if plain:
        marked = list(_LIGHT_MARKDOWN.finditer(text))
        code = [match.span() for match in marked if match["c"]]
        literal = [(start, end) for start, end in code if text.startswith("``", start)]
        linked = _LIGHT_REST.finditer(text) if "_" in text or ":`" in text else ()
        marked += (m for m in linked if not any(a <= m.start() < b for a, b in literal))
        found += (m.span(group) for m in marked for group, own in m.groupdict().items() if own)
    patterns = [_RAISED, _LINK_SIGN, *[_NOISE, _LOOSE] * spoken]
    marks = [match.span() for pattern in patterns for match in pattern.finditer(text)]
    marks += _numbered(text, plain)
    if keyed:
        marks += _keyed(text, keyed)
    asides = [match.span() for match in _POINTER.finditer(text)]
    if cited:
        asides += citations(text)
    marks += (
        span for span in asides if not _NEEDS_OBJECT.search(text, max(0, span[0] - 12), span[0])
    )
    found += (span for span in marks if not any(a < span[1] and span[0] < b for a, b in code))
    return sorted(found)


def citations(text: str) -> Iterator[Span]:
    """Those by author and year, in brackets."""
    return (match.span() for match in _CITATION.finditer(text) if not _DATED.search(match[0]))


def listed_keys(texts: Iterable[str]) -> set[str]:
    """The keys of "[Knu84] D. Knuth, ...", and of reStructuredText's ".. _Python: address"."""
    found = (_LISTED.findall(text) for text in texts if "[" in text or ".. _" in text)
    return {key or f"{target}_" for own in found for key, target in own}


def _keyed(text: str, keyed: Set[str]) -> Iterator[Span]:
    yield from ((link.end() - 1, link.end()) for link in _LINK.finditer(text) if link[0] in keyed)
    for match in _KEYED.finditer(text):
        before = text[max(0, match.start() - 12) : match.start()]
        known = all(key in keyed for key in re.findall(_KEY, match[0]))
        if known and before[-1:] not in ".:" and not _INTRODUCES.search(before):
            yield match.span()


def _marker_end(text: str) -> int:
    marker = _MARKER.match(text)
    return marker.end() if marker else 0


def _numbered(text: str, plain: bool) -> Iterator[Span]:
    for match in _BRACKETED.finditer(text):
        before = text[max(0, match.start() - 12) : match.start()]
        closes = text[match.end() : match.end() + 1] in ".,;"
        subscript = plain and match[0][0] == "[" and before[-1:].isalnum() and not closes
        attached = match[0][0] == "[" and before[-1:] in '.,;:)”"'
        if before and (attached or not (subscript or _INTRODUCES.search(before))):
            yield match.span()
