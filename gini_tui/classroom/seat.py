"""One student's SSH session, joined to the terminal of their own copy of the app."""

from __future__ import annotations

import asyncio
import os
import re
import socket
import termios
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Protocol

import asyncssh

from gini_tui.classroom import limits
from gini_tui.classroom.fork_client import ForkClient
from gini_tui.tui.options import GUEST_SIZE

_PASSED_ON = ("LANG", "LC_ALL", "LC_CTYPE", "COLORTERM", "NO_COLOR")
_is_tame = re.compile(r"[A-Za-z0-9._@+-]{1,64}").fullmatch
# Undoes all that the app asks of a terminal, for when the app cannot do so itself.
_RESTORE = "\x18\x1b[0m\x1b[?2026l\x1b[?2048l\x1b[?2004l"
_RESTORE += "\x1b[?1002l\x1b[?1000l\x1b[?1015l\x1b[?1006l\x1b[?7h\x1b[?1049l\x1b[?25h"


class Seating(Protocol):
    """What a seat needs of the room."""

    fork_client: ForkClient
    most: int
    seats: set[Seat]

    def join(self, seat: Seat) -> None: ...

    def leave(self, seat: Seat) -> None: ...


class Occupant(Protocol):
    """What a seat needs of the connection."""

    name: str

    @property
    def backlog(self) -> int: ...


class Seat(asyncssh.SSHServerSession[bytes]):
    """An SSH session that relays a pseudo-terminal."""

    def __init__(self, room: Seating, student: Occupant) -> None:
        self._room, self.student, self._loop = room, student, asyncio.get_running_loop()
        self._terminal = -1
        self._lifeline: socket.socket | None = None
        self._typed = bytearray()
        self._is_window_full = False
        self._last_typed = time.monotonic()
        self._idle: asyncio.TimerHandle | None = None
        self._retry: asyncio.TimerHandle | None = None

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        chan.set_write_buffer_limits(limits.BACKLOG_BYTES)

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        """Taken only so that the refusal can be put into words."""
        return True

    def session_started(self) -> None:
        room, kind = self._room, self._channel.get_terminal_type()
        if self._channel.get_command() is not None:
            return self.end("This server runs gini-tui and nothing else. Connect without a command.")
        if kind in (None, "dumb"):
            return self.end("gini-tui needs a terminal. Connect from one, with ssh -t.")
        if len(room.seats) >= room.most:
            return self.end(f"All {room.most} seats are taken. Tell your teacher, or try again when someone has left.")
        sent: Mapping[bytes, bytes] = self._channel.get_environment_bytes()
        variables = {name: sent.get(name.encode(), b"").decode("latin-1") for name in _PASSED_ON} | {"TERM": kind or ""}
        try:
            self._terminal, theirs = os.openpty()
            try:
                self.terminal_size_changed(*self._channel.get_terminal_size())
                self._lifeline = room.fork_client.fork(
                    theirs, {"TERM": "xterm"} | {name: value for name, value in variables.items() if _is_tame(value)}
                )
            finally:
                os.close(theirs)
        except OSError:
            return self.end("The server has no room for another student. Tell your teacher.")
        os.set_blocking(self._terminal, False)
        self._loop.add_reader(self._lifeline, self._app_ended)
        self._flow()
        self._check_idle()
        return room.join(self)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        # One more than the limit lets the app see that it is past it, and say so.
        if self._terminal >= 0:
            termios.tcsetwinsize(self._terminal, (min(height, GUEST_SIZE[1] + 1), min(width, GUEST_SIZE[0] + 1)))

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._lifeline:
            self._last_typed = time.monotonic()
            self._typed += data
            self._to_app()

    def eof_received(self) -> bool:
        self.end("")
        return False

    def pause_writing(self) -> None:
        self._is_window_full = True

    def resume_writing(self) -> None:
        self._is_window_full = False
        self._flow()

    def connection_lost(self, exc: Exception | None) -> None:
        self._release()

    def end(self, message: str, status: int = 1) -> None:
        """Close the session. Any message is shown on a terminal that has been put back as it was."""
        restore = _RESTORE if self._lifeline and status else ""
        self._release()
        with suppress(OSError):
            self._channel.write(f"{restore}{message}\r\n".encode() if message else restore.encode())
            self._channel.exit(status)

    @property
    def _is_held(self) -> bool:
        return self._is_window_full or self.student.backlog > limits.BACKLOG_BYTES

    def _flow(self) -> None:
        """While the client does not read, neither is the app read nor the client listened to."""
        if not self._lifeline:
            return
        is_held = self._is_held
        if self._retry:
            self._retry.cancel()
        self._retry = self._loop.call_later(0.2, self._flow) if is_held else None
        self._loop.remove_reader(self._terminal) if is_held else self._loop.add_reader(self._terminal, self._to_client)
        self._channel.pause_reading() if is_held or self._typed else self._channel.resume_reading()

    def _to_client(self) -> bool:
        """Whether there was anything to send."""
        try:
            self._channel.write(data := os.read(self._terminal, 2**15))
        except BlockingIOError:
            return False
        except OSError:
            data = b""
        if not data:
            self._loop.remove_reader(self._terminal)
        elif self._is_held:
            self._flow()
        return bool(data)

    def _to_app(self) -> None:
        try:
            del self._typed[: os.write(self._terminal, self._typed)]
        except BlockingIOError:
            pass
        except OSError:
            self._typed.clear()
        if self._typed:
            self._loop.add_writer(self._terminal, self._to_app)
            self._channel.pause_reading()
        elif self._loop.remove_writer(self._terminal):
            self._flow()

    def _app_ended(self) -> None:
        assert self._lifeline
        status = self._lifeline.recv(16)
        while self._to_client():
            pass
        stopped = (
            "Your gini-tui has stopped. "
            f"It may have needed more than its {limits.MEMORY_BYTES // 2**20} MB of memory. Please join again."
        )
        self.end("" if status in (b"0", b"1") else stopped, int(status != b"0"))

    def _check_idle(self) -> None:
        left = self._last_typed + limits.IDLE_SECONDS - time.monotonic()
        if left > 0:
            self._idle = self._loop.call_later(left, self._check_idle)
        else:
            self.end(
                f"No key was pressed for {limits.IDLE_SECONDS // 60} minutes, "
                "so your seat was given up. Please join again."
            )

    def _release(self) -> None:
        for timer in filter(None, (self._idle, self._retry)):
            timer.cancel()
        if self._terminal >= 0:
            self._loop.remove_reader(self._terminal)
            self._loop.remove_writer(self._terminal)
            os.close(self._terminal)
            self._terminal = -1
        if self._lifeline:
            self._loop.remove_reader(self._lifeline)
            self._lifeline.close()
            self._lifeline = None
            self._room.leave(self)
