"""The score of every cut, as a curve over x."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from fractions import Fraction
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from gini_tui.core.numbers import decimal_text
from gini_tui.core.search.thresholds import Thresholds
from gini_tui.draw.text import Line, dim, fit, gap, line, runs, short, span

_MARGIN = 6


class _Plot(NamedTuple):
    """Each screen column has the cuts from its `starts` to the next, and shows the lowest of them."""

    starts: list[int]
    lowest: list[float]
    smallest: set[int]


_plots: WeakKeyDictionary[Thresholds, dict[int, _Plot]] = WeakKeyDictionary()


def _plot(candidates: Thresholds, width: int) -> _Plot:
    plots, cuts = _plots.setdefault(candidates, {}), candidates.midpoints
    if width not in plots:
        low, high = candidates.rough_threshold(0), candidates.rough_threshold(cuts - 1)
        edges = [low * (1 - x / width) + high * (x / width) for x in range(width)]
        starts = [0, *(bisect_left(range(cuts - 1), edge, key=candidates.rough_threshold) for edge in edges[1:])]
        if not low < high:
            # Numbers too close for floats are spaced evenly.
            starts = [x * cuts // width for x in range(width)]
        lowest = np.minimum.reduceat(candidates.costs[:cuts], starts) / candidates.bag.size
        is_empty = np.diff(starts, append=cuts) == 0
        marked = np.searchsorted(starts, candidates.smallest[candidates.smallest < cuts], "right") - 1
        plots[width] = _Plot(
            starts, np.where(is_empty, np.inf, lowest).tolist(), set(np.flatnonzero(np.bincount(marked)).tolist())
        )
    return plots[width]


def score_curve(candidates: Thresholds, selected: int | None, width: int, height: int) -> list[Line]:
    """The curve from the parent's impurity down to the smallest score, over an axis that marks both cuts."""
    width, rows = width - _MARGIN, height - 1
    plot = _plot(candidates, width)
    top, bottom = float(candidates.settings.measure.of(candidates.bag)), min(plot.lowest)
    if bottom == np.inf:
        return []
    levels = [
        None
        if value == np.inf
        else min(int((top - value) / (top - bottom) * 2 * rows), 2 * rows - 1)
        if top - bottom > 1e-12
        else 0
        for value in plot.lowest
    ]
    here = None if selected is None or selected >= candidates.midpoints else bisect_right(plot.starts, selected) - 1
    lines = []
    for row in range(rows):
        marks = [
            ("▀▄"[level % 2], "best" if x in plot.smallest else "")
            if level is not None and level // 2 == row
            else ("│", "dim")
            if x == here
            else (" ", "")
            for x, level in enumerate(levels)
        ]
        tick = f"{top:.3f}" if row == 0 else f"{max(bottom, 0):.3f}" if row == rows - 1 and bottom >= 0.0005 else ""
        lines.append(line(fit(dim(tick), _MARGIN - 1, ">"), span("┤" if tick else "│", "frame"), runs(marks)))
    axis = [
        ("*", "best") if x in plot.smallest else ("^", "bold") if x == here else ("─", "frame") for x in range(width)
    ]
    ends = [candidates[index].threshold or Fraction(0) for index in (0, candidates.midpoints - 1)]
    first, last = (short(decimal_text(end), 12) for end in ends)
    for start, text in (0, f"{first} "), (width - len(last) - 1, f" {last}"):
        if all(char == "─" for char, _ in axis[start : start + len(text)]):
            axis[start : start + len(text)] = [(char, "dim") for char in text]
    return [*lines, line(gap(_MARGIN - 3), dim("t "), span("└", "frame"), runs(axis))]
