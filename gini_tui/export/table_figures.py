"""A feature's cuts, and a tree, as vector figures."""

from __future__ import annotations

from itertools import pairwise

from gini_tui.core.candidates import Candidates
from gini_tui.core.errors import InputError
from gini_tui.core.search.groupings import TextCandidates
from gini_tui.core.search.thresholds import Thresholds
from gini_tui.core.split import Cut
from gini_tui.core.tree import Tree
from gini_tui.draw.figures import best_word, counts, decimal, equals
from gini_tui.draw.rules import rule_text, threshold_text
from gini_tui.draw.splits.picture import cut_axis
from gini_tui.draw.splits.working import why_no_cut
from gini_tui.draw.text import short
from gini_tui.draw.themes import LIGHT
from gini_tui.draw.tree.diagram import places
from gini_tui.draw.tree.outline import answer_to, question
from gini_tui.export.bag_figure import class_key, stacked_bar
from gini_tui.export.figure import FAINT, INK, PAPER, RULE, Box, Figure, Label, Shape, Stroke, colour_of, room_for

MOST_LEAVES = 128
_WIDTH, _LEFT, _CELLS, _CELL = 720, 90, 60, 10
_MOST_BARS, _NODE, _LEVEL = 30, 72, 122
_BEST = LIGHT.inks["best"]


def split_figure(candidates: Candidates) -> Figure:
    if not (best := candidates.best):
        raise InputError(f"There is no cut to draw. {why_no_cut(candidates)}")
    name, score = candidates.column.name, f"weighted {best.measure.title} {equals(best.weighted, 24)}"
    title = f"{best_word(candidates.is_proved).capitalize()}: {rule_text(name, best, room=44)}, {score}"
    key, top = class_key(candidates.bag, 40, _WIDTH)
    if isinstance(candidates, Thresholds):
        shapes, bottom = _on_an_axis(candidates, best, top)
    else:
        assert isinstance(candidates, TextCandidates)
        shapes, bottom = _bars(candidates, best, top)
    return Figure(title, _WIDTH, bottom, [Label(20, 20, title, "start", is_bold=True), *key, *shapes])


def _on_an_axis(candidates: Thresholds, best: Cut, top: float) -> tuple[list[Shape], float]:
    """The rows as a stacked histogram, and under it the score of each cut."""
    along, column = cut_axis(candidates, _CELLS), candidates.column
    tallest, shapes = int(along.counts.sum(axis=1).max()), list[Shape]()
    unit = min(130 / tallest, 36)
    base = top + 10 + tallest * unit
    for cell, stack in enumerate(along.counts.tolist()):
        y = base
        for kind, count in zip(candidates.bag.classes, stack, strict=True):
            y -= count * unit
            shapes += [Box(_LEFT + cell * _CELL + 0.5, y, _CELL - 1, count * unit, colour_of(kind))] if count else []
    parent, least = best.measure.of(candidates.bag), best.weighted
    high, low, foot, right = base + 25, base + 135, base + 150, _LEFT + _CELLS * _CELL
    fall = max(float(parent - least), 1e-12)
    points = [(_LEFT + at * _CELL, low - (low - high) * (score - float(least)) / fall) for at, score in along.scores]
    x = _LEFT + along.position(candidates.best_index or 0) * _CELL
    shapes += [Stroke([(_LEFT, y), (right, y)]) for y in (base, foot)]
    shapes += [Stroke(points, INK, 1.5), *(Box(px - 2, py - 2, 4, 4, INK) for px, py in points)]
    shapes += [Stroke([(x, top), (x, foot + 24)], _BEST, 2), Box(x - 4, low - 4, 8, 8, _BEST)]
    shapes.append(Label(x, foot + 34, threshold_text(best) if best.between else "missing", colour=_BEST, is_bold=True))
    sides = {base - tallest * unit: f"{tallest:,}", base - tallest * unit / 2 + 6: "rows", high: decimal(parent)}
    sides |= {low: decimal(least), (high + low) / 2 - 8: "weighted", (high + low) / 2 + 8: best.measure.title}
    shapes += [Label(_LEFT - 8, y, text, "end", FAINT) for y, text in sides.items()]
    shapes.append(Label(_LEFT + _CELL, foot + 14, short(column.text(along.axis.low), 16), "start", FAINT))
    shapes.append(
        Label(_LEFT + (along.axis.cells + 1) * _CELL, foot + 14, short(column.text(along.axis.high), 16), "end", FAINT)
    )
    shapes += [Label(right - 1.5 * _CELL, foot + 14, "?", colour=FAINT)] if candidates.has_missing else []
    return [*shapes, Label((_LEFT + right) / 2, foot + 56, short(column.name, 60))], foot + 76


def _bars(candidates: TextCandidates, best: Cut, top: float) -> tuple[list[Shape], float]:
    """A stacked bar for each category, with a line between the children."""
    each = candidates.categories.multiway
    assert each
    pairs = zip(each.rule.branches[:_MOST_BARS], each.names, each.children, strict=False)
    bars = [(best.rule.branch(value) or 0, name, bag) for value, name, bag in pairs]
    if len(each.children) > _MOST_BARS and not best.rule.branches:
        bars = list(zip((0, 1), best.names, best.children, strict=True))
    shapes: list[Shape] = []
    most, y, above = max(bag.size for *_, bag in bars), top + 6, 0
    for branch, name, bag in sorted(bars, key=lambda bar: bar[0]):
        if branch != above:
            shapes.append(Stroke([(20, y + 2), (_WIDTH - 20, y + 2)], _BEST, 2))
            y, above = y + 12, branch
        width = 360 * bag.size / most
        shapes += [Label(180, y + 11, short(name, 20), "end"), *stacked_bar(bag, 190, y, width, 22)]
        shapes.append(Label(198 + width, y + 11, short(counts(bag.counts), 20), "start", FAINT))
        y += 30
    if (rest := len(best.children) - len(bars)) > 0:
        shapes.append(Label(190, y + 6, f"and {rest:,} more branches", "start", FAINT))
    return shapes, y + 24


def tree_figure(tree: Tree) -> Figure:
    if len(tree.leaves) > MOST_LEAVES or not tree.table.bag.size:
        raise InputError(f"A drawn tree needs rows, and has at most {MOST_LEAVES} leaves. Choose a smaller depth.")
    facts = [_facts(tree, index) for index in range(len(tree.nodes))]
    widths = [max(map(room_for, each)) + 16 for each in facts]
    across = places(tree)
    # The leaves stand as close as they can without any two boxes of a level touching.
    by_level = sorted(range(len(across)), key=lambda at: (tree.nodes[at].depth, across[at]))
    pairs = ((a, b) for a, b in pairwise(by_level) if tree.nodes[a].depth == tree.nodes[b].depth)
    slot = max([100.0, *((widths[a] + widths[b] + 20) / 2 / (across[b] - across[a]) for a, b in pairs)])
    left = 20 - min(place * slot - wide / 2 for place, wide in zip(across, widths, strict=True))
    width = max(320, 20 + left + max(place * slot + wide / 2 for place, wide in zip(across, widths, strict=True)))
    key, top = class_key(tree.table.bag, 14, width)
    spots = [(left + place * slot, top + node.depth * _LEVEL) for place, node in zip(across, tree.nodes, strict=True)]
    lines: list[Shape] = []
    shapes: list[Shape] = []
    for index, (node, (x, y), (title, held, impurity), wide) in enumerate(
        zip(tree.nodes, spots, facts, widths, strict=True)
    ):
        if index:
            above, fork = spots[tree.parents[index]][0], y - (_LEVEL - _NODE) * 0.7
            lines.append(Stroke([(above, y - _LEVEL + _NODE), (above, fork), (x, fork), (x, y)]))
            said = short(answer_to(tree, index), int(slot / room_for("x")) - 1)
            shapes += [
                Box(x - room_for(said) / 2, y - 25, room_for(said), 16, PAPER),
                Label(x, y - 17, said, colour=FAINT),
            ]
        fill = PAPER if node.cut else LIGHT.fill(f"class{node.bag.classes[node.bag.majority].colour}-faded")
        shapes += [Box(x - wide / 2, y, wide, _NODE, fill, RULE), Label(x, y + 13, title, is_bold=True)]
        shapes += stacked_bar(node.bag, x - wide / 2 + 8, y + 25, wide - 16, 8)
        shapes += [Label(x, y + 45, held), Label(x, y + 61, impurity)]
    title = f"A tree for {tree.table.label_name}"
    return Figure(title, width, top + tree.depth * _LEVEL + _NODE + 16, [*key, *lines, *shapes])


def _facts(tree: Tree, index: int) -> tuple[str, str, str]:
    node, measure = tree.nodes[index], tree.settings.measure
    title = f"{question(tree, index, 40)}?" if node.cut else short(node.bag.classes[node.bag.majority].name, 30)
    held = counts(node.bag.counts) if len(node.bag.counts) <= 6 else f"{node.bag.size:,} rows"
    return title, held, f"{measure.symbol} {equals(measure.of(node.bag), 16)}"
