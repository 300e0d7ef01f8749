"""The panel that shows a student the teacher's question."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from gini_tui.classroom import limits
from gini_tui.classroom.orders import Ask
from gini_tui.classroom.reports import Vote
from gini_tui.core.errors import InputError
from gini_tui.draw.layout import heading
from gini_tui.draw.text import Line, Part, dim, line, short, span
from gini_tui.teach import pages
from gini_tui.teach.poll import Stage
from gini_tui.teach.question import Question, Verdict
from gini_tui.tui.panels.question_panel import ANSWER_KEYS, QuestionPanel
from gini_tui.tui.tasks.dialogue import Dialogue
from gini_tui.tui.widgets.key_bar import Footer
from gini_tui.tui.widgets.picture import Picture


@dataclass
class Round:
    """One round of the teacher's question, and the student's last answer in it."""

    order: Ask
    asked: Question
    answer: tuple[str, Verdict] | None = None

    @property
    def is_open(self) -> bool:
        return self.order.stage is Stage.ANSWERING


class AskedPanel(QuestionPanel):
    """An answer can be changed, and is not judged on screen, until the teacher reveals."""

    NAME = "asked"
    BINDINGS: ClassVar[list[BindingType]] = [
        *ANSWER_KEYS,
        Binding("escape", "screen.leave_question", "leave the question: A comes back to it"),
    ]

    def __init__(self, dialogue: Dialogue, get: Callable[[], Round], vote: Callable[[Vote], object]) -> None:
        super().__init__(dialogue)
        self._get, self._vote = get, vote

    @property
    def waiting(self) -> Question | None:
        return self._get().asked if self._get().is_open else None

    def take_answer(self, text: str) -> None:
        now, text = self._get(), " ".join(text.split())
        if len(text) > limits.ANSWER_LENGTH:
            raise InputError(f"An answer has at most {limits.ANSWER_LENGTH} characters.")
        if now.is_open:
            now.answer = now.asked.as_given(text), now.asked.judge(text)
            self._vote(Vote(now.order.question, now.order.round, text))

    def compose(self) -> ComposeResult:
        yield Picture(self._draw)

    def footer(self) -> Footer:
        return {"answer": "change your answer" if self._get().answer else "answer", "screen.leave_question": "leave"}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._get().is_open

    def _draw(self, width: int, height: int) -> list[Line]:
        now = self._get()
        title = heading("Your teacher asks", width, f"round {now.order.round}" if now.order.round > 1 else "")
        return [title, *pages.question_body(now.asked, now.order.stage is Stage.WORKING, self._said, width, height - 1)]

    def _said(self, width: int) -> list[list[Part]]:
        now = self._get()
        if now.is_open and now.answer:
            sent = line("Your answer is ", span(short(now.answer[0], 30), "accent bold"), ".")
            choices = [pages.choice_lines(now.asked, width)] if now.asked.choices else []
            return [*choices, [sent], [dim("You can change it until your teacher reveals the answers.")]]
        if now.is_open:
            return pages.ways_to_answer(now.asked, width)
        said: list[Part] = [pages.verdict_line(*now.answer) if now.answer else dim("You gave no answer.")]
        if now.order.stage is Stage.ANSWERS:
            return [said, [dim("The class's answers are on the board.")]]
        return [said, pages.solution(now.asked, width, is_known=bool(now.answer and now.answer[1].right))]
