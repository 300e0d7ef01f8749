"""A table under study: the feature and the node in view, and all that follows from them."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from gini_tui.core.arrays import Array
from gini_tui.core.bag import Bag
from gini_tui.core.candidates import Candidates, SplitSettings
from gini_tui.core.errors import InputError
from gini_tui.core.features import Ranked, candidates, ranking
from gini_tui.core.measures import GINI, MEASURES, Measure
from gini_tui.core.split import Side
from gini_tui.core.table.table import Table
from gini_tui.core.tree import Tree
from gini_tui.core.wording import quoted


@dataclass(frozen=True, eq=False)
class Analysis:
    """`grown` may date from before an edit: only `tree` is ever shown."""

    table: Table
    feature: int
    settings: SplitSettings = field(default_factory=SplitSettings)
    grown: Tree | None = None
    path: tuple[Side, ...] = ()

    @staticmethod
    def of(table: Table, settings: SplitSettings, feature: int | None = None) -> Analysis:
        """A study of the chosen feature, or else of the best."""
        if not table.features:
            reasons = [f"{quoted(column.name)}: {column.aside}" for column in table.columns if column.aside]
            raise InputError(
                f"Every feature was set aside. {'; '.join(reasons[:3])}. Mend the file, "
                "or take one anyway with --use. If it was misread, use --separator or --header."
            )
        analysis = Analysis(table, table.features[0] if feature is None else feature, settings)
        return analysis.showing(analysis.ranking[0].column) if feature is None and len(table.features) > 1 else analysis

    def showing(self, feature: int) -> Analysis:
        shown = self.but(feature=feature)
        if "ranking" in vars(self):
            vars(shown)["ranking"] = self.ranking
        return shown

    def but(self, **changes: Any) -> Analysis:
        """A changed copy, which keeps none of the arrays worked out for this one."""
        changes.setdefault("grown", self.rules)
        return replace(self, **changes)

    @property
    def rules(self) -> Tree | None:
        """The latest tree, for its rules alone: its numbers may date from before an edit."""
        latest: Tree | None = vars(self).get("tree", self.grown)
        return latest

    @cached_property
    def tree(self) -> Tree:
        return self.grown.on(self.table, self.settings) if self.grown else Tree.of(self.table, self.settings)

    @property
    def is_tree_stale(self) -> bool:
        """Whether `tree` has yet to make its cuts again."""
        return "tree" not in vars(self) and bool(
            self.grown and self.grown.depth and not self.grown.is_on(self.table, self.settings)
        )

    @cached_property
    def node(self) -> int:
        return self.tree.reached_by(self.path) if self.path else 0

    @cached_property
    def rows(self) -> Array:
        return self.tree.rows(self.node) if self.node else self.table.rows

    @property
    def bag(self) -> Bag:
        return self.tree.nodes[self.node].bag if self.node else self.table.bag

    @cached_property
    def sorted_rows(self) -> Array:
        return self.table.sorted_rows(self.feature, self.rows)

    @cached_property
    def ranking(self) -> list[Ranked]:
        return ranking(self.table, self.settings, self.rows)

    @property
    def candidates(self) -> Candidates:
        return self.candidates_by(self.settings.measure)

    @property
    def compared(self) -> list[Candidates]:
        """Beside any measure but Gini, the same cuts scored by every measure."""
        if self.settings.measure is GINI:
            return []
        return [self.candidates_by(measure) for measure in MEASURES]

    def candidates_by(self, measure: Measure) -> Candidates:
        if measure not in self._candidates:
            settings = SplitSettings(measure, self.settings.min_leaf)
            self._candidates[measure] = candidates(self.table, self.feature, settings, self.rows)
        return self._candidates[measure]

    @cached_property
    def _candidates(self) -> dict[Measure, Candidates]:
        return {}
