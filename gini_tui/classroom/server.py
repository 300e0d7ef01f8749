"""The SSH server: it offers the app, and nothing else."""

from __future__ import annotations

import asyncio
import gc
import ipaddress
import os
import resource
import signal
import socket
import time
from contextlib import suppress
from functools import partial

import asyncssh

from gini_tui.classroom import limits
from gini_tui.classroom.fork_client import ForkClient
from gini_tui.classroom.join_code import JoinCode, host_key
from gini_tui.classroom.log import Log
from gini_tui.classroom.seat import Occupant, Seat
from gini_tui.core.errors import InputError
from gini_tui.core.wording import quoted
from gini_tui.tui.options import LaunchOptions


class Room:
    """The seats that are taken, and the connections that wait to log in."""

    def __init__(self, fork_client: ForkClient, join_code: JoinCode, most: int) -> None:
        self.fork_client, self.join_code, self.most = fork_client, join_code, most
        self.log = Log()
        self.seats: set[Seat] = set()
        self.waiting: dict[Occupant, Student] = {}

    def join(self, seat: Seat) -> None:
        self.seats.add(seat)
        self.waiting.pop(seat.student, None)
        self._report(seat, "joined")

    def leave(self, seat: Seat) -> None:
        self.seats.discard(seat)
        self._report(seat, "left")
        if not self.seats:
            # A closed connection is a tangle of cycles, which the collector would be slow to come round to.
            asyncio.get_running_loop().call_later(0.1, gc.collect)

    def _report(self, seat: Seat, did: str) -> None:
        self.log(f"{time.strftime('%H:%M:%S')} {seat.student.name} {did}: {len(self.seats)} connected")


class Student(asyncssh.SSHServer):
    """One connection. The base class refuses every kind of forwarding."""

    def __init__(self, room: Room) -> None:
        self.room, self.name, self.wrong = room, "", 0
        self.seat: Seat | None = None

    @property
    def backlog(self) -> int:
        """Bytes that the client's network has not taken. asyncssh watches only the client's own promises."""
        transport = self._connection._transport
        return transport.get_write_buffer_size() if transport else 0

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection, waiting = conn, self.room.waiting
        self._deadline = asyncio.get_running_loop().call_later(limits.LOGIN_SECONDS, self._time_up)
        waiting[self] = self
        if len(waiting) > limits.WAITING:
            # A newcomer is never turned away: the worst guesser, or the longest dawdler, makes room.
            max(waiting.values(), key=lambda student: student.wrong).turn_away("The server is busy. Please try again.")

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        self.room.waiting.pop(self, None)

    def begin_auth(self, username: str) -> bool:
        address = self._connection.get_extra_info("peername")[0]
        self.name = f"{quoted(username.replace(chr(34), chr(39)), 32)} from {address}"
        return True

    def password_auth_supported(self) -> bool:
        return True

    async def validate_password(self, username: str, password: str) -> bool:
        # A try counts from its start, and runs to its end, even if the client does not wait for it.
        self.wrong += 1
        if self.wrong <= limits.TRIES and await asyncio.shield(self.room.join_code.admits(password)):
            return True
        if self.wrong >= limits.TRIES:
            self.turn_away("That is not the join code. Look at the board, and connect again.")
        else:
            self._connection.send_auth_banner(
                "That is not the join code. Type the one on the board: it stays hidden as you type.\r\n"
            )
        return False

    def session_requested(self) -> Seat | bool:
        """One seat to a connection."""
        if self.seat:
            return False
        self.seat = Seat(self.room, self)
        return self.seat

    def turn_away(self, why: str) -> None:
        self.room.waiting.pop(self, None)
        self._connection.disconnect(asyncssh.DISC_BY_APPLICATION, why)

    def _time_up(self) -> None:
        if self.seat in self.room.seats:
            self._deadline = asyncio.get_running_loop().call_later(limits.LOGIN_SECONDS, self._time_up)
        else:
            self.turn_away(f"You have {limits.LOGIN_SECONDS} seconds to log in. Please connect again.")


def serve(start: LaunchOptions, host: str, port: int, key_path: str | None, seats: int, only_ascii: bool) -> int:
    """Run until ctrl+c. Returns the exit status."""
    key = host_key(key_path)
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(OSError, ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 3 * seats + limits.WAITING + 64), hard))
    fork_client = ForkClient(start, only_ascii)
    try:
        return asyncio.run(
            _serve(Room(fork_client, JoinCode(os.environ.get("GINI_TUI_CODE", "")), seats), host, port, key)
        )
    finally:
        fork_client.close()


async def _serve(room: Room, host: str, port: int, key: asyncssh.SSHKey) -> int:
    try:
        listener = await asyncssh.listen(
            host,
            port,
            server_factory=partial(Student, room),
            server_host_keys=[key],
            backlog=limits.WAITING,
            # Student keeps these limits itself. asyncssh's would drop a class that is still typing its code.
            login_timeout=0,
            max_startups=None,
            keepalive_interval=60,
            keepalive_count_max=10,
            encoding=None,
            line_editor=False,
            window=limits.BACKLOG_BYTES,
            compression_algs=["none"],
            agent_forwarding=False,
            x11_forwarding=False,
            kbdint_auth=False,
            gss_host=None,
        )
    except (OSError, UnicodeError) as error:
        why = (
            os.strerror(number)
            if (number := getattr(error, "errno", 0) or 0) > 0
            else "it is no address of this machine"
        )
        raise InputError(
            f"Cannot listen on {host} port {port}: {why}. Choose another with --host or --port."
        ) from error
    loop = asyncio.get_running_loop()
    over: asyncio.Queue[int] = asyncio.Queue()
    for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
        loop.add_signal_handler(number, over.put_nowait, 0)
    loop.add_reader(room.fork_client, over.put_nowait, 1)
    for text in board(host, listener.sockets[0].getsockname(), room, key.get_fingerprint()):
        room.log(text)
    status = await over.get()
    loop.remove_reader(room.fork_client)
    listener.close()
    seats = list(room.seats)
    for seat in seats:
        seat.end("Your teacher has closed the class. Goodbye.")
    await asyncio.sleep(0.5 if seats else 0)
    room.log(
        "The process that starts the students' apps has died, so the class is closed."
        if status
        else "The class is closed."
    )
    room.log.close()
    return status


def board(host: str, bound: tuple[str, int], room: Room, fingerprint: str) -> list[str]:
    """What the teacher writes on the board."""
    address = ipaddress.ip_address(bound[0])
    name = _own_address() if address.is_unspecified else host
    reach = (
        "Only this computer can join. To open it to the room, add --host 0.0.0.0"
        if address.is_loopback
        else "Anyone who can reach that address and has the code can join."
    )
    return [
        "Put this on the board. Any user name will do.",
        "",
        f"    ssh -p {bound[1]} student@{name}",
        f"    join code (the password): {room.join_code.code}",
        f"    host key: {fingerprint}",
        "",
        reach,
        f"There are {room.most} seats. Ctrl+c closes the class.",
    ]


def _own_address() -> str:
    """This machine's address on its network, if its name leads to one, and otherwise the name."""
    name = socket.gethostname()
    for each in name, f"{name}.local":
        with suppress(OSError):
            for address in socket.gethostbyname_ex(each)[2]:
                if not ipaddress.ip_address(address).is_loopback:
                    return address
    return name
