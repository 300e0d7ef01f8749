"""What was read, and the choice of its label."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from gini_tui.core.analysis import Analysis
from gini_tui.core.errors import InputError
from gini_tui.core.limits import MAX_CLASSES
from gini_tui.core.settings import SplitSettings
from gini_tui.core.table.column import Column
from gini_tui.core.table.table import Table
from gini_tui.core.wording import counted, listed, quoted
from gini_tui.data.options import Options
from gini_tui.data.origin import Origin
from gini_tui.data.read.column_types import chosen
from gini_tui.data.read.roles import EMPTY, FREQUENCIES, IGNORED, column_named, is_left_out
from gini_tui.data.typed.order import in_order, name_and_order
from gini_tui.data.typed.tree import parse_tree


class LoadedData(NamedTuple):
    """Typed columns that have no label yet. They have an `origin` if they came from a file."""

    name: str
    columns: tuple[Column, ...]
    options: Options
    notes: tuple[str, ...]
    origin: Origin | None = None
    is_typed: bool = False
    example: str = ""

    def table(self) -> Table:
        """The table with the label that the options name, or else the last column."""
        columns = list(self.columns)
        for wanted in (*self.options.use, *self.options.categories):
            index = column_named(columns, wanted)
            columns[index] = chosen(columns[index], self.options)
            if wanted in self.options.categories:
                columns[index] = columns[index].as_categories()
        for option in self.options.order:
            name, order = name_and_order(columns, option)
            index = column_named(columns, name)
            columns[index] = in_order(chosen(columns[index], self.options), order)
        if self.options.label:
            label = column_named(columns, self.options.label)
        else:
            label = max((index for index, column in enumerate(columns) if not is_left_out(column)), default=0)
            if label not in possible_labels(columns):
                raise InputError(
                    f"The last column, {quoted(columns[label].name)}, "
                    f"cannot be the label: {_why_not(columns[label])}. {_advice(columns)}"
                )
        columns[label] = chosen(columns[label], self.options)
        if not 0 < columns[label].distinct <= MAX_CLASSES and len(columns[label].cells):
            raise InputError(
                f"{quoted(columns[label].name)} cannot be the label: "
                f"{_why_not(columns[label])}. {_advice(self.columns)}"
            )
        return Table.of(tuple(columns), label)

    def analysis(self, settings: SplitSettings, feature: str = "", tree: str = "") -> Analysis:
        """An analysis of the named feature, even one that was set aside, or else of the best. `tree` has its rules."""
        analysis = self._analysis(settings, feature)
        return analysis.with_tree(parse_tree(tree, analysis.table, settings)) if tree else analysis

    def _analysis(self, settings: SplitSettings, feature: str) -> Analysis:
        if not feature:
            return Analysis.of(self.table(), settings)
        table = self._replace(options=self.options._replace(use=(*self.options.use, feature))).table()
        if (index := column_named(table.columns, feature)) == table.label:
            raise InputError(
                f"{quoted(table.columns[index].name)} is the label, "
                "so it cannot be the feature too. Change --feature or --label."
            )
        return Analysis.of(table, settings, index)

    def labelled(self, label: int) -> LoadedData:
        return self._replace(options=self.options._replace(label=self.columns[label].name))

    def account(self, table: Table) -> list[str]:
        """How the file was read, and all that was merged, left out or set aside."""
        label = f"The label is {quoted(table.label_name)}"
        label += "." if self.options.label else ", the last column (--label)."
        notes = [f"{self.name}: {self.notes[0]}", label, *self.notes[1:]]
        if table.unlabelled:
            notes.append(f"Left out {counted(table.unlabelled, 'row')} with no label.")
        for column in table.columns:
            if column.aside:
                way_back = "" if column.aside in (IGNORED, FREQUENCIES) else " (--use)"
                notes.append(f"Set aside {quoted(column.name)}{way_back}: {column.aside}.")
        return notes


def possible_labels(columns: Sequence[Column]) -> list[int]:
    """The columns that hold classes, not measurements."""
    possible = [
        index
        for index, column in enumerate(columns)
        if not column.aside and 0 < column.distinct <= MAX_CLASSES and (not column.is_numeric or column.is_whole)
    ]
    # A column of one value is a remark, unless it is the only text: then these rows are simply pure.
    texts = [index for index in possible if not columns[index].is_numeric]
    return [index for index in possible if columns[index].distinct > 1 or texts == [index]] or possible


def likely_labels(columns: Sequence[Column]) -> list[int]:
    """Of those, the ones worth asking about: text, or a few numbers that repeat."""
    possible = possible_labels(columns)
    few = max(2, min(12, len(columns[0].cells) // 3)) if len(columns[0].cells) > 3 else 0
    likely = [
        index
        for index in possible
        if columns[index].distinct > 1 and (not columns[index].is_numeric or columns[index].distinct <= few)
    ]
    return likely or possible


def _why_not(column: Column) -> str:
    if column.aside or not column.distinct:
        return column.aside or EMPTY
    if column.distinct > MAX_CLASSES:
        return f"it has {column.distinct:,} values, and a label has at most {MAX_CLASSES} classes"
    return "it has only one value" if column.distinct == 1 else "it holds measurements, not classes"


def _advice(columns: Sequence[Column]) -> str:
    names = [quoted(columns[index].name) for index in likely_labels(columns)]
    return (
        f"Choose {listed(names, 15, 'or')} with --label."
        if names
        else "No column holds classes. Choose one with --label."
    )
