"""The fork server: a process that has loaded the app once, and forks a copy for each student.

It is started afresh, so it holds no host key and no join code, and has no event loop and no
threads of polars, both of which a fork would break. A request is an arrival, with a terminal,
a link and a lifeline. The copy is killed when its lifeline closes.

The copies stay in this process's session. Linux shares the processor evenly among sessions,
so in one of its own, a student's long work could not give way to another's keys.
"""

from __future__ import annotations

import gc
import json
import os
import pickle
import selectors
import signal
import socket
import sys
from contextlib import suppress
from typing import NoReturn

from gini_tui.classroom.arrival import REQUEST_BYTES, Arrival, Run
from gini_tui.tui.terminal.launch import prepare_textual


def main() -> None:
    gc.disable()
    control = socket.socket(fileno=int(sys.argv[1]))
    prepare_textual()
    from gini_tui.classroom.student.process import prepared

    run = prepared(*pickle.load(sys.stdin.buffer))
    gc.collect()
    gc.freeze()  # The collector would otherwise write to, and so copy, every shared page.
    control.sendall(b"ready")
    _serve(control, run)


def _serve(control: socket.socket, run: Run) -> None:
    lifelines: dict[int, socket.socket] = {}
    woken, waker = socket.socketpair()
    waker.setblocking(False)
    signal.set_wakeup_fd(waker.fileno(), warn_on_full_buffer=False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    watched = selectors.PollSelector()
    watched.register(control, selectors.EVENT_READ)
    watched.register(woken, selectors.EVENT_READ)
    try:
        while True:
            for ready, _ in watched.select():
                if ready.fileobj is woken:
                    woken.recv(4096)
                elif ready.fileobj is control:
                    request, descriptors, _, _ = socket.recv_fds(control, REQUEST_BYTES, 3, socket.MSG_WAITALL)
                    if not request:
                        return
                    terminal, link, lifeline = descriptors
                    if pid := _fork(terminal, link, Arrival(*json.loads(request)), run):
                        lifelines[pid] = socket.socket(fileno=lifeline)
                        watched.register(lifelines[pid], selectors.EVENT_READ, pid)
                    else:
                        os.close(lifeline)
                else:
                    watched.unregister(ready.fileobj)
                    os.kill(ready.data, signal.SIGKILL)
            while lifelines and (ended := os.waitpid(-1, os.WNOHANG)[0]):
                with lifelines.pop(ended) as closed, suppress(KeyError):
                    watched.unregister(closed)
    finally:
        for pid in lifelines:
            os.kill(pid, signal.SIGKILL)
        for pid in lifelines:
            os.waitpid(pid, 0)


def _fork(terminal: int, link: int, arrival: Arrival, run: Run) -> int | None:
    try:
        return os.fork() or _be_the_app(terminal, link, arrival, run)
    except OSError:
        return None
    finally:
        os.close(terminal)
        os.close(link)


def _be_the_app(terminal: int, link: int, arrival: Arrival, run: Run) -> NoReturn:
    try:
        signal.set_wakeup_fd(-1)
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        for standard in range(3):
            os.dup2(terminal, standard)
        os.dup2(link, 3)
        # The limit on open files is no bound to close up to, as it may be infinite.
        os.closerange(4, max(map(int, os.listdir("/dev/fd"))) + 1)
        run(arrival, socket.socket(fileno=3))
    finally:
        os._exit(0)
