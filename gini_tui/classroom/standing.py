"""How one student is getting on, as far as the teacher sees it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from gini_tui.classroom.reports import Place

STUCK_AFTER, QUIET_SECONDS = 2, 180
_MOST_ANSWERS = 1000


class Given(NamedTuple):
    """An answer, and where it was given. One to the teacher's question has the `vote`, its number and round."""

    place: str
    text: str
    right: bool
    mistake: str
    vote: tuple[int, int] | None = None


@dataclass(frozen=True)
class Standing:
    """`student` counts those who have joined, from 1. Unlike the `seat`, it is no secret."""

    student: int
    seat: int
    name: str
    place: Place | None = None
    answers: tuple[Given, ...] = ()
    is_away: bool = False
    quiet_minutes: int = 0

    def with_answer(self, given: Given) -> Standing:
        """A changed answer to the teacher's question takes the place of the first."""
        kept = (each for each in self.answers[1 - _MOST_ANSWERS :] if not given.vote or each.vote != given.vote)
        return replace(self, answers=(*kept, given))

    @cached_property
    def right(self) -> int:
        return sum(each.right for each in self.answers)

    @cached_property
    def mistakes(self) -> set[str]:
        return {each.mistake for each in self.answers if each.mistake}

    @cached_property
    def wrong_in_a_row(self) -> int:
        return len(list(takewhile(lambda each: not each.right, reversed(self.answers))))

    @property
    def trouble(self) -> str:
        """Why the student seems stuck, if they do."""
        if self.is_away:
            return ""
        if self.wrong_in_a_row >= STUCK_AFTER:
            return f"{self.wrong_in_a_row} wrong"
        return f"idle {self.quiet_minutes} min" if 60 * self.quiet_minutes >= QUIET_SECONDS else ""

    @property
    def order(self) -> tuple[bool, bool, int, str, int]:
        """Those who seem stuck come first, and those who were cut off last."""
        wrong = self.wrong_in_a_row if self.trouble else 0
        return self.is_away, not self.trouble, -wrong, self.name.casefold(), self.student
