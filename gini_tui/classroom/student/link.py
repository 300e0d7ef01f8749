"""A student's end of the link to the server."""

from __future__ import annotations

import asyncio
import os
import socket
from collections.abc import Callable
from contextlib import suppress

from gini_tui.classroom.orders import Order, Packer
from gini_tui.classroom.reports import Report, report_line


class Link:
    def __init__(self, connection: socket.socket, packer: Packer) -> None:
        self._socket, self.packer, self._held = connection, packer, bytearray()

    def report(self, report: Report) -> None:
        with suppress(OSError):
            self._socket.sendall(report_line(report))

    def listen(self, obey: Callable[[Order], object]) -> None:
        asyncio.get_running_loop().add_reader(self._socket, self._read, obey)

    def _read(self, obey: Callable[[Order], object]) -> None:
        """An order is its length in four bytes, and then itself."""
        try:
            data = self._socket.recv(2**16)
        except OSError:
            data = b""
        if not data:
            os._exit(1)  # The server is gone, and with it the terminal.
        held = self._held
        held += data
        while len(held) >= (end := 4 + int.from_bytes(held[:4])):
            order, held[:end] = held[4:end], b""
            obey(self.packer.unpack(bytes(order)))
