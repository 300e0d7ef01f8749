"""The explorer as a teacher has it: with the Board and the Room, and keys that lead and ask."""

from __future__ import annotations

from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.message import Message

from gini_tui.classroom.room import Room
from gini_tui.classroom.server import Server
from gini_tui.classroom.teacher.board import BoardPanel
from gini_tui.classroom.teacher.leading import lead_to
from gini_tui.classroom.teacher.room_panel import RoomPanel
from gini_tui.core.wording import counted
from gini_tui.draw.text import Line, dim, line
from gini_tui.tui.options import PANELS
from gini_tui.tui.panels.panel import Panel
from gini_tui.tui.screens.dialog import Choice
from gini_tui.tui.screens.main import MainScreen
from gini_tui.tui.tasks import saving
from gini_tui.tui.widgets.key_bar import Footer
from gini_tui.tui.workspace import Workspace


class RoomChanged(Message):
    """The news that the room has a new view, or that the server has failed."""

    def can_replace(self, message: Message) -> bool:
        return isinstance(message, RoomChanged)


class TeacherScreen(MainScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("!", "bring", "bring every student to what you have in view"),
        Binding("A", "ask", "ask every student a question on it"),
        Binding("B", "back_to_board", "go back to the Board"),
    ]

    def __init__(self, server: Server, workspace: Workspace) -> None:
        self._server, self._explored = server, workspace.front
        workspace.front = BoardPanel.NAME
        super().__init__(workspace)

    @property
    def is_exploring(self) -> bool:
        return self.workspace.front in PANELS

    async def on_mount(self) -> None:
        self._server.room.watcher = self._server.on_failure = lambda: self.post_message(RoomChanged())
        self._server.change(Room.publish)

    def on_unmount(self) -> None:
        self._server.room.watcher, self._server.on_failure = None, bool

    def on_room_changed(self) -> None:
        self.dialogue.status.notice = self._server.room.view.trouble
        if self._server.has_failed:
            self.app.exit()
        elif self.is_exploring:
            self.redraw_edges()
        else:
            self.dialogue.redraw()

    def tabs(self) -> tuple[str, ...]:
        return BoardPanel.NAME, RoomPanel.NAME, *PANELS

    def badge(self) -> Line:
        is_wanted = self.is_exploring and (self.workspace.front not in ("splits", "tree") or self.size.width >= 100)
        return line(dim(f" {self._server.room.view.connected} connected ")) if is_wanted else []

    def new_panel(self, name: str) -> Panel:
        if name in PANELS:
            return super().new_panel(name)
        return (BoardPanel if name == BoardPanel.NAME else RoomPanel)(self.dialogue, self._server)

    def footer(self) -> Footer:
        if self.dialogue.entry.prompt:
            return super().footer()
        if self.is_exploring:
            # The lesson gives "steps" its label. Naming it here moves it forward, so that it fits.
            return {"bring": "bring all", "ask": "ask", "back_to_board": "board", "steps": "", **super().footer()}
        return {**super().footer(), "examples": ""}

    def quit_warning(self) -> str:
        view = self._server.room.view
        waiting = f", and {counted(len(view.students) - view.connected, 'seat')} waiting"
        seats = f"{view.connected} connected{waiting if len(view.students) > view.connected else ''}."
        return seats if view.students else super().quit_warning()

    def paste(self, text: str) -> None:
        if self.is_exploring:
            super().paste(text)

    def redraw(self) -> None:
        super().redraw()
        if self.is_exploring:
            self._explored = self.workspace.front

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_for_the_explorer = action in ("bring", "ask", "undo", "redo", "save", "copy_table")
        return (self.is_exploring or not is_for_the_explorer) and super().check_action(action, parameters)

    def action_explore(self) -> None:
        self.dialogue.go(self._explored)

    def action_back_to_board(self) -> None:
        self.dialogue.go(BoardPanel.NAME)

    def action_bring(self) -> None:
        order = self._server.packer.pack(lead_to(self.panel, self.workspace))
        self._server.change(partial(Room.lead, order=order))
        students = counted(self._server.room.view.connected, "student")
        self.dialogue.say(f"Brought {students} here. Latecomers will start here too.")

    def action_ask(self) -> None:
        recipe = self.panel.question()
        self._server.change(partial(Room.ask, asked=recipe(), recipe=self._server.packer.pack(recipe)))
        self.dialogue.go(BoardPanel.NAME)

    def action_quit(self) -> None:
        self.dialogue.start(self._close_class())

    async def _close_class(self) -> None:
        self._server.change(Room.publish)
        if self._server.room.view.students:
            await self.dialogue.close_questions()
            choices = [Choice("No", "carry on", "stay", "n"), Choice("Yes", "each gets their receipt", "close", "y")]
            menu = saving.QuitMenu("Close the class?", choices, [self.quit_warning()])
            if await self.dialogue.choose(menu) == "stay":
                return
        await saving.leave(self.dialogue)
