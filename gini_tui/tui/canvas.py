"""The one widget: it shows a frame, and sends the terminal only the cells that changed."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import takewhile
from operator import eq

from rich.console import Console
from rich.segment import Segment
from textual._compositor import CompositorUpdate
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from gini_tui.draw.text import Line, crop, width_of
from gini_tui.tui.frame import Frame
from gini_tui.tui.palette import style_of

_WORTH_A_JUMP = 10
"""Unchanged cells between two changes are sent again, unless moving the cursor costs fewer bytes."""


class Patch(CompositorUpdate):
    """Stretches of lines. Textual's own updates always begin at a widget's left edge."""

    def __init__(self, stretches: list[tuple[int, int, Strip]]) -> None:
        self.stretches = stretches

    def render_segments(self, console: Console) -> str:
        return "".join(f"\x1b[{y + 1};{x + 1}H{strip.render(console)}" for x, y, strip in self.stretches)


class Canvas(Widget):
    def __init__(self, draw: Callable[[int, int], Frame]) -> None:
        super().__init__()
        self._draw = draw
        self._drawn_for = (0, 0)
        self._sent: list[Line] = []
        self.frame = Frame([], {0: "bag"})

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_for != self.size:
            self.redraw()
        return [self._strip(spans).crop(crop.x, crop.right) for spans in self.frame.lines[crop.y : crop.bottom]]

    def redraw(self) -> None:
        if self._drawn_for != self.size:
            self.forget()
        if self.size.area:
            self._drawn_for, self.frame = self.size, self._draw(*self.size)

    def forget(self) -> None:
        """What the terminal shows can no longer be relied on."""
        self._sent = []

    def patch(self) -> Patch | None:
        """What differs between the frame and the last that was sent."""
        before, self._sent = self._sent, self.frame.lines
        stretches = [
            (start, y, self._strip(crop(new, start, end)))
            for y, new in enumerate(self._sent)
            if not before or before[y] != new
            for start, end in (_changes(before[y], new) if before else [(0, width_of(new))])
        ]
        return Patch(stretches) if stretches else None

    def _strip(self, spans: Line) -> Strip:
        """Neighbours of one style become one segment, and plain blanks join whatever is before them."""
        colours = 0 if self.app.no_color else 256 if self.app.console.color_system in ("256", "truecolor") else 16
        texts: list[str] = []
        styles: list[str] = []
        for each in spans:
            if styles and (
                each.style == styles[-1] or (_is_blank(each.text, each.style) and _is_blank(" ", styles[-1]))
            ):
                texts[-1] += each.text
            elif each.text:
                texts.append(each.text)
                styles.append(each.style)
        return Strip(
            [Segment(text, style_of(style, colours)) for text, style in zip(texts, styles, strict=True)],
            width_of(spans),
        )


def _is_blank(text: str, style: str) -> bool:
    return text.isspace() and "reverse" not in style and "cursor" not in style and "underline" not in style


def _cells(spans: Line) -> list[tuple[str, str]] | None:
    """Each cell's character and style, unless some character is not one cell wide."""
    if any(len(each.text) != each.width or not (each.text.isascii() or max(each.text) < "\u2600") for each in spans):
        return None
    return [
        (char, "" if char == " " and is_plain else each.style)
        for each in spans
        for is_plain in [_is_blank(" ", each.style)]
        for char in each.text
    ]


def _matching(old: Line, new: Line) -> int:
    return sum(takewhile(bool, map(eq, old, new)))


def _changes(old: Line, new: Line) -> Iterator[tuple[int, int]]:
    """The stretches of a line that differ. Only the spans between those that match at its ends are looked into."""
    head = _matching(old, new)
    tail = _matching(old[head:][::-1], new[head:][::-1])
    left, old, new = width_of(new[:head]), old[head : len(old) - tail], new[head : len(new) - tail]
    before, after = _cells(old), _cells(new)
    if before is None or after is None:
        yield left, left + width_of(new)
        return
    start = end = -1
    for x, (one, other) in enumerate(zip(before, after, strict=True), left):
        if one != other:
            if start >= 0 and x - end >= _WORTH_A_JUMP:
                yield start, end
                start = -1
            start, end = x if start < 0 else start, x + 1
    if start >= 0:
        yield start, end
