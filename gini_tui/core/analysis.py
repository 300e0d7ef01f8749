"""A table under analysis: the feature and the node in view, and all that follows from them."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from gini_tui.core.arrays import Array
from gini_tui.core.bag import Bag
from gini_tui.core.candidates import Candidates
from gini_tui.core.errors import InputError
from gini_tui.core.features import Ranked, candidates, ranking
from gini_tui.core.measures import GINI, MEASURES, Measure
from gini_tui.core.progress import Progress, unwatched
from gini_tui.core.search.plan import still_parts
from gini_tui.core.settings import SplitSettings
from gini_tui.core.split import Step
from gini_tui.core.table.table import Table
from gini_tui.core.tree import Tree
from gini_tui.core.wording import quoted

_QUICK_NODES, _QUICK_CELLS = 60, 200_000


@dataclass
class _Results:
    """What has been worked out for one analysis so far."""

    tree: Tree | None = None
    ranking: list[Ranked] | None = None
    candidates: dict[Measure, Candidates] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Analysis:
    """A table, the feature in view, and the `path` to the node in view.

    `grown` may date from before an edit: only `tree` is ever shown.
    """

    table: Table
    feature: int
    settings: SplitSettings = field(default_factory=SplitSettings)
    grown: Tree | None = None
    path: tuple[int, ...] = ()

    @staticmethod
    def of(table: Table, settings: SplitSettings, feature: int | None = None) -> Analysis:
        """An analysis of the chosen feature, or else of the best."""
        if not table.features:
            reasons = [f"{quoted(column.name)}: {column.aside}" for column in table.columns if column.aside]
            raise InputError(
                f"Every feature was set aside. {'; '.join(reasons[:3])}. Mend the file, "
                "or take one anyway with --use. If it was misread, use --separator or --header."
            )
        analysis = Analysis(table, table.features[0] if feature is None else feature, settings)
        return analysis.showing(analysis.ranking[0].column) if feature is None and len(table.features) > 1 else analysis

    def showing(self, feature: int) -> Analysis:
        shown = self._edited(feature=feature)
        shown._results.ranking = self._results.ranking
        return shown

    def at(self, path: tuple[int, ...]) -> Analysis:
        """The analysis of the rows at the end of a path down the tree."""
        return self._edited(path=path)

    def with_table(self, table: Table) -> Analysis:
        """The analysis of an edited table. It keeps its feature, if that still is one."""
        return self._edited(table=table, feature=self.feature if self.feature in table.features else table.features[0])

    def with_settings(self, settings: SplitSettings) -> Analysis:
        return self._edited(settings=settings)

    def with_tree(self, tree: Tree) -> Analysis:
        return self._edited(grown=tree, path=())

    def prepared(self) -> Analysis:
        """This analysis, with what its first screen needs worked out already."""
        _ = self.sorted_rows, self.candidates.best
        return self

    @property
    def rules(self) -> Tree | None:
        """The latest tree, for its rules alone: its numbers may date from before an edit."""
        return self._results.tree or self.grown

    @property
    def tree(self) -> Tree:
        return self.worked_out(unwatched)

    def worked_out(self, progress: Progress) -> Tree:
        """The tree, with every number true of this table."""
        if not self._results.tree:
            grown = self.grown or Tree.of(self.table, self.settings)
            self._results.tree = grown.on(self.table, self.settings, progress)
        return self._results.tree

    @property
    def is_tree_slow(self) -> bool:
        """Whether `tree` has yet to make its cuts again, and would keep a key waiting."""
        rules = self.rules
        if not rules or rules.is_on(self.table, self.settings):
            return False
        return (
            len(rules.nodes) > _QUICK_NODES
            or len(self.table.rows) * len(self.table.columns) * rules.depth > _QUICK_CELLS
        )

    @property
    def steps(self) -> list[Step]:
        """The answers that lead to the rows in view."""
        return self._descent[0]

    @property
    def rows(self) -> Array:
        return self._descent[1]

    @cached_property
    def bag(self) -> Bag:
        return self.table.bag_of(self.rows)

    @cached_property
    def _descent(self) -> tuple[list[Step], Array]:
        """Only the cuts on the path are made again, so that an edit inside a node does not wait for the whole tree."""
        steps: list[Step] = []
        tree, rows = self.rules, self.table.rows
        if not tree or not self.path or not tree.suits(self.table):
            return steps, rows
        node = tree.reached_by(self.path)
        if any(cut.rule.branches for cut, _ in tree.steps(node)):
            # An edit may add or remove a branch, which only the whole tree can follow.
            tree = self.tree
            node = tree.reached_by(self.path)
        if tree.is_on(self.table, self.settings):
            return tree.steps(node), tree.rows(node) if node else rows
        for cut, branch in tree.steps(node):
            taken = cut.rule.branches_taken(self.table.columns[cut.rule.column], rows)
            if not still_parts(cut, self.table, taken):
                break
            steps.append((cut, branch))
            rows = rows[taken == branch]
        return steps, rows

    @cached_property
    def sorted_rows(self) -> Array:
        return self.table.sorted_rows(self.feature, self.rows)

    @property
    def ranking(self) -> list[Ranked]:
        return self.ranked(unwatched)

    def ranked(self, progress: Progress) -> list[Ranked]:
        if self._results.ranking is None:
            self._results.ranking = ranking(self.table, self.settings, self.rows, progress)
        return self._results.ranking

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
        known = self._results.candidates
        if measure not in known:
            is_own = measure is self.settings.measure
            known[measure] = (
                candidates(self.table, self.feature, self.settings, self.rows)
                if is_own
                else self.candidates.scored_by(measure)
            )
        return known[measure]

    def _edited(self, **changes: Any) -> Analysis:
        """A changed copy, which keeps none of the arrays worked out for this one."""
        return replace(self, **{"grown": self.rules, **changes})

    @cached_property
    def _results(self) -> _Results:
        return _Results()
