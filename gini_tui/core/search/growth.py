"""Growing nodes: sort each feature once, then hand the sorted rows down from parent to child."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gini_tui.core.arrays import Array
from gini_tui.core.bag import Bag
from gini_tui.core.candidates import SplitSettings
from gini_tui.core.errors import InputError
from gini_tui.core.features import best_cuts, each_candidates
from gini_tui.core.limits import MAX_NODES
from gini_tui.core.progress import Progress
from gini_tui.core.search.thresholds import row_keys
from gini_tui.core.split import Cut
from gini_tui.core.table.table import Table


class Node(NamedTuple):
    """A bag whose rows begin at `start` in its tree's order.

    A node that is split has its `cut`, and in `best` the best cut of each feature that ties for smallest.
    """

    bag: Bag
    depth: int
    start: int
    cut: Cut | None = None
    best: tuple[Cut, ...] = ()


def grown_nodes(
    table: Table,
    settings: SplitSettings,
    order: Array,
    top: Node,
    plan: Sequence[Cut | None],
    depth: int,
    progress: Progress | None,
) -> list[Node]:
    """The nodes from `top` down, in preorder, with their rows put side by side in `order`.

    `plan` lists, in preorder, the cuts to make again, with None for a leaf. A planned cut that
    no longer parts its rows, or whose feature is set aside, is dropped.
    Leaves above `depth` then take their best cuts.
    """
    features = table.features
    numeric = [column for column in features if table.columns[column].is_numeric]
    rows = order[top.start : top.start + top.bag.size]
    sorted_once = row_keys(table, numeric, rows).astype(np.int64) << 32 | rows
    sorted_once.sort()
    is_left = np.empty(len(table.deleted), bool)
    nodes: list[Node] = []
    planned = iter(plan)
    pending: list[tuple[Node, Array, bool]] = [(Node(top.bag, top.depth, top.start), sorted_once, bool(plan))]
    while pending:
        node, lanes, in_plan = pending.pop()
        if progress:
            progress((node.start - top.start) / max(top.bag.size, 1))
        rows = order[node.start : node.start + node.bag.size]
        cut = next(planned) if in_plan else None
        if cut:
            left = cut.rule.goes_left(table.columns[cut.rule.column], rows)
            cut = _made_again(cut, table, settings, rows, left) or _skip_children(planned)
        in_plan = cut is not None
        best: list[Cut] = []
        if cut or (node.depth < depth and not node.bag.is_pure):
            best = best_cuts(each_candidates(table, features, rows, settings, (lanes >> 32).astype(np.int32), node.bag))
        if best and not cut:
            cut = best[0]
            left = cut.rule.goes_left(table.columns[cut.rule.column], rows)
        nodes.append(Node(node.bag, node.depth, node.start, cut, tuple(best)))
        if len(nodes) > MAX_NODES:
            raise InputError(
                f"That tree would have over {MAX_NODES:,} nodes. Choose a smaller depth or a larger minimum leaf."
            )
        if cut:
            is_left[rows] = left
            rows[:] = np.concatenate([rows.compress(left), rows.compress(~left)])
            on_left = None
            for bag, start, side in (cut.right, node.start + cut.left.size, False), (cut.left, node.start, True):
                part = lanes[:, :0]
                if in_plan or (node.depth + 1 < depth and not bag.is_pure):
                    on_left = is_left.take(lanes.ravel() & 0xFFFFFFFF) if on_left is None else on_left
                    part = lanes.compress(on_left if side else ~on_left).reshape(len(lanes), bag.size)
                pending.append((Node(bag, node.depth + 1, start), part, in_plan))
    return nodes


def still_parts(cut: Cut, table: Table, left: Array) -> bool:
    """Whether an earlier cut stands in an edited table, where it sends these rows left."""
    return bool(left.any() and not left.all()) and not table.columns[cut.rule.column].aside


def _made_again(cut: Cut, table: Table, settings: SplitSettings, rows: Array, left: Array) -> Cut | None:
    if not still_parts(cut, table, left):
        return None
    return replace(cut, left=table.bag_of(rows[left]), right=table.bag_of(rows[~left]), measure=settings.measure)


def _skip_children(planned: Iterator[Cut | None]) -> Cut | None:
    open_nodes = 2
    while open_nodes:
        open_nodes += 1 if next(planned) else -1
    return None
