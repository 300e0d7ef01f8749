"""All that an edit can change, as one immutable value, and the stack of such values that undo walks."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from gini_tui.core.bag import Bag
from gini_tui.core.measures import GINI, Measure
from gini_tui.core.settings import SplitSettings
from gini_tui.data.options import Options
from gini_tui.data.origin import Origin

if TYPE_CHECKING:
    from pathlib import Path

    from gini_tui.core.analysis import Analysis
    from gini_tui.data.read.loaded import LoadedData

LESSON_BAG = Bag.of(red=3, black=2)
_FEWEST_KEPT, _KEPT_ROWS = 20, 20_000_000


@dataclass(frozen=True, eq=False)
class Source:
    """Where a table came from. One that is `typed` fits on a command line.

    `set_aside` names the columns that the reader did not offer as features.
    """

    name: str
    options: Options = field(default_factory=Options)
    notes: tuple[str, ...] = ()
    origin: Origin | None = None
    typed: bool = False
    recovery: Path | None = None
    example: str = ""
    set_aside: frozenset[str] = frozenset()

    @staticmethod
    def of(loaded: LoadedData, notes: Sequence[str], recovery: Path | None) -> Source:
        aside = frozenset(column.name for column in loaded.columns if column.aside)
        return Source(
            loaded.name, loaded.options, tuple(notes), loaded.origin, loaded.is_typed, recovery, loaded.example, aside
        )


@dataclass(frozen=True, eq=False)
class State:
    """Everything that undo brings back. With no `analysis`, the table is the lesson's four rows.

    `revision` tells one edit of the table's cells from another, and is 0 for a table as it was opened.
    """

    bag: Bag = LESSON_BAG
    measure: Measure = GINI
    min_leaf: int = 1
    multiway: bool = False
    analysis: Analysis | None = None
    source: Source = field(default_factory=lambda: Source("column", typed=True))
    revision: int = 0
    lesson_bag: Bag = LESSON_BAG
    lesson_analysis: Analysis | None = None

    @property
    def settings(self) -> SplitSettings:
        return SplitSettings(self.measure, self.min_leaf, self.multiway)

    def with_settings(self, settings: SplitSettings) -> State:
        analysis = self.analysis
        if analysis and analysis.settings != settings:
            analysis = analysis.with_settings(settings)
        return replace(self, analysis=analysis, **settings._asdict())

    def shelved(self) -> State:
        """A copy without the arrays that can be worked out again."""
        return replace(self, analysis=self.analysis and self.analysis.with_table(replace(self.analysis.table)))


class Edit(NamedTuple):
    """The state on the other side of an edit, what the edit was, and the panel that shows it."""

    state: State
    what: str
    panel: str


@dataclass
class History:
    """The present state, with those that undo and redo lead to."""

    state: State
    past: list[Edit] = field(default_factory=list)
    future: list[Edit] = field(default_factory=list)

    def commit(self, state: State, what: str, panel: str) -> None:
        self.past.append(Edit(self.state.shelved(), what, panel))
        self.future.clear()
        self.state = state
        # An edit keeps a copy of its column's ranks, so a long table has a shorter memory.
        rows = len(state.analysis.table.deleted) if state.analysis else 0
        if len(self.past) > _FEWEST_KEPT and len(self.past) * rows > _KEPT_ROWS:
            same = (
                at
                for at, (edit, later) in enumerate(pairwise(self.past))
                if edit.state.source is later.state.source is state.source
            )
            if (oldest := next(same, len(self.past))) < len(self.past) - _FEWEST_KEPT:
                del self.past[oldest]

    def step(self, back: bool) -> Edit | None:
        """Undo or redo one edit, if there is one."""
        taken, given = (self.past, self.future) if back else (self.future, self.past)
        if not taken:
            return None
        edit = taken.pop()
        given.append(edit._replace(state=self.state.shelved()))
        self.state = edit.state
        return edit

    def latest_of_each_table(self) -> list[State]:
        """For every table opened on the way here, its last state."""
        states = [*(edit.state for edit in self.past), self.state]
        return list({state.source: state for state in states if state.analysis}.values())
