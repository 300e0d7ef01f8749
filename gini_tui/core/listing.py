"""A stretch of a candidate table, worked out a column at a time, as there may be a million rows to print."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gini_tui.core.arrays import Array
from gini_tui.core.candidates import Candidates
from gini_tui.core.measures import Score
from gini_tui.core.numbers import fraction_texts
from gini_tui.core.search.groupings import Multiway
from gini_tui.core.search.sweep import costs
from gini_tui.core.search.tallies import tally

_PAGE = 1000
_FITS_A_MACHINE_WORD = 2**20
"""Up to this many rows, their cube does."""


class Ratios(NamedTuple):
    """Fractions in lowest terms."""

    tops: list[int]
    bottoms: list[int]

    @staticmethod
    def of(tops: Array, bottoms: Array) -> Ratios:
        common = np.gcd(tops, bottoms)
        return Ratios((tops // common).tolist(), (bottoms // common).tolist())

    def texts(self) -> list[str]:
        return fraction_texts(zip(*self, strict=True))


@dataclass(frozen=True, eq=False)
class Listing:
    """The candidates at some consecutive `places`."""

    candidates: Candidates
    places: range

    @cached_property
    def left(self) -> Array:
        """[class, cut]."""
        return self.candidates.left_counts_at(self.places)

    @cached_property
    def right(self) -> Array:
        right: Array = np.array(self.candidates.bag.counts)[:, None] - self.left
        return right

    @cached_property
    def is_allowed(self) -> list[bool]:
        allowed: list[bool] = (self.candidates.costs[self.places.start : self.places.stop] < np.inf).tolist()
        return allowed

    @cached_property
    def is_smallest(self) -> list[bool]:
        smallest, flags = self.candidates.smallest, np.zeros(len(self.places), bool)
        first, stop = smallest.searchsorted([self.places.start, self.places.stop])
        flags[smallest[first:stop] - self.places.start] = True
        return list(flags.tolist())

    @cached_property
    def estimates(self) -> tuple[Array, float]:
        """Each score as a float, and how far off those may be."""
        measure, rows = self.candidates.settings.measure, self.candidates.bag.size
        return costs(*self._tallies, *self._sizes, measure, 1) / rows, measure.slack(rows) / rows + 1e-15

    @cached_property
    def scores(self) -> Ratios | None:
        """None for a measure that has no fractions, and for a cut that has more than two sides."""
        ratio, rows = self.candidates.settings.measure.exact_cost, self.candidates.bag.size
        if not ratio or isinstance(self.candidates, Multiway):
            return None
        kind = np.int64 if rows <= _FITS_A_MACHINE_WORD else object
        sides = zip(self._tallies, self._sizes, strict=True)
        (left, under_left), (right, under_right) = (ratio(each.astype(kind), size.astype(kind)) for each, size in sides)
        return Ratios.of(left * under_right + right * under_left, under_left * under_right * rows)

    @property
    def gains(self) -> Ratios | None:
        parent = self.candidates.settings.measure.of(self.candidates.bag)
        if not (self.scores and isinstance(parent, Fraction)):
            return None
        tops, bottoms = (np.array(each, object) for each in self.scores)
        return Ratios.of(parent.numerator * bottoms - parent.denominator * tops, parent.denominator * bottoms)

    def score(self, at: int) -> Score:
        """The exact score of one row, counted from this listing's first."""
        if self.scores:
            return Fraction(self.scores.tops[at], self.scores.bottoms[at])
        return self.candidates[self.places[at]].weighted

    @cached_property
    def _sizes(self) -> tuple[Array, Array]:
        return self.left.sum(axis=0), self.right.sum(axis=0)

    @cached_property
    def _tallies(self) -> tuple[Array, Array]:
        return tally(self.left, self.candidates.settings.measure), tally(self.right, self.candidates.settings.measure)


def in_pages(candidates: Candidates) -> list[range]:
    """The places of a long table, in stretches that take little memory."""
    places = range(len(candidates))
    return [places[start : start + _PAGE] for start in places[::_PAGE]]
