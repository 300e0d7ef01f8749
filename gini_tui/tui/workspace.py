"""One person's work: the state, its history, and what of it is saved."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import replace
from functools import lru_cache
from itertools import count
from typing import TYPE_CHECKING, Any

from gini_tui.core.measures import MEASURES, Measure
from gini_tui.core.settings import SplitSettings
from gini_tui.tui.covers import Covers
from gini_tui.tui.options import LaunchOptions
from gini_tui.tui.safekeeping import Safekeeping, option, settings_words
from gini_tui.tui.shell import command_line
from gini_tui.tui.state import LESSON_BAG, History, State

if TYPE_CHECKING:
    from gini_tui.core.analysis import Analysis


class Workspace:
    """The model behind the panels. It knows no widget.

    `front` is the panel in front, which undo comes back to. `has_left` is whether the user quit of their own will.
    """

    def __init__(self, options: LaunchOptions) -> None:
        self.options = options
        self.history = History(State(options.bag or LESSON_BAG, options.measure, options.min_leaf, options.multiway))
        self.covers = Covers(options.hide)
        self.safekeeping = Safekeeping()
        self.front = options.panel
        self.has_left = False
        self.last_words: list[str] = []
        self._revisions = count(1)

    @property
    def state(self) -> State:
        return self.history.state

    @property
    def analysis(self) -> Analysis:
        return self.state.analysis or lesson_analysis(self.state.settings)

    @property
    def has_edits(self) -> bool:
        return self.safekeeping.has_edits(self.state)

    def commit(self, what: str, **changes: Any) -> None:
        """An edit, which undo takes back."""
        self.history.commit(replace(self.state, **changes), what, self.front)

    def commit_cells(self, what: str, analysis: Analysis) -> None:
        self.commit(what, analysis=analysis, revision=self.new_revision())

    def new_revision(self) -> int:
        return next(self._revisions)

    def amend(self, **changes: Any) -> None:
        """A change of view, which undo passes over."""
        self.history.state = replace(self.state, **changes)

    def set_settings(self, measure: Measure, min_leaf: int) -> None:
        what = "the measure" if min_leaf == self.state.min_leaf else "the minimum leaf"
        settings = self.state.settings._replace(measure=measure, min_leaf=min_leaf)
        self.history.commit(self.state.with_settings(settings), what, self.front)

    def next_measure(self) -> None:
        self.set_settings(MEASURES[(MEASURES.index(self.state.measure) + 1) % len(MEASURES)], self.state.min_leaf)

    def switch_multiway(self) -> None:
        multiway = not self.state.multiway
        analysis = self.analysis.with_settings(self.analysis.settings._replace(multiway=multiway))
        self.commit("the way text is split", multiway=multiway, analysis=analysis)

    def scores_of(self, analysis: Analysis, feature: int | None = None) -> Hashable:
        """What a cover lies on: a node's ranking, or one feature's candidates there."""
        return self.state.source, analysis.table.label, analysis.settings, analysis.path, feature

    def recalled(self, subject: str) -> dict[str, Any]:
        """What an earlier run kept of the lesson or of a sheet."""
        from gini_tui.data.save import progress

        return progress.recalled(subject) if self.options.keeps_progress else {}

    def at_risk(self) -> list[State]:
        """The last state of each table whose work would be lost by quitting."""
        return list(filter(self.safekeeping.would_lose, self.history.latest_of_each_table()))

    def farewell(self) -> list[str]:
        """Keep what would be lost, and say how to come back to the rest."""
        rescued = list(self.safekeeping.rescue(self.history.latest_of_each_table(), self.has_left))
        commands = self.reopening_commands()
        return [*self.last_words, *rescued, *(["To come back to this:", *commands] if commands else [])]

    def reopening_commands(self) -> list[str]:
        """A command line for each table that was worked on. The last has the bag too, if that was edited."""
        state = self.state
        commands = self.safekeeping.commands(self.history.latest_of_each_table())
        is_bag_edited = state.bag != (self.options.bag or LESSON_BAG)
        if is_bag_edited and not commands:
            commands = [(self.safekeeping.command(state) if self.options.loaded else []) + settings_words(state)]
        if is_bag_edited or (commands and self.options.bag):
            commands[-1] = self.bag_words() + commands[-1]
        return list(map(command_line, commands))

    def bag_words(self) -> list[str]:
        from gini_tui.data.typed.bag import bag_text

        is_usual = self.state.bag == LESSON_BAG and not self.options.bag
        return [] if is_usual else option("--bag", bag_text(self.state.bag))


@lru_cache(8)
def lesson_analysis(settings: SplitSettings) -> Analysis:
    """The lesson's four rows. They are made when first needed, so that the bag never waits for NumPy."""
    from gini_tui.data.typed.rows import LESSON_ROWS, typed_analysis

    return typed_analysis(LESSON_ROWS, settings)
