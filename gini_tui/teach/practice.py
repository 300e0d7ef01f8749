"""A run of practice: the sheet in order, with missed kinds brought back."""

from __future__ import annotations

from dataclasses import dataclass, replace

from gini_tui.teach.question import Question, Verdict
from gini_tui.teach.sheet import KINDS, question, sheet_question

TRIES = 2
_COMES_BACK_AFTER = 2


@dataclass(frozen=True)
class Practice:
    """`number` counts the sheet's questions, and `results` has (kind, right at the first try) for all asked."""

    seed: str
    asked: Question
    number: int = 1
    is_review: bool = False
    tries: tuple[tuple[str, Verdict], ...] = ()
    is_over: bool = False
    results: tuple[tuple[str, bool], ...] = ()

    @staticmethod
    def of(seed: str) -> Practice:
        return Practice(seed, sheet_question(seed, 1))

    def answered(self, text: str) -> Practice:
        verdict = self.asked.judge(text)
        # With two choices, a second try would be no question.
        tries = 1 if len(self.asked.choices) == 2 else TRIES
        scored = self if self.tries else self._scored(verdict.right)
        return replace(
            scored, tries=(*self.tries, (text, verdict)), is_over=verdict.right or len(self.tries) + 1 >= tries
        )

    def given_up(self) -> Practice:
        return replace(self if self.tries or self.is_over else self._scored(False), is_over=True)

    def next(self) -> Practice:
        latest = {kind: (index, right) for index, (kind, right) in enumerate(self.results)}
        due = sorted(
            (index, kind)
            for kind, (index, right) in latest.items()
            if not right and len(self.results) - index > _COMES_BACK_AFTER
        )
        if due and not self.is_review:
            review = question(due[0][1], (self.number - 1) // len(KINDS), f"again {len(self.results)} {self.seed}")
            return Practice(self.seed, review, self.number, True, results=self.results)
        return Practice(self.seed, sheet_question(self.seed, self.number + 1), self.number + 1, results=self.results)

    def record(self, kind: str) -> list[bool]:
        return [right for each, right in self.results if each == kind]

    def _scored(self, right: bool) -> Practice:
        return replace(self, results=(*self.results, (self.asked.kind, right)))
