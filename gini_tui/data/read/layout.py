"""Where the table is among a file's first rows: its width, its header and its first row of data."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gini_tui.core.errors import AmbiguousError, InputError
from gini_tui.core.limits import MAX_COLUMNS
from gini_tui.core.wording import counted, quoted
from gini_tui.data.options import Options
from gini_tui.data.read import first_rows
from gini_tui.data.read.declared import ROW_NAMES, Declared
from gini_tui.data.read.orange import orange_declarations, orange_prefixes
from gini_tui.data.read.row_signs import FirstRows, Row
from gini_tui.data.spelling import BLANKS

_is_rule = re.compile(r":?[-=]{3}[-=+:]*").fullmatch


class Layout(NamedTuple):
    """Rows from `first_line` on are data. A row may end in empty cells beyond `width`."""

    width: int
    names: Sequence[str] | None
    first_line: int
    notes: Sequence[str] = ()
    declared: Sequence[Declared] = ()


def reach(cells: Sequence[str]) -> int:
    """How many cells there are up to the last filled one."""
    return next((index for index in range(len(cells), 0, -1) if cells[index - 1].strip(BLANKS)), 0)


def usual_width(rows: Sequence[Row]) -> int:
    """The commonest number of cells. Lines above a table tend to be narrower than it, so the wider win a near tie."""
    widths = Counter(len(row.cells) for row in rows)
    return max(widths, key=lambda width: (width > 1, widths[width] * (1 + min(width, 8) / 16)))


def find_layout(sample: Sequence[Row], options: Options, written: Sequence[str] = ()) -> Layout:
    """`written` has the lines of a text file, as they stand in it."""
    rows = [Row(line, [cell.strip(BLANKS) for cell in cells]) for line, cells in sample if line > (options.skip or 0)]
    if orange := _orange_layout(rows, options):
        return orange
    rules = {row.line for row in rows[:5] if all(_is_rule(cell) for cell in row.cells if cell)}
    rules = set() if options.verbatim else rules
    rows = [row for row in rows if any(row.cells) and row.line not in rules]
    if not rows:
        raise InputError("There are no rows in it.")
    width = usual_width(rows)
    if width > MAX_COLUMNS + 1:
        raise InputError(f"It has {width:,} columns, and the limit is {MAX_COLUMNS:,}.")
    first = FirstRows(rows, width, options, written)
    top, names = _header(first, options)
    notes = [f"Passed over {counted(top, 'line')} above the table (--skip)."] if top else []
    reaches = sorted(map(reach, first.usual))
    if not names:
        return Layout(reaches[-1], None, rows[top].line, notes)
    start = top + 1
    if start < len(rows) and _has_units(first, start, options):
        notes.append(f"Left out the units on line {rows[start].line}.")
        start += 1
    first_line = rows[start - 1].line + 1
    # A last column with no name counts only if it is commonly filled.
    width = max(reach(names), min(reaches[len(reaches) // 2], len(names)))
    declared = [ROW_NAMES] if len(names) > len(rows[top].cells) else []
    return Layout(width, [names[0].removeprefix("# "), *names[1:]], first_line + (first_line in rules), notes, declared)


def _orange_layout(rows: Sequence[Row], options: Options) -> Layout | None:
    if len(rows) < 4 or options.header is False or options.verbatim:
        return None
    names = rows[0].cells[: reach(rows[0].cells)]
    if prefixed := orange_prefixes(names):
        return Layout(len(names), prefixed[0], rows[0].line + 1, ["Took the types from Orange's header."], prefixed[1])
    declared = orange_declarations(names, rows[1].cells, rows[2].cells) if len(names) > 1 else None
    if not declared:
        return None
    return Layout(len(names), names, rows[2].line + 1, ["Took the types from Orange's header rows."], declared)


def _header(first: FirstRows, options: Options) -> tuple[int, Sequence[str] | None]:
    """The index of the table's first row, and its names if that row is a header."""
    top = first_rows.top(first, bool(options.header)) if options.skip is None else 0
    above = max(top - 1, 0)
    if options.header is not False and above + 1 < len(first.rows):
        if names := first_rows.commented_names(first, above):
            return above, names
        if first_rows.omits_row_names(first, above):
            return above, ["", *first.cells(above)]
    is_header = first_rows.is_header(first, top)
    if is_header is None and options.header is None:
        line, cells = first.rows[top]
        raise AmbiguousError(
            f"Line {line} could name the columns, or be a row: {quoted(', '.join(cells))}.",
            "Add --header or --no-header.",
            {"It names the columns": {"header": True}, "It is a row": {"header": False}},
        )
    if not is_header or options.header is False:
        top = first_rows.first_possible_row(first, top)
    return top, first.cells(top) if (is_header if options.header is None else options.header) else None


def _has_units(first: FirstRows, index: int, options: Options) -> bool:
    if options.units is None and first_rows.holds_units(first, index):
        line, cells = first.rows[index]
        raise AmbiguousError(
            f"Line {line} has words where numbers belong: {quoted(', '.join(cells))}.",
            f"If they are units, add --units. If they are the header, add --skip {line - 1}. "
            "If they are data, add --no-units.",
            {
                "They are units": {"units": True},
                "They are the header": {"skip": line - 1},
                "They are data": {"units": False},
            },
        )
    return bool(options.units)
