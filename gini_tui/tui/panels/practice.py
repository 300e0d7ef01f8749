"""The Practice panel: a question, a diagnosis of a wrong answer, a hint, and the working."""

from __future__ import annotations

import os
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from gini_tui.draw.text import Line
from gini_tui.teach import pages
from gini_tui.teach.practice import Practice
from gini_tui.tui.panels.panel import Panel
from gini_tui.tui.screens.dialog import Choice, Menu, Page
from gini_tui.tui.tasks.dialogue import Dialogue
from gini_tui.tui.widgets.entry import Prompt
from gini_tui.tui.widgets.key_bar import Footer, typing
from gini_tui.tui.widgets.picture import Picture


class PracticePanel(Panel, can_focus=True):
    """One question of a sheet at a time."""

    NAME = "practice"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "answer", "give your answer: a digit starts one too"),
        *typing("0123456789.,", "start_answer"),
        Binding("h", "hint", "get a hint"),
        Binding("right", "give_up", "reveal the working"),
        Binding("enter,right", "next", "go to the next question"),
        Binding("tab", "summary", "see what you know, and what to revisit"),
    ]

    def __init__(self, dialogue: Dialogue) -> None:
        super().__init__(dialogue)
        seed = self.workspace.options.seed
        self.practice = Practice.of(os.urandom(4).hex() if seed is None else seed)
        self._wants_hint = False

    def compose(self) -> ComposeResult:
        yield Picture(self._draw)

    def footer(self) -> Footer:
        answer = "choose" if self.practice.asked.choices else "answer"
        return {"answer": answer, "hint": "hint", "give_up": "reveal", "next": "next question", "summary": "summary"}

    def take_paste(self, text: str) -> bool:
        is_asking = not self.practice.is_over
        if is_asking:
            self.action_start_answer(" ".join(text.split()))
        return is_asking

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action == "summary" or (action == "next") == self.practice.is_over

    def action_answer(self) -> None:
        self.action_start_answer("")

    def action_start_answer(self, first: str) -> None:
        asked = self.practice.asked
        if not asked.choices:
            prompt = Prompt("Your answer", first, asked.form, joins_lines=True)
            self.dialogue.start(self.dialogue.ask(prompt, self._answer))
        elif first:
            self._answer(first)
        else:
            self.dialogue.start(self._choose())

    def action_click_choice(self, index: int) -> None:
        self._answer(str(index + 1))

    def action_hint(self) -> None:
        self._wants_hint = True

    def action_give_up(self) -> None:
        self.practice = self.practice.given_up()

    def action_next(self) -> None:
        self.practice, self._wants_hint = self.practice.next(), False

    def action_summary(self) -> None:
        self.dialogue.start(self.dialogue.show(Page("Summary", lambda width: pages.summary_page(self.practice))))

    async def _choose(self) -> None:
        asked = self.practice.asked
        choices = [Choice(name, "", str(number), str(number)) for number, name in enumerate(asked.choices, 1)]
        self._answer(await self.dialogue.choose(Menu("Your answer", choices, [asked.prompt])))

    def _answer(self, text: str) -> None:
        self.practice = self.practice.answered(text)

    def _draw(self, width: int, height: int) -> list[Line]:
        has_seed = self.workspace.options.seed is not None
        return pages.question_page(self.practice, self._wants_hint, has_seed, width, height)
