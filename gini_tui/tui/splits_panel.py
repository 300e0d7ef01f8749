"""The Splits panel: a sorted column, its candidate cuts, and the working of one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gini_tui.core.errors import InputError
from gini_tui.core.search.thresholds import Thresholds
from gini_tui.draw.figures import best_word, legend
from gini_tui.draw.layout import beside, box, indented, listed_row, position, rule, stacked, window
from gini_tui.draw.rules import breadcrumb, condition, rows_line, rule_text
from gini_tui.draw.splits.candidate_table import candidate_table, score_places
from gini_tui.draw.splits.column import column_rows, cut_line
from gini_tui.draw.splits.score_curve import score_curve
from gini_tui.draw.splits.working import bags_of, caveat, sums, three_bags, why_no_cut
from gini_tui.draw.text import Line, bold, clip, dim, gap, line, short, span, styled, wrap
from gini_tui.tui import choices
from gini_tui.tui.bag_panel import BorrowedBag
from gini_tui.tui.column_editor import ColumnEditor
from gini_tui.tui.keys import Key, clamped, moving
from gini_tui.tui.panel import Panel

if TYPE_CHECKING:
    from gini_tui.core.split import Cut
    from gini_tui.export.report import ReportTable
    from gini_tui.tui.desk import Desk

_COPIED_ROWS = 1000


class SplitsPanel(Panel):
    """The two cursors follow each other: the selected cut is the one under the selected row."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.editor = ColumnEditor(
            desk, lambda: desk.analysis, desk.commit_cells, lambda: desk.state.source.options, self._follow_row
        )
        self.in_table = False
        self.picked = 0
        self._place = self._row_top = self._cut_top = 0
        self._pages = 10, 10
        self._working_height = 0
        self._measured: tuple[object, ...] = ()
        self._showing: tuple[object, ...] = (None,)

    @property
    def place(self) -> int:
        return clamped(self._place, len(self.desk.analysis.candidates))

    def bindings(self) -> list[Key]:
        self._settle()
        desk, analysis = self.desk, self.desk.analysis
        has_cuts, is_wide = bool(len(analysis.candidates)), len(analysis.table.columns) > 2
        best = best_word(analysis.candidates.is_proved)
        edit, add, delete, relabel = self.editor.row_keys()
        if self.in_table:
            moves = moving(lambda step: self._select_cut(self.place + step), self._pages[1], "the cuts")
            here = [
                Key("enter", self._take, "split the tree at this cut", ("split" if has_cuts else "")),
                add._replace(label="" if is_wide else "add"),
            ]
            relabel = Key(
                "space d delete", lambda: desk.say("That key changes a row. Press tab to move to the column.")
            )
        else:
            moves = moving(lambda step: self._select_row(self.editor.cursor + step), self._pages[0], "the rows")
            here = [edit, add, delete]
        return [
            *(
                [Key("escape t", lambda: choices.back_to_tree(desk), "go back to the tree", "tree")]
                if analysis.path
                else []
            ),
            Key(
                "f",
                lambda: choices.rank_features(desk),
                "rank the features, and choose one",
                ("features" if is_wide else ""),
            ),
            *moves,
            *here,
            Key(
                "tab shift+tab",
                self._switch,
                "switch between the column and the table",
                "column" if self.in_table else "table",
            ),
            Key(
                "*",
                self._to_smallest,
                "jump to the smallest score, or the next that ties",
                best * has_cuts,
            ),
            relabel,
            Key("left", lambda: self._pick(-1), "pick the parent, the left or the right bag", shown="← →"),
            Key("right", lambda: self._pick(1)),
            Key("o", self._open, "open the picked bag in the Bag panel"),
            Key("D", self.editor.clear, "delete all rows, to type a new column"),
            desk.measure_key(),
            *choices.study_keys(desk),
        ]

    def start_typing(self, char: str) -> None:
        if char in "0123456789-.":
            self.in_table = False
            self.editor.edit(char)

    def click(self, name: str, place: int) -> None:
        self.aim(name)
        if name == "row":
            self._select_row(place)
        elif name == "cut":
            self._select_cut(place)
        elif name == "bag":
            self._open() if place == self.picked else self._pick(place - self.picked)

    def aim(self, name: str) -> None:
        self.in_table = {"row": False, "cut": True}.get(name, self.in_table)

    def grid(self) -> ReportTable | None:
        from gini_tui.export.splits import candidates_table

        analysis = self.desk.analysis
        return candidates_table(analysis, window(self.place, -9, len(analysis.candidates), _COPIED_ROWS))

    def draw(self, cells: int, height: int, focused: bool) -> list[Line]:
        self._settle()
        analysis = self.desk.analysis
        crumb = (
            [clip(line(" ", rows_line(breadcrumb(analysis.tree, analysis.node, cells - 8))), cells)]
            if analysis.path
            else []
        )
        height -= len(crumb)
        left = min(14 + max(cells - 80, 0) // 3, 32) + 4 * (not analysis.candidates.column.is_numeric)
        return crumb + beside(self._column(left, height, focused), self._candidates(cells - left, height, focused))

    # Moving

    def _settle(self) -> None:
        """Other data, another feature or another node starts at its smallest cut."""
        state, analysis = self.desk.state, self.desk.analysis
        showing = (
            state.source,
            analysis.feature,
            analysis.path,
            analysis.table.label,
            analysis.candidates.column.is_numeric,
        )
        if showing != self._showing:
            self.in_table = len(analysis.table.columns) > 2 or bool(analysis.path) or not state.source.typed
            self._showing = showing
            self.editor.select(0)
            self._select_cut(analysis.candidates.best_index or 0)

    def _cut(self) -> Cut:
        found = self.desk.analysis.candidates
        if not len(found):
            raise InputError(why_no_cut(found))
        return found[self.place]

    def _select_row(self, place: int) -> None:
        self.editor.select(place)
        self._follow_row()

    def _follow_row(self) -> None:
        if isinstance(found := self.desk.analysis.candidates, Thresholds):
            self._place = found.after(self.editor.cursor)

    def _select_cut(self, place: int) -> None:
        found = self.desk.analysis.candidates
        self._place = clamped(place, len(found))
        if isinstance(found, Thresholds) and len(found):
            self.editor.select(int(found.ends[self._place]))

    def _switch(self) -> None:
        self.in_table = not self.in_table

    def _pick(self, step: int) -> None:
        self.picked = (self.picked + step) % 3

    def _to_smallest(self) -> None:
        found = self.desk.analysis.candidates
        if found.best_index is None:
            raise InputError(why_no_cut(found))
        after = int(found.smallest.searchsorted(self.place, "right")) % len(found.smallest)
        self._select_cut(int(found.smallest[after]) if found.is_smallest(self.place) else found.best_index)

    def _open(self) -> None:
        cut, analysis = self._cut(), self.desk.analysis
        rows = breadcrumb(analysis.tree, analysis.node, 40)
        if self.picked:
            rows += " › " + rule_text(analysis.candidates.column.name, cut, "left" if self.picked == 1 else "right", 36)
        self.desk.go("bag", BorrowedBag(bags_of(cut)[self.picked], rows, "splits"))

    def _take(self) -> None:
        choices.split_at(self.desk, self.desk.analysis.node, self._cut())

    # Drawing

    def _column(self, cells: int, height: int, focused: bool) -> list[Line]:
        analysis, cursor = self.desk.analysis, self.editor.cursor
        found = analysis.candidates
        cut = found[self.place] if len(found) else None
        end = int(found.ends[self.place]) if cut and isinstance(found, Thresholds) else -1
        room = height - 3 - (end >= 0)
        # One row past the cursor stays in view, to show what lies beyond the cut.
        shown = window(
            cursor,
            window(min(cursor + 1, analysis.bag.size - 1), self._row_top, analysis.bag.size, room).start,
            analysis.bag.size,
            room,
        )
        self._row_top, self._pages = shown.start, (room, self._pages[1])
        header, *rows = column_rows(
            analysis.table, analysis.feature, analysis.sorted_rows[shown.start : shown.stop].tolist(), cells - 3, cut
        )
        lines = [[gap(1), *header]]
        for place, row in zip(shown, rows, strict=True):
            lines.append(listed_row(row, cells - 2, ("row", place), place == cursor, focused and not self.in_table))
            if cut and place == end:
                lines.append(styled(cut_line(cut, cells - 2), action=("row", place)))
        return box(
            "Column", lines, cells, height, foot=(f"row {cursor + 1:,}" if len(shown) < analysis.bag.size else "")
        )

    def _candidates(self, cells: int, height: int, focused: bool) -> list[Line]:
        analysis = self.desk.analysis
        found, name = analysis.candidates, short(analysis.candidates.column.name, cells - 40)
        title = f"Thresholds: left is {name} ≤ t" if found.column.is_numeric else f"Groupings of {name}"
        if not len(found):
            return box(
                title,
                indented(
                    [
                        [],
                        *wrap(why_no_cut(found), cells - 4),
                        [],
                        line(dim("Press a to add rows, or e for an example.")),
                    ]
                ),
                cells,
                height,
            )
        working = self._working(cells - 3, height)
        room = height - len(working) - 5
        curve: list[Line] = []
        if isinstance(found, Thresholds) and found.midpoints > max(room, 2) and room >= 6:
            curve = score_curve(found, self.place, cells - 3, min(max(room * 2 // 5, 3 + (room > 6)), 12))
        shown = window(self.place, self._cut_top, len(found), room - len(curve))
        self._cut_top, self._pages = shown.start, (self._pages[0], len(shown))
        header, rows = candidate_table(found, shown, cells - 3, analysis.compared)
        rows = [
            listed_row(row, cells - 2, ("cut", place), place == self.place, focused and self.in_table)
            for place, row in zip(shown, rows, strict=True)
        ]
        table = box(title, [*indented(header), *rows, *curve], cells, room + 4, position(shown, len(found)))
        cut = found[self.place]
        what = f"{name} {condition(cut, room=cells - 20 - len(name))}"
        lines = stacked(
            table,
            f"Working for {what}",
            indented(working),
            len(working) + 1,
            line(bold("← →"), dim(" pick  "), span("o", "bold", ("key o", 0)), dim(" open")),
        )
        return [*lines[:-1], rule("", cells, "└┘", clip(legend(found.bag, analysis.table.label_name), cells - 6))]

    def _working(self, cells: int, height: int) -> list[Line]:
        """The squares shrink, and then go, before any number does."""
        found = self.desk.analysis.candidates
        cut, places, most = found[self.place], score_places(found), height - 8
        is_cramped = len(found) > height - 13 and height < 28
        words = sums(cut, cells, places, 4 if is_cramped else 6) + caveat(found, cells, is_cramped)
        side = 0 if cells < 58 else max(min((height - 14) // 3, (cells // 3 - 20) // 2), 4)
        side -= side % 2
        bags = three_bags(cut, cells, side, self.picked)
        airy: list[Line] = [[]] if height > 28 else []
        lines = [*bags[: max(most - len(words), 4)], *airy, *words][:most]
        # The height follows the table, not the cursor, so that the rows above hold still.
        self._working_height = max(len(lines), self._working_height if self._measured == (found, cells, height) else 0)
        self._measured = found, cells, height
        return lines + [[]] * (self._working_height - len(lines))
