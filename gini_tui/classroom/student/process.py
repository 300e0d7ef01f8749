"""A student's process: what is done once before any fork, and then in each."""

from __future__ import annotations

import asyncio
import os
import resource
import socket
from contextlib import suppress
from dataclasses import replace
from functools import partial
from importlib import import_module
from pkgutil import walk_packages

from textual import events

import gini_tui
from gini_tui.classroom import limits
from gini_tui.classroom.arrival import Arrival, Run
from gini_tui.classroom.orders import Packer
from gini_tui.classroom.reports import Goodbye
from gini_tui.classroom.student.link import Link
from gini_tui.classroom.student.screen import StudentScreen
from gini_tui.draw.locales import is_utf8, locale_name
from gini_tui.draw.text import only_ascii
from gini_tui.teach.sheet import personal_seed
from gini_tui.tui.app import GiniApp
from gini_tui.tui.options import LaunchOptions
from gini_tui.tui.terminal.launch import run_app

# Guests open no files. Only a paste of very many cells needs polars, and pays for it alone.
_UNUSED = ("polars_column", "workbook")
_WARM_KEYS = ["plus", "v", "s", "down", "space", "a", "escape", "t", "asterisk", "l", "p", "e", "down", "escape", "b"]


def prepared(start: LaunchOptions, by_name: bool, is_ascii: bool) -> Run:
    """Do the work that each student's process would otherwise do, and return what such a process runs."""
    for module in walk_packages(gini_tui.__path__, "gini_tui."):
        if module.name.split(".")[1] in ("core", "data", "draw", "teach", "export", "tui") and not module.name.endswith(
            _UNUSED
        ):
            import_module(module.name)
    asyncio.run(_warm())
    return partial(_run, start, by_name, is_ascii, Packer(start))


async def _warm() -> None:
    """The event loop and the threads are gone before any fork."""
    options, (near, far) = LaunchOptions(guest=True), socket.socketpair()
    with near, far:
        # Python rewrites a function's code over its first few calls, and that would unshare it.
        for _ in range(3):
            app = GiniApp(options, partial(StudentScreen, Arrival("", 1, {}), Link(near, Packer(options))))
            async with app.run_test() as pilot:
                for key in _WARM_KEYS:
                    app.post_message(events.Key(key, None))
                    await pilot.pause(0.005)
                    await app.type_ahead.quiet()


def _run(
    start: LaunchOptions, by_name: bool, is_ascii: bool, packer: Packer, arrival: Arrival, connection: socket.socket
) -> None:
    os.environ.update(arrival.variables)
    _limit_memory()
    if by_name:
        start = replace(start, seed=personal_seed(start.seed or "", arrival.name))
    # PuTTY and Windows send no locale at all, and both take UTF-8.
    locale, link = locale_name(arrival.variables), Link(connection, packer)
    with only_ascii(is_ascii or bool(locale and not is_utf8(locale))):
        link.report(Goodbye(run_app(GiniApp(start, partial(StudentScreen, arrival, link)))))


def _limit_memory() -> None:
    """The allowance comes on top of what is shared with the other students. Only Linux enforces it."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(OSError, ValueError), open("/proc/self/statm") as sizes:
        most = int(sizes.read().split()[5]) * resource.getpagesize() + limits.MEMORY_BYTES
        resource.setrlimit(resource.RLIMIT_DATA, (most, most))
