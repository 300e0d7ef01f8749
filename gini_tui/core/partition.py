"""A bag parted into any number of children, and what that scores."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from gini_tui.core.bag import Bag
from gini_tui.core.bits import Bits, entropy
from gini_tui.core.measures import Measure, Score


@dataclass(frozen=True)
class Partition:
    """The children of a split, which all list the same classes."""

    children: tuple[Bag, ...]
    measure: Measure

    @property
    def left(self) -> Bag:
        return self.children[0]

    @property
    def right(self) -> Bag:
        return self.children[-1]

    @property
    def names(self) -> Sequence[str]:
        """What each child is called."""
        count = len(self.children)
        return ("left", "right") if count == 2 else [f"child {number}" for number in range(1, count + 1)]

    @cached_property
    def parent(self) -> Bag:
        return self.left.holding([sum(each) for each in zip(*(bag.counts for bag in self.children), strict=True)])

    @cached_property
    def weighted(self) -> Score:
        """Σ n(child)/n · G(child)."""
        return self.measure.weighted(self.children)

    @property
    def gain(self) -> Score:
        return self.measure.of(self.parent) - self.weighted

    @property
    def split_information(self) -> Bits:
        """The entropy of the children's sizes."""
        return entropy(tuple(bag.size for bag in self.children))

    @cached_property
    def gain_ratio(self) -> Fraction | None:
        """C4.5's information gain over split information. Only entropy has one, and only if two children have rows."""
        gain, information = self.gain, self.split_information
        return gain.over(information) if isinstance(gain, Bits) and information else None

    def leaves(self, min_leaf: int) -> bool:
        """Whether every child keeps at least this many rows."""
        return min(bag.size for bag in self.children) >= min_leaf


def smallest_of(rivals: Sequence[Partition]) -> list[bool]:
    """Which of some splits of one bag have the smallest score."""
    least = min(each.weighted for each in rivals)
    return [each.weighted == least for each in rivals]
