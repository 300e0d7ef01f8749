"""The tree, in each format."""

from __future__ import annotations

import json

from gini_tui.core.analysis import Analysis
from gini_tui.core.nodes import Node
from gini_tui.core.tree import Tree
from gini_tui.core.wording import listed
from gini_tui.draw.figures import counts, figure, legend
from gini_tui.draw.text import Line, line, paragraphs, plain, sentences
from gini_tui.draw.tree.diagram import diagram, is_whole
from gini_tui.draw.tree.outline import answer_to, outline, progress, question
from gini_tui.export.bag import json_bag, json_number
from gini_tui.export.report import Block, Drawing, Report, ReportTable
from gini_tui.export.rivals import json_scores
from gini_tui.export.splits import json_doubt, json_rule, summary
from gini_tui.export.table_figures import tree_figure

_MOST_LEAVES_ON_A_PAGE = 12


def tree_json(analysis: Analysis) -> str:
    """Nested by hand, as json.dumps would overflow the stack on a deep tree."""
    tree, measure = analysis.tree, analysis.settings.measure
    head = json_bag(tree.table.bag, measure) | {
        "label": tree.table.label_name,
        "rows_right": tree.rows_right,
    }
    parts = [json.dumps(head)[:-1]]
    for index, node in enumerate(tree.nodes):
        keys: dict[str, object] = {
            "counts": node.bag.counts,
            "impurity": json_number(measure.of(node.bag)) if node.bag.size else None,
        }
        if cut := node.cut:
            keys |= {"column": cut.rule.column + 1, "name": tree.table.columns[cut.rule.column].name, **json_rule(cut)}
            keys |= {
                **json_scores(cut),
                "tied_columns": [column + 1 for column in node.best.columns[1:]] if node.best else [],
                **json_doubt(_is_proved(node)),
            }
        elif node.bag.size:
            keys["predicts"] = node.bag.classes[node.bag.majority].name
        above = tree.nodes[tree.parents[index]].cut if index else None
        branch = tree.branch(index)
        if above and above.rule.branches:
            keys, opening = {"category": above.rule.branches[branch], **keys}, ", " if branch else ', "children": ['
        else:
            opening = f', "{above.names[branch] if above else "root"}": '
        parts.append(opening + json.dumps(keys)[:-1])
        # A node that is last among its parent's children ends its parent too.
        at = index
        while tree.ends[at] == index + 1:
            parts.append("]}" if (own := tree.nodes[at].cut) and own.rule.branches else "}")
            if not at:
                break
            at = tree.parents[at]
    return "".join(parts) + "}"


def _is_proved(node: Node) -> bool:
    return not node.best or node.best.cut.is_proved


def _remarks(tree: Tree, index: int) -> list[str]:
    node = tree.nodes[index]
    if not node.cut:
        return []
    best, columns = node.best or (node.cut, ())
    tied = [
        tree.table.columns[at].name
        for at in columns
        if at != node.cut.rule.column and best.weighted == node.cut.weighted
    ]
    remarks = {
        f"ties with {listed(tied)}": tied,
        "leaves fewer rows than the minimum leaf": not node.cut.leaves(tree.settings.min_leaf),
        "gains nothing": not node.cut.gain,
        "is the best found": not _is_proved(node) and node.cut.weighted <= best.weighted,
    }
    return [remark for remark, holds in remarks.items() if holds]


def _every_remark(tree: Tree) -> list[str]:
    said = ((index, _remarks(tree, index)) for index in range(len(tree.nodes)))
    return [f"{question(tree, index)} {' and '.join(remarks)}." for index, remarks in said if remarks]


def _title(tree: Tree) -> str:
    return f"A tree of depth {tree.depth:,} for {tree.table.label_name}"


def _outline(tree: Tree, width: int) -> list[Line]:
    """A deep tree is set in pages, each shifted as far left as it needs."""
    everything = range(len(tree.nodes))
    page = 24 if tree.depth > 12 else len(everything)
    return [
        spans
        for start in everything[::page]
        for spans in outline(tree, everything[start : start + page], max(width, 60 + 3 * min(tree.depth, 12)))
    ]


def tree_text(analysis: Analysis, width: int) -> str:
    """The tree is drawn from the top down if nothing is then cut short, and is otherwise an outline."""
    tree = analysis.tree
    drawn = diagram(tree, width, 7 * (tree.depth + 1)) if tree.depth < 6 else []
    parts = [
        paragraphs(
            [_title(tree), summary(analysis), *filter(None, [legend(tree.table.bag, tree.table.label_name)])], width
        ),
        drawn if drawn and is_whole(tree, drawn) else _outline(tree, width),
        paragraphs([*_every_remark(tree), *progress(tree, width)], width),
    ]
    return "\n\n".join(map(plain, filter(None, parts)))


def tree_table(tree: Tree) -> ReportTable:
    bag, measure = tree.table.bag, tree.settings.measure
    rows = []
    for index, node in enumerate(tree.nodes if bag.size else ()):
        if node.cut:
            ways = ", ".join(f"{answer_to(tree, child)} → {child + 1}" for child in tree.children[index])
            does = f"{question(tree, index)}? {ways}"
        else:
            does = f"predicts {bag.classes[node.bag.majority].name}"
        rows.append(
            [
                str(index + 1),
                str(node.depth),
                does,
                counts(node.bag.counts),
                figure(measure.of(node.bag), 24),
                "; ".join(_remarks(tree, index)),
            ]
        )
    return ReportTable(
        ["node", "depth", "rule", f"[{', '.join(kind.letter for kind in bag.classes)}]", measure.title, "note"], rows
    )


def tree_report(analysis: Analysis) -> Report:
    tree = analysis.tree
    fit = sentences([line(part) for part in progress(tree, 120)])
    shown: Block = tree_table(tree)
    if tree.table.bag.size and len(tree.leaves) <= _MOST_LEAVES_ON_A_PAGE:
        shown = Drawing(tree_figure(tree), _every_remark(tree), tree_table(tree))
    return Report(
        _title(tree),
        [summary(analysis), *sentences([legend(tree.table.bag, tree.table.label_name)]), shown, *fit],
    )
