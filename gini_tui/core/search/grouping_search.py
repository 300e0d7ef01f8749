"""Which groupings of a text feature's categories to list: all of a few, and the best of many."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from gini_tui.core.arrays import Array
from gini_tui.core.bag import Bag
from gini_tui.core.search.sweep import costs_of_counts, smallest
from gini_tui.core.settings import SplitSettings

MOST_LISTED_IN_FULL = 12
MOST_TRIED_IN_FULL = 17
"""Sixteen categories, and missing."""
_LISTED = 20
_IMPROVED = 8


@dataclass(frozen=True)
class GroupingSearch:
    """A search over `counts`, which is [class, category]. A group is a flag for each category."""

    counts: Array
    bag: Bag
    settings: SplitSettings

    def listed(self) -> tuple[Array, bool]:
        """[cut, category] in sorted order, and whether the best of all groupings is proved to be among them."""
        categories = self.counts.shape[1]
        if categories <= MOST_LISTED_IN_FULL:
            return every_group(categories), True
        if categories <= MOST_TRIED_IN_FULL:
            return every_group(categories)[np.sort(self._best(_every_sum(self.counts)))], True
        return self._searched()

    def costs(self, left: Array, min_leaf: int = 0) -> Array:
        """The cost of each cut whose left side has a column of `left` for its counts."""
        if not left.size:
            return np.empty(0)
        measure, right = self.settings.measure, np.array(self.bag.counts)[:, None] - left
        least = min_leaf or self.settings.min_leaf
        with np.errstate(invalid="ignore"):  # An empty side divides by zero, and is then barred anyway.
            return costs_of_counts(left, right, measure, least)

    def _best(self, left: Array) -> Array:
        """The places of the few best cuts, those that are exactly smallest first."""
        estimates = self.costs(left)
        estimates[smallest(estimates, lambda places: left[:, places], self.bag, self.settings.measure)] = -1
        close = np.flatnonzero(estimates <= np.partition(estimates, kth := min(_LISTED, len(estimates)) - 1)[kth])
        best: Array = close[estimates[close].argsort(kind="stable")[:_LISTED]]
        return best

    def _searched(self) -> tuple[Array, bool]:
        """Cut along each promising order of the categories, then move categories across while that helps."""
        cuts = []
        for order in self._orders():
            estimates = self.costs(self._running(order))
            cuts.append((estimates.min(), order, int(estimates.argmin())))
        cuts.sort(key=lambda cut: cut[0])
        cost, order, _ = cuts[0]
        running = self._running(order)
        groups = [_first(order, index + 1) for index in self._best(running).tolist()]
        # With two classes, the best cut in order of class share is the best of all (Breiman and others, 1984).
        if np.count_nonzero(self.bag.counts) <= 2 and self._is_smallest_allowed(running):
            return _in_sorted_order(groups), True
        starts = [_first(order, index + 1) for cost, order, index in cuts[:_IMPROVED] if cost < np.inf]
        if cost == np.inf:
            starts = list(_even_enough(self.counts.sum(axis=0), self.settings.min_leaf))
        members = _in_sorted_order([*groups, *map(self._improved, starts)])
        left = self.counts @ members.T
        best = self._best(left)
        sides = [self.bag.holding(side.tolist()) for side in (left[:, best[0]], self.bag.counts - left[:, best[0]])]
        # No grouping beats pure sides, and with no start there is none that the minimum leaf allows.
        return members[np.sort(best)], not starts or all(side.is_pure for side in sides)

    def _is_smallest_allowed(self, left: Array) -> bool:
        """Whether the minimum leaf allows a cut that would be smallest without it."""
        tied = smallest(self.costs(left, 1), lambda places: left[:, places], self.bag, self.settings.measure)
        return bool(np.isfinite(self.costs(left[:, tied])).any())

    def _orders(self) -> Iterator[Array]:
        """The categories by each class's share, and along the first principal component of the shares."""
        sizes = self.counts.sum(axis=0)
        shares = self.counts[np.flatnonzero(self.bag.counts)] / sizes
        if len(shares) <= 2:
            yield shares[0].argsort(kind="stable")
            return
        yield from (share.argsort(kind="stable") for share in shares)
        centred = shares - (shares @ sizes / self.bag.size)[:, None]
        _, axes = np.linalg.eigh(centred * sizes @ centred.T)
        yield (axes[:, -1] @ centred).argsort(kind="stable")

    def _running(self, order: Array) -> Array:
        running: Array = self.counts[:, order[:-1]].cumsum(axis=1)
        return running

    def _improved(self, group: Array) -> Array:
        """The group once no single move lowers its cost. Moves are made many at a time, the most helpful first."""
        group, slack = group.copy(), 2 * self.settings.measure.slack(self.bag.size)
        while True:
            left, moves = (self.counts @ group)[:, None], np.where(group, -self.counts, self.counts)
            order = self.costs(left + moves).argsort(kind="stable")
            after = self.costs(left + moves[:, order].cumsum(axis=1))
            if not after.min() < self.costs(left)[0] - slack:
                return group
            group[order[: after.argmin() + 1]] ^= True


def _every_sum(terms: Array) -> Array:
    """The sums of the columns of every group that has the first column and lacks some other, in sorted order."""
    sums = np.zeros((len(terms), 1), terms.dtype)
    for term in terms.T[:0:-1]:
        sums = np.hstack([sums[:, :1], sums + term[:, None], sums[:, 1:]])
    return np.delete(sums, terms.shape[1] - 1, axis=1) + terms[:, :1]


@cache
def every_group(categories: int) -> Array:
    """[cut, category], true where the category goes left."""
    if categories < 2:
        return np.zeros((0, categories), bool)
    return _every_sum(np.eye(categories, dtype=bool)).T


def _first(order: Array, count: int) -> Array:
    group = np.zeros(len(order), bool)
    group[order[:count]] = True
    return group


def _in_sorted_order(groups: list[Array]) -> Array:
    """Each grouping once, as the group that has the first category."""
    lefts = (group if group[0] else ~group for group in groups)
    by_members = {np.flatnonzero(group).astype(">u4").tobytes(): group for group in lefts}
    return np.array([by_members[members] for members in sorted(by_members)])


def _even_enough(sizes: Array, min_leaf: int) -> Iterator[Array]:
    """A group that leaves `min_leaf` rows on each side, if any does."""
    half = int(sizes.sum()) // 2
    if min_leaf > min(half, sizes.sum() - sizes.max()):
        return
    by_size = defaultdict(list)
    for category, size in enumerate(sizes.tolist()):
        by_size[size].append(category)
    # Bundles of 1, 2, 4... categories of one size can make up any number of them.
    bundles = [
        (size * len(bundle), bundle)
        for size, alike in by_size.items()
        for power in range(len(alike).bit_length())
        for bundle in [alike[2**power - 1 : 2 ** (power + 1) - 1]]
    ]
    reached = [1]  # Bit n says that the bundles so far can make up n rows.
    for size, _ in bundles:
        reached.append((reached[-1] | reached[-1] << size) & (2 << half) - 1)
        if reached[-1] >> min_leaf:
            break
    else:
        return
    rows, group = reached.pop().bit_length() - 1, np.zeros(len(sizes), bool)
    for before, (size, bundle) in reversed(list(zip(reached, bundles, strict=False))):
        if not before >> rows & 1:
            rows, group[bundle] = rows - size, True
    yield group
