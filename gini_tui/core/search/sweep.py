"""The sweep: estimate every cut of sorted rows at once, then decide the smallest exactly.

A row is a key, its rank packed above its class code, so one integer sort puts a
column in order. Several columns are swept together, as the lanes of one array.
"""

from collections.abc import Callable

import numpy as np

from gini_tui.core.arrays import Array
from gini_tui.core.bag import Bag
from gini_tui.core.measures import Measure, Score
from gini_tui.core.table.ranks import piece_of

CODE_BITS = 7
CODE_MASK = 2**CODE_BITS - 1
_PLACE_BITS = 24


def sweep(keys: Array, bag: Bag, measure: Measure, min_leaf: int) -> tuple[Array, Array]:
    """Where each run of equal ranks ends in the flattened lanes, and the cost of a cut there.

    The cost estimates rows × weighted impurity. It is infinite where a side would
    have fewer than `min_leaf` rows, as it always would after a lane's last run.
    """
    rows, flat, totals = keys.shape[1], keys.ravel(), np.array(bag.counts)
    last_of_run = np.empty(flat.size, bool)
    np.greater(flat[1:] ^ flat[:-1], CODE_MASK, out=last_of_run[:-1])
    last_of_run[rows - 1 :: rows] = True
    ends = last_of_run.nonzero()[0]
    is_dense = len(ends) * len(totals) <= 3 * flat.size + 2000
    row_tallies = None if is_dense else _running_tallies(keys, totals, measure)
    estimates, start, before = np.empty(len(ends)), 0, np.zeros((len(totals), 1), np.intp)
    step = piece_of(rows) // (len(totals) if is_dense else 1)
    for first in range(0, len(ends), step):
        some = ends[first : first + step]
        lane = some // rows if len(keys) > 1 else 0
        if row_tallies:
            tallies = row_tallies[0].take(some), row_tallies[1].take(some + 1, mode="clip")
        else:
            left = running_counts(flat[start:], some - start, len(totals))
            left += before
            start, before = some[-1] + 1, left[:, -1:].copy()
            if len(keys) > 1:
                left -= totals[:, None] * lane
            tallies = tally(left, measure), tally(totals[:, None] - left, measure)
        estimates[first : first + step] = costs(*tallies, some + (1 - lane * rows), rows, measure, min_leaf)
    return ends, estimates


def running_counts(keys: Array, ends: Array, classes: int) -> Array:
    """[class, end]: how many of the keys up to and including each end are of that class."""
    keys = keys[: ends[-1] + 1]
    if len(keys) > 2000 + 8 * classes * len(ends):
        # Equal keys stand together, so long runs of them are counted whole.
        is_last = np.append(keys[1:] != keys[:-1], True)
        is_last[ends] = True
        lasts = is_last.nonzero()[0]
        slots = (keys.take(lasts) & CODE_MASK) * len(ends) + ends.searchsorted(lasts)
        counts = np.bincount(slots, np.diff(lasts, prepend=-1), classes * len(ends)).astype(np.intp)
    elif classes == 2:
        seconds = (keys & CODE_MASK).cumsum().take(ends)
        return np.array([ends + 1 - seconds, seconds])
    else:
        slots = np.multiply(keys & CODE_MASK, len(ends), dtype=np.intp)
        lengths = ends + 1
        lengths[1:] -= lengths[:-1].copy()
        slots += np.arange(len(ends)).repeat(lengths) if len(ends) < len(slots) else ends
        counts = np.bincount(slots, minlength=classes * len(ends))
    return counts.reshape(classes, -1).cumsum(axis=1)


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


def _running_tallies(keys: Array, totals: Array, measure: Measure) -> tuple[Array, Array]:
    """The tallies up to and from each row, found a row at a time, so that the work does not grow with the classes.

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
    return left, right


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
