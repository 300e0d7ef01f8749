"""Running the app on a real terminal, and leaving that terminal and the user's work safe however it ends."""

from __future__ import annotations

import gc
import os
import signal
import sys
import threading
import traceback
from collections.abc import MutableMapping
from contextlib import suppress
from typing import TYPE_CHECKING

from gini_tui.core.errors import InputError
from gini_tui.core.wording import visible
from gini_tui.tui.options import LaunchOptions

if TYPE_CHECKING:
    from gini_tui.tui.app import GiniApp

NO_TERMINAL = (
    "The app needs a terminal. Without one, print with gini-tui bag, "
    "splits, features, tree or worksheet; over SSH, use ssh -t."
)
_WEB_DRIVER = "textual.drivers.web_driver:WebDriver"


def is_in_browser() -> bool:
    """Whether `textual serve` started this process."""
    return os.environ.get("TEXTUAL_DRIVER") == _WEB_DRIVER


def prepare_textual(variables: MutableMapping[str, str] = os.environ, platform: str = sys.platform) -> None:
    """Textual reads these when it is imported. With them set, it also writes no log and takes no screenshot."""
    is_served = variables.get("TEXTUAL_DRIVER") == _WEB_DRIVER
    for name in [name for name in variables if name.startswith("TEXTUAL")]:
        del variables[name]
    # Nothing is animated, so a frame need not wait for the next tick.
    # Smooth scrolling asks for the mouse in pixels, which some terminals give with no size to divide by.
    variables.update(
        TEXTUAL_THEME="ansi-dark", TEXTUAL_ANIMATIONS="none", TEXTUAL_FPS="20000", TEXTUAL_SMOOTH_SCROLL="0"
    )
    if is_served:
        variables.update(TEXTUAL_DRIVER=_WEB_DRIVER, TEXTUAL_COLOR_SYSTEM="256")
    # Textual's Windows driver turns the kitty protocol on regardless, so there its parser must stay on.
    if platform != "win32":
        variables["TEXTUAL_DISABLE_KITTY_KEY"] = "1"
    # An empty NO_COLOR asks for nothing, but Textual would take it as a request.
    if not variables.get("NO_COLOR"):
        variables.pop("NO_COLOR", None)
    variables.setdefault("ESCDELAY", "30")


def take_keyboard() -> None:
    """Make standard input the terminal again, after a table has been piped through it."""
    with suppress(OSError):
        os.dup2(os.open("CONIN$" if sys.platform == "win32" else "/dev/tty", os.O_RDWR), 0)


def check_terminal() -> None:
    # Textual reads descriptor 0 and draws on descriptor 2.
    if not is_in_browser() and (not (os.isatty(0) and os.isatty(2)) or os.environ.get("TERM") == "dumb"):
        raise InputError(NO_TERMINAL)


def run_explorer(options: LaunchOptions) -> int:
    check_terminal()
    prepare_textual()
    gc.disable()  # Loading makes a great many objects, and no garbage.
    from gini_tui.tui.app import GiniApp

    return run_app(GiniApp(options))


def run_app(app: GiniApp) -> int:
    """The exit status."""
    app.call_later(_watch_signals, app)
    app.call_later(lambda: app.set_timer(0.3, _after_the_first_screen))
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


def _after_the_first_screen() -> None:
    """While the user reads it, load what the next will need."""
    gc.freeze()
    gc.enable()
    if "gini_tui.tui.panels.others" not in sys.modules:
        threading.Thread(target=_load_other_panels, daemon=True).start()


def _load_other_panels() -> None:
    from gini_tui.tui.panels import others  # noqa: F401


def _say_farewell(app: GiniApp) -> None:
    lines = []
    for name in "SIGTERM", "SIGHUP", "SIGINT":
        with suppress(AttributeError):  # Windows has no SIGHUP.
            signal.signal(getattr(signal, name), signal.SIG_IGN)
    if app.failure:
        lines.append("gini-tui has met a fault of its own, and has stopped.")
    if not app.workspace.options.guest:
        lines += "".join(traceback.format_exception(app.failure)).splitlines() if app.failure else []
    lines += app.main.farewell() if hasattr(app, "main") else []
    # A crash is told on the terminal itself, wherever standard output leads.
    stream = sys.stderr if app.failure or is_in_browser() or not sys.stdout else sys.stdout
    with suppress(OSError):
        print("".join(f"{visible(text)}\n" for text in lines), end="", flush=True, file=stream)
