"""Sentence splitting: sentencex within each block of the layout, with its known slips mended."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from factsum.errors import InputError
from factsum.text.languages import language_code
from factsum.text.layout import LIST_MARKER, Block, Kind, blocks


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence, and its place in the source.

    Attributes:
        text: The sentence. For a plain string it is `source[start:end]`.
        start: Where it starts, in characters (code points) from 0.
        end: Where it ends.
    """

    text: str
    start: int
    end: int


# A full stop that sentencex passes over inside quotes or brackets.
_INNER_STOP = re.compile(r"\.[\"'”’)\]]*\s+(?=[\"'“‘(\[]*[A-ZÀ-Þ])")
_ENCLOSERS = re.compile(r"[\"'“”‘’()\[\]]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_WIDE_SPACE = re.compile(r"[^\S\x00-\x7f](?=\.)")  # on which sentencex panics, after an initial
_LIST_END = re.compile(r"\betc\.\s+(?=[A-Z][a-z])")
# What follows a false border: a Japanese quotative, or a German ordinal's month.
_CONTINUES = re.compile(
    r"(?<=[」』])(?:と|って)|(?<=\d\.\s)(?:Januar|Februar|März|Mai|Juni|Juli|Oktober|Dezember)\b"
    r"|(?:(?<=\bapprox\.\s)|(?<=\bca\.\s))\d"
)
# What precedes one: a title before a name, or a label before its number.
_TITLE = re.compile(
    r"\b(?:M[sx]|Reps?|Sens?|Gov|Insp|Atty|Amb|Cllr|Adm|Asst|Assoc|Cmdr|Cdr|Brig|Pvt|Spc|Msgr|Mme"
    r"|Mlle|Rt|Ald|Dep|Lieut|Ft)\.\s+$"
)
_LABEL = re.compile(
    r"\b(?:eqn?s?|figs?|refs?|sect?|chap|ch|tab|thm|art|para|vol|pp|rec|rev|ver|std|alg)\.\s+$",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"\(?\d")
_RESUMES = re.compile(r"(?<=\])\s*[a-z,;:.)]|(?<=\]\s)[a-z(]")  # Okoro et al. [2011] measured
# "Boost.Python" and "fs.readFile", but not "It was in Leeds.The rest" or "the end.Then".
_IN_A_NAME = re.compile(
    r"\b[A-Z]\w+\.(?!(?:The|This|It|He|She|They|We|I|A|An|In|On|But|And)\b)[A-Z]"
    r"|\w\.[A-Z][a-z]*(?:[A-Z_(]|\.[a-zA-Z])"
)
_MARKS = re.compile(r"(?:\[(?:[\d,–\s-]+|[a-z]|note \d+|[a-z ]+ needed)\]|[⁰¹²³⁴-⁹][⁰¹²³⁴-⁹,–⁻]*)+")
_MARKED_STOP = re.compile(rf"[.!?][\"”’)]?{_MARKS.pattern}\s+(?=[\"“‘(]?[A-ZÀ-Þ])")
_ITEM = re.compile(r"(?<!\S)(\d{1,2})[.)]\s+(?=[^\W\d_])")
SPEAKER = re.compile(
    r"[ \t]*(?:[\[(]?\d\d?:\d\d(?::\d\d)?[\])]?[ \t]+)?"
    r"([A-ZÀ-Þ][\w.'’-]*(?: (?:[A-ZÀ-Þ\d][\w.'’-]*|de|van|von|of|the)){0,3})"
    r"(?: ?[(\[][^()\[\]\n]{1,40}[)\]])?:[ \t]+(?=\S)"
)
_TURN = re.compile(rf"\n(?={SPEAKER.pattern})")


def split_sentences(text: str, *, language: str = "en") -> list[Sentence]:
    """Split a text into sentences. Every character outside them is white space.

    A heading, a list item and a block of code each count as a sentence.

    Args:
        text: The string to split.
        language: A name or a code in any case: "German", "de", "de-DE" or "deu". An unknown one
            gets a warning, and English rules.
    """
    if not isinstance(text, str):
        raise InputError(f"text must be a string, not {type(text).__name__}")
    found = spans(text, language_code(language))
    return [Sentence(text[start:end], start, end) for start, end, _ in found]


def spans(text: str, language: str = "en", within: Iterable[Block] | None = None) -> list[Block]:
    """The sentences of `text`, each with the kind of block that it lies in.

    `language` is a code. `within` gives the blocks, if they are known.
    """
    if not text.isascii():
        text = _SURROGATE.sub("\ufffd", text)
    found = []
    for start, end, kind in blocks(text) if within is None else within:
        block = text[start:end]
        first = 0
        for last in _borders(block, language) if kind is Kind.PROSE else [len(block)]:
            piece = block[first:last].lstrip()
            if piece:
                at = start + last - len(piece)
                found.append(Block(at, at + len(piece.rstrip()), kind))
            first = last
    return found


def turns(block: str) -> list[int]:
    """Where speakers' lines start in a block that has several, but for the block's own start."""
    if "\n" not in block:
        return []
    starts = [match.end() for match in _TURN.finditer(block)]
    return starts if len(starts) > 1 or (starts and SPEAKER.match(block)) else []


def _borders(block: str, language: str) -> list[int]:
    """Where each sentence of `block` ends; the last is its length."""
    start, marker = 0, LIST_MARKER.match(block)
    first = marker.end() if marker else 0
    borders = {len(block), *turns(block)}
    for segment in _segment(language, block):
        inner = _missed_borders(segment, language) if _INNER_STOP.search(segment) else []
        for border in (*inner, len(segment)):
            if first < start + border < len(block) and not _is_false(block, start + border):
                marks = _MARKS.match(block, start + border)
                attached = marks and not block[start + border - 1].isspace()
                borders.add(marks.end() if marks and attached else start + border)
        start += len(segment)
    if "]" in block:
        borders.update(match.end() for match in _MARKED_STOP.finditer(block))
    if "2. " in block or "2) " in block:
        for item in _inline_items(block):
            borders -= {item.end(), item.end(1) + 1}
            borders.add(item.start())
    return sorted(borders)


def _is_false(block: str, border: int) -> bool:
    before = max(0, border - 12)
    if block[border - 1] == "." and _IN_A_NAME.search(block, before, border + 16):
        return True
    return bool(
        _CONTINUES.match(block, border)
        or _RESUMES.match(block, border)
        or _TITLE.search(block, before, border)
        or (_NUMBERED.match(block, border) and _LABEL.search(block, before, border))
    )


def _inline_items(block: str) -> Iterator[re.Match[str]]:
    """The markers of "Do this: 1. Boil water. 2. Add tea." They count up from 1."""
    run: list[re.Match[str]] = []
    for item in _ITEM.finditer(block):
        before = block[max(0, item.start() - 8) : item.start()].rstrip()
        if item[1] == "1" and (not before or before[-1] in ".:!?"):
            run = [item]
        elif run and int(item[1]) == len(run) + 1 and item[0].rstrip()[-1] == run[0][0][1]:
            run.append(item)
            yield from run if len(run) == 2 else [item]


def _missed_borders(segment: str, language: str) -> list[int]:
    """Ask again with quotes and brackets blanked out, and accept the clear-cut answers."""
    borders = {match.end() for match in _LIST_END.finditer(segment)}
    blanked, enclosers = _ENCLOSERS.subn(" ", segment)
    if enclosers:
        stops, at = set(), 0
        for piece in _segment(language, blanked):
            stops.add(at + len(piece.rstrip()) - 1)
            at += len(piece)
        borders |= {m.end() for m in _INNER_STOP.finditer(segment) if m.start() in stops}
    return sorted(borders)


def _segment(language: str, text: str) -> list[str]:
    import sentencex  # here, so that the kernels can be used and tested without it

    segments: list[str] = sentencex.segment(language, _WIDE_SPACE.sub(" ", text))
    return segments
