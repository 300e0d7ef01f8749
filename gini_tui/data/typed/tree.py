"""A tree's rules as one line of text, for a command line or a recovery file, and back.

The nodes stand in preorder. A leaf is a point, and a cut is COLUMN:LEFT|RIGHT. The sides are the two values
that a threshold stands between, or the categories of each group. A ? marks the side of the missing values.
A multiway cut has one side for each value.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from gini_tui.core.errors import InputError
from gini_tui.core.numbers import decimal_text, exact, parse_decimal
from gini_tui.core.settings import SplitSettings
from gini_tui.core.split import Cut, Rule, Side
from gini_tui.core.table.table import Table
from gini_tui.core.tree import Tree
from gini_tui.core.unit import PLAIN
from gini_tui.core.wording import in_quotes, quoted
from gini_tui.data.read.roles import column_named

_NAME = r'"(?:[^"]|"")*+"|[^\s,:|"]++'
_SIDE = rf"(?:(?:{_NAME}),?)*+"
_node = re.compile(rf"\s*+(?:({_NAME}):({_SIDE}(?:\|{_SIDE})++)|\.)(?!\S)").match
_names_and_bars = re.compile(r'"(?:[^"]|"")*+"?|[^,|"]++|\|').findall


def tree_text(tree: Tree) -> str:
    """Nothing, for a tree with no cut."""
    present = {index: _categories(tree.table, index) for index in tree.columns}
    nodes = [_cut_text(node.cut, tree.table, present[node.cut.rule.column]) if node.cut else "." for node in tree.nodes]
    while nodes[-1:] == ["."]:
        nodes.pop()
    return " ".join(nodes)


def parse_tree(text: str, table: Table, settings: SplitSettings) -> Tree:
    if not text.strip():
        return Tree.of(table, settings)
    plan: list[Cut | None] = []
    at, open_nodes, text = 0, 1, text.rstrip()
    while at < len(text):
        match = _node(text, at)
        if not match or not open_nodes:
            raise InputError(f'{quoted(text[at:].strip())} is no node of the tree. Write it like "x:2|4 . x:5|6".')
        plan.append(cut := _cut(table, settings, match[1], _sides(match[2])) if match[1] else None)
        at, open_nodes = match.end(), open_nodes + (cut.rule.child_count if cut else 0) - 1
    tree = Tree.of(table, settings).following(plan + [None] * open_nodes)
    if len(tree.nodes) < len(plan) + open_nodes:
        raise InputError("A cut of that tree does not part these rows. It may be the tree of another table.")
    return tree


def _sides(text: str) -> list[list[str]]:
    sides: list[list[str]] = [[]]
    for word in _names_and_bars(text):
        if word == "|":
            sides.append([])
        else:
            sides[-1].append(word)
    return sides


def _spelled(name: str) -> str:
    return name if re.fullmatch(r'[^\s,:|"?]+', name) else in_quotes(name)


def _unquoted(name: str) -> str:
    return name[1:-1].replace('""', '"') if name.startswith('"') else name


def _categories(table: Table, index: int) -> set[str]:
    """Those that some row has. An edit may have taken away others that a rule still names."""
    column = table.columns[index]
    return set() if column.is_numeric else set(map(column.text, set(column.ranks[table.rows].tolist())))


def _cut_text(cut: Cut, table: Table, present: set[str]) -> str:
    rule = cut.rule
    if rule.branches:
        branches = ("?" if name is None else _spelled(name) for name in rule.branches)
        return f"{_spelled(table.columns[rule.column].name)}:{'|'.join(branches)}"
    if cut.between:
        left, right = ([decimal_text(value)] for value in cut.between)
    else:
        left, right = (
            [_spelled(name) for name in names if name in present] for names in (rule.categories or (), rule.others)
        )
    if rule.missing:
        (left if rule.missing == "left" else right).append("?")
    return f"{_spelled(table.columns[rule.column].name)}:{','.join(left)}|{','.join(right)}"


def _cut(table: Table, settings: SplitSettings, name: str, sides: Sequence[Sequence[str]]) -> Cut:
    """A cut whose bags are yet to be worked out."""
    index = column_named(table.columns, _unquoted(name))
    column = table.columns[index]
    if index not in table.features:
        raise InputError(f"The tree cuts {quoted(column.name)}, which is not a feature here.")
    names = [None if each == "?" else _unquoted(each) for side in sides for each in side]
    if not column.is_numeric:
        for odd in {*filter(None, names)} - {*(column.categories or ())}:
            raise InputError(f"The tree names {quoted(odd)}, which is no category of {quoted(column.name)}.")
        if len({*names}) < len(names):
            twice = Counter(names).most_common(1)[0][0]
            raise InputError(f"The tree has {quoted(twice or '?')} on both sides of a cut.")
        has_one_each = all(len(side) == 1 for side in sides)
        if has_one_each and (len(sides) > 2 or (settings.multiway and not column.is_ordinal)):
            return Cut((), settings.measure, Rule(index, branches=tuple(names)))
    if len(sides) > 2:
        raise InputError(f"A cut of {quoted(column.name)} with several bars needs one category between each two.")
    lefts, rights = sides
    missing: Side | None = "left" if "?" in lefts else "right" if "?" in rights else None
    left, right = (tuple(_unquoted(each) for each in side if each != "?") for side in (lefts, rights))
    rule, between = Rule(index, missing=missing), None
    if not column.is_numeric:
        rule = rule._replace(categories=left, others=right)
    elif len(left) == len(right) == 1:
        between = exact(parse_decimal(column.unit.off(left[0]))), exact(parse_decimal(column.unit.off(right[0])))
        rule = rule._replace(threshold=(between[0] + between[1]) / 2)
    elif left or right or missing != "right":
        raise InputError(f"A cut of {quoted(column.name)} needs one number on each side of its bar.")
    return Cut((), settings.measure, rule, between, column.notation if column.is_numeric else PLAIN)
