"""The candidates of a text feature: two-way groupings of its categories, or one branch for each."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from gini_tui.core.arrays import Array
from gini_tui.core.bag import Bag
from gini_tui.core.candidates import Candidates
from gini_tui.core.measures import Measure
from gini_tui.core.search.grouping_search import GroupingSearch
from gini_tui.core.search.sweep import smallest
from gini_tui.core.search.tallies import class_counts
from gini_tui.core.settings import SplitSettings
from gini_tui.core.split import Cut, Rule, Side
from gini_tui.core.table.column import Column
from gini_tui.core.table.table import Table


@dataclass(frozen=True, eq=False, repr=False)
class CategoryCounts:
    """The categories that some rows have, by their `ranks` with missing last, and their [class, category] counts."""

    index: int
    column: Column
    bag: Bag
    settings: SplitSettings
    ranks: Array
    counts: Array

    @staticmethod
    def of(table: Table, index: int, rows: Array, bag: Bag, settings: SplitSettings) -> CategoryCounts:
        column, classes = table.columns[index], len(bag.counts)
        slots = np.minimum(table.at(column.ranks, rows), column.distinct, dtype=np.intp)
        ranks = np.flatnonzero(np.bincount(slots))
        places = ranks.searchsorted(np.arange(column.distinct + 1)).take(slots)
        counts = class_counts(table.at(table.codes, rows), classes, places, len(ranks))
        return CategoryCounts(index, column, bag, settings, ranks, counts)

    @property
    def has_missing(self) -> bool:
        return bool(len(self.ranks) and self.ranks[-1] == self.column.distinct)

    @property
    def is_multiway(self) -> bool:
        return self.settings.multiway and not self.column.is_ordinal

    @cached_property
    def multiway(self) -> Cut | None:
        """The cut with one branch for each category, if there are two."""
        if len(self.ranks) < 2:
            return None
        names = (*(self.column.categories or ()), None)
        rule = Rule(self.index, branches=tuple(names[rank] for rank in self.ranks.tolist()))
        return Cut(tuple(map(self.bag.holding, self.counts.T.tolist())), self.settings.measure, rule)

    @cached_property
    def rival(self) -> Cut | None:
        """The best cut of the kind that is not in use."""
        return self._groupings().best if self.is_multiway else self.multiway

    def by(self, measure: Measure) -> CategoryCounts:
        return replace(self, settings=self.settings._replace(measure=measure))

    def candidates(self) -> TextCandidates:
        if not self.is_multiway:
            return self._groupings()
        cuts = [self.multiway] if self.multiway else []
        costs = [float(cut.weighted) * self.bag.size if cut.leaves(self.settings.min_leaf) else np.inf for cut in cuts]
        return Multiway(self.index, self.column, self.bag, self.settings, np.array(costs), self.has_missing, True, self)

    def __repr__(self) -> str:
        return f"<{len(self.ranks)} categories>"

    def _groupings(self) -> Groupings:
        if self.column.is_ordinal:
            return self.groupings_of(between_neighbours(len(self.ranks), self.has_missing), is_proved=True)
        return self.groupings_of(*GroupingSearch(self.counts, self.bag, self.settings).listed())

    def groupings_of(self, members: Array, is_proved: bool) -> Groupings:
        finder, left = GroupingSearch(self.counts, self.bag, self.settings), self.counts @ members.T
        facts = self.index, self.column, self.bag, self.settings, finder.costs(left), self.has_missing, is_proved
        return Groupings(*facts, self, members, left)


def between_neighbours(count: int, has_missing: bool) -> Array:
    """[cut, category]: the groupings of an ordinal feature. Missing values, which come last, try each side."""
    members = np.tri(max(count - 1, 0), count, dtype=bool)
    if not has_missing or count < 3:
        return members
    members = members.repeat(2, axis=0)[:-1]
    members[1::2, -1] = True
    return members


@dataclass(eq=False, repr=False)
class TextCandidates(Candidates):
    """The candidates of a text feature, with the counts that they come from."""

    categories: CategoryCounts


class Multiway(TextCandidates):
    """A table of one candidate, which has a branch for each category."""

    def scored_by(self, measure: Measure) -> Candidates:
        return self.categories.by(measure).candidates()

    def _cut(self, index: int) -> Cut:
        assert self.categories.multiway
        return self.categories.multiway

    def _smallest(self) -> Array:
        return np.flatnonzero(self.costs < np.inf)


@dataclass(eq=False, repr=False)
class Groupings(TextCandidates):
    """Two-way groupings, in the sorted order of their left groups.

    `members` is [cut, category], true where the category goes left, and `left_counts` is [class, cut].
    """

    members: Array
    left_counts: Array

    @property
    def ranks(self) -> Array:
        return self.categories.ranks

    @property
    def is_whole(self) -> bool:
        """Whether every grouping that is allowed is listed, and not only the best."""
        return self.column.is_ordinal or len(self.ranks) < 2 or len(self) + 1 == 2 ** (len(self.ranks) - 1)

    def scored_by(self, measure: Measure) -> Groupings:
        return self.categories.by(measure).groupings_of(self.members, self.is_whole)

    def _cut(self, index: int) -> Cut:
        counted, group, names = self.left_counts[:, index], self.members[index], self.column.categories or ()
        sides = tuple(self.bag.holding(counts.tolist()) for counts in (counted, self.bag.counts - counted))
        here, there = (
            tuple(names[rank] for rank in self.ranks[side].tolist() if rank < len(names)) for side in (group, ~group)
        )
        if self.column.is_ordinal:
            # A value that these rows lack still has its place in the order.
            edge = names.index(here[-1]) + 1 if there else len(names)
            here, there = names[:edge], names[edge:]
        missing: Side | None = None if not self.has_missing else "left" if group[-1] else "right"
        rule = Rule(self.index, None, here, there, missing)
        return Cut(sides, self.settings.measure, rule, is_proved=self.is_proved)

    def _smallest(self) -> Array:
        return smallest(self.costs, lambda places: self.left_counts[:, places], self.bag, self.settings.measure)
