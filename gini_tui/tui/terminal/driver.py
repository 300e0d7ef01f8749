"""Textual's Unix terminal driver, mended for a link that may drop or send anything."""

from __future__ import annotations

import os
import select
from codecs import getincrementaldecoder
from contextlib import suppress
from typing import Any

from textual import constants, events
from textual.app import App
from textual.drivers.linux_driver import LinuxDriver
from textual.geometry import Size
from textual.message import Message

from gini_tui.tui.terminal.keyboard import Keyboard

_PASTE_PAUSE = 3.0
"""A paste whose end has not come after this many idle seconds is over."""
_POLL = 0.1
# Of all mouse moves only drags are of use, and neither focus nor sizes in pixels are.
_MODES = {"\x1b[?1003h": "\x1b[?1002h", "\x1b[?1003l": "\x1b[?1002l", "\x1b[?1004h": "", "\x1b[?2048$p": ""}


class HungUp(Message):
    """The news that the terminal has gone."""


class SturdyDriver(LinuxDriver):
    """A driver that ends at the end of input, survives bytes that are not UTF-8, and bounds a paste."""

    def __init__(self, app: App[Any], **settings: Any) -> None:
        super().__init__(app, **settings)
        self._paste_limit: int = getattr(app, "paste_limit")  # noqa: B009
        self._is_suspended = False
        # Private: the file drawn on. With a descriptor of its own, a library's noise on 2 can be silenced.
        self._file = open(os.dup(2), "w", encoding="utf-8", errors="replace")  # noqa: SIM115

    def write(self, data: str) -> None:
        super().write(_MODES.get(data, data))

    def _get_terminal_size(self) -> tuple[int, int]:
        """Private: Textual asks standard output, which may not be the terminal that is drawn on."""
        with suppress(OSError):
            columns, lines = os.get_terminal_size(self.fileno)
            return columns or 80, lines or 24
        return 80, 24

    def _sigtstp_application(self, *given: Any) -> None:
        """Private: only a stop that came this way has left application mode."""
        self._is_suspended = True
        super()._sigtstp_application(*given)

    def _sigcont_application(self, *given: Any) -> None:
        """Private: after any other stop, Textual would start a second driver. The screen only needs drawing again."""
        if self._is_suspended:
            self._is_suspended = False
            super()._sigcont_application(*given)
        else:
            size = Size(*self._get_terminal_size())
            self.process_message(events.Resize(size, size))

    def run_input_thread(self) -> None:
        keyboard, decode = Keyboard(self._paste_limit), getincrementaldecoder("utf-8")("replace").decode
        idle = 0.0
        while not self.exit_event.is_set():
            wait = _POLL if idle else constants.ESCAPE_DELAY
            if select.select([self.fileno], [], [], wait)[0]:
                try:
                    data = os.read(self.fileno, 2**16)
                except OSError:
                    data = b""
                if not data:
                    self.process_message(HungUp())
                    return
                messages, idle = keyboard.feed(decode(data)), 0
            else:
                idle += wait
                messages = keyboard.flush() if not keyboard.is_pasting or idle > _PASTE_PAUSE else []
            for message in messages:
                self.process_message(message)
