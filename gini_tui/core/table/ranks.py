"""Each of an array's numbers to its rank among the distinct ones. This is the only sort of values."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from gini_tui.core.arrays import Array

MISSING = 2**24 - 1
"""The rank of a missing value: above every other, and small enough to pack with a class."""

_SAMPLE, _FEW = 2000, 250
_MULTIPLIERS = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0xD6E8FEB86659FD93], np.uint64)


class Ranks(NamedTuple):
    """`holders` has, for each rank, a row that holds its value."""

    ranks: Array
    holders: Array


def piece_of(length: int) -> int:
    """Long arrays are worked through in pieces, whose temporaries stay in the processor's cache.

    The longest get larger pieces, as threads that swap turns at every small one gain nothing.
    """
    return 2**14 if length < 2**18 else 2**16


def in_order(values: Array) -> tuple[Array, Array]:
    """The rows that are not NaN, by value, and whether each has a greater value than the one before."""
    missing = values != values
    # NumPy's fast sorts give up on an array that holds a NaN.
    rows = np.flatnonzero(~missing) if np.count_nonzero(missing) else None
    present = values if rows is None else values.take(rows)
    order = _nearly_in_order(present) if len(present) > 4 * _SAMPLE else present.argsort()
    ordered = present.take(order)
    if len(present) > 4 * _SAMPLE and len(falls := np.flatnonzero(ordered[1:] < ordered[:-1])):
        # A merge sort is quick on what is nearly in order.
        mended = ordered.argsort(kind="stable" if 20 * len(falls) < len(order) else None)
        order, ordered = order.take(mended), ordered.take(mended)
    rises = np.empty(len(order), bool)
    rises[:1] = True
    np.not_equal(ordered[1:], ordered[:-1], out=rises[1:])
    return order if rows is None else rows.take(order), rises


def _nearly_in_order(values: Array) -> Array:
    """Sort each float's leading bits with its row packed below them, which is much quicker than argsort."""
    keys = np.add(values, 0.0, dtype=np.float64).view(np.int64)
    row_mask = 2 ** len(values).bit_length() - 1
    for start in range(0, len(keys), size := piece_of(len(keys))):
        piece = keys[start : start + size]
        piece ^= piece >> 63 & 2**63 - 1  # Negative floats run backwards as integers.
        piece &= ~row_mask
        piece |= np.arange(start, start + len(piece))
    keys.sort()
    keys &= row_mask
    return keys


def from_order(size: int, order: Array, rises: Array) -> Ranks:
    ranks = np.empty(size, np.int32)
    if len(order) < size:
        ranks.fill(MISSING)
    running = rises.astype(np.int32)
    running[:1] = 0
    ranks[order] = running.cumsum(out=running)
    return Ranks(ranks, order.compress(rises).astype(np.int32))


def looked_up(values: Array) -> Ranks | None:
    """The ranks of a long array with few distinct values, with no sort: None if a sample did not show them all."""
    if len(values) < 4 * _SAMPLE or values.itemsize != 8:
        return None
    bits, step = values.view(np.uint64), len(values) // _SAMPLE | 1
    if len(set(bits[:: 4 * step].tolist())) > _FEW:
        return None
    seen, places = np.unique(bits[::step], return_index=True)
    # A table of about the square of their number gives each value a slot of its own.
    shift = 64 - min(2 * len(seen).bit_length() + 2, 16)
    multiplier = next((each for each in _MULTIPLIERS if len(set((seen * each >> shift).tolist())) == len(seen)), None)
    if multiplier is None:
        return None
    few = from_order(len(seen), *in_order(seen.view(values.dtype)))
    bits_of, rank_of = np.full(2 ** (64 - shift), seen[0]), np.empty(2 ** (64 - shift), np.int32)
    bits_of[seen * multiplier >> shift], rank_of[seen * multiplier >> shift] = seen, few.ranks
    ranks = np.empty(len(values), np.int32)
    for start in range(0, len(values), size := piece_of(len(values))):
        piece = bits[start : start + size]
        slots = (piece * multiplier >> shift).view(np.int64)
        if not (bits_of.take(slots) == piece).all():
            return None
        rank_of.take(slots, out=ranks[start : start + size], mode="clip")
    return Ranks(ranks, places[few.holders] * step)
