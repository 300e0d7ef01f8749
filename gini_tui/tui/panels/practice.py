"""The Practice panel: a question, a diagnosis of a wrong answer, a hint, and the working."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from gini_tui.core.errors import InputError
from gini_tui.core.wording import visible
from gini_tui.draw.text import Line
from gini_tui.teach import class_questions, pages
from gini_tui.teach.practice import Practice
from gini_tui.teach.question import Question
from gini_tui.teach.sheet import LEVELS, Sheet, plain_seed
from gini_tui.tui.panels.question_panel import ANSWER_KEYS, QuestionPanel
from gini_tui.tui.screens.dialog import Page
from gini_tui.tui.tasks.dialogue import Answered, Dialogue
from gini_tui.tui.widgets.entry import Prompt
from gini_tui.tui.widgets.key_bar import Footer
from gini_tui.tui.widgets.picture import Picture


def _new_seed() -> str:
    return os.urandom(4).hex()


class PracticePanel(QuestionPanel):
    """One question of a sheet at a time."""

    NAME = "practice"
    practice: Practice
    BINDINGS: ClassVar[list[BindingType]] = [
        *ANSWER_KEYS,
        Binding("h", "hint", "get a hint"),
        Binding("right", "give_up", "reveal the working"),
        Binding("enter,right", "next", "go to the next question"),
        Binding("tab", "summary", "see what you know, and what to revisit"),
        Binding("c", "copy_receipt", "copy the receipt"),
        Binding("w", "save_receipt", "write the receipt to a file"),
        Binding("R", "again", "start afresh"),
    ]

    def __init__(self, dialogue: Dialogue) -> None:
        super().__init__(dialogue)
        options = self.workspace.options
        self._waits_for_table = options.seed is not None and bool(options.loaded or options.read)
        self._wants_hint = False
        self._begin(Sheet.of(options.seed or "", options.count, () if self._waits_for_table else options.kinds))

    @property
    def waiting(self) -> Question | None:
        return None if self.practice.is_over else self.practice.asked

    def take_answer(self, text: str) -> None:
        self._make(f"={text}")
        self.post_message(Answered(self.practice.asked, *self.practice.tries[-1]))

    def question(self) -> class_questions.Recipe:
        sheet = self.practice.sheet
        make = self._make_sheet if sheet.exercise else partial(Sheet, sheet.seed, sheet.length, sheet.kinds)
        return class_questions.on_sheet(make, self.practice.moves)

    def compose(self) -> ComposeResult:
        yield Picture(self._draw)

    def follow_state(self) -> None:
        options, analysis = self.workspace.options, self.workspace.state.analysis
        if self._waits_for_table and analysis:
            self._waits_for_table = False
            self._make_sheet = partial(
                Sheet.on_table, analysis.table, analysis.settings, options.seed or "", options.count, options.kinds
            )
            try:
                self._begin(self._make_sheet())
            except InputError as error:
                self.dialogue.say(str(error), is_error=True)

    def footer(self) -> Footer:
        practice = self.practice
        is_last = practice.number >= practice.sheet.length
        return {
            "answer": "choose" if practice.asked.choices else "answer",
            "hint": "hint",
            "give_up": "reveal",
            "next": "receipt" if is_last else "next question",
            "copy_receipt": "copy",
            "save_receipt": "save",
            "again": "start afresh",
            "summary": "summary",
        }

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        practice = self.practice
        if action in ("copy_receipt", "save_receipt", "again"):
            return practice.is_finished and not (action == "save_receipt" and self.workspace.options.guest)
        return action == "summary" or (not practice.is_finished and (action == "next") == practice.is_over)

    def action_hint(self) -> None:
        self._wants_hint = True

    def action_give_up(self) -> None:
        self._make("reveal")

    def action_next(self) -> None:
        self._wants_hint = False
        self._make("next")

    def action_copy_receipt(self) -> None:
        self.dialogue.copy(self._receipt())
        self.dialogue.say("Copied. If your terminal does not allow that, select the text with the mouse.")

    def action_save_receipt(self) -> None:
        prompt = Prompt("Save the receipt as", "receipt.txt", offered=True)
        self.dialogue.start(self.dialogue.ask(prompt, self._save_receipt))

    def action_again(self) -> None:
        sheet = self.practice.sheet
        self.practice = Practice.of(replace(sheet, seed=_new_seed()) if self.workspace.options.seed is None else sheet)
        self._remember()

    def action_summary(self) -> None:
        self.dialogue.start(self.dialogue.show(Page("Summary", lambda width: pages.summary_page(self.practice))))

    def _make(self, move: str) -> None:
        self.practice = self.practice.after(move)
        self._remember()

    def _begin(self, sheet: Sheet) -> None:
        """Take a sheet up where it was left. One that nobody named has a seed of its own, and three rounds."""
        is_named = self.workspace.options.seed is not None
        table = (sheet.exercise.cells, [each.prompt for each in sheet.questions]) if sheet.exercise else None
        self._subject = json.dumps([plain_seed(sheet.seed) if is_named else None, sheet.length, sheet.kinds, table])
        kept = self.workspace.recalled(self._subject)
        if not is_named:
            length = self.workspace.options.count or LEVELS * len(sheet.kinds)
            sheet = replace(sheet, seed=str(kept.get("seed") or _new_seed()), length=length)
        self.practice = Practice.of(sheet)
        with suppress(InputError, TypeError):
            for move in kept.get("moves", ()):
                self.practice = self.practice.after(str(move))

    def _remember(self) -> None:
        self.dialogue.remember(self._subject, {"seed": self.practice.sheet.seed, "moves": self.practice.moves})

    def _receipt(self) -> str:
        return "".join(f"{visible(text)}\n" for text in self.practice.receipt())

    def _save_receipt(self, name: str) -> None:
        try:
            with open(os.path.expanduser(name.strip()), "x", encoding="utf-8") as file:
                file.write(self._receipt())
        except (OSError, ValueError) as error:
            raise InputError(f"Cannot write that: {getattr(error, 'strerror', error)}. Type another name.") from error
        self.dialogue.say(f"Saved the receipt as {name.strip()}.")

    def _draw(self, width: int, height: int) -> list[Line]:
        if self._waits_for_table and self.dialogue.is_busy:
            return []
        if self.practice.is_finished:
            return pages.receipt_page(self.practice, width, height)
        has_seed = self.workspace.options.seed is not None
        return pages.question_page(self.practice, self._wants_hint, has_seed, width, height)
