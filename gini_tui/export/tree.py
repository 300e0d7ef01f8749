"""The tree, in each format."""

from __future__ import annotations

import json

from gini_tui.core.analysis import Analysis
from gini_tui.core.search.growth import Node
from gini_tui.core.tree import Tree
from gini_tui.core.wording import listed
from gini_tui.draw.figures import counts, figure, legend
from gini_tui.draw.text import Line, line, paragraphs, plain, sentences
from gini_tui.draw.tree.diagram import diagram
from gini_tui.draw.tree.outline import outline, progress, question
from gini_tui.export.bag import json_bag, json_number
from gini_tui.export.report import Report, ReportTable
from gini_tui.export.splits import json_doubt, json_rule, summary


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
                "weighted": json_number(cut.weighted),
                "gain": json_number(cut.gain),
                "tied_columns": [each.rule.column + 1 for each in node.best[1:]],
                **json_doubt(_is_proved(node)),
            }
        elif node.bag.size:
            keys["predicts"] = node.bag.classes[node.bag.majority].name
        next_depth = tree.nodes[index + 1].depth if index + 1 < len(tree.nodes) else 0
        parts.append(
            f', "{tree.side(index) if index else "root"}": {json.dumps(keys)[:-1]}'
            + "}" * (node.depth - next_depth + 1)
        )
    return "".join(parts) + "}"


def _is_proved(node: Node) -> bool:
    return all(cut.is_proved for cut in node.best)


def _remarks(tree: Tree, index: int) -> list[str]:
    node = tree.nodes[index]
    if not node.cut:
        return []
    tied = [
        tree.table.columns[each.rule.column].name
        for each in node.best
        if each.weighted == node.cut.weighted and each.rule.column != node.cut.rule.column
    ]
    remarks = {
        f"ties with {listed(tied)}": tied,
        "leaves fewer rows than the minimum leaf": not node.cut.leaves(tree.settings.min_leaf),
        "gains nothing": not node.cut.gain,
        "is the best found": not _is_proved(node) and node.cut.weighted <= node.best[0].weighted,
    }
    return [remark for remark, holds in remarks.items() if holds]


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
    tree, everything = analysis.tree, range(len(analysis.tree.nodes))
    remarks = [
        f"{question(tree, index)} {' and '.join(said)}." for index in everything if (said := _remarks(tree, index))
    ]
    parts = [
        paragraphs(
            [_title(tree), summary(analysis), *filter(None, [legend(tree.table.bag, tree.table.label_name)])], width
        ),
        _outline(tree, width),
        diagram(tree, width, 40),
        paragraphs([*remarks, *progress(tree, width)], width),
    ]
    return "\n\n".join(map(plain, filter(None, parts)))


def tree_table(tree: Tree) -> ReportTable:
    bag, measure = tree.table.bag, tree.settings.measure
    rows = []
    for index, node in enumerate(tree.nodes if bag.size else ()):
        if node.cut:
            does = f"{question(tree, index)}? yes → {index + 2}, no → {tree.child(index, 'right') + 1}"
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
    return Report(
        _title(tree),
        [summary(analysis), *sentences([legend(tree.table.bag, tree.table.label_name)]), tree_table(tree), *fit],
    )
