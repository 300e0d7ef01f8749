"""The real program on a pseudo-terminal, beside Textual's own baselines."""

import time
from statistics import median

from measuring import baseline, first_screen, heading, keystrokes, made_up_file, report
from terminal import KEYS, Terminal

TOUR = [
    *"++-vvvvv",
    "down",
    *"+-ggg",
    "s",
    "down",
    "space",
    "space",
    "up",
    "up",
    "tab",
    "down",
    "down",
    "*",
    "right",
    "o",
    "s",
    "tab",
    "d",
    "u",
    "b",
]
MOVES = ["down", "down", "up", "pagedown", "end", "up", "*", "home", "down", "pagedown", "pageup", "down", "*"] * 3
PRESS, DRAG = "\x1b[<0;20;4M", [f"\x1b[<32;{x};4M" for x in range(30, 64)]


def timed(*words, keys, before=(), shown=b"quit", size=(80, 24), **more):
    with Terminal(*words, size=size, **more) as terminal:
        first_screen(terminal, shown)
        keystrokes(terminal, before, quiet=1.5 if len(before) < 5 else 0.3)
        return keystrokes(terminal, keys)


def launches():
    ours, theirs = [], []
    for _ in range(7):
        for taken, how in (ours, {}), (theirs, {"program": baseline("one_static")}):
            with Terminal(**how) as terminal:
                taken.append((first_screen(terminal), len(terminal.output)))
    report(
        "Launch to first screen, beside one `Static`",
        median(each[0] for each in ours),
        "ms",
        median(each[0] for each in theirs),
        1.5,
    )
    report("Bytes of the first screen", max(each[1] for each in ours) / 1000, "KB", most=12)


def screens():
    heading("The screen, at 80×24 and 256 colours")
    launches()
    stock, large_stock = (
        median(timed(program=baseline("stock_screen"), keys="j" * 30, size=size)[0]) for size in ((80, 24), (300, 80))
    )
    wide = made_up_file("wide.csv", 300, 1000, label="a rather long name for a class, number ")
    for what, words, how in [
        ("a tour of Bag and Splits", [], {"keys": TOUR * 2}),
        (
            "moving about a tree",
            ["--example", "wine"],
            {"before": ["t", "+", "5", "enter"], "keys": ["down"] * 15 + ["left", "up", "tab"] * 3},
        ),
        ("the whole lesson", ["--step", 1], {"keys": ["+", "right", "-", "right"] * 5 + ["right"] * 8}),
        ("practice", ["--seed", "bench"], {"keys": ["h", "1", "enter", "right", "right"] * 12}),
        ("a bag of 100 classes", ["--bag", ",".join(map(str, range(1, 101)))], {"keys": ["+", "down", "v"] * 10}),
        (
            "100 classes, half the values missing",
            [made_up_file("many.csv", 20_000, 2, 100, missing=0.5), "--label", "label"],
            {"keys": MOVES},
        ),
        ("ranking 1,000 columns, long labels", [wide, "--label", "label"], {"before": ["f"], "keys": MOVES}),
        (
            "a tree 2,000 deep",
            ["--rows", "AB" * 1000 + "A"],
            {"before": ["t", "+", "2000", "enter"], "keys": ["down", "pagedown", "end", "up", "left", "home"] * 4},
        ),
    ]:
        times, sizes = timed(*words, **how)
        report(f"Key to screen, {what}, beside stock widgets", median(times), "ms", stock, 0.35)
        report("… bytes for a key", median(sizes) / 1000, "KB", most=1.2 if "tour" in what else None)
    report("Key to screen, the tour at 300×80", median(timed(keys=TOUR, size=(300, 80))[0]), "ms", large_stock, 0.35)
    report("Most bytes for changing a count", max(timed(keys="+" * 25 + "-" * 27)[1]) / 1000, "KB", most=4)
    slowest_keys(stock)
    with Terminal() as terminal:
        first_screen(terminal)
        keystrokes(terminal, "7")
        report("Bytes in 3 idle seconds, while typing", len(terminal.settle(3).output), "", most=0)
    four = median(
        timed("--rows", "1:A 2:A 4:B 5:B", before=["tab"], keys=["down", "up", "up", "end", "*", "home", "down"] * 4)[0]
    )
    million = made_up_file("million.csv", 1_000_000)
    report(
        "Moving in a million candidates, beside four rows",
        median(timed(million, shown=b"smallest", keys=MOVES)[0]),
        "ms",
        four,
        1.5,
    )
    times, sizes = timed(million, shown=b"smallest", before=[PRESS], keys=DRAG)
    report("Dragging the cut there, beside stock widgets", median(times), "ms", stock, 0.35)
    report("… bytes for a step", median(sizes) / 1000, "KB", most=1.2)
    report("A held key there: lag after 300 repeats in 3 s", held(million), "ms")


def slowest_keys(stock):
    """The time to a key's first byte, at its worst."""
    table, grown = [made_up_file("tall.csv", 100_000, 8), "--label", "label"], ["t", "+", "8", "enter"]
    for what, words, before, keys in [
        ("a panel switch, first visits included", [], [], "stlpbstlpb"),
        ("a menu", [], [], ["e", "escape", "?", "escape"] * 3),
        (
            "an edit in a tree of 100,000 rows",
            table,
            [*grown, "right", "enter", "enter", "tab"],
            ["space", "d"] * 3 + ["t"],
        ),
    ]:
        with Terminal(*words) as terminal:
            first_screen(terminal, b"smallest" if words else b"quit")
            terminal.settle(1)
            for key in before:
                terminal.press(key).settle(1)
            times = []
            for key in keys:
                began = time.perf_counter()
                terminal.send(KEYS.get(key, key))
                terminal.read(30)
                times.append(1000 * (time.perf_counter() - began))
                terminal.settle(0.3)
        report(f"The slowest key's first frame: {what}", max(times), "ms", stock, 4)


def held(path):
    with Terminal(path) as terminal:
        first_screen(terminal, b"smallest")
        for _ in range(300):
            terminal.send(KEYS["down"])
            released = time.perf_counter()
            while time.perf_counter() < released + 0.01:
                terminal.read(0.001)
        return 1000 * (terminal.settle(0.5).last_byte - released)
