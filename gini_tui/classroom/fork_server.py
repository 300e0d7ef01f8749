"""The fork server: a process that has loaded the app once, and forks a copy for each student.

It is started afresh, so it holds no host key and no join code, and has no event loop and no
threads of polars, both of which a fork would break. A request is a terminal, a lifeline and the
student's variables. The copy is killed when its lifeline closes, and its exit status is
sent down the lifeline if it ends first.
"""

from __future__ import annotations

import asyncio
import fcntl
import gc
import json
import os
import pickle
import resource
import selectors
import signal
import socket
import sys
import termios
from contextlib import suppress
from importlib import import_module
from pkgutil import walk_packages
from typing import NoReturn, cast

import gini_tui
from gini_tui.classroom import limits
from gini_tui.draw.locales import is_utf8, locale_name
from gini_tui.draw.text import ONLY_ASCII, only_ascii
from gini_tui.tui.options import LaunchOptions
from gini_tui.tui.terminal.launch import prepare_textual, run_app

REQUEST_BYTES = 1024
# Guests open no files. Only a paste of very many cells needs polars, and pays for it alone.
_UNUSED = ("polars_column", "workbook")
_WARM_KEYS = ["plus", "v", "s", "down", "space", "a", "escape", "t", "asterisk", "l", "p", "e", "down", "escape", "b"]


def main() -> None:
    gc.disable()
    control = socket.socket(fileno=int(sys.argv[1]))
    prepare_textual()
    options, is_ascii = pickle.load(sys.stdin.buffer)
    for module in walk_packages(gini_tui.__path__, "gini_tui."):
        if module.name.split(".")[1] in ("core", "data", "draw", "teach", "export", "tui") and not module.name.endswith(
            _UNUSED
        ):
            import_module(module.name)
    asyncio.run(_warm())
    gc.collect()
    gc.freeze()  # The collector would otherwise write to, and so copy, every shared page.
    control.sendall(b"ready")
    with only_ascii(is_ascii):
        _serve(control, options)


async def _warm() -> None:
    """Do here the work that each copy would otherwise do. The event loop and threads are gone before any fork."""
    from textual import events

    from gini_tui.tui.app import GiniApp

    # Python rewrites a function's code over its first few calls, and that would unshare it.
    for _ in range(3):
        async with GiniApp(LaunchOptions(guest=True)).run_test() as pilot:
            app = cast(GiniApp, pilot.app)
            for key in _WARM_KEYS:
                app.post_message(events.Key(key, None))
                await pilot.pause(0.005)
                await app.type_ahead.quiet()


def _serve(control: socket.socket, start: LaunchOptions) -> None:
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
                    request, descriptors, _, _ = socket.recv_fds(control, REQUEST_BYTES, 2, socket.MSG_WAITALL)
                    if not request:
                        return
                    lifeline = socket.socket(fileno=descriptors[1])
                    if pid := _fork(descriptors[0], json.loads(request), start):
                        lifelines[pid] = lifeline
                        watched.register(lifeline, selectors.EVENT_READ, pid)
                    else:
                        lifeline.close()
                else:
                    watched.unregister(ready.fileobj)
                    os.kill(ready.data, signal.SIGKILL)
            while lifelines and (ended := os.waitpid(-1, os.WNOHANG))[0]:
                with lifelines.pop(ended[0]) as lifeline, suppress(OSError, KeyError):
                    watched.unregister(lifeline)
                    lifeline.sendall(str(os.waitstatus_to_exitcode(ended[1])).encode())
    finally:
        for pid in lifelines:
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)


def _fork(terminal: int, variables: dict[str, str], start: LaunchOptions) -> int | None:
    try:
        return os.fork() or _be_the_app(terminal, variables, start)
    except OSError:
        return None
    finally:
        os.close(terminal)


def _be_the_app(terminal: int, variables: dict[str, str], start: LaunchOptions) -> NoReturn:
    status = 1
    try:
        signal.set_wakeup_fd(-1)
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        os.setsid()
        fcntl.ioctl(terminal, termios.TIOCSCTTY, 0)
        for standard in range(3):
            os.dup2(terminal, standard)
        os.closerange(3, resource.getrlimit(resource.RLIMIT_NOFILE)[0])
        os.environ.update(variables)
        # PuTTY and Windows send no locale at all, and both take UTF-8.
        locale = locale_name(variables)
        _limit_memory()
        with only_ascii(ONLY_ASCII.get() or bool(locale and not is_utf8(locale))):
            status = run_app(start)
    finally:
        os._exit(status)


def _limit_memory() -> None:
    """The allowance comes on top of what is shared with the other students. Only Linux enforces it."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(OSError, ValueError), open("/proc/self/statm") as sizes:
        most = int(sizes.read().split()[5]) * resource.getpagesize() + limits.MEMORY_BYTES
        resource.setrlimit(resource.RLIMIT_DATA, (most, most))
