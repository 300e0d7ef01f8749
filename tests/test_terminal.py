"""What only a real pseudo-terminal shows."""

import os
import re
import shlex
import signal
import statistics
import subprocess
import sys
import termios
import time
from pathlib import Path

import pytest
from sitting import Sitting
from terminal import Terminal

from gini_tui.data.save.recovery import recoveries

CRASHING = [
    sys.executable,
    "-c",
    "from gini_tui.tui import menus; menus.help_page = lambda desk: 1 / 0; import gini_tui.__main__",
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
        terminal.wait_for("Recover unsaved edits?").press("enter").wait_for("data.csv*, 2 rows")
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
    ("how", "colour"), [({}, rb"38;5;"), ({"TERM": "xterm"}, rb"\b[39][0-7]m"), ({"NO_COLOR": 1}, None)]
)
def test_colours_suit_the_terminal_and_never_paint_its_ground(how, colour):
    with Terminal(**how) as terminal:
        codes = b" ".join(
            re.findall(rb"\x1b\[([0-9;]*m)", terminal.wait_for("G = 12/25").press("s").wait_for("smallest").output)
        )
    assert re.search(colour, codes) if colour else not re.search(rb"\b[39][0-8]\b", codes)
    assert b"48;" not in codes and (b"38;" not in codes or not how) and re.search(rb"\b7m", codes)


def test_the_byte_budgets_and_that_the_patches_add_up_to_the_frame():
    keys = [
        "+",
        "v",
        "down",
        "s",
        "down",
        "space",
        "tab",
        "up",
        "t",
        "*",
        "down",
        "l",
        "right",
        "right",
        "e",
        "down",
        "escape",
        "b",
        "n",
        "猫",
        "enter",
        "-",
    ]
    with Terminal() as terminal:
        assert len(terminal.wait_for("q quit").settle().output) <= 12_000
        sitting, sizes = Sitting(), []
        for key in keys:
            before = len(terminal.output)
            sitting.press(key)
            terminal.press(key).wait_for(sitting.text.splitlines()[0])
            deadline = time.monotonic() + 20
            while [text.rstrip() for text in terminal.text.splitlines()] != sitting.text.splitlines():
                assert time.monotonic() < deadline, f"{key}\n{terminal.text}\n{sitting.text}"
                terminal.read(0.05)
            sizes.append(len(terminal.output) - before)
        assert sizes[0] <= 4000 and statistics.median(sizes) <= 2000
        terminal.press("7").wait_for("Count of").settle()
        assert not terminal.read(1.2)


def test_a_resize_is_followed():
    with Terminal() as terminal:
        terminal.wait_for("G = 12/25")
        for size, shown in ((30, 8), "needs 60×20"), ((200, 50), "smallest"):
            terminal.resize(*size)
            terminal.wait_for(shown)


def test_a_paste_arrives_whole_however_it_is_cut_into_reads():
    from gini_tui.tui.terminal.driver import Pastes

    sent = "ab\x1b[200~1\t2\x1b\n3\x1b[201~c"
    for cut in [*range(3), *range(4, len(sent))]:
        pastes = Pastes(100)
        found = pastes.feed(sent[:cut]) + pastes.feed(sent[cut:])
        assert "".join(each if isinstance(each, str) else f"<{each.text}>" for each in found) == "ab<1\t2\x1b\n3>c"
