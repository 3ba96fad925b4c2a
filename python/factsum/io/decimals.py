"""Whether the numbers of a delimited file have a decimal point or a decimal comma."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Sequence

from factsum.errors import FactsumWarning

_GAP = " '’\xa0\u202f"
_DIGITS = re.compile(rf"\d+(?:[.,]\d+|[{_GAP}]\d{{3}}(?!\d))*")
# A number with its sign, currency and unit, or a range or a size made of a few.
_NUMERIC = re.compile(
    rf"[-+−(~<>≤≥±=]{{0,2}}(?:[A-Z]{{0,2}}[$€£¥₹₺₽]\s?|[A-Z]{{3}}\s|(?:kr|Fr|R|ca)\.?\s)?[-−]?"
    rf"\d[\d.,{_GAP}]*(?:[-–x×/]\s?\d[\d.,{_GAP}]*){{0,2}}(?:[^\d.,{_GAP}][^\d,]{{0,15}}\d?)?"
)
_WRITTEN_WITH = {
    "comma": re.compile(rf"(?:\d+|[1-9]\d{{0,2}}(?:[.{_GAP}]\d{{3}})+)(?:,\d+)?"),
    "point": re.compile(rf"(?:\d+|[1-9]\d{{0,2}}(?:[,{_GAP}]\d{{3}})+)(?:\.\d+)?"),
}
_NO_NUMBER = re.compile(r"(?:[12]?\d?\d\.){3}[12]?\d?\d|\d+(?: \d{3}){2,}")  # an address; a phone
_LONGEST = 60  # characters


class Decimals:
    """12,5 and 0,375 speak for themselves. 1.450 follows its column, or else the rest of the file.

    Where commas divide the cells, only its own column can show that 1.450 is a whole number.
    """

    def __init__(
        self, rows: Iterable[Sequence[str]], delimiter: str, mark: str | None = None
    ) -> None:
        self._delimiter, self._mark = delimiter, mark
        cells: dict[int, set[str]] = defaultdict(set)
        for row in rows if mark is None else ():
            for column, cell in enumerate(row):
                if "," in cell or "." in cell:
                    cells[column].add(cell)
        self._columns: dict[int | None, set[str]] = {}
        for column, own in cells.items():
            if delimiter != "," or any("," in cell for cell in own):
                marks = {digits: _marks(digits) for cell in own for digits in _numbers(cell)}
                lists = any("," in digits and not found for digits, found in marks.items())
                if not (lists and delimiter == ","):  # "8,10" beside "8,10,12"
                    self._columns[column] = {m[0] for m in marks.values() if len(m) == 1}
        self._file = set[str]().union(*self._columns.values())
        self._warned: set[int | None] = set()

    def plain(self, cell: str, column: int | None = None, place: str = "") -> str:
        """The cell with a point as its decimal mark."""
        marks = self._columns.get(column, set())
        if self._delimiter == "," and self._mark != "comma" and "comma" not in marks:
            return cell
        if cell.isdigit() or not (numbers := _numbers(cell)):
            return cell
        possible = {"comma", "point"}.intersection(*map(_marks, numbers))
        if len(possible) > 1:
            possible = {self._mark} if self._mark else marks or self._file
            if len(possible) != 1 and any("," in n or "." in n for n in numbers):
                return self._guess(cell, column, place)
        return _DIGITS.sub(_with_point, cell) if possible == {"comma"} else cell

    def _guess(self, cell: str, column: int | None, place: str) -> str:
        grouped = self._delimiter == ";" and "," not in cell
        read = _DIGITS.sub(_with_point, cell) if grouped else cell
        if column not in self._warned:
            self._warned.add(column)
            warnings.warn(
                f"{place}: {cell} could be a whole number or have three decimals, and was read as "
                f"{read.replace(',', '')}; to settle it, pass --decimal point or --decimal comma",
                FactsumWarning,
                stacklevel=2,
            )
        return read


def _numbers(cell: str) -> list[str]:
    return _DIGITS.findall(cell) if len(cell) < _LONGEST and _NUMERIC.fullmatch(cell) else []


def _marks(digits: str) -> list[str]:
    """The decimal marks with which these digits make a number."""
    if _NO_NUMBER.fullmatch(digits):
        return []
    return [mark for mark, form in _WRITTEN_WITH.items() if form.fullmatch(digits)]


def _with_point(digits: re.Match[str]) -> str:
    return re.sub(r"[^\d,]", "", digits[0]).replace(",", ".")
