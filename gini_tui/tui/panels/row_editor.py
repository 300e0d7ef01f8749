"""The keys that edit a table's rows, for the Splits panel and the lesson alike."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar

import numpy as np
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widget import Widget

from gini_tui.core.analysis import Analysis
from gini_tui.core.classes import free_name, sorted_names
from gini_tui.core.errors import InputError
from gini_tui.core.numbers import is_number
from gini_tui.core.table.ranks import MISSING
from gini_tui.core.wording import quoted
from gini_tui.data.options import Options
from gini_tui.data.typed.bag import spelled
from gini_tui.data.typed.entries import entry_rows, has_header, is_one_cell, split_row, typed_cell
from gini_tui.draw.layout import clamped
from gini_tui.tui.tasks.dialogue import Dialogue
from gini_tui.tui.widgets.entry import Prompt
from gini_tui.tui.widgets.key_bar import typing
from gini_tui.tui.widgets.row_list import RowList

_MOST_ROWS_AT_ONCE = 200


class RowEditor(Widget):
    """A container for a list of sorted rows, with the cursor and the keys that edit them."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "edit", "edit the row: a digit, - or . starts a new value"),
        *typing("0123456789-.", "start_value"),
        Binding("a", "add", "add rows: type 60 N and enter, as often as you like"),
        Binding("d,delete", "delete", "delete the row"),
        Binding("space", "next_label", "give the row the next label"),
    ]

    class CursorMoved(Message):
        """The news that the cursor is on another row."""

    def __init__(
        self,
        rows: Widget,
        dialogue: Dialogue,
        get: Callable[[], Analysis],
        put: Callable[[str, Analysis], object],
        options: Callable[[], Options],
    ) -> None:
        super().__init__(rows)
        self._dialogue, self._get, self._put, self._options = dialogue, get, put, options
        self._cursor = 0
        self._round: tuple[int, set[str]] = -1, set()

    @property
    def cursor(self) -> int:
        """An index among the sorted rows."""
        return clamped(self._cursor, self._get().bag.size)

    def select(self, index: int) -> None:
        self._cursor = clamped(index, self._get().bag.size)

    def on_row_list_moved(self, event: RowList.Moved) -> None:
        self.select(self.cursor + event.step)
        self.post_message(self.CursorMoved())

    def action_add(self, first: str = "") -> None:
        prompt = Prompt("Add a row", first, "a value and a label, like 60 N", stays=True, pasted=self._pasted)
        self._dialogue.start(self._dialogue.ask(prompt, lambda text: self._add(entry_rows(text))))

    def action_edit(self) -> None:
        self.action_start_value("")

    def action_start_value(self, first: str) -> None:
        analysis = self._get()
        if not analysis.bag.size:
            self.action_add(first)
            return
        row, table = self._row(), analysis.table
        edited = table.columns[analysis.feature], table.columns[table.label]
        now = " ".join(spelled(column.text(int(column.ranks[row]))) for column in edited)
        prompt = Prompt("Edit the row", first or now, "a value, or a value and a label", not first, arrows_submit=True)
        self._dialogue.start(self._dialogue.ask(prompt, lambda text: self._edit(row, text)))

    def action_delete(self) -> None:
        self._put("deleting a row", self._get().with_table(self._get().table.without(self._row())))
        self.post_message(self.CursorMoved())

    def action_next_label(self) -> None:
        row, table = self._row(), self._get().table
        now = table.known[int(table.columns[table.label].ranks[row])]
        # A class stays in the round while this row passes through the others, even if that empties it.
        earlier = self._round[1] & {kind.name for kind in table.known} if self._round[0] == row else set()
        self._round = row, earlier | {kind.name for kind in table.bag.classes}
        names = sorted_names(self._round[1])
        if len(names) == 1:
            are_numbers = all(is_number(kind.name) for kind in table.known)
            names.append(("1" if now.name == "0" else "0") if are_numbers else free_name([now]))
        self._change("changing a label", row, {table.label: names[(names.index(now.name) + 1) % len(names)]})

    def _row(self) -> int:
        if not self._get().bag.size:
            raise InputError("There are no rows. Press a to add one.")
        return int(self._get().sorted_rows[self.cursor])

    def _pasted(self, lines: list[str]) -> bool:
        analysis = self._get()
        if has_header(lines, analysis.table, analysis.feature, self._options()):
            return False
        self._add([row for text in lines[: _MOST_ROWS_AT_ONCE + 1] for row in entry_rows(text)])
        return True

    def _add(self, rows: Sequence[str]) -> None:
        """Add all the rows as one edit, or none."""
        if len(rows) > _MOST_ROWS_AT_ONCE:
            raise InputError(f"Up to {_MOST_ROWS_AT_ONCE} rows can be added at once. Press esc, and paste a new table.")
        analysis = self._get()
        for text in rows:
            try:
                cells = self._cells(analysis, *split_row(text))
                analysis = analysis.with_table(analysis.table.with_cells(len(analysis.table.deleted), cells))
            except InputError as error:
                raise InputError(f"No row was added. In {quoted(text)}: {error}") if rows[1:] else error from None
        self._commit("adding rows" if rows[1:] else "adding a row", analysis, len(analysis.table.deleted) - 1)

    def _edit(self, row: int, text: str) -> None:
        analysis = self._get()
        column, classes = analysis.table.columns[analysis.feature], analysis.table.known
        if len(rows := entry_rows(text)) > 1:
            return self._add(rows)
        if is_number(column.unit.off(text.strip())):
            cells = self._cells(analysis, text, None)
        elif not is_one_cell(text):
            cells = self._cells(analysis, *split_row(text))
        elif column.is_numeric and text.strip().casefold() in (kind.name.casefold() for kind in classes):
            cells = self._cells(analysis, None, text)
        else:
            cells = self._cells(analysis, text, None)
        return self._change("editing a row", row, cells)

    def _cells(self, analysis: Analysis, value: str | None, label: str | None) -> dict[int, str | None]:
        typed, columns = {analysis.feature: value, analysis.table.label: label}, analysis.table.columns
        return {at: typed_cell(text, columns[at], self._options()) for at, text in typed.items() if text is not None}

    def _change(self, what: str, row: int, cells: Mapping[int, str | None]) -> None:
        self._commit(what, self._get().with_table(self._get().table.with_cells(row, cells)), row)

    def _commit(self, what: str, analysis: Analysis, row: int) -> None:
        """Make an edit, and follow the row that it was to."""
        self._put(what, analysis)
        if len(indexes := np.flatnonzero(analysis.sorted_rows == row)):
            self.select(int(indexes[0]))
        elif analysis.table.columns[analysis.table.label].ranks[row] == MISSING:
            self._dialogue.say("That label means missing, so the row is left out.")
        else:
            self._dialogue.say("That row now belongs to another node, so it is not shown here.")
        self.post_message(self.CursorMoved())
