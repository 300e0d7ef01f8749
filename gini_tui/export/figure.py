"""A vector figure, in no particular format. Lengths are in points, and y runs down."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from gini_tui.core.classes import Class
from gini_tui.draw.text import span
from gini_tui.draw.themes import LIGHT

INK, FAINT, PAPER, RULE = LIGHT.inks["text"], LIGHT.inks["dim"], LIGHT.fills["card"], LIGHT.fills["frame"]
SIZE = 13


class Box(NamedTuple):
    """A rectangle. Colours are numbers of the terminal's 256, as the themes have them."""

    x: float
    y: float
    width: float
    height: float
    fill: int
    edge: int | None = None


class Stroke(NamedTuple):
    points: Sequence[tuple[float, float]]
    colour: int = RULE
    width: float = 1


class Label(NamedTuple):
    """A text, whose middle is at the height y."""

    x: float
    y: float
    text: str
    anchor: Literal["start", "middle", "end"] = "middle"
    colour: int = INK
    is_bold: bool = False


Shape = Box | Stroke | Label


class Figure(NamedTuple):
    title: str
    width: float
    height: float
    shapes: Sequence[Shape]


def colour_of(kind: Class) -> int:
    return LIGHT.fill(f"class{kind.colour}")


def room_for(text: str) -> float:
    """A generous guess, as the font is the viewer's."""
    return 0.62 * SIZE * span(text).width
