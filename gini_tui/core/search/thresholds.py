"""The candidates of a numeric feature: the midpoints between its adjacent distinct values."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property

import numpy as np

from gini_tui.core.arrays import Array
from gini_tui.core.bag import Bag
from gini_tui.core.candidates import Candidates
from gini_tui.core.measures import Measure
from gini_tui.core.search.sweep import smallest, sweep
from gini_tui.core.search.tallies import CODE_BITS, CODE_MASK, running_counts
from gini_tui.core.settings import SplitSettings
from gini_tui.core.split import Cut, Rule, Side
from gini_tui.core.table.column import Column
from gini_tui.core.table.ranks import MISSING
from gini_tui.core.table.table import Table

MISSING_KEY = MISSING << CODE_BITS
_BLOCK = 1024


@dataclass(eq=False, repr=False)
class Thresholds(Candidates):
    """`keys` are the rows in order, missing last, and `ends` the last of them left of each cut.

    With missing values, `placed` has the costs of sending them right, then of sending them left.
    They take the better side, unless `sides` says for each cut whether they go left.
    """

    keys: Array
    ends: Array
    placed: Array
    sides: Array | None = None

    def after(self, position: int) -> int:
        """The first cut after this position in the sorted rows, or else the last cut."""
        return min(int(self.ends.searchsorted(position)), len(self) - 1)

    def value_at(self, position: int) -> Fraction:
        return self.column.value(int(self.keys[position]) >> CODE_BITS)

    def threshold_at(self, index: int) -> Fraction | None:
        """A cut's threshold, without the work of making its bags."""
        end = int(self.ends[index])
        return (self.value_at(end) + self.value_at(end + 1)) / 2 if index < self.midpoints else None

    @property
    def midpoints(self) -> int:
        """How many cuts have a threshold: all but the one that parts present from missing."""
        return max(len(self) - self.has_missing, 0)

    def counts_through(self, ends: Array) -> Array:
        """[class, end]: the counts of the sorted rows up to and including each of these places."""
        return running_counts(self.keys[None], ends, len(self.bag.counts))[:, 0]

    def values_around(self, places: range) -> list[Decimal]:
        """The values in order that these cuts' thresholds stand between."""
        ends = self.ends[places.start : min(places.stop, self.midpoints)]
        return self.column.decimals(self.keys.take(np.append(ends, ends[-1:] + 1)) >> CODE_BITS)

    def left_counts_at(self, places: range) -> Array:
        ends = self.ends[places.start : places.stop]
        if not len(ends) or ends[-1] - ends[0] > _BLOCK * len(ends):
            return super().left_counts_at(places)
        left = running_counts(self.keys[None, ends[0] :], ends - ends[0], len(self.bag.counts))[:, 0]
        left += (self._counts_at(ends.item(0)) - left[:, 0])[:, None]
        return left + np.outer(self._missing_counts, self.sends_missing_left(places)) if self.has_missing else left

    def sends_missing_left(self, places: range) -> Array:
        """For each cut. The estimates tell, unless they are too near."""
        if self.sides is not None:
            return self.sides[places.start : places.stop]
        right, left = self.placed.reshape(2, -1)[:, places.start : places.stop]
        measure, rows = self.settings.measure, self.bag.size
        is_left: Array = left + 2 * measure.slack(rows) < right
        is_near = ~is_left & (left <= right + 2 * measure.slack(rows))
        for at in (is_near & ((rows > measure.sure_up_to) | (right == np.inf))).nonzero()[0].tolist():
            is_left[at] = self[places[at]].rule.missing == "left"
        return is_left

    def scored_by(self, measure: Measure) -> Thresholds:
        settings = self.settings._replace(measure=measure)
        (free,) = thresholds({self.index: self.column}, self.keys[None], self.bag, settings)
        if not self.has_missing or not len(self):
            return free
        sides = self.sends_missing_left(range(len(self)))
        placed = np.where(np.append(~sides, sides), free.placed, np.inf)
        bound = replace(free, costs=placed.reshape(2, -1).min(axis=0), placed=placed, sides=sides)
        bound.is_proved = not (bound.best and free.best) or bound.best.weighted == free.best.weighted
        return bound

    def _cut(self, index: int) -> Cut:
        end = int(self.ends[index])
        left = self._counts_at(end)
        cut = self._parting(left, end, "right" if self.has_missing else None)
        if not self.has_missing or index == self.midpoints:
            return cut
        other = self._parting(left + self._missing_counts, end, "left")
        if self.sides is not None:
            return other if self.sides[index] else cut
        return min(cut, other, key=lambda each: (not each.leaves(self.settings.min_leaf), each.weighted))

    def _parting(self, left: Array, end: int, missing: Side | None) -> Cut:
        counts = left.tolist()
        right = [total - count for total, count in zip(self.bag.counts, counts, strict=True)]
        sides = self.bag.holding(counts), self.bag.holding(right)
        low, high = self.keys.item(end) >> CODE_BITS, self.keys.item(end + 1) >> CODE_BITS
        return threshold_cut(self.index, self.column, self.settings.measure, sides, low, high, missing)

    def _smallest(self) -> Array:
        places = smallest(self.placed, self._left_counts, self.bag, self.settings.measure)
        # Asked for no counts, np.unique loads numpy.ma, which takes 20 ms.
        return np.unique(places % len(self), return_counts=True)[0] if self.has_missing and len(places) else places

    def _left_counts(self, places: Array) -> Array:
        cuts, inverse = np.unique(places % len(self), return_inverse=True)
        left: Array = self.counts_through(self.ends[cuts])[:, inverse]
        if self.has_missing:
            left += self._missing_counts[:, None] * (places >= len(self))
        return left

    def _counts_at(self, end: int) -> Array:
        """Class counts of the rows up to this one, without counting from the top each time."""
        block = end // _BLOCK if self._seen else 0
        counts = np.bincount(self.keys[block * _BLOCK : end + 1] & CODE_MASK, minlength=len(self.bag.counts))
        return counts + self._block_counts[:, block - 1] if block else counts

    @cached_property
    def _block_counts(self) -> Array:
        return self.counts_through(np.arange(_BLOCK - 1, len(self.keys), _BLOCK))

    @cached_property
    def _missing_counts(self) -> Array:
        return np.bincount(self.keys[self.ends[-1] + 1 :] & CODE_MASK, minlength=len(self.bag.counts))


def threshold_cut(
    index: int, column: Column, measure: Measure, sides: tuple[Bag, ...], low: int, high: int, missing: Side | None
) -> Cut:
    """The cut between two ranks of the column at `index`. Against missing values it has no threshold."""
    if high == MISSING:
        return Cut(sides, measure, Rule(index, missing=missing), None, column.notation)
    between = column.value(low), column.value(high)
    return Cut(sides, measure, Rule(index, (between[0] + between[1]) / 2, missing=missing), between, column.notation)


def row_keys(table: Table, columns: Sequence[int], rows: Array) -> Array:
    """[column, row]: each row's rank and class as one number, not yet in order."""
    keys = np.empty((len(columns), len(rows)), np.int32)
    for lane, column in zip(keys, columns, strict=True):
        np.left_shift(table.at(table.columns[column].ranks, rows), CODE_BITS, out=lane)
    keys |= table.at(table.codes, rows)
    return keys


def thresholds(columns: Mapping[int, Column], keys: Array, bag: Bag, settings: SplitSettings) -> list[Thresholds]:
    """The candidates of several columns, from one sweep of their sorted keys.

    Missing rows sort last, which sends them right. To try them on the left, a column
    gets a second lane that starts with them.
    """
    rows = keys.shape[1]
    if not rows:
        none = np.empty(0, np.intp)
        return [
            Thresholds(index, columns[index], bag, settings, none * 1.0, False, True, none, none, none * 1.0)
            for index in columns
        ]
    with_missing = [lane for lane, key in enumerate(keys[:, -1].tolist()) if key >= MISSING_KEY]
    missing_left = {}
    if with_missing:
        turned = np.array([np.roll(keys[lane], -int(keys[lane].searchsorted(MISSING_KEY))) for lane in with_missing])
        missing_left = {lane: own[1] for lane, own in zip(with_missing, _each_lane(turned, bag, settings), strict=True)}
        del turned
    found = []
    for lane, (index, (ends, costs)) in enumerate(zip(columns, _each_lane(keys, bag, settings), strict=True)):
        least = placed = costs[:-1]
        if has_missing := lane in missing_left:
            others = missing_left[lane][1:]
            least, placed = np.minimum(placed, others), np.concatenate([placed, others])
        column = columns[index]
        found.append(Thresholds(index, column, bag, settings, least, has_missing, True, keys[lane], ends[:-1], placed))
    return found


def _each_lane(keys: Array, bag: Bag, settings: SplitSettings) -> list[tuple[Array, Array]]:
    """Where each lane's own runs of equal values end, and the costs there."""
    spots, is_cut, costs, _, _ = sweep(keys, np.array(bag.counts)[:, None], settings.measure, settings.min_leaf)
    if len(keys) == 1:
        return [(spots, costs[0])]
    return [(spots.compress(own), row.compress(own)) for own, row in zip(is_cut, costs, strict=True)]
