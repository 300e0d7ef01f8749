"""The rows scattered on two numeric features, over the regions of a tree's leaves."""

from __future__ import annotations

import itertools
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from gini_tui.core.arrays import Array
from gini_tui.core.nodes import LEAF
from gini_tui.core.table.ranks import MISSING
from gini_tui.core.tree import Tree
from gini_tui.core.wording import counted
from gini_tui.draw.axis import Axis
from gini_tui.draw.paint import fill_of, written
from gini_tui.draw.rules import threshold_text
from gini_tui.draw.text import IS_PAINTED, Line, dim, fit, gap, line, paragraphs, runs, short, span

_MARGIN = 6
_FEW_ROWS = 2000
_UNDECIDED = -1


class Box(NamedTuple):
    """The cells of a region: columns from the left, and rows from the bottom."""

    across: range
    up: range


@lru_cache(2)
def plane_of(tree: Tree) -> tuple[int, int] | None:
    """The two numeric features that the tree cuts most rows on, or as far as it has none, the first two."""
    table, is_split = tree.table, tree.nodes.columns != LEAF
    rows_cut = np.bincount(tree.nodes.columns[is_split], tree.nodes.counts[is_split].sum(axis=1), len(table.columns))
    numeric = [at for at in table.features if table.columns[at].is_numeric and table.columns[at].distinct > 1]
    numeric.sort(key=lambda at: -rows_cut[at])
    return (numeric[0], numeric[1]) if len(numeric) > 1 and table.bag.size else None


@dataclass(frozen=True, eq=False)
class Plane:
    """A tree seen on two of its features, in a grid of cells."""

    tree: Tree
    features: tuple[int, int]
    width: int
    height: int

    @cached_property
    def axes(self) -> tuple[Axis, Axis]:
        one, other = (self.tree.table.columns[at] for at in self.features)
        return Axis(one, 0, one.distinct - 1, self.width), Axis(other, 0, other.distinct - 1, self.height)

    def part(self, box: Box, index: int) -> tuple[Box, ...]:
        """The boxes of a node's children. A cut on another feature gives each the whole box."""
        cut = self.tree.nodes[index].cut
        assert cut
        if cut.rule.column not in self.features:
            return (box,) * cut.rule.child_count
        which = self.features.index(cut.rule.column)
        cells = box[which]
        edge = cells.stop if cut.threshold is None else round(self.axes[which].position(cut.threshold))
        edge = min(max(edge, cells.start), cells.stop)
        low, high = range(cells.start, edge), range(edge, cells.stop)
        return (Box(low, box.up), Box(high, box.up)) if which == 0 else (Box(box.across, low), Box(box.across, high))

    def box_of(self, index: int) -> Box:
        box, line_down = Box(range(self.width), range(self.height)), self.tree.lineage(index)
        for parent, child in itertools.pairwise(line_down):
            box = self.part(box, parent)[self.tree.branch(child)]
        return box

    @cached_property
    def regions(self) -> Array:
        """[row, column]: the class predicted there, where these two features alone settle it."""
        classes = np.full((self.height, self.width), _UNDECIDED)
        is_settled = np.ones(classes.shape, bool)
        pending = [(0, Box(range(self.width), range(self.height)))]
        while pending:
            index, box = pending.pop()
            cells = np.s_[box.up.start : box.up.stop, box.across.start : box.across.stop]
            if not is_settled[cells].any():
                continue
            if self.tree.nodes[index].cut:
                pending += zip(self.tree.children[index], self.part(box, index), strict=True)
            else:
                predicted = self.tree.nodes[index].bag.majority
                is_settled[cells] &= (classes[cells] == _UNDECIDED) | (classes[cells] == predicted)
                classes[cells] = predicted
        return np.where(is_settled, classes, _UNDECIDED)

    @cached_property
    def cells(self) -> Array:
        """The cell of each row in the tree's order. One that lacks a value is past the last cell."""
        ranks = [axis.column.ranks.take(self.tree.order) for axis in self.axes]
        x, y = (axis.cells_of(each) for axis, each in zip(self.axes, ranks, strict=True))
        return np.where((ranks[0] == MISSING) | (ranks[1] == MISSING), self.width * self.height, y * self.width + x)

    @cached_property
    def dots(self) -> tuple[Array, Array]:
        """[cell, class]: the rows that are in a leaf of their own class, and those that are not."""
        tree, classes = self.tree, len(self.tree.table.bag.counts)
        codes = tree.table.codes.take(tree.order)
        predicted = np.repeat(tree.leaves.argmax(axis=1), tree.leaves.sum(axis=1))
        slots = (self.cells * classes + codes) * 2 + (codes != predicted)
        counts = np.bincount(slots, minlength=(self.width * self.height + 1) * classes * 2).reshape(-1, classes, 2)
        return counts[:, :, 0], counts[:, :, 1]

    def holds(self, index: int) -> Array:
        """Which cells have a row of this node."""
        node = self.tree.nodes[index]
        return np.bincount(self.cells[node.start : node.start + node.bag.size], minlength=self.width * self.height) > 0


@lru_cache(3)
def _plane(tree: Tree, features: tuple[int, int], width: int, height: int) -> Plane:
    return Plane(tree, features, width, height)


def regions(
    tree: Tree, cursor: int, width: int, height: int, followed: Mapping[int, Fraction | str | None]
) -> list[Line]:
    """The scatter, with the selected node framed and its cut named on the axis."""
    features = plane_of(tree)
    assert features
    notes = paragraphs([dim(_notes(tree, features))], width)[:3]
    plane = _plane(tree, features, width - _MARGIN, max(height - len(notes) - 1, 2))
    marks = _marks(plane, cursor)
    _frame(marks, plane, cursor)
    _follow(marks, plane, followed)
    sides, foot = _ticks(plane, cursor)
    rows = (line(fit(sides.get(y, ""), _MARGIN - 1, ">"), " ", runs(marks[y])) for y in reversed(range(plane.height)))
    return [*rows, line(gap(_MARGIN), foot), *notes]


@lru_cache(2)
def _notes(tree: Tree, features: tuple[int, int]) -> str:
    table = tree.table
    notes = ["A letter is a row in a wrong leaf." if table.bag.size <= _FEW_ROWS else "Letters: most rows are wrong."]
    if not IS_PAINTED.get():
        notes = ["Marked rows are in a wrong leaf."]
    if set(tree.columns) - set(features):
        notes.append("Blank: other features decide.")
    ranks = [table.columns[at].ranks.take(table.rows) for at in features]
    if hidden := np.count_nonzero((ranks[0] == MISSING) | (ranks[1] == MISSING)):
        notes.append(f"Not drawn: {counted(int(hidden), 'row')} with a gap.")
    return " ".join(notes)


Marks = list[list[tuple[str, str]]]


def _marks(plane: Plane, cursor: int) -> Marks:
    """A character and a style for each cell. Rows outside the selected node shrink to specks."""
    classes, is_painted = plane.tree.table.bag.classes, IS_PAINTED.get()
    grounds = [*(f"on:{fill_of(kind, 'faded')}" for kind in classes), ""]
    if is_painted:
        marks = [[(" ", grounds[kind]) for kind in row] for row in plane.regions.tolist()]
    else:
        # With no paint, a region is strewn with its class's letter in lower case.
        strewn = [*((kind.letter[-1].lower(), f"{fill_of(kind)} dim") for kind in classes), (" ", "")]
        rows = enumerate(plane.regions.tolist())
        marks = [[strewn[kind if (x + 2 * y) % 4 == 0 else -1] for x, kind in enumerate(row)] for y, row in rows]
    (right, wrong), is_held = plane.dots, plane.holds(cursor).tolist()
    is_wrong = wrong.sum(axis=1) > (0 if plane.tree.table.bag.size <= _FEW_ROWS else right.sum(axis=1))
    commonest, is_wrong = np.where(is_wrong, wrong.argmax(axis=1), right.argmax(axis=1)).tolist(), is_wrong.tolist()
    for cell in np.flatnonzero((right + wrong)[:-1].any(axis=1)).tolist():
        (y, x), kind = divmod(cell, plane.width), classes[commonest[cell]]
        char = kind.letter[-1] if span(kind.letter[-1]).width == 1 else "×"
        if not is_painted:
            marks[y][x] = char if is_held[cell] else "·", f"{fill_of(kind)} {'reverse' if is_wrong[cell] else 'bold'}"
        elif is_wrong[cell] and is_held[cell]:
            marks[y][x] = char, f"{fill_of(kind)} bold"
        else:
            marks[y][x] = "●" if is_held[cell] else "·", f"ink:{fill_of(kind, 'dot')} {marks[y][x][1]}"
    return marks


def _put(marks: Marks, x: int, y: int, char: str) -> None:
    """Draw in the accent where no row is, on the region's own ground."""
    old, style = marks[y][x]
    if old == " " or "dim" in style:
        marks[y][x] = char, f"accent {style if style.startswith('on:') else ''}"


def _frame(marks: Marks, plane: Plane, cursor: int) -> None:
    across, up = plane.box_of(cursor)
    if cursor and across and up:
        for x, y, char in (
            *(
                (x, y, "┌┐└┘"[2 * (y == up[0]) + (x != across[0])])
                for x in (across[0], across[-1])
                for y in (up[0], up[-1])
            ),
            *((x, y, "─") for x in across for y in (up[0], up[-1])),
            *((x, y, "│") for x in (across[0], across[-1]) for y in up),
        ):
            _put(marks, x, y, char)


def _follow(marks: Marks, plane: Plane, followed: Mapping[int, Fraction | str | None]) -> None:
    """A followed row is a point, or a line if the tree asked for only one of the two values."""
    values = (followed.get(at) for at in plane.features)
    x, y = (
        axis.cell(value) if isinstance(value, Fraction) else None
        for axis, value in zip(plane.axes, values, strict=True)
    )
    if x is not None and y is not None:
        marks[y][x] = "◆", "tab"
    elif x is not None or y is not None:
        for step in range(0, plane.width if x is None else plane.height, 2 if x is None else 1):
            _put(marks, step if x is None else x, step if y is None else y, "◆")


def _ticks(plane: Plane, cursor: int) -> tuple[dict[int, Line], Line]:
    """The ends of each axis, and the selected node's threshold."""
    across, up = plane.axes
    sides = {0: line(dim(up.column.text(up.low))), plane.height - 1: line(dim(up.column.text(up.high)))}
    low, high = (dim(short(across.column.text(rank), plane.width // 3)) for rank in (across.low, across.high))
    foot = line(low, fit(high, plane.width - low.width, ">"))
    cut = plane.tree.nodes[cursor].cut
    if cut and cut.threshold is not None and cut.rule.column == plane.features[1]:
        sides[up.cell(cut.threshold)] = line(span(threshold_text(cut), "accent bold"))
    elif cut and cut.threshold is not None and cut.rule.column == plane.features[0]:
        text = span(f" {short(threshold_text(cut), plane.width // 3)} ", "accent bold")
        start = max(min(round(across.position(cut.threshold)) - text.width // 2, plane.width - text.width), 0)
        ends = (
            low if low.width <= start else gap(low.width),
            high if start + text.width <= plane.width - high.width else "",
        )
        foot = written(line(ends[0], fit(ends[1], plane.width - low.width, ">")), start, text)
    return sides, foot
