"""What the Splits and Tree panels have in common."""

from __future__ import annotations

from typing import ClassVar

from textual.binding import Binding, BindingType

from gini_tui.tui.panels.panel import Panel
from gini_tui.tui.tasks import analysing


class TablePanel(Panel):
    """A panel that shows the table, with the keys for how it is analysed."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("m", "measure", "measure by Gini, entropy or error"),
        Binding("M", "multiway", "split text with one branch for each value, or in two"),
        Binding("H", "hide", "hide the scores until you have made a prediction"),
        Binding("k", "min_leaf", "set the fewest rows that a leaf may keep"),
        Binding("L", "label", "choose another label"),
        Binding("i", "notes", "how the data was read"),
    ]

    def action_measure(self) -> None:
        self.workspace.next_measure()

    def action_multiway(self) -> None:
        self.workspace.switch_multiway()
        how = "has one branch for each value" if self.workspace.state.multiway else "is cut in two"
        self.dialogue.say(f"A text feature now {how}. Cuts that are in the tree stay.")

    def action_hide(self) -> None:
        workspace, analysis = self.workspace, self.workspace.analysis
        workspace.covers.switch()
        if workspace.covers.are_on and len(analysis.table.features) > 1:
            workspace.amend(analysis=analysis.showing(analysis.table.features[0]))  # The best would give it away.

    def action_min_leaf(self) -> None:
        self.dialogue.start(analysing.ask_min_leaf(self.dialogue))

    def action_label(self) -> None:
        self.dialogue.start(analysing.ask_label(self.dialogue))

    def action_notes(self) -> None:
        self.dialogue.start(analysing.show_notes(self.dialogue))
