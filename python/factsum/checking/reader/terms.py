"""Names, codes and lower-case terms: the stretches of a text that could be a fact's value."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from factsum.checking.claims import Claim
from factsum.checking.linking.variants import is_variant
from factsum.checking.page import Line, Page
from factsum.text import english
from factsum.text.tokens import Word, split_words
from factsum.values.base import Comparison, Spelling
from factsum.values.cells import read_cell

_CHUNK = re.compile(
    r"(?:https?://|www\.)[^\s<>)\]]+|&|(?!(?<=\w['’])s\b|(?<=\d,)\d)(?<!\w)(?:(?<![\w.)])[.@#/](?=\w))?"
    r"(?:(?:[A-Z]\.){2,}|[^\W_]\w*(?:(?:[-–./:+&@]|['’](?!s\b))\w+)*(?:\+\+|[+#](?!\w))?)"
)
_ABBREVIATED = re.compile(r"[A-Z][a-z]{0,4}")
_QUALIFIED = re.compile(r"([A-Z][^-]*)-[a-z]+|([a-z]+)-[a-z]+ed")  # "Leeds-based"
_SPACE = re.compile(r"[*_]*(?:[ \xa0]|[ ]?\r?\n[ >]*)[*_]*")
_LONGEST_NAME, _LONGEST_TERM = 10, 3  # words
_INNER = english.NAME_CONNECTORS | {"in", "on", "to", "a"}
_NATIONALITY_OF = {
    place: next(n for n in names if n.lower() in english.NATIONALITIES)
    for place, names in english.OTHER_NAMES.items()
    if not english.NATIONALITIES.isdisjoint(map(str.lower, names))
}


@dataclass(slots=True, eq=False)
class Term:
    start: int
    end: int
    text: str
    words: list[Word]  # those that are no marks
    opens: bool  # its sentence, cell or labelled line
    is_name: bool  # it has a capital or a digit that its place does not explain

    kind = "text"

    @property
    def key(self) -> str:
        return "".join([word.key for word in self.words])

    def compare(self, claim: Claim) -> Comparison:
        """A short form, an inflection or a longer form of the fact's value agrees loosely."""
        entity, key = claim.object, self.key
        if self.text == entity.surface:  # "1080p@30fps" is split otherwise in a sentence
            return Comparison(True)
        for alias, rank in entity.aliases:
            if alias == key:
                return Comparison(True, rank > 0)
        own = [word for word in self.words if word.content and word.key not in english.HONORIFICS]
        if not (own and entity.words):
            return Comparison(False, distance=1.0)
        known = sum(any(is_variant(word, true) for true in entity.words) for word in own)
        longer = len(own) == len(self.words) and "," not in self.text  # and not a list or a chain
        whole = longer and entity.telling and entity.telling <= {word.root for word in own}
        if known == len(own) or whole or self._is_abbreviated_as(entity.surface):
            return Comparison(True, True)
        return Comparison(False, distance=1 - known / len(own))

    def _is_abbreviated_as(self, code: str) -> bool:
        """As Tennessee is by TN."""
        if not (len(code) <= 3 and code.isalpha() and code.isupper()) or self.text.isupper():
            return False
        return bool(re.match(".*".join(code), self.text.upper()))

    def respell(self, claim: Claim) -> Spelling:
        old, new = self.text, claim.object.surface
        if re.fullmatch(r"[\w.]+_[\w.]+", old):  # an identifier keeps its underscores
            return Spelling(claim.fact.object)
        if read_cell(old).kind in ("date", "time", "money", "share", "duration", "measure"):
            return Spelling(new, "the fact is not written as that kind of value")
        if new.isupper() and not old.isupper() and old.replace(" ", "").replace("-", "").isalpha():
            if len(new) <= 3 and old.islower() == (len(new) == 1):
                return Spelling(new, "the fact may be a code for what the text spells out")
            if "_" in claim.fact.object or len(new) > 5:  # "FULL_TIME", but not "PTFE"
                new = new.lower() if old.islower() else new.title()
        if old.lower() in english.NATIONALITIES and not english.is_nationality(new.lower()):
            if adjective := _NATIONALITY_OF.get("".join(w.key for w in split_words(new))):
                return Spelling(adjective)
            if claim.predicate.stems & {"countri", "nation", "origin"}:
                return Spelling(new, "the text has a nationality, and the fact a place")
        if self.opens and old[0].isupper():
            return Spelling(new[0].upper() + new[1:] if new.split()[0].islower() else new)
        if old.islower() and old[0].isalpha() and new[1:].islower():
            proper = english.is_nationality(new.split()[0].lower()) or re.search(r"\d", old + new)
            return Spelling(new if proper else new.lower())
        return Spelling(new)


def find_terms(page: Page, line: Line) -> Iterator[Term]:
    """They overlap: the reader chooses where a name starts and ends."""
    text = page.text
    chunks = [m for m in _CHUNK.finditer(text, line.start, line.end) if "://" not in m[0]]
    plain = [m[0].lower() in english.FUNCTION_WORDS and not m[0][1:].isupper() for m in chunks]
    lower = [chunk[0].islower() and chunk[0].replace("-", "").isalpha() for chunk in chunks]
    gaps = [text[a.end() : b.start()] for a, b in itertools.pairwise(chunks)]
    for first, opening in enumerate(chunks):
        opens = first == 0 or gaps[first - 1].strip('*_ "“') in (":", "|")
        if opening[0] == "&" or (plain[first] and (lower[first] or opens)):
            continue
        if part := _QUALIFIED.fullmatch(opening[0]):
            yield _term(
                page,
                opening.start(),
                opening.start() + part.end(part.lastindex or 0),
                opens,
                bool(part[1]),
            )
        commas = trailing = links = 0
        is_name = lettered = False
        for last in range(first, min(len(chunks), first + _LONGEST_NAME)):
            chunk = chunks[last]
            if last > first and (gap := gaps[last - 1]) != " " and not _SPACE.fullmatch(gap):
                dotted = gap == ". " and _ABBREVIATED.fullmatch(chunks[last - 1][0])
                commas += 1 if gap == ", " else 0 if dotted or gap in ("'s ", "’s ") else 2
                if commas > 1 or trailing or links or lower[first] or lower[last]:
                    break
            if (lower[last] and plain[last]) or chunk[0] in _INNER:
                links += 1
                if links > 2 or chunk[0] not in _INNER or (lower[first] and last > first + 1):
                    break
                continue
            if lower[last]:
                trailing += 1
                if trailing > _LONGEST_TERM or commas or (links and not lower[first]):
                    break
            elif trailing > (last - first > 1 or lower[first]) or (links and lower[first]):
                break
            else:
                is_name = is_name or last > first or not (opens and chunk[0].istitle())
            links, lettered = 0, lettered or not chunk[0][0].isdigit() or _is_code(chunk[0])
            if lettered and not (lower[last] and opening[0].replace(".", "").isdigit()):
                yield _term(page, opening.start(), chunk.end(), opens, is_name)


def _is_code(chunk: str) -> bool:
    return not chunk.replace(".", "").isdigit()


def term_at(page: Page, start: int, end: int) -> Term:
    before = page.text[page.lines[page.line_at(start)].start : start]
    return _term(page, start, end, not re.search(r"\w", before), not page.text[start:end].islower())


def _term(page: Page, start: int, end: int, opens: bool, is_name: bool) -> Term:
    tokens = page.tokens_in(start, end)
    words = [word for word in page.words[tokens.start : tokens.stop] if word.key]
    return Term(start, end, page.text[start:end], words, opens, is_name)
