"""The feature ranking: choose a feature to open its candidate table."""

from __future__ import annotations

from typing import ClassVar, Literal, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from gini_tui.core.analysis import Analysis
from gini_tui.draw.layout import clamped, heading, indented, listed_row
from gini_tui.draw.rules import breadcrumb, rows_line
from gini_tui.draw.splits.ranking import ranking_table
from gini_tui.draw.text import Line, clip, dim, gap, line, short, span
from gini_tui.export.splits import summary
from gini_tui.tui.screens.dialog import Dialog
from gini_tui.tui.widgets.key_bar import Footer, KeyBar
from gini_tui.tui.widgets.picture import Picture
from gini_tui.tui.widgets.row_list import RowList

_HEADING = 5
Wish = Literal["open", "switch", "copy"]


class Picked(NamedTuple):
    """What the user wants done, and the column under the cursor."""

    wish: Wish
    column: int


class Ranking(Dialog[Picked]):
    """The ranked features, and under them the columns that were set aside."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open"),
        Binding("space", "switch"),
        Binding("asterisk", "first"),
        Binding("c", "copy"),
        Binding("f", "back"),
    ]

    def __init__(self, analysis: Analysis, column: int, remark: str = "") -> None:
        super().__init__()
        self._analysis, self._remark = analysis, remark
        aside = [index for index, each in enumerate(analysis.table.columns) if each.aside]
        self._columns = [each.column for each in analysis.ranking] + aside
        self._cursor = self._columns.index(column)
        self._rows = RowList(self._draw, heading=lambda height: _HEADING)

    def compose(self) -> ComposeResult:
        width, height = self.app.size
        with self.box(min(width - 2, 130), min(_HEADING + len(self._columns), height - 4)):
            yield self._rows
        yield KeyBar(self.footer)

    def on_mount(self) -> None:
        self._select(self._cursor)

    def footer(self) -> Footer:
        return {
            "move": "move",
            "open": "open its cuts",
            "switch": "off/on",
            "first": "first",
            "copy": "copy",
            "back": "back",
        }

    def on_row_list_moved(self, event: RowList.Moved) -> None:
        self._select(self._cursor + event.step)

    def on_picture_clicked(self, event: Picture.Clicked) -> None:
        self._cursor = event.index
        self._answer("open")

    def action_open(self) -> None:
        self._answer("open")

    def action_switch(self) -> None:
        self._answer("switch")

    def action_copy(self) -> None:
        self._answer("copy")

    def action_first(self) -> None:
        self._select(0)

    def _answer(self, wish: Wish) -> None:
        self.answer(Picked(wish, self._columns[self._cursor]))

    def _select(self, index: int) -> None:
        self._cursor = clamped(index, len(self._columns))
        self._rows.show(len(self._columns), range(self._cursor, self._cursor + 1))

    def _draw(self, shown: range, width: int, height: int) -> list[Line]:
        analysis, ranked = self._analysis, self._analysis.ranking
        intro = [
            rows_line(breadcrumb(analysis.table, analysis.steps, width - 8)),
            clip(dim(summary(analysis)), width - 1),
            line(span(self._remark, "accent bold")),
        ]
        header, *rows = ranking_table(ranked, ranked[shown.start : shown.stop], analysis.settings.measure, width - 1)
        for index in shown[len(rows) :]:
            column = analysis.table.columns[self._columns[index]]
            rows.append(line("-  ", short(column.name, 24), dim(f"  set aside: {column.aside}")))
        return [
            heading(f"Each feature's best cut, for {analysis.table.label_name}", width),
            *indented(intro),
            [gap(1), *header],
            *(
                listed_row(row, width, ("row", index), index == self._cursor)
                for index, row in zip(shown, rows, strict=True)
            ),
        ]
