"""Rows of cells to columns of cells, with every row checked against the table's width."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from gini_tui.core.arrays import Array
from gini_tui.core.errors import InputError
from gini_tui.core.limits import MAX_CELLS, MAX_ROWS
from gini_tui.core.wording import counted
from gini_tui.data.origin import Dialect
from gini_tui.data.read.declared import Declared
from gini_tui.data.read.layout import Layout, reach
from gini_tui.data.read.row_signs import Row
from gini_tui.data.read.text_column import ListColumn, TextColumn
from gini_tui.data.spelling import BLANKS

LIST_CELLS = 150_000
"""Up to this many cells, lists are done before polars would have loaded."""
SAMPLE_ROWS = 400


class RawTable(NamedTuple):
    """A table that is still all text, with any spaces round its cells.

    `lines` has each row's line in the file, and `how` says how it was read.
    """

    names: Sequence[str] | None
    columns: Sequence[TextColumn]
    lines: Array
    how: str
    notes: Sequence[str] = ()
    declared: Sequence[Declared] = ()
    separator: str = ""
    dialect: Dialect | None = None


def too_many_rows() -> InputError:
    return InputError(f"It has more than {MAX_ROWS:,} rows, which is the limit.")


def check_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise InputError(f"It has about {cells:,} cells, and the limit is {MAX_CELLS:,}. Keep fewer rows or columns.")


def gather(rows: Iterable[Row], layout: Layout, how: str, tabs: bool = False) -> RawTable:
    width, padded = layout.width, 0
    lines = array("i")
    batch: list[Sequence[str]] = []
    parts = []
    for line, cells in rows:
        if line < layout.first_line:
            continue
        if len(cells) != width:
            filled = reach(cells)
            if not filled:
                continue
            if tabs and filled > width == len(kept := [cell for cell in cells if cell.strip(BLANKS)]):
                cells, padded = kept, padded + 1
            elif filled > width or len(cells) < width:
                raise InputError(
                    f"Line {line} has {counted(max(filled, min(len(cells), width)), 'cell')} "
                    f"where the table has {width}. "
                    "Mend or delete that line."
                    + (
                        " If the table was misread, use --separator or --skip."
                        if len(lines) < 3 and how != "ARFF"
                        else ""
                    )
                )
            cells = cells[:width]
        batch.append(cells)
        lines.append(line)
        if len(batch) * width > LIST_CELLS:
            from gini_tui.data.read.polars_column import packed

            parts.append([packed(column) for column in zip(*batch, strict=True)])
            batch = []
    last = list(zip(*batch, strict=True)) or [()] * width
    columns: Sequence[TextColumn] = [ListColumn(column) for column in last]
    if parts:
        from gini_tui.data.read.polars_column import joined, packed

        columns = [joined([*(part[at] for part in parts), packed(last[at])]) for at in range(width)]
    notes = [*layout.notes, *([f"Took doubled tabs as padding in {counted(padded, 'row')}."] if padded else [])]
    return RawTable(layout.names, columns, np.asarray(lines), how, notes, layout.declared)
