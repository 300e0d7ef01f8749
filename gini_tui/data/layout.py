"""Where the table is among a file's first rows: its width, its header and its first row of data."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gini_tui.core.errors import AmbiguousError, InputError, counted, quoted
from gini_tui.core.limits import MAX_COLUMNS
from gini_tui.data.first_rows import FirstRows, Row
from gini_tui.data.options import Options
from gini_tui.data.spelling import BLANKS

_is_rule = re.compile(r"(?::?[-=]{3,}[-=+]*:?)+").fullmatch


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
    """The commonest number of cells. Lines above a table tend to be narrower than it, so the wider win a near tie."""
    widths = Counter(len(row.cells) for row in rows)
    return max(widths, key=lambda width: (width > 1, widths[width] * (1 + min(width, 8) / 16)))


def find_layout(sample: Sequence[Row], options: Options) -> Layout:
    rows = [Row(line, [cell.strip(BLANKS) for cell in cells]) for line, cells in sample if line > (options.skip or 0)]
    rules = {row.line for row in rows[:5] if all(_is_rule(cell) for cell in row.cells if cell)}
    rows = [row for row in rows if any(row.cells) and row.line not in rules]
    if not rows:
        raise InputError("There are no rows in it.")
    width = usual_width(rows)
    if width > MAX_COLUMNS + 1:
        raise InputError(f"It has {width:,} columns, and the limit is {MAX_COLUMNS:,}.")
    first = FirstRows(rows, width, options)
    top = first.top() if options.skip is None else 0
    names: Sequence[str] | None = None
    if first.is_header(top) if options.header is None else options.header:
        names = rows[top].cells
    elif top and options.header is None and (names := first.odd_header(top - 1)):
        top -= 1
    else:
        # With no header to stand above, only a line that is plainly no row of the table is passed over.
        top = next((place for place in range(top) if first.may_be_row(place)), top)
    notes = [f"Passed over {counted(top, 'line')} above the table (--skip)."] if top else []
    start = top + bool(names)
    if names and start < len(rows) and (first.is_units(start) if options.units is None else options.units):
        if options.units is None:
            line, cells = rows[start]
            raise AmbiguousError(
                f"Line {line} has words where numbers belong: {quoted(', '.join(cells))}.",
                "If they are units, add --units. If they are the header, "
                f"add --skip {line - 1}. If they are data, add --no-units.",
                {
                    "They are units": {"units": True},
                    "They are the header": {"skip": line - 1},
                    "They are data": {"units": False},
                },
            )
        notes.append(f"Left out the units on line {rows[start].line}.")
        start += 1
    reaches = sorted(map(reach, first.usual))
    if not names:
        return Layout(reaches[-1], None, rows[start].line, notes)
    first_line = rows[start - 1].line + 1
    # A last column with no name counts only if it is commonly filled.
    width = max(reach(names), min(reaches[len(reaches) // 2], len(names)))
    return Layout(width, [names[0].removeprefix("# "), *names[1:]], first_line + (first_line in rules), notes)
