"""The best cut of every node in one level of a tree, as far as estimates can tell it."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from gini_tui.core.arrays import Array
from gini_tui.core.bag import Bag
from gini_tui.core.measures import SURE_OF_ANY_PARTING
from gini_tui.core.nodes import LEAF
from gini_tui.core.search.level_numbers import Lanes
from gini_tui.core.search.level_texts import BestGroupings
from gini_tui.core.split import Cut

_FEWEST_NODES_FOR_TEXTS = 8
"""A text feature is quicker to search one node at a time in a level of fewer."""


class LevelSearch:
    """A search of the nodes that have these [class, node] counts. `rows` are places in the lanes, and `homes` has
    the node of each. The text features follow the numeric ones as further lanes.

    A lane `is_close` if its estimate is in the running for its node's smallest. Where the node `is_sure`, those
    lanes tie exactly, and the first column among them wins. `columns` has each node's winner, or LEAF.
    """

    def __init__(self, lanes: Lanes, rows: Array, homes: Array, counts: Array, tick: Callable[[], object]) -> None:
        table, settings, sizes = lanes.table, lanes.settings, np.add.reduce(counts)
        margin = 2 * settings.measure.slack(sizes)  # Two estimates of one score are this near.
        self._lanes, self._numbers = lanes, lanes.search(rows, homes, counts, margin, tick)
        self._texts: list[BestGroupings] = []
        costs, rivals, self._columns = self._numbers.costs, self._numbers.rivals, lanes.columns
        if lanes.texts and len(sizes) >= _FEWEST_NODES_FOR_TEXTS:
            ids = lanes.ids.take(rows)
            for index in lanes.texts:
                tick()
                self._texts.append(BestGroupings(table, settings, index, ids, homes, margin))
            costs = np.vstack([costs, *(each.costs for each in self._texts)])
            rivals = np.vstack([rivals, *(each.rivals for each in self._texts)])
            self._columns = np.append(lanes.columns, lanes.texts)
        self.is_close = (costs <= np.minimum.reduce(costs) + margin) & (costs < np.inf)
        sure_up_to = SURE_OF_ANY_PARTING if settings.multiway and lanes.texts else settings.measure.sure_up_to
        self.is_sure = (sizes <= sure_up_to) | (np.add.reduce(rivals * self.is_close) < 2)
        if lanes.texts:
            self.is_sure &= bool(self._texts) and np.all([each.is_searched for each in self._texts], axis=0)
        self._winners = self._first_of_the_close()
        self.columns = np.where(np.logical_or.reduce(self.is_close), self._columns.take(self._winners), LEAF)

    def close_columns(self, node: int) -> tuple[int, ...]:
        return tuple(sorted(set(self._columns[self.is_close[:, node]].tolist())))

    def branches(self, rows: Array, homes: Array) -> tuple[Array, Array]:
        """The branch that each row takes in its node's winning cut, and each node's number of branches."""
        lanes, widths = self._lanes, np.full(len(self._winners), 2)
        taken = lanes.branches(self._numbers, np.minimum(self._winners, len(lanes.keys) - 1), rows, homes)
        for text in self._texts:
            wins = self.columns == text.index
            own = wins.take(homes).nonzero()[0]
            taken[own], widths[wins] = text.branches(lanes.ids.take(rows[own]), homes[own]), text.widths[wins]
        return taken, widths

    def cut(self, node: int, sides: tuple[Bag, ...]) -> Cut:
        """A node's winning cut, made exact. A threshold is told its `sides`."""
        lane = int(self._winners[node])
        if lane < len(self._lanes.columns):
            return self._lanes.cut(self._numbers, lane, node, sides)
        return self._texts[lane - len(self._lanes.columns)].cut(node)

    def _first_of_the_close(self) -> Array:
        turns = ~self.is_close
        if len(self._columns) > self._lanes.straight:  # The lanes are then not in their columns' order.
            turns = np.where(self.is_close, self._columns[:, None] << 32, 2**62)
            turns[: len(self._lanes.keys)] += self._lanes.turns(self._numbers)
        winners: Array = turns.argmin(axis=0)
        return winners
