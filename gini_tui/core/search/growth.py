"""Growing a tree a level at a time.

One sweep decides most nodes of a level. The others are decided one by one: those where floats cannot
tell two cuts apart, where a text feature has many categories, or where another cut is planned.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np

from gini_tui.core.arrays import Array
from gini_tui.core.bag import Bag
from gini_tui.core.errors import InputError
from gini_tui.core.features import best_of, each_candidates
from gini_tui.core.limits import MAX_NODES
from gini_tui.core.nodes import LEAF, Node, Nodes
from gini_tui.core.progress import Progress
from gini_tui.core.search.level import LevelSearch
from gini_tui.core.search.level_numbers import Lanes
from gini_tui.core.search.plan import Plan
from gini_tui.core.search.tallies import class_counts
from gini_tui.core.settings import SplitSettings
from gini_tui.core.split import Best, Cut
from gini_tui.core.table.table import Table


class _Made(NamedTuple):
    """The nodes of one depth, with their [class, node] counts.

    So that all rows of a level can be parted alike, a node with no cut gets children too, which are not real.
    """

    counts: Array
    starts: Array
    is_real: Array


@dataclass
class _Open:
    """The nodes of one depth that may yet be split. `numbers` counts them among all that have been made.

    `counts` is [class, node]. `rows` are places among the growth's rows, and `homes` has the node of each.
    """

    depth: int
    numbers: Array
    counts: Array
    starts: Array
    rows: Array
    homes: Array
    plans: dict[int, Plan]


@dataclass
class _Cuts:
    """The cuts of a level's open nodes: what the sweep `found`, except where they were `decided` one by one.

    A node has `widths` places for children from its entry in `firsts` on.
    """

    bag: Bag
    found: LevelSearch
    columns: Array
    widths: Array
    decided: dict[int, tuple[Cut, Best | None]] = field(default_factory=dict)
    firsts: Array = field(init=False)
    child_counts: Array = field(init=False)

    def made_exact(self, place: int) -> tuple[Cut, Best | None]:
        if place in self.decided:
            return self.decided[place]
        sides = self.child_counts[:, self.firsts[place] : self.firsts[place] + 2].T.tolist()
        cut = self.found.cut(place, tuple(map(self.bag.holding, sides)))
        return cut, Best(cut, self.found.close_columns(place))

    def took_best(self, place: int) -> bool:
        cut, best = self.decided.get(place, (None, None))
        return not cut or bool(best and best.cut.rule == cut.rule)


class Growth:
    """The growth of all that is below the node `top`, whose rows have these `ids`.

    Planned cuts are made first. Leaves above `depth` then take their best cuts.
    """

    def __init__(self, table: Table, settings: SplitSettings, top: Node, ids: Array, depth: int) -> None:
        self._table, self._settings, self._top, self._ids, self._depth = table, settings, top, ids, depth
        self._lanes, self._codes = Lanes(table, settings, ids), table.at(table.codes, ids)
        self._made = [_Made(np.array(top.bag.counts, np.intp)[:, None], np.array([top.start]), np.array([True]))]
        self._count = 1
        self._leaf_starts = np.zeros(len(ids), np.intp)

    def run(self, plan: Plan | None, progress: Progress) -> tuple[Nodes, Array]:
        """The nodes, and the ids with each node's side by side."""
        top, size = self._top, len(self._ids)
        if not size or not (plan or (top.depth < self._depth and not top.bag.is_pure)):
            return Nodes.leaf(top), self._ids
        homes, plans = np.zeros(size, np.intp), {0: plan} if plan else {}
        level, levels = _Open(top.depth, np.array([0]), *self._made[0][:2], np.arange(size), homes, plans), []
        nodes = 1
        while len(level.rows):
            done = max(1 - len(level.rows) / size, level.depth / self._depth if level.depth < self._depth else 0)
            cuts, taken = self._decided(level, partial(progress, done))
            levels.append((level.numbers, cuts))
            level = self._children(level, cuts, taken)
            nodes += int(np.count_nonzero(self._made[-1].is_real))
            if nodes > MAX_NODES:
                raise InputError(
                    f"That tree would have over {MAX_NODES:,} nodes. Choose a smaller depth or a larger minimum leaf."
                )
        self._lanes.forget_rows()
        return self._in_preorder(levels), np.sort(self._leaf_starts << 32 | self._ids) & 2**32 - 1

    def _decided(self, level: _Open, tick: Callable[[], object]) -> tuple[_Cuts, Array]:
        """The cuts of a level, and the branch that each of its rows takes."""
        found = LevelSearch(self._lanes, level.rows, level.homes, level.counts, tick)
        taken, widths = found.branches(level.rows, level.homes)
        cuts = _Cuts(self._top.bag, found, found.columns, widths)
        if undecided := self._undecided(level, found):
            by_node, stops = level.homes.argsort(kind="stable"), level.counts.sum(axis=0).cumsum().tolist()
            for at in undecided:
                tick()
                places = by_node[stops[at - 1] if at else 0 : stops[at]]
                rows, cuts.columns[at] = self._ids.take(level.rows.take(places)), LEAF
                if decision := self._decision(level, at, rows, found.close_columns(at)):
                    cuts.decided[at], rule = decision, decision[0].rule
                    cuts.columns[at], widths[at] = rule.column, rule.child_count
                    taken[places] = rule.branches_taken(self._table.columns[rule.column], rows)
        return cuts, taken

    def _undecided(self, level: _Open, found: LevelSearch) -> Sequence[int]:
        is_undecided = ~found.is_sure
        for at, plan in level.plans.items():
            is_undecided[at] |= not found.close_columns(at) or found.cut(at, ()).rule != plan.cut.rule
        undecided: list[int] = is_undecided.nonzero()[0].tolist()
        return undecided

    def _decision(self, level: _Open, at: int, rows: Array, close: Sequence[int]) -> tuple[Cut, Best | None] | None:
        table, settings, bag = self._table, self._settings, self._top.bag.holding(level.counts[:, at].tolist())
        cut = level.plans[at].made(table, settings, rows, bag) if at in level.plans else None
        if not cut:
            level.plans.pop(at, None)
            if level.depth >= self._depth or bag.is_pure:
                return None
        best = best_of(each_candidates(table, sorted({*close, *self._lanes.texts}), rows, settings, bag))
        return (chosen, best) if (chosen := cut or (best and best.cut)) else None

    def _children(self, level: _Open, cuts: _Cuts, taken: Array) -> _Open:
        """Make the children of a level, and hand its rows and plans down to those that are open."""
        widths = cuts.widths
        cuts.firsts = firsts = widths.cumsum() - widths
        homes, count = firsts.take(level.homes) + taken, firsts.item(-1) + widths.item(-1)
        cuts.child_counts = counts = class_counts(self._codes.take(level.rows), len(level.counts), homes, count)
        sizes, is_real = counts.sum(axis=0), (cuts.columns != LEAF).repeat(widths)
        starts = sizes.cumsum() - sizes
        starts += (level.starts - starts.take(firsts)).repeat(widths)
        self._leaf_starts[level.rows] = starts.take(homes)
        self._made.append(_Made(counts, starts, is_real))

        plans = {
            firsts.item(at) + child: below
            for at, plan in level.plans.items()
            for child, below in plan.for_children(cuts.decided[at][0] if at in cuts.decided else plan.cut).items()
        }
        is_open = is_real & (counts.max(axis=0) < sizes) if level.depth + 1 < self._depth else np.zeros(count, bool)
        if plans:
            is_open[list(plans)] = True
        opened, renumbered, kept = is_open.nonzero()[0], is_open.cumsum() - 1, is_open.take(homes).nonzero()[0]
        numbers, self._count = self._count + opened, self._count + count
        return _Open(
            level.depth + 1,
            numbers,
            counts.take(opened, axis=1),
            starts.take(opened),
            level.rows.take(kept),
            renumbered.take(homes.take(kept)),
            {renumbered.item(child): plan for child, plan in plans.items()},
        )

    def _in_preorder(self, levels: Sequence[tuple[Array, _Cuts]]) -> Nodes:
        counts, starts, is_real = (np.concatenate(each, axis=-1) for each in zip(*self._made, strict=True))
        below_top = np.arange(len(self._made)).repeat([len(each.starts) for each in self._made])
        columns, places = np.full(self._count, LEAF), np.zeros(self._count, np.intp)
        for numbers, cuts in levels:
            columns[numbers], places[numbers] = cuts.columns, np.arange(len(numbers))
        # A parent starts where its first child does, and was made before it.
        order = starts.argsort(kind="stable")
        order = order[is_real[order]]
        makers, depths = np.array([*(cuts for _, cuts in levels), None]), below_top[order]
        facts = depths + self._top.depth, starts[order], columns[order], makers[depths], places[order]
        return Nodes(self._top.bag, counts.T[order], *facts)
