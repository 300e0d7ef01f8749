"""The keys that edit a study's rows, for the Splits panel and the lesson alike."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

import numpy as np

from gini_tui.core.analysis import Analysis
from gini_tui.core.classes import free_name, sorted_names
from gini_tui.core.errors import InputError
from gini_tui.core.numbers import is_number
from gini_tui.core.table.ranks import MISSING
from gini_tui.data.options import Options
from gini_tui.data.typed.bag import spelled
from gini_tui.data.typed.rows import is_one_cell, split_row, typed_cell
from gini_tui.tui.keys import Key, clamped
from gini_tui.tui.prompt import Prompt

if TYPE_CHECKING:
    from gini_tui.tui.desk import Desk


class ColumnEditor:
    """`cursor` is a place among the sorted rows. `moved` is told when an edit has moved it."""

    def __init__(
        self,
        desk: Desk,
        get: Callable[[], Analysis],
        put: Callable[[str, Analysis], object],
        options: Callable[[], Options],
        moved: Callable[[], object],
    ) -> None:
        self.desk, self._get, self._put, self._options, self._moved = desk, get, put, options, moved
        self._cursor = 0
        self._round: tuple[int, set[str]] = -1, set()

    @property
    def cursor(self) -> int:
        return clamped(self._cursor, self._get().bag.size)

    def select(self, place: int) -> None:
        self._cursor = clamped(place, self._get().bag.size)

    def add_key(self) -> Key:
        return Key("a", self.add, "add rows: type 60 N and enter, as often as you like", "add")

    def row_keys(self) -> list[Key]:
        has_rows = bool(self._get().bag.size)
        return [
            Key("enter", self.edit, "edit the row: a digit, - or . starts a new value", ("edit" if has_rows else "")),
            self.add_key(),
            Key("d delete", self._delete, "delete the row", ("delete" if has_rows else "")),
            Key("space", self._next_label, "give the row the next label", ("label" if has_rows else "")),
        ]

    def add(self, first: str = "") -> None:
        def submit(text: str) -> None:
            self._change("adding a row", len(self._get().table.deleted), self._cells(*split_row(text)))

        self.desk.prompt = Prompt("Add a row", submit, first, "a value and a label, like 60 N", stays=True)

    def edit(self, first: str = "") -> None:
        analysis = self._get()
        if not analysis.bag.size:
            return self.add(first)
        row, table = self._row(), analysis.table
        column, label = table.columns[analysis.feature], table.columns[table.label]
        now = " ".join(spelled(each.text(int(each.ranks[row]))) for each in (column, label))

        def submit(text: str) -> None:
            if not is_one_cell(text) and not is_number(column.unit.off(text)):
                cells = self._cells(*split_row(text))
            elif (
                column.is_numeric
                and not is_number(text.strip())
                and text.strip().casefold() in (kind.name.casefold() for kind in table.known)
            ):
                cells = self._cells(None, text)
            else:
                cells = self._cells(text, None)
            self._change("editing a row", row, cells)

        self.desk.prompt = Prompt(
            "Edit the row", submit, first or now, "a value, or a value and a label", not first, arrows_submit=True
        )
        return None

    def clear(self) -> None:
        analysis = self._get()
        self._row()
        self._put("deleting all rows", analysis.but(table=analysis.table.without(analysis.rows)))
        self.desk.say("Deleted all rows. Press a to add your own, or u to undo.")

    def _row(self) -> int:
        if not self._get().bag.size:
            raise InputError("There are no rows. Press a to add one.")
        return int(self._get().sorted_rows[self.cursor])

    def _cells(self, value: str | None, label: str | None) -> dict[int, str | None]:
        analysis = self._get()
        typed = {analysis.feature: value, analysis.table.label: label}
        return {
            place: typed_cell(text, analysis.table.columns[place], self._options())
            for place, text in typed.items()
            if text is not None
        }

    def _change(self, what: str, row: int, cells: Mapping[int, str | None]) -> None:
        analysis = self._get().but(table=self._get().table.with_cells(row, cells))
        self._put(what, analysis)
        places = np.flatnonzero(analysis.sorted_rows == row)
        if len(places):
            self.select(int(places[0]))
        elif analysis.table.columns[analysis.table.label].ranks[row] == MISSING:
            self.desk.say("That label means missing, so the row is left out.")
        else:
            self.desk.say("That row now belongs to another node, so it is not shown here.")
        self._moved()

    def _delete(self) -> None:
        self._put("deleting a row", self._get().but(table=self._get().table.without(self._row())))
        self._moved()

    def _next_label(self) -> None:
        row, table = self._row(), self._get().table
        now = table.known[int(table.columns[table.label].ranks[row])]
        # A class stays in the round while this row passes through the others, even if that empties it.
        earlier = self._round[1] & {kind.name for kind in table.known} if self._round[0] == row else set()
        self._round = row, earlier | {kind.name for kind in table.bag.classes}
        names = sorted_names(self._round[1])
        if len(names) == 1:
            names.append(
                ("1" if now.name == "0" else "0")
                if all(is_number(kind.name) for kind in table.known)
                else free_name([now])
            )
        self._change("changing a label", row, {table.label: names[(names.index(now.name) + 1) % len(names)]})
