"""The names for use from a notebook or a script."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from gini_tui.core.bag import Bag
from gini_tui.core.candidates import Candidates
from gini_tui.core.errors import InputError
from gini_tui.core.features import Ranked, candidates, ranking
from gini_tui.core.limits import MAX_ROWS
from gini_tui.core.measures import measure_named
from gini_tui.core.numbers import parse_decimal
from gini_tui.core.settings import SplitSettings
from gini_tui.core.table.cells import ArrayCells
from gini_tui.core.table.column import Column, numeric_column
from gini_tui.core.table.table import Table
from gini_tui.core.tree import Tree
from gini_tui.core.wording import quoted
from gini_tui.data.options import Options
from gini_tui.data.read.column_types import ColumnTyper
from gini_tui.data.read.reader import read_file
from gini_tui.data.read.text_column import ListColumn
from gini_tui.data.typed.rows import typed_numbers
from gini_tui.export.bag_figure import square_figure
from gini_tui.export.figure import Figure
from gini_tui.export.svg import svg
from gini_tui.export.table_figures import split_figure, tree_figure

__all__ = ["Bag", "features", "grow", "read_table", "splits", "table_of"]


def read_table(path: str | os.PathLike[str], label: str | int = "", **options: Any) -> Table:
    """A data file as a table. The label is a column's name, or its number from 1."""
    if "missing" in options:
        options["missing"] = frozenset(options["missing"])
    for name in {"categories", "use", "ignore", "order"} & options.keys():
        options[name] = tuple(map(str, [options[name]] if isinstance(options[name], str | int) else options[name]))
    return read_file(os.fspath(path), Options(label=str(label), **options)).table()


def table_of(labels: Sequence[Any], **columns: Sequence[Any]) -> Table:
    """A table from a sequence of labels and named sequences of values. None and NaN are missing."""
    if any(len(values) != len(labels) for values in columns.values()) or len(labels) > MAX_ROWS:
        raise InputError(f"Every column needs one value for each label, and there may be at most {MAX_ROWS:,}.")
    return Table.of(
        tuple(_column(name, values) for name, values in [*columns.items(), ("label", labels)]), len(columns)
    )


def splits(
    x: Sequence[Any], labels: Sequence[Any], measure: str = "gini", min_leaf: int = 1, multiway: bool = False
) -> Candidates:
    """Every candidate cut of one column. `best` is the smallest."""
    return candidates(table_of(labels, x=x), 0, SplitSettings(measure_named(measure), min_leaf, multiway))


def features(table: Table, measure: str = "gini", min_leaf: int = 1, multiway: bool = False) -> list[Ranked]:
    """Each feature with its best cut, the smallest score first."""
    return ranking(table, SplitSettings(measure_named(measure), min_leaf, multiway))


def grow(table: Table, depth: int = 3, measure: str = "gini", min_leaf: int = 1, multiway: bool = False) -> Tree:
    """The greedy tree. `nodes` lists it in preorder."""
    return Tree.of(table, SplitSettings(measure_named(measure), min_leaf, multiway)).grown(depth)


def _shown_as(draw: Callable[[Any], Figure]) -> Callable[[Any], str | None]:
    """The method that a notebook looks for. Where there is nothing to draw, the notebook shows the text."""

    def _repr_svg_(subject: Any) -> str | None:
        with suppress(InputError):
            return svg(draw(subject))
        return None

    return _repr_svg_


# They are given here because the core, which holds these classes, knows nothing of drawing.
Bag._repr_svg_ = _shown_as(square_figure)  # type: ignore[attr-defined]
Candidates._repr_svg_ = _shown_as(split_figure)  # type: ignore[attr-defined]
Tree._repr_svg_ = _shown_as(tree_figure)  # type: ignore[attr-defined]


def _column(name: str, values: Any) -> Column:
    if type(values) is not np.ndarray and np.ma.is_masked(values):
        pairs = zip(np.ma.getdata(values), np.ma.getmaskarray(values), strict=True)
        values = [None if is_masked else value for value, is_masked in pairs]
    if hasattr(values, "__array__") and (array := np.asarray(values)).ndim == 1 and array.dtype.kind in "iuf":
        if array.dtype.kind == "f" and np.isinf(array).any():
            raise InputError(f"{quoted(name)} holds an infinity, which has no midpoint with any number.")
        # A copy, so that the table stays true if the caller's array changes.
        return numeric_column(name, ArrayCells(array.copy()), array)
    items = [None if value is None or str(value) in ("nan", "<NA>") else value for value in values]
    if all(value is None or (isinstance(value, Real | Decimal) and not isinstance(value, bool)) for value in items):
        return typed_numbers(name, ["" if value is None else parse_decimal(str(value)) for value in items])
    texts = ListColumn(["" if value is None else str(value) for value in items])
    return ColumnTyper(Options(missing=frozenset(), keep_case=True), np.empty(0)).categories(name, texts)
