"""The Bag panel: class counts, the outcome square and the impurity."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widget import Widget

from gini_tui.core.bag import Bag
from gini_tui.core.errors import InputError
from gini_tui.draw.bag import cards
from gini_tui.draw.bag.square import SquareView
from gini_tui.draw.bag.sums import VIEWS
from gini_tui.draw.rules import rows_line
from gini_tui.draw.text import Line
from gini_tui.tui.panels.bag_editor import BagEditor
from gini_tui.tui.panels.panel import Panel
from gini_tui.tui.screens.splitter import Splitter
from gini_tui.tui.tasks.dialogue import Borrow, BorrowedBag, Dialogue, GoTo
from gini_tui.tui.widgets.key_bar import Footer
from gini_tui.tui.widgets.picture import Picture
from gini_tui.tui.widgets.row_list import RowList

if TYPE_CHECKING:
    from gini_tui.export.report import ReportTable
    from gini_tui.teach.class_questions import Recipe


class BagPanel(Panel):
    """The user's own bag, or one that is borrowed from a cut or a node."""

    NAME = "bag"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "end_game", "end the game"),
        Binding("escape", "back", "go back to where this bag came from"),
        Binding("v", "next_view", "view the square another way: four readings of G"),
        Binding("/", "split", "split the bag in two by hand, and compare splits"),
        Binding("m", "measure", "measure by Gini, entropy or error"),
    ]

    def __init__(self, dialogue: Dialogue) -> None:
        super().__init__(dialogue)
        self._borrow: Borrow | None = None
        self.view = SquareView.BOTH
        self._class_list = RowList(self._draw_classes, heading=lambda height: 1)
        self.editor = BagEditor(self._class_list, dialogue, self._bag, self._put)

    @property
    def borrowed(self) -> BorrowedBag | None:
        return self._borrow() if self._borrow else None

    def compose(self) -> ComposeResult:
        with Vertical(id="bag-words"):
            with Vertical(id="bag-itself"):
                yield self.editor
                yield Picture(lambda *size: cards.balls_card(self._scene(), *size))
            yield Picture(lambda *size: cards.impurity_card(self._scene(), *size), id="impurity")
        yield Picture(lambda *size: cards.square_card(self._scene(), *size))

    def arrive(self, request: GoTo) -> None:
        self._borrow = request.borrow
        if self.NAME in request.cursors:
            self.view, kind = request.cursors[self.NAME]
            self.editor.select(kind)

    def cursors(self) -> tuple[SquareView, int]:
        return self.view, self.editor.cursor

    def question(self) -> Recipe:
        from gini_tui.teach import class_questions

        return class_questions.on_bag(self.editor.bag, self.workspace.state.measure, self.view, self.editor.cursor)

    def follow_state(self) -> None:
        classes, cursor = len(self.editor.bag.counts), self.editor.cursor
        self.editor.styles.height = classes + 1
        self._class_list.show(classes, range(cursor, cursor + 1))

    def keyboard_widget(self) -> Widget:
        return self._class_list

    def footer(self) -> Footer:
        return {
            "end_game": "end game",
            "back": "back",
            "nudge": "count",
            "add": "add",
            "delete": "delete" if len(self.editor.bag.counts) > 2 else "",
            "next_view": "view",
            "play": "play",
            "split": "" if self.editor.game else "split",
            "play_many": "×1,000" if self.editor.game else "",
        }

    def remark(self) -> Line:
        return rows_line(self.borrowed.rows) if self.borrowed else []

    def table_to_copy(self) -> ReportTable | None:
        from gini_tui.export.bag import bag_table

        return bag_table(self.editor.bag) if self.editor.bag.size else None

    def on_row_list_moved(self) -> None:
        self.come_forward()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool({"end_game": self.editor.game, "back": self.borrowed}.get(action, True))

    def action_end_game(self) -> None:
        self.editor.end_game()

    def action_back(self) -> None:
        assert self.borrowed
        self.dialogue.go(self.borrowed.back)

    def action_next_view(self) -> None:
        views = list(VIEWS)
        self.view = views[(views.index(self.view) + 1) % len(views)]
        self.editor.end_game()

    def action_split(self) -> None:
        if self.editor.bag.size < 2:
            raise InputError("A split needs two balls. Add one with +.")
        self.dialogue.start(self.dialogue.show(Splitter(self.editor.bag, self.workspace.state.measure)))

    def action_measure(self) -> None:
        self.workspace.next_measure()

    def action_click_class(self, kind: int) -> None:
        self.editor.select(kind)

    def action_click_ball(self, kind: int) -> None:
        """A click on a ball takes it out."""
        self.editor.select(kind)
        self.editor.action_nudge(-1)

    def action_click_more(self, kind: int) -> None:
        self.editor.select(kind)
        self.editor.action_nudge(1)

    def _bag(self) -> Bag:
        return self.borrowed.bag if self.borrowed else self.workspace.state.bag

    def _put(self, what: str, bag: Bag) -> None:
        self.workspace.commit(what, bag=bag)
        if self.borrowed:
            self._borrow = None
            self.dialogue.say("This is now your own bag, and u brings back the last. The rows are unchanged.")

    def _scene(self) -> cards.BagScene:
        editor, rows = self.editor, self.borrowed.rows if self.borrowed else ""
        return cards.BagScene(editor.bag, editor.cursor, self.view, self.workspace.state.measure, editor.game, rows)

    def _draw_classes(self, shown: range, width: int, height: int) -> list[Line]:
        return cards.classes_card(self._scene(), shown, width, self.is_in_front)
