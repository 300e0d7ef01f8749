"""A tree as an outline, one node to a line, and what there is to say about a node."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction

from gini_tui.core.numbers import decimal_text
from gini_tui.core.tree import Tree
from gini_tui.core.wording import counted, listed
from gini_tui.draw.figures import class_order, counts, decimal, equals, figure, mix, percent, places_apart
from gini_tui.draw.layout import column_widths, in_columns
from gini_tui.draw.rules import answer, rule_text
from gini_tui.draw.text import IS_PAINTED, Line, Part, bold, dim, line, short, span, width_of

_STEP = 3
_QUICK_CELLS = 300_000


def question(tree: Tree, index: int, room: int = 9999) -> str:
    cut = tree.nodes[index].cut
    assert cut
    return rule_text(tree.table.columns[cut.rule.column].name, cut, room=room)


def prediction(tree: Tree, index: int, room: int) -> Line:
    bag = tree.nodes[index].bag
    if not bag.size:
        return line("no rows")
    kind = bag.classes[bag.majority]
    # A class called 0 would otherwise read as a count.
    label = f"{short(tree.table.label_name, max(room - 8, 4))} = " if kind.name.isdigit() else ""
    name = short(kind.name, max(room - 4 - len(label), 1))
    return line(dim(f"→ {label}"), span(f" {name} " if IS_PAINTED.get() else name, f"class{kind.colour} bold"))


def _guides(tree: Tree, index: int, base: int) -> Line:
    """The branch lines that lead to a node, without those at the depth `base` or above."""
    if not index:
        return []
    depth, parent = tree.nodes[index].depth, tree.parents[index]

    def is_last(node: int) -> bool:
        return tree.children[tree.parents[node]][-1] == node

    marks, above = ["└─" if is_last(index) else "├─"] if depth > base else [], parent
    for _ in range(depth - base - 1):
        marks.append(("" if is_last(above) else "│").ljust(_STEP))
        above = tree.parents[above]
    return line(span("".join(reversed(marks)), "frame"), dim(f"{short(answer_to(tree, index), 14):<3} "))


def answer_to(tree: Tree, index: int) -> str:
    """The answer to its parent's question that leads to a node."""
    cut = tree.nodes[tree.parents[index]].cut
    assert cut
    return answer(cut, tree.branch(index))


def outline(tree: Tree, indexes: Sequence[int], width: int) -> list[Line]:
    """A header, then these nodes. Deep ones are shifted left, and then each line starts with its depth."""
    bag, measure = tree.table.bag, tree.settings.measure
    marks = (mark for mark, share in ((", ", 6), (",", 4)) if len(counts(bag.counts, mark)) <= width // share)
    apart, bar = next(marks, ""), max(6, min(width // 7, 24))
    facts = [[line(dim("mix")), class_order(bag, apart) if apart else line(dim("rows")), line(dim(measure.title))]]
    for index in indexes:
        held = tree.nodes[index].bag
        value = figure(measure.of(held), 0 if width < 90 else 24) if held.size else ""
        facts.append(
            [mix(held, bar, thin=True), line(counts(held.counts, apart) if apart else f"{held.size:,}"), line(value)]
        )
    # Beside the regions there is room for the bars alone, and the node's own card has its numbers.
    facts = [row[: 1 if width < 58 else 2 if width < 64 else 3] for row in facts]
    room = width - sum(column_widths(facts)) - 2 * len(facts[0]) + (width < 50)
    deepest = max(tree.nodes[index].depth for index in indexes)
    base = max(deepest - max((room - 26) // _STEP, 2 if width < 50 else 3), 0)
    margin = max(len(str(deepest)), 2) + 1 if base else 0
    rules = [line(dim(("depth, " if base else "") + "rule, or → class"))]
    for index in indexes:
        node = tree.nodes[index]
        guides = line(dim(str(node.depth).ljust(margin)[:margin]), _guides(tree, index, base))
        left = room - width_of(guides)
        rules.append(
            guides + (line(bold(question(tree, index, left - 1)), "?") if node.cut else prediction(tree, index, left))
        )
    rows = [[rule, *fact] for rule, fact in zip(rules, facts, strict=True)]
    widths = column_widths(rows)
    widths[0] = min(max(widths[0], 40), room)
    return [in_columns(row, widths, "", 1 if width < 50 else 2) for row in rows]


def about_node(tree: Tree, index: int, room: int = 40) -> list[Part]:
    """Why a node is cut as it is, or why it cannot or need not be."""
    node, least = tree.nodes[index], tree.settings.min_leaf
    if not node.cut:
        if reason := why_leaf(tree, index, node.bag.size * len(tree.table.features) <= _QUICK_CELLS):
            return [reason]
        if node.bag.size * len(tree.table.features) > _QUICK_CELLS:
            return ["This leaf is mixed, so a cut may help."]
    best = tree.best(index)
    cut = node.cut or (best and best.cut)
    assert cut
    least_cut, tied = best or (cut, ())
    places = places_apart(cut.weighted, least_cut.weighted)
    rule = rule_text(tree.table.columns[least_cut.rule.column].name, least_cut, room=room)
    found = "" if least_cut.is_proved else " found"
    says = "This cut" if node.cut else f"The best cut{found}, {rule},"
    lines: list[Part] = [f"{says} scores {figure(cut.weighted, 20, places)} and gains {figure(cut.gain, 20, places)}."]
    if cut.weighted > least_cut.weighted:
        cost = figure(cut.weighted - least_cut.weighted, 20)
        lines.append(
            line(
                span(f"That costs {cost}", "accent"),
                f" against the best{found}: {rule}, which scores {figure(least_cut.weighted, 20, places)}.",
            )
        )
    elif len(tied) > 1:
        names = [short(tree.table.columns[column].name, room) for column in tied]
        lines.append(
            line(
                span("A tie:", "accent"),
                f" {listed(names, 4)} score the same. The first column is taken unless you choose.",
            )
        )
    if found and node.cut and cut.weighted <= least_cut.weighted:
        lines.append("It is the best found: a feature has too many categories to try every grouping.")
    if not cut.gain:
        lines.append(line(span("Zero gain:", "accent"), " it does not help by itself, but a later cut may."))
    if not cut.leaves(least):
        lines.append(f"It leaves fewer rows than the minimum leaf of {least:,}.")
    return lines


def why_leaf(tree: Tree, index: int, may_search: bool = True) -> str:
    """Why a leaf cannot or need not split, or nothing if it can."""
    bag, least = tree.nodes[index].bag, tree.settings.min_leaf
    if not bag.size:
        return "There are no rows to split. Add some in the Splits panel."
    if bag.is_pure:
        return "This leaf is pure, so it needs no cut."
    if may_search and not tree.best(index):
        if least > 1:
            where = "in each child" if tree.settings.multiway else "on each side"
            return f"This leaf cannot split: no cut leaves {counted(least, 'row')} {where}."
        return "This leaf cannot split: its rows differ in class, but in no feature."
    return ""


def progress(tree: Tree, width: int) -> list[Part]:
    """The leaves' impurity falling with depth, and the fit."""
    size = tree.table.bag.size
    if not size:
        return []
    shown = max((width - 36) // 9, 3)
    depths = list(range(tree.depth + 1)) if tree.depth < shown else [*range(shown - 2), None, tree.depth]
    steps = ["…" if depth is None else decimal(tree.weighted(depth)) for depth in depths]
    title = f"Weighted {tree.settings.measure.title} of the leaves"
    fall = (
        line(f"{title} by depth: ", "".join(f"{step} → " for step in steps[:-1]), bold(steps[-1]))
        if tree.depth
        else line(f"{title} {equals(tree.weighted(0), 24)}")
    )
    right = (
        f"{tree.rows_right:,} of {counted(size, 'row')} right "
        f"({percent(Fraction(tree.rows_right, size)).replace('about ', '≈')})"
    )
    return [fall, line(bold(right), dim(": a fit to these, no claim about new rows."))]


def journey(tree: Tree, values: Mapping[int, Fraction | str | None]) -> str:
    """Where a row with these values ends up, in a sentence or two."""
    leaf, columns = tree.follow(values), tree.table.columns
    spelled = {
        at: "?" if value is None else value if isinstance(value, str) else columns[at].unit.around(decimal_text(value))
        for at, value in values.items()
    }
    row = listed([f"{short(columns[at].name, 20)} = {short(text, 20)}" for at, text in spelled.items()])
    bag = tree.nodes[leaf].bag
    said = f"A row with {row} reaches this leaf, which predicts {bag.classes[bag.majority].name}."
    unseen = {
        spelled[cut.rule.column] for cut, _ in tree.steps(leaf) if cut.rule.branch(values[cut.rule.column]) is None
    }
    return (
        f"{said} A node never saw {listed(sorted(unseen))}, so the row followed its largest child." if unseen else said
    )
