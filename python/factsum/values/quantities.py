"""A number with its sign, scale, unit and hedge: whether it is true of a cell, and its fix."""

import functools
import math
import operator
import re
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP, Context, Decimal, localcontext
from typing import NamedTuple

from factsum.values import units
from factsum.values.base import Amount, Cell, Comparison, Day, Spelling, Value
from factsum.values.contacts import Phone
from factsum.values.numerals import Numeral, fraction_in_words
from factsum.values.units import Unit
from factsum.values.versions import Version

_ROUNDING = Decimal("0.05")  # the largest share of a value that rounding may hide
_KINDS = {"money": "money", "share": "share", "time": "duration"}
_TABLE_UNITS = ("ms", "s", "min", "h", "d", "B", "MB", "g", "kg", "mm", "m", "Hz", "$", "cent")
_COST = operator.attrgetter("cost")
_ROUNDED = 0.31  # the greatest distance that rounding can explain
_TIDY = Context(prec=21)
_GUESS = 0.4  # what an unstated unit costs a reading, in powers of ten of distance
_CLEAR = 0.5  # and by how much a reading must beat the next
_FAR = 1.2  # values further apart are likelier in different units; twice that if both are stated


class Meaning(NamedTuple):
    """One way to read what is written: "5m" is five metres, five minutes or five million."""

    numeral: Numeral
    scale: int
    unit: Unit | None


class _Reading(NamedTuple):
    cost: float
    true: Decimal  # the cell's value, in the unit and scale that are written
    meaning: Meaning
    comparison: Comparison


@dataclass(slots=True, eq=False)
class Quantity(Value):
    meanings: tuple[Meaning, ...]
    digits_at: int
    sign: str = ""  # as written, at the start or just before the digits
    scale_span: tuple[int, int] | None = None
    unit_span: tuple[int, int] | None = None
    hedge: str = ""  # "about", "above", "below" or none
    is_label: bool = False  # it follows a name, as a version does
    counts: bool = False  # a word follows, which may have to agree with it
    fills_cell: bool = False  # of a table, whose header may give its scale
    falls: bool = False  # a word such as "fell" or "loss" stands for its minus sign
    period: str = ""  # "month", in "$9 a month"
    between: tuple[Decimal, Decimal] | None = None  # the range that it is an end of

    @property
    def numeral(self) -> Numeral:
        return self.meanings[0].numeral

    @property
    def unit(self) -> Unit | None:
        return self.meanings[0].unit

    @property
    def key(self) -> tuple[object, ...]:
        """Two quantities with the same key compare alike with every cell."""
        return (
            self.text,
            self.meanings[0][1:],
            self.hedge,
            self.falls,
            self.period,
            self.between,
            self.fills_cell,
        )

    @property
    def is_bare(self) -> bool:
        return self.text == self.numeral.text and self.meanings[0][1:] == (1, None)

    @property
    def kind(self) -> str:
        if unit := self.unit:
            return _KINDS.get(unit.dimension, "measure")
        if self.numeral.ordinal:
            return "ordinal"
        year = self.is_bare and len(self.text) == 4 and 1500 <= self.numeral.value <= 2100
        return "year" if year else "number"

    def as_cell(self) -> Cell:
        # A table's decimal mark is settled when it is read, so "12.500" has one meaning there.
        plain = (m for m in self.meanings if m.numeral is self.numeral)
        amounts = tuple(Amount(self._signed(m) * m.scale, m.unit) for m in plain)
        days = (Day(int(self.text), None, None),) if self.kind == "year" else ()
        return Cell(self.text, self.kind, amounts, days=days, period=self.period)

    def compare(self, cell: Cell) -> Comparison | None:
        if (cell.version or cell.phone) and (other := self._retyped(cell)):
            return other.compare(cell)
        if self.period and cell.period and self.period != cell.period:
            return None  # a price a year is not the monthly one
        if cell.amounts:
            if self.numeral.ordinal and (cell.amounts[0].value % 1 or cell.amounts[0].value < 0):
                return None
            readings = self._readings(cell)
            return readings[0].comparison if readings else None
        if (part := self._part_of_date(cell)) is None:
            return None
        return Comparison(part == self.numeral.value, True, _distance(self.numeral.value, part))

    def respell(self, cell: Cell) -> Spelling:
        if other := self._retyped(cell):
            return other.respell(cell)
        if not cell.amounts:
            return Spelling(self.numeral.write(self._part_of_date(cell) or Decimal(0), 0))
        best, *others = self._readings(cell)
        if best.comparison.units == "clashing":
            return Spelling(None, "it is in another currency than the fact")
        text = self._written(best, cell)
        rivals = (r for r in others if _distance(r.true, best.true) > 0.1)
        stated = best.comparison.units in ("same", "converted", "")
        if best.cost > _FAR * (1 + stated) or any(r.cost < best.cost + _CLEAR for r in rivals):
            return Spelling(text, "the fact's unit or scale is not clear")
        return Spelling(text, self._doubt(best))

    def rise_to(self, cell: Cell) -> Decimal | None:
        """By how much the cell's amount exceeds this one, in the written unit and scale."""
        best = next(iter(self._readings(cell)), None)
        return best and best.true - self._signed(best.meaning)

    def _retyped(self, cell: Cell) -> Value | None:
        """Bare digits may be a version or a phone number."""
        if self.is_bare and self.numeral.form == "digits":
            if cell.version and re.fullmatch(r"[\d.]+", self.text):
                return Version(self.start, self.end, self.text)
            if cell.phone and self.numeral.value >= 10**6:
                return Phone(self.start, self.end, self.text)
        return None

    def _part_of_date(self, cell: Cell) -> Decimal | None:
        if len(cell.days) == 0:
            return None
        year, _, day = cell.days[0]
        dated = self.kind == "ordinal" and self.numeral.form == "digits" and len(cell.days) == 1
        part = year if self.kind == "year" else day if dated and self.numeral.value < 32 else None
        return None if part is None else Decimal(part)

    def _signed(self, meaning: Meaning) -> Decimal:
        return -meaning.numeral.value if self.sign in ("-", "−", "–") else meaning.numeral.value

    def _readings(self, cell: Cell) -> list[_Reading]:
        """Each way to hold the cell against this value, the best first."""
        readings, first = [], self.meanings[0]
        loose = self.hedge or self.between or first.numeral.form == "fraction"
        for meaning in self.meanings:
            written = self._signed(meaning)
            for rank, amount in enumerate(cell.amounts):
                unhinted = rank > 0 and amount.unit is None
                penalty = _GUESS * unhinted + 0.05 * (meaning.scale != first.scale)
                for true, relation in _conversions(amount, meaning, self.fills_cell):
                    # One guess at most: a "length_m" of 22 is not 22 million milliseconds.
                    if unhinted and relation == "guessed" and meaning.unit and meaning.scale == 1:
                        continue
                    true = abs(true) if self.falls else true
                    guessed, distance = relation == "guessed", _distance(written, true)
                    cost = distance + penalty + _GUESS * guessed
                    if relation == "converted":  # a gigabyte is of the size that comes out even
                        cost += 0.05 + 0.1 * (len(str(true)) > 5)
                    agrees = (loose or distance < _ROUNDED) and relation != "clashing"
                    agrees = agrees and self._holds(meaning, true, cell, bounds=not guessed)
                    comparison = Comparison(agrees, agrees and true != written, distance, relation)
                    # A bound is true of almost anything, so only a near one chooses its reading.
                    readings.append(
                        _Reading(cost - 9 * (agrees and cost < 0.9), true, meaning, comparison)
                    )
        if len(readings) > 1:
            readings.sort(key=_COST)
        return readings

    def _holds(self, meaning: Meaning, true: Decimal, cell: Cell, bounds: bool) -> bool:
        written, numeral = self._signed(meaning), meaning.numeral
        error, half = abs(true - written), Decimal(5).scaleb(-numeral.places - 1)
        if not error:
            return True
        if numeral.form == "fraction" and meaning.unit == units.WHOLE:
            if error <= Decimal("0.02"):
                return True
        elif -half <= (true - written).copy_sign(abs(true) - abs(written)) < half:
            thermal = meaning.unit is not None and meaning.unit.dimension == "temperature"
            if error <= _ROUNDING * abs(true) or numeral.places or thermal:
                return True
        if meaning.scale == 1000 and meaning.unit is None and true * 1000 == written * 1024:
            return True  # "64K" of 65,536
        if self.kind == "year":
            return False
        if self.hedge == "about":
            return error <= _ROUNDING * abs(true) or 2 * error <= _roundness(numeral)
        if cell.is_limit or not bounds:
            return False
        if self.between:
            return self.between[0] <= true <= self.between[1]
        return self.hedge == ("above" if true > written else "below")

    def _doubt(self, reading: _Reading) -> str:
        numeral, true = reading.meaning.numeral, reading.true
        written = self._signed(reading.meaning)
        if true < 0 and not self.sign:
            return "it has no sign, but the words around it may give one"
        if numeral.form == "fraction" or numeral.text.lower() in ("a", "an"):
            return "it is a turn of phrase"
        step = _roundness(numeral)
        amount = self.counts or not self.text.isdigit()  # nobody rounds a port
        rounded = 2 * abs(true - written) < step and (
            step <= 1 or (amount and 100 <= step < written / 9)
        )
        if rounded and not self.hedge:
            return "it may be the fact's value, rounded"
        if self.counts and 1 in (written, true):
            return "the words after it may have to change too"
        return ""

    def _written(self, reading: _Reading, cell: Cell) -> str:
        numeral, scale, unit = reading.meaning
        true, parts = reading.true, []
        digits_span = self.digits_at, self.digits_at + len(numeral.text)
        if numeral.form == "fraction" and unit == units.WHOLE:
            words = fraction_in_words(true) or f"{round(true * 100, 4).normalize():f}%"
            return words.capitalize() if self.text[0].isupper() else words
        most = 10_000 if scale == 10**7 else 1000  # crores have no larger scale
        if self.scale_span and scale > 1 and not Decimal("0.1") <= abs(true) < most:
            old = self.text[self.scale_span[0] - self.start : self.scale_span[1] - self.start]
            word, size = _rescaled(old, abs(true) * scale)
            true, scale = true * scale / size, size
            parts.append((self.scale_span[0] if word else digits_span[1], self.scale_span[1], word))
        value, places = self._rounded(abs(true), reading, cell, scale)
        digits = numeral.write(value, places, amount=bool(self.counts or unit or self.hedge))
        if self.unit_span and self.text[self.unit_span[0] - self.start - 1] != "-":
            name = self.text[self.unit_span[0] - self.start : self.unit_span[1] - self.start]
            if 1 in (value, numeral.value) and scale == 1:
                forms = units.SINGULARS if value == 1 else units.PLURALS
                parts.append((*self.unit_span, forms.get(name, name)))
        text = self.with_parts((*digits_span, digits), *parts)
        minus = self.sign if self.sign not in ("", "+") else "-"
        sign = minus if true < 0 else "+" * (self.sign == "+")
        return text.replace(self.sign, sign, 1)

    def _rounded(
        self, true: Decimal, reading: _Reading, cell: Cell, scale: int
    ) -> tuple[Decimal, int]:
        """The value to write, and its decimal places."""
        numeral, _, unit = reading.meaning
        needed = max(0, -int(true.normalize().as_tuple().exponent))
        short = len(true.normalize().as_tuple().digits) <= 3
        if self.is_bare and re.fullmatch(r"\d+\.\d+", cell.text) and true == Decimal(cell.text):
            own = len(cell.text.partition(".")[2])
            if self.is_label or (numeral.places and needed < own and own > numeral.places):
                return true, own  # "3.10" may be a version
        exact = cell.is_limit or (short and true < 1000) or (numeral.places and scale == 1)
        if self.hedge and not exact:
            step = max(_roundness(numeral), Decimal(1).scaleb(-numeral.places))
            while step > true / 5:
                step /= 10
            way = {"above": ROUND_FLOOR, "below": ROUND_CEILING}.get(self.hedge, ROUND_HALF_UP)
            return (true / step).to_integral_value(way) * step, max(0, -step.adjusted())
        priced = unit is not None and unit.dimension == "money" and scale == 1 and unit.size == 1
        if priced and 0 < needed <= 3 and (needed < 3 or true < 10):
            return true, max(2, needed, numeral.places)
        if needed <= numeral.places:
            fixed = (
                needed
                or 1 < scale == reading.meaning.scale
                or self.fills_cell
                or numeral.text.endswith("0")
            )
            fixed = fixed or bool(re.search(r"\.0+\b", cell.text))
            far = 0 < needed < numeral.places - 1 and not numeral.text.endswith("0")
            return true, numeral.places if fixed and not far else needed
        halfway = true.normalize().as_tuple().digits[-1] == 5
        plain = scale == 1 or scale != reading.meaning.scale
        if (needed == numeral.places + 1 and halfway) or (
            short and plain and needed < numeral.places + 3
        ):
            return true, needed
        for places in range(numeral.places, needed):
            with localcontext() as context:
                context.prec = 80
                value = true.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)
            if abs(value - true) <= _ROUNDING * true and value != numeral.value:
                return value, places
        return true, needed


def _conversions(amount: Amount, meaning: Meaning, fills_cell: bool) -> list[tuple[Decimal, str]]:
    """The amount in the written unit and scale, each time with how the units relate."""
    value, own = amount
    _, scale, unit = meaning
    if own and unit:
        if own.dimension != unit.dimension:
            return []
        if own.clashes_with(unit):
            return [(value / scale, "clashing")]
        if own[:3] == unit[:3]:
            return [(value / scale, "same")]
        return [(_tidy((value * own.size + own.zero - unit.zero) / unit.size / scale), "converted")]
    found = [(value / scale, "unwritten" if own else "unknown" if unit else "")]
    if own and own.dimension == "share":
        found.append((value * own.size, "guessed"))
    elif fills_cell and not unit and scale == 1 and abs(value) > 100 * meaning.numeral.value > 0:
        found += [(value / size, "guessed") for size in (10**3, 10**6, 10**9)]  # "$ millions"
    elif scale > 100:  # the table is in the draft's scale, or in thousands
        found += [(value, "guessed"), (value * 1000 / scale, "guessed")][: 1 + (scale > 1000)]
    elif unit and unit.dimension == "share":
        found = [(value / unit.size, "same"), (value * units.PERCENT.size / unit.size, "same")]
    elif not (unit or own) and 0 < abs(value) < 1 and meaning.numeral.value > 1:
        found.append((value * 100, "guessed"))  # a percentage without its sign
    elif unit:
        found += [(_tidy(value * size / unit.size), "guessed") for size in _table_units(unit)]
    return found


@functools.cache
def _table_units(unit: Unit) -> tuple[Decimal, ...]:
    """The sizes of the units that a table may use without saying so, where a text uses `unit`."""
    usual = (units.units_named(name)[0] for name in _TABLE_UNITS)
    return tuple(u.size for u in usual if u.dimension == unit.dimension and u.size != unit.size)


def _tidy(value: Decimal) -> Decimal:
    """Without the last digits, which division may have left inexact."""
    return _TIDY.plus(value).normalize() + 0


def _distance(a: Decimal, b: Decimal) -> float:
    x, y = abs(float(a)), abs(float(b))
    return abs(math.log10(x / y)) if x and y else math.log10(1 + x + y) / 2


def _roundness(numeral: Numeral) -> Decimal:
    """The place of the last digit that is not a trailing zero: 100 for "1,200"."""
    if numeral.places or not numeral.value:
        return Decimal(1).scaleb(-numeral.places)
    return Decimal(1).scaleb(int(numeral.value.normalize().as_tuple().exponent))


def _rescaled(word: str, value: Decimal) -> tuple[str, int]:
    """The scale that suits `value` in the series of `word`; no word if it needs none."""
    series = next((s for s in units.SCALE_SERIES if word in s or word.lower() in s), {})
    fitting = [(name, size) for name, size in series.items() if size <= value]
    return fitting[-1] if fitting else ("", 1)
