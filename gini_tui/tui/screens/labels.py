"""Choosing which column is the label, with a preview of each."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from gini_tui.core.errors import InputError
from gini_tui.core.limits import MAX_CLASSES
from gini_tui.core.table.column import Column
from gini_tui.core.table.ranks import MISSING
from gini_tui.core.wording import counted
from gini_tui.data.read.first_rows import names_label
from gini_tui.data.read.loaded import likely_labels, possible_labels
from gini_tui.data.read.roles import is_left_out
from gini_tui.draw.text import Line, dim, line, short
from gini_tui.tui.screens.dialog import Choice, Menu


def label_menu(columns: Sequence[Column], intro: str, current: int | None = None) -> Menu[int]:
    """The likely columns in their order, then the others that could serve."""
    likely = likely_labels(columns)
    usable = [at for at, column in enumerate(columns) if 0 < column.distinct <= MAX_CLASSES and not is_left_out(column)]
    indexes = list(dict.fromkeys([*likely, *possible_labels(columns), *usable]))
    if not indexes:
        raise InputError(f"No column can be the label: a label has from 1 to {MAX_CLASSES} different values.")
    named = [index for index in likely if names_label(columns[index].name)]
    first = current if current is not None and current in indexes else (named or likely or indexes)[-1]
    return Menu(
        "Which column is the label?",
        [Choice(columns[index].name, _preview(columns[index]), index) for index in indexes],
        [intro, "The label is the class that a tree should predict."],
        indexes.index(first),
        leaving="back" if current is not None else "do not open it",
    )


def _preview(column: Column) -> Line:
    counts = np.bincount(column.ranks[column.ranks != MISSING], minlength=column.distinct).tolist()
    values = [f"{short(column.text(rank), 14)} ({count:,})" for rank, count in enumerate(counts[:6])]
    more = ["…"] if column.distinct > 6 else []
    return line(dim(f"{counted(column.distinct, 'class', 'classes'):>11}: "), ", ".join(values + more))
