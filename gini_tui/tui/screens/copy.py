"""The page that shows a copied table plainly, for a terminal that ignores the clipboard."""

from __future__ import annotations

from textual.app import ComposeResult

from gini_tui.core.wording import counted
from gini_tui.draw.layout import folded_columns
from gini_tui.draw.text import Line, bold, clip
from gini_tui.export.report import ReportTable
from gini_tui.tui.screens.dialog import Page
from gini_tui.tui.terminal.base_app import TerminalApp
from gini_tui.tui.widgets.key_bar import KeyBar


class CopyPage(Page):
    """A page with the whole screen and no frame, which leaves the mouse to the terminal."""

    def __init__(self, table: ReportTable) -> None:
        title = f"Copied {counted(len(table.rows), 'row')}. If your terminal ignored that, select them with the mouse."
        super().__init__(title, lambda width: folded_columns([table.header, *table.rows], width))

    def compose(self) -> ComposeResult:
        self._lines = self._draw(self.app.size.width - 1)
        yield self.rows
        yield KeyBar(self.footer)

    def on_screen_resume(self) -> None:
        self._lend_mouse(True)

    def on_unmount(self) -> None:
        self._lend_mouse(False)

    def _lend_mouse(self, to_terminal: bool) -> None:
        if isinstance(self.app, TerminalApp) and self.app.is_running:
            self.app.lend_mouse(to_terminal)

    def _draw_rows(self, shown: range, width: int, height: int) -> list[Line]:
        return [clip(bold(self._title), width), *self._lines[shown.start : shown.stop]]
