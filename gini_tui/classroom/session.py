"""One SSH session: it finds the student's seat, and then relays that seat's terminal."""

from __future__ import annotations

import asyncio
import os
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Protocol

import asyncssh

from gini_tui.classroom import limits
from gini_tui.classroom.room import Room
from gini_tui.classroom.seat import Seat
from gini_tui.core.errors import InputError

_PASSED_ON = ("LANG", "LC_ALL", "LC_CTYPE", "COLORTERM", "NO_COLOR")
_is_tame = re.compile(r"[A-Za-z0-9._@+-]{1,64}").fullmatch
_without_sequences = re.compile(rb"\x1b[\[O][0-?]{0,32}[@-~]").sub
# All that the app asks of a terminal, and its undoing, for when the app cannot do so itself.
_SET_UP = "\x1b[?1049h\x1b[?1000h\x1b[?1002h\x1b[?1015h\x1b[?1006h\x1b[?25l\x1b[?2004h\x1b[?7l"
_CALM = "\x18\x1b[0m\x1b[?2026l\x1b[?2048l\x1b[?2004l\x1b[?1002l\x1b[?1000l\x1b[?1015l\x1b[?1006l\x1b[?7h\x1b[?25h"
_RESTORE = f"{_CALM}\x1b[?1049l"
_HAS_A_SEAT = (
    "That name has a seat already. If it is yours, type its number.\r\n"
    "It was at the top right of your screen, and your teacher can look it up.\r\n"
    "Otherwise press enter for a new seat.\r\n"
)


class Occupant(Protocol):
    """What a session needs of its connection."""

    name: str

    @property
    def described(self) -> str: ...

    @property
    def backlog(self) -> int: ...

    def sit_down(self) -> None: ...


class Session(asyncssh.SSHServerSession[bytes]):
    def __init__(self, room: Room, occupant: Occupant) -> None:
        self._room, self._occupant, self._loop = room, occupant, asyncio.get_running_loop()
        self.seat: Seat | None = None
        self._typed, self._has_typed = bytearray(), asyncio.Event()
        self._is_window_full = False
        self._seating: asyncio.Task[None] | None = None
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
        if self._channel.get_command() is not None:
            self.end("This server runs gini-tui and nothing else. Connect without a command.")
        elif self._channel.get_terminal_type() in (None, "dumb"):
            self.end("gini-tui needs a terminal. Connect from one, with ssh -t.")
        elif not self._seating:
            self._seating = asyncio.create_task(self._find_seat())

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self.seat:
            self.seat.resize(width, height)
            self._room.repaint(self.seat)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self._typed += data
        if self.seat:
            self.seat.last_typed = time.monotonic()
            self._to_app()
        else:
            del self._typed[1024:]
            self._has_typed.set()

    def eof_received(self) -> bool:
        self.end("")
        return False

    def pause_writing(self) -> None:
        self._is_window_full = True

    def resume_writing(self) -> None:
        self._is_window_full = False
        self._flow()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stand_up()

    def end(self, message: str, status: int = 1) -> None:
        """Close the session. Any message is shown on a terminal that has been put back as it was."""
        self._say((_RESTORE if self.seat and status else "") + (f"{message}\r\n" if message else ""))
        self._stand_up()
        with suppress(OSError):
            self._channel.exit(status)

    def pass_on_the_rest(self) -> None:
        while self._to_client():
            pass

    async def _find_seat(self) -> None:
        room, name = self._room, self._occupant.name
        try:
            old = await self._ask_for_seat() if room.guesses_for(name) else None
            seat = old or room.new_seat(name, self._variables(), self._channel.get_terminal_size()[:2])
        except InputError as error:
            return self.end(str(error))
        # This line is what a dropped connection leaves in the terminal's history.
        self._say(f"Your seat is {seat.standing.seat}. If you are cut off, join again and give that number.\r\n")
        seat.take(self)
        self.seat = seat
        if old:
            self._say(_SET_UP)
            self.terminal_size_changed(*self._channel.get_terminal_size())
        self._occupant.sit_down()
        self._to_app()
        self._flow()
        return room.tell_of(self._occupant.described, "came back" if old else "joined")

    async def _ask_for_seat(self) -> Seat | None:
        """The seat whose number the student knows, or None if they want a new one."""
        self._say(_CALM + _HAS_A_SEAT)
        for _ in range(limits.TRIES):
            self._say("Seat number: ")
            if not (number := await self._read_number()):
                return None
            wait = 0.0
            if guesses := self._room.guesses_for(self._occupant.name):
                await guesses.take_turn()
                seat = self._room.seat_of(self._occupant.name, int(number))
                wait = guesses.end_turn(was_right=bool(seat))
                if seat:
                    return seat
            await asyncio.sleep(min(wait, limits.WRONG_SECONDS))
            self._say("That name has no seat with that number.\r\n")
        raise InputError("Ask your teacher for your seat's number, and connect again.")

    async def _read_number(self) -> str:
        """Digits up to enter. A terminal that was cut off may still be sending reports of its mouse."""
        digits = ""
        while True:
            self._typed[:] = _without_sequences(b"", self._typed)
            self._has_typed.clear()
            while self._typed:
                char = chr(self._typed.pop(0))
                if char in "\r\n":
                    self._typed[:] = self._typed.removeprefix(b"\n")
                    self._say("\r\n")
                    return digits
                if char in "\x03\x04":
                    raise InputError(" ")
                if char in "\b\x7f" and digits:
                    digits = digits[:-1]
                    self._say("\b \b")
                elif char in "0123456789" and len(digits) < 8:
                    digits += char
                    self._say(char)
            await self._has_typed.wait()
            if self._is_held:
                raise InputError("Your terminal is not reading.")

    def _variables(self) -> dict[str, str]:
        sent: Mapping[bytes, bytes] = self._channel.get_environment_bytes()
        variables = {name: sent.get(name.encode(), b"").decode("latin-1") for name in _PASSED_ON}
        variables["TERM"] = self._channel.get_terminal_type() or ""
        return {"TERM": "xterm"} | {name: value for name, value in variables.items() if _is_tame(value)}

    def _say(self, text: str) -> None:
        with suppress(OSError):
            self._channel.write(text.encode())

    @property
    def _is_held(self) -> bool:
        return self._is_window_full or self._occupant.backlog > limits.BACKLOG_BYTES

    def _flow(self) -> None:
        """While the client does not read, neither is the app read nor the client listened to."""
        if not self.seat:
            return
        is_held, terminal = self._is_held, self.seat.terminal
        if self._retry:
            self._retry.cancel()
        self._retry = self._loop.call_later(0.2, self._flow) if is_held else None
        self._loop.remove_reader(terminal) if is_held else self._loop.add_reader(terminal, self._to_client)
        self._channel.pause_reading() if is_held or self._typed else self._channel.resume_reading()

    def _to_client(self) -> bool:
        """Whether there was anything to send."""
        assert self.seat
        try:
            self._channel.write(data := os.read(self.seat.terminal, 2**15))
        except BlockingIOError:
            return False
        except OSError:
            data = b""
        if not data:
            self._loop.remove_reader(self.seat.terminal)
        elif self._is_held:
            self._flow()
        return bool(data)

    def _to_app(self) -> None:
        assert self.seat
        terminal = self.seat.terminal
        try:
            del self._typed[: os.write(terminal, self._typed)]
        except BlockingIOError:
            pass
        except OSError:
            self._typed.clear()
        if self._typed:
            self._loop.add_writer(terminal, self._to_app)
            self._channel.pause_reading()
        elif self._loop.remove_writer(terminal):
            self._flow()

    def _stand_up(self) -> None:
        for waiting in self._seating, self._retry:
            if waiting:
                waiting.cancel()
        if seat := self.seat:
            self.seat = None
            self._loop.remove_writer(seat.terminal)
            seat.release()
            self._room.tell_of(self._occupant.described, "left")
