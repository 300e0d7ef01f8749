"""A bag of balls: a node of a decision tree, and its Gini impurity."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from gini_tui.core.classes import Class, free_name, name_classes
from gini_tui.core.errors import InputError
from gini_tui.core.limits import MAX_CLASSES, MAX_COUNT
from gini_tui.core.wording import quoted


@dataclass(frozen=True)
class Bag:
    """How many balls there are of each class."""

    classes: tuple[Class, ...]
    counts: tuple[int, ...]

    @staticmethod
    def of(*counts: int, **named: int) -> Bag:
        """Bag.of(3, 2) has the classes A and B; Bag.of(red=3, black=2) names them."""
        return Bag.listing([*(("", count) for count in counts), *named.items()])

    @staticmethod
    def listing(entries: Sequence[tuple[str, int]], known: Sequence[Class] = ()) -> Bag:
        """A checked bag of (name, count) pairs. A class with no name takes a free letter."""
        if not 1 <= len(entries) <= MAX_CLASSES:
            raise InputError(f"A bag has from 1 to {MAX_CLASSES} classes.")
        names = [name for name, _ in entries]
        for index, (name, count) in enumerate(entries):
            if not 0 <= count <= MAX_COUNT or count != int(count):
                raise InputError("A count is a whole number from 0 to 10^12.")
            if name and name in names[:index]:
                raise InputError(f"There is already a class called {quoted(name)}.")
            names[index] = name or free_name([*known, *(Class(other, other, 0) for other in names)])
        return Bag(name_classes(tuple(names), tuple(known)), tuple(int(count) for _, count in entries))

    @property
    def size(self) -> int:
        return sum(self.counts)

    @property
    def shares(self) -> tuple[Fraction, ...]:
        """p for each class."""
        size = self._drawable_size()
        return tuple(Fraction(count, size) for count in self.counts)

    @property
    def pairs(self) -> int:
        """The equally likely (truth, guess) pairs of balls."""
        return self.size**2

    @property
    def winning_pairs(self) -> int:
        return sum(count * count for count in self.counts)

    @property
    def losing_pairs(self) -> int:
        return self.pairs - self.winning_pairs

    @property
    def win(self) -> Fraction:
        """The chance that two independent draws match: Σ p²."""
        return Fraction(self.winning_pairs, self._drawable_size() ** 2)

    @property
    def impurity(self) -> Fraction:
        """The chance that they differ: G = 1 - Σ p²."""
        return Fraction(self.losing_pairs, self._drawable_size() ** 2)

    @property
    def most_impurity(self) -> Fraction:
        """G of an even bag with as many classes: 1 - 1/K."""
        return 1 - Fraction(1, len(self.counts))

    @property
    def is_pure(self) -> bool:
        return max(self.counts, default=0) == self.size

    @property
    def majority(self) -> int:
        """The commonest class, the first of them on a tie."""
        return self.counts.index(max(self.counts))

    def area(self, truth: int, guess: int) -> Fraction:
        """The chance of drawing these two classes in this order."""
        return Fraction(self.counts[truth] * self.counts[guess], self._drawable_size() ** 2)

    def loss(self, truth: int) -> Fraction:
        """One class's part of G: p(1 - p)."""
        count, size = self.counts[truth], self._drawable_size()
        return Fraction(count * (size - count), size**2)

    def holding(self, counts: Sequence[int]) -> Bag:
        """The same classes with other counts."""
        return Bag(self.classes, tuple(counts))

    def with_count(self, index: int, count: int) -> Bag:
        entries = self._entries()
        entries[index] = (self.classes[index].name, count)
        return Bag.listing(entries, self.classes)

    def with_class(self, name: str, count: int) -> Bag:
        return Bag.listing([*self._entries(), (name, count)], self.classes)

    def without(self, index: int) -> Bag:
        if len(self.counts) == 1:
            raise InputError("A bag needs at least one class. Add another before you delete this one.")
        entries = self._entries()
        del entries[index]
        return Bag.listing(entries, self.classes)

    def renamed(self, index: int, name: str) -> Bag:
        if not name:
            raise InputError("A class needs a name.")
        entries, known = self._entries(), list(self.classes)
        entries[index] = (name, self.counts[index])
        known[index] = known[index]._replace(name=name)
        return Bag.listing(entries, known)

    def _entries(self) -> list[tuple[str, int]]:
        return [(kind.name, count) for kind, count in zip(self.classes, self.counts, strict=True)]

    def _drawable_size(self) -> int:
        if size := self.size:
            return size
        raise InputError("The bag is empty, so it has no impurity: there is no ball to draw.")

    def __repr__(self) -> str:
        return f"Bag({dict(self._entries())})"
