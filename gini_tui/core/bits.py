"""Entropy as an exact value, so that cuts which are mathematically equal always tie."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache, total_ordering

_BITS = 160


@lru_cache(8192)
def _scaled_log2(n: int, bits: int) -> int:
    """log2(n) × 2^bits, to within 2."""
    digits = Context(prec=bits // 3 + 6)
    return int(digits.multiply(digits.divide(digits.ln(n), _ln_two(digits.prec)), 2**bits))


@lru_cache
def _ln_two(digits: int) -> Decimal:
    return Context(prec=digits).ln(2)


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
        scaled, error = self._scaled(_BITS)
        if (scaled - error) >> _BITS == (scaled + error) >> _BITS:
            return scaled >> _BITS
        bits = _BITS + error.bit_length()
        nearest = (self._scaled(bits)[0] + (1 << bits - 1)) >> bits
        return nearest - ((self - nearest).sign() < 0)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Bits | Fraction | int) and (self - other).sign() == 0

    def __lt__(self, other: Bits | Fraction | int) -> bool:
        return (self - other).sign() < 0

    def __bool__(self) -> bool:
        return self.sign() != 0

    def __repr__(self) -> str:
        return f"Bits({float(self)})"

    def over(self, other: Bits) -> Fraction:
        """The quotient: exactly if it is a simple fraction, and otherwise to about 30 places."""
        near = Fraction(self._scaled(_BITS)[0], other._scaled(_BITS)[0])
        return simple if self == other * (simple := near.limit_denominator(10**6)) else near

    def sign(self) -> int:
        """-1, 0 or 1. Floats answer only when their error cannot matter."""
        terms = self._float_terms()
        if abs(estimate := math.fsum(terms)) > 1e-14 * sum(map(abs, terms)):
            return 1 if estimate > 0 else -1
        bits = _BITS
        while True:
            scaled, error = self._scaled(bits)
            if abs(scaled) > error:
                return 1 if scaled > 0 else -1
            if bits == _BITS and self._cancels():
                return 0
            bits *= 2

    def _float_terms(self) -> list[float]:
        return [weight / self.divisor * math.log2(n) for n, weight in self.weights.items()]

    def _scaled(self, bits: int) -> tuple[int, int]:
        """The value times 2^bits, and a bound on how far off that is."""
        total = sum(weight * _scaled_log2(n, bits) for n, weight in self.weights.items())
        return total // self.divisor, 2 * sum(map(abs, self.weights.values())) // self.divisor + 2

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
