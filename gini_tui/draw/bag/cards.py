"""The three cards of the Bag panel."""

from __future__ import annotations

from typing import NamedTuple

from gini_tui.core.bag import Bag
from gini_tui.core.game import Game
from gini_tui.core.measures import GINI, Measure
from gini_tui.core.wording import counted
from gini_tui.draw.bag import sums
from gini_tui.draw.bag.measure_curves import measure_curves
from gini_tui.draw.bag.square import Highlight, SquareView, square
from gini_tui.draw.layout import centred, heading, indented, listed_row
from gini_tui.draw.text import Line, bold, clip, line, wrap


class BagScene(NamedTuple):
    """A bag as the panel shows it."""

    bag: Bag
    cursor: int
    view: SquareView
    measure: Measure
    game: Game | None = None

    @property
    def highlight(self) -> Highlight:
        return sums.game_highlight(self.game) if self.game else Highlight(self.view, self.cursor)

    @property
    def compares_measures(self) -> bool:
        return self.measure is not GINI and not self.game and self.view is SquareView.BOTH


def classes_card(scene: BagScene, shown: range, width: int, has_keys: bool) -> list[Line]:
    header, *rows = indented(sums.class_table(scene.bag, shown, width - 2))
    return [
        heading(f"Bag: {counted(scene.bag.size, 'ball')}", width),
        clip(line(" ", header), width),
        *(
            listed_row(row, width, ("class", kind), kind == scene.cursor, has_keys)
            for kind, row in zip(shown, rows, strict=True)
        ),
    ]


def impurity_card(scene: BagScene, width: int, height: int) -> list[Line]:
    title = heading("Gini impurity" if scene.measure is GINI else "Three measures", width)
    return [title, *indented(_impurity(scene, width - 2, height - 1))]


def _impurity(scene: BagScene, width: int, height: int) -> list[Line]:
    bag, game = scene.bag, scene.game
    if not bag.size:
        return wrap(sums.EMPTY, width)
    if scene.compares_measures:
        return sums.measure_sums(bag, scene.measure, width)
    head, meaning, gauge = sums.headline(bag, width), wrap(sums.meaning(bag), width), sums.gauge(bag, width)
    room = height - len(head) - len(gauge) - 2
    detail = sums.game_report(game, width) if game else sums.view_sum(bag, scene.highlight, width, room)
    spare = room - len(detail) - len(meaning)
    blank: list[Line] = [[]]
    return [
        *(blank if spare > 1 else []),
        *head,
        *(meaning if spare >= 0 else []),
        *(blank if spare > 0 else []),
        *gauge,
        [],
        line(bold("The game" if game else sums.VIEWS[scene.view])),
        *detail,
    ]


def square_card(scene: BagScene, width: int, height: int) -> list[Line]:
    bag = scene.bag
    if scene.compares_measures and len(bag.counts) == 2 and bag.size:
        curves = measure_curves(bag, scene.measure, width - 1, min(height - 1, width // 2))
        return [heading("Each measure, for any two-class bag", width), *centred(curves, width, height - 1)]
    pairs = counted(bag.pairs, "equally likely pair") if 0 < bag.pairs < 10**4 else "area is chance"
    return [
        heading("Draw twice", width, pairs),
        *centred(square(bag, scene.highlight, width - 1, height - 1), width, height - 1),
    ]
