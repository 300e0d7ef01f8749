"""A seat: one student's running app, which outlasts any one connection."""

from __future__ import annotations

import asyncio
import os
import termios
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from gini_tui.classroom import limits
from gini_tui.classroom.fork_client import Fork
from gini_tui.classroom.reports import Goodbye, Report, parse_report
from gini_tui.classroom.standing import Standing
from gini_tui.tui.options import GUEST_SIZE


class Client(Protocol):
    """What a seat needs of the session that sits in it."""

    def end(self, message: str, status: int = 1) -> None: ...

    def pass_on_the_rest(self) -> None: ...


class Seat:
    """`hear` is told of each report, and `ended` once the app is gone. With no `client`, the seat is waiting."""

    def __init__(
        self, standing: Standing, fork: Fork, hear: Callable[[Seat, Report], None], ended: Callable[[Seat], None]
    ) -> None:
        self.standing, self.terminal = standing, fork.terminal
        self.client: Client | None = None
        self.last_typed = time.monotonic()
        self.last_words = ""
        self._fork, self._hear, self._ended, self._loop = fork, hear, ended, asyncio.get_running_loop()
        self._status: int | None = None
        self._orders: dict[bytes, None] = {}
        self._has_orders = asyncio.Event()
        self._deadline: asyncio.TimerHandle | None = None
        self._sending = asyncio.create_task(self._send())
        self.life = asyncio.create_task(self._listen())
        self.life.add_done_callback(self._wind_up)
        self._sending.add_done_callback(self._close)

    def take(self, client: Client) -> None:
        if self.client:
            self.client.end("Your seat was taken up from another connection.")
        self._loop.remove_reader(self.terminal)
        self.client, self.last_typed = client, time.monotonic()
        self.end_after(None)

    def release(self) -> None:
        """The app runs on, and what it draws is thrown away."""
        self.client = None
        self._loop.add_reader(self.terminal, self._discard)
        self.end_after(0 if self.last_words else limits.SEAT_SECONDS)

    def resize(self, width: int, height: int) -> None:
        # One more than the limit lets the app see that it is past it, and say so.
        termios.tcsetwinsize(self.terminal, (min(height, GUEST_SIZE[1] + 1), min(width, GUEST_SIZE[0] + 1)))

    def tell(self, order: bytes) -> None:
        """An order that is waiting already only moves to the end, so that no client can make the queue long."""
        self._orders.pop(order, None)
        self._orders[order] = None
        self._has_orders.set()

    def end_after(self, seconds: float | None) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline = None if seconds is None else self._loop.call_later(seconds, self.life.cancel)

    async def _listen(self) -> None:
        """Until the app ends, or says what it never would."""
        held = b""
        with suppress(OSError, ValueError):
            while len(held) <= limits.REPORT_BYTES and (data := await self._loop.sock_recv(self._fork.link, 1024)):
                *lines, held = (held + data).split(b"\n")
                for report in map(parse_report, lines):
                    if isinstance(report, Goodbye):
                        self._status = report.status
                        return
                    self._hear(self, report)
                await asyncio.sleep(len(lines) / limits.REPORTS_A_SECOND)

    async def _send(self) -> None:
        while await self._has_orders.wait():
            self._has_orders.clear()
            orders, self._orders = self._orders, {}
            with suppress(OSError):
                for order in orders:
                    await self._loop.sock_sendall(self._fork.link, len(order).to_bytes(4))
                    await self._loop.sock_sendall(self._fork.link, order)

    def _discard(self) -> None:
        try:
            os.read(self.terminal, 2**15)
        except BlockingIOError:
            pass
        except OSError:
            self._loop.remove_reader(self.terminal)

    def _wind_up(self, life: object) -> None:
        if client := self.client:
            stopped = (
                "Your gini-tui has stopped. "
                f"It may have needed more than its {limits.MEMORY_BYTES // 2**20} MB of memory. Please join again."
            )
            client.pass_on_the_rest()
            client.end(self.last_words or (stopped if self._status is None else ""), int(self._status != 0))
        self.end_after(None)
        self._sending.cancel()
        self._ended(self)

    def _close(self, sending: object) -> None:
        """Only now does nothing wait on the link."""
        self._loop.remove_reader(self.terminal)
        self._fork.close()
