"""The cells of a candidate table as plain text, a column at a time. The screen and every format share them."""

from __future__ import annotations

from decimal import Decimal
from functools import cached_property
from itertools import pairwise

import numpy as np

from gini_tui.core.arrays import Array
from gini_tui.core.listing import Listing
from gini_tui.core.numbers import all_digits, fraction_texts, halfway_values
from gini_tui.core.search.thresholds import Thresholds
from gini_tui.core.split import Side
from gini_tui.draw.figures import best_word, counts, decimal, with_fraction
from gini_tui.draw.rules import group, halving


class CutTexts(Listing):
    """A listing in words. The cut that parts present from missing has no numbers, and reads as `otherwise`."""

    def between(self, mark: str, otherwise: str) -> list[str]:
        """The two values that each threshold stands between."""
        return self._filled([low + mark + high for low, high in pairwise(self._with_unit(self._values))], otherwise)

    def thresholds(self, otherwise: str) -> list[str]:
        return self._filled(self._thresholds, otherwise)

    def arithmetic(self, otherwise: str) -> list[str]:
        return self._filled(list(map(halving, self._values, self._values[1:], self._thresholds)), otherwise)

    @cached_property
    def threshold_fractions(self) -> list[str]:
        return fraction_texts(map(Decimal.as_integer_ratio, self._midpoints))

    def missing_sides(self) -> list[str]:
        assert isinstance(self.candidates, Thresholds)
        return ["left" if is_left else "right" for is_left in self.candidates.sends_missing_left(self.places).tolist()]

    def groups(self, side: Side, room: int = 9999) -> list[str]:
        return [group(self.candidates[index], side, room) for index in self.places]

    def counts(self, side: Side, apart: str = ", ") -> list[str]:
        by_class = self._side(side).tolist()
        return list(map(counts(["%d"] * len(by_class), apart).__mod__, zip(*by_class, strict=True)))

    def sizes(self, side: Side) -> list[str]:
        return [f"{size:,}" for size in self._side(side).sum(axis=0).tolist()]

    def decimals(self, digits: int) -> list[str]:
        """Each score as `decimal` writes it. Its estimate serves, unless the score may be exact, or round otherwise."""
        estimates, error = self.estimates
        texts, half_a_digit = list(map(f"≈%.{digits}f".__mod__, estimates.tolist())), 0.5 * 10.0**-digits
        may_turn = abs(estimates - np.rint(estimates / half_a_digit) * half_a_digit) <= error
        rounds_to_0_or_1 = np.minimum(estimates, abs(estimates - 1)) < half_a_digit
        for at in (may_turn | rounds_to_0_or_1).nonzero()[0].tolist():
            texts[at] = decimal(self.score(at), digits)
        return texts

    def figures(self, decimals: list[str], room: int = 9999) -> list[str]:
        """The decimals, each after its fraction if there is one and it has room."""
        if not self.scores or not room:
            return decimals
        return [with_fraction(*both, room) for both in zip(self.scores.texts(), decimals, strict=True)]

    def notes(self) -> list[str]:
        best, flags = best_word(self.candidates.is_proved), zip(self.is_smallest, self.is_allowed, strict=True)
        return [best if is_smallest else "" if is_allowed else "too few" for is_smallest, is_allowed in flags]

    def _side(self, side: Side) -> Array:
        return self.left if side == "left" else self.right

    def _filled(self, texts: list[str], otherwise: str) -> list[str]:
        return texts + [otherwise] * (len(self.places) - len(texts))

    def _with_unit(self, numbers: list[str]) -> list[str]:
        unit = self.candidates.column.unit
        return list(map(unit.around, numbers)) if unit.name else numbers

    @cached_property
    def _numbers(self) -> list[Decimal]:
        assert isinstance(self.candidates, Thresholds)
        return self.candidates.values_around(self.places)

    @cached_property
    def _values(self) -> list[str]:
        return all_digits(self._numbers)

    @cached_property
    def _midpoints(self) -> list[Decimal]:
        return halfway_values(self._numbers)

    @cached_property
    def _thresholds(self) -> list[str]:
        if self.candidates.column.notation.in_halves:
            return self.threshold_fractions
        return self._with_unit(all_digits(self._midpoints))
