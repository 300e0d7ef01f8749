"""One connection, from the join code until it has a seat."""

from __future__ import annotations

import asyncio
import gc

import asyncssh

from gini_tui.classroom import limits
from gini_tui.classroom.join_code import JoinCode
from gini_tui.classroom.room import Room
from gini_tui.classroom.session import Session
from gini_tui.core.wording import quoted


class Lobby:
    """The connections that have no seat yet."""

    def __init__(self, room: Room, join_code: JoinCode) -> None:
        self.room, self.join_code = room, join_code
        self.waiting: dict[Login, None] = {}
        self._is_sweeping = False

    def sweep_soon(self) -> None:
        """A closed connection is a tangle of cycles, which the collector would be slow to come round to."""
        if not self._is_sweeping:
            self._is_sweeping = True
            asyncio.get_running_loop().call_later(1, self._sweep)

    def _sweep(self) -> None:
        self._is_sweeping = False
        gc.collect()


class Login(asyncssh.SSHServer):
    """The base class refuses every kind of forwarding."""

    def __init__(self, lobby: Lobby) -> None:
        self.name, self.wrong = "", 0
        self._lobby, self._address = lobby, ""
        self._session: Session | None = None

    @property
    def described(self) -> str:
        return f"{quoted(self.name.replace(chr(34), chr(39)), 32)} from {self._address}"

    @property
    def backlog(self) -> int:
        """Bytes that the client's network has not taken. asyncssh watches only the client's own promises."""
        transport = self._connection._transport
        return transport.get_write_buffer_size() if transport else 0

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection, self._address, waiting = conn, conn.get_extra_info("peername")[0], self._lobby.waiting
        self._deadline = asyncio.get_running_loop().call_later(limits.LOGIN_SECONDS, self._time_up)
        waiting[self] = None
        if len(waiting) > limits.WAITING:
            # A newcomer is never turned away: the worst guesser, or the longest dawdler, makes room.
            max(waiting, key=lambda login: login.wrong).turn_away("The server is busy. Please try again.")

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        self._lobby.waiting.pop(self, None)
        self._lobby.sweep_soon()

    def begin_auth(self, username: str) -> bool:
        self.name = username[: limits.NAME_LENGTH]
        return True

    def password_auth_supported(self) -> bool:
        return True

    async def validate_password(self, username: str, password: str) -> bool:
        # A try counts from its start, and runs to its end, even if the client does not wait for it.
        self.wrong += 1
        if self.wrong <= limits.TRIES and await asyncio.shield(self._lobby.join_code.admits(password)):
            return True
        if self.wrong >= limits.TRIES:
            self.turn_away("That is not the join code. Look at the board, and connect again.")
        else:
            self._connection.send_auth_banner(
                "That is not the join code. Type the one on the board: it stays hidden as you type.\r\n"
            )
        return False

    def session_requested(self) -> Session | bool:
        """One seat to a connection."""
        if self._session:
            return False
        self._session = Session(self._lobby.room, self)
        return self._session

    def sit_down(self) -> None:
        self._lobby.waiting.pop(self, None)

    def turn_away(self, why: str) -> None:
        self._lobby.waiting.pop(self, None)
        self._connection.disconnect(asyncssh.DISC_BY_APPLICATION, why)

    def _time_up(self) -> None:
        if self._session and self._session.seat:
            self._deadline = asyncio.get_running_loop().call_later(limits.LOGIN_SECONDS, self._time_up)
        else:
            self.turn_away(f"You have {limits.LOGIN_SECONDS} seconds to log in. Please connect again.")
