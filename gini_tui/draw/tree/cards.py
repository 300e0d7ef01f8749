"""The cards of the Tree panel."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction

from gini_tui.core.tree import Tree
from gini_tui.core.wording import counted
from gini_tui.draw.figures import counts_by_letter, equals, legend
from gini_tui.draw.layout import centred, heading, indented, listed_row
from gini_tui.draw.text import Line, clip, dim, line, paragraphs, short, span
from gini_tui.draw.tree.diagram import diagram
from gini_tui.draw.tree.outline import about_node, outline, progress
from gini_tui.draw.tree.regions import plane_of, regions

_WIDEST_OUTLINE = 130
_BESIDE_A_NAME = 27


def waiting_card(width: int, height: int) -> list[Line]:
    return [heading("Tree", width), *centred([line("Working the tree out again…")], width, height - 1)]


def _title(tree: Tree, width: int) -> Line:
    title = f"Tree: depth {tree.depth:,}, {counted(len(tree.leaves), 'leaf', 'leaves')}"
    return heading(title, width, legend(tree.table.bag, tree.table.label_name, width - len(title) - 4))


def _advice(tree: Tree, width: int) -> list[Line]:
    if tree.depth or tree.table.bag.is_pure:
        return []
    words = dim("A tree starts as one bag. Press * to cut it in two, or + to grow it.")
    return [[], *indented(paragraphs([words], width - 3), 2)]


def outline_card(tree: Tree, cursor: int, shown: range, width: int, height: int) -> list[Line]:
    """The list of nodes, and under it the drawing, if both have room."""
    shown = shown or range(1)
    header, *rows = indented(outline(tree, shown, min(width - 3, _WIDEST_OUTLINE)))
    rows = [listed_row(row, width, ("node", index), index == cursor) for index, row in zip(shown, rows, strict=True)]
    spare = height - len(rows) - 3
    drawing = centred(diagram(tree, width - 1, spare, cursor), width, spare) if tree.depth else []
    return [_title(tree, width), *indented([header]), *rows, *_advice(tree, width), [], *drawing]


def drawing_card(tree: Tree, cursor: int, width: int, height: int) -> list[Line]:
    drawing = [*diagram(tree, width - 1, height - 1, cursor), *centred(_advice(tree, width), width - 1)]
    return [_title(tree, width), *centred(drawing, width, height - 1)]


def regions_card(
    tree: Tree, cursor: int, width: int, height: int, followed: Mapping[int, Fraction | str | None]
) -> list[Line]:
    if not (features := plane_of(tree)):
        return []
    across, up = (tree.table.columns[at].name for at in features)
    up = short(up, max(width - 7 - len(across), width // 2 - 4))
    key = legend(tree.table.bag, tree.table.label_name, width - 2)
    drawn = regions(tree, cursor, width - 2, height - 2, followed)
    return [heading(f"{up}, by {across}", width), *indented([key, *drawn])]


def has_room_for_regions(tree: Tree, width: int) -> bool:
    """Whether rules on this table's features can be read in the half of the screen that the regions leave."""
    return all(len(tree.table.columns[at].name) + _BESIDE_A_NAME <= width // 2 for at in tree.table.features)


def node_rows(width: int) -> int:
    """The height of the card on the selected node."""
    return 7 if width >= 70 else 9 if width >= 50 else 11


def node_card(tree: Tree, cursor: int, width: int, is_covered: bool) -> list[Line]:
    bag, measure, inner = tree.nodes[cursor].bag, tree.settings.measure, width - 2
    title = f"This node: {counted(bag.size, 'row')}"
    if bag.size:
        title += f", {measure.symbol} {equals(measure.of(bag), width - len(title) - 6)}"
    whole = paragraphs(progress(tree, inner), inner)
    room = node_rows(width) - len(whole) - 1
    said = about_node(tree, cursor, min(inner - 4, 40))
    if is_covered and not tree.nodes[cursor].cut and not bag.is_pure:
        said = [span("Which feature would you cut here? Press enter to pick.", "accent bold")]
    about = [clip(counts_by_letter(bag), inner), *paragraphs(said, inner)]
    about = about[len(about) > room :][:room]
    return [heading(title, width), *indented([*about, *[[span("")]] * (room - len(about)), *whole])]
