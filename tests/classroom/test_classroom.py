import asyncio
import re
import shutil
import signal
import sys
import time
from pathlib import Path

import asyncssh
import psutil
import pytest
from served import CODE, Server, eventually, joined, ssh

from gini_tui.classroom import limits
from gini_tui.classroom.join_code import JoinCode

needs_ssh = pytest.mark.skipif(not shutil.which("ssh"), reason="needs OpenSSH's client")


def large_file():
    """Large enough for the server to read it with polars."""
    Path("week3.csv").write_text(
        "height,kind\n" + "".join(f"{row}.5,{'cat' if row < 700 else 'dog'}\n" for row in range(100_000))
    )
    return Path("week3.csv").resolve()


@needs_ssh
def test_a_student_joins_edits_pastes_resizes_and_quits_with_openssh():
    with Server(large_file(), "--bag", "1,1,1") as server, ssh(server) as student:
        student.wait_for("G = 2/3").press("+").wait_for("G = 5/8")
        student.press("e", "enter").wait_for("height ≤ 700")
        student.paste("x\ty\n1\tA\n9\tB\n").wait_for("Working for x ≤ 5")
        student.resize(200, 50)
        student.wait_for("G = 5/8")
        assert student.press("q").status() == 0 and str(Path.cwd()).encode() not in student.output
        assert '"ada" from 127.0.0.1 joined: 1 connected' in server.wait_for("left: 0 connected")
        eventually(lambda: len(server.family()) == 2)


@needs_ssh
def test_openssh_is_refused_all_else():
    with Server(SEAT_SECONDS=0) as server:
        with ssh(server, code="guess") as student:
            student.wait_for("not the join code")
            eventually(lambda: student.settle().text.count("password:") == 2)
            student.press(CODE, "enter").wait_for("G = 12/25")
            student.process.kill()
            eventually(lambda: len(server.family()) == 2)
        for words, options, says in [
            (["touch", "made"], [], "nothing else"),
            ([], ["-T"], "needs a terminal"),
            (["sftp"], ["-s"], "subsystem request failed"),
            ([], ["-W", f"127.0.0.1:{server.port}"], "forwarding failed"),
            ([], ["-o", "ExitOnForwardFailure=yes", "-R", f"127.0.0.1:0:127.0.0.1:{server.port}"], "forwarding failed"),
        ]:
            with ssh(server, *words, options=options) as student:
                assert student.wait_for(says).status() != 0
        assert not Path("made").exists()


async def test_a_student_joins_edits_pastes_resizes_and_is_cut_off():
    with Server(large_file(), "--rows", "ABBA", SEAT_SECONDS=0) as server:
        async with joined(server, 'a" joined [b]') as student:
            await student.wait_for("Working for x ≤ 3/2")
            student.send("O w\x10e\r")
            await student.wait_for("height ≤ 700")
            student.send("\x1b[200~x,y\n" + "1,A\n3,B\n" * 50_000 + "\x1b[201~")
            await student.wait_for("Which column is the label?")
            student.send("\r")
            await student.wait_for("Working for x ≤ 2")
            student.send("\x1b[200~" + "1,A\n" * 300_000 + "\x1b[201~")
            await student.wait_for("over 1 MB")
            student.screen.resize(120, 400)
            student.session.change_terminal_size(9999, 30)
            await student.wait_for("at most 400×120")
            student.connection.abort()
        assert """ "a' joined [b]" from""" in server.wait_for("left: 0 connected")
        eventually(lambda: len(server.family()) == 2)
        assert [path.name for path in Path("state/gini-tui").iterdir()] == ["host-key"]


async def test_only_the_terminal_and_the_locale_are_passed_on():
    with Server("--step", 4) as server:
        async with joined(
            server, term="xterm", env={"LANG": "C", "TEXTUAL_LOG": "made", "PYTHONINSPECT": "1"}
        ) as student:
            await student.wait_for("Step 4")
            assert student.output.isascii() and b"38;5" not in student.output and not Path("made").exists()
            assert CODE not in str([each.environ() for each in server.family()[1:]])
            assert server.family()[2].num_fds() < 11


async def test_everything_but_the_app_is_refused():
    with Server() as server:
        with pytest.raises((asyncssh.PermissionDenied, asyncssh.DisconnectError)):
            await server.connect(code="guess")
        async with server.connect() as connection:
            for attempt in (
                connection.open_connection("127.0.0.1", server.port),
                connection.open_unix_connection(str(Path("none").resolve())),
                connection.start_sftp_client(),
            ):
                with pytest.raises(asyncssh.ChannelOpenError):
                    await attempt
            with pytest.raises(asyncssh.ChannelListenError):
                await connection.forward_remote_port("127.0.0.1", 0, "127.0.0.1", server.port)
        async with server.connect() as connection:
            done = await connection.run("id", term_type="xterm")
            assert done.exit_status == 1 and "nothing else" in done.stdout


async def test_seats_crashes_and_closing_the_class():
    with Server("--seats", 2) as server:
        async with joined(server) as first:
            await first.wait_for("G = 12/25")
            crashed = server.family()[2]
            async with joined(server, "b") as second:
                await second.wait_for("G = 12/25")
                async with joined(server, "c") as third:
                    await third.wait_for("All 2 seats are taken")
                crashed.kill()
                await first.wait_for("has stopped")
                second.send("-")
                await second.wait_for("G = 1/2")
                family = server.family()
                server.process.send_signal(signal.SIGINT)
                await second.wait_for("closed the class")
        assert server.process.wait(20) == 0 and not psutil.wait_procs(family, 5)[1] and "Traceback" not in server.log


async def test_those_who_dawdle_at_the_door_never_keep_a_student_out():
    with Server(WAITING=120) as server:
        dawdlers = [await asyncio.open_connection("127.0.0.1", server.port) for _ in range(120)]
        for reader, _ in dawdlers:
            assert (await reader.readline()).startswith(b"SSH-2.0")
        async with joined(server) as student:
            await student.wait_for("G = 12/25")
        assert b"busy" in await dawdlers[0][0].read()
        for _, writer in dawdlers:
            writer.close()


async def test_the_limits_on_time():
    with Server(IDLE_SECONDS=1, LOGIN_SECONDS=3) as server:
        async with joined(server) as student:
            await student.wait_for("No key was pressed")
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        assert b"3 seconds to log in" in await asyncio.wait_for(reader.read(), 20)
        writer.close()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits memory")
async def test_a_client_that_stops_reading_costs_bounded_memory_and_holds_up_nobody():
    with Server(SEAT_SECONDS=0) as server:
        async with joined(server, size=(400, 120), window=2**31) as deaf, joined(server, "b") as other:
            await deaf.wait_for("q quit")
            app, before = server.family()[2], server.family()[0].memory_info().rss
            assert app.rlimit(psutil.RLIMIT_DATA)[0] < limits.MEMORY_BYTES + 2**29
            deaf.connection._transport.pause_reading()
            for _ in range(600):
                deaf.send("tb"[_ % 2])
                await asyncio.sleep(0.005)
            other.send("-")
            await other.wait_for("G = 1/2")
            assert server.family()[0].memory_info().rss < before + 2**23
            deaf.connection.abort()
        eventually(lambda: len(server.family()) == 2)


async def test_guesses_are_slowed_yet_the_right_code_gets_in(monkeypatch):
    monkeypatch.setattr(limits, "WRONG_SECONDS", 0)
    join_code, began = JoinCode(""), time.monotonic()
    verdicts = await asyncio.gather(
        *(join_code.admits(code) for code in ["guess"] * 10 + [join_code.code.upper().replace("-", " ")])
    )
    assert verdicts == [False] * 10 + [True] and time.monotonic() - began >= 9 * limits.GUESS_SECONDS


def test_the_board_and_the_host_key():
    logs = []
    for _ in range(2):
        with Server(code=None) as server:
            logs.append(server.log)
            assert [each.laddr.ip for each in server.family()[0].net_connections()] == ["127.0.0.1"]
    keys, codes = (
        {re.search(pattern, log)[0] for log in logs} for pattern in (r"SHA256:\S+", r"password\): \w{3}-\w{3}")
    )
    assert (len(keys), len(codes)) == (1, 2) and "--host 0.0.0.0" in logs[0]
    assert Path("state/gini-tui/host-key").stat().st_mode & 0o777 == 0o600


def test_a_server_under_test_stays_on_loopback_whatever_the_docs_say():
    with Server("--host", "192.0.2.1") as server:
        assert "Only this computer can join" in server.log
