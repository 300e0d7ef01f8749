"""A Textual app that suits a slow, rough or shared terminal."""

from __future__ import annotations

import signal
import sys
from typing import Any, cast

from rich.console import RenderableType
from textual import constants, events
from textual.app import App
from textual.driver import Driver
from textual.screen import Screen
from textual.worker import WorkerFailed

from gini_tui.draw.text import ONLY_ASCII
from gini_tui.tui.terminal.cell_diff import CellDiff, ChopsUpdate, LayoutUpdate  # type: ignore[attr-defined]


class TerminalApp(App[None], inherit_bindings=False):
    """An app that sends only changed cells, and keeps a crash's cause in `failure` without printing any data."""

    ENABLE_COMMAND_PALETTE = False
    ENABLE_SELECT_AUTO_SCROLL = False

    def __init__(self, paste_limit: int) -> None:
        super().__init__(ansi_color=True)
        self.paste_limit = paste_limit
        self.failure: BaseException | None = None
        self._cell_diff = CellDiff(ONLY_ASCII.get())

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32" or constants.DRIVER:
            return super().get_driver_class()
        from gini_tui.tui.terminal.driver import SturdyDriver

        return SturdyDriver

    def on_resize(self, event: events.Resize) -> None:
        self._cell_diff.forget()
        if self.screen_stack:
            self.screen.refresh()

    def measure_again(self) -> None:
        """Ask the terminal for its size, and send it the whole screen, as if it had been resized."""
        self._cell_diff.forget()
        signal.raise_signal(signal.SIGWINCH)
        self.screen.refresh()

    def on_hung_up(self) -> None:
        self.exit(return_code=129)

    def lend_mouse(self, to_terminal: bool) -> None:
        """Private, for the driver: a terminal selects text itself only while the app does not ask for the mouse."""
        if self._driver:
            self._driver.write("\x1b[?1002l\x1b[?1000l" if to_terminal else "\x1b[?1000h\x1b[?1002h")

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        """Private: the one place where every update passes on its way to the terminal."""
        if isinstance(renderable, LayoutUpdate | ChopsUpdate) and self._running and not self._batch_count:
            renderable = cast("RenderableType", self._cell_diff.patch(renderable, self.console))
        super()._display(screen, renderable)

    def _handle_exception(self, error: Exception) -> None:
        """Private: the only hook that sees the exception."""
        self.failure = self.failure or (error.error if isinstance(error, WorkerFailed) else error)
        super()._handle_exception(error)

    def _fatal_error(self) -> None:
        """Private: Textual would print every local variable, and with them the user's data."""
        self.panic()

    def panic(self, *renderables: RenderableType) -> None:
        """A fault in the input thread comes here alone, with no exception."""
        self.failure = self.failure or RuntimeError("The terminal's input could not be read.")
        super().panic()
