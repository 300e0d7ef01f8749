"""The candidates of a text feature: two-way groupings of its categories."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from gini_tui.core.arrays import Array
from gini_tui.core.bag import Bag
from gini_tui.core.candidates import Candidates, SplitSettings
from gini_tui.core.search.grouping_search import GroupingSearch
from gini_tui.core.search.sweep import smallest
from gini_tui.core.split import Cut, Rule, Side
from gini_tui.core.table.table import Table


@dataclass(eq=False, repr=False)
class Groupings(Candidates):
    """Groupings of the categories that some rows have, in the sorted order of their left groups.

    `ranks` are those categories, missing last. `members` is [cut, category], true where the category
    goes left. `counts` is [class, category], and `left_counts` is [class, cut].
    """

    ranks: Array
    members: Array
    counts: Array
    left_counts: Array

    @property
    def is_whole(self) -> bool:
        """Whether every grouping is listed, and not only the best."""
        return len(self.ranks) < 2 or len(self) + 1 == 2 ** (len(self.ranks) - 1)

    def _cut(self, index: int) -> Cut:
        counted, group, names = self.left_counts[:, index], self.members[index], self.column.categories or ()
        left, right = (self.bag.holding(counts.tolist()) for counts in (counted, self.bag.counts - counted))
        here, there = (
            tuple(names[rank] for rank in self.ranks[side].tolist() if rank < len(names)) for side in (group, ~group)
        )
        missing: Side | None = None if not self.has_missing else "left" if group[-1] else "right"
        rule = Rule(self.index, None, here, there, missing)
        return Cut(rule, left, right, self.settings.measure, is_proved=self.is_proved)

    def _smallest(self) -> Array:
        return smallest(self.costs, lambda places: self.left_counts[:, places], self.bag, self.settings.measure)


def groupings(table: Table, index: int, rows: Array, bag: Bag, settings: SplitSettings) -> Groupings:
    column, classes = table.columns[index], len(bag.counts)
    slots = np.minimum(table.at(column.ranks, rows), column.distinct, dtype=np.intp)
    ranks = np.flatnonzero(np.bincount(slots))
    slots = ranks.searchsorted(np.arange(column.distinct + 1)).take(slots) * classes + table.at(table.codes, rows)
    counts = np.bincount(slots, minlength=len(ranks) * classes).reshape(len(ranks), classes).T
    finder = GroupingSearch(counts, bag, settings)
    members, is_proved = finder.listed()
    left = counts @ members.T
    has_missing = bool(len(ranks) and ranks[-1] == column.distinct)
    return Groupings(
        index, column, bag, settings, finder.costs(left), has_missing, is_proved, ranks, members, counts, left
    )
