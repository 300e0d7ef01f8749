"""Where the table is among a file's first rows: its width, its header and its first row of data."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from gini_tui.core.errors import InputError, counted, quoted
from gini_tui.core.limits import MAX_COLUMNS
from gini_tui.data.numerals import looks_numeric
from gini_tui.data.options import Options
from gini_tui.data.spelling import BLANKS

_MOST_ABOVE = 40
names_label = re.compile(r"class|label|target|outcome|species|category|result|diagnosis|survived", re.I).fullmatch


class Row(NamedTuple):
    line: int
    cells: Sequence[str]


class Layout(NamedTuple):
    """Rows from `first_line` on are data. A row may end in empty cells beyond `width`."""

    width: int
    names: Sequence[str] | None
    first_line: int
    notes: Sequence[str] = ()


def reach(cells: Sequence[str]) -> int:
    """How many cells there are up to the last filled one."""
    return next((place for place in range(len(cells), 0, -1) if cells[place - 1].strip(BLANKS)), 0)


def usual_width(rows: Sequence[Row]) -> int:
    """The number of cells in the rows that hold most of the cells."""
    widths = Counter(len(row.cells) for row in rows)
    return max(widths, key=lambda width: (width > 1, widths[width] * (1 + min(width, 8) / 16)))


def find_layout(sample: Sequence[Row], options: Options) -> Layout:
    rows = [Row(line, [cell.strip(BLANKS) for cell in cells]) for line, cells in sample if line > (options.skip or 0)]
    rows = [row for row in rows if any(row.cells)]
    if not rows:
        raise InputError("There are no rows in it.")
    body = _Body(rows, options)
    if body.width > MAX_COLUMNS:
        raise InputError(f"It has {body.width:,} columns, and the limit is {MAX_COLUMNS:,}.")
    top = body.top() if options.skip is None else 0
    has_header = body.is_header(top) if options.header is None else options.header
    names = list(rows[top].cells) if has_header else None
    if top and not has_header and options.header is None and body.names_all_but_index(top - 1):
        top, has_header, names = top - 1, True, ["", *rows[top - 1].cells]
    if not has_header:
        # With no header to stand above, only a line that is plainly no row of the table is passed over.
        top = next((place for place in range(top) if body.may_be_row(place)), top)
    notes = [f"Passed over {counted(top, 'line')} above the table (--skip)."] if top else []
    start = top + has_header
    if has_header and start < len(rows) and (body.is_units(start) if options.units is None else options.units):
        if options.units is None:
            raise InputError(
                f"Line {rows[start].line} has words where numbers belong: {quoted(', '.join(rows[start].cells))}. "
                f"If they are units, add --units. If they are the header, add --skip {rows[start].line - 1}. "
                "If they are data, add --no-units."
            )
        notes.append(f"Left out the units on line {rows[start].line}.")
        start += 1
    first_line = rows[start - 1].line + 1 if has_header else rows[start].line
    return Layout(body.width_under(names), names, first_line, notes)


class _Body:
    """What the rows of the table proper are like, against which the first few are judged."""

    def __init__(self, rows: Sequence[Row], options: Options) -> None:
        self.rows, self.options = rows, options
        self.width = usual_width(rows)
        self.usual = [row.cells for row in rows if len(row.cells) == self.width]
        later = self.usual[min(len(self.usual) // 2, _MOST_ABOVE) :]
        columns = [[cell for cell in column if not options.is_missing(cell)] for column in zip(*later, strict=True)]
        self.used = [place for place, column in enumerate(zip(*later, strict=True)) if any(column)]
        self.numeric = [
            place
            for place, column in enumerate(columns)
            if column and 2 * sum(map(looks_numeric, column[:50])) >= len(column[:50])
        ]

    def top(self) -> int:
        """The first row that is not a title or a detail of the export."""
        full = [place for place in range(min(len(self.rows), _MOST_ABOVE)) if self._is_full(place)]
        # Details such as "Exported, Monday" fill a narrow table's width, but a gap sets them apart from its header.
        for above, place in pairwise(full):
            is_apart = self.rows[place].line > self.rows[place - 1].line + 1 or self.rows[above].cells[0].startswith(
                "#"
            )
            is_named = all(self.rows[place].cells[at] for at in self.used[1:])
            if is_apart and is_named and self._words(place) == len(self.numeric) > 0 and not self._recurring(place):
                return place
            if self._recurring(above) or (not self._words(above) and not self._words(place)):
                break
        return full[0] if full else 0

    def is_header(self, place: int) -> bool:
        cells = self.rows[place].cells
        if list(cells) == [str(number) for number in range(len(cells))] and len(cells) > 2:
            return True
        texts = [cell for at, cell in enumerate(cells) if cell and at not in self.numeric]
        if not self.numeric:
            return 2 * self._recurring(place) < len(texts)
        words = self._words(place)
        if self._recurring(place):
            return words > 1 and words == len(self.numeric)
        return bool(words) or any(map(names_label, texts))

    def is_units(self, place: int) -> bool:
        cells = self.rows[place].cells
        has_number = any(looks_numeric(cell) for cell in cells)
        return self._words(place) > 0 and not has_number and not self._recurring(place) and place + 1 < len(self.rows)

    def names_all_but_index(self, place: int) -> bool:
        """R and pandas write no name over their row names."""
        cells, names = self.rows[place].cells, [row[0] for row in self.usual]
        is_short = len(cells) == self.width - 1 > 1 and all(cells) and not any(map(looks_numeric, cells))
        return is_short and len(set(names)) == len(names) > 2 and all(row[-1] for row in self.usual[:3])

    def may_be_row(self, place: int) -> bool:
        cells = self.rows[place].cells
        filled = [cell for cell in cells if cell]
        if cells[0].startswith("#") or cells[0].endswith(":"):
            return False
        is_like = any(map(looks_numeric, filled)) or self._recurring(place) > 0
        return (is_like and not self._words(place)) or (len(filled) > 1 and 2 * len(filled) > self.width)

    def width_under(self, names: Sequence[str] | None) -> int:
        """The columns up to the last that has a name or, with an empty name, is commonly filled."""
        reaches = sorted(map(reach, self.usual))
        return max(reach(names), min(reaches[len(reaches) // 2], len(names))) if names else reaches[-1]

    def _is_full(self, place: int) -> bool:
        cells = self.rows[place].cells
        if len(cells) <= self.used[-1] or cells[0].endswith(":"):
            return False
        # The name over an index is often empty.
        filled = 1 + sum(1 for at in self.used[1:] if cells[at])
        return filled >= min(len(self.used), max(3, len(self.used) // 2 + 1))

    def _words(self, place: int) -> int:
        """How many of the numeric columns hold a word in this row."""
        cells = self.rows[place].cells
        found = [cells[at] for at in self.numeric if at < len(cells)]
        return sum(not self.options.is_missing(cell) and not looks_numeric(cell) for cell in found)

    def _recurring(self, place: int) -> int:
        """How many of this row's texts come again lower in their own column."""
        below = [row.cells for row in self.rows[place + 1 :] if row.cells != self.rows[place].cells or not self.numeric]
        return sum(
            any(at < len(cells) and cells[at].casefold() == cell.casefold() for cells in below)
            for at, cell in enumerate(self.rows[place].cells)
            if cell and at not in self.numeric and not self.options.is_missing(cell)
        )
