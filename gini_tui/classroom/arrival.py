"""A new student, as the server describes them to the fork server."""

import socket
from collections.abc import Callable
from typing import NamedTuple

REQUEST_BYTES = 2048


class Arrival(NamedTuple):
    """`variables` describe the student's terminal."""

    name: str
    seat: int
    variables: dict[str, str]
    is_recorded: bool = False


Run = Callable[[Arrival, socket.socket], object]
"""Runs the app for an arrival, who has this link to the server."""
