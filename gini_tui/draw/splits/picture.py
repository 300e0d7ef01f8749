"""A numeric feature on one axis: its rows, the cut, and the score of every cut as a curve."""

from __future__ import annotations

import itertools
from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from gini_tui.core.arrays import Array
from gini_tui.core.search.tallies import CODE_BITS
from gini_tui.core.search.thresholds import Thresholds
from gini_tui.draw.axis import Axis
from gini_tui.draw.figures import chip, letter, visible_parts
from gini_tui.draw.paint import Plot, fill_of, painted, written
from gini_tui.draw.rules import threshold_text
from gini_tui.draw.text import IS_PAINTED, Line, Span, crop, dim, gap, medium, short, span

_MOST_BALLS = 40
_MISSING_CELLS = 4
"""Missing values stand in a column of their own, past the end of the axis."""


@dataclass(frozen=True, eq=False)
class CutAxis:
    """Where a feature's rows and cuts fall on a line of cells."""

    candidates: Thresholds
    width: int

    @cached_property
    def axis(self) -> Axis:
        candidates = self.candidates
        last = int(candidates.ends[-1]) if candidates.has_missing else -1
        low, high = (int(candidates.keys[at]) >> CODE_BITS for at in (0, last))
        return Axis(candidates.column, low, high, self.width - 2 - (_MISSING_CELLS if candidates.has_missing else 0))

    @cached_property
    def counts(self) -> Array:
        """[cell, class], with an empty cell at each end."""
        keys, classes = self.candidates.keys, len(self.candidates.bag.counts)
        stops = np.append(keys.searchsorted(self.axis.first_ranks[1:] << CODE_BITS), len(keys))
        sizes = np.diff(stops, prepend=0)
        counts = np.zeros((self.width, classes), int)
        cells = np.append(np.arange(self.axis.cells) + 1, self.width - 2)[sizes > 0]
        counts[cells] = np.diff(self.candidates.counts_through(stops[sizes > 0] - 1), prepend=0).T
        return counts

    def position(self, index: int) -> float:
        threshold = self.candidates.threshold_at(index)
        return 1 + (self.axis.cells + 1 if threshold is None else self.axis.position(threshold))

    def nearest_cut(self, cell: int) -> int:
        """The cut that a click on this cell means. Of several in the cell, it is the best."""
        cuts = range(len(self.candidates))
        first, stop = (bisect_left(cuts, edge, key=self.position) for edge in (float(cell), cell + 1.0))
        if stop > first:
            return first + int(self.candidates.costs[first:stop].argmin())
        return min(cuts[max(first - 1, 0) : first + 1], key=lambda index: abs(self.position(index) - cell - 0.5))

    @cached_property
    def scores(self) -> list[tuple[float, float]]:
        """The position and the score of each allowed cut, or where they crowd, of the lowest in each cell."""
        candidates, costs = self.candidates, self.candidates.costs
        indexes = list(range(len(candidates))) if len(candidates) <= 2 * self.width else []
        if not indexes:
            firsts = candidates.ends.searchsorted(candidates.keys.searchsorted(self.axis.first_ranks << CODE_BITS))
            edges = sorted({0, *firsts.clip(0, len(costs)).tolist(), len(costs)})
            indexes = [start + int(costs[start:stop].argmin()) for start, stop in itertools.pairwise(edges)]
        return [
            (self.position(index), costs[index] / candidates.bag.size) for index in indexes if costs[index] < np.inf
        ]


@lru_cache(2)
def cut_axis(candidates: Thresholds, width: int) -> CutAxis:
    return CutAxis(candidates, width)


def ball_rows(candidates: Thresholds, width: int) -> int:
    """How many rows the data take as balls, or 0 if they are too many for that."""
    tallest = int(cut_axis(candidates, width).counts.sum(axis=1).max())
    return tallest if candidates.bag.size <= _MOST_BALLS and tallest <= 4 else 0


def split_picture(
    candidates: Thresholds, selected: int | None, width: int, height: int, scored: bool = True
) -> list[Line]:
    """The rows above the curve, and the axis under both, with the selected cut through all three."""
    along, lines = cut_axis(candidates, width), _still(candidates, width, height, scored, medium())
    axis = [span("─" * width, "frame")]
    labels = [(1, dim(short(candidates.column.text(along.axis.low), 12) + " "))]
    last = dim(" " + short(candidates.column.text(along.axis.high), 12))
    labels.append((along.axis.cells + 1 - last.width, last))
    if candidates.has_missing:
        labels.append((width - 3, dim(" ? ")))
    if selected is not None:
        cut, x = candidates[selected], int(along.position(selected))
        lines = [written(spans, x, span("│", "accent bold")) if _is_free(spans, x) else spans for spans in lines]
        text = span(f" {short(threshold_text(cut), width - 2) if cut.between else 'missing'} ", "tab")
        start = max(min(x - text.width // 2, width - text.width), 0)
        labels = [(at, each) for at, each in labels if at + each.width <= start or at >= start + text.width]
        labels.append((start, text))
    for at, text in labels:
        axis = written(axis, at, text)
    return [*lines, axis]


def _is_free(spans: Line, x: int) -> bool:
    """Whether the cut may be drawn over this cell: it never hides a row or a mark."""
    cell = crop(spans, x, x + 1)
    return not cell or cell[0].style in ("", "ink:text")


@lru_cache(2)
def _still(candidates: Thresholds, width: int, height: int, scored: bool, medium: object) -> list[Line]:
    """What does not move with the cut."""
    along, rows = cut_axis(candidates, width), height - 1
    curve = max(rows * 2 // 5, min(rows - 1, 2))
    if 0 < (balls := ball_rows(candidates, width)) < rows:
        curve = rows - balls - (rows > balls + 3)
        data = [[gap(width)]] * (rows - curve - balls) + _balls(along, balls)
    else:
        data = _histogram(along, rows - curve)
    return data + (_curve(along, curve) if scored else [[gap(width)]] * curve)


def _balls(along: CutAxis, rows: int) -> list[Line]:
    classes, cells = along.candidates.bag.classes, np.flatnonzero(along.counts.any(axis=1)).tolist()
    is_roomy = min(np.diff(cells), default=9) > 4
    lines: list[Line] = [[gap(along.width)] for _ in range(rows)]
    for cell in cells:
        for level, kind in enumerate(np.repeat(range(len(classes)), along.counts[cell]).tolist(), 1):
            mark: Span = chip(classes[kind]) if is_roomy else letter(classes[kind])
            lines[-level] = written(lines[-level], max(min(cell - mark.width // 2, along.width - mark.width), 0), mark)
    return lines


def _histogram(along: CutAxis, rows: int) -> list[Line]:
    """Stacked by class. No cell's rows are rounded away, and only a pure stack looks pure if it has two pixels."""
    classes, is_painted = along.candidates.bag.classes, IS_PAINTED.get()
    sizes, levels = along.counts.sum(axis=1), 2 * rows if is_painted else rows
    stacks = []
    for counts, size in zip(along.counts.tolist(), sizes.tolist(), strict=True):
        tall = max(round(levels * size / sizes.max()), min(sum(map(bool, counts)), 2, levels))
        stack = [kind for kind, part in enumerate(visible_parts(counts, tall)) for _ in range(part)] if size else []
        stacks.append([*stack, *[None] * (levels - len(stack))][::-1])
    if is_painted:
        return painted(
            [["" if kind is None else fill_of(classes[kind]) for kind in row] for row in zip(*stacks, strict=True)]
        )
    return [
        [gap(1) if kind is None else crop([letter(classes[kind])], 0, 1)[0] for kind in row]
        for row in zip(*stacks, strict=True)
    ]


def _curve(along: CutAxis, rows: int) -> list[Line]:
    """From the parent's impurity at the top down to the smallest score, which has a star."""
    candidates, plot = along.candidates, Plot(along.width, rows)
    if not along.scores:
        return plot.lines()
    measure = candidates.settings.measure
    top, bottom = float(measure.of(candidates.bag)), min(score for _, score in along.scores)

    def point(position: float, score: float) -> tuple[float, float]:
        return position / along.width, (score - bottom) / (top - bottom) if top - bottom > 1e-12 else 0

    plot.curve((point(*each) for each in along.scores), "ink:text")
    if len(along.scores) * 4 <= along.width:
        for position, score in along.scores:
            plot.write(int(position), plot.cell_of(*point(position, score))[1], "●", "bold")
    for index in candidates.smallest[:: len(candidates.smallest) // 20 + 1].tolist():
        plot.write(int(along.position(index)), rows - 1, "*", "row:best")
    name = f"weighted {measure.title}"
    spots = ((x, y) for y in (rows - 1, 0) for x in (along.width - len(name) - 1, 1))
    if spot := next((spot for spot in spots if plot.is_free(spot[0] - 1, spot[1], len(name) + 2)), None):
        plot.write(*spot, name, "dim")
    return plot.lines()
