"""Entropy as an exact value, so that cuts which are mathematically equal always tie."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping
from decimal import Decimal, localcontext
from fractions import Fraction
from functools import total_ordering


@total_ordering
class Bits:
    """Σ weight · log2(n) / divisor, kept as whole numbers {n: weight}."""

    __slots__ = ("divisor", "weights")

    def __init__(self, weights: Mapping[int, int], divisor: int = 1) -> None:
        self.weights = {n: weight for n, weight in weights.items() if weight and n > 1}
        self.divisor = divisor

    def __add__(self, other: Bits | Fraction | int) -> Bits:
        if not isinstance(other, Bits):
            other = Bits({2: other.numerator}, other.denominator)
        divisor = math.lcm(self.divisor, other.divisor)
        mine, theirs = divisor // self.divisor, divisor // other.divisor
        weights = {n: weight * mine for n, weight in self.weights.items()}
        for n, weight in other.weights.items():
            weights[n] = weights.get(n, 0) + weight * theirs
        return Bits(weights, divisor)

    __radd__ = __add__

    def __mul__(self, factor: Fraction | int) -> Bits:
        weights = {n: weight * factor.numerator for n, weight in self.weights.items()}
        return Bits(weights, self.divisor * factor.denominator)

    def __sub__(self, other: Bits | Fraction | int) -> Bits:
        return self + other * -1

    def __rsub__(self, other: Fraction | int) -> Bits:
        return self * -1 + other

    def __float__(self) -> float:
        return math.fsum(self._float_terms())

    def __floor__(self) -> int:
        with localcontext(prec=120):
            nearest = round(self) if self._float_error() < 0.25 else round(self._decimal())
        return nearest - ((self - nearest).sign() < 0)

    def __round__(self) -> int:
        return round(float(self))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Bits | Fraction | int) and (self - other).sign() == 0

    def __lt__(self, other: Bits | Fraction | int) -> bool:
        return (self - other).sign() < 0

    def __bool__(self) -> bool:
        return self.sign() != 0

    def __repr__(self) -> str:
        return f"Bits({float(self)})"

    def over(self, other: Bits) -> Fraction:
        """The quotient: exactly if it is a simple fraction, and otherwise to 60 digits."""
        with localcontext(prec=60):
            near = Fraction(self._decimal() / other._decimal())
        return simple if self == other * (simple := near.limit_denominator(10**6)) else near

    def sign(self) -> int:
        """-1, 0 or 1. Floats answer only when their error cannot matter."""
        estimate = float(self)
        if abs(estimate) > self._float_error():
            return 1 if estimate > 0 else -1
        if self._cancels():
            return 0
        digits, size = 60, Decimal(sum(map(abs, self._float_terms())))
        while True:
            with localcontext(prec=digits):
                if abs(value := self._decimal()) > size.scaleb(10 - digits):
                    return 1 if value > 0 else -1
            digits *= 2

    def _float_terms(self) -> list[float]:
        return [weight / self.divisor * math.log2(n) for n, weight in self.weights.items()]

    def _float_error(self) -> float:
        return 1e-14 * sum(map(abs, self._float_terms()))

    def _decimal(self) -> Decimal:
        return sum(weight * Decimal(n).ln() for n, weight in self.weights.items()) / Decimal(2).ln() / self.divisor

    def _cancels(self) -> bool:
        """Whether the sum is exactly zero. Logarithms of coprime numbers never cancel."""
        coprime: dict[int, int] = {}
        pending = list(self.weights.items())
        while pending:
            n, weight = pending.pop()
            if n == 1 or not weight:
                continue
            other = next((m for m in coprime if math.gcd(m, n) > 1), None)
            if other is None:
                coprime[n] = weight
            else:
                shared, other_weight = math.gcd(n, other), coprime.pop(other)
                pending += [(shared, weight + other_weight), (n // shared, weight), (other // shared, other_weight)]
        return not coprime


def entropy(counts: tuple[int, ...]) -> Bits:
    """-Σ p log2 p, which is (n log2 n - Σ count log2 count) / n."""
    size = sum(counts)
    weights = Counter({size: size})
    for count in counts:
        weights[count] -= count
    return Bits(weights, size)
