"""The cards of the Bag panel."""

from __future__ import annotations

from typing import NamedTuple

from gini_tui.core.bag import Bag
from gini_tui.core.game import Game
from gini_tui.core.measures import GINI, Measure
from gini_tui.core.wording import counted
from gini_tui.draw.bag import sums
from gini_tui.draw.bag.balls import class_table, heap
from gini_tui.draw.bag.game import drawn_balls, game_highlight, game_report
from gini_tui.draw.bag.measure_curves import measure_curves
from gini_tui.draw.bag.square import Highlight, SquareView, square
from gini_tui.draw.layout import centred, heading, indented, listed_row
from gini_tui.draw.text import Line, bold, clip, line, span, wrap


class BagScene(NamedTuple):
    """A bag as the panel shows it. `rows` says which rows it holds, if it is borrowed from a table."""

    bag: Bag
    cursor: int
    view: SquareView
    measure: Measure
    game: Game | None = None
    rows: str = ""

    @property
    def highlight(self) -> Highlight:
        if self.game:
            return game_highlight(self.game)
        return Highlight(self.view, self.cursor if self.view is SquareView.CLASS else 0)

    @property
    def compares_measures(self) -> bool:
        return self.measure is not GINI and not self.game and self.view is SquareView.BOTH


def classes_card(scene: BagScene, shown: range, width: int, has_keys: bool) -> list[Line]:
    _, *rows = class_table(scene.bag, shown, width - 1, has_buttons=True)
    title = f"Bag: {counted(scene.bag.size, 'ball')}"
    last_answer = clip(span(scene.rows.rpartition(" › ")[2], "accent"), width - len(title) - 4)
    return [
        heading(title, width, last_answer if scene.rows else ""),
        *(
            listed_row(row, width, ("class", kind), kind == scene.cursor, has_keys)
            for kind, row in zip(shown, rows, strict=True)
        ),
    ]


def balls_card(scene: BagScene, width: int, height: int) -> list[Line]:
    """The bag itself, or during a game, the two balls that are drawn from it."""
    lit = scene.cursor if scene.view is SquareView.CLASS else None
    return centred(
        drawn_balls(scene.game, height) if scene.game else heap(scene.bag, width, height, lit), width, height
    )


def impurity_card(scene: BagScene, width: int, height: int) -> list[Line]:
    title = heading("Three measures" if scene.compares_measures else "Gini impurity", width)
    return [title, *indented(_impurity(scene, width - 2, height - 1))]


def _impurity(scene: BagScene, width: int, height: int) -> list[Line]:
    bag = scene.bag
    if not bag.size:
        return wrap(sums.EMPTY, width)
    if scene.compares_measures:
        return sums.measure_sums(bag, scene.measure, width)
    head = sums.headline(bag, width)
    if scene.game:
        return head + game_report(scene.game, width, height - len(head))
    meaning, gauge = wrap(sums.meaning(bag), width), sums.gauge(bag, width)
    detail = sums.view_sum(bag, scene.highlight, width, height - len(head) - len(gauge) - 1)
    parts = [head, meaning, gauge, [line(bold(sums.VIEWS[scene.view])), *detail]]
    if (spare := height - sum(map(len, parts))) < 0:
        parts[1], spare = [], spare + len(meaning)
    # Blank lines go first where they help most.
    for index in (3, 2, 0)[: max(spare, 0)]:
        parts[index] = [[], *parts[index]]
    return [spans for part in parts for spans in part]


def square_card(scene: BagScene, width: int, height: int) -> list[Line]:
    bag = scene.bag
    if scene.compares_measures and len(bag.counts) == 2 and bag.size:
        curves = measure_curves(bag, scene.measure, width - 2, min(height - 1, width // 2))
        return [heading("Each measure, for any two-class bag", width), *centred(curves, width, height - 1)]
    pairs = counted(bag.pairs, "equally likely pair") if 0 < bag.pairs < 10**4 else "area is chance"
    drawn = square(bag, scene.highlight, width - 2, height - 1)
    return [heading("Draw twice", width, pairs), *centred(drawn, width, height - 1)]
