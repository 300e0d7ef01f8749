"""The Splits panel: a sorted column, its candidate cuts, and the working of one."""

from __future__ import annotations

from collections.abc import Hashable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widget import Widget

from gini_tui.core.errors import InputError
from gini_tui.core.search.thresholds import Thresholds
from gini_tui.core.split import Cut
from gini_tui.core.wording import counted, quoted
from gini_tui.draw.figures import best_word
from gini_tui.draw.layout import clamped, window
from gini_tui.draw.rules import breadcrumb, rows_line, rule_text
from gini_tui.draw.splits import cards
from gini_tui.draw.splits.picture import cut_axis
from gini_tui.draw.splits.sides import bags_of
from gini_tui.draw.splits.working import caveat, remark, why_no_cut
from gini_tui.draw.text import Line, dim, line
from gini_tui.export.report import ReportTable
from gini_tui.export.splits import candidates_table
from gini_tui.teach import class_questions
from gini_tui.tui.panels.row_editor import RowEditor
from gini_tui.tui.panels.table_panel import TablePanel
from gini_tui.tui.screens.dialog import Choice, Menu
from gini_tui.tui.tasks import analysing
from gini_tui.tui.tasks.dialogue import BorrowedBag, Dialogue, GoTo
from gini_tui.tui.widgets.key_bar import Footer, typing
from gini_tui.tui.widgets.picture import Picture
from gini_tui.tui.widgets.row_list import RowList
from gini_tui.tui.widgets.slider import Slider

_COPIED_ROWS = 1000


class SplitsPanel(TablePanel):
    """Two lists whose cursors follow each other: the selected cut is the one under the selected row."""

    NAME = "splits"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,t", "to_tree", "go back to the tree"),
        Binding("f", "features", "rank the features, and choose one"),
        Binding("enter", "predict", "pick this cut, and see the scores", priority=True),
        Binding("enter", "split", "split the tree at this cut"),
        Binding("a", "add", "add rows: type 60 N and enter, as often as you like"),
        *typing("0123456789-.", "start_value"),
        Binding("space,d,delete", "wrong_list"),
        Binding("tab,shift+tab", "switch_list", "switch between the column and the table"),
        Binding("*", "smallest", "jump to the smallest score, or the next that ties"),
        Binding("left", "pick(-1)", "pick the parent, or one of its children"),
        Binding("right", "pick(1)", "pick the parent, or one of its children"),
        Binding("o", "open_bag", "open the picked bag in the Bag panel"),
        Binding("D", "clear", "delete all rows, to type a new column"),
        Binding("x", "switch_kind", "treat the column's numbers as categories, or back"),
        Binding("<", "order", "give a text feature an order, such as Small,Medium,Large"),
    ]

    def __init__(self, dialogue: Dialogue) -> None:
        super().__init__(dialogue)
        workspace = self.workspace
        self._rows = RowList(
            lambda shown, width, _: cards.column_card(self._scene(), shown, width), heading=lambda _: 2
        )
        self._cuts = RowList(
            lambda *given: cards.cuts_card(self._scene(), *given),
            heading=lambda height: cards.header_rows(len(workspace.analysis.candidates), height),
        )
        self.editor = RowEditor(
            self._rows,
            dialogue,
            lambda: workspace.analysis,
            workspace.commit_cells,
            lambda: workspace.state.source.options,
        )
        self.in_table = False
        self._picked = self._index = 0
        self._showing: tuple[object, ...] = ()

    @property
    def index(self) -> int:
        """The selected cut."""
        return clamped(self._index, len(self.workspace.analysis.candidates))

    @property
    def is_covered(self) -> bool:
        return self.workspace.covers.hide(self._scores) and len(self.workspace.analysis.candidates) > 0

    @property
    def _scores(self) -> Hashable:
        return self.workspace.scores_of(self.workspace.analysis, self.workspace.analysis.feature)

    def compose(self) -> ComposeResult:
        yield self.editor
        with Vertical():
            yield Slider(lambda *size: cards.picture_card(self._scene(), *size), fits=True)
            yield self._cuts
            yield Picture(lambda *size: cards.working_card(self._scene(), *size), fits=True)

    def arrive(self, request: GoTo) -> None:
        if self.NAME in request.cursors:
            self.follow_state()
            self._index, row, self.in_table = request.cursors[self.NAME]
            self.editor.select(row)

    def cursors(self) -> tuple[int, int, bool]:
        return self.index, self.editor.cursor, self.in_table

    def question(self) -> class_questions.Recipe:
        cut, candidates = self._cut(), self.workspace.analysis.candidates
        return class_questions.on_candidates(candidates, cut, self.is_covered)

    def follow_state(self) -> None:
        """Other data, another feature or another node starts at its smallest cut."""
        source, analysis = self.workspace.state.source, self.workspace.analysis
        column, is_hiding = analysis.candidates.column, self.workspace.covers.are_on
        kind = column.is_numeric, column.is_ordinal, analysis.settings.multiway
        showing = source, analysis.feature, analysis.path, analysis.table.label, kind, is_hiding
        if showing != self._showing:
            self._showing = showing
            self.in_table = len(analysis.table.columns) > 2 or bool(analysis.path) or not source.typed or is_hiding
            self.editor.select(0)
            self._picked = 0
            self._select_cut(0 if self.is_covered else analysis.candidates.best_index or 0)
        self.set_class(not analysis.candidates.column.is_numeric, "-of-text")
        self._rows.show(*cards.column_lines(self._scene()))
        self._cuts.show(len(analysis.candidates), range(self.index, self.index + 1))

    def keyboard_widget(self) -> Widget:
        return self._cuts if self.in_table else self._rows

    def footer(self) -> Footer:
        analysis = self.workspace.analysis
        has_rows, has_cuts, is_wide = analysis.bag.size, len(analysis.candidates), len(analysis.table.columns) > 2
        return {
            "to_tree": "tree",
            "move": "cut" if self.in_table and has_cuts else "",
            "features": "features" if is_wide else "",
            "multiway": ""
            if analysis.candidates.column.is_numeric
            else "in two"
            if analysis.settings.multiway
            else "multiway",
            "predict": "pick",
            "split": "split" if has_cuts else "",
            "edit": "edit" if has_rows else "",
            "add": "" if is_wide and self.in_table else "add",
            "delete": "delete" if has_rows else "",
            "switch_list": "column" if self.in_table else "table",
            "smallest": best_word(analysis.candidates.is_proved) if has_cuts else "",
            "next_label": "label" if has_rows else "",
            "measure": "measure",
        }

    def remark(self) -> Line:
        analysis = self.workspace.analysis
        if analysis.path:
            return rows_line(breadcrumb(analysis.table, analysis.steps, self.app.size.width - 8))
        if self.is_covered:
            return line(dim("The scores are hidden until you pick. H shows them all."))
        special = remark(analysis.candidates) if len(analysis.candidates) else ""
        return line(special or dim(caveat(analysis.candidates)))

    def table_to_copy(self) -> ReportTable:
        analysis = self.workspace.analysis
        if self.is_covered:
            raise InputError("The scores are hidden. Pick a cut with enter first.")
        self._cut()
        return candidates_table(analysis, window(self.index, -9, len(analysis.candidates), _COPIED_ROWS))

    def on_row_list_moved(self, event: RowList.Moved) -> None:
        self.come_forward()
        self.in_table = event.rows is self._cuts
        if self.in_table:
            self._select_cut(self.index + event.step)
            self.dialogue.redraw()

    def on_row_editor_cursor_moved(self) -> None:
        if isinstance(candidates := self.workspace.analysis.candidates, Thresholds):
            self._index = candidates.after(self.editor.cursor)
        self.dialogue.redraw()

    def on_slider_slid(self, event: Slider.Slid) -> None:
        candidates = self.workspace.analysis.candidates
        if isinstance(candidates, Thresholds) and len(candidates):
            self.in_table = True
            self._select_cut(cut_axis(candidates, event.width - 2).nearest_cut(event.x - 1))
            self.dialogue.redraw()

    def on_mouse_down(self) -> None:
        if self.screen.focused in (self._rows, self._cuts):
            self.in_table = self.screen.focused is self._cuts
            self.dialogue.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "predict":
            return self.is_covered and self.in_table
        return action != "to_tree" or bool(self.workspace.analysis.path)

    def action_to_tree(self) -> None:
        analysis = self.workspace.analysis
        self.workspace.amend(analysis=analysis.at(()))
        self.dialogue.go("tree", tree=(analysis.path, None))

    def action_features(self) -> None:
        self.dialogue.start(analysing.rank_features(self.dialogue))

    def action_split(self) -> None:
        self.dialogue.start(analysing.split_at(self.dialogue, self._cut()))

    def action_predict(self) -> None:
        candidates = self.workspace.analysis.candidates
        self.workspace.covers.lift(self._scores)
        if len(candidates) > 1:
            is_right = candidates.is_smallest(self.index)
            self.dialogue.say(
                "Right: no cut here scores less." if is_right else "Another cut scores less. * goes to it."
            )

    def action_order(self) -> None:
        self.dialogue.start(analysing.ask_order(self.dialogue))

    def action_add(self) -> None:
        self.editor.action_add()

    def action_start_value(self, first: str) -> None:
        self.in_table = False
        self.editor.action_start_value(first)

    def action_wrong_list(self) -> None:
        self.dialogue.say("That key changes a row. Press tab to move to the column.")

    def action_switch_list(self) -> None:
        self.in_table = not self.in_table

    def action_smallest(self) -> None:
        candidates = self.workspace.analysis.candidates
        if candidates.best_index is None:
            raise InputError(why_no_cut(candidates))
        self.workspace.covers.lift(self._scores)
        tied = candidates.smallest
        following = int(tied[int(tied.searchsorted(self.index, "right")) % len(tied)])
        self._select_cut(following if candidates.is_smallest(self.index) else candidates.best_index)

    def action_pick(self, step: int) -> None:
        self._picked = (self._picked + step) % len(bags_of(self._cut()))

    def action_open_bag(self) -> None:
        """Side by side, the keys stay here, and the bag follows the cut."""
        self._cut()
        self.dialogue.go(self.NAME if self.is_paired else "bag", self._picked_bag)

    def action_clear(self) -> None:
        if not self.workspace.analysis.bag.size:
            raise InputError("There are no rows. Press a to add one.")
        self.dialogue.start(self._clear())

    def action_switch_kind(self) -> None:
        analysis = self.workspace.analysis
        column = analysis.table.columns[analysis.feature]
        column = column.as_categories() if column.is_numeric else column.as_numbers()
        table = analysis.table.with_column(analysis.feature, column)
        self.workspace.commit("changing a column's kind", analysis=analysis.with_table(table))
        kind = "numbers" if column.is_numeric else "categories"
        self.dialogue.say(f"{quoted(column.name)} is now read as {kind}. Press x to switch back.")

    def action_click_row(self, index: int) -> None:
        self.in_table = False
        self.editor.select(index)
        self.on_row_editor_cursor_moved()

    def action_click_cut(self, index: int) -> None:
        self.in_table = True
        self._select_cut(index)

    def action_click_bag(self, index: int) -> None:
        if index == self._picked:
            self.action_open_bag()
        self._picked = index

    async def _clear(self) -> None:
        """It asks first, as d is this key while Caps Lock is on."""
        analysis = self.workspace.analysis
        choices = [Choice("No", "keep them", False, "n"), Choice("Yes", "to type a new column", True, "y")]
        intro = "To delete one row, press d without shift or Caps Lock."
        if await self.dialogue.choose(Menu(f"Delete all {counted(analysis.bag.size, 'row')}?", choices, [intro])):
            self.workspace.commit_cells("deleting all rows", analysis.with_table(analysis.table.without(analysis.rows)))
            self.dialogue.say("Deleted all rows. Press a to add your own, or u to undo.")

    def _cut(self) -> Cut:
        candidates = self.workspace.analysis.candidates
        if not len(candidates):
            raise InputError(why_no_cut(candidates))
        return candidates[self.index]

    def _picked_bag(self) -> BorrowedBag | None:
        analysis = self.workspace.analysis
        if not (cut := self._scene().cut):
            return None
        rows = breadcrumb(analysis.table, analysis.steps, 40)
        if picked := clamped(self._picked, len(bags_of(cut))):
            rows += f" › {rule_text(analysis.candidates.column.name, cut, picked - 1, 36)}"
        return BorrowedBag(bags_of(cut)[picked], rows, self.NAME)

    def _select_cut(self, index: int) -> None:
        candidates = self.workspace.analysis.candidates
        self._index = clamped(index, len(candidates))
        if isinstance(candidates, Thresholds) and len(candidates):
            self.editor.select(int(candidates.ends[self._index]))

    def _scene(self) -> cards.SplitsScene:
        keys = "" if not self.is_in_front else "cuts" if self.in_table else "rows"
        return cards.SplitsScene(
            self.workspace.analysis, self.editor.cursor, self.index, self._picked, keys, self.is_covered
        )
