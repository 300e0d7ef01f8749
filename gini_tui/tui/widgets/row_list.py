"""A list of any length, of which only the rows in view are drawn."""

from __future__ import annotations

from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.scrollbar import ScrollBarRender

from gini_tui.draw.layout import window
from gini_tui.draw.text import Line
from gini_tui.tui.widgets.picture import Picture

DrawRows = Callable[[range, int, int], list[Line]]
"""The heading and these rows, for a width and a height."""
_ENDS = 10**9


class PlainScrollBar(ScrollBarRender):
    """A scrollbar of whole cells. Textual's has glyphs that many fonts lack."""

    VERTICAL_BARS: ClassVar[list[str]] = [" "]
    HORIZONTAL_BARS: ClassVar[list[str]] = [" "]


class RowList(Picture, ScrollView, can_focus=True, inherit_bindings=False):
    """Rows under a fixed heading, with a scrollbar. Its owner has the cursor, and is told of each move.

    `heading` gives the lines of the heading, for a height.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", "move through the list"),
        Binding("down", "move(1)", "move through the list"),
        Binding("pageup", "page(-1)", "a page at a time; home and end go to the ends"),
        Binding("pagedown", "page(1)", "a page at a time; home and end go to the ends"),
        Binding("home", f"jump({-_ENDS})"),
        Binding("end", f"jump({_ENDS})"),
    ]

    class Moved(Message):
        """A request to move the cursor of a list by some rows."""

        def __init__(self, rows: RowList, step: int) -> None:
            super().__init__()
            self.rows, self.step = rows, step

    def __init__(self, draw: DrawRows, *, id: str | None = None, heading: Callable[[int], int]) -> None:
        super().__init__(self._draw_in_view, id=id)
        self._draw_rows, self._heading = draw, heading
        self._count = 0
        self._asked = self._wanted = range(0)

    def on_mount(self) -> None:
        self.vertical_scrollbar.renderer = PlainScrollBar  # type: ignore[misc]

    def show(self, count: int, wanted: range) -> None:
        """Have this many rows, and keep the `wanted` ones in view until the scrollbar is used."""
        if (count, wanted) != (self._count, self._asked):
            self._count, self._asked, self._wanted = count, wanted, wanted
        self._follow()
        self.redraw()

    def on_resize(self) -> None:
        self._follow()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        self.vertical_scrollbar.position = new_value
        if round(new_value) != self._in_view(self.size.height).start:
            self._wanted = range(0)
        self.redraw()

    def action_move(self, step: int) -> None:
        self.post_message(self.Moved(self, step))

    def action_page(self, step: int) -> None:
        self.action_move(step * max(self.size.height - self._heading(self.size.height), 1))

    def action_jump(self, step: int) -> None:
        self.action_move(step)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, 1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, -1)

    def _wheel(self, event: events.MouseEvent, step: int) -> None:
        event.prevent_default().stop()
        self.screen.set_focus(self)
        self.action_move(step)

    def _in_view(self, height: int) -> range:
        room = max(height - self._heading(height), 1)
        top = max(min(round(self.scroll_y), self._count - room), 0)
        for row in reversed(self._wanted):
            top = window(row, top, self._count, room).start
        return range(top, min(top + room, self._count))

    def _follow(self) -> None:
        if self.size.height:
            self.virtual_size = Size(1, self._count + self._heading(self.size.height))
            self.scroll_target_y = self.scroll_y = self._in_view(self.size.height).start

    def _draw_in_view(self, width: int, height: int) -> list[Line]:
        # The last column is the scrollbar's.
        return self._draw_rows(self._in_view(height), width - 1, height)
