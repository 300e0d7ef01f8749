"""A class on loopback, beside the same app started afresh for each student. The clients share the machine."""

import asyncio
import random
import re
import time
from contextlib import AsyncExitStack, ExitStack
from statistics import median

import numpy as np
import psutil
from measuring import first_screen, heading, keystrokes, report
from served import Server, eventually
from terminal import Terminal

BOTH_PANELS = ["+", "v", "s", "\x1b[B", " ", "b"]
# Every update ends by putting the cursor back, with nothing drawn after it.
HOME = re.compile(rb"\x1b\[m\x1b\[[0-9;]+H$")


def megabytes(processes):
    return sum(each.memory_full_info().pss for each in processes) / 2**20


async def join(server, stack):
    """A session, and the milliseconds from the accepted login to its whole first screen."""
    connection = await stack.enter_async_context(server.connect())
    began = time.perf_counter()
    session = await connection.create_process(term_type="xterm-256color", term_size=(80, 24), encoding=None)
    await session.stdout.readuntil(b"quit")
    return session, 1000 * (time.perf_counter() - began)


async def answer(session, key):
    """Milliseconds until the screen's update has come to its last byte."""
    began = time.perf_counter()
    session.stdin.write(key.encode())
    await asyncio.wait_for(session.stdout.readuntil(HOME), 10)
    return 1000 * (time.perf_counter() - began)


async def typer(session, seconds):
    await asyncio.sleep(random.random())
    times, began = [], time.perf_counter()
    for second in range(seconds):
        times.append(await answer(session, ["+", "v", "s", " ", " ", "b", "-", "v"][second % 8]))
        await asyncio.sleep(began + second + 1 - time.perf_counter())
    return times


async def seated(server, stack, students):
    sessions = [session for session, _ in await asyncio.gather(*(join(server, stack) for _ in range(students)))]
    for session in sessions:
        await session.stdout.readuntil(HOME)
    return sessions


def afresh():
    with ExitStack() as stack:
        terminals, times = [], []
        for _ in range(30):
            terminals.append(stack.enter_context(Terminal("--guest")))
            times.append(first_screen(terminals[-1]))
            keystrokes(terminals[-1], BOTH_PANELS, 0.03)
        return megabytes(psutil.Process(each.process.pid) for each in terminals) / 30, median(times)


def emptied(server):
    eventually(lambda: len(server.family()) == 2)
    time.sleep(0.3)
    return sum(each.num_fds() for each in server.family()), sum(
        each.memory_info().rss for each in server.family()
    ) / 2**20


async def served(server, fresh_memory, fresh_time):
    async with AsyncExitStack() as stack:
        joins = [await join(server, stack) for _ in range(30)]
        for session, _ in joins:
            await session.stdout.readuntil(HOME)
            for key in BOTH_PANELS:
                await answer(session, key)
        report(
            "Memory for each of 30 students (PSS), servers included",
            megabytes(server.family()) / 30,
            "MB",
            fresh_memory,
            0.5,
        )
        report("Login accepted to first screen", median(taken for _, taken in joins), "ms", fresh_time, 0.35)
    rounds, crowds = [], []
    for _ in range(10):
        async with AsyncExitStack() as stack:
            began = time.perf_counter()
            await seated(server, stack, 30)
            crowds.append(time.perf_counter() - began)
        rounds.append(await asyncio.to_thread(emptied, server))
    report("30 joining at once: all on screen, worst of ten", max(crowds), "s", most=3)
    report("After each of those ten: descriptors gained", rounds[-1][0] - rounds[0][0], "", most=0)
    report("… memory gained by the servers", rounds[-1][1] - rounds[0][1], "MB", most=1)
    async with AsyncExitStack() as stack:
        times = np.concatenate(
            await asyncio.gather(*(typer(session, 60) for session in await seated(server, stack, 100)))
        )
        report("100 students, a key a second for a minute: 95th percentile", np.percentile(times, 95), "ms", most=50)
        report("… keys of 6,000 unanswered", 6000 - len(times), "", most=0)


def classes():
    heading("The class server", "afresh")
    fresh = afresh()
    with Server() as server:
        asyncio.run(served(server, *fresh))
