"""Cuts to be made again: ones that were chosen by hand, or that date from before an edit."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gini_tui.core.arrays import Array
from gini_tui.core.bag import Bag
from gini_tui.core.search.groupings import CategoryCounts
from gini_tui.core.search.tallies import class_counts
from gini_tui.core.settings import SplitSettings
from gini_tui.core.split import SIDES, Cut
from gini_tui.core.table.table import Table


class Plan(NamedTuple):
    """A cut, and the plans `below` it, by side or by category."""

    cut: Cut
    below: dict[str | None, Plan]

    @staticmethod
    def of(cuts: Iterable[Cut | None]) -> Plan | None:
        """The plan of cuts that are listed in preorder, with None for a leaf."""
        top: dict[str | None, Plan] = {}
        places: list[tuple[dict[str | None, Plan], str | None]] = [(top, None)]
        for cut in cuts:
            siblings, name = places.pop()
            if cut:
                siblings[name] = plan = Plan(cut, {})
                places += [(plan.below, each) for each in reversed(cut.rule.branches or SIDES)]
        return top.get(None)

    def made(self, table: Table, settings: SplitSettings, rows: Array, bag: Bag) -> Cut | None:
        """The cut on these rows, unless it no longer parts them or its feature is set aside."""
        cut: Cut | None = self.cut
        if self.cut.rule.branches:
            # A multiway cut has a branch for each value that is there now.
            cut = CategoryCounts.of(table, self.cut.rule.column, rows, bag, settings).multiway
        if not cut or not still_parts(
            cut, table, taken := cut.rule.branches_taken(table.columns[cut.rule.column], rows)
        ):
            return None
        counts = class_counts(table.codes.take(rows), len(bag.counts), taken, cut.rule.child_count)
        return replace(cut, children=tuple(map(bag.holding, counts.T.tolist())), measure=settings.measure)

    def for_children(self, made: Cut) -> dict[int, Plan]:
        """The plans of the children of the cut as it was made, by their numbers."""
        return {at: self.below[name] for at, name in enumerate(made.rule.branches or SIDES) if name in self.below}


def still_parts(cut: Cut, table: Table, taken: Array) -> bool:
    """Whether an earlier cut stands in an edited table, where its rows take these branches."""
    return bool(np.bincount(taken, minlength=cut.rule.child_count).all()) and not table.columns[cut.rule.column].aside
