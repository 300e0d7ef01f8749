"""The explorer as a student of a class has it: with a seat, and a teacher who sees, leads and asks."""

from __future__ import annotations

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import ClassVar, cast

from textual.binding import Binding, BindingType
from textual.message import Message

from gini_tui.classroom import orders
from gini_tui.classroom.arrival import Arrival
from gini_tui.classroom.reports import Answer, Place
from gini_tui.classroom.student.asked import AskedPanel, Round
from gini_tui.classroom.student.farewell import farewell
from gini_tui.classroom.student.following import Following
from gini_tui.classroom.student.link import Link
from gini_tui.core.threads import give_way
from gini_tui.draw.text import Line, bold, dim, line
from gini_tui.teach.practice import Result
from gini_tui.tui.options import PANELS
from gini_tui.tui.panels.lesson import LessonPanel
from gini_tui.tui.panels.panel import Panel
from gini_tui.tui.panels.practice import PracticePanel
from gini_tui.tui.screens.main import MainScreen
from gini_tui.tui.tasks.dialogue import Answered
from gini_tui.tui.terminal.base_app import TerminalApp
from gini_tui.tui.widgets.key_bar import Footer
from gini_tui.tui.workspace import Workspace

_WAITING = "Your teacher has something to show you. It waits until you finish this, or press esc."
_TO_READ_A_VERDICT = 1.5


class Ordered(Message):
    """An order from the server."""

    def __init__(self, order: orders.Order) -> None:
        super().__init__()
        self.order = order


class StudentScreen(MainScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("B", "switch_work", "go back to your own work, or to your teacher's"),
        Binding("A", "open_question", "see your teacher's question"),
    ]

    def __init__(self, arrival: Arrival, link: Link, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._arrival, self._link, self._following = arrival, link, Following(self)
        self._place: Place | None = None
        self._own_panel = workspace.front
        self._rounds: list[Round] = []
        self._predictions: dict[int, Result] = {}
        self._answers = 0
        self._is_asked = self._is_moving = False
        self._moves: list[orders.Lead | orders.Ask] = []
        sees = "sees and records" if arrival.is_recorded else "sees"
        self._privacy = f"Your teacher {sees} your place and your answers, never your own data."
        self.dialogue.status.notice = self._privacy

    async def on_mount(self) -> None:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(initializer=give_way))
        self._link.listen(lambda order: self.post_message(Ordered(order)))

    def tabs(self) -> tuple[str, ...]:
        return (*PANELS, AskedPanel.NAME) if self._is_asked else PANELS

    def badge(self) -> Line:
        return line(dim(" seat "), bold(str(self._arrival.seat)), " ")

    def new_panel(self, name: str) -> Panel:
        if name == AskedPanel.NAME:
            return AskedPanel(self.dialogue, lambda: self._rounds[-1], self._link.report)
        return super().new_panel(name)

    def footer(self) -> Footer:
        if self.dialogue.entry.prompt or self.workspace.front == AskedPanel.NAME:
            return {**super().footer(), "examples": "", "undo": "", "redo": ""}
        back = "teacher's" if self._following.is_at_own else "own work"
        footer = {"open_question": "question", "switch_work": back, **super().footer()}
        return footer | {"undo": ""} if self._following.has_only_looked_on else footer

    def farewell(self) -> list[str]:
        lesson, practice = self.panels.get("lesson"), self.panels.get("practice")
        return farewell(
            self._arrival.name,
            self.workspace,
            lesson.number + 1 if isinstance(lesson, LessonPanel) else 0,
            practice.practice if isinstance(practice, PracticePanel) else None,
            list(self._predictions.values()),
            self._rounds,
            is_still_secret=self._is_asked and self.workspace.has_left,
        )

    def take_up_input(self) -> None:
        super().take_up_input()
        if self.dialogue.status.notice == self._privacy:
            self._notify("")

    def redraw(self) -> None:
        super().redraw()
        panel, number = self.panel, 0
        if isinstance(panel, LessonPanel | PracticePanel):
            number = panel.number + 1 if isinstance(panel, LessonPanel) else panel.practice.number
        self._note_own_panel()
        if (place := Place(panel.NAME, number)) != self._place:
            self._place = place
            self._link.report(place)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        needs = {"switch_work": self._following.other, "open_question": self._is_asked}
        return bool(needs.get(action, True)) and super().check_action(action, parameters)

    def action_switch_work(self) -> None:
        if self.workspace.front == AskedPanel.NAME:
            self.action_leave_question()
        else:
            self._following.switch(self._own_panel)

    def action_open_question(self) -> None:
        self._note_own_panel()  # A lead just before the question may not have been drawn yet.
        self.dialogue.go(AskedPanel.NAME)

    def action_leave_question(self) -> None:
        self.dialogue.go(self._own_panel)

    def on_answered(self, event: Answered) -> None:
        self._answers += 1
        if self._place and self._place.panel == "lesson":
            step = self._place.number
            self._predictions.setdefault(step, Result(event.asked.kind, step, False, event.text, event.verdict))
        self._link.report(Answer(event.asked.kind, event.text, event.verdict.right, event.verdict.mistake))

    async def on_ordered(self, event: Ordered) -> None:
        order = event.order
        if isinstance(order, orders.Lead):
            self._move(order)
        elif isinstance(order, orders.Ask):
            await self._take_question(order)
        elif order == orders.END_QUESTION:
            self._is_asked = False
            if self.workspace.front == AskedPanel.NAME:
                await self.dialogue.close_questions()
                self.action_leave_question()
        elif order == orders.REPAINT:
            cast(TerminalApp, self.app).measure_again()
        elif order == orders.LEAVE:
            self.app.exit()
        self.dialogue.redraw()

    async def _take_question(self, order: orders.Ask) -> None:
        last = self._rounds[-1] if self._rounds else None
        is_same_question = bool(last and last.order.question == order.question)
        if last and is_same_question and last.order.round == order.round:
            last.order = order
        else:
            asked = last.asked if last and is_same_question else self._link.packer.unpack(order.recipe)()
            self._rounds.append(Round(order, asked))
        self._is_asked = True
        if self.workspace.front != AskedPanel.NAME:
            if self._rounds[-1].is_open:
                self._move(order)
        elif not (is_same_question and self._rounds[-1].is_open):
            await self.dialogue.close_questions()  # What is being typed answers a question that is over.

    def _move(self, order: orders.Lead | orders.Ask) -> None:
        self._moves = [*(each for each in self._moves if type(each) is not type(order)), order]
        if not self._is_moving:
            self._is_moving = True
            self.run_worker(self._make_moves(), description="moves")

    async def _make_moves(self) -> None:
        while self._moves:
            await self._until_free()
            if isinstance(order := self._moves.pop(0), orders.Lead):
                self.dialogue.start(self._following.follow(order, self._own_panel))
            elif self._is_asked:
                self.dialogue.say("")
                self.action_open_question()
        self._is_moving = False

    async def _until_free(self) -> None:
        """A student is never moved in the middle of something: the rest of their typing would land elsewhere."""
        self.dialogue.close_idle_questions()
        answers, turns = self._answers, 0
        while self.dialogue.is_busy or not self.is_active:
            await asyncio.sleep(0.01 if (turns := turns + 1) < 10 else 0.05)
            if turns == 10:
                self._notify(_WAITING)
            if answers != self._answers:
                answers = self._answers
                await asyncio.sleep(_TO_READ_A_VERDICT)
        if turns >= 10:
            self._notify("")

    def _note_own_panel(self) -> None:
        if self.workspace.front != AskedPanel.NAME:
            self._own_panel = self.workspace.front

    def _notify(self, notice: str) -> None:
        self.dialogue.status.notice = notice
        self.dialogue.redraw()
