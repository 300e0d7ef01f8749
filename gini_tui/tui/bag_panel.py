"""The Bag panel: class counts, the outcome square and the impurity."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from gini_tui.core.bag import Bag
from gini_tui.core.measures import GINI
from gini_tui.core.wording import counted
from gini_tui.draw.bag import sums as draw
from gini_tui.draw.bag.measure_curves import measure_curves
from gini_tui.draw.bag.square import Highlight, SquareView, square
from gini_tui.draw.layout import beside, box, centred, indented, listed_row, position, stacked, window
from gini_tui.draw.rules import rows_line
from gini_tui.draw.text import Line, bold, clip, gap, line, wrap
from gini_tui.tui.bag_editor import BagEditor
from gini_tui.tui.keys import Key
from gini_tui.tui.panel import Panel

if TYPE_CHECKING:
    from gini_tui.export.report import ReportTable
    from gini_tui.tui.desk import Desk


class BorrowedBag(NamedTuple):
    """A bag from a cut or a node, looked at in place of the user's own. `back` is the panel it came from."""

    bag: Bag
    rows: str
    back: str


class BagPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.editor = BagEditor(desk, lambda: desk.visit.bag if desk.visit else desk.state.bag, self._put)
        self.view = SquareView.BOTH
        self._top, self._page = 0, 5

    def bindings(self) -> list[Key]:
        visit, editor = self.desk.visit, self.editor
        back = (
            [Key("escape", lambda: self.desk.go(visit.back), "go back to where this bag came from", "back")]
            if visit
            else []
        )
        back = [Key("escape", editor.end_game, "end the game", "end game")] if editor.game else back
        view = Key("v", self._next_reading, "view the square another way: four readings of G", "view")
        return [
            *back,
            *editor.bindings(self._page),
            view,
            *editor.game_keys(),
            self.desk.measure_key()._replace(label=""),
        ]

    def start_typing(self, char: str) -> None:
        if char in "0123456789":
            self.editor.type_count(char)

    def click(self, name: str, place: int) -> None:
        self.editor.select(place)

    def grid(self) -> ReportTable | None:
        from gini_tui.export.bag import bag_table

        return bag_table(self.editor.bag) if self.editor.bag.size else None

    def draw(self, cells: int, height: int, focused: bool) -> list[Line]:
        visit = self.desk.visit
        crumb = [clip(line(" ", rows_line(visit.rows)), cells)] if visit else []
        height -= len(crumb)
        if height >= 34 and cells < 3 * height - 20 and cells < 110:
            left = cells // 2 - 2
            top = beside(
                self._classes(left, 16, focused),
                box(self._title(), self._impurity(cells - left - 4, 14), cells - left, 16),
            )
            return crumb + top + self._square(cells, height - 16)
        left = max(min(37 + (cells - 80) // 4, 60), cells * 9 // 20 if cells < 80 else 0)
        rows = max(min(len(self.editor.bag.counts), height - 17), 3 if height > 20 else 2) + 3
        words = stacked(
            self._classes(left, rows, focused),
            self._title(),
            self._impurity(left - 4, height - rows - 1),
            height - rows,
        )
        return crumb + beside(words, self._square(cells - left, height))

    def _put(self, what: str, bag: Bag) -> None:
        self.desk.commit(what, bag=bag)
        if self.desk.visit:
            self.desk.visit = None
            self.desk.say("This is now your own bag, and u brings back the last. The rows are unchanged.")

    def _next_reading(self) -> None:
        readings = list(draw.VIEWS)
        self.view = readings[(readings.index(self.view) + 1) % len(readings)]
        self.editor.end_game()

    def _title(self) -> str:
        return "Gini impurity" if self.desk.state.measure is GINI else "Three measures"

    def _light(self) -> Highlight:
        return draw.game_highlight(self.editor.game) if self.editor.game else Highlight(self.view, self.editor.cursor)

    def _classes(self, cells: int, height: int, focused: bool) -> list[Line]:
        bag, cursor = self.editor.bag, self.editor.cursor
        shown = window(cursor, self._top, len(bag.counts), height - 3)
        self._top, self._page = shown.start, height - 3
        header, *rows = indented(draw.class_table(bag, shown, cells - 5))
        rows = [
            listed_row(row, cells - 2, ("class", kind), kind == cursor, focused)
            for kind, row in zip(shown, rows, strict=True)
        ]
        return box(
            f"Bag: {counted(bag.size, 'ball')}",
            [[gap(1), *header], *rows],
            cells,
            height,
            position(shown, len(bag.counts)),
        )

    def _impurity(self, cells: int, height: int) -> list[Line]:
        bag, measure, game = self.editor.bag, self.desk.state.measure, self.editor.game
        if not bag.size:
            return indented(wrap(draw.EMPTY, cells))
        if measure is not GINI and not game and self.view is SquareView.BOTH:
            return indented(draw.measure_sums(bag, measure, cells))
        head, meaning, gauge = draw.headline(bag, cells), wrap(draw.meaning(bag), cells), draw.gauge(bag, cells)
        title = line(bold("The game" if game else draw.VIEWS[self.view]))
        room = height - len(head) - len(gauge) - 2
        detail = draw.game_report(game, cells) if game else draw.view_sum(bag, self._light(), cells, room)
        spare = room - len(detail) - len(meaning)
        return indented(
            [
                *([[]] if spare > 1 else []),
                *head,
                *(meaning if spare >= 0 else []),
                *([[]] if spare > 0 else []),
                *gauge,
                [],
                title,
                *detail,
            ]
        )

    def _square(self, cells: int, height: int) -> list[Line]:
        bag, measure = self.editor.bag, self.desk.state.measure
        if (
            measure is not GINI
            and len(bag.counts) == 2
            and bag.size
            and self._light() == Highlight(truth=self.editor.cursor)
            and not self.editor.game
        ):
            curves = measure_curves(bag, measure, cells - 3, min(height - 2, cells // 2))
            return box("Each measure, for any two-class bag", centred(curves, cells - 2, height - 2), cells, height)
        title = (
            f"Draw twice: {counted(bag.pairs, 'equally likely pair')}"
            if 0 < bag.pairs < 10**4
            else "Draw twice: area is chance"
        )
        return box(
            title, centred(square(bag, self._light(), cells - 3, height - 2), cells - 2, height - 2), cells, height
        )
