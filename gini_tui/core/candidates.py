"""A candidate table: every cut of one feature, made exact only when it is looked at."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gini_tui.core.arrays import Array
from gini_tui.core.bag import Bag
from gini_tui.core.measures import Measure, Score
from gini_tui.core.search.sweep import shortlist
from gini_tui.core.settings import SplitSettings
from gini_tui.core.split import Cut
from gini_tui.core.table.column import Column


@dataclass(eq=False, repr=False)
class Candidates:
    """`costs` estimates rows × score for each cut, and is infinite for one that is not allowed.

    `is_proved` is false where a better cut may exist than any that was found.
    """

    index: int
    column: Column
    bag: Bag
    settings: SplitSettings
    costs: Array
    has_missing: bool
    is_proved: bool

    @abstractmethod
    def scored_by(self, measure: Measure) -> Candidates:
        """The very same cuts by another measure, whose own best may then not be among them."""

    def left_counts_at(self, places: range) -> Array:
        """[class, cut]: the left sides of some two-way cuts."""
        counts = np.array([self[index].left.counts for index in places], np.intp)
        return counts.reshape(len(places), len(self.bag.counts)).T

    @abstractmethod
    def _cut(self, index: int) -> Cut: ...

    @abstractmethod
    def _smallest(self) -> Array: ...

    def __len__(self) -> int:
        return len(self.costs)

    def __getitem__(self, index: int) -> Cut:
        index = range(len(self))[index]
        if index not in self._seen:
            if len(self._seen) > 2000:
                self._seen.clear()
            self._seen[index] = self._cut(index)
        return self._seen[index]

    def __iter__(self) -> Iterator[Cut]:
        return (self[index] for index in range(len(self)))

    def __repr__(self) -> str:
        return f"<{len(self)} candidates on {self.column.name!r}, best {self.best}>"

    @cached_property
    def smallest(self) -> Array:
        """The places of all the cuts that tie for the smallest score, in order."""
        return self._smallest()

    @property
    def best_index(self) -> int | None:
        """The one that is chosen from among the smallest."""
        return int(self.smallest[0]) if len(self.smallest) else None

    @property
    def best(self) -> Cut | None:
        return None if self.best_index is None else self[self.best_index]

    def is_smallest(self, index: int) -> bool:
        at = self.smallest.searchsorted(index)
        return bool(at < len(self.smallest) and self.smallest[at] == index)

    @cached_property
    def runner_up(self) -> Score | None:
        """The next score above the smallest, which a decimal must tell apart from it."""
        rest = self.costs.copy()
        rest[self.smallest] = np.inf
        close = shortlist(rest, self.bag.size, self.settings.measure)
        nearest: Sequence[int] = close[rest[close].argsort()[:8]].tolist()
        return min((self[index].weighted for index in nearest), default=None)

    @cached_property
    def _seen(self) -> dict[int, Cut]:
        return {}
