"""From the network's actions to edits of the original string."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from factsum.checking.results import Edit, Operation
from factsum.editing.units import STOPS, Unit
from factsum.facts.table import Fact
from factsum.text.english import indefinite_article
from factsum.text.layout import LIST_MARKER, is_finished

_CLINGS_LEFT = re.compile(r"[.,;:!?)%]$|['’]s?$|-$|/$")
_CLINGS_RIGHT = ("(", "“", "-", "/", "$")
_LOWER_CASE_WORD = re.compile(r"[*_\[]*[a-zà-ÿ]+\b")  # not "iPhone"
_OPENING_MARKUP = re.compile(r"(?:[*_\[]|<[a-z][^<>\n]*>)+$")
_CLOSING_MARKUP = re.compile(r'(?:[*_]|\](?:\([^)\s]*(?:\s"[^"]*")?\))?|</[a-z]+>)*')


@dataclass(slots=True)
class Hunk:
    """Units `first` to `last`, exclusive, give way to `tokens`. `texts` is how they are written."""

    first: int
    last: int
    tokens: list[str] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    confidence: float = 1.0


@dataclass(slots=True)
class _Piece:
    """A token of the revision: new, or the kept unit `index`, which lay at `span`."""

    token: str
    text: str
    index: int = -1
    span: tuple[int, int] = (0, 0)

    def follows(self, before: "_Piece | None") -> bool:
        """Whether this piece has the same neighbour on its left as in the draft."""
        if before is None:
            return self.index == 0
        return before.index >= 0 and self.index == before.index + 1


class Window:
    """The stretch of a text that one decoding reads: whole sentences, or none, at `position`."""

    def __init__(
        self, text: str, units: Sequence[Unit], position: int = 0, apart: bool = False
    ) -> None:
        """With `apart`, a sentence at `position` starts a paragraph."""
        self.text, self.units, self.position, self._apart = text, units, position, apart
        self.tokens = [unit.token for unit in units]

    def edits(self, hunks: Sequence[Hunk], op: Operation, fact: Fact | None) -> list[Edit]:
        """The smallest edits that carry out `hunks`, with spaces, capitals and articles mended."""
        pieces = self._pieces(hunks)
        confidence = min(hunk.confidence for hunk in hunks)
        if self.units:
            start, end = self._span(0)[0], self._span(len(self.units) - 1)[1]
        else:
            start = end = self.position
        if not pieces:
            changes = [(*_with_one_gap(self.text, start, end), "")]
        else:
            self._mend(pieces)
            changes = self._differences(pieces, start, end)
        trimmed = (_trimmed(self.text, *change) for change in changes)
        return [
            Edit(op, first, last, self.text[first:last], new, fact, confidence)
            for first, last, new in trimmed
            if first < last or new
        ]

    def _span(self, index: int) -> tuple[int, int]:
        """A unit's span, with the Markdown around it."""
        unit, text = self.units[index], self.text
        if unit.start == unit.end:
            return (self._end(index),) * 2
        start = unit.start
        if start and text[start - 1] in "*_[>":
            floor = self._end(index - 1) if index else max(0, start - 40)
            opening = _OPENING_MARKUP.search(text, floor, start)
            start = opening.start() if opening else start
        return start, self._end(index)

    def _end(self, index: int) -> int:
        end = self.units[index].end
        closing = self.text[end : end + 1] in "*_]<" and _CLOSING_MARKUP.match(self.text, end)
        return closing.end() if closing else end

    def _pieces(self, hunks: Sequence[Hunk]) -> list[_Piece]:
        pieces, at = [], 0
        for hunk in (*hunks, Hunk(len(self.units), len(self.units))):
            for index in range(at, hunk.first):
                unit, span = self.units[index], self._span(index)
                pieces.append(_Piece(unit.token, self.text[slice(*span)], index, span))
            pieces += map(_Piece, hunk.tokens, hunk.texts)
            at = hunk.last
        return pieces

    def _mend(self, pieces: list[_Piece]) -> None:
        """Adjust the pieces on either side of each joint."""
        for at, piece in enumerate(pieces):
            before = pieces[at - 1] if at else None
            if before is not None and not piece.text:
                # A line that had no full stop gets one only if a new sentence now follows it.
                followed = at + 1 < len(pieces) and pieces[at + 1].index < 0
                wanted = followed or self._had_stop(piece.index)
                piece.text = "." if wanted and not before.text.endswith(".") else ""
            if piece.follows(before):
                continue
            if piece.token == "." and before is not None and before.text.endswith("."):
                piece.text = ""
            opens = before is None or before.token in STOPS
            if opens and _LOWER_CASE_WORD.match(piece.text) and self._uses_capitals():
                piece.text = re.sub(r"\w", lambda letter: letter[0].upper(), piece.text, count=1)
            elif not opens and piece.index >= 0 and self.units[piece.index].mention is None:
                written = self.text[self.units[piece.index].start : self.units[piece.index].end]
                if written.lower() == piece.token:  # it had a capital only as a first word
                    piece.text = piece.text.replace(written, piece.token, 1)
            if before is not None and before.token in ("a", "an"):
                before.text = before.text[0] + indefinite_article(piece.text.lstrip('*_["“'))[1:]

    def _had_stop(self, index: int) -> bool:
        """Whether an empty stop stands for the dot of an abbreviation, as after "U.S."."""
        return self.text[self.units[index].start - 1] == "."

    def _uses_capitals(self) -> bool:
        return not self.units or not self.text[self.units[0].start : self.units[-1].end].islower()

    def _differences(
        self, pieces: list[_Piece], start: int, end: int
    ) -> list[tuple[int, int, str]]:
        """The (start, end, new text) of each stretch between pieces that stay as they were."""
        changes, new, quoted = [], "", False
        for at, piece in enumerate(pieces):
            before = pieces[at - 1] if at else None
            new += self._gap(before, piece, quoted) if before else self._lead()
            quoted ^= piece.token == '"'
            if piece.index >= 0 and piece.text == self.text[slice(*piece.span)]:
                if new != self.text[start : piece.span[0]]:
                    changes.append((start, piece.span[0], new))
                start, new = piece.span[1], ""
            else:
                new += piece.text
        return [*changes, (start, end, new)]

    def _lead(self) -> str:
        """What separates a new sentence from the text that it is appended to."""
        before = self.text[: self.position]
        if self.units or not before:
            return ""
        last_line = before.splitlines()[-1]
        marked = LIST_MARKER.match(last_line) or last_line[0] in "#>|"
        if is_finished(before) and not (marked or self._apart):
            return " "
        return "\r\n\r\n" if "\r\n" in self.text else "\n\n"

    def _gap(self, before: _Piece, piece: _Piece, quoted: bool) -> str:
        """The white space between two pieces. `quoted` says that a quotation is open."""
        if piece.follows(before):
            return self.text[before.span[1] : piece.span[0]]
        if quoted and '"' in (piece.token, before.token):
            return ""
        if _CLINGS_LEFT.match(piece.token) or before.token in _CLINGS_RIGHT:
            return ""
        # A line break, or a double space after a stop, stays where its piece stays.
        gaps = [" "]
        if 0 <= before.index < len(self.units) - 1:
            gaps.append(self.text[before.span[1] : self._span(before.index + 1)[0]])
        if piece.index > 0:
            gaps.append(self.text[self._span(piece.index - 1)[1] : piece.span[0]])
        return max((gap for gap in gaps if gap.isspace()), key=lambda gap: ("\n" in gap, len(gap)))


def _with_one_gap(text: str, start: int, end: int) -> tuple[int, int]:
    """Widen a deleted sentence over one of the gaps beside it, keeping the weightier one."""
    line = text.rfind("\n", 0, start) + 1
    rest = text[end:].partition("\n")[0]
    if LIST_MARKER.fullmatch(text, line, start) and not rest.strip():
        start = line
    first, last = len(text[:start].rstrip()), len(text) - len(text[end:].lstrip())
    if first > 0 and last < len(text):
        keep_left = text.count("\n", first, start) >= text.count("\n", end, last)
        return (start, last) if keep_left else (first, end)
    return (first, end) if first > 0 else (start, last)


def _trimmed(text: str, start: int, end: int, new: str) -> tuple[int, int, str]:
    """Leave out the spaces and stops that the old and the new text share at either end."""
    while start < end and new and text[end - 1] == new[-1] and not new[-1].isalnum():
        end, new = end - 1, new[:-1]
    while start < end and new and text[start] == new[0] and not new[0].isalnum():
        start, new = start + 1, new[1:]
    return start, end, new
