"""A small tree drawn from the top down, as textbooks have it."""

from __future__ import annotations

from gini_tui.core.tree import Tree
from gini_tui.draw.figures import counts, equals
from gini_tui.draw.layout import overlay
from gini_tui.draw.text import Line, bold, clip, dim, gap, line, span, styled, width_of
from gini_tui.draw.tree.outline import prediction, question

_LEVEL, _NARROWEST, _WIDEST = 4, 15, 34


def diagram(tree: Tree, width: int, height: int, cursor: int | None = None) -> list[Line]:
    """Nothing, unless every node has room."""
    slot = min(width // len(tree.leaves), _WIDEST)
    if not tree.depth or slot < _NARROWEST or _LEVEL * (tree.depth + 1) - 1 > height:
        return []
    leaves = [index for index, node in enumerate(tree.nodes) if not node.cut]
    middles = {
        index: (width - slot * len(leaves)) // 2 + place * slot + slot // 2 for place, index in enumerate(leaves)
    }
    lines: list[Line] = [[gap(width)] for _ in range(_LEVEL * (tree.depth + 1) - 1)]
    for index, node in reversed(list(enumerate(tree.nodes))):
        bag, measure, top = node.bag, tree.settings.measure, node.depth * _LEVEL
        if node.cut:
            left, right = middles[index + 1], middles[tree.child(index, "right")]
            middle = middles[index] = (left + right) // 2
            yes, no = "─ yes ".ljust(middle - left - 1, "─"), " no ─".rjust(right - middle - 1, "─")
            lines = overlay(lines, [line(span(f"┌{yes}┴{no}┐", "frame"))], left, top + 3)
        room = min(2 * slot - 2, width) if node.cut else slot - 1
        title = line(bold(question(tree, index, room - 1)), "?") if node.cut else prediction(tree, index, room)
        held = counts(bag.counts) if len(counts(bag.counts)) <= room else f"{bag.size:,} rows"
        facts = [
            styled(title, ("cursor" if index == cursor else "")),
            line(held),
            line(dim(f"{measure.symbol} {equals(measure.of(bag), min(room, 20) - 2)}")),
        ]
        for row, fact in enumerate(facts, top):
            fact = styled(clip(fact, room), action=("node", index))
            lines = overlay(
                lines, [fact], max(0, min(middles[index] - width_of(fact) // 2, width - width_of(fact))), row
            )
    return lines
