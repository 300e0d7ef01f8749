"""The Textual app: it hands each event to the desk, and shows the frame that follows."""

from __future__ import annotations

import sys
from contextlib import suppress
from functools import partial
from typing import Any, cast

from rich.console import RenderableType
from textual import events
from textual.app import App, ComposeResult
from textual.driver import Driver
from textual.message import Message
from textual.screen import Screen

from gini_tui.core.limits import MAX_BYTES
from gini_tui.tui.canvas import Canvas
from gini_tui.tui.desk import Desk
from gini_tui.tui.frame import frame
from gini_tui.tui.options import GUEST_PASTE_BYTES, LaunchOptions


class Woken(Message):
    """Work on another thread has moved on."""


class GiniApp(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    CSS = "Canvas { width: 100%; height: 100%; }"

    def __init__(self, start: LaunchOptions | None = None) -> None:
        super().__init__(ansi_color=True)
        self.desk = Desk(start or LaunchOptions(), self)
        self.canvas = Canvas(partial(frame, self.desk))
        self.paste_limit = GUEST_PASTE_BYTES if self.desk.start.guest else MAX_BYTES
        self.failure: Exception | None = None
        self._is_stale = False
        self._has_mouse = True

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            return super().get_driver_class()
        from gini_tui.tui.terminal.driver import SturdyDriver

        return SturdyDriver

    def compose(self) -> ComposeResult:
        self.desk.attempt(self.desk.opener.begin)
        yield self.canvas

    def wake(self) -> None:
        with suppress(RuntimeError):  # The app may have ended meanwhile.
            self.post_message(Woken())

    async def on_event(self, event: events.Event) -> None:
        desk = self.desk
        if isinstance(event, events.Resize) and self.canvas.size.area:
            self.canvas.forget()
            self._is_stale = True
        if isinstance(event, events.Key):
            desk.press(
                event.character if event.is_printable and event.character and event.key != "space" else event.key
            )
        elif isinstance(event, events.Paste):
            desk.paste(event.text)
        elif isinstance(event, events.MouseEvent):
            self._mouse(event)
        else:
            return await super().on_event(event)
        self._is_stale = True
        return None

    def on_woken(self) -> None:
        self.desk.tick()
        self._is_stale = True

    def on_paste_refused(self) -> None:
        self.desk.say(
            f"That paste is over {self.paste_limit // 2**20} MB, which is the limit. Nothing has changed.",
            is_error=True,
        )
        self._is_stale = True

    def on_hung_up(self) -> None:
        self.exit(return_code=129)

    def on_idle(self) -> None:
        """Paint when the queue is empty, so that a held key never falls behind."""
        if self._is_stale and not self._exit:
            self._is_stale = False
            self.canvas.redraw()
            self._display(self.screen, "")
            self._lend_mouse(bool(self.desk.dialog and self.desk.dialog.is_plain))

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        """Whatever Textual would repaint, only the cells that differ are sent."""
        if renderable is not None and self._running and not self._batch_count:
            super()._display(screen, cast("RenderableType", self.canvas.patch()))

    def _mouse(self, event: events.MouseEvent) -> None:
        panel, action = self.canvas.frame.at(event.screen_x, event.screen_y)
        if isinstance(event, events.MouseDown) and event.button == 1:
            self.desk.click(panel, action)
        elif isinstance(event, events.MouseScrollDown | events.MouseScrollUp):
            self.desk.wheel(panel, action, 1 if isinstance(event, events.MouseScrollDown) else -1)

    def _lend_mouse(self, to_terminal: bool) -> None:
        """The terminal selects text only while the app does not ask for the mouse."""
        if to_terminal == self._has_mouse and self._driver:
            self._has_mouse = not to_terminal
            self._driver.write("\x1b[?1000l" if to_terminal else "\x1b[?1000h")

    def _handle_exception(self, error: Exception) -> None:
        self.failure = self.failure or error
        super()._handle_exception(error)

    def panic(self, *renderables: object) -> None:
        """Textual would print every local variable, and with them the user's data."""
        self._return_code = 1
        self._close_messages_no_wait()

    def _fatal_error(self) -> None:
        self.panic()
