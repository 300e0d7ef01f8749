"""A table: columns, one of them the label, with rows whose ids never change."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from gini_tui.core.arrays import Array
from gini_tui.core.bag import Bag
from gini_tui.core.classes import Class, name_classes
from gini_tui.core.errors import InputError
from gini_tui.core.limits import MAX_CLASSES, MAX_ROWS
from gini_tui.core.table.column import Column
from gini_tui.core.table.ranks import MISSING
from gini_tui.core.wording import quoted


@dataclass(frozen=True, eq=False)
class Table:
    """A row's id is its place in the columns. `known` holds every class the label has had."""

    columns: tuple[Column, ...]
    label: int
    known: tuple[Class, ...]
    deleted: Array

    @staticmethod
    def of(columns: tuple[Column, ...], label: int) -> Table:
        return Table(columns, label, (), np.zeros(len(columns[label].cells), bool)).labelled_by(label)

    def labelled_by(self, label: int) -> Table:
        column = self.columns[label]
        if column.distinct > MAX_CLASSES:
            raise InputError(
                f"{quoted(column.name)} has {column.distinct:,} values, and a label has at most {MAX_CLASSES} classes."
            )
        names = column.as_categories().categories or ()
        return Table(self.columns, label, name_classes(names, self.known if label == self.label else ()), self.deleted)

    @cached_property
    def rows(self) -> Array:
        """The ids of the rows that count: not deleted, and with a label."""
        return np.flatnonzero((self.columns[self.label].ranks != MISSING) & ~self.deleted)

    @property
    def label_name(self) -> str:
        return self.columns[self.label].name

    @property
    def unlabelled(self) -> int:
        return len(self.deleted) - int(np.count_nonzero(self.deleted)) - len(self.rows)

    @cached_property
    def bag(self) -> Bag:
        """Every row that counts, by class. A class with no rows is not listed."""
        counts = self._known_counts
        return Bag(
            tuple(kind for kind, count in zip(self.known, counts, strict=True) if count), tuple(filter(None, counts))
        )

    @cached_property
    def codes(self) -> Array:
        """For each row id, its class's place in `bag`."""
        ranks = self.columns[self.label].ranks
        if all(self._known_counts):
            return ranks.astype(np.uint8)
        codes: Array = (np.cumsum(np.array(self._known_counts) > 0) - 1).astype(np.uint8).take(ranks, mode="clip")
        return codes

    @property
    def features(self) -> list[int]:
        """The columns on offer for a cut."""
        return [index for index, column in enumerate(self.columns) if index != self.label and not column.aside]

    def same_as(self, other: Table) -> bool:
        """Whether the two are copies of one table, with no edit between them."""
        return self.columns is other.columns and self.deleted is other.deleted and self.label == other.label

    def bag_of(self, rows: Array) -> Bag:
        if rows is self.rows:
            return self.bag
        return self.bag.holding(np.bincount(self.codes.take(rows), minlength=len(self.bag.counts)).tolist())

    def at(self, by_id: Array, rows: Array) -> Array:
        """The entries of these rows, with no copy when they are all the rows in order."""
        return by_id if rows is self.rows and len(rows) == len(by_id) else by_id.take(rows)

    def sorted_rows(self, column: int, rows: Array) -> Array:
        """Rows by value with missing ones last, and equal ones in their original order."""
        keys: Array = self.at(self.columns[column].ranks, rows).astype(np.int64) << 32 | rows
        keys.sort()
        return keys.astype(np.int32)

    def with_column(self, index: int, column: Column) -> Table:
        return replace(self, columns=(*self.columns[:index], column, *self.columns[index + 1 :]))

    def with_cells(self, row: int, cells: Mapping[int, str | None]) -> Table:
        """Some cells of a row changed. The id after the last adds a row, missing elsewhere."""
        deleted = self.deleted
        if row == len(deleted):
            if row >= MAX_ROWS:
                raise InputError(f"A table has at most {MAX_ROWS:,} rows.")
            cells, deleted = dict.fromkeys(range(len(self.columns))) | dict(cells), np.append(deleted, False)
        columns = tuple(
            column.with_cell(row, cells[index]) if index in cells else column
            for index, column in enumerate(self.columns)
        )
        return replace(self, columns=columns, deleted=deleted).labelled_by(self.label)

    def without(self, rows: Array | int) -> Table:
        deleted = self.deleted.copy()
        deleted[rows] = True
        return replace(self, deleted=deleted)

    @cached_property
    def _known_counts(self) -> list[int]:
        ranks = self.at(self.columns[self.label].ranks, self.rows)
        counts: list[int] = np.bincount(ranks, minlength=len(self.known)).tolist()
        return counts
