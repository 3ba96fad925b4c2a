"""Sentence splitting: sentencex within each block of the layout, with its known slips mended."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from factsum.errors import InputError
from factsum.text.layout import LIST_MARKER, Block, Kind, blocks


@dataclass(frozen=True, slots=True)
class Sentence:
    """`text` is `source[start:end]`; offsets count code points."""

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


def split_sentences(text: str, *, language: str = "en") -> list[Sentence]:
    """Split `text` into sentences. Every character outside them is white space.

    A heading, a list item and a block of code each count as a sentence.
    """
    if not isinstance(text, str):
        raise InputError(f"text must be a string, not {type(text).__name__}")
    return [Sentence(text[start:end], start, end) for start, end, _ in spans(text, language)]


def spans(text: str, language: str = "en") -> list[Block]:
    """The sentences of `text`, each with the kind of block that it lies in."""
    if not isinstance(language, str) or not language.isascii():
        raise InputError(f"language must be a code such as 'en', not {language!r}")
    if not text.isascii():
        text = _SURROGATE.sub("\ufffd", text)
    found = []
    for start, end, kind in blocks(text):
        block = text[start:end]
        first = 0
        for last in _borders(block, language) if kind is Kind.PROSE else [len(block)]:
            piece = block[first:last].lstrip()
            if piece:
                at = start + last - len(piece)
                found.append(Block(at, at + len(piece.rstrip()), kind))
            first = last
    return found


def _borders(block: str, language: str) -> Iterator[int]:
    """Where each sentence of `block` ends; the last is its length."""
    start, marker = 0, LIST_MARKER.match(block)
    first = marker.end() if marker else 0
    for segment in _segment(language, block):
        if _INNER_STOP.search(segment):
            yield from (start + border for border in _missed_borders(segment, language))
        start += len(segment)
        if first < start < len(block) and not _CONTINUES.match(block, start):
            yield start
    yield len(block)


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
