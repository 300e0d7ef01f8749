"""The sweep: estimate every cut of sorted rows at once, then decide the smallest exactly.

A row is a key, its rank packed above its class code, so one integer sort puts a
column in order. Several columns are swept together, as the lanes of one array.
"""

from collections.abc import Callable

import numpy as np

from gini_tui.core.bag import Bag
from gini_tui.core.measures import Array, Measure, Score

CODE_BITS = 7
CODE_MASK = 2**CODE_BITS - 1
_PLACE_BITS = 24


def sweep(keys: Array, bag: Bag, measure: Measure, min_leaf: int) -> tuple[Array, Array]:
    """Where each run of equal ranks ends in the flattened lanes, and the cost of a cut there.

    The cost estimates rows × weighted impurity. It is infinite where a side would
    have fewer than `min_leaf` rows, as it always would after a lane's last run.
    """
    rows = keys.shape[1]
    last_of_run = np.ones(keys.shape, bool)
    np.greater(keys[:, 1:] ^ keys[:, :-1], CODE_MASK, out=last_of_run[:, :-1])
    ends = last_of_run.ravel().nonzero()[0]
    lane = ends // rows
    left_size = ends + 1 - lane * rows
    totals = np.array(bag.counts)
    if len(ends) * len(totals) <= 2 * keys.size + 2000:
        left = running_counts(keys.ravel(), ends, len(totals))
        left -= totals[:, None] * lane
        tallies = tally(left, measure), tally(totals[:, None] - left, measure)
    else:
        tallies = _running_tallies(keys, ends, totals, measure)
    return ends, costs(*tallies, left_size, rows, measure, min_leaf)


def running_counts(keys: Array, ends: Array, classes: int) -> Array:
    """[class, end]: how many of the keys up to and including each end are of that class."""
    slots = np.multiply(keys[: ends[-1] + 1] & CODE_MASK, len(ends), dtype=np.intp)
    lengths = ends + 1
    lengths[1:] -= lengths[:-1].copy()
    slots += np.arange(len(ends)).repeat(lengths) if len(ends) < len(slots) else ends
    return np.bincount(slots, minlength=classes * len(ends)).reshape(classes, -1).cumsum(axis=1)


def tally(counts: Array, measure: Measure) -> Array:
    """The tally of each side whose class counts are a column of `counts`."""
    tallies: Array = getattr(np, measure.fold).reduce(measure.term(counts), axis=0)
    return tallies


def costs(left: Array, right: Array, left_size: Array, rows: int, measure: Measure, min_leaf: int) -> Array:
    """The cost of each cut, from the tallies of its sides."""
    right_size = rows - left_size
    too_small = np.minimum(left_size, right_size) < min_leaf
    total = measure.cost(left, left_size)
    total += measure.cost(right, np.maximum(right_size, 1, out=right_size))
    total[too_small] = np.inf
    return total


def _running_tallies(keys: Array, ends: Array, totals: Array, measure: Measure) -> tuple[Array, Array]:
    """The same tallies a row at a time, so that the work does not grow with the classes.

    A row that is the c-th of its class on a side raises that side's tally by
    term(c) - term(c - 1), whichever class it is. For Gini that is 2c - 1.
    """
    rows = keys.shape[1]
    by_class = (keys & CODE_MASK) << _PLACE_BITS | np.arange(rows, dtype=np.int32)
    by_class.sort()
    by_class &= 2**_PLACE_BITS - 1
    places = by_class + np.arange(0, keys.size, rows)[:, None]
    terms = measure.term(np.arange(totals.max() + 1))
    rises = np.diff(terms) if measure.fold == "add" else terms[1:]
    left, right = np.empty(keys.shape, np.int64), np.empty(keys.shape, np.int64)
    left.ravel()[places] = np.concatenate([rises[:total] for total in totals])
    right.ravel()[places] = np.concatenate([rises[:total][::-1] for total in totals])
    accumulate = getattr(np, measure.fold).accumulate
    accumulate(left, axis=1, out=left)
    accumulate(right[:, ::-1], axis=1, out=right[:, ::-1])
    return left.take(ends), right.take(ends + 1, mode="clip")


def shortlist(estimates: Array, rows: int, measure: Measure) -> Array:
    """The places of all the estimates that rounding leaves in the running for smallest."""
    least = np.minimum.reduce(estimates, initial=np.inf)
    bound = least + 2 * measure.slack(rows) if least < np.inf else -1
    places: Array = (estimates <= bound).nonzero()[0]
    return places


def smallest(estimates: Array, left_counts: Callable[[Array], Array], bag: Bag, measure: Measure) -> Array:
    """The places of the cuts whose exact score is the smallest. Floats only shortlist."""
    places = shortlist(estimates, bag.size, measure)
    if len(places) < 2 or not measure.slack(bag.size):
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
