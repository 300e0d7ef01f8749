"""The best threshold of every node in one level of a tree, from one sweep."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gini_tui.core.arrays import Array
from gini_tui.core.bag import Bag
from gini_tui.core.nodes import LEAF
from gini_tui.core.search.sweep import lanes_at_once, sweep
from gini_tui.core.search.tallies import CODE_BITS, CODE_MASK
from gini_tui.core.search.thresholds import MISSING_KEY, row_keys, threshold_cut
from gini_tui.core.settings import SplitSettings
from gini_tui.core.split import Cut, Side
from gini_tui.core.table.table import Table
from gini_tui.core.threads import side_by_side

_NODE_SHIFT = 31
_KEY_MASK = 2**_NODE_SHIFT - 1


class _LaneBest(NamedTuple):
    """[lane, node]: the least cost, how many cuts come close to it, and the keys round the first of those."""

    costs: Array
    rivals: Array
    lows: Array
    highs: Array
    has_missing: Array


class Lanes:
    """The numeric features of some rows, as keys: [lane, row].

    Missing values sort last, which sends them right. A feature that has some gets a second lane, which is turned
    by one rank so that they sort first. The turned lanes come after the others.
    """

    def __init__(self, table: Table, settings: SplitSettings, ids: Array) -> None:
        self.table, self.settings = table, settings
        numeric = [column for column in table.features if table.columns[column].is_numeric]
        self.keys, self.straight = row_keys(table, numeric, ids), len(numeric)
        self.twins = (self.keys.max(axis=1, initial=0) >= MISSING_KEY).nonzero()[0]
        self.columns = np.array(numeric + [numeric[lane] for lane in self.twins], np.intp)
        if not numeric:  # A lane of equal values has no cut.
            self.keys, self.straight, self.columns = table.at(table.codes, ids)[None], 1, np.array([table.label])
        if len(self.twins):
            self.keys = np.vstack([self.keys, self.keys[self.twins] + (1 << CODE_BITS) & _KEY_MASK])

    def search(self, rows: Array, homes: Array, counts: Array, tick: Callable[[], object]) -> Found:
        """The best thresholds of nodes with these [class, node] counts. `homes` has the node of each of the rows."""
        measure, sizes, in_node = self.settings.measure, np.add.reduce(counts), homes << _NODE_SHIFT
        margin, step = 2 * measure.slack(sizes), lanes_at_once(len(rows))  # Two estimates of one score are this near.

        def best_of_batch(first: int) -> _LaneBest:
            tick()
            keys = self.keys[first : first + step].take(rows, axis=1) | in_node
            keys.sort()
            return self._best_in_each_lane(keys, counts, margin, max(self.straight - first, 0))

        batches = side_by_side(best_of_batch, range(0, len(self.keys), step), len(rows))
        best = batches[0] if len(batches) == 1 else _LaneBest(*map(np.concatenate, zip(*batches, strict=True)))
        if len(self.twins):
            best.costs[self.straight :][~best.has_missing[self.twins]] = np.inf
        is_close = (best.costs <= np.minimum.reduce(best.costs) + margin) & (best.costs < np.inf)
        is_sure = (sizes <= measure.sure_up_to) | (np.add.reduce(best.rivals * is_close) < 2)
        return Found(self, is_close, is_sure, self._winners(is_close, best.lows), *best[2:])

    def _best_in_each_lane(self, keys: Array, counts: Array, margin: Array, straight: int) -> _LaneBest:
        spots, _, costs, firsts, lengths = sweep(keys, counts, self.settings.measure, self.settings.min_leaf)
        if straight < len(keys):
            # Missing against present is a cut of the straight lane already.
            costs[straight:][keys[straight:].take(spots, axis=1) & _KEY_MASK <= CODE_MASK] = np.inf
        least = np.minimum.reduceat(costs, firsts, axis=1)
        close = (costs <= (least + margin).repeat(lengths, axis=1)).ravel().nonzero()[0]
        lanes = np.arange(len(keys))[:, None]
        first_close = close.searchsorted((lanes * len(spots) + firsts).ravel())
        rivals = (np.concatenate([first_close[1:], [len(close)]]) - first_close).reshape(least.shape)
        low = spots.take(close.take(first_close).reshape(least.shape) % len(spots)) + lanes * keys.shape[1]
        lows, highs = keys.take(low) & _KEY_MASK, keys.take(low + 1, mode="clip") & _KEY_MASK
        lasts = keys.take(spots.take(firsts + lengths - 1), axis=1)
        return _LaneBest(least, rivals, lows, highs, lasts & _KEY_MASK >= MISSING_KEY)

    def _winners(self, is_close: Array, lows: Array) -> Array:
        """On a tie the first column wins, then the lowest threshold, then missing values to the right."""
        turns: Array = ~is_close
        if len(self.twins):
            thresholds = 2 * (lows >> CODE_BITS) - (np.arange(len(lows)) >= self.straight)[:, None]
            turns = np.where(is_close, (self.columns[:, None] << 32) + thresholds, 2**62)
        winners: Array = turns.argmin(axis=0)
        return winners


class Found(NamedTuple):
    """Each lane's best threshold in each node: it stands between the keys `lows` and `highs`.

    A lane `is_close` if its estimate is in the running for its node's smallest. Where the node `is_sure`,
    those lanes tie exactly, and `winners` has the one that is chosen.
    """

    lanes: Lanes
    is_close: Array
    is_sure: Array
    winners: Array
    lows: Array
    highs: Array
    has_missing: Array

    def close_columns(self, node: int) -> tuple[int, ...]:
        return tuple(sorted(set(self.lanes.columns[self.is_close[:, node]].tolist())))

    def columns(self) -> Array:
        """The winning column of each node, or LEAF."""
        return np.where(self.is_close.any(axis=0), self.lanes.columns.take(self.winners), LEAF)

    def goes_right(self, rows: Array, homes: Array) -> Array:
        """1 for each row that is beyond the winning threshold of its node."""
        edges = self.lows[self.winners, np.arange(len(self.winners))] | CODE_MASK
        keys = self.lanes.keys.take((self.winners * self.lanes.keys.shape[1]).take(homes) + rows)
        taken: Array = (keys > edges.take(homes)).astype(np.intp)
        return taken

    def cut(self, node: int, sides: tuple[Bag, ...]) -> Cut:
        """A node's winning threshold, made exact."""
        lanes, lane = self.lanes, self.winners.item(node)
        is_turned = lane >= lanes.straight
        low, high = ((keys.item(lane, node) >> CODE_BITS) - is_turned for keys in (self.lows, self.highs))
        missing: Side | None = "left" if is_turned else "right" if self.has_missing[lane, node] else None
        index = lanes.columns.item(lane)
        return threshold_cut(index, lanes.table.columns[index], lanes.settings.measure, sides, low, high, missing)
