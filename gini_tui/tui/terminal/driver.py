"""Textual's Unix terminal driver, mended for a link that may drop or send anything."""

from __future__ import annotations

import os
import select
from codecs import getincrementaldecoder
from contextlib import suppress

from textual import events
from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_PASTE_PAUSE = 30
"""A paste whose end has not come after this many idle tenths of a second is over."""


class HungUp(Message):
    """The terminal has gone."""


class PasteRefused(Message):
    pass


class Pastes:
    """Takes pastes out of the input. Textual's parser would read them a character at a time, with no limit."""

    def __init__(self, limit: int) -> None:
        self.limit, self.size = limit, 0
        self.parts: list[str] | None = None
        self.held = ""

    def feed(self, text: str) -> list[str | Message]:
        """Keys as text, and each finished paste as a message."""
        found: list[str | Message] = []
        text, self.held = self.held + text, ""
        while text:
            mark = _PASTE_START if self.parts is None else _PASTE_END
            before, is_marked, text = text.partition(mark)
            if not is_marked:
                # A read may end inside a mark. A lone Esc outside a paste is a key, and must not wait.
                sizes = range(len(mark) - 1, 1 if self.parts is None else 0, -1)
                self.held = next((mark[:size] for size in sizes if before.endswith(mark[:size])), "")
                before = before.removesuffix(self.held)
            if self.parts is None:
                found.append(before)
                self.parts, self.size = [] if is_marked else None, 0
            else:
                self.size += len(before.encode())
                self.parts += [before] if self.size <= self.limit else []
                found += [self.finish()] if is_marked else []
        return found

    def finish(self) -> Message:
        parts, self.parts = self.parts or [], None
        return events.Paste("".join(parts)) if self.size <= self.limit else PasteRefused()


class SturdyDriver(LinuxDriver):
    def write(self, data: str) -> None:
        # Reports of every mouse move, and of focus, are traffic that the app has no use for.
        if data not in ("\x1b[?1003h", "\x1b[?1004h"):
            super().write(data)

    def _get_terminal_size(self) -> tuple[int, int]:
        """The size of the terminal that is drawn on, whatever standard output is."""
        with suppress(OSError):
            columns, lines = os.get_terminal_size(self.fileno)
            return columns or 80, lines or 24
        return 80, 24

    def run_input_thread(self) -> None:
        parser, decode = XTermParser(False), getincrementaldecoder("utf-8")("replace").decode
        pastes, idle = Pastes(getattr(self._app, "paste_limit")), 0  # noqa: B009
        while not self.exit_event.is_set():
            found: list[str | Message] = []
            idle += 1
            if select.select([self.fileno], [], [], 0.1 if idle > 3 else 0.02)[0]:
                try:
                    data = os.read(self.fileno, 2**16)
                except OSError:
                    data = b""
                if not data:
                    self.process_message(HungUp())
                    return
                found, idle = pastes.feed(decode(data)), 0
            elif pastes.parts is not None and idle > _PASTE_PAUSE:
                found = [pastes.finish()]
            elif pastes.parts is None and idle > 3:
                found, pastes.held = [pastes.held + decode(b"", True)], ""
            for each in found:
                for message in [each] if isinstance(each, Message) else parser.feed(each) if each else ():
                    self.process_message(message)
            for message in parser.tick():
                self.process_message(message)
