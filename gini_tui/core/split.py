"""One cut: the rule that parts the rows, and the two bags that it makes."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple, SupportsIndex

import numpy as np

from gini_tui.core.arrays import Array
from gini_tui.core.bag import Bag
from gini_tui.core.measures import Measure, Score
from gini_tui.core.table.column import Column
from gini_tui.core.table.ranks import MISSING
from gini_tui.core.unit import PLAIN, Notation

Side = Literal["left", "right"]


class Rule(NamedTuple):
    """The question that a node asks. Left is x <= threshold, or x among `categories`, or with neither, x present.

    `others` are the categories that go right. `missing` is None if no value was missing.
    """

    column: int
    threshold: Fraction | None = None
    categories: Collection[str] | None = None
    others: Collection[str] = ()
    missing: Side | None = None

    def side(self, value: Fraction | str | None) -> Side | None:
        """Where one value goes, or None if the rule never saw its like."""
        if value is None:
            return self.missing
        if self.categories is not None:
            return "left" if value in self.categories else "right" if value in self.others else None
        assert isinstance(value, Fraction)
        return "left" if self.threshold is None or value <= self.threshold else "right"

    def goes_left(self, column: Column, rows: Array) -> Array:
        """Which rows go left, by `side`. Those that the rule never saw follow the larger side."""
        ranks = column.ranks.take(rows)
        if column.categories is None:
            values = range(column.distinct)
            left = ranks < bisect_left(values, True, key=lambda rank: self.side(column.value(rank)) == "right")
            seen = ranks != MISSING
        else:
            # Sets make each look-up quick, however many categories there are.
            quick = self._replace(categories=frozenset(self.categories or ()), others=frozenset(self.others))
            sides = np.array([*(quick.side(name) or "" for name in column.categories), ""])
            left, seen = ((sides == "left").take(ranks, mode="clip"), (sides != "").take(ranks, mode="clip"))
        if missing_side := self.side(None):
            is_missing = ranks == MISSING
            left[is_missing], seen[is_missing] = missing_side == "left", True
        lefts = np.count_nonzero(left)
        left[~seen] = larger_side(lefts, np.count_nonzero(seen) - lefts) == "left"
        return left


def larger_side(left_rows: SupportsIndex, right_rows: SupportsIndex) -> Side:
    """Where a value goes that a node never saw."""
    return "left" if int(left_rows) >= int(right_rows) else "right"


@dataclass(frozen=True)
class Cut:
    """A rule and the two bags that it makes. `between` holds the two values that a threshold is the midpoint of.

    `is_proved` is false if it comes from a search that may have missed a better cut.
    """

    rule: Rule
    left: Bag
    right: Bag
    measure: Measure
    between: tuple[Fraction, Fraction] | None = None
    notation: Notation = PLAIN
    is_proved: bool = True

    @property
    def threshold(self) -> Fraction | None:
        return self.rule.threshold

    @cached_property
    def parent(self) -> Bag:
        return self.left.holding(
            [left + right for left, right in zip(self.left.counts, self.right.counts, strict=True)]
        )

    @cached_property
    def weighted(self) -> Score:
        """nL/n · G(left) + nR/n · G(right)."""
        return self.measure.weighted([self.left, self.right])

    @property
    def gain(self) -> Score:
        return self.measure.of(self.parent) - self.weighted

    def leaves(self, min_leaf: int) -> bool:
        """Whether both sides keep at least this many rows."""
        return min(self.left.size, self.right.size) >= min_leaf

    def __repr__(self) -> str:
        left = self.threshold if self.rule.categories is None else self.rule.categories
        return f"Cut({left}, left={list(self.left.counts)}, right={list(self.right.counts)}, weighted={self.weighted})"


Step = tuple[Cut, Side]
"""One answer on the way down a tree."""
