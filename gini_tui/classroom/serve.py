"""Running a class: with the teacher's screen on a terminal, and otherwise with a log."""

from __future__ import annotations

import os
import signal
import sys
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from queue import SimpleQueue

from gini_tui.classroom.log import Log
from gini_tui.classroom.orders import for_students
from gini_tui.classroom.server import Server, ServerOptions, serving
from gini_tui.tui.options import LaunchOptions
from gini_tui.tui.terminal.launch import prepare_textual, run_app


def serve(start: LaunchOptions, options: ServerOptions) -> int:
    """Run until the teacher closes the class. Returns the exit status."""
    start = for_students(start)
    with closing(Log()) as log:
        with serving(start, options) as server:
            status = _with_screen(server, start) if _has_screen() else _with_log(server, log)
        failed = "The process that starts the students' apps has died, so the class is closed."
        log(failed if server.has_failed else "The class is closed.")
    return int(server.has_failed) or status


def _has_screen() -> bool:
    """A job in the background of a terminal may print there, but not take it over."""
    with suppress(OSError):
        return all(map(os.isatty, range(3))) and os.environ.get("TERM") != "dumb" and os.tcgetpgrp(0) == os.getpgrp()
    return False


def _with_screen(server: Server, start: LaunchOptions) -> int:
    prepare_textual()
    from gini_tui.classroom.teacher.screen import TeacherScreen
    from gini_tui.tui.app import GiniApp

    sys.setswitchinterval(0.0005)  # The server's thread must not wait long for the screen's.
    return run_app(GiniApp(replace(start, guest=False), partial(TeacherScreen, server)))


def _with_log(server: Server, log: Log) -> int:
    over: SimpleQueue[None] = SimpleQueue()
    for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
        signal.signal(number, lambda *_: over.put(None))
    server.room.log, server.on_failure = log, partial(over.put, None)
    for text in server.invitation.lines(server.room.most):
        log(text)
    if not server.has_failed:
        over.get()
    return 0
