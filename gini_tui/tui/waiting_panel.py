"""What stands in for the Tree panel while a large tree is worked out again after a change."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gini_tui.draw.layout import box, centred
from gini_tui.draw.text import Line, line
from gini_tui.tui.job import Job
from gini_tui.tui.keys import Key
from gini_tui.tui.panel import Panel

if TYPE_CHECKING:
    from gini_tui.core.analysis import Analysis
    from gini_tui.tui.desk import Desk


class WaitingPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._analysis: Analysis | None = None
        self._job: Job | None = None

    def is_needed(self, analysis: Analysis) -> bool:
        """Start the work if that is due, and tell whether it is still going on."""
        if analysis is not self._analysis and analysis.is_tree_stale:
            self._analysis, self._job = (
                analysis,
                Job("", lambda progress: analysis.tree, lambda tree: None, self.desk.host.wake, False),
            )
        return analysis is self._analysis and bool(self._job and not self._job.is_over)

    def bindings(self) -> list[Key]:
        return []

    def click(self, name: str, place: int) -> None:
        """There is nothing here to click."""

    def draw(self, cells: int, height: int, focused: bool) -> list[Line]:
        return box("Tree", centred([line("Working the tree out again…")], cells - 2, height - 2), cells, height)
