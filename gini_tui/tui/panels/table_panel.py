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
        Binding("k", "min_leaf", "set the fewest rows that a leaf may keep"),
        Binding("L", "label", "choose another label"),
        Binding("i", "notes", "how the data was read"),
    ]

    def action_measure(self) -> None:
        self.workspace.next_measure()

    def action_min_leaf(self) -> None:
        self.dialogue.start(analysing.ask_min_leaf(self.dialogue))

    def action_label(self) -> None:
        self.dialogue.start(analysing.ask_label(self.dialogue))

    def action_notes(self) -> None:
        self.dialogue.start(analysing.show_notes(self.dialogue))
