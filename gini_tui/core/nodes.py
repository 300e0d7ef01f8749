"""The nodes of a tree. They are kept as arrays, and one becomes an exact object when it is looked at."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import NamedTuple, Protocol, overload

import numpy as np

from gini_tui.core.arrays import Array
from gini_tui.core.bag import Bag
from gini_tui.core.split import Best, Cut

LEAF = -1
"""The column of a node that asks about none."""


class Node(NamedTuple):
    """A bag whose rows begin at `start` in its tree's order. One that is split has its `cut`, and the `best` cut."""

    bag: Bag
    depth: int
    start: int
    cut: Cut | None = None
    best: Best | None = None


class Maker(Protocol):
    """What decided some nodes, and knows each by its place."""

    def made_exact(self, place: int, /) -> tuple[Cut, Best | None]: ...

    def took_best(self, place: int, /) -> bool: ...


@dataclass(frozen=True, eq=False)
class Nodes(Sequence[Node]):
    """Nodes in preorder, with an entry for each in every array. `bag` is any bag of their classes.

    A node that is split has a `Maker` in `makers`, which knows it by its entry in `places`.
    """

    bag: Bag
    counts: Array
    depths: Array
    starts: Array
    columns: Array
    makers: Array
    places: Array

    @staticmethod
    def leaf(node: Node) -> Nodes:
        entries = {"depths": node.depth, "starts": node.start, "columns": LEAF, "makers": None, "places": 0}
        arrays = {name: np.array([entry]) for name, entry in entries.items()}
        return Nodes(node.bag, np.array([node.bag.counts], np.intp), **arrays)

    def __len__(self) -> int:
        return len(self.depths)

    @overload
    def __getitem__(self, index: int) -> Node: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Node, ...]: ...
    def __getitem__(self, index: int | slice) -> Node | tuple[Node, ...]:
        if isinstance(index, slice):
            return tuple(self[each] for each in range(len(self))[index])
        if index not in self._seen:
            node = self.uncut(index)
            if self.columns[index] != LEAF:
                maker: Maker = self.makers[index]
                node = Node(*node[:3], *maker.made_exact(self.places.item(index)))
            self._seen[index] = node
        return self._seen[index]

    def uncut(self, index: int) -> Node:
        """A node as if it were a leaf."""
        return Node(self.bag.holding(self.counts[index].tolist()), self.depths.item(index), self.starts.item(index))

    def spliced(self, start: int, stop: int, others: Nodes) -> Nodes:
        """These nodes, with others in place of those from `start` up to `stop`."""
        if stop - start == len(self):
            return others
        own = {each.name: getattr(self, each.name) for each in fields(self) if each.name != "bag"}
        joined = {name: np.concatenate([old[:start], getattr(others, name), old[stop:]]) for name, old in own.items()}
        return Nodes(self.bag, **joined)

    @cached_property
    def are_greedy(self) -> bool:
        """Whether every cut is its node's best."""
        is_split = self.columns != LEAF
        pairs = zip(self.makers[is_split], self.places[is_split].tolist(), strict=True)
        return all(maker.took_best(place) for maker, place in pairs)

    @cached_property
    def _seen(self) -> dict[int, Node]:
        return {}

    def __repr__(self) -> str:
        return repr(self[:]) if len(self) < 100 else f"<{len(self):,} nodes>"
