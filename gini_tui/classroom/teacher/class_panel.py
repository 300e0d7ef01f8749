"""What the Board and the Room have in common."""

from __future__ import annotations

from gini_tui.classroom.room import RoomView
from gini_tui.classroom.server import Server
from gini_tui.tui.panels.panel import Panel
from gini_tui.tui.tasks.dialogue import Dialogue


class ClassPanel(Panel):
    """A view of the class, and not of the teacher's own work."""

    def __init__(self, dialogue: Dialogue, server: Server) -> None:
        super().__init__(dialogue)
        self.server = server

    @property
    def view(self) -> RoomView:
        return self.server.room.view
