"""The measures of impurity. Each is one definition that the bag, the sweep and the tree all use."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, TypeAlias

from gini_tui.core.arrays import Array
from gini_tui.core.bag import Bag
from gini_tui.core.bits import Bits, entropy
from gini_tui.core.errors import InputError
from gini_tui.core.limits import MAX_ROWS
from gini_tui.core.wording import quoted

Score: TypeAlias = Fraction | Bits


@dataclass(frozen=True, eq=False)
class Measure:
    """An exact formula, and the same formula in a form that runs over arrays.

    A side's tally is `term` of each class count, folded over the classes. Its `cost`,
    from the tally and the side's size, estimates size × impurity, and `exact_cost` is that as a fraction.
    The estimates for a cut of n rows are off by less than `slack(n)`. Up to `sure_up_to` rows, two costs that
    differ at all differ by over four times that, so the estimates alone tell which cuts tie.
    """

    name: str
    title: str
    noun: str
    symbol: str
    of: Callable[[Bag], Score]
    term: Callable[[Array], Array]
    fold: Literal["add", "maximum"]
    cost: Callable[[Array, Array], Array]
    exact_cost: Callable[[Array, Array], tuple[Array, Array]] | None
    slack: Callable[[Any], Any]
    sure_up_to: int

    def weighted(self, bags: Sequence[Bag]) -> Score:
        """The impurity of several bags, each counted by its share of the balls."""
        size = sum(bag.size for bag in bags)
        # Many children are mostly alike, and adding exact values is slow.
        alike = Counter(bag.counts for bag in bags if bag.size)
        parts = [
            self.of(bags[0].holding(counts)) * Fraction(times * sum(counts), size) for counts, times in alike.items()
        ]
        return sum(parts[1:], parts[0])

    def __reduce__(self) -> tuple[Callable[[str], Measure], tuple[str]]:
        return measure_named, (self.name,)


SURE_OF_ANY_PARTING = 12
"""`sure_up_to` for any measure and any number of children. A test tries every parting."""
_UNIT = 2**34


def _count_log_count(counts: Array) -> Array:
    """c · log2 c in fixed point, so that running sums of it gather no rounding error."""
    import numpy as np  # here, because a bag alone must not wait for NumPy

    if counts.dtype.kind == "i" and counts.size > 2000 and (most := counts.max()) < counts.size // 4:
        return _count_log_count(np.arange(most + 1)).take(counts)
    fixed: Array = (np.log2(np.maximum(counts, 1)) * counts * _UNIT).astype(np.int64)
    return fixed


GINI = Measure(
    name="gini",
    title="Gini",
    noun="Gini impurity",
    symbol="G",
    of=lambda bag: bag.impurity,
    term=lambda counts: counts * counts,
    fold="add",
    cost=lambda tally, size: size - tally / size,
    exact_cost=lambda tally, size: (size * size - tally, size),
    slack=lambda rows: 2e-15 * rows,
    sure_up_to=1000,  # A cost's denominator is at most n²/4, so two differ by at least 16/n⁴.
)
ENTROPY = Measure(
    name="entropy",
    title="entropy",
    noun="entropy",
    symbol="H",
    of=lambda bag: entropy(bag.counts),
    term=_count_log_count,
    fold="add",
    cost=lambda tally, size: (_count_log_count(size) - tally) / _UNIT,
    exact_cost=None,
    slack=lambda rows: 4e-14 * rows + 1e-7,
    sure_up_to=SURE_OF_ANY_PARTING,
)
ERROR = Measure(
    name="error",
    title="error",
    noun="error rate",
    symbol="E",
    of=lambda bag: 1 - max(bag.shares),
    term=lambda counts: counts,
    fold="maximum",
    cost=lambda tally, size: size - tally * 1.0,
    exact_cost=lambda tally, size: (size - tally, size // size),
    slack=lambda rows: 0 * rows,
    sure_up_to=MAX_ROWS,
)
MEASURES = (GINI, ENTROPY, ERROR)


def measure_named(name: str) -> Measure:
    for measure in MEASURES:
        if measure.name == name:
            return measure
    raise InputError(f"There is no measure {quoted(name)}. Choose gini, entropy or error.")
