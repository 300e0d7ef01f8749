"""Which scores are covered, until the student has made a prediction."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field


@dataclass
class Covers:
    """A table of scores is known by any value that tells it from the others."""

    are_on: bool = False
    _lifted: set[Hashable] = field(default_factory=set)

    def switch(self) -> None:
        self.are_on, self._lifted = not self.are_on, set()

    def hide(self, scores: Hashable) -> bool:
        return self.are_on and scores not in self._lifted

    def lift(self, scores: Hashable) -> None:
        self._lifted.add(scores)
