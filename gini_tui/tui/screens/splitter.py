"""Splitting a bag by hand: move balls between two sides, and see the score follow."""

from __future__ import annotations

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from gini_tui.core.bag import Bag
from gini_tui.core.measures import Measure
from gini_tui.core.partition import Partition
from gini_tui.draw.bag.parting import parting_card
from gini_tui.draw.layout import clamped
from gini_tui.draw.text import Line
from gini_tui.tui.screens.dialog import Dialog
from gini_tui.tui.widgets.key_bar import Footer, KeyBar
from gini_tui.tui.widgets.picture import Picture


class Splitter(Dialog[None]):
    """It starts with half of each class on each side."""

    holds_work = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "shift(1)"),
        Binding("right", "shift(-1)"),
        Binding("pageup", "leap(10)"),
        Binding("pagedown", "leap(-10)"),
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
        Binding("enter", "keep"),
        Binding("slash", "back"),
    ]

    def __init__(self, bag: Bag, measure: Measure) -> None:
        super().__init__()
        self._bag, self._measure, self._cursor = bag, measure, 0
        self._on_left = [(count + 1) // 2 for count in bag.counts]
        self._rival: Partition | None = None
        self._picture = Picture(self._draw)

    @property
    def split(self) -> Partition:
        on_right = [count - left for count, left in zip(self._bag.counts, self._on_left, strict=True)]
        return Partition((self._bag.holding(self._on_left), self._bag.holding(on_right)), self._measure)

    def compose(self) -> ComposeResult:
        width, height = self.app.size
        with self.box(min(width - 2, 120), min(height - 3, 32)):
            yield self._picture
        yield KeyBar(self.footer)

    def footer(self) -> Footer:
        leap = "ten" if self._bag.size > 30 else ""
        return {"shift": "move a ball", "move": "class", "leap": leap, "keep": "keep as rival", "back": "back"}

    def on_picture_clicked(self, event: Picture.Clicked) -> None:
        self._cursor = event.index
        is_on_the_right = event.x > self._picture.size.width // 2
        self.action_shift({"left": 1, "right": -1, "ball": 1 if is_on_the_right else -1}.get(event.name, 0))

    def action_shift(self, step: int) -> None:
        kind = self._cursor
        self._on_left[kind] = clamped(self._on_left[kind] + step, self._bag.counts[kind] + 1)
        self._picture.redraw()

    def action_leap(self, step: int) -> None:
        self.action_shift(step)

    def action_move(self, step: int) -> None:
        self._cursor = clamped(self._cursor + step, len(self._on_left))
        self._picture.redraw()

    def action_keep(self) -> None:
        self._rival = self.split
        self._picture.redraw()

    def _draw(self, width: int, height: int) -> list[Line]:
        return parting_card(self.split, self._rival, self._cursor, width, height)
