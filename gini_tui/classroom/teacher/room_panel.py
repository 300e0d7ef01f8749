"""The Room: how each student is getting on. It is for the teacher's eyes."""

from __future__ import annotations

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widget import Widget

from gini_tui.classroom.room import Room
from gini_tui.classroom.server import Server
from gini_tui.classroom.standing import Standing
from gini_tui.classroom.teacher import room_pages
from gini_tui.classroom.teacher.class_panel import ClassPanel
from gini_tui.draw.layout import clamped
from gini_tui.draw.text import Line, paragraphs, short
from gini_tui.teach.question import MISTAKES
from gini_tui.tui.screens.dialog import Choice, Menu, Page
from gini_tui.tui.tasks.dialogue import Dialogue
from gini_tui.tui.widgets.key_bar import Footer
from gini_tui.tui.widgets.picture import Picture
from gini_tui.tui.widgets.row_list import RowList


class RoomPanel(ClassPanel):
    """Once moved, the cursor stays with its student while the order changes."""

    NAME = "room"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "screen.go('board')", "see the Board, which is safe to project"),
        Binding("enter", "details", "see the student's seat number and answers"),
        Binding("d,delete", "remove", "remove the student from the class"),
        Binding("C", "door", "close the door to newcomers, or open it"),
    ]

    def __init__(self, dialogue: Dialogue, server: Server) -> None:
        super().__init__(dialogue, server)
        self._list = RowList(self._draw_students, heading=lambda _: 2)
        self._students: tuple[Standing, ...] = ()
        self._cursor = 0
        self._chosen: int | None = None

    def compose(self) -> ComposeResult:
        yield Picture(lambda width, _: room_pages.overview(self._students, width), fits=True)
        yield self._list

    def follow_state(self) -> None:
        self._students = self.view.students
        places = (index for index, each in enumerate(self._students) if each.student == self._chosen)
        self._cursor = next(places, clamped(self._cursor, len(self._students)))
        self._list.show(len(self._students), range(self._cursor, self._cursor + 1))

    def keyboard_widget(self) -> Widget:
        return self._list

    def footer(self) -> Footer:
        door = "close door" if self.view.is_open else "open door"
        return {"screen.go": "board", "details": "details", "remove": "remove", "door": door}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action == "door" or bool(self._students)

    def on_row_list_moved(self, event: RowList.Moved) -> None:
        if self._students:
            self.action_click_student(self._cursor + event.step)
            self.dialogue.redraw()

    def action_click_student(self, index: int) -> None:
        self._chosen = self._students[clamped(index, len(self._students))].student

    def action_details(self) -> None:
        student = self._students[self._cursor]
        answers = [
            f"{each.place.capitalize()}: {each.text}, {'right' if each.right else MISTAKES.get(each.mistake, 'wrong')}"
            for each in reversed(student.answers)
        ]
        texts = [
            f"Seat {student.seat}",
            "",
            *(["Answers, the latest first:", *answers] if answers else ["No answers."]),
        ]
        self.dialogue.start(self.dialogue.show(Page(student.name, lambda width: paragraphs(texts, width))))

    def action_remove(self) -> None:
        self.dialogue.start(self._remove(self._students[self._cursor]))

    def action_door(self) -> None:
        self.server.change(Room.switch_door)
        closed = "The door is closed. Those who have a seat can still come back to it."
        self.dialogue.say("The door is open." if self.view.is_open else closed)

    async def _remove(self, student: Standing) -> None:
        choices = [Choice("No", "let them stay", False, "n"), Choice("Yes", "end their seat", True, "y")]
        intro = "They can join afresh, unless you close the door with C."
        if await self.dialogue.choose(Menu(f"Remove {short(student.name, 30)}?", choices, [intro])):
            self.server.change(partial(Room.remove, number=student.seat))

    def _draw_students(self, shown: range, width: int, height: int) -> list[Line]:
        return room_pages.student_list(self._students, shown, self._cursor, self.view.is_open, width)
