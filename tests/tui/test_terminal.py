"""What only a real pseudo-terminal shows."""

import asyncio
import os
import re
import shlex
import signal
import socket
import statistics
import subprocess
import sys
import termios
from itertools import pairwise
from pathlib import Path

import aiohttp
import psutil
import pyte
import pytest
from terminal import PROGRAM, Terminal, environment

from gini_tui.data.save.recovery import recoveries
from gini_tui.tui.shell import command_line
from gini_tui.tui.terminal.keyboard import Keyboard
from gini_tui.tui.terminal.launch import prepare_textual

CRASHING = [
    sys.executable,
    "-c",
    "from gini_tui.tui.terminal.launch import prepare_textual; prepare_textual(); "
    "from gini_tui.tui.screens import main; main.help_page = lambda sections: 1 / 0; import gini_tui.__main__",
]


def is_restored(terminal):
    is_cooked = termios.tcgetattr(terminal.slave)[3] & termios.ICANON
    return bool(is_cooked) and terminal.output.rfind(b"\x1b[?1049l") > terminal.output.rfind(b"\x1b[?1049h")


def edited_file(**how):
    Path("data.csv").write_text("x,y\n1,secret\n2,B\n3,B\n")
    terminal = Terminal("data.csv", **how).wait_for("3 rows")
    return terminal.press("tab", "d").wait_for("data.csv*, 2 rows")


@pytest.mark.parametrize("key", ["q", "ctrl+c"])
def test_quitting(key):
    with Terminal() as terminal:
        assert terminal.wait_for("G = 12/25").press(key).status() == 0
        assert is_restored(terminal) and b"gini-tui --" not in terminal.output


def test_the_printed_command_reopens_the_edits():
    with Terminal() as terminal:
        terminal.wait_for("G = 12/25").press(
            "n", "it's $(x)", "enter", "+", "s", "a", '-1 a "b"', "enter", "escape"
        ).wait_for("5 rows")
        terminal.press("q").status()
        command = terminal.output.decode().splitlines()[-1]
    words = subprocess.run(
        ["sh", "-c", f"printf '%s\\n' {command}"], capture_output=True, text=True
    ).stdout.splitlines()
    assert words == shlex.split(command) and words[0] == "gini-tui"
    with Terminal(*words[1:], size=(200, 50)) as terminal:
        assert "it's $(x)" in terminal.wait_for("G = 4/9").text and 'a "b"' in terminal.wait_for("5 rows").text


def test_a_terminal_that_goes_away_ends_the_app_though_sighup_is_ignored():
    with edited_file(setup=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)) as terminal:
        terminal.hang_up()
        assert terminal.status() != 0
    assert len(recoveries()) == 1


def test_the_end_of_input_alone_ends_the_app():
    """As when the terminal is not the controlling one, and so sends no signal."""
    program = [
        sys.executable,
        "-c",
        "import subprocess as s, sys, signal; signal.signal(1, lambda *_: 0); "
        "sys.exit(s.call([sys.executable, '-m', 'gini_tui'], start_new_session=True))",
    ]
    with Terminal(program=program) as terminal:
        terminal.wait_for("G = 12/25").hang_up()
        assert terminal.status() in (1, 129)


def test_sigterm_restores_the_terminal_and_the_next_launch_offers_the_edits():
    with edited_file() as terminal:
        terminal.process.terminate()
        assert terminal.status() == 143 and is_restored(terminal)
    (kept,) = recoveries()
    assert kept.file.stat().st_mode & 0o777 == 0o600 and kept.file.parent.stat().st_mode & 0o777 == 0o700
    with Terminal() as terminal:
        terminal.wait_for("Recover unsaved work?").press("enter").wait_for("data.csv*, 2 rows")
        assert terminal.press("q").wait_for("Quit without saving?").press("d").status() == 0
    assert not recoveries()


def test_a_crash_fails_keeps_the_edits_and_prints_no_data():
    with edited_file(program=CRASHING) as terminal:
        assert terminal.press("?").status() == 1 and is_restored(terminal)
        report = terminal.output.rpartition(b"\x1b[?1049l")[2]
    assert b"ZeroDivisionError" in report and b"secret" not in report and len(recoveries()) == 1


def test_a_guests_crash_shows_no_path_and_leaves_no_file():
    with Terminal("--guest", program=CRASHING) as terminal:
        assert terminal.wait_for("G = 12/25").press("s", "d", "?").status() == 1
    assert b"Traceback" not in terminal.output and b".py" not in terminal.output and not recoveries()


def test_bytes_that_are_not_utf8_are_passed_over():
    with Terminal() as terminal:
        terminal.wait_for("G = 12/25").send(b"\xe9\xff\x1b[M\xa0\xf0\xf0")
        terminal.settle(0.5).press("escape", "-").wait_for("G = 1/2")


def test_a_piped_table_still_has_the_keyboard():
    source, sink = os.pipe()
    os.write(sink, b"x,y\n1,A\n2,B\n")
    os.close(sink)
    with Terminal("-", stdin=source) as terminal:
        assert terminal.wait_for("Working for x ≤ 3/2").press("q").status() == 0


def test_a_pipe_that_was_not_asked_for_is_no_keyboard():
    with Terminal(stdin=subprocess.DEVNULL) as terminal:
        assert terminal.status() == 2 and "needs a terminal" in terminal.text


@pytest.mark.parametrize("how", [{"LANG": "C"}, {"LANG": None}, {"LC_ALL": "de_DE.ISO-8859-1"}, {"words": ["--ascii"]}])
def test_only_ascii_is_sent(how):
    with Terminal("--bag", "猫=3,é=2", *how.pop("words", []), **how) as terminal:
        terminal.wait_for("G = 12/25").press(
            "v", "m", "?", "escape", "s", "t", "*", "l", "right", "p", "e", "escape", "q"
        ).status()
        assert terminal.output.rpartition(b"\x1b[?1049l")[0].isascii()


@pytest.mark.parametrize(
    ("how", "colour"),
    [({}, rb"38;5;"), ({"NO_COLOR": ""}, rb"38;5;"), ({"TERM": "xterm"}, rb"\b[39][0-7]m"), ({"NO_COLOR": 1}, None)],
)
def test_colours_suit_the_terminal_and_only_256_paint_its_ground(how, colour):
    with Terminal(**how) as terminal:
        codes = b" ".join(
            re.findall(rb"\x1b\[([0-9;]*m)", terminal.wait_for("G = 12/25").press("s").wait_for("smallest").output)
        )
    assert re.search(colour, codes) if colour else not re.search(rb"\b[39][0-8]\b", codes)
    is_painted = not any(how.values())
    assert (b"48;5;" in codes) == (b"38;5;" in codes) == is_painted != bool(re.search(rb"\b7m", codes))


def test_the_byte_budgets():
    keys = [*"+vvv", "down", *"ggg", "s", "down", "space", "up", "tab", "down", "*", "right", "tab", "d", "u", "b"]
    with Terminal() as terminal:
        sizes = [len(terminal.wait_for("q quit").settle().output)]
        for key in keys:
            sizes.append(len(terminal.press(key).settle(0.2).output))
        assert sizes[0] <= 12_000 and statistics.median(after - before for before, after in pairwise(sizes)) <= 1200
        terminal.press("7").wait_for("Count of").settle()
        assert not terminal.read(1.2)


def test_a_resize_is_followed():
    with Terminal() as terminal:
        terminal.wait_for("G = 12/25")
        for size, shown in ((30, 8), "needs 60×20"), ((200, 50), "smallest"):
            terminal.resize(*size)
            terminal.wait_for(shown)


def heard(*reads):
    keyboard = Keyboard(100)
    messages = [message for text in reads for message in keyboard.feed(text)] + keyboard.flush()
    return [getattr(each, "key", None) or getattr(each, "text", type(each).__name__) for each in messages]


def test_input_is_the_same_however_it_is_cut_into_reads():
    sent = "a\x1b[200~1\t2\x1b\n3\x1b[201~\x1b[A\x1b[<0;3;4Mc\x1b"
    for cut in range(len(sent)):
        assert heard(sent[:cut], sent[cut:]) == ["a", "1\t2\x1b\n3", "up", "MouseDown", "c", "escape"]


@pytest.mark.parametrize(
    ("sent", "keys"),
    [
        ("\x1b[27;2;13~", []),
        ("\x1b[99;99u", []),
        ("\x1b]11;rgb:00/00/00\x1b\\", []),
        ("\x1b[48;24;80;0;0t", []),
        ("\x1bq", ["alt+q"]),
        ("\x1bOl", ["plus"]),
        ("\x1b\x1b[B", ["escape", "down"]),
        ("\x1b[200~" + "x" * 101 + "\x1b[201~", ["PasteRefused"]),
    ],
)
def test_no_sequence_is_typed_as_text(sent, keys):
    assert heard(sent + "z") == [*keys, "z"]


def test_a_terminal_that_reports_its_size_with_no_pixels_can_still_be_clicked():
    with Terminal() as terminal:
        terminal.wait_for("G = 12/25").send("\x1b[?2048;2$y\x1b[48;24;80;0;0t\x1b[<0;11;1M\x1b[<0;11;1m")
        assert terminal.wait_for("smallest").press("q").status() == 0 and b"1016h" not in terminal.output


def test_a_fault_in_the_input_thread_is_not_silent():
    program = [
        *CRASHING[:2],
        CRASHING[2].replace(
            "import gini_tui.__main__",
            "from gini_tui.tui.terminal import keyboard; keyboard.Keyboard.feed = None; import gini_tui.__main__",
        ),
    ]
    with Terminal(program=program) as terminal:
        assert terminal.wait_for("G = 12/25").press("x").status() == 1 and is_restored(terminal)
        assert b"a fault of its own" in terminal.output


@pytest.mark.parametrize("stop", [signal.SIGSTOP, signal.SIGTSTP])
def test_a_stopped_app_carries_on_with_one_driver(stop):
    with Terminal() as terminal:
        process = psutil.Process(terminal.wait_for("G = 12/25").settle(1).process.pid)
        threads = process.num_threads()
        process.send_signal(stop)
        terminal.settle(0.5).screen.reset()
        terminal.shown = len(terminal.output)
        process.send_signal(signal.SIGCONT)
        terminal.wait_for("G = 12/25").settle(0.3)
        assert process.num_threads() <= threads and terminal.press("q").status() == 0 and is_restored(terminal)


def test_a_closed_standard_output_gives_no_traceback():
    with Terminal("bag", 3, 2, setup=lambda: os.close(1)) as terminal:
        assert terminal.status() == 2 and "Standard output is closed" in terminal.text
    with Terminal(setup=lambda: os.close(1)) as terminal:
        assert terminal.wait_for("G = 12/25").press("+", "q").status() == 0 and b"Traceback" not in terminal.output


def test_the_copy_page_lends_the_mouse_to_the_terminal_and_takes_it_back():
    with Terminal() as terminal:
        terminal.wait_for("G = 12/25").press("c").wait_for("Copied").settle()
        assert terminal.output.rfind(b"?1000l") > terminal.output.rfind(b"?1000h")
        terminal.press("escape").wait_for("G = 12/25").settle()
        assert terminal.output.rfind(b"?1000l") < terminal.output.rfind(b"?1000h")


def test_windows_keeps_the_kitty_parser_and_gets_its_own_quotes():
    for platform, is_off in ("win32", False), ("linux", True):
        prepare_textual(variables := {"TEXTUAL_LOG": "x"}, platform)
        assert ("TEXTUAL_DISABLE_KITTY_KEY" in variables, "TEXTUAL_LOG" in variables) == (is_off, False)
    words = ["C:\\a.csv", "--rows", '1:A 2:"b c"', "x:1|2", "5%x%", "a b\\"]
    assert command_line(words, "win32") == ('gini-tui C:\\a.csv --rows "1:A 2:""b c""" "x:1|2" "5"^%"x"^%"" "a b\\\\"')


async def test_textual_serve_shows_the_app_in_a_browser():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = shlex.join([*PROGRAM, "--guest"])
    serve = f"from textual_serve.server import Server; Server({command!r}, '127.0.0.1', {port}).serve()"
    server = subprocess.Popen([sys.executable, "-c", serve], env=environment(), stdout=subprocess.DEVNULL)
    screen = pyte.Screen(80, 24)
    stream = pyte.ByteStream(screen)
    try:
        async with asyncio.timeout(60), aiohttp.ClientSession() as session:
            while not any(each.status == "LISTEN" for each in psutil.Process(server.pid).net_connections()):
                await asyncio.sleep(0.1)
            async with session.ws_connect(f"http://127.0.0.1:{port}/ws?width=80&height=24") as browser:
                for shown, key in ("G = 12/25", "-"), ("G = 1/2", "q"):
                    while shown not in "".join(screen.display):
                        stream.feed(await browser.receive_bytes())
                    await browser.send_json(["stdin", key])
    finally:
        server.terminate()
        server.wait()
