"""The SSH server's end of the fork server."""

from __future__ import annotations

import json
import os
import pickle
import socket
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from gini_tui.classroom.fork_server import REQUEST_BYTES
from gini_tui.core.errors import InputError
from gini_tui.tui.options import LaunchOptions

if TYPE_CHECKING:
    from gini_tui.data.read.loaded import LoadedData

_INHERITED = ("PATH", "PYTHONPATH", "PYTHONHOME", "PYTHONUSERBASE", "HOME", "LD_LIBRARY_PATH")


class ForkClient:
    def __init__(self, start: LaunchOptions, only_ascii: bool) -> None:
        self._control, theirs = socket.socketpair()
        variables = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        variables |= {
            "PYTHONUTF8": "1",
            "OPENBLAS_NUM_THREADS": "1",
            "POLARS_MAX_THREADS": "1",
            "MALLOC_ARENA_MAX": "1",
        }
        command = [
            sys.executable,
            "-P",
            "-c",
            "from gini_tui.classroom.fork_server import main; main()",
            str(theirs.fileno()),
        ]
        with theirs:
            self.process = subprocess.Popen(
                command, stdin=subprocess.PIPE, pass_fds=[theirs.fileno()], env=variables, start_new_session=True
            )
        assert self.process.stdin
        with self.process.stdin as pipe:
            portable = replace(
                start, loaded=start.loaded and _portable(start.loaded), handouts=list(map(_portable, start.handouts))
            )
            pickle.dump((portable, only_ascii), pipe)
        if not self._control.recv(16):
            raise InputError("The app could not be loaded for the students.")

    def fileno(self) -> int:
        """This becomes readable only if the fork server dies."""
        return self._control.fileno()

    def fork(self, terminal: int, variables: Mapping[str, str]) -> socket.socket:
        """Start an app on this terminal. It lives no longer than the socket that is returned."""
        ours, theirs = socket.socketpair()
        with theirs:
            socket.send_fds(
                self._control, [json.dumps(variables).encode().ljust(REQUEST_BYTES)], [terminal, theirs.fileno()]
            )
        return ours

    def close(self) -> None:
        self._control.close()
        self.process.wait()


def _portable(loaded: LoadedData) -> LoadedData:
    """The same columns as plain arrays, which need no polars and stay shared after a fork."""
    from gini_tui.core.table.cells import PackedCells

    return loaded._replace(
        columns=tuple(replace(column, cells=PackedCells.of(column.cells)) for column in loaded.columns)
    )
