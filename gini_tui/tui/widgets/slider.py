"""A picture that is pointed at and dragged along."""

from __future__ import annotations

from textual import events
from textual.message import Message

from gini_tui.tui.widgets.picture import Picture


class Slider(Picture):
    """A picture that reports where the mouse is, for as long as its button is held."""

    ALLOW_SELECT = False

    class Slid(Message):
        """The mouse's column, in a picture of this width."""

        def __init__(self, x: int, width: int) -> None:
            super().__init__()
            self.x, self.width = x, width

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.y:  # The first line is the title.
            self.capture_mouse()
            self.post_message(self.Slid(event.x, self.size.width))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.app.mouse_captured is self:
            self.post_message(self.Slid(event.x, self.size.width))

    def on_mouse_up(self) -> None:
        self.release_mouse()
