"""A column: its cells, and each row's rank among the column's distinct values."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property

import numpy as np

from gini_tui.core.arrays import Array
from gini_tui.core.classes import sorted_names
from gini_tui.core.errors import InputError
from gini_tui.core.limits import MAX_CATEGORIES
from gini_tui.core.numbers import decimal_text, exact, is_shortest
from gini_tui.core.table.cells import Cells, ChosenCells, edited
from gini_tui.core.table.ranks import MISSING, from_order, in_order, looked_up
from gini_tui.core.unit import NO_UNIT, Notation, Unit
from gini_tui.core.wording import quoted


@dataclass(frozen=True, eq=False)
class Column:
    """Ranks run from 0 to `distinct` - 1. A text column has the category of each rank, sorted
    unless the column `is_ordinal`.

    `aside` says why the column is not offered as a feature. Such a column may be
    left with no ranks until somebody chooses it.
    """

    name: str
    cells: Cells
    ranks: Array
    distinct: int
    categories: tuple[str, ...] | None = None
    aside: str = ""
    numbers_as_categories: bool = False
    unit: Unit = NO_UNIT
    is_ordinal: bool = False

    @property
    def is_numeric(self) -> bool:
        return self.categories is None

    @property
    def is_ranked(self) -> bool:
        return len(self.ranks) == len(self.cells)

    @property
    def is_whole(self) -> bool:
        """Whether its numbers, going by the lowest hundred, are whole."""
        return all(self.value(rank).denominator == 1 for rank in range(min(self.distinct, 100)))

    @cached_property
    def notation(self) -> Notation:
        is_small = self.distinct <= 41 and all(abs(self.value(rank)) <= 20 for rank in range(self.distinct))
        return Notation(self.unit, is_small and self.is_whole and not self.unit.name)

    def value(self, rank: int) -> Fraction:
        """The exact number that has this rank."""
        return exact(self.cell(rank))

    def decimals(self, ranks: Array) -> list[Decimal]:
        """The same for many ranks."""
        return list(map(Decimal, self.cells.take(self._holders.take(ranks))))

    def cell(self, rank: int) -> str:
        """One of the cells that have this rank."""
        return self.cells[int(self._holders[rank])]

    def text(self, rank: int) -> str:
        """A rank's category, or its number in plain digits with any unit."""
        if rank == MISSING:
            return "?"
        if self.categories is not None:
            return self.categories[rank]
        return self.unit.around(cell if is_shortest(cell := self.cell(rank)) else decimal_text(exact(cell)))

    def as_categories(self) -> Column:
        if self.categories is not None:
            return self
        if self.distinct > MAX_CATEGORIES:
            raise too_many_categories(self.name)
        return replace(self, categories=tuple(map(self.text, range(self.distinct))), numbers_as_categories=True)

    def as_numbers(self) -> Column:
        if self.categories is not None and not self.numbers_as_categories:
            raise InputError(f"{quoted(self.name)} holds text, so it cannot be read as numbers.")
        return replace(self, categories=None, numbers_as_categories=False)

    def repeated(self, rows: Array) -> Column:
        """The column with only these rows, each as often as it is listed."""
        cells = ChosenCells(self.cells, rows)
        if not self.is_ranked:
            return replace(self, cells=cells)
        ranks = self.ranks.take(rows)
        kept = np.flatnonzero(np.bincount(np.minimum(ranks, self.distinct), minlength=self.distinct)[: self.distinct])
        names = self.categories and tuple(self.categories[rank] for rank in kept.tolist())
        ranks = renumbered(ranks, kept.searchsorted(np.arange(self.distinct)).astype(np.int32))
        return replace(self, cells=cells, ranks=ranks, distinct=len(kept), categories=names)

    def with_cell(self, row: int, text: str | None) -> Column:
        """The column with one cell changed or added. None is a missing value."""
        if text and self.unit.name:
            text = self.unit.off(text)
        cells = edited(self.cells, row, text or "")
        if not self.is_ranked:
            return replace(self, cells=cells)
        if self.numbers_as_categories:
            return self.as_numbers().with_cell(row, text).as_categories()
        ranks = np.append(self.ranks, np.int32(MISSING)) if row == len(self.ranks) else self.ranks.copy()
        if self.categories is not None:
            if self.is_ordinal and text and text not in self.categories:
                raise InputError(
                    f"{quoted(text)} has no place in the order of {quoted(self.name)}. Press < to drop that."
                )
            names = (
                self.categories if self.is_ordinal else tuple(sorted_names({*self.categories, *filter(None, [text])}))
            )
            index = {name: rank for rank, name in enumerate(names)}
            ranks = renumbered(ranks, np.array([index[name] for name in self.categories], np.int32))
            ranks[row] = index[text] if text else MISSING
            return replace(self, cells=cells, ranks=ranks, distinct=len(names), categories=names)
        old, rank, distinct = int(ranks[row]), MISSING, self.distinct
        if text:
            rank = bisect_left(range(distinct), exact(text), key=self.value)
            if rank == distinct or self.value(rank) != exact(text):
                ranks += (ranks >= rank) & (ranks != MISSING)
                old, distinct = int(ranks[row]), distinct + 1
        ranks[row] = rank
        if old != MISSING and not (ranks == old).any():
            ranks -= (ranks > old) & (ranks != MISSING)
            distinct -= 1
        return replace(self, cells=cells, ranks=ranks, distinct=distinct)

    @cached_property
    def _holders(self) -> Array:
        """For each rank, a row whose cell spells its value."""
        holders = np.empty(self.distinct + 1, np.int32)
        holders[np.minimum(self.ranks, self.distinct, dtype=np.intp)] = np.arange(len(self.ranks), dtype=np.int32)
        return holders


def too_many_categories(name: str) -> InputError:
    return InputError(f"{quoted(name)} has too many values to be categories: the limit is {MAX_CATEGORIES:,}.")


def renumbered(ranks: Array, new_ranks: Array) -> Array:
    """Ranks looked up in a table of new ones. Missing stays missing."""
    return np.append(new_ranks, np.int32(MISSING)).take(ranks, mode="clip")


def numeric_column(
    name: str, cells: Cells, values: Array, doubtful: Array | None = None, unit: Unit = NO_UNIT
) -> Column:
    """Rank a column by `values`, its cells as machine numbers, with NaN for a missing one.

    `doubtful` marks cells with more digits than a float keeps. Where one of those
    has the same float as another cell, their texts decide.
    """
    if doubtful is not None and doubtful.any():
        order, rises = in_order(values)
        _settle_equal_floats(cells, order, rises, doubtful.take(order))
        ranks, holders = from_order(len(values), order, rises)
    else:
        ranks, holders = looked_up(values) or from_order(len(values), *in_order(values))
    column = Column(name, cells, ranks, len(holders), unit=unit)
    vars(column)["_holders"] = holders
    return column


def _settle_equal_floats(cells: Cells, order: Array, rises: Array, doubtful: Array) -> None:
    """Put each run of equal floats that holds a doubtful cell into exact order, in place."""
    run = rises.cumsum()
    unsettled = (np.bincount(run) > 1) & (np.bincount(run, doubtful) > 0)
    places = np.flatnonzero(unsettled[run])
    texts = cells.take(order[places])
    values = {text: Decimal(text) for text in set(texts)}
    if len(values) == np.count_nonzero(unsettled):
        return
    rank_of = {value: rank for rank, value in enumerate(sorted(set(values.values())))}
    exact_ranks = np.array([rank_of[values[text]] for text in texts])
    resorted = exact_ranks.argsort()
    order[places] = order[places][resorted]
    rises[places[1:]] = np.diff(exact_ranks[resorted]) > 0
