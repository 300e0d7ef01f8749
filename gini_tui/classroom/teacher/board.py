"""The Board: what the teacher projects. It shows no student's name."""

from __future__ import annotations

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from gini_tui.classroom.room import Room
from gini_tui.classroom.teacher import board_pages
from gini_tui.classroom.teacher.class_panel import ClassPanel
from gini_tui.draw.text import Line
from gini_tui.teach.poll import Stage
from gini_tui.tui.widgets.key_bar import Footer
from gini_tui.tui.widgets.picture import Picture


class BoardPanel(ClassPanel, can_focus=True):
    """How to join, or the question that is out."""

    NAME = "board"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "screen.go('room')", "see the Room, which shows names"),
        Binding("enter", "screen.explore", "open the explorer, to lead or ask from it"),
        Binding("right", "reveal", "reveal the answers, and then the working"),
        Binding("left", "back", "go back from the working to the answers"),
        Binding("A", "again", "ask the same question again"),
        Binding("escape", "end", "end the question, and go back to where you asked it"),
    ]

    def compose(self) -> ComposeResult:
        yield Picture(self._draw)

    def footer(self) -> Footer:
        poll = self.view.poll
        return {
            "reveal": "working" if poll and poll.stage else "reveal",
            "back": "answers",
            "again": "ask again" if poll and poll.votes else "",
            "end": "end",
            "screen.explore": "lead" if poll else "lead and ask",
            "screen.go": "room",
        }

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if not (poll := self.view.poll):
            return False
        return {"reveal": poll.stage is not Stage.WORKING, "back": poll.stage is Stage.WORKING}.get(action, True)

    def action_reveal(self) -> None:
        assert self.view.poll
        self.server.change(partial(Room.reveal, stage=Stage(self.view.poll.stage + 1)))

    def action_back(self) -> None:
        self.server.change(partial(Room.reveal, stage=Stage.ANSWERS))

    def action_again(self) -> None:
        self.server.change(Room.ask_again)

    async def action_end(self) -> None:
        self.server.change(Room.end_question)
        await self.run_action("screen.explore")

    def _draw(self, width: int, height: int) -> list[Line]:
        view, invitation = self.view, self.server.invitation
        if view.poll:
            return board_pages.poll_page(view.poll, view.connected, invitation, width, height)
        return board_pages.invitation_page(invitation, view.connected, view.is_open, width, height)
