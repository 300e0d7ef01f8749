"""What the panels that take an answer have in common."""

from __future__ import annotations

from abc import abstractmethod

from textual.binding import Binding

from gini_tui.teach.question import Question
from gini_tui.tui.panels.panel import Panel
from gini_tui.tui.screens.dialog import Choice, Menu
from gini_tui.tui.widgets.entry import Prompt
from gini_tui.tui.widgets.key_bar import typing

ANSWER_KEYS = (
    Binding("enter", "answer", "give your answer: a digit starts one too"),
    *typing("0123456789.,", "start_answer"),
)


class QuestionPanel(Panel, can_focus=True):
    """A panel whose question is answered by typing, pasting, or choosing."""

    @property
    @abstractmethod
    def waiting(self) -> Question | None:
        """The question, while it takes answers."""

    @abstractmethod
    def take_answer(self, text: str) -> None:
        """It raises InputError for a text that is no answer."""

    def take_paste(self, text: str) -> bool:
        if is_asking := bool(self.waiting):
            self.action_start_answer(" ".join(text.split()))
        return is_asking

    def action_answer(self) -> None:
        self.action_start_answer("")

    def action_start_answer(self, first: str) -> None:
        asked = self.waiting
        assert asked
        if asked.choices and not first:
            self.dialogue.start(self._choose(asked))
        else:
            prompt = Prompt("Your answer", first, asked.form, joins_lines=True)
            self.dialogue.start(self.dialogue.ask(prompt, self.take_answer))

    def action_click_choice(self, index: int) -> None:
        self.take_answer(str(index + 1))

    async def _choose(self, asked: Question) -> None:
        choices = [Choice(name, "", str(number), str(number)) for number, name in enumerate(asked.choices, 1)]
        self.take_answer(await self.dialogue.choose(Menu("Your answer", choices, [asked.prompt])))
