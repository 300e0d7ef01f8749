"""A text feature's best cut in every node of a level. Nodes with equally many categories are tried together."""

from __future__ import annotations

import numpy as np

from gini_tui.core.arrays import Array
from gini_tui.core.search.grouping_search import MOST_LISTED_IN_FULL, every_group
from gini_tui.core.search.groupings import CategoryCounts, between_neighbours
from gini_tui.core.search.sweep import costs_of_counts
from gini_tui.core.search.tallies import CACHED_CELLS, class_counts, tally
from gini_tui.core.settings import SplitSettings
from gini_tui.core.split import Cut
from gini_tui.core.table.table import Table


class BestGroupings:
    """For each node: the least cost, how many `rivals` come close to it, and how many children the first makes.

    A node with many categories is not `is_searched` here. A pair is a category within a node, and `homes` has the
    node of each of the rows with these `ids`.
    """

    def __init__(
        self, table: Table, settings: SplitSettings, index: int, ids: Array, homes: Array, margin: Array
    ) -> None:
        self.index, self._column, self._settings, self._bag = index, table.columns[index], settings, table.bag
        missing, nodes = self._column.distinct, len(margin)
        self._slots, pair_of_row = np.unique(self._slots_of(ids, homes), return_inverse=True)
        node_of_pair, self._ranks = np.divmod(self._slots, missing + 1)
        self._counts = class_counts(table.codes.take(ids), len(table.bag.counts), pair_of_row, len(self._slots))
        self._firsts = node_of_pair.searchsorted(np.arange(nodes + 1))
        held = self._firsts[1:] - self._firsts[:-1]
        self.costs, self.rivals, self.widths = np.full(nodes, np.inf), np.ones(nodes, np.intp), np.full(nodes, 2)
        self.is_searched = held <= MOST_LISTED_IN_FULL
        self._branches = np.zeros(len(self._slots), np.intp)
        if settings.multiway and not self._column.is_ordinal:
            self._one_branch_each(node_of_pair, held)
        else:
            self._in_two(held, margin)

    def branches(self, ids: Array, homes: Array) -> Array:
        """The branch that each of these rows takes in its node's best cut."""
        taken: Array = self._branches.take(self._slots.searchsorted(self._slots_of(ids, homes)))
        return taken

    def cut(self, node: int) -> Cut:
        """A node's best cut, made exact."""
        pairs = slice(self._firsts[node], self._firsts[node + 1])
        bag, ranks, counts = self._bag, self._ranks[pairs], self._counts[:, pairs]
        own = CategoryCounts(
            self.index, self._column, bag.holding(counts.sum(axis=1).tolist()), self._settings, ranks, counts
        )
        best = own.candidates().best
        assert best
        return best

    def _slots_of(self, ids: Array, homes: Array) -> Array:
        missing = self._column.distinct
        slots: Array = homes * (missing + 1) + np.minimum(self._column.ranks.take(ids), missing)
        return slots

    def _one_branch_each(self, node_of_pair: Array, held: Array) -> None:
        measure, sizes, firsts = self._settings.measure, self._counts.sum(axis=0), self._firsts[:-1]
        is_allowed = self.is_searched & (held > 1) & (np.minimum.reduceat(sizes, firsts) >= self._settings.min_leaf)
        self.costs[is_allowed] = np.add.reduceat(measure.cost(tally(self._counts, measure), sizes), firsts)[is_allowed]
        self.widths, self._branches = held, np.arange(len(sizes)) - firsts.take(node_of_pair)

    def _in_two(self, held: Array, margin: Array) -> None:
        is_ordinal = self._column.is_ordinal
        has_missing = is_ordinal & (self._ranks.take(self._firsts[1:] - 1) == self._column.distinct)
        kinds = np.where(self.is_searched & (held > 1), 2 * held + has_missing, 0)
        for kind in set(kinds.tolist()) - {0}:
            members = between_neighbours(kind // 2, bool(kind % 2)) if is_ordinal else every_group(kind // 2)
            alike, step = (kinds == kind).nonzero()[0], max(CACHED_CELLS // len(members) // len(self._counts), 1)
            for start in range(0, len(alike), step):
                self._try(members, nodes := alike[start : start + step], margin.take(nodes))

    def _try(self, members: Array, nodes: Array, margin: Array) -> None:
        """Score these [cut, category] groupings in each of some nodes."""
        measure, min_leaf, _ = self._settings
        pairs = self._firsts.take(nodes)[:, None] + np.arange(members.shape[1])
        counts = self._counts.take(pairs, axis=1).astype(float)  # Floats multiply quickly, and hold these exactly.
        left, right = ((counts @ side.T.astype(float)).reshape(len(counts), -1) for side in (members, ~members))
        estimates = costs_of_counts(left, right, measure, min_leaf).reshape(len(nodes), -1)
        self.costs[nodes] = least = estimates.min(axis=1)
        is_close = estimates <= (least + margin)[:, None]
        self.rivals[nodes], self._branches[pairs] = is_close.sum(axis=1), ~members[is_close.argmax(axis=1)]
