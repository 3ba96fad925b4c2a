"""Which fact, and which period's, each value of a periodic report states."""

import bisect
import itertools
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from factsum.checking.claims import Claim
from factsum.checking.mismatches import Mismatch
from factsum.checking.page import Line
from factsum.checking.reader.cascade import Reading
from factsum.checking.reader.pairs import cue_words
from factsum.facts.history import Step
from factsum.facts.period_labels import Label, Period, labels_in
from factsum.text.tokens import word_of
from factsum.values.base import Value

Key = tuple[str, str]  # a subject and a predicate
Claims = Mapping[Key, Claim]

_SCALES = (1, 10**3, 10**6, 10**9)
COMPARED = re.compile(
    r"\b(?:compared (?:with|to)|versus|vs\.?|against|from|than|(?:%|up|down|flat) o(?:n|ver))"
    r"(?: the| an?| about| \w+ \w+ of)? \(?$|%\ o(?:n|ver) (?:the )?$",
    re.IGNORECASE,
)
_ATTACHED = re.compile(
    r"[*_]*(?: [a-z]+)?? \(?(?:(?:in|for|during|at|on|as of|as at)(?: the end of)? )?(?:the )?"
    r"(?:fiscal (?:year )?)?[*_]*"
)
_LEADS = re.compile(r"[*_]*(?:['’]s|:) [*_]*")  # "Q1's 41.1%"
_NEW_CLAUSE = re.compile(r"[,;:(—]|\b(?:and|but|that|which|while|after|since)\b")
_FORECAST = re.compile(
    r"\b(expects?|targets?|targeting|forecasts?|guidance|outlook|anticipates?|aims?|will|goal"
    r"|budget(?:ed)?)\b[^,;]*$",
    re.IGNORECASE,
)
_A_YEAR_AGO = re.compile(r"[^,;.]{0,30}\b(?:year[ -](?:ago|earlier|before)|(?:last|prior)[ -]year)")


class Statement(NamedTuple):
    value: Value
    claim: Claim  # what it equals
    step: int | None  # the number of the step that moves it; None if it is of the new period
    label: Label | None
    paragraph: int
    is_comparison: bool
    is_unchanged: bool  # it equals the new period's value too
    scale: int  # what a table's cell leaves unwritten, as under "$ millions"
    doubt: str

    @property
    def key(self) -> Key:
        return self.claim.fact[:2]


class Statements:
    def __init__(
        self,
        reading: Reading,
        steps: Sequence[Step],
        was: Sequence[Claims],
        now: Claims,
        wrong: list[Mismatch],
    ) -> None:
        self._pairing, self._page, self._steps = reading.pairing, reading.page, steps
        self._tables: dict[int | None, Claims] = {**dict(enumerate(was)), None: now}
        self._periods: dict[int | None, Period] = {n: step.old for n, step in enumerate(steps)}
        self._periods[None] = steps[0].new
        self._read = {own.start: own.claim.fact[:2] for own in wrong if own.is_sure}
        self._paragraphs = [*itertools.accumulate(x.opens_paragraph for x in self._page.lines)]
        self._stated: dict[int, dict[Key, None]] = defaultdict(dict)  # by paragraph
        self.labels = [*labels_in(self._page.text)]
        units = {steps[0].old.unit, "month" if steps[0].old.day else ""}
        self._periodic = [label for label in self.labels if label.period.unit in units]
        self.bound: set[Label] = set()  # those that are one value's alone
        self.kept: list[Label | Value] = [  # and the values of periods that the table lacks
            x for x in self._periodic if any(map(x.period.may_be, self._periods.values()))
        ]
        self.forecasts: list[Value] = []
        self.found: list[Statement] = []
        self.others: list[tuple[Value, Label | None]] = []  # that equal nothing in the table
        shortlists = {m.start: own.claims for own in self._pairing.passages for m in own.mentions}
        values = [v for v in self._pairing.values if not self._labels_in(v.start, v.end)]
        for value, label in [(value, self._attached(value)) for value in values]:
            if self._is_forecast(value):
                self.forecasts.append(value)
                continue
            keys = [claim.fact[:2] for claim in shortlists.get(value.start, ())]
            if statement := self._statement(value, keys, label):
                self.found.append(statement)
                self._stated[statement.paragraph][statement.key] = None
            elif label and not any(label.period.may_be(period) for period in steps[0][:2]):
                self.kept.append(value)
            if not statement:
                self.others.append((value, label))

    def _is_forecast(self, value: Value) -> bool:
        """But a table may itself have a target or a budget."""
        line, table = self._page.lines[self._page.line_at(value.start)], self._pairing.index.table
        word = _FORECAST.search(self._page.text, max(line.start, value.start - 120), value.start)
        return bool(word and not line.cells and word_of(word[1]).stem not in table.predicate_stems)

    def _labels_in(self, start: int, end: int) -> list[Label]:
        first = bisect.bisect(self._periodic, start, key=lambda label: label.end)
        return self._periodic[
            first : bisect.bisect_left(self._periodic, end, key=lambda x: x.start)
        ]

    def _attached(self, value: Value) -> Label | None:
        """The label in a value's column or row, or right beside it."""
        text, line = self._page.text, self._page.lines[self._page.line_at(value.start)]
        if line.header:
            above = line.header.cells[line.column(value.start) :][:1]
            cells = (*above, (line.start, line.cells[line.column(value.start)][0]))
            return next((label for cell in cells for label in self._labels_in(*cell)), None)
        for label in self._labels_in(line.start, line.end):
            leads = _LEADS.match(text, label.end)
            if leads and text[leads.end() : leads.end() + 1] in "$£€-−0123456789":
                beside = leads.end() == value.start
            else:
                beside = bool(_ATTACHED.fullmatch(text, value.end, label.start))
            if beside:
                self.bound.add(label)
                return label
        return None

    def _statement(self, value: Value, keys: list[Key], label: Label | None) -> Statement | None:
        page, number = self._page, self._page.line_at(value.start)
        line, paragraph = page.lines[number], self._paragraphs[number]
        before = page.text[line.start : value.start][-120:]
        is_comparison = not line.cells and bool(COMPARED.search(before))
        is_bare = bool(line.cells) and not re.search(r"[^\W\d]|%", value.text)
        stated = self._stated[paragraph]
        keys = [*dict.fromkeys([*keys, *itertools.islice(reversed(stated), 8)])]
        for own, steps in self._readings(value, line, label, is_comparison):
            ranked = []
            for step, key, scale in itertools.product(steps, keys, _SCALES if is_bare else (1,)):
                claim = self._tables[step].get(key)
                if claim and equals(value, claim, scale):
                    follows = key in stated and (is_comparison or (own is not None and bool(step)))
                    if merit := self._merit(value, line, claim, own is not None, follows):
                        ranked.append((merit, step, claim, scale))
            if ranked:
                merit, step, claim, scale = max(ranked, key=lambda item: (item[0], item[3]))
                rivals = [(n, c.fact[:2]) for m, n, c, _ in ranked if m == merit and n is not None]
                rivals = [(n, key) for n, key in rivals if (n == 0) == (step == 0)]
                doubt = "it equals several values of the table" * (len(set(rivals)) > 1)
                new = self._tables[None].get(claim.fact[:2])
                same = bool(new and equals(value, new, scale))
                return Statement(
                    value, claim, step, own, paragraph, is_comparison, same, scale, doubt
                )
        return None

    def _readings(
        self, value: Value, line: Line, label: Label | None, is_comparison: bool
    ) -> Iterator[tuple[Label | None, list[int | None]]]:
        """Each label that a value may go with, the likeliest first, and the periods to try."""
        text = self._page.text
        free = [x for x in self._labels_in(line.start, line.end) if x not in self.bound]
        near = [own for own in reversed(free) if own.end <= value.start]
        near += [
            own
            for own in free
            if own.start >= value.end and not _NEW_CLAUSE.search(text, value.end, own.start)
        ]
        for own in [label] if label else near:
            yield own, [n for n, period in self._periods.items() if own.period.may_be(period)]
        if label is None:
            start, earlier = self._steps[0].old, list[int | None](range(1, len(self._steps)))
            if _A_YEAR_AGO.match(text, value.end):
                ago = start._replace(year=start.year - 1)
                yield None, [n for n in earlier if self._periods[n] == ago]
            order: list[list[int | None]] = [[0], [None], earlier[:1], earlier[1:]]
            for steps in (earlier[:1], [0], earlier[1:]) if is_comparison else order:
                yield None, [*steps]

    def _merit(
        self, value: Value, line: Line, claim: Claim, is_labelled: bool, follows: bool
    ) -> float:
        """How well the words around it fit a fact that it equals; 0 if that may be by chance.

        The fewer digits it has, the more of the fact's words are needed.
        """
        page, pairing = self._page, self._pairing
        tokens = [*range(line.first, line.last)]
        if line.header:
            for cell in line.header.cells[line.column(value.start) :][:1]:
                tokens += page.tokens_in(*cell)
        stems, cues = {page.words[at].stem for at in tokens}, cue_words(claim.fact.predicate)
        share = sum(word.stem in stems for word in cues) / len(cues)
        around = (own for own in (line, line.header, *line.headings[:1]) if own)
        namings = (pairing.namings[n] for x in around for n in pairing.namings_in(x.first, x.last))
        subjects = {naming.subject for naming in namings}
        named = pairing.index.subjects.numbers.get(claim.subject.name) in subjects
        digits = len(re.sub(r"\D", "", value.text).strip("0")) + ("." in value.text)
        read = self._read.get(value.start) == claim.fact[:2]
        fits = share == 1 and (named or not subjects)
        cued = bool(share or named)
        enough = digits >= (3 if cued else 5) or ((follows or read) and (cued or not line.cells))
        if enough or (fits and (is_labelled or bool(line.cells) or self._is_beside(value, claim))):
            return 1 + share + named + read + 2 * follows
        return 0

    def _is_beside(self, value: Value, claim: Claim) -> bool:
        """Whether it is the first number after the predicate's words, or they follow at once."""
        page, stems = self._page, {word.stem for word in cue_words(claim.fact.predicate)}
        own = page.tokens_in(value.start, value.end)
        before = reversed(page.words[max(0, own.start - 4) : own.start])
        after = page.words[own.stop : own.stop + 1]
        near = [*itertools.takewhile(lambda w: not w.digit, before), *after]
        return any(word.stem in stems for word in near)


def scaled(claim: Claim, scale: int) -> Claim:
    if scale == 1:
        return claim
    amounts = tuple(own._replace(value=own.value / scale) for own in claim.cell.amounts)
    return replace(claim, cell=replace(claim.cell, amounts=amounts))


def equals(value: Value, claim: Claim, scale: int = 1) -> bool:
    compared = value.compare(scaled(claim, scale).cell)
    return bool(compared and compared.agrees)
