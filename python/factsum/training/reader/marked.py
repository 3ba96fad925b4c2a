"""Marked documents: a text, its facts, and each place that states one of them."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from operator import attrgetter
from typing import Any, NamedTuple

from factsum.checking.claims import Claim, Table
from factsum.checking.reader.pairs import Index, Mention, Pairing
from factsum.errors import InputError
from factsum.facts.cells import Fact, as_fact
from factsum.facts.table import Facts
from factsum.io.files import PathLike
from factsum.io.jsonl import read_records

_MARK = re.compile(r"⟦(\d+):([^⟦⟧|]+)(?:\|([^⟦⟧|]+)[^⟦⟧]*)?⟧")
_BESIDE = 12  # characters
_START = attrgetter("start")
_EDGES = re.compile(r"^(?:the|an?) |\.$", re.IGNORECASE)


class Mark(NamedTuple):
    fact: int
    start: int
    end: int
    right: str | None = None  # if the text has it wrong


@dataclass(frozen=True)
class Marked:
    text: str
    facts: tuple[Fact, ...]
    marks: tuple[Mark, ...]
    is_complete: bool = True  # every statement is marked; a record of links does not promise that
    source: int = 0  # the number of its file

    def pairing(self) -> Pairing:
        return Pairing(self.text, Index(Table(Facts(self.facts))))

    def corrected(self, marks: Iterable[Mark] | None = None) -> "Marked":
        """With the right spellings in place of the stale ones, at all its marks or at these."""
        chosen = {mark for mark in (self.marks if marks is None else marks) if mark.right}
        text, moved, shift = self.text, [], 0
        for mark in self.marks:
            start, end = mark.start + shift, mark.end + shift
            if mark.right and mark in chosen:
                text = text[:start] + mark.right + text[end:]
                shift += len(mark.right) - (end - start)
                moved.append(Mark(mark.fact, start, start + len(mark.right)))
            else:
                moved.append(mark._replace(start=start, end=end))
        return replace(self, text=text, marks=tuple(moved))

    def states(self, mention: Mention, claim: Claim, agrees: bool) -> bool:
        """Whether a pair is right. A stale name must be found whole, or its fix would be wrong."""
        for mark in self.marks:
            if mention.kind == "phrase":  # a mark may hold only the negation beside the word
                near = mark.start - _BESIDE < mention.end and mention.start < mark.end + _BESIDE
                if near and self.facts[mark.fact] == claim.fact:
                    return agrees == (mark.right is None)
            elif mark.start < mention.end and mention.start < mark.end:
                marked = self.text[mark.start : mark.end]
                whole = mention.kind != "text" or mention.text in (marked, _EDGES.sub("", marked))
                inside = mark.start <= mention.start and mention.end <= mark.end
                right = whole if mark.right else agrees and (whole or inside)
                if right and self.facts[mark.fact] == claim.fact:
                    return True
        return False


def read_marked(paths: Sequence[PathLike], unaligned: Sequence[PathLike] = ()) -> list[Marked]:
    """The `unaligned` files have true texts beside their tables, with no marks."""
    documents = []
    for source, path in enumerate((*paths, *unaligned)):
        for place, record in read_records(path):
            document = (
                parse_marked(record, place) if source < len(paths) else _aligned(record, place)
            )
            documents.append(replace(document, source=source))
    if not any(document.marks for document in documents):
        raise InputError(f"{', '.join(map(str, paths))}: no text has a mark such as ⟦0:£229|£249⟧")
    return documents


def _aligned(record: dict[str, Any], place: str) -> Marked:
    """A value of three characters or more that occurs once, and equals one fact, states it.

    A row without a label, as a total often is, gives no fact.
    """
    if isinstance(rows := record.get("facts"), list):
        record["facts"] = [row for row in rows if not (isinstance(row, list) and "" in row)]
    document = parse_marked(record, place)
    numbers = {fact: at for at, fact in enumerate(document.facts)}
    marks = [
        Mark(numbers[p.claims[claim].fact], mention.start, mention.end)
        for p in document.pairing().passages
        for at, claim, found in zip(p.pair_mentions, p.pair_claims, p.comparisons, strict=True)
        if found.agrees and not found.loosely and (mention := p.mentions[at]).text[2:]
    ]
    facts, places = Counter(m.fact for m in marks), Counter(m.start for m in marks)
    once = [mark for mark in marks if facts[mark.fact] == places[mark.start] == 1]
    apart = [b for a, b in pairwise([Mark(0, 0, 0), *sorted(once, key=_START)]) if a.end <= b.start]
    return replace(document, marks=tuple(apart), is_complete=False)


def digest_of(documents: Sequence[Marked], *settings: object) -> str:
    return hashlib.sha256(repr((documents, settings)).encode(errors="replace")).hexdigest()[:16]


def parse_marked(record: dict[str, Any], place: str) -> Marked:
    source, rows = record.get("text"), record.get("facts")
    if not isinstance(source, str) or not isinstance(rows, list):
        raise InputError(f'{place}: expected a string "text" and a list of "facts"')
    facts, text, marks, at = tuple(as_fact(row, place) for row in rows), "", [], 0
    for match in _MARK.finditer(source):
        text += source[at : match.start()]
        marks.append(Mark(int(match[1]), len(text), len(text) + len(match[2]), match[3]))
        text, at = text + match[2], match.end()
    text += source[at:]
    if broken := re.search(r".{0,15}[⟦⟧].{0,15}", text):
        raise InputError(f"{place}: a mark is not of the form ⟦0:old|right⟧: {broken[0]!r}")
    links = record.get("links", [])
    for link in links if isinstance(links, list) else [links]:
        if not (isinstance(link, list) and [*map(type, link)] == [int] * 3):
            raise InputError(f"{place}: a link must be [fact, start, end], not {link!r}")
        marks.append(Mark(*link))
    for mark in marks:
        if not 0 <= mark.fact < len(facts):
            raise InputError(
                f"{place}: a mark is of fact {mark.fact}, but there are {len(facts)}, from 0"
            )
        if not 0 <= mark.start < mark.end <= len(text):
            raise InputError(f"{place}: the link at {mark.start} to {mark.end} is not in the text")
    return Marked(text, facts, tuple(sorted(marks, key=_START)), "links" not in record)
