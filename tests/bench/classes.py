"""A class on loopback with the teacher's screen open. The clients share the machine."""

import asyncio
import os
import random
import re
import time
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, suppress
from itertools import cycle, islice
from statistics import median

import numpy as np
import psutil
from measuring import first_screen, heading, keystrokes, made_up_file, report
from served import Teacher, eventually
from terminal import Terminal

BOTH_PANELS = ["+", "v", "s", "\x1b[B", " ", "b"]
TYPING = ["+", "v", "s", " ", " ", "b", "-", "v"]
# Every update ends by putting the cursor back, with nothing drawn after it.
HOME = re.compile(rb"\x1b\[m\x1b\[[0-9;]+H$")


def megabytes(processes):
    return sum(each.memory_full_info().pss for each in processes) / 2**20


def since(began):
    return 1000 * (time.perf_counter() - began)


@asynccontextmanager
async def watched(*words):
    """A class whose teacher's terminal is read all along, and is on the Room."""
    with Teacher("--seats", 200, *words) as teacher:
        terminal, loop = teacher.terminal, asyncio.get_running_loop()
        terminal.press("tab")
        loop.add_reader(terminal.master, terminal.read, 0)
        async with AsyncExitStack() as stack:
            yield teacher, stack
        loop.remove_reader(terminal.master)


async def join(server, stack, name):
    """A session, and the milliseconds from the accepted login to its whole first screen."""
    connection = await stack.enter_async_context(server.connect(name))
    began = time.perf_counter()
    session = await connection.create_process(term_type="xterm-256color", term_size=(80, 24), encoding=None)
    session.seat = re.search(rb"seat is (\d+)", await session.stdout.readuntil(b"quit"))[1]
    taken = since(began)
    await session.stdout.readuntil(HOME)
    return session, taken


async def seated(server, stack, students, name="student"):
    joins = await asyncio.gather(*(join(server, stack, f"{name}{number}") for number in range(students)))
    return [session for session, _ in joins]


async def answer(session, key):
    """Milliseconds until the screen's update has come to its last byte."""
    began = time.perf_counter()
    session.stdin.write(key.encode())
    await asyncio.wait_for(session.stdout.readuntil(HOME), 30)
    return since(began)


async def drained(session):
    try:
        while True:
            await asyncio.wait_for(session.stdout.read(2**20), 0.5)
    except TimeoutError:
        return


async def typer(session, seconds, start):
    """A key a second. Each student is at a place of their own in the round of keys."""
    await asyncio.sleep(random.random())
    times, began = [], time.perf_counter()
    for second, key in enumerate(islice(cycle(TYPING), start, start + seconds)):
        sent = time.perf_counter()
        times.append(await answer(session, key))
        # A key may be answered in several frames, and it is the last that counts.
        with suppress(TimeoutError):
            async with asyncio.timeout(max(began + second + 1 - time.perf_counter(), 0.05)):
                while await session.stdout.read(2**16):
                    times[-1] = since(sent)
    return times


async def typing(what, sessions, seconds=60):
    starts = [random.randrange(len(TYPING)) for _ in sessions]
    for session, start in zip(sessions, starts, strict=True):
        session.stdin.write("".join(["b", *TYPING[:start]]).encode())
    await asyncio.gather(*map(drained, sessions))
    times = np.concatenate(await asyncio.gather(*map(typer, sessions, [seconds] * len(starts), starts)))
    report(f"{what}: 95th percentile", np.percentile(times, 95), "ms", most=50)
    report("… median", np.median(times), "ms")
    report(f"… keys of {seconds * len(sessions):,} unanswered", seconds * len(sessions) - len(times), "", most=0)


async def grower(session):
    """Grow the served table's tree in full, undo that, and grow it again."""
    session.stdin.write(b"e\r")
    await session.stdout.readuntil(b"notes")
    session.stdin.write(b"t")
    while True:
        session.stdin.write(b"+99\r")
        await session.stdout.readuntil(b"stops")
        session.stdin.write(b"u")


def afresh():
    with ExitStack() as stack:
        terminals, times = [], []
        for _ in range(30):
            terminals.append(stack.enter_context(Terminal("--guest")))
            times.append(first_screen(terminals[-1]))
            keystrokes(terminals[-1], BOTH_PANELS, 0.03)
        return megabytes(psutil.Process(each.process.pid) for each in terminals) / 30, median(times)


async def to_everyone(teacher, sessions, keys, shown):
    """Milliseconds from the last of the teacher's keys until every student has these words."""
    for key in keys[:-1]:
        os.write(teacher.terminal.master, key.encode())
        await asyncio.sleep(0.3)
    began = time.perf_counter()
    os.write(teacher.terminal.master, keys[-1].encode())
    await asyncio.gather(*(session.stdout.readuntil(shown) for session in sessions))
    taken = since(began)
    await asyncio.gather(*map(drained, sessions))
    return taken


async def a_hundred(fresh_memory, fresh_time):
    async with watched() as (teacher, stack):
        joins = [await join(teacher, stack, f"student{number}") for number in range(100)]
        sessions = [session for session, _ in joins]
        for session in sessions:
            for key in BOTH_PANELS:
                await answer(session, key)
        memory = megabytes(teacher.family()) / 100
        report("Memory for each of 100 students (PSS), servers included", memory, "MB", fresh_memory, 0.4)
        report("Login accepted to first screen", median(taken for _, taken in joins), "ms", fresh_time, 0.35)
        for what, keys, shown in [
            ("Bringing 100 students to a step", ["l", "!"], b"node"),
            ("… to the next", ["\x1b[C", "!"], b"hide"),
            ("Asking them", ["b", "A"], b"holds"),
        ]:
            report(what, await to_everyone(teacher, sessions, keys, shown), "ms", most=1000)
        times = []
        for number, session in enumerate(sessions[:30], 1):
            await answer(session, "1")
            began = time.perf_counter()
            session.stdin.write(b"\r")
            while f" {number} of 100 answered" not in teacher.terminal.text:
                await asyncio.sleep(0.002)
            times.append(since(began))
        report("An answer to the teacher's screen, worst of 30 in a row", max(times), "ms", most=250)
        os.write(teacher.terminal.master, b"\t")
        await typing("100 students, a key a second for a minute", sessions)


async def typing_beside_growers(students, growers):
    """On a server of its own, as one that has fallen behind would spoil what is measured next."""
    async with watched(made_up_file("large.csv", 50_000, 8)) as (teacher, stack):
        began = time.perf_counter()
        sessions = await seated(teacher, stack, students)
        if (students, growers) == (30, 0):
            report("30 joining at once: all on screen", since(began) / 1000, "s", most=3)
        tasks = [asyncio.create_task(grower(each)) for each in await seated(teacher, stack, growers, "grower")]
        beside = f", beside {growers} growing trees on 50,000 × 8" if growers else ""
        await typing(f"{students} students, a key a second for a minute{beside}", sessions)
        assert not any(each.done() for each in tasks)
        for each in tasks:
            each.cancel()


async def drops():
    async def held():
        await asyncio.to_thread(eventually, lambda: len(teacher.family()[0].net_connections()) == 1)
        await asyncio.sleep(1.5)
        family = teacher.family()
        return np.array(
            [len(family), sum(each.num_fds() for each in family), megabytes(family[:2]), megabytes(family[2:]) / 10]
        )

    async def come_and_go(name, seat, times):
        for turn in range(times):
            async with teacher.connect(name) as connection:
                size = 80 + turn % 2 * 20, 24
                session = await connection.create_process(term_type="xterm-256color", term_size=size, encoding=None)
                session.stdin.write(seat + b"\r")
                await session.stdout.readuntil(b"quit")
                await session.stdout.readuntil(HOME)
                await answer(session, "+")
                connection.abort()

    async with watched() as (teacher, stack):
        async with AsyncExitStack() as first:
            seats = {f"student{at}": each.seat for at, each in enumerate(await seated(teacher, first, 10))}
        marks = []
        for times in 50, 100:
            await asyncio.gather(*(come_and_go(name, seat, times) for name, seat in seats.items()))
            marks.append(await held())
        lost = 0
        for name, seat in seats.items():
            connection = await stack.enter_async_context(teacher.connect(name))
            session = await connection.create_process(term_type="xterm", term_size=(80, 24), encoding=None)
            session.stdin.write(seat + b"\rq")
            lost += 153 - int(re.search(rb"--bag red=(\d+)", await session.stdout.read())[1])
        report("1,000 drops and returns, after 500 to warm up: edits lost", lost, "", most=0)
        for what, gained, most in zip(("processes", "descriptors"), marks[1] - marks[0], (0, 0), strict=False):
            report(f"… {what} gained", gained, "", most=most)
        report("… memory gained by the servers", marks[1][2] - marks[0][2], "MB", most=1)
        report("… and by each app, over its 100 returns and edits", marks[1][3] - marks[0][3], "MB", most=0.1)


def classes():
    heading("The class server", "afresh")
    asyncio.run(a_hundred(*afresh()))
    for sizes in (30, 0), (30, 10), (200, 0), (190, 10):
        asyncio.run(typing_beside_growers(*sizes))
    asyncio.run(drops())
