"""A small tree drawn from the top down, as textbooks have it."""

from __future__ import annotations

from typing import NamedTuple

from gini_tui.core.tree import Tree
from gini_tui.draw.figures import counts, equals, mix
from gini_tui.draw.layout import overlay
from gini_tui.draw.text import Line, bold, clip, dim, gap, line, on_row, span, styled, width_of
from gini_tui.draw.tree.outline import prediction, question

_NARROWEST, _WIDEST = 12, 40
_FEWEST_ROWS, _MOST_ROWS = 3, 7


class Spacing(NamedTuple):
    """The columns for each leaf, and the rows for each level."""

    slot: int
    level: int


def spacing(tree: Tree, width: int, height: int) -> Spacing | None:
    """None, unless every node has room."""
    slot, level = min(width // len(tree.leaves), _WIDEST), min((height + 1) // (tree.depth + 1), _MOST_ROWS)
    return Spacing(slot, level) if slot >= _NARROWEST and level >= _FEWEST_ROWS and tree.table.bag.size else None


def diagram(tree: Tree, width: int, height: int, cursor: int | None = None) -> list[Line]:
    if not (fits := spacing(tree, width, height)):
        return []
    slot, level = fits
    facts = min(level - 1, 4)
    leaves = [index for index, node in enumerate(tree.nodes) if not node.cut]
    middles = {
        leaf: (width - slot * len(leaves)) // 2 + number * slot + slot // 2 for number, leaf in enumerate(leaves)
    }
    for index, node in reversed(list(enumerate(tree.nodes))):
        if node.cut:
            middles[index] = (middles[index + 1] + middles[tree.child(index, "right")]) // 2
    lines: list[Line] = [[gap(width)] for _ in range(level * tree.depth + facts)]
    for index, node in enumerate(tree.nodes):
        middle, top = middles[index], node.depth * level
        # A node may spread as far as halfway to the nearest of its level.
        others = [abs(middles[at] - middle) for at, each in enumerate(tree.nodes) if each.depth == node.depth]
        room = min([*filter(None, others), width, 2 * _WIDEST]) - 1
        for row, fact in enumerate(_facts(tree, index, room, min(room, slot - 2, 24), facts), top):
            fact = styled(clip(fact, room), action=("node", index))
            if index == cursor and row == top:
                fact = on_row(clip(line("> ", fact, " "), room + 2), "cursor")
            lines = overlay(lines, [fact], max(0, min(middle - width_of(fact) // 2, width - width_of(fact))), row)
        if node.cut:
            left, right = middles[index + 1], middles[tree.child(index, "right")]
            lines = overlay(lines, _branches(middle - left, right - middle, level - facts), left, top + facts)
    return lines


def _facts(tree: Tree, index: int, room: int, bar: int, rows: int) -> list[Line]:
    """The rule or the prediction, the mix, and in as many rows as are left, the counts and the impurity."""
    node, measure = tree.nodes[index], tree.settings.measure
    title = line(bold(question(tree, index, room - 2)), "?") if node.cut else prediction(tree, index, room - 1)
    held = next(
        each
        for each in (counts(node.bag.counts), counts(node.bag.counts, ","), f"{node.bag.size:,} rows", "")
        if len(each) <= room
    )
    impurity = dim(f"{measure.symbol} {equals(measure.of(node.bag), min(room, 20) - 2)}")
    return [title, mix(node.bag, bar, thin=True), line(held), line(impurity)][:rows]


def _branches(left: int, right: int, rows: int) -> list[Line]:
    """The lines from a node to its children, which stand this far to each side."""
    yes, no = dim(" yes "[: left - 1]), dim(" no "[: right - 1])
    fork = line(
        span("┌" + "─" * ((left - 1 - yes.width) // 2), "frame"),
        yes,
        span("─" * ((left - yes.width) // 2) + "┴" + "─" * ((right - no.width) // 2), "frame"),
        no,
        span("─" * ((right - 1 - no.width) // 2) + "┐", "frame"),
    )
    stem, legs = (
        line(gap(left), span("│", "frame")),
        line(span("│", "frame"), gap(left + right - 1), span("│", "frame")),
    )
    return [*[stem] * ((rows - 1) // 2), fork, *[legs] * (rows // 2)]
