"""The cards of the Tree panel."""

from __future__ import annotations

from gini_tui.core.tree import Tree
from gini_tui.core.wording import counted
from gini_tui.draw.figures import counts_by_letter, equals, legend
from gini_tui.draw.layout import centred, heading, indented, listed_row
from gini_tui.draw.rules import breadcrumb, rows_line
from gini_tui.draw.text import Line, clip, dim, line, paragraphs
from gini_tui.draw.tree.diagram import diagram
from gini_tui.draw.tree.outline import about_node, counts_mark, outline, progress

_WIDEST_OUTLINE = 130


def waiting_card(width: int, height: int) -> list[Line]:
    return [heading("Tree", width), *centred([line("Working the tree out again…")], width, height - 1)]


def nodes_card(tree: Tree, cursor: int, shown: range, width: int, height: int) -> list[Line]:
    shown = shown or range(1)
    header, *rows = indented(outline(tree, shown, min(width - 3, _WIDEST_OUTLINE)))
    rows = [listed_row(row, width, ("node", index), index == cursor) for index, row in zip(shown, rows, strict=True)]
    rows += indented([[], *diagram(tree, width - 2, height - len(rows) - 3, cursor)])
    if not tree.depth and not tree.table.bag.is_pure:
        advice = dim("A tree starts as one bag. Press * to cut it in two, or + to grow it.")
        rows += indented(paragraphs([advice], width - 3), 2)
    title = f"Tree: depth {tree.depth:,}, {counted(len(tree.leaves), 'leaf', 'leaves')}"
    key = clip(legend(tree.table.bag, tree.table.label_name), width - len(title) - 8)
    return [heading(title, width, key), *indented([header]), *rows]


def node_card(tree: Tree, cursor: int, width: int) -> list[Line]:
    bag, measure, inner = tree.nodes[cursor].bag, tree.settings.measure, width - 2
    about = paragraphs(about_node(tree, cursor), inner)[:4]
    if not counts_mark(tree, min(width - 4, _WIDEST_OUTLINE)):
        about.insert(0, clip(line(dim("Counts: "), counts_by_letter(bag)), inner))
    about = [rows_line(breadcrumb(tree.table, tree.steps(cursor), inner - 6)), *about, *[[]] * (3 - len(about))]
    impurity = f", {measure.symbol} {equals(measure.of(bag), width - 36)}" if bag.size else ""
    return [
        heading(f"This node: {counted(bag.size, 'row')}{impurity}", width),
        *indented(about),
        heading("The whole tree", width),
        *indented(paragraphs(progress(tree, inner), inner)),
    ]
