"""The evidence on a file's first rows: how each differs from the rows further down."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gini_tui.data.options import Options
from gini_tui.data.read.numerals import looks_numeric
from gini_tui.data.read.units import unit_of

MOST_ABOVE = 40
is_placeholder = re.compile(r"[-.*_/–—]+").fullmatch


class Row(NamedTuple):
    line: int
    cells: Sequence[str]


class Signs(NamedTuple):
    """What one row holds.

    In the numeric columns it has `numbers`, and a count of `words`. In the others it has `texts`. Of those,
    some are `known` from further down, and some are `novel` in a column whose other values repeat.
    """

    words: int
    numbers: list[str]
    texts: list[str]
    known: int
    novel: int


class FirstRows:
    """A file's first filled rows, with what the later of them show about each column.

    `written` has the file's lines, if it is a text file.
    """

    def __init__(self, rows: Sequence[Row], width: int, options: Options, written: Sequence[str]) -> None:
        self.rows, self.width, self._options, self._written = rows, width, options, written
        self.usual = [row.cells for row in rows if len(row.cells) == width]
        later = list(zip(*self.usual[min(len(self.usual) // 2, MOST_ABOVE) :][:60], strict=True))
        self.used = [at for at, column in enumerate(later) if 2 * sum(map(bool, column)) > len(column)]
        self.used = self.used or [at for at, column in enumerate(later) if any(column)]
        filled = [[cell for cell in column if not options.is_missing(cell)] for column in later]
        self._units = list(map(unit_of, filled))
        self.numeric = {
            at
            for at, cells in enumerate(filled)
            if cells and 2 * sum(self._is_number(at, cell) for cell in cells) >= len(cells)
        }
        self.has_fractions = any("." in cell or "," in cell for at in self.numeric for cell in filled[at])
        self._signs: dict[int, Signs] = {}

    def cells(self, index: int) -> Sequence[str]:
        return self.rows[index].cells

    def text(self, index: int) -> str:
        """The row's line as it was written."""
        return "".join(self._written[self.rows[index].line - 1 : self.rows[index].line])

    def follows_gap(self, index: int) -> bool:
        return self.rows[index].line > self.rows[index - 1].line + 1

    def is_novel(self, index: int, at: int) -> bool:
        """Whether a cell is the only one of its kind, in a column whose other values repeat."""
        below = self._column_below(index, at)
        singles = list(below.values()).count(1)
        return self.cells(index)[at].casefold() not in below and below.total() > 2 and 10 * singles <= below.total()

    def signs(self, index: int) -> Signs:
        if index not in self._signs:
            words, numbers, texts, known, novel = 0, [], [], 0, 0
            for at, cell in enumerate(self.cells(index)):
                if self._options.is_missing(cell):
                    continue
                if at in self.numeric and self._is_number(at, cell):
                    numbers.append(cell)
                elif at in self.numeric:
                    words += not is_placeholder(cell) and cell.casefold() not in self._column_below(index, at)
                else:
                    texts.append(cell)
                    known += cell.casefold() in self._column_below(index, at)
                    novel += self.is_novel(index, at)
            self._signs[index] = Signs(words, numbers, texts, known, novel)
        return self._signs[index]

    def has_marks_for_numbers(self, index: int) -> bool:
        cells = self.cells(index)
        return any(at < len(cells) and not self._options.is_missing(cells[at]) for at in self.numeric)

    def _is_number(self, at: int, cell: str) -> bool:
        return looks_numeric(cell) or looks_numeric(self._units[at].off(cell))

    def _column_below(self, index: int, at: int) -> Counter[str]:
        own, later = self.cells(index), [row.cells for row in self.rows[index + 1 :] if at < len(row.cells)]
        others = [cells[at].casefold() for cells in later if cells != own]
        # A header comes again where files were joined end to end, but a data row that is often repeated is data.
        if self.numeric or 4 * (len(later) - len(others)) < len(later):
            return Counter(others)
        return Counter(cells[at].casefold() for cells in later)
