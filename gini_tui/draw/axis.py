"""An axis of screen cells along a numeric column."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from gini_tui.core.arrays import Array
from gini_tui.core.table.column import Column


@dataclass(frozen=True, eq=False)
class Axis:
    """The values from rank `low` to rank `high`, whose two ends stand in the middles of the end cells."""

    column: Column
    low: int
    high: int
    cells: int

    @cached_property
    def ends(self) -> tuple[Fraction, Fraction]:
        return self.column.value(self.low), self.column.value(self.high)

    def position(self, value: Fraction) -> float:
        """How many cells along a value stands."""
        low, high = self.ends
        share = (value - low) / (high - low) if high > low else Fraction(1, 2)
        return float(min(max(share, Fraction(0)), Fraction(1)) * (self.cells - 1) + Fraction(1, 2))

    def cell(self, value: Fraction) -> int:
        return int(self.position(value))

    def value(self, position: Fraction) -> Fraction:
        low, high = self.ends
        return low + (high - low) * (position - Fraction(1, 2)) / max(self.cells - 1, 1)

    @cached_property
    def first_ranks(self) -> Array:
        """For each cell, the lowest rank in it or beyond it. One more entry closes the last."""
        ranks, firsts = range(self.high + 1), [self.low]
        if self.high - self.low < self.cells:  # Placing each of a few values is quicker than a search for each cell.
            cells = [self.cell(self.column.value(rank)) for rank in ranks[self.low :]]
            return self.low + np.searchsorted(cells, np.arange(self.cells + 1))
        for cell in range(1, self.cells):
            firsts.append(bisect_left(ranks, self.value(Fraction(cell)), firsts[-1], key=self.column.value))
        return np.array([*firsts, self.high + 1])

    def cells_of(self, ranks: Array) -> Array:
        """The cell of each rank. A missing value's is past the last."""
        cells: Array = self.first_ranks.searchsorted(ranks, "right") - 1
        return cells
