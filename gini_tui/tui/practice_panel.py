"""The Practice panel: a question, a diagnosis of a wrong answer, a hint, and the working."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from gini_tui.draw.bag.sums import worked
from gini_tui.draw.layout import beside, box, centred, columns, indented, sized
from gini_tui.draw.text import Line, Part, bold, dim, line, paragraphs, short, span
from gini_tui.teach.practice import Practice
from gini_tui.teach.sheet import KINDS
from gini_tui.tui.dialogs import Page
from gini_tui.tui.keys import Key
from gini_tui.tui.panel import Panel
from gini_tui.tui.prompt import Prompt

if TYPE_CHECKING:
    from gini_tui.tui.desk import Desk


class PracticePanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.practice = Practice.of(os.urandom(4).hex() if desk.start.seed is None else desk.start.seed)
        self.wants_hint = False

    def bindings(self) -> list[Key]:
        summary = Key("tab", self._summary, "see what you know, and what to revisit", "summary")
        if self.practice.is_over:
            return [Key("enter right", self._next, "go to the next question", "next question"), summary]
        return [
            Key("enter", self._answer, "type your answer: a digit starts one too", "answer"),
            Key("h", self._hint, "get a hint", "hint"),
            Key("right", self._give_up, "reveal the working", "reveal"),
            summary,
        ]

    def start_typing(self, char: str) -> None:
        if char in "0123456789.," and not self.practice.is_over:
            self._answer(char)

    def click(self, name: str, place: int) -> None:
        """Nothing here is chosen with the mouse but the footer's keys."""

    def draw(self, cells: int, height: int, focused: bool) -> list[Line]:
        practice, rows = self.practice, height - 2
        asked, inner = practice.asked, min(cells - 4, 110)
        picture = asked.solved if practice.is_over else asked.shown
        is_wide = "rows" in asked.given
        wide = inner if is_wide else min(inner * 4 // 9, 50)
        for is_roomy in True, False:
            text = paragraphs([*([""] if is_roomy else []), bold(asked.prompt), *self._feedback(wide, is_roomy)], wide)
            if len(text) + (len(picture(inner, rows)) + 1) * is_wide <= rows:
                break
        if is_wide:
            drawn = picture(inner, rows - len(text))
            body = [*text, *[[]] * min(rows - len(text) - len(drawn), 2), *centred(drawn, inner)]
        else:
            room = inner - wide - 2
            body = beside(sized(text, wide, rows), centred(picture(room, rows), room, rows), apart=2)
        title = f"{'Once more' if practice.is_review else f'Question {practice.number}'}: {KINDS[asked.kind].title}"
        score = (
            f"{sum(right for _, right in practice.results)} of {len(practice.results)} right first time"
            if practice.results
            else ""
        )
        seed = f"sheet {short(practice.seed, 30)}" if self.desk.start.seed is not None else ""
        return box(title, indented(body, (cells - 2 - inner) // 2), cells, height, score, seed)

    def _feedback(self, cells: int, is_roomy: bool) -> list[Part]:
        practice, asked = self.practice, self.practice.asked
        space: list[Part] = [""] if is_roomy else []
        parts = list(space)
        if practice.tries:
            text, verdict = practice.tries[-1]
            typed = short(text.strip(), 30)
            parts += [
                span(f"Right: {typed}.", "best")
                if verdict.right
                else line(span(f"Not {typed}. ", "error"), verdict.says),
                *space,
            ]
        if practice.is_over:
            is_right = bool(practice.tries) and practice.tries[-1][1].right
            return [
                *parts,
                *([line("The answer is ", span(asked.answer, "accent bold"), ".")] if not is_right else []),
                *(spans for text in asked.working for spans in worked(text, cells)),
            ]
        if practice.tries or self.wants_hint:
            parts += [line(span("Hint: ", "accent bold"), asked.hint), *space]
        return [*parts, dim(f"{'Try again. ' * bool(practice.tries)}Type {asked.form}.")]

    def _answer(self, first: str = "") -> None:
        def submit(text: str) -> None:
            self.practice = self.practice.answered(text)

        self.desk.prompt = Prompt("Your answer", submit, first, self.practice.asked.form)

    def _hint(self) -> None:
        self.wants_hint = True

    def _give_up(self) -> None:
        self.practice = self.practice.given_up()

    def _next(self) -> None:
        self.practice, self.wants_hint = self.practice.next(), False

    def _summary(self) -> None:
        rows: list[list[Part]] = [[dim("kind"), dim("right first time"), ""]]
        for name, kind in KINDS.items():
            record = self.practice.record(name)
            standing = (
                dim("not met yet")
                if not record
                else span("known", "best")
                if record[-1]
                else span(f"revisit lesson step {kind.step}", "accent bold")
            )
            rows.append([kind.title, (f"{sum(record)} of {len(record)}" if record else ""), standing])
        self.desk.dialog = Page(
            "Summary", lambda cells: [*columns(rows), [], line(dim("Nothing is stored: this is gone when you quit."))]
        )
