"""A small tree drawn from the top down, as textbooks have it."""

from __future__ import annotations

from itertools import count
from typing import NamedTuple

from gini_tui.core.tree import Tree
from gini_tui.draw.figures import counts, equals, mix
from gini_tui.draw.layout import overlay
from gini_tui.draw.paint import written
from gini_tui.draw.text import (
    Line,
    Span,
    bold,
    clip,
    dim,
    gap,
    line,
    on_row,
    plain,
    short,
    shown,
    span,
    styled,
    width_of,
)
from gini_tui.draw.tree.outline import answer_to, prediction, question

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


def places(tree: Tree) -> list[float]:
    """How far across each node stands, where a leaf takes one unit. A parent is midway over its children."""
    leaves = count(0.5)
    across = [0.0 if node.cut else next(leaves) for node in tree.nodes]
    for index, children in reversed(list(enumerate(tree.children))):
        if children:
            across[index] = (across[children[0]] + across[children[-1]]) / 2
    return across


def diagram(tree: Tree, width: int, height: int, cursor: int | None = None) -> list[Line]:
    if not (fits := spacing(tree, width, height)):
        return []
    slot, level = fits
    facts = min(level - 1, 4)
    margin = (width - slot * len(tree.leaves)) // 2
    middles = [margin + int(place * slot) for place in places(tree)]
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
            ends = {middles[child]: answer_to(tree, child) for child in tree.children[index]}
            for row, marks in enumerate(_branches(middle, ends, level - facts, slot), top + facts):
                for x, mark in marks:
                    lines[row] = written(lines[row], x, mark)
    return lines


def is_whole(tree: Tree, drawn: list[Line]) -> bool:
    """Whether a drawing has every rule, answer, class and count in full."""
    text, everything = plain(drawn), range(len(tree.nodes))
    titles = (question(tree, at) if tree.nodes[at].cut else plain([prediction(tree, at, 9999)]) for at in everything)
    held = (counts(node.bag.counts) for node in tree.nodes)
    return all(shown(each) in text for each in (*titles, *held, *(answer_to(tree, at) for at in everything[1:])))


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


def _branches(middle: int, ends: dict[int, str], rows: int, slot: int) -> list[list[tuple[int, Span]]]:
    """Row by row, the marks that lead from a node to its children, each at its place and with its answer."""
    first, last = min(ends), max(ends)
    fork = [(first, span("┌" + "─" * (last - first - 1) + "┐", "frame"))]
    fork += [(x, span("┬", "frame")) for x in ends if first < x < last]
    fork.append((middle, span("┼" if middle in ends else "┴", "frame")))
    labels = [(x, dim(short(text, slot - 1))) for x, text in ends.items()]
    labels = [(x - text.width // 2, text) for x, text in labels]
    if rows == 1:
        return [fork + labels]
    stems, legs = [[(middle, span("│", "frame"))]] * ((rows - 1) // 2), [[(x, span("│", "frame")) for x in ends]]
    return [*stems, fork, labels, *legs * (rows // 2 - 1)]
