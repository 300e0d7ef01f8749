"""A candidate table: every cut of one feature, made exact only when it is looked at."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gini_tui.core.bag import Bag
from gini_tui.core.column import Column
from gini_tui.core.cut import Cut
from gini_tui.core.measures import GINI, Array, Measure, Score
from gini_tui.core.sweep import shortlist


class Search(NamedTuple):
    """What a good cut is: low in this measure, with this many rows on each side."""

    measure: Measure = GINI
    min_leaf: int = 1


@dataclass(eq=False, repr=False)
class Candidates:
    """`costs` estimates rows × score for each cut, and is infinite for one that is not allowed.

    `is_proved` is false where a better cut may exist than any that was found.
    """

    index: int
    column: Column
    bag: Bag
    search: Search
    costs: Array
    has_missing: bool
    is_proved: bool

    @abstractmethod
    def _cut(self, place: int) -> Cut: ...

    @abstractmethod
    def _smallest(self) -> Array: ...

    def __len__(self) -> int:
        return len(self.costs)

    def __getitem__(self, place: int) -> Cut:
        place = range(len(self))[place]
        if place not in self._seen:
            if len(self._seen) > 2000:
                self._seen.clear()
            self._seen[place] = self._cut(place)
        return self._seen[place]

    def __iter__(self) -> Iterator[Cut]:
        return (self[place] for place in range(len(self)))

    def __repr__(self) -> str:
        return f"<{len(self)} candidates on {self.column.name!r}, best {self.best}>"

    @cached_property
    def smallest(self) -> Array:
        """The places of all the cuts that tie for the smallest score, in order."""
        return self._smallest()

    @property
    def best_place(self) -> int | None:
        """The one that is chosen from among the smallest."""
        return int(self.smallest[0]) if len(self.smallest) else None

    @property
    def best(self) -> Cut | None:
        return None if self.best_place is None else self[self.best_place]

    def is_smallest(self, place: int) -> bool:
        at = self.smallest.searchsorted(place)
        return bool(at < len(self.smallest) and self.smallest[at] == place)

    @cached_property
    def runner_up(self) -> Score | None:
        """The next score above the smallest, which a decimal must tell apart from it."""
        rest = self.costs.copy()
        rest[self.smallest] = np.inf
        close = shortlist(rest, self.bag.size, self.search.measure)
        nearest: Sequence[int] = close[rest[close].argsort()[:8]].tolist()
        return min((self[place].weighted for place in nearest), default=None)

    @cached_property
    def _seen(self) -> dict[int, Cut]:
        return {}
