"""Each numeric feature's best threshold in every node of a level, from one sweep."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gini_tui.core.arrays import Array
from gini_tui.core.bag import Bag
from gini_tui.core.search.sweep import lanes_at_once, sweep
from gini_tui.core.search.tallies import CODE_BITS, CODE_MASK
from gini_tui.core.search.thresholds import MISSING_KEY, row_keys, threshold_cut
from gini_tui.core.settings import SplitSettings
from gini_tui.core.split import Cut, Side
from gini_tui.core.table.table import Table
from gini_tui.core.threads import side_by_side

_NODE_SHIFT = 31
_KEY_MASK = 2**_NODE_SHIFT - 1


class BestThresholds(NamedTuple):
    """[lane, node]: the least cost, how many `rivals` come close to it, and the keys round the first of those."""

    costs: Array
    rivals: Array
    lows: Array
    highs: Array
    has_missing: Array


class Lanes:
    """The numeric features of the rows with these `ids`, as keys: [lane, row]. `texts` are the other features.

    Missing values sort last, which sends them right. A feature that has some gets a second lane, which is turned
    by one rank so that they sort first. The turned lanes come after the others.
    """

    def __init__(self, table: Table, settings: SplitSettings, ids: Array) -> None:
        self.table, self.settings, self.ids = table, settings, ids
        self.texts = [column for column in table.features if not table.columns[column].is_numeric]
        numeric = [column for column in table.features if table.columns[column].is_numeric]
        self.keys, self.straight = row_keys(table, numeric, ids), len(numeric)
        self.twins = (self.keys.max(axis=1, initial=0) >= MISSING_KEY).nonzero()[0]
        self.columns = np.array(numeric + [numeric[lane] for lane in self.twins], np.intp)
        if not numeric:  # A lane of equal values has no cut.
            self.keys, self.straight, self.columns = table.at(table.codes, ids)[None], 1, np.array([table.label])
        if len(self.twins):
            self.keys = np.vstack([self.keys, (self.keys[self.twins] + (1 << CODE_BITS)) & _KEY_MASK])

    def search(
        self, rows: Array, homes: Array, counts: Array, margin: Array, tick: Callable[[], object]
    ) -> BestThresholds:
        """`counts` is [class, node], and `homes` has each row's node. Costs within a node's `margin` are close."""
        in_node, step = homes << _NODE_SHIFT, lanes_at_once(len(rows))

        def best_of_batch(first: int) -> BestThresholds:
            tick()
            keys = self.keys[first : first + step].take(rows, axis=1) | in_node
            keys.sort()
            return self._best_in_each_lane(keys, counts, margin, max(self.straight - first, 0))

        batches = side_by_side(best_of_batch, range(0, len(self.keys), step), len(rows))
        best = batches[0] if len(batches) == 1 else BestThresholds(*map(np.concatenate, zip(*batches, strict=True)))
        if len(self.twins):  # Where nothing is missing, a turned lane would only tie with its twin, and raise a doubt.
            best.costs[self.straight :][~best.has_missing[self.twins]] = np.inf
        return best

    def forget_rows(self) -> None:
        """A tree keeps its searches, and undo keeps many trees, but making a cut exact needs no row."""
        del self.keys, self.ids

    def turns(self, best: BestThresholds) -> Array:
        """[lane, node]: of two tied lanes of one column, the lower threshold is first, then the straight lane."""
        turns: Array = 2 * (best.lows >> CODE_BITS) - (np.arange(len(self.keys)) >= self.straight)[:, None]
        return turns

    def branches(self, best: BestThresholds, chosen: Array, rows: Array, homes: Array) -> Array:
        """1 for each row that is beyond the threshold of the lane that is `chosen` for its node."""
        edges = best.lows[chosen, np.arange(len(chosen))] | CODE_MASK
        keys = self.keys.take((chosen * self.keys.shape[1]).take(homes) + rows)
        taken: Array = (keys > edges.take(homes)).astype(np.intp)
        return taken

    def cut(self, best: BestThresholds, lane: int, node: int, sides: tuple[Bag, ...]) -> Cut:
        """A lane's best threshold in a node, made exact."""
        index, is_turned = self.columns.item(lane), lane >= self.straight
        low, high = ((keys.item(lane, node) >> CODE_BITS) - is_turned for keys in (best.lows, best.highs))
        missing: Side | None = "left" if is_turned else "right" if best.has_missing[lane, node] else None
        return threshold_cut(index, self.table.columns[index], self.settings.measure, sides, low, high, missing)

    def _best_in_each_lane(self, keys: Array, counts: Array, margin: Array, straight: int) -> BestThresholds:
        spots, _, costs, firsts, lengths = sweep(keys, counts, self.settings.measure, self.settings.min_leaf)
        if straight < len(keys):
            # Missing against present is a cut of the straight lane already.
            costs[straight:][(keys[straight:].take(spots, axis=1) & _KEY_MASK) <= CODE_MASK] = np.inf
        least = np.minimum.reduceat(costs, firsts, axis=1)
        close = (costs <= (least + margin).repeat(lengths, axis=1)).ravel().nonzero()[0]
        lanes = np.arange(len(keys))[:, None]
        first_close = close.searchsorted((lanes * len(spots) + firsts).ravel())
        rivals = (np.concatenate([first_close[1:], [len(close)]]) - first_close).reshape(least.shape)
        low = spots.take(close.take(first_close).reshape(least.shape) % len(spots)) + lanes * keys.shape[1]
        lows, highs = keys.take(low) & _KEY_MASK, keys.take(low + 1, mode="clip") & _KEY_MASK
        lasts = keys.take(spots.take(firsts + lengths - 1), axis=1)
        return BestThresholds(least, rivals, lows, highs, (lasts & _KEY_MASK) >= MISSING_KEY)
