"""What the benchmarks share: made-up data, timers, and the rows of the report."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import polars as pl
from terminal import KEYS, environment

BASELINES = Path(__file__).parent / "baselines"
SEED = int(os.environ.get("GINI_TUI_BENCH_SEED", 1))


def baseline(name):
    return [sys.executable, str(BASELINES / f"{name}.py")]


def heading(title, other="baseline"):
    print(
        f"\n### {title}\n\n| What | gini-tui | {other} | Ratio | Target | Met |\n|---|---|---|---|---|---|", flush=True
    )


def report(what, ours, unit, theirs=None, most=None):
    """`most` bounds the ratio if there is a baseline, and otherwise the figure itself."""

    def shown(value):
        return (
            ""
            if value is None
            else f"{value:,.{0 if value >= 100 or value == int(value) else 1 if value >= 10 else 2}f} {unit}".strip()
        )

    judged = ours if theirs is None else ours / theirs
    ratio = "" if theirs is None else f"{judged:.2f} ×"
    target = "" if most is None else f"≤ {shown(most)}" if theirs is None else f"≤ {round(most, 2):g} ×"
    met = "" if most is None else "yes" if judged <= most else "**no**"
    print(f"| {what} | {shown(ours)} | {shown(theirs)} | {ratio} | {target} | {met} |", flush=True)


def in_turns(*works, seconds=1.0):
    """The median milliseconds of each, run turn about so that all meet the same machine."""
    times, end = [[] for _ in works], time.perf_counter() + seconds
    while len(times[0]) < 4 or time.perf_counter() < end:
        for taken, work in zip(times, works, strict=True):
            began = time.perf_counter()
            work()
            taken.append(1000 * (time.perf_counter() - began))
    return [statistics.median(taken[1:]) for taken in times]


def made_up(rows, columns=1, classes=2, distinct=None, missing=0.0):
    """Features that bear noisily on the class. `distinct` limits the values of each."""
    random = np.random.default_rng(SEED)
    labels = random.permutation(np.arange(rows) % classes)
    values = random.normal(size=(rows, columns)) + np.outer(labels / classes, random.random(columns))
    values = np.round(values * 100, 4) if distinct is None else np.floor(values * distinct / 4) % distinct
    values[random.random(values.shape) < missing] = np.nan
    return values, labels


def made_up_file(name, *shape, label="class ", separator=",", **how):
    values, labels = made_up(*shape, **how)
    frame = pl.DataFrame(values, nan_to_null=True).with_columns(label=label + pl.Series(labels).cast(pl.String))
    frame.write_csv(name, separator=separator, decimal_comma=separator == ";")
    return name


def whole_process(*commands, times=3):
    """The median milliseconds and peak megabytes of each command."""
    # Started from a small shell, as a child's peak memory includes that of what it was forked from.
    timer = (
        "import os, subprocess as s, sys, time; t = time.perf_counter(); p = s.Popen(sys.argv[1:], "
        "stdout=s.DEVNULL, stderr=s.DEVNULL); _, code, use = os.wait4(p.pid, 0); "
        "print(1000 * (time.perf_counter() - t), use.ru_maxrss / 1024); sys.exit(bool(code))"
    )
    runs = [[] for _ in commands]
    for _ in range(times):
        for taken, command in zip(runs, commands, strict=True):
            printed = subprocess.run(
                [sys.executable, "-S", "-c", timer, *map(str, command)],
                capture_output=True,
                check=True,
                env=environment(),
            ).stdout
            taken.append(list(map(float, printed.split())))
    return [np.median(taken, axis=0) for taken in runs]


def keystrokes(terminal, keys, quiet=0.06):
    """For each key that changes the screen, the milliseconds until its last byte, and how many bytes."""
    times, sizes = [], []
    for key in keys:
        terminal.output, began = b"", time.perf_counter()
        os.write(terminal.master, KEYS.get(key, key).encode())
        if terminal.read(2):
            terminal.settle(quiet)
            times.append(1000 * (terminal.last_byte - began))
            sizes.append(len(terminal.output))
    terminal.output, terminal.shown = b"", 0
    return times, sizes


def first_screen(terminal, shown=b"quit"):
    """Milliseconds from launch until the screen is complete."""
    while shown not in terminal.output:
        assert terminal.read(60), terminal.output
    return 1000 * (terminal.settle(0.5).last_byte - terminal.began)
