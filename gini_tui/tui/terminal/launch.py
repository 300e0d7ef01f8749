"""Running the app on a real terminal, and leaving that terminal and the user's edits safe however it ends."""

from __future__ import annotations

import gc
import os
import shlex
import signal
import sys
import threading
import traceback
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING

from gini_tui.core.errors import InputError
from gini_tui.core.wording import visible
from gini_tui.tui.options import LaunchOptions
from gini_tui.tui.safekeeping import option, search_words
from gini_tui.tui.state import LESSON_BAG

if TYPE_CHECKING:
    from gini_tui.tui.app import GiniApp
    from gini_tui.tui.desk import Desk

NO_TERMINAL = (
    "The app needs a terminal. Without one, print with gini-tui bag, "
    "splits, features, tree or worksheet; over SSH, use ssh -t."
)


def prepare_textual() -> None:
    """Textual reads these when it is imported. With them set, it also writes no log and takes no screenshot."""
    for name in [name for name in os.environ if name.startswith("TEXTUAL")]:
        del os.environ[name]
    os.environ.update(
        TEXTUAL_THEME="ansi-dark", TEXTUAL_ANIMATIONS="none", TEXTUAL_DISABLE_KITTY_KEY="1", TEXTUAL_FPS="240"
    )
    os.environ.setdefault("ESCDELAY", "30")


def take_keyboard() -> None:
    """Make standard input the terminal again, after a table has been piped through it."""
    with suppress(OSError):
        os.dup2(os.open("CONIN$" if sys.platform == "win32" else "/dev/tty", os.O_RDWR), 0)


def check_terminal() -> None:
    # Textual reads descriptor 0 and draws on descriptor 2.
    if not (os.isatty(0) and os.isatty(2)) or os.environ.get("TERM") == "dumb":
        raise InputError(NO_TERMINAL)


def run_app(start: LaunchOptions) -> int:
    """The exit status."""
    check_terminal()
    prepare_textual()
    gc.disable()  # Loading makes a great many objects, and no garbage.
    from gini_tui.tui.app import GiniApp

    app = GiniApp(start)
    gc.freeze()
    gc.enable()
    app.call_later(_watch_signals, app)
    app.call_later(lambda: app.set_timer(0.3, _load_the_rest))
    try:
        app.run()
    except Exception as error:
        app.failure = app.failure or error
    _say_farewell(app)
    return 1 if app.failure else app.return_code or 0


def _watch_signals(app: GiniApp) -> None:
    import asyncio

    if sys.platform != "win32":
        for number in signal.SIGTERM, signal.SIGHUP, signal.SIGINT:
            asyncio.get_running_loop().add_signal_handler(number, app.exit, None, 128 + number)


def _load_the_rest() -> None:
    """While the user reads the first screen, load what the next will need."""
    if "gini_tui.tui.splits_panel" not in sys.modules:
        threading.Thread(target=import_module, args=("numpy",), daemon=True).start()


def _say_farewell(app: GiniApp) -> None:
    desk, lines = app.desk, []
    for name in "SIGTERM", "SIGHUP", "SIGINT":
        with suppress(AttributeError):  # Windows has no SIGHUP.
            signal.signal(getattr(signal, name), signal.SIG_IGN)
    if app.failure:
        lines.append("gini-tui has met a fault of its own, and has stopped.")
    if not desk.start.guest:
        # Quitting straight after a save leaves no time to read how the file is reopened.
        lines += [desk.message] if desk.saver.has_left and bool(desk.message) else []
        lines += "".join(traceback.format_exception(app.failure)).splitlines() if app.failure else []
        lines += desk.saver.rescue()
        lines += ["To come back to this:", *commands] if (commands := reopening_commands(desk)) else []
    with suppress(OSError):
        print("".join(f"{visible(text)}\n" for text in lines), end="", flush=True)


def reopening_commands(desk: Desk) -> list[str]:
    """A command line for each table that was worked on. The last has the bag too, if that was edited."""
    from gini_tui.data.typed.bag import bag_text

    state, safekeeping = desk.state, desk.saver.safekeeping
    commands = safekeeping.commands(desk.history.latest_of_each_table())
    is_bag_edited = state.bag != (desk.start.bag or LESSON_BAG)
    if is_bag_edited and not commands:
        commands = [(safekeeping.command(state) if desk.start.loaded else []) + search_words(state)]
    if is_bag_edited or (commands and desk.start.bag):
        commands[-1] = option("--bag", bag_text(state.bag)) + commands[-1]
    return [shlex.join(["gini-tui", *words]) for words in commands]
