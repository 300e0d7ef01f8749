"""Seats that wait, the end of a class, and the server's own mendings, on a real server."""

import asyncio
import json
import os
import re
import shlex
import shutil
import signal
import socket
import sys
from pathlib import Path

import psutil
import pytest
from served import Server, Teacher, eventually, joined, ssh

from gini_tui.classroom import limits
from gini_tui.classroom.invitation import Invitation
from gini_tui.classroom.seat_numbers import Guesses
from gini_tui.cli.parser import parse

needs_ssh = pytest.mark.skipif(not shutil.which("ssh"), reason="needs OpenSSH's client")


def modes(output):
    """The terminal's modes that these bytes leave switched on, and those that they leave off."""
    return dict(re.findall(rb"\x1b\[\?(1049|100[026]|1015|2004|25|7)([hl])", output))


@needs_ssh
def test_a_dropped_student_gets_everything_back_at_another_size_and_a_receipt_at_the_close(run):
    with Teacher("--step", 5) as teacher:
        with ssh(teacher) as first:
            first.wait_for("Step 5").press("b", "+", "s", "a", "9 B", "enter", "escape", "l", "13/25", "enter", "12/")
            seat = re.search(r"seat (\d+)", first.wait_for("prediction: 12/").text)[1]
        teacher.terminal.press("tab").wait_for("1 cut off")
        with ssh(teacher, user="ADA", size=(120, 30)) as second:
            second.wait_for("Seat number:").send("\x1b[<0;12;5M")
            second.press(seat, "enter").wait_for("prediction: 12/").wait_for("Not 13/25")
            assert modes(second.output) == modes(first.output) and second.text.splitlines()[0].endswith(f"{seat} ")
            second.press("25", "enter").wait_for("Right.")
            teacher.terminal.wait_for("1 of 2").press("q").wait_for("Close the class?").press("y")
            assert second.wait_for("closed the class").status() == 0 and teacher.terminal.status() == 0
            said = second.output.decode().rpartition("\x1b[?1049l")[2]
    assert "receipt for ada" in said and "Step 5: 13/25, wrong (winning area)" in said and "gini-tui --step 5" in said
    given = parse(shlex.split(re.search("gini-tui (--bag.*)", said)[1]))
    assert (given.bag, given.rows) == ("red=4,black=2", "1:A 2:A 4:B 5:B 9:B")


async def test_a_name_alone_gives_nobody_a_seat_and_its_number_takes_it_from_a_live_connection():
    with Server(WRONG_SECONDS=0.01) as server:
        async with joined(server, "ada") as ada, joined(server, "bob") as bob:
            ada.send("+")
            await ada.wait_for("G = 4/9")
            await bob.wait_for("q quit")
            async with joined(server, "ada") as stranger:
                stranger.send(f"{bob.seat}\r1\r2\r{ada.seat}\r")
                await stranger.wait_for("Ask your teacher")
                assert b"4/9" not in stranger.output
            async with joined(server, "ada") as namesake:
                namesake.send("\r")
                assert (await namesake.wait_for("G = 12/25")).seat != ada.seat
            async with joined(server, "ada") as again:
                again.send(f"9\x7f{ada.seat}\r")
                await again.wait_for("G = 4/9")
                assert "another connection" in await ada.last_words()
                again.send("u")
                await again.wait_for("G = 12/25")


async def test_each_wrong_number_holds_up_the_next_for_twice_as_long(monkeypatch):
    monkeypatch.setattr(limits, "WRONG_SECONDS", 0.02)
    monkeypatch.setattr(limits, "LONGEST_WRONG_SECONDS", 0.08)
    guesses, waits, now = Guesses(), [], asyncio.get_running_loop().time
    began = now()
    for is_right in False, False, True, False, False, True:
        await guesses.take_turn()
        waits.append(guesses.end_turn(is_right))
    assert waits == [0.02, 0.04, 0, 0.08, 0.08, 0] and now() - began >= 0.2


async def test_a_seat_waits_only_so_long_and_quitting_gives_it_up():
    with Server(SEAT_SECONDS=1.5) as server:
        async with joined(server, "ada") as ada:
            await ada.wait_for("q quit")
        server.wait_for("left")
        assert len(server.family()) == 3
        eventually(lambda: len(server.family()) == 2)
        for _ in range(2):
            async with joined(server, "ada") as ada:
                (await ada.wait_for("q quit")).send("q")
                assert "To come back to this" in await ada.last_words()


async def test_an_edited_paste_is_printed_at_the_close_and_each_name_has_its_own_sheet(run):
    table = "x,z,kind\n1,7.5,A\n3,2.5,B\n3,4.5,B\n"
    with Server("--example", "tennis", "--seed", "salt", "--by-name") as server:
        async with joined(server, "Ada") as ada:
            await ada.wait_for("over all 11 rows")
            ada.send(f"0.1\r0.2\rs\x1b[200~{table}\x1b[201~")
            await ada.wait_for("the paste")
            ada.send("\td")
            await ada.wait_for("2 rows")
            server.process.terminate()
            said = await ada.last_words()
    assert "x,z,kind\n3,2.5,B\n3,4.5,B" in said and "0.1, wrong" in said and "salt" not in said
    assert "These are 11" in said and "closed the class" in said
    Path("names").write_text("ada\nbob")
    words = shlex.split(re.search("gini-tui (.*--seed.*)", said)[1])
    roster, own = (
        json.loads(run("worksheet", *each, "--answers", "--format=json")[1])
        for each in (["--example=tennis", "--seed=salt", "--names=names"], words)
    )
    assert [each["questions"] == own["questions"] for each in roster["sheets"]] == [True, False]


async def test_each_file_has_its_own_options_and_an_error_names_the_file(run):
    Path("a.csv").write_text("play,x,z\nyes,1.5,9.5\nno,2.5,7.5\n")
    Path("b.csv").write_text("x;won;w\n1,5;y;3,5\n5,5;n;9,5\n")
    status, _, error = run("serve", "a.csv", "b.csv", "--label", "play", "--port", 0)
    assert status == 2 and "Cannot read b.csv" in error
    with Server("a.csv", "--label", "play", "--feature", "z", "b.csv", "--label", "won") as server:
        async with joined(server) as ada:
            ada.send("e\r")
            await ada.wait_for("z ≤ 8.5")
            ada.send("e\x1b[B\r")
            await ada.wait_for("x ≤ 3.5")


@pytest.mark.parametrize(
    ("words", "labels"),
    [
        ("a b --label x", ["x", "x"]),
        ("--label x a b --label y", ["y", "y"]),
        ("--label x a --label y b", ["y", "x"]),
        ("a --port 1 b --label x", ["x", "x"]),
        ("a --label b b", ["b", ""]),
    ],
)
def test_which_file_an_option_belongs_to(words, labels):
    assert [(each.file, each.label) for each in parse(["serve", *words.split()]).each_file] == [
        *zip("ab", labels, strict=True)
    ]


@pytest.mark.parametrize("victims", [[0], [1], [0, 1]])
async def test_no_students_process_outlives_the_server_or_the_fork_server(victims):
    with Server() as server:
        async with joined(server) as ada:
            await ada.wait_for("q quit")
            family = server.family()
            for index in victims:
                family[index].send_signal(signal.SIGKILL)
            eventually(lambda: not family[2].is_running() or family[2].status() == psutil.STATUS_ZOMBIE)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a priority for each thread")
async def test_long_work_has_a_low_priority_and_keys_have_not():
    with Server("--example", "iris") as server:
        async with joined(server) as ada:
            await ada.wait_for("petal length")
            _, forks, app = server.family()
            priorities = [os.getpriority(os.PRIO_PROCESS, thread.id) for thread in app.threads()]
            assert priorities[0] == os.nice(0) and 19 in priorities and os.getsid(app.pid) == forks.pid


@needs_ssh
def test_any_code_and_any_name_that_ssh_can_carry_get_in_and_three_wrong_codes_are_explained():
    with Server(code="p²", WRONG_SECONDS=0) as server:
        for name in "José", "ada🐱", "אב1":
            with ssh(server, code="p²", user=name) as student:
                student.wait_for("G = 12/25")
                server.wait_for(f'"{name}" from')
        with ssh(server, code="1") as student:
            for tries in 2, 3:
                eventually(lambda tries=tries: student.settle().text.count("password:") == tries)
                student.press("🐱", "enter")
            student.wait_for("connect again")


def test_a_server_on_all_of_ipv6_names_no_ipv4_address(monkeypatch):
    known = {socket.AF_INET: ["192.0.2.7"], socket.AF_INET6: ["fe80::1", "2001:db8::7"]}
    monkeypatch.setattr(socket, "getaddrinfo", lambda _, __, family: [(0, (each, 0)) for each in known[family]])
    assert Invitation.of("::", ("::", 22), "", "").command == "ssh -6 -p 22 YOURNAME@2001:db8::7"
    assert Invitation.of("0.0.0.0", ("0.0.0.0", 22), "", "").command == "ssh -p 22 YOURNAME@192.0.2.7"
