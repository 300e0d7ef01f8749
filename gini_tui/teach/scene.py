"""What a lesson step is drawn from, and what it gives back."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from gini_tui.core.analysis import Analysis
from gini_tui.core.bag import Bag
from gini_tui.core.game import Game
from gini_tui.draw.text import Line, Part, Span, span
from gini_tui.teach.question import Question


class Scene(NamedTuple):
    """The lesson's own bag and column, with the class and the cut in view.

    A step that is not `revealed` keeps back whatever would answer its prediction.
    """

    bag: Bag
    analysis: Analysis
    kind: int = 0
    cut: int = 0
    game: Game | None = None
    revealed: bool = True


class Step(NamedTuple):
    """`text` and `picture` are given a width, and the picture a height too."""

    title: str
    subject: Literal["bag", "column", "map"]
    text: Callable[[Scene, int], Sequence[Part]]
    picture: Callable[[Scene, int, int], list[Line]]
    predict: Callable[[Scene], Question] | None = None
    is_wide: bool = False


def accent(text: str) -> Span:
    """The words for the thing that a step is about, in the style that marks it in the picture."""
    return span(text, "accent bold")
