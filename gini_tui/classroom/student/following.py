"""Going where the teacher leads, and coming back to one's own work."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, NamedTuple

from gini_tui.classroom.orders import Lead
from gini_tui.core.analysis import Analysis
from gini_tui.core.progress import Progress
from gini_tui.data.typed.tree import parse_tree
from gini_tui.tui.screens.main import MainScreen
from gini_tui.tui.state import Edit, State


class Spot(NamedTuple):
    """All that it takes to show again what a student had in view."""

    state: State
    panel: str
    cursors: dict[str, Any]
    is_hiding: bool


class Following:
    """Every move is an edit too, so undo still reaches all that came before it."""

    def __init__(self, screen: MainScreen) -> None:
        self._screen, self._dialogue, self._workspace = screen, screen.dialogue, screen.workspace
        self.other: Spot | None = None
        self.is_at_own = True
        self._arrived: tuple[Edit | None, bool] = None, False

    @property
    def has_only_looked_on(self) -> bool:
        """Whether the student has done nothing since the last move."""
        return self._arrived == self._doings()

    async def follow(self, lead: Lead, own_panel: str) -> None:
        changes = dict(lead.changes)
        if "analysis" in changes:
            changes["analysis"] = await self._dialogue.compute(
                "Following your teacher", lambda progress: _with_tree(changes["analysis"], lead.tree, progress)
            )
        state = replace(self._workspace.state, **changes)
        # A student who has only looked on since the last lead still has their own work from before it.
        if self.is_at_own or not self.has_only_looked_on:
            self.other = self._here(own_panel)
        self.is_at_own = False
        cursors = {lead.panel: lead.cursors} if lead.cursors else {}
        spot = Spot(state.with_settings(lead.settings or state.settings), lead.panel, cursors, lead.is_hiding)
        self._go(spot, "following your teacher")
        self._dialogue.say("Your teacher has brought you here. B goes back to your own work.")

    def switch(self, panel: str) -> None:
        assert self.other
        spot, self.other, self.is_at_own = self.other, self._here(panel), not self.is_at_own
        self._go(spot, "going back")
        here = "This is your own work. B goes back to your teacher's." if self.is_at_own else ""
        self._dialogue.say(here)

    def _doings(self) -> tuple[Edit | None, bool]:
        past = self._workspace.history.past
        return past[-1] if past else None, self._workspace.front == "practice"

    def _here(self, panel: str) -> Spot:
        panels = self._screen.panels
        cursors = {name: panels[name].cursors() for name in (panel, "lesson") if name in panels}
        return Spot(self._workspace.state.shelved(), panel, cursors, self._workspace.covers.are_on)

    def _go(self, spot: Spot, what: str) -> None:
        workspace = self._workspace
        workspace.history.commit(spot.state, what, spot.panel)
        workspace.covers.are_on = spot.is_hiding
        self._dialogue.go(spot.panel, None, **spot.cursors)
        self._arrived = self._doings()


def _with_tree(analysis: Analysis, rules: str, progress: Progress) -> Analysis:
    return replace(analysis, grown=parse_tree(rules, analysis.table, analysis.settings)).prepared()
