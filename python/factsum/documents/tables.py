"""A table's cells as a grid with one header row, and its spans filled in."""

import itertools
from collections.abc import Iterator, Sequence

from factsum.documents.blocks import Block, Cell
from factsum.errors import InputError

MOST_FILLED = 1_000_000  # cells and characters that spans and short rows add to a document
_NO_CELL = Cell(0, 0, 0)


def rows_of(blocks: Sequence[Block], group: list[int]) -> Iterator[list[int]]:
    for _, row in itertools.groupby(group, key=lambda i: (blocks[i].cell or _NO_CELL).row):
        yield list(row)


class Grids:
    def __init__(self, blocks: Sequence[Block]) -> None:
        self._blocks = blocks
        self._room = MOST_FILLED + 10 * sum(len(block.view) for block in blocks)

    def lay_out(self, group: list[int]) -> tuple[int | None, list[list[list[int]]]]:
        """A title that spans the table, if any; and for each row and column, the blocks there."""
        cells = {index: self._blocks[index].cell or _NO_CELL for index in group}
        width = max(cell.column for cell in cells.values()) + 1
        first, title = cells[group[0]], None
        if 1 < width <= first.columns and first.column == 0 and len(group) > 1:
            title = group[0]
            del cells[title]
        top = min(cell.row for cell in cells.values()) if title is not None else 0
        height = max(cell.row for cell in cells.values()) + 1 - top
        self._take(width * height)
        grid: list[list[list[int]]] = [[[] for _ in range(width)] for _ in range(height)]
        heads = 1
        for index, cell in cells.items():
            row = cell.row - top
            rows, columns = min(cell.rows, height - row), min(cell.columns, width - cell.column)
            self._take(rows * columns * len(self._blocks[index].view))
            for line in grid[row : row + rows]:
                line[cell.column : cell.column + columns] = [[index]] * columns
            if row == 0 and cell.header is False:
                heads = 0
            elif heads and row <= heads and cell.header:
                heads = max(heads, row + 1)
            elif row < heads < 4 and cell.header is None and height > 2:
                heads = max(heads, row + rows, row + 2 if 1 < columns < width else 0)
        heads = 1 if heads >= height and heads else heads
        header = [
            list(dict.fromkeys(index for line in grid[:heads] for index in line[column]))
            for column in range(width)
        ]
        return title, [header, *grid[heads:]]

    def _take(self, size: int) -> None:
        self._room -= size
        if self._room < 0:
            raise InputError(
                "its tables grow more than tenfold when merged and missing cells are filled in"
            )
