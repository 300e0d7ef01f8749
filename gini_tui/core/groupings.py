"""The candidates of a text feature: two-way groupings of its categories."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from functools import cache
from itertools import combinations

import numpy as np

from gini_tui.core.bag import Bag
from gini_tui.core.candidates import Candidates, Search
from gini_tui.core.cut import Cut, Rule, Side
from gini_tui.core.measures import Array
from gini_tui.core.sweep import costs, smallest, tally
from gini_tui.core.table import Table

MOST_TRIED_IN_FULL = 12


class Method(Enum):
    EVERY = "every grouping"
    BY_SHARE = "in order of class share"
    ONE_AGAINST_REST = "each against the rest"


@dataclass(eq=False, repr=False)
class Groupings(Candidates):
    """`ranks` are the categories that these rows have, missing last.

    `grouped` has the class counts of one side of each cut, [class, cut]. `order` is
    the categories by class share, where that method is used.
    """

    method: Method
    ranks: Array
    grouped: Array
    order: Array

    @property
    def best_place(self) -> int | None:
        """Tied groupings are taken in the sorted order of their left groups."""
        tied: list[int] = self.smallest.tolist()
        if self.method is Method.ONE_AGAINST_REST and tied:
            # The first category alone sorts first; otherwise, the group that lacks the latest.
            return 0 if tied[0] == 0 else tied[-1]
        return min(tied, key=lambda place: np.flatnonzero(self._left_group(place)).tolist(), default=None)

    def _group(self, place: int) -> Array:
        """The categories that `grouped` counts for this cut."""
        if self.method is Method.EVERY:
            every: Array = _every_grouping(len(self.ranks))[place]
            return every
        group = np.zeros(len(self.ranks), bool)
        group[self.order[: place + 1] if self.method is Method.BY_SHARE else place] = True
        return group

    def _left_group(self, place: int) -> Array:
        group = self._group(place)
        return group if group[0] else ~group

    def _cut(self, place: int) -> Cut:
        counted = self.grouped[:, place]
        sides = [self.bag.holding(counts.tolist()) for counts in (counted, self.bag.counts - counted)]
        left, right = sides if self._group(place)[0] else sides[::-1]
        group, names = self._left_group(place), self.column.categories or ()
        here, there = (
            tuple(names[rank] for rank in self.ranks[side].tolist() if rank < len(names)) for side in (group, ~group)
        )
        missing: Side | None = None if not self.has_missing else "left" if group[-1] else "right"
        return Cut(Rule(self.index, None, here, there, missing), left, right, self.search.measure)

    def _smallest(self) -> Array:
        return smallest(self.costs, lambda places: self.grouped[:, places], self.bag, self.search.measure)


def groupings(table: Table, index: int, rows: Array, bag: Bag, search: Search) -> Groupings:
    column, classes = table.columns[index], len(bag.counts)
    slots = np.minimum(table.at(column.ranks, rows), column.distinct, dtype=np.intp)
    ranks = np.flatnonzero(np.bincount(slots))
    slots = ranks.searchsorted(np.arange(column.distinct + 1)).take(slots) * classes + table.at(table.codes, rows)
    counts = np.bincount(slots, minlength=len(ranks) * classes).reshape(len(ranks), classes).T
    order = np.arange(len(ranks))
    if len(ranks) <= MOST_TRIED_IN_FULL:
        method, grouped = Method.EVERY, counts @ _every_grouping(len(ranks)).T
    elif np.count_nonzero(bag.counts) <= 2:
        first, sizes = counts[np.flatnonzero(bag.counts)[0]].tolist(), counts.sum(axis=0).tolist()
        order = np.array(sorted(range(len(ranks)), key=lambda place: Fraction(first[place], sizes[place])))
        method, grouped = Method.BY_SHARE, counts[:, order[:-1]].cumsum(axis=1)
    else:
        method, grouped = Method.ONE_AGAINST_REST, counts
    measure, estimates = search.measure, np.empty(0)
    if grouped.size:
        others = np.array(bag.counts)[:, None] - grouped
        estimates = costs(
            tally(grouped, measure), tally(others, measure), grouped.sum(axis=0), bag.size, measure, search.min_leaf
        )
    has_missing = bool(len(ranks) and ranks[-1] == column.distinct)
    return Groupings(index, column, bag, search, estimates, has_missing, method, ranks, grouped, order)


@cache
def _every_grouping(categories: int) -> Array:
    """[grouping, category]: each way to join some categories, not all, to the first one."""
    groups = sorted((0, *rest) for size in range(categories - 1) for rest in combinations(range(1, categories), size))
    members = np.zeros((len(groups), categories), bool)
    for member, group in zip(members, groups, strict=True):
        member[list(group)] = True
    return members
