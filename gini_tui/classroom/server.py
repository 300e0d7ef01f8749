"""The SSH server: it offers the app, and nothing else."""

from __future__ import annotations

import asyncio
import gc
import os
import resource
import threading
from collections.abc import Callable, Coroutine, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar

import asyncssh

from gini_tui.classroom import limits
from gini_tui.classroom.fork_client import ForkClient
from gini_tui.classroom.invitation import Invitation
from gini_tui.classroom.join_code import JoinCode, host_key, take_any_login
from gini_tui.classroom.login import Lobby, Login
from gini_tui.classroom.orders import Packer
from gini_tui.classroom.record import Record
from gini_tui.classroom.room import Room
from gini_tui.core.errors import InputError
from gini_tui.tui.options import LaunchOptions

T = TypeVar("T")


class ServerOptions(NamedTuple):
    """With `by_name`, each name has a sheet of its own."""

    host: str = "127.0.0.1"
    port: int = 2222
    host_key: str | None = None
    seats: int = 120
    record: str | None = None
    by_name: bool = False
    ascii: bool = False


class Server:
    """A class that is open. It has a thread of its own, so that a teacher's terminal that stalls stalls no student.

    `on_failure` is called, on that thread, if no more apps can be started.
    """

    invitation: Invitation

    def __init__(self, room: Room, packer: Packer, loop: asyncio.AbstractEventLoop) -> None:
        self.room, self.packer, self._loop = room, packer, loop
        self.has_failed = False
        self.on_failure: Callable[[], object] = bool

    def change(self, change: Callable[[Room], object]) -> None:
        """Do something to the room from another thread. Its view is up to date when this returns."""

        async def run() -> None:
            change(self.room)
            self.room.publish()

        self.wait_for(run())

    def wait_for(self, work: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def open(self, options: ServerOptions, key: asyncssh.SSHKey, code: JoinCode, fork_client: ForkClient) -> None:
        self._listener = await _listen(options.host, options.port, key, partial(Login, Lobby(self.room, code)))
        bound = self._listener.sockets[0].getsockname()
        self.invitation = Invitation.of(options.host, bound, code.code, key.get_fingerprint())
        self._rounds = asyncio.create_task(self.room.go_round())
        self._loop.add_reader(fork_client, self._fail, fork_client)

    async def close(self) -> None:
        self._listener.close()
        self._rounds.cancel()
        why = "The class server has failed." if self.has_failed else "Your teacher has closed the class."
        await self.room.close(f"{why} Goodbye.")

    def _fail(self, fork_client: ForkClient) -> None:
        self._loop.remove_reader(fork_client)
        self.has_failed = True
        self.on_failure()


@contextmanager
def serving(start: LaunchOptions, options: ServerOptions) -> Iterator[Server]:
    """Open a class whose students begin with `start`. On leaving, they are told, and every process is ended."""
    key, code = host_key(options.host_key), JoinCode(os.environ.get("GINI_TUI_CODE", ""))
    take_any_login()
    _allow_open_files(8 * options.seats + limits.WAITING + 128)
    with ExitStack() as stack:
        record = stack.enter_context(closing(Record(options.record))) if options.record is not None else None
        fork_client = stack.enter_context(closing(ForkClient(start, options.by_name, options.ascii)))
        packer = Packer(start)
        server = Server(Room(fork_client, packer, options.seats, record), packer, stack.enter_context(_own_loop()))
        server.wait_for(server.open(options, key, code, fork_client))
        gc.freeze()  # A sweep for closed connections then has little else to look at.
        try:
            yield server
        finally:
            server.wait_for(server.close())


@contextmanager
def _own_loop() -> Iterator[asyncio.AbstractEventLoop]:
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    try:
        yield loop
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


def _allow_open_files(wanted: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft != resource.RLIM_INFINITY and soft < wanted:
        with suppress(OSError, ValueError):
            most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))


async def _listen(host: str, port: int, key: asyncssh.SSHKey, login: Callable[[], Login]) -> asyncssh.SSHAcceptor:
    try:
        return await asyncssh.listen(
            host,
            port,
            server_factory=login,
            server_host_keys=[key],
            backlog=limits.WAITING,
            # Login keeps these limits itself. asyncssh's would drop a class that is still typing its code.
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
        number = getattr(error, "errno", 0) or 0
        why = os.strerror(number) if number > 0 else "it is no address of this machine"
        raise InputError(
            f"Cannot listen on {host} port {port}: {why}. Choose another with --host or --port."
        ) from error
