"""Counting sorted keys, and the tallies of the two sides of a cut that its cost is made from."""

import numpy as np

from gini_tui.core.arrays import Array
from gini_tui.core.measures import Measure

CODE_BITS = 7
CODE_MASK = 2**CODE_BITS - 1
CACHED_CELLS = 2**15
"""Long arrays are worked through in pieces of about this size, whose temporaries stay in the processor's cache."""
_PLACE_BITS = 24
_IN_ITS_HALF = np.array([0, 1, 2**32])


def class_counts(codes: Array, classes: int, groups: Array, count: int) -> Array:
    """[class, group], for rows that have these class codes and are in these of `count` groups."""
    slots = np.multiply(codes, count, dtype=np.intp)
    slots += groups
    return np.bincount(slots.ravel(), minlength=classes * count).reshape(classes, count)


def running_counts(keys: Array, ends: Array, classes: int) -> Array:
    """[class, lane, end]: how many of a lane's keys up to and including each end are of that class."""
    codes = keys[:, : ends.item(-1) + 1] & CODE_MASK
    if 1 < classes <= 3:
        # The second class is counted in the low half of a word and the third in the high, by one running sum.
        counts = np.empty((classes, len(keys), len(ends)), np.intp)
        both = (codes if classes == 2 else _IN_ITS_HALF.take(codes)).cumsum(axis=1)
        both = both.take(ends, axis=1) if len(ends) < codes.shape[1] else both
        np.subtract(ends + 1, np.bitwise_and(both, 2**32 - 1, out=counts[1]), out=counts[0])
        if classes == 3:
            counts[0] -= np.right_shift(both, 32, out=counts[2])
        return counts
    groups = np.arange(len(keys) * len(ends)).reshape(len(keys), -1)
    if len(ends) < codes.shape[1]:
        lengths = ends + 1
        lengths[1:] -= ends[:-1] + 1
        groups = groups.repeat(lengths, axis=1)
    return class_counts(codes, classes, groups, len(keys) * len(ends)).reshape(classes, len(keys), -1).cumsum(axis=2)


def tally(counts: Array, measure: Measure) -> Array:
    """The tally of each side, from counts whose first axis is the class."""
    tallies: Array = getattr(np, measure.fold).reduce(measure.term(counts))
    return tallies


class ClassByClass:
    """Tallies from a running count of each class. It is asked for its spots in order, a piece at a time."""

    def __init__(self, keys: Array, counts: Array, measure: Measure) -> None:
        self._keys, self._counts, self._up_to, self._measure = keys, counts, counts.cumsum(axis=1), measure
        self._start, self._so_far = 0, counts
        self.cells_at_once = 4 * CACHED_CELLS // len(counts)

    def sides(self, spots: Array, nodes: Array) -> tuple[Array, Array]:
        through = running_counts(self._keys[:, self._start :], spots - self._start, len(self._counts))
        if self._start:
            through += self._so_far
        self._start, self._so_far = spots.item(-1) + 1, through[..., -1:]
        right = self._up_to.take(nodes, axis=1)[:, None] - through
        left = self._counts.take(nodes, axis=1)[:, None] - right
        return tally(left, self._measure), tally(right, self._measure)


class RowByRow:
    """Tallies whose work does not grow with the number of classes.

    A row that is the c-th of its class on a side raises that side's tally by term(c) - term(c - 1), whichever
    class it is. For Gini that is 2c - 1.
    """

    cells_at_once = CACHED_CELLS

    def __init__(self, keys: Array, counts: Array, measure: Measure) -> None:
        rows, alike, sizes = keys.shape[1], counts.ravel().astype(np.int32), counts.sum(axis=0)
        row_numbers = np.arange(rows, dtype=np.int32)
        places = (keys.astype(np.int32, copy=False) & CODE_MASK) << _PLACE_BITS | row_numbers
        places.sort()  # By class, then by node, then by value.
        places &= 2**_PLACE_BITS - 1
        places += np.arange(0, keys.size, rows, dtype=np.int32)[:, None]
        terms, stops = measure.term(np.arange(alike.max() + 1)), alike.cumsum(dtype=np.int32)
        rises = terms[1:] - terms[:-1] if measure.fold == "add" else terms[1:]
        self._up_to, self._from = np.empty((2, *keys.shape), np.int64)
        self._up_to.ravel()[places] = rises[row_numbers - (stops - alike).repeat(alike)]
        self._from.ravel()[places] = rises[(stops - 1).repeat(alike) - row_numbers]
        _fold_in_each_node(self._up_to, sizes, measure)
        _fold_in_each_node(self._from[:, ::-1], sizes[::-1], measure)

    def sides(self, spots: Array, nodes: Array) -> tuple[Array, Array]:
        return self._up_to.take(spots, axis=1), self._from.take(spots + 1, axis=1, mode="clip")


def _fold_in_each_node(rises: Array, sizes: Array, measure: Measure) -> None:
    """Turn each lane into its running sum or maximum, which starts afresh at each node."""
    starts = sizes.cumsum() - sizes
    if measure.fold == "add":
        rises[:, starts[1:]] -= np.add.reduceat(rises[0], starts)[:-1]
        rises.cumsum(axis=1, out=rises)
    else:
        lift = starts.repeat(sizes)  # It puts each node above all before it.
        np.subtract(np.maximum.accumulate(rises + lift, axis=1), lift, out=rises)
