"""A run of practice: the sheet in order, with missed kinds brought back, and a receipt at its end."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from gini_tui.teach.question import Question, Verdict
from gini_tui.teach.sheet import KINDS, Sheet

TRIES = 2
_COMES_BACK_AFTER = 2


class Result(NamedTuple):
    """The first try at a question. It has no `text` if the answer was revealed instead."""

    kind: str
    number: int
    is_review: bool
    text: str
    verdict: Verdict


def judged(text: str, verdict: Verdict) -> str:
    """An answer as a receipt has it."""
    said = f"{text}, {'right' if verdict.right else 'wrong'}" if text else "revealed"
    return f"{said} ({verdict.mistake})" if verdict.mistake else said


@dataclass(frozen=True)
class Practice:
    """`number` counts the sheet's questions. `moves` has all that was done, so that it can be done again."""

    sheet: Sheet
    asked: Question
    number: int = 1
    is_review: bool = False
    tries: tuple[tuple[str, Verdict], ...] = ()
    is_over: bool = False
    is_finished: bool = False
    results: tuple[Result, ...] = ()
    moves: tuple[str, ...] = ()

    @staticmethod
    def of(sheet: Sheet) -> Practice:
        return Practice(sheet, sheet.question(1))

    def after(self, move: str) -> Practice:
        """A move is "reveal", "next", or "=" and an answer."""
        if self.is_finished or (move == "next") != self.is_over:
            return self
        moved = self._next() if self.is_over else self._revealed() if move == "reveal" else self._answered(move[1:])
        return replace(moved, moves=(*self.moves, move))

    @property
    def firsts(self) -> list[Result]:
        """The results of the sheet's own questions, without those that came back."""
        return [each for each in self.results if not each.is_review]

    def record(self, kind: str) -> list[bool]:
        return [each.verdict.right for each in self.results if each.kind == kind]

    def receipt(self) -> list[str]:
        firsts = self.firsts
        lines = [
            f"gini-tui receipt, seed {self.sheet.seed}",
            f"{sum(each.verdict.right for each in firsts)} of {len(firsts)} right at the first try",
        ]
        lines += [f"{each.number}. {KINDS[each.kind].title}: {judged(each.text, each.verdict)}" for each in firsts]
        lines += [self.sheet.exercise.about] if self.sheet.exercise else []
        return [*lines, "This is for practice. Anyone can forge it."]

    def _answered(self, text: str) -> Practice:
        verdict, choices, text = self.asked.judge(text), self.asked.choices, self.asked.as_given(text)
        # With two choices, a second try would be no question.
        is_over = verdict.right or len(self.tries) + 1 >= (1 if len(choices) == 2 else TRIES)
        return replace(self._scored(text, verdict), tries=(*self.tries, (text, verdict)), is_over=is_over)

    def _revealed(self) -> Practice:
        return replace(self._scored("", Verdict(False)), is_over=True)

    def _next(self) -> Practice:
        sheet, results = self.sheet, self.results
        if self.number >= sheet.length:
            return replace(self, is_finished=True)
        latest = {each.kind: (index, each.verdict.right) for index, each in enumerate(results)}
        due = sorted(
            (index, kind)
            for kind, (index, right) in latest.items()
            if not right and len(results) - index > _COMES_BACK_AFTER
        )
        if due and not self.is_review and not sheet.exercise:
            return Practice(
                sheet, sheet.review(due[0][1], self.number, len(results)), self.number, True, results=results
            )
        return Practice(sheet, sheet.question(self.number + 1), self.number + 1, results=results)

    def _scored(self, text: str, verdict: Verdict) -> Practice:
        result = Result(self.asked.kind, self.number, self.is_review, text, verdict)
        return self if self.tries else replace(self, results=(*self.results, result))
