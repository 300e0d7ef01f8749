"""Choosing which column is the label, with a preview of each."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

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
from gini_tui.tui.dialogs import Choice, Menu


def label_menu(
    columns: Sequence[Column], choose: Callable[[int], object], intro: str, current: int | None = None
) -> Menu:
    """The likely columns in their order, then the others that could serve."""
    likely = likely_labels(columns)
    usable = [
        place for place, column in enumerate(columns) if 0 < column.distinct <= MAX_CLASSES and not is_left_out(column)
    ]
    places = list(dict.fromkeys([*likely, *possible_labels(columns), *usable]))
    if not places:
        raise InputError(f"No column can be the label: a label has from 1 to {MAX_CLASSES} different values.")
    named = [place for place in likely if names_label(columns[place].name)]
    first = current if current in places else (named or likely or places)[-1]
    choices = [Choice(columns[place].name, _preview(columns[place]), partial(choose, place)) for place in places]
    return Menu(
        "Which column is the label?",
        choices,
        [intro, "The label is the class that a tree should predict."],
        places.index(first),
        leaving="back" if current is not None else "do not open it",
    )


def _preview(column: Column) -> Line:
    counts = np.bincount(column.ranks[column.ranks != MISSING], minlength=column.distinct).tolist()
    values = ", ".join(f"{short(column.text(rank), 14)} ({count:,})" for rank, count in enumerate(counts[:6]))
    return line(
        dim(f"{counted(column.distinct, 'class', 'classes'):>11}: "), values + (", …" if column.distinct > 6 else "")
    )
