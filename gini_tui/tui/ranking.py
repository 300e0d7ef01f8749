"""The feature ranking: choose a feature to open its candidate table."""

from __future__ import annotations

from collections.abc import Callable

from gini_tui.core.analysis import Analysis
from gini_tui.draw.layout import box, indented, listed_row, position, window
from gini_tui.draw.rules import breadcrumb, rows_line
from gini_tui.draw.splits.ranking import ranking_table
from gini_tui.draw.text import Line, clip, dim, gap, line, short
from gini_tui.export.report import ReportTable
from gini_tui.export.splits import features_table, summary
from gini_tui.tui.dialogs import Dialog
from gini_tui.tui.keys import Key, clamped, moving


class Ranking(Dialog):
    """The ranked features, and under them the columns that were set aside."""

    def __init__(
        self,
        analysis: Analysis,
        choose: Callable[[int], object],
        copy: Callable[[ReportTable], object],
        switch: Callable[[int], object],
        cursor: int,
    ) -> None:
        self._switch = switch
        self.analysis, self._choose, self._copy = analysis, choose, copy
        aside = [place for place, column in enumerate(analysis.table.columns) if column.aside]
        self.columns = [each.column for each in analysis.ranking] + aside
        self.cursor = self.columns.index(cursor)
        self._top, self._page = 0, 10

    def bindings(self, close: Callable[[], None]) -> list[Key]:
        return [
            *moving(self._move, self._page, "the features", "move"),
            Key("enter", lambda: self.click(self.cursor, close), label="open its cuts"),
            Key("*", lambda: self._move(-self.cursor), label="first"),
            Key("space", lambda: self._switch(self.columns[self.cursor]), label="off/on"),
            Key("c", lambda: self._copy(features_table(self.analysis)), label="copy"),
            Key("escape f", close, label="back"),
        ]

    def click(self, place: int, close: Callable[[], None]) -> None:
        close()
        self._choose(self.columns[place])

    def draw(self, cells: int, height: int) -> list[Line]:
        analysis, cells = self.analysis, min(cells, 130)
        ranked = analysis.ranking
        rows_are = rows_line(breadcrumb(analysis.tree, analysis.node, cells - 10))
        intro = [rows_are, clip(dim(summary(analysis)), cells - 4), []]
        shown = window(self.cursor, self._top, len(self.columns), height - 3 - len(intro))
        self._top, self._page = shown.start, len(shown)
        header, *rows = ranking_table(ranked, ranked[shown.start : shown.stop], analysis.settings.measure, cells - 4)
        for place in shown[len(rows) :]:
            column = analysis.table.columns[self.columns[place]]
            rows.append(line("-  ", short(column.name, 24), dim(f"  set aside: {column.aside}")))
        rows = [
            listed_row(row, cells - 2, ("dialog", place), place == self.cursor)
            for place, row in zip(shown, rows, strict=True)
        ]
        title = f"Each feature's best cut, for {analysis.table.label_name}"
        lines = [*indented(intro), [gap(1), *header], *rows]
        return box(title, lines, cells, len(lines) + 2, foot=position(shown, len(self.columns)), style="bold")

    def _move(self, step: int) -> None:
        self.cursor = clamped(self.cursor + step, len(self.columns))
