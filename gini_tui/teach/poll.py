"""One question put to a class: who answered what in each round, and how much has been revealed."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import NamedTuple

from gini_tui.teach.question import Question, Verdict


class Stage(IntEnum):
    ANSWERING = 0
    ANSWERS = 1
    WORKING = 2


class Bar(NamedTuple):
    """One answer, however it was spelled, and how many students gave it in each round."""

    value: str
    right: bool
    mistake: str
    students: tuple[int, ...]


@dataclass(frozen=True)
class Poll:
    """`votes` has each student's last answer in this round, and `before` those of the round before."""

    asked: Question
    round: int = 1
    stage: Stage = Stage.ANSWERING
    votes: Mapping[int, Verdict] = field(default_factory=dict)
    before: Mapping[int, Verdict] = field(default_factory=dict)

    def with_vote(self, student: int, verdict: Verdict) -> Poll:
        return replace(self, votes={**self.votes, student: verdict})

    def again(self) -> Poll:
        """A new round. One that nobody answered is only opened again."""
        if not self.votes:
            return replace(self, stage=Stage.ANSWERING)
        return Poll(self.asked, self.round + 1, before=self.votes)

    def bars(self) -> list[Bar]:
        """The commonest first. The right answer is there even if nobody gave it."""
        rounds = [self.before, self.votes] if self.before else [self.votes]
        tallies = [Counter((each.value, each.right) for each in votes.values()) for votes in rounds]
        mistakes: dict[tuple[str, bool], Counter[str]] = defaultdict(Counter)
        for each in (*self.before.values(), *self.votes.values()):
            mistakes[each.value, each.right][each.mistake] += 1
        bars = [
            Bar(*answer, named.most_common(1)[0][0], tuple(tally[answer] for tally in tallies))
            for answer, named in mistakes.items()
        ]
        if not any(bar.right for bar in bars):
            bars.append(Bar(self.asked.as_given(self.asked.answer), True, "", (0,) * len(rounds)))
        return sorted(bars, key=lambda bar: (-sum(bar.students), not bar.right, bar.value))
