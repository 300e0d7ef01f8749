"""The SSH server's end of the fork server."""

from __future__ import annotations

import json
import os
import pickle
import signal
import socket
import subprocess
import sys
import termios
import tty
from contextlib import ExitStack, suppress
from typing import NamedTuple

from gini_tui.classroom.arrival import REQUEST_BYTES, Arrival
from gini_tui.core.errors import InputError
from gini_tui.tui.options import LaunchOptions

_INHERITED = ("PATH", "PYTHONPATH", "PYTHONHOME", "PYTHONUSERBASE", "HOME", "LD_LIBRARY_PATH")


class Fork(NamedTuple):
    """A student's app: its terminal, the `link` for orders and reports, and a `lifeline` whose closing kills it."""

    terminal: int
    link: socket.socket
    lifeline: socket.socket

    def close(self) -> None:
        os.close(self.terminal)
        self.link.close()
        self.lifeline.close()


class ForkClient:
    def __init__(self, start: LaunchOptions, by_name: bool, only_ascii: bool) -> None:
        self._control, theirs = socket.socketpair()
        variables = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        variables |= {
            "PYTHONUTF8": "1",
            "OPENBLAS_NUM_THREADS": "1",
            "POLARS_MAX_THREADS": "1",
            "MALLOC_ARENA_MAX": "1",
        }
        program = "from gini_tui.classroom.fork_server import main; main()"
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-c", program, str(theirs.fileno())],
                stdin=subprocess.PIPE,
                pass_fds=[theirs.fileno()],
                env=variables,
                start_new_session=True,
            )
        assert self.process.stdin
        with self.process.stdin as pipe:
            pickle.dump((start, by_name, only_ascii), pipe)
        if not self._control.recv(16):
            raise InputError("The app could not be loaded for the students.")

    def fileno(self) -> int:
        """This becomes readable only if the fork server dies."""
        return self._control.fileno()

    def fork(self, arrival: Arrival) -> Fork:
        with ExitStack() as theirs, ExitStack() as ours:
            terminal, their_terminal = os.openpty()
            ours.callback(os.close, terminal)
            theirs.callback(os.close, their_terminal)
            _take_keys_as_typed(their_terminal)
            sockets, sent = [], [their_terminal]
            for _ in "link", "lifeline":
                near, far = socket.socketpair()
                sockets.append(ours.enter_context(near))
                sent.append(theirs.enter_context(far).fileno())
                near.setblocking(False)
            os.set_blocking(terminal, False)
            socket.send_fds(self._control, [json.dumps(arrival).encode().ljust(REQUEST_BYTES)], sent)
            ours.pop_all()
        return Fork(terminal, *sockets)

    def close(self) -> None:
        """The students' apps are in the fork server's process group, even if it has died."""
        self._control.close()
        with suppress(subprocess.TimeoutExpired):
            if self.process.wait(10) == 0:
                return
        with suppress(OSError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


def _take_keys_as_typed(terminal: int) -> None:
    """Keys that come before the app is up must be neither echoed nor changed."""
    settings = termios.tcgetattr(terminal)
    settings[tty.IFLAG] &= ~(termios.ICRNL | termios.IXON)
    settings[tty.LFLAG] &= ~(termios.ECHO | termios.ICANON | termios.ISIG)
    termios.tcsetattr(terminal, termios.TCSANOW, settings)
