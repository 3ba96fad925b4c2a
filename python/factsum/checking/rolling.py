"""A text is moved from one period to another: its values, its comparisons and their labels.

The text was right about the old periods, so its values are found by equalling theirs. What is
already of the new period is kept, and so a second run changes nothing.
"""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from factsum.checking.claims import Claim, Table
from factsum.checking.earlier import Earlier, reversed_directions
from factsum.checking.mismatches import Mismatch
from factsum.checking.page import Line, Page
from factsum.checking.period_statements import COMPARED, Key, Statement, Statements, equals, scaled
from factsum.checking.reader.cascade import Reading
from factsum.facts.cells import UNNAMED, Fact
from factsum.facts.history import Step
from factsum.facts.period_labels import Label
from factsum.text.layout import Kind, is_finished
from factsum.values.quantities import Quantity
from factsum.values.scanning import find_values

_TITLE = re.compile(r"#|(?:Table|Figure|Chart|Exhibit) \d")
_EVENT = re.compile(
    r"(?:\b(?:that|which|who|since)\b[^,;]*|\b(?:opened|closed|launched|acquired|founded|signed"
    r"|began|started|announced|completed|joined|sold|bought) (?:in|during) (?:the )?)$",
    re.IGNORECASE,
)
_CLOSING_DATE = re.compile(r"\b(?:end(?:ed|ing)|as (?:of|at)) (?:on )?$", re.IGNORECASE)
_STEADY = re.compile(r"\b(unchanged|flat|stable|steady|remained|stayed) at $")
_TREND = re.compile(
    r"\b(?:(?P<up>up|higher|above|an increase)|(?P<down>down|lower|below|a decrease)"
    r"|(?P<flat>flat|unchanged))(?: [^ ,;]+){0,3}? (?:from|on|than) (?:the )?$",
    re.IGNORECASE,
)


class Roll(NamedTuple):
    moves: list[Mismatch]
    owned: set[int]  # the characters of what moves or rightly stays; the reader has no say there

    def owns(self, start: int, end: int) -> bool:
        return not self.owned.isdisjoint(range(start, end))


class Rolling:
    def __init__(self, table: Table, steps: Sequence[Step], earlier: Earlier | None) -> None:
        self._steps, self._earlier = steps, earlier
        self._was = [_by_key(map(Claim.of, step.was)) for step in self._steps]
        self._now = [_by_key(table.claims)]
        self.origins: dict[Fact, str | None] = {}  # of the facts that comparisons take
        for step in steps[1:]:
            self._now.append(claims := _by_key(map(Claim.of, step.now)))
            for claim in claims.values():
                dated = claim.fact._replace(predicate=f"{claim.fact.predicate} in {step.name}")
                self.origins[dated], claim.fact = step.now.origin(claim.fact), dated

    def roll(self, reading: Reading, found: list[Mismatch]) -> Roll:
        """`found` is what the reader takes for wrong values of the new period."""
        page = reading.page
        statements = Statements(reading, self._steps, self._was, self._now[0], found)
        own = [s for s in statements.found if s.step == 0 and not s.is_comparison]
        arrived = {(s.paragraph, s.key) for s in statements.found if s.step is None}
        own = [s for s in own if (s.paragraph, s.key) not in arrived]
        behind = len({s.key for s in own if not s.is_unchanged}) > len({k for _, k in arrived})
        anchors = {(s.paragraph, s.key): s for s in own if behind or not s.is_unchanged}
        moves: dict[int, Mismatch] = {}
        labels: dict[Label, list[tuple[int, Mismatch]]] = defaultdict(list)
        trends: list[Mismatch] = []
        for statement in sorted(statements.found, key=lambda s: s.step or 0):
            step, value = statement.step, statement.value
            anchor = anchors.get((statement.paragraph, statement.key))
            if step is None or anchor is None or (step == 0 and statement.is_comparison):
                if step and behind:
                    doubt = "it is of an earlier period, and stays; it may need to move too"
                    moves[value.start] = _note(value.start, value.end, statement.claim, doubt)
                continue
            move = self._move(page, statement)
            if step and (first := moves.get(anchor.value.start)):
                trends += _trend(page, first, move)
                if not first.is_safe:
                    move = replace(move, doubt="the value that it is compared with is left")
            steady = _STEADY.search(page.text, max(0, value.start - 40), value.start)
            if steady and step == 0 and move.new != value.text:
                doubt = "the value after it changes, so this may be wrong"
                trends.append(_note(*steady.span(1), move.claim, doubt))
            moves[value.start] = move
            if statement.label:
                labels[statement.label].append((step, move))
        changed = [move for move in moves.values() if move.new != page.text[move.start : move.end]]
        moved = [move for move in moves.values() if move.confidence is not None]
        trends += reversed_directions(reading, moved, self._earlier)
        for label, users in labels.items():
            step, move = max(users, key=lambda user: user[1].is_safe)
            changed.append(self._relabelled(page, label, step, move))
        if behind and moved:
            loose = [own for own in statements.labels if own not in labels]
            changed += self._loose(page, [x for x in loose if x not in statements.bound], moved)
        changed += self._stranded(page, statements, changed, found)
        forecasts = {value.start for value in statements.forecasts}
        changed += [
            _note(m.start, m.end, m.claim, _FORECAST) for m in found if m.start in forecasts
        ]
        changed = sorted(changed + trends, key=lambda move: move.start)
        kept = (
            *changed,
            *statements.kept,
            *statements.forecasts,
            *(statement.value for statement in statements.found),
        )
        return Roll(changed, {at for own in kept for at in range(own.start, own.end)})

    def _move(self, page: Page, statement: Statement) -> Mismatch:
        """Its `new` is the same text if the value has not changed."""
        value, (step, key) = statement.value, (statement.step or 0, statement.key)
        claim = self._now[step].get(key)
        claim = claim and scaled(claim, statement.scale)
        compared = claim and value.compare(claim.cell)
        if not (claim and compared):
            doubt = "the table has no such value for the period that takes this one's place"
            return replace(_note(value.start, value.end, statement.claim, doubt), is_sure=True)
        new: str | None = value.text
        doubt = ""
        if not compared.agrees:
            new, doubt = value.respell(claim.cell)
            if new and not any(equals(own, claim) for own in find_values(new)):
                doubt = doubt or "the fact cannot be written in the same style"
        doubt = page.enclosure(value.start, value.end) or statement.doubt or doubt
        return Mismatch(value.start, value.end, claim, 1.0, new, doubt, True)

    def _relabelled(self, page: Page, label: Label, step: int, value: Mismatch) -> Mismatch:
        line = page.lines[page.line_at(label.start)]
        doubt = page.enclosure(label.start, label.end)
        if not value.is_safe:
            doubt = "the period moves only with its value, which is left"
        if _EVENT.search(page.text, max(line.start, label.start - 80), label.start):
            return _note(label.start, label.end, self._period(step), _DATES_AN_EVENT)
        new = value.new and label.respelled(*self._steps[step][:2])
        return Mismatch(label.start, label.end, self._period(step), 1.0, new, doubt, True)

    def _period(self, step: int) -> Claim:
        name = "period of comparison" if step else "period"
        return Claim.of(Fact(UNNAMED, name, self._steps[step].name))

    def _stranded(
        self, page: Page, statements: Statements, changed: list[Mismatch], found: list[Mismatch]
    ) -> list[Mismatch]:
        """The figures that the table lacks, in a column, a row or a sentence whose period moves."""
        starts, read = {own.start for own in changed if own.new}, {own.start for own in found}
        lines = {page.line_at(label.start) for label in statements.labels if label.start in starts}
        lines |= {at for at in map(page.line_at, starts) if page.lines[at].cells}
        return [
            _note(value.start, value.end, self._period(0), _NO_FACT)
            for value, label in statements.others
            if isinstance(value, Quantity) and value.kind not in ("year", "ordinal")
            if (label.start in starts if label else page.line_at(value.start) in lines)
            and value.start not in read
        ]

    def _loose(self, page: Page, labels: list[Label], moved: list[Mismatch]) -> Iterator[Mismatch]:
        """The labels that have no value of their own."""
        moved = sorted(moved, key=lambda move: move.is_safe)
        by_line, (start, end, *_) = {page.line_at(m.start): m for m in moved}, self._steps[0]
        for number, group in itertools.groupby(labels, lambda label: page.line_at(label.start)):
            line, own, value = page.lines[number], [*group], by_line.get(number)
            is_title = _is_title(page, line) and any(x.period.may_be(start) for x in own)
            is_title = is_title and not any(label.period.may_be(end) for label in own)
            for label in own:
                steps = (n for n, step in enumerate(self._steps) if label.period.may_be(step.old))
                step, before = next(steps, None), page.text[line.start : label.start][-80:]
                compared = value and COMPARED.search(before) and not label.period.may_be(end)
                if step is not None and (is_title or compared):
                    yield self._relabelled(page, label, step, value or moved[-1])
                elif step == 0 or (label.period.day and _CLOSING_DATE.search(before)):
                    yield _note(label.start, label.end, self._period(0), _NO_VALUE)
                elif compared and label.period.unit == start.unit:
                    yield _note(label.start, label.end, self._period(0), _NO_COLUMN)


_DATES_AN_EVENT = "this period seems to date an event, and stays; it may need to move"
_NO_VALUE = "no value moves with this date, so it stays; it may need to move too"
_FORECAST = "it seems to be a forecast, and stays"
_NO_FACT = "its period moves, but the table has no such value; it may need to change too"
_NO_COLUMN = "the table lacks this period, so it stays; it may need to move too"


def _by_key(claims: Iterable[Claim]) -> dict[Key, Claim]:
    """A predicate that has several values is left to the reader."""
    grouped: dict[Key, list[Claim]] = defaultdict(list)
    for claim in claims:
        grouped[claim.fact[:2]].append(claim)
    return {key: own[0] for key, own in grouped.items() if len(own) == 1}


def _note(start: int, end: int, claim: Claim, doubt: str) -> Mismatch:
    return Mismatch(start, end, claim, None, None, doubt, False)


def _is_title(page: Page, line: Line) -> bool:
    """A heading, a caption, a page's header or a table's."""
    text = page.text[line.start : line.end]
    if line.cells:
        return line.header is None
    plain = not (is_finished(text) or re.match(r"[-+*>] |\d+[.)] ", text))
    return line.kind is not Kind.CODE and (plain or bool(_TITLE.match(text)))


def _trend(page: Page, present: Mismatch, past: Mismatch) -> Iterator[Mismatch]:
    """The "up" of "12, up from 10", if the new values make it untrue."""
    word = _TREND.search(page.text, present.end, past.start)
    origin = next((v for v in find_values(past.new or "") if isinstance(v, Quantity)), None)
    rise = origin.rise_to(present.claim.cell) if origin else None
    if word and rise is not None:
        kind = word.lastgroup or ""
        if kind != ("up" if rise > 0 else "down" if rise < 0 else "flat"):
            doubt = f"the values become {present.new} and {past.new}, so this may be wrong"
            yield _note(*word.span(kind), present.claim, doubt)
