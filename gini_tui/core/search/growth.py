"""Growing nodes: sort each feature once, then hand the sorted rows down from parent to child."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from gini_tui.core.arrays import Array
from gini_tui.core.bag import Bag
from gini_tui.core.errors import InputError
from gini_tui.core.features import best_cuts, each_candidates
from gini_tui.core.limits import MAX_NODES
from gini_tui.core.progress import Progress
from gini_tui.core.search.groupings import CategoryCounts
from gini_tui.core.search.thresholds import row_keys
from gini_tui.core.settings import SplitSettings
from gini_tui.core.split import SIDES, Cut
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
    most_children = 2 + max(len(column.categories or ()) for column in table.columns)
    taken_by_row = np.empty(len(table.deleted), np.min_scalar_type(most_children))
    nodes: list[Node] = []
    below = _children_in(plan)
    pending: list[tuple[Node, Array, int | None]] = [(Node(*top[:3]), sorted_once, 0 if plan else None)]
    while pending:
        node, lanes, place = pending.pop()
        if progress:
            progress((node.start - top.start) / max(top.bag.size, 1))
        rows = order[node.start : node.start + node.bag.size]
        cut = planned = None if place is None else plan[place]
        if planned and planned.rule.branches:
            # A multiway cut has a branch for each value that is there now.
            cut = CategoryCounts.of(table, planned.rule.column, rows, node.bag, settings).multiway
        if cut:
            taken = cut.rule.branches_taken(table.columns[cut.rule.column], rows)
            cut = _made_again(cut, table, settings, rows, taken)
        places = {}
        if cut and planned and place is not None:
            places = dict(zip(planned.rule.branches or SIDES, below[place], strict=True))
        best: list[Cut] = []
        if cut or (node.depth < depth and not node.bag.is_pure):
            best = best_cuts(each_candidates(table, features, rows, settings, (lanes >> 32).astype(np.int32), node.bag))
        if best and not cut:
            cut = best[0]
            taken = cut.rule.branches_taken(table.columns[cut.rule.column], rows)
        nodes.append(Node(node.bag, node.depth, node.start, cut, tuple(best)))
        if len(nodes) > MAX_NODES:
            raise InputError(
                f"That tree would have over {MAX_NODES:,} nodes. Choose a smaller depth or a larger minimum leaf."
            )
        if cut:
            taken_by_row[rows], sizes = taken, [bag.size for bag in cut.children]
            rows[:] = np.hstack(_parted(rows[None], taken, sizes))[0]
            parts = [lanes[:, :0]] * len(sizes)
            if places or (node.depth + 1 < depth and not all(bag.is_pure for bag in cut.children)):
                parts = _parted(lanes, taken_by_row.take(lanes.ravel() & 0xFFFFFFFF), sizes)
            children = zip(
                cut.children, accumulate(sizes, initial=node.start), parts, cut.rule.branches or SIDES, strict=False
            )
            pending += reversed(
                [(Node(bag, node.depth + 1, start), part, places.get(name)) for bag, start, part, name in children]
            )
    return nodes


def _parted(lanes: Array, taken: Array, sizes: Sequence[int]) -> list[Array]:
    """Each child's share of every lane, still in order. For two, a mask is quicker than a sort."""
    if len(sizes) == 2:
        return [lanes.compress(taken == child).reshape(len(lanes), size) for child, size in enumerate(sizes)]
    order = taken.reshape(lanes.shape).argsort(kind="stable")
    return np.hsplit(np.take_along_axis(lanes, order, 1), np.cumsum(sizes[:-1]))


def still_parts(cut: Cut, table: Table, taken: Array) -> bool:
    """Whether an earlier cut stands in an edited table, where its rows take these branches."""
    return bool(np.bincount(taken, minlength=cut.rule.child_count).all()) and not table.columns[cut.rule.column].aside


def _made_again(cut: Cut, table: Table, settings: SplitSettings, rows: Array, taken: Array) -> Cut | None:
    if not still_parts(cut, table, taken):
        return None
    classes = len(table.bag.counts)
    counts = np.bincount(
        taken.astype(np.intp) * classes + table.codes.take(rows), minlength=cut.rule.child_count * classes
    )
    children = tuple(map(table.bag.holding, counts.reshape(-1, classes).tolist()))
    return replace(cut, children=children, measure=settings.measure)


def _children_in(plan: Sequence[Cut | None]) -> list[list[int]]:
    """For each place in a plan, the places of its children."""
    children: list[list[int]] = [[] for _ in plan]
    parents: list[int] = []
    for place, cut in enumerate(plan):
        if parents:
            children[parents.pop()].append(place)
        parents += [place] * (cut.rule.child_count if cut else 0)
    return children
