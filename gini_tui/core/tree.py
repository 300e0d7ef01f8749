"""A decision tree: a flat list of nodes in preorder, so that no depth can overflow the stack."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

import numpy as np

from gini_tui.core.arrays import Array
from gini_tui.core.features import best_of, each_candidates
from gini_tui.core.measures import Score
from gini_tui.core.nodes import LEAF, Node, Nodes
from gini_tui.core.progress import Progress, unwatched
from gini_tui.core.search.growth import Growth
from gini_tui.core.search.plan import Plan
from gini_tui.core.settings import SplitSettings
from gini_tui.core.split import Best, Cut, Step, largest
from gini_tui.core.table.table import Table


@dataclass(frozen=True, eq=False, repr=False)
class Tree:
    """A node's first child comes next after it. `order` has each node's rows side by side."""

    table: Table
    settings: SplitSettings
    nodes: Nodes
    order: Array

    @staticmethod
    def of(table: Table, settings: SplitSettings) -> Tree:
        """A tree that is only its root."""
        return Tree(table, settings, Nodes.leaf(Node(table.bag, 0, 0)), table.rows)

    def grown(self, depth: int, progress: Progress = unwatched) -> Tree:
        """Every leaf takes its best cut until this depth. Cuts below it go, and the others stay."""
        levels = enumerate(self.nodes.depths.tolist())
        plan = [self.nodes[index].cut if level < depth else None for index, level in levels if level <= depth]
        return self._rebuilt(0, plan, depth, progress)

    def following(self, plan: Sequence[Cut | None], progress: Progress = unwatched) -> Tree:
        """The tree that has the rules of these cuts, listed in preorder with None for a leaf."""
        return self._rebuilt(0, plan, progress=progress)

    def split(self, index: int, cut: Cut) -> Tree:
        return self._rebuilt(index, [cut, *[None] * cut.rule.child_count])

    def collapsed(self, index: int) -> Tree:
        return self._spliced(index, Nodes.leaf(self.nodes.uncut(index)), self.order)

    def is_on(self, table: Table, settings: SplitSettings) -> bool:
        return table.same_as(self.table) and settings == self.settings

    def suits(self, table: Table) -> bool:
        """Whether its rules mean anything in another table: the label and the kinds of their columns are the same."""
        return table.label == self.table.label and all(
            table.columns[column].is_numeric == self.table.columns[column].is_numeric for column in self.columns
        )

    def on(self, table: Table, settings: SplitSettings, progress: Progress = unwatched) -> Tree:
        """The same rules on other rows, with every number worked out afresh."""
        if self.is_on(table, settings):
            return self
        root = Tree.of(table, settings)
        return root.following([node.cut for node in self.nodes], progress) if self.depth and self.suits(table) else root

    def rows(self, index: int) -> Array:
        node = self.nodes[index]
        return self.order[node.start : node.start + node.bag.size] if index else self.table.rows

    def best(self, index: int) -> Best | None:
        """The best cut of a node, if it has any."""
        if self.nodes[index].cut:
            return self.nodes[index].best
        if index not in self._best_of_leaves:
            found = each_candidates(self.table, self.table.features, self.rows(index), self.settings)
            self._best_of_leaves[index] = best_of(found)
        return self._best_of_leaves[index]

    def branch(self, index: int) -> int:
        """Which child of its parent this node is, counting from 0."""
        return bisect_left(self.children[self.parents[index]], index)

    def lineage(self, index: int) -> list[int]:
        """The nodes from the root down to this one."""
        line = [index]
        while line[-1]:
            line.append(self.parents[line[-1]])
        return line[::-1]

    def path(self, index: int) -> tuple[int, ...]:
        return tuple(map(self.branch, self.lineage(index)[1:]))

    def steps(self, index: int) -> list[Step]:
        """The cuts and the answers on the way to a node."""
        return [
            (cut, self.branch(child))
            for parent, child in pairwise(self.lineage(index))
            if (cut := self.nodes[parent].cut)
        ]

    def reached_by(self, path: Sequence[int]) -> int:
        """The node at the end of a path, or the leaf where the path runs out."""
        index = 0
        for branch in path:
            if branch >= len(self.children[index]):
                break
            index = self.children[index][branch]
        return index

    def follow(self, values: Mapping[int, Fraction | str | None]) -> int:
        """The node that a row reaches: a leaf, or the first that asks about a column it has no entry for.

        None is a missing value. A value that a node never saw follows its largest child.
        """
        index = 0
        while (cut := self.nodes[index].cut) and cut.rule.column in values:
            branch = cut.rule.branch(values[cut.rule.column])
            index = self.children[index][largest([bag.size for bag in cut.children]) if branch is None else branch]
        return index

    @cached_property
    def columns(self) -> list[int]:
        """The features that the rules ask about."""
        return sorted(set(self.nodes.columns.tolist()) - {LEAF})

    @cached_property
    def leaves(self) -> Array:
        """The [leaf, class] counts, from left to right."""
        counts: Array = self.nodes.counts[self.nodes.columns == LEAF]
        return counts

    @cached_property
    def depth(self) -> int:
        return int(self.nodes.depths.max())

    @cached_property
    def rows_right(self) -> int:
        """How many of its own rows the tree labels rightly."""
        return int(self.leaves.max(axis=1, initial=0).sum())

    def weighted(self, depth: int) -> Score:
        """The weighted impurity of the leaves, were the tree cut off at this depth."""
        if depth not in self._weighted:
            depths = self.nodes.depths
            ends = self.nodes.counts[np.where(self.nodes.columns == LEAF, depths <= depth, depths == depth)]
            self._weighted[depth] = self.settings.measure.weighted(list(map(self.table.bag.holding, ends.tolist())))
        return self._weighted[depth]

    @cached_property
    def parents(self) -> list[int]:
        latest_at = [0] * (self.depth + 2)
        parents = []
        for index, depth in enumerate(self.nodes.depths.tolist()):
            parents.append(latest_at[depth])
            latest_at[depth + 1] = index
        return parents

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.parents]
        for index, parent in enumerate(self.parents[1:], 1):
            children[parent].append(index)
        return children

    @cached_property
    def ends(self) -> list[int]:
        """For each node, the index just past its last descendant."""
        ends = list(range(1, len(self.nodes) + 1))
        for index in reversed(range(len(self.nodes))):
            if self.children[index]:
                ends[index] = ends[self.children[index][-1]]
        return ends

    def _rebuilt(self, index: int, plan: Sequence[Cut | None], depth: int = 0, progress: Progress = unwatched) -> Tree:
        top, order = self.nodes.uncut(index), self.order.copy()
        growth = Growth(self.table, self.settings, top, self.rows(index), depth)
        nodes, order[top.start : top.start + top.bag.size] = growth.run(Plan.of(plan), progress)
        return self._spliced(index, nodes, order)

    def _spliced(self, index: int, nodes: Nodes, order: Array) -> Tree:
        return Tree(self.table, self.settings, self.nodes.spliced(index, self.ends[index], nodes), order)

    @cached_property
    def _best_of_leaves(self) -> dict[int, Best | None]:
        return {}

    @cached_property
    def _weighted(self) -> dict[int, Score]:
        return {}

    def __repr__(self) -> str:
        return f"<tree of depth {self.depth} with {len(self.leaves)} leaves>"
