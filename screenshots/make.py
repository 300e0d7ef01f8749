"""Photograph the app in a real xterm, for every picture in this folder."""

import asyncio
import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import AsyncExitStack, contextmanager, suppress
from functools import partial
from itertools import cycle
from pathlib import Path

import asyncssh
from PIL import Image, ImageGrab

HERE = Path(__file__).resolve().parent
APP = Path(sys.executable).with_name("gini-tui")
CODE = "kg7-m3w"
# Each scene of the animation is some keys, and the milliseconds for which their result is shown.
FILM = [
    ("", 2200),
    *[("plus", 900), ("minus", 900), ("v", 1200), ("v", 1500), ("v v v G", 2200)],
    *[("Escape s", 2200), ("Tab Up", 1000), ("Down", 1000), ("e Down Down Down Down Return", 2200)],
    *[("Down Down Down", 350)] * 6,
    *[("asterisk", 1500), ("t asterisk", 1500), ("End asterisk", 3000)],
]


@contextmanager
def running(*command, **how):
    with subprocess.Popen(command, **how) as process:
        try:
            yield process
        finally:
            process.terminate()


def xdotool(*words):
    return subprocess.run(["xdotool", *words], check=True, capture_output=True, text=True, timeout=60).stdout


@contextmanager
def camera(words, size="80x24", term="xterm-256color", colours=("gray90", "black"), **variables):
    """A function that presses keys in the app, and returns a picture of its window."""
    looks = ["-fa", "DejaVu Sans Mono", "-fs", "12", "-fg", colours[0], "-bg", colours[1], "-b", "0", "-bw", "0"]
    with tempfile.TemporaryDirectory() as state:
        variables = os.environ | {"LANG": "C.UTF-8", "XDG_STATE_HOME": state} | variables
        with running("xterm", *looks, "-tn", term, "-geometry", size, "-e", APP, *words.split(), env=variables):
            window = xdotool("search", "--sync", "--onlyvisible", "--class", "xterm").strip()
            place = dict(row.split("=") for row in xdotool("getwindowgeometry", "--shell", window).split())
            # With no window manager, keys go to the window under the pointer.
            xdotool("mousemove", "0", "0", "sleep", "3")

            def photograph(keys):
                for key in keys.split():
                    xdotool("key", key, "sleep", "0.2")
                time.sleep(0.6)
                return ImageGrab.grab((0, 0, int(place["WIDTH"]), int(place["HEIGHT"])))

            yield photograph


def shot(words="", keys="", **how):
    with camera(words, **how) as photograph:
        return photograph(keys)


def class_shots():
    """The Board, the Room and a revealed question, with scripted students who join on loopback."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with camera(f"serve --step 5 --port {port}", GINI_TUI_CODE=CODE) as photograph:
        return asyncio.run(hold_class(port, partial(asyncio.to_thread, photograph)))


async def until_quiet(desk):
    with suppress(TimeoutError):
        while await asyncio.wait_for(desk.stdout.read(2**16), 3):
            pass


async def hold_class(port, photograph):
    async def everyone_types(texts):
        await asyncio.gather(*map(until_quiet, desks))
        for desk, text in zip(desks, cycle(texts)):
            desk.stdin.write(text.replace(">", "\x1b[C").replace(" ", "\r"))
        await asyncio.gather(*map(until_quiet, desks))

    async with AsyncExitStack() as stack:
        desks, plain = [], {"known_hosts": None, "client_keys": None, "agent_path": None, "config": None}
        for number in range(1, 24):
            login = asyncssh.connect("127.0.0.1", port, username=f"desk{number:02}", password=CODE, **plain)
            desks.append(await (await stack.enter_async_context(login)).create_process(term_type="xterm-256color"))
        await everyone_types(
            ["12/25 >", "0.48 >>2/3 ", "13/25 ", "0.52 48% ", "", "0.48 >>1/2 ", "3/5 2/5 ", "12/25 p"]
        )
        shots = {"board": await photograph(""), "room": await photograph("Tab")}
        await photograph("b plus A")
        await everyone_types(["5/9 ", "4/9 ", "0.56 ", "8/15 ", "20/36 ", "0.44 ", "1/3 ", "5/9 "])
        shots |= {"asked": await photograph(""), "first": await photograph("Right")}
        await photograph("A")
        await everyone_types(["4/9 ", "0.444 ", "4/9 ", "16/36 ", "5/9 ", "4/9 ", "4/9 ", "8/15 ", "4/9 "])
        shots |= {"second": await photograph("Right"), "working": await photograph("Right")}
    return shots


def side_by_side(*images):
    both = Image.new("RGBA", (sum(image.width + 12 for image in images) - 12, images[0].height))
    for place, image in enumerate(images):
        both.paste(image, (place * (image.width + 12), 0))
    return both


def take_all():
    with camera("") as photograph:
        first, *rest = (photograph(keys) for keys, _ in FILM)
    first.save(HERE / "tour.gif", save_all=True, append_images=rest, duration=[pause for _, pause in FILM], loop=0)
    in_class = class_shots()
    pictures = {
        "room": side_by_side(in_class["board"], in_class["room"]),
        "question": side_by_side(in_class["first"], in_class["second"]),
        "panels": side_by_side(shot("--theme light"), shot("--theme light --example income")),
        "tree": shot("--example iris", "t plus 2 Return"),
        "lesson": shot("--step 8"),
        "practice": shot("--seed a", "2 9 slash 4 9 Return"),
        "wide": shot("--example iris", "Right Right o", size="200x50"),
        "plain": side_by_side(
            shot("--example iris", term="xterm", colours=("black", "white")), shot("--ascii", NO_COLOR="1")
        ),
    }
    for name, image in pictures.items():
        image.save(HERE / f"{name}.png", optimize=True)


if __name__ == "__main__":
    screen = "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "2200x1200x24"
    with running(*screen, stdout=subprocess.PIPE, text=True) as server:
        os.environ["DISPLAY"] = f":{server.stdout.readline().strip()}"
        take_all()
