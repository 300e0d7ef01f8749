"""One cut: the rule that parts the rows, and the bags that it makes."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

import numpy as np

from gini_tui.core.arrays import Array
from gini_tui.core.partition import Partition
from gini_tui.core.table.column import Column
from gini_tui.core.table.ranks import MISSING
from gini_tui.core.unit import PLAIN, Notation

Side = Literal["left", "right"]
SIDES: tuple[Side, Side] = "left", "right"


class Rule(NamedTuple):
    """The question that a node asks. Left is x <= threshold, or x among `categories`, or with neither, x present.

    `others` are the categories that go right. `missing` is None if no value was missing.
    A multiway rule has only `branches`: the category of each child, with None for missing.
    """

    column: int
    threshold: Fraction | None = None
    categories: Collection[str] | None = None
    others: Collection[str] = ()
    missing: Side | None = None
    branches: tuple[str | None, ...] = ()

    @property
    def child_count(self) -> int:
        return len(self.branches) or 2

    def branch(self, value: Fraction | str | None) -> int | None:
        """Which child one value goes to, counting from 0, or None if the rule never saw its like."""
        if isinstance(value, Fraction):
            return int(self.threshold is not None and value > self.threshold)
        return self._by_category().get(value)

    def branches_taken(self, column: Column, rows: Array) -> Array:
        """The `branch` of each row. Those that the rule never saw follow the largest child."""
        ranks, known, unseen = column.ranks.take(rows), self._by_category(), self.child_count
        small = np.min_scalar_type(unseen)
        if column.categories is None:
            first_right = bisect_left(range(column.distinct), 1, key=lambda rank: self.branch(column.value(rank)) or 0)
            taken: Array = (ranks >= first_right).astype(small)
            taken[ranks == MISSING] = known.get(None, unseen)
        else:
            by_rank = [known.get(name, unseen) for name in (*column.categories, None)]
            taken = np.array(by_rank, small).take(ranks, mode="clip")
        if (is_unseen := taken == unseen).any():
            taken[is_unseen] = largest(np.bincount(taken[~is_unseen], minlength=1).tolist())
        return taken

    def _by_category(self) -> dict[str | None, int]:
        known = {name: number for number, name in enumerate(self.branches)}
        known.update(dict.fromkeys(self.categories or (), 0) | dict.fromkeys(self.others, 1))
        if self.missing:
            known[None] = SIDES.index(self.missing)
        return known


def largest(sizes: Sequence[int]) -> int:
    """The child that takes a value that its parent never saw: the first of the largest."""
    return sizes.index(max(sizes))


@dataclass(frozen=True)
class Cut(Partition):
    """A rule and the bags that it makes. `between` holds the two values that a threshold is the midpoint of.

    `is_proved` is false if it comes from a search that may have missed a better cut.
    """

    rule: Rule
    between: tuple[Fraction, Fraction] | None = None
    notation: Notation = PLAIN
    is_proved: bool = True

    @property
    def threshold(self) -> Fraction | None:
        return self.rule.threshold

    @property
    def names(self) -> Sequence[str]:
        return ["missing" if name is None else name for name in self.rule.branches] or SIDES

    def __repr__(self) -> str:
        left = self.threshold if self.rule.categories is None else self.rule.categories
        bags = ", ".join(f"{name}={list(bag.counts)}" for name, bag in zip(self.names, self.children, strict=True))
        return f"Cut({'' if self.rule.branches else f'{left}, '}{bags}, weighted={self.weighted})"


class Best(NamedTuple):
    """The best cut of some rows, and the columns whose best cuts tie for smallest. The first is the cut's own."""

    cut: Cut
    columns: tuple[int, ...]


Step = tuple[Cut, int]
"""One answer on the way down a tree: a cut, and the child that was taken."""
