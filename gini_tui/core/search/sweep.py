"""The sweep: estimate every cut of sorted rows at once, then decide the smallest exactly.

A row is a key, its rank packed above its class code, so one integer sort puts a column in order. Several
columns are swept together, as the lanes of one array. So are several nodes, which follow each other in every lane.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gini_tui.core.arrays import Array
from gini_tui.core.bag import Bag
from gini_tui.core.measures import Measure, Score
from gini_tui.core.search.tallies import CACHED_CELLS, CODE_MASK, ClassByClass, RowByRow, tally
from gini_tui.core.threads import keep_freed_memory

_ONLY_NODE = np.zeros(1, np.intp)


class Sweep(NamedTuple):
    """The cuts after the rows at `spots`, which are those where the value changes in some lane.

    `is_cut` is [lane, spot], and says in which. `costs` is too: it estimates rows × weighted impurity, and is
    infinite where there is no cut or a side has too few rows, as after a node's last row. `firsts` has each node's
    first spot, and `lengths` its number of spots.
    """

    spots: Array
    is_cut: Array
    costs: Array
    firsts: Array
    lengths: Array


def lanes_at_once(rows: int) -> int:
    return max(1, CACHED_CELLS // max(rows, 1))


def sweep(keys: Array, counts: Array, measure: Measure, min_leaf: int) -> Sweep:
    """`keys` is [lane, row], sorted within each node, and `counts` is [class, node]."""
    if keys.size > CACHED_CELLS // 8:
        keep_freed_memory()
    is_cut = np.empty(keys.shape, bool)
    np.greater(keys[:, 1:] ^ keys[:, :-1], CODE_MASK, out=is_cut[:, :-1])
    is_cut[:, -1] = True
    spots = np.logical_or.reduce(is_cut).nonzero()[0]
    is_cut = is_cut.take(spots, axis=1) if len(spots) < keys.shape[1] else is_cut
    sizes = np.add.reduce(counts)
    lasts = sizes.cumsum() - 1
    firsts = spots.searchsorted(lasts - sizes, "right")
    lengths = spots.searchsorted(lasts, "right") - firsts
    has_many_classes = len(counts) * is_cut.size > 4 * keys.size + 4000
    tallier = (RowByRow if has_many_classes else ClassByClass)(keys, counts, measure)
    nodes = np.arange(len(sizes)).repeat(lengths) if len(sizes) > 1 else None
    estimates, step = np.empty(is_cut.shape), max(tallier.cells_at_once // len(keys), 1)
    for first in range(0, len(spots), step):
        piece = slice(first, first + step)
        some, node = spots[piece], _ONLY_NODE if nodes is None else nodes[piece]
        right_size = np.subtract(lasts.take(node), some, dtype=float)
        left_size = sizes.take(node) - right_size
        estimates[:, piece] = costs(*tallier.sides(some, node), left_size, right_size, measure, min_leaf)
    if len(keys) > 1:
        np.putmask(estimates, ~is_cut, np.inf)
    return Sweep(spots, is_cut, estimates, firsts, lengths)


def costs(left: Array, right: Array, left_size: Array, right_size: Array, measure: Measure, min_leaf: int) -> Array:
    """The cost of each cut, from the tallies and the sizes of its sides."""
    total = measure.cost(left, left_size)
    total += measure.cost(right, np.maximum(right_size, 1))
    total[..., (np.minimum(left_size, right_size) < min_leaf).nonzero()[0]] = np.inf
    return total


def costs_of_counts(left: Array, right: Array, measure: Measure, min_leaf: int) -> Array:
    """The same, from the [class, cut] counts of the sides."""
    return costs(tally(left, measure), tally(right, measure), left.sum(axis=0), right.sum(axis=0), measure, min_leaf)


def shortlist(estimates: Array, rows: int, measure: Measure) -> Array:
    """The places of all the estimates that rounding leaves in the running for smallest."""
    least = np.minimum.reduce(estimates, initial=np.inf)
    bound = least + 2 * measure.slack(rows) if least < np.inf else -1
    places: Array = (estimates <= bound).nonzero()[0]
    return places


def smallest(estimates: Array, left_counts: Callable[[Array], Array], bag: Bag, measure: Measure) -> Array:
    """The places of the cuts whose exact score is the smallest. Floats only shortlist."""
    places = shortlist(estimates, bag.size, measure)
    if len(places) < 2 or bag.size <= measure.sure_up_to:
        return places
    left, totals = left_counts(places), np.array(bag.counts)[:, None]
    # A side mixed just like its parent gains nothing. There may be a million of those.
    gaining = (left * bag.size != totals * left.sum(axis=0)).any(axis=0)
    if not gaining.any():
        return places
    left = left[:, gaining]
    sides = zip(left.T.tolist(), (totals - left).T.tolist(), strict=True)
    scores: list[Score] = [measure.weighted([bag.holding(side) for side in pair]) for pair in sides]
    least = min(scores)
    tied: Array = places[gaining][[score == least for score in scores]]
    return tied
