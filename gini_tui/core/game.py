"""The guessing game, whose losing rate is the Gini impurity."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass, replace
from enum import IntEnum
from fractions import Fraction
from itertools import accumulate
from random import Random

from gini_tui.core.bag import Bag


class Stage(IntEnum):
    TRUTH_HIDDEN = 1
    GUESSED = 2
    REVEALED = 3


@dataclass(frozen=True)
class Game:
    """The rounds played on one bag. Balls are numbered class by class.

    `record` has (played, lost) after each of the first rounds, and ever more seldom after those.
    """

    bag: Bag
    stage: Stage = Stage.REVEALED
    truth: int = 0
    guess: int = 0
    played: int = 0
    lost: int = 0
    record: tuple[tuple[int, int], ...] = ()

    @property
    def losing_rate(self) -> Fraction:
        return Fraction(self.lost, self.played)

    def class_of(self, ball: int) -> int:
        return bisect_right(list(accumulate(self.bag.counts)), ball)

    def stepped(self, random: Random) -> Game:
        """One move on: hide a truth, draw a guess, or reveal."""
        if self.stage == Stage.REVEALED:
            return replace(self, stage=Stage.TRUTH_HIDDEN, truth=random.randrange(self.bag.size))
        if self.stage == Stage.TRUTH_HIDDEN:
            return replace(self, stage=Stage.GUESSED, guess=random.randrange(self.bag.size))
        lost = self.class_of(self.truth) != self.class_of(self.guess)
        return self._with_results([lost], self.truth, self.guess)

    def after(self, rounds: int, random: Random) -> Game:
        """Many whole rounds on."""
        ends = list(accumulate(self.bag.counts))
        balls = [random.randrange(ends[-1]) for _ in range(2 * rounds)]
        drawn = [bisect_right(ends, ball) for ball in balls]
        results = [truth != guess for truth, guess in zip(drawn[::2], drawn[1::2], strict=True)]
        return self._with_results(results, balls[-2], balls[-1])

    def _with_results(self, losses: list[bool], truth: int, guess: int) -> Game:
        record, played, lost = list(self.record), self.played, self.lost
        for is_lost in losses:
            played, lost = played + 1, lost + is_lost
            if len(record) > 1 and played < 1.04 * record[-2][0]:
                record.pop()
            record.append((played, lost))
        return Game(self.bag, Stage.REVEALED, truth, guess, played, lost, tuple(record))
