"""A tree as an outline, one node to a line, and what there is to say about a node."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from gini_tui.core.errors import counted, listed
from gini_tui.core.tree import Tree
from gini_tui.draw.figures import class_order, counts, decimal, equals, figure, mix, named, percent, places_apart
from gini_tui.draw.layout import column_widths, in_columns
from gini_tui.draw.rules import rule_text
from gini_tui.draw.text import Line, Part, bold, dim, line, short, span, width

_STEP = 3
_QUICK_CELLS = 300_000


def question(tree: Tree, index: int, room: int = 9999) -> str:
    cut = tree.nodes[index].cut
    assert cut
    return rule_text(tree.table.columns[cut.rule.column].name, cut, room=room)


def _guides(tree: Tree, index: int, base: int) -> Line:
    """The branch lines that lead to a node, without those at `base` or above."""
    depth = tree.nodes[index].depth
    if not index:
        return []
    is_left = tree.side(index) == "left"
    marks = ["├─" if is_left else "└─"] if depth > base else []
    above = tree.parents[index]
    for _ in range(depth - base - 1):
        marks.append(("│" if tree.side(above) == "left" else "").ljust(_STEP))
        above = tree.parents[above]
    return line(
        dim(f"{depth:,}…") if base else "", span("".join(reversed(marks)), "frame"), dim("yes " if is_left else "no  ")
    )


def outline(tree: Tree, indexes: Sequence[int], cells: int, focus: int | None = None) -> list[Line]:
    """A header, then these nodes. A deep tree is shifted left, and then each line starts with its depth."""
    bag, measure, levels = tree.table.bag, tree.search.measure, max(cells // 14, 3)
    apart = next(
        (each for each in (", ", ",") if len(counts(bag.counts, each)) <= cells // (6 if each == ", " else 4)), ""
    )
    rows = [
        [
            line(dim("rule, or → the class predicted")),
            class_order(bag, apart) if apart else line(dim("rows")),
            line(dim("mix")),
            line(dim(measure.title)),
        ]
    ]
    facts = []
    for index in indexes:
        held = tree.nodes[index].bag
        value = figure(measure.of(held), 0 if cells < 90 else 24) if held.size else ""
        facts.append(
            [
                line(counts(held.counts, apart) if apart else f"{held.size:,}"),
                mix(held, max(8, min(cells // 12, 12))),
                line(value),
            ]
        )
    room = cells - sum(column_widths([rows[0][1:], *facts])) - 6
    shift = 0 if focus is None else max(tree.nodes[focus].depth + 2 - levels, 0) if tree.depth > levels else 0
    for index, fact in zip(indexes, facts, strict=True):
        node = tree.nodes[index]
        guides = _guides(tree, index, max(shift, node.depth - levels))
        left = room - width(guides)
        if node.cut:
            words = line(bold(question(tree, index, left - 1)), "?")
        else:
            words = (
                line(dim("→ "), named(bag.classes[node.bag.majority], left - 5)) if node.bag.size else line("no rows")
            )
        rows.append([guides + words, *fact])
    widths = column_widths(rows)
    widths[0] = min(max(widths[0], 40), room)
    return [in_columns(row, widths, "", 2) for row in rows]


def about_node(tree: Tree, index: int, room: int = 40) -> list[Part]:
    """Why a node is cut as it is, or why it cannot or need not be."""
    node, least = tree.nodes[index], tree.search.min_leaf
    if not node.cut:
        if reason := why_leaf(tree, index, node.bag.size * len(tree.table.features) <= _QUICK_CELLS):
            return [reason]
        if node.bag.size * len(tree.table.features) > _QUICK_CELLS:
            return ["This leaf is mixed, so a cut may help."]
    best = tree.best_cuts(index)
    cut = node.cut or best[0]
    places = places_apart(cut.weighted, best[0].weighted if best else None)
    rules = [rule_text(tree.table.columns[each.rule.column].name, each, room=room) for each in best[:5]]
    says = "This cut" if node.cut else f"The best cut, {rules[0]},"
    lines: list[Part] = [f"{says} scores {figure(cut.weighted, 20, places)} and gains {figure(cut.gain, 20, places)}."]
    if best and cut.weighted > best[0].weighted:
        cost = figure(cut.weighted - best[0].weighted, 20)
        lines.append(
            line(
                span(f"That costs {cost}", "accent"),
                f" against the best: {rules[0]}, which scores {figure(best[0].weighted, 20, places)}.",
            )
        )
    elif len(best) > 1:
        names = [short(tree.table.columns[each.rule.column].name, room) for each in best]
        lines.append(
            line(
                span("A tie:", "accent"),
                f" {listed(names, 4)} score the same. The first column is taken unless you choose.",
            )
        )
    if not cut.gain:
        lines.append(line(span("Zero gain:", "accent"), " it does not help by itself, but a later cut may."))
    if not cut.leaves(least):
        lines.append(f"It leaves fewer rows than the minimum leaf of {least:,}.")
    return lines


def why_leaf(tree: Tree, index: int, search: bool = True) -> str:
    """Why a leaf cannot or need not split, or nothing if it can."""
    bag, least = tree.nodes[index].bag, tree.search.min_leaf
    if not bag.size:
        return "There are no rows to split. Add some in the Splits panel."
    if bag.is_pure:
        return "This leaf is pure, so it needs no cut."
    if search and not tree.best_cuts(index):
        if least > 1:
            return f"This leaf cannot split: no cut leaves {counted(least, 'row')} on each side."
        return "This leaf cannot split: its rows differ in class, but in no feature."
    return ""


def progress(tree: Tree, cells: int) -> list[Part]:
    """The leaves' impurity falling with depth, and the fit."""
    size = tree.table.bag.size
    if not size:
        return []
    shown = max((cells - 36) // 9, 3)
    depths = list(range(tree.depth + 1)) if tree.depth < shown else [*range(shown - 2), None, tree.depth]
    steps = ["…" if depth is None else decimal(tree.weighted(depth)) for depth in depths]
    title = f"Weighted {tree.search.measure.title} of the leaves"
    fall = (
        line(f"{title} by depth: ", "".join(f"{step} → " for step in steps[:-1]), bold(steps[-1]))
        if tree.depth
        else line(f"{title} {equals(tree.weighted(0), 24)}")
    )
    right = f"{tree.rows_right:,} of {counted(size, 'row')} right ({percent(Fraction(tree.rows_right, size)).replace('about ', '≈')})"
    return [fall, line(bold(right), dim(": a fit to these, no claim about new rows."))]
