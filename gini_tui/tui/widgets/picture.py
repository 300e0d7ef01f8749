"""Drawings from `draw/` as widgets."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from itertools import zip_longest

from rich.cells import cell_len
from rich.segment import Segment
from rich.text import Text
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.selection import Selection
from textual.strip import Strip
from textual.widget import Widget

from gini_tui.draw.text import Action, Line, Span, crop, fit, plain, styled, with_paint
from gini_tui.tui.palette import Palette, palette_of

Draw = Callable[[int, int], list[Line]]
"""Lines for a width and a height."""


class Picture(Widget):
    """A widget that shows a drawing, repaints only its changed lines, and reports clicks on its parts.

    One that `fits` is as tall as its drawing, which is told the height of the whole container.
    """

    class Clicked(Message):
        """A click on a part of a drawing that names an action."""

        def __init__(self, name: str, index: int, x: int) -> None:
            super().__init__()
            self.name, self.index, self.x = name, index, x

    def __init__(self, draw: Draw, *, id: str | None = None, fits: bool = False, ground: str = "card") -> None:
        super().__init__(id=id, classes="-fits" if fits else "")
        self.auto_links = False
        self._draw, self._fits, self._ground = draw, fits, ground
        self._lines: list[Line] = []
        self._drawn_for: Size | None = None
        self._room = 0

    def redraw(self) -> None:
        before, self._drawn_for, size = self._lines, None, self.size
        after = self._drawing(size)
        if self._fits and len(after) != size.height:
            self.refresh(layout=True)
        changed = (y for y, (old, new) in enumerate(zip_longest(before, after)) if old != new)
        if regions := [Region(0, y, size.width, 1) for y in changed]:
            self.refresh(*regions)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        self._room = container.height
        return len(self._drawing(Size(width, 0)))

    def render_lines(self, crop: Region) -> list[Strip]:
        return [strip.crop(crop.x, crop.right) for strip in self._strips(crop.line_range)]

    def render_line(self, y: int) -> Strip:
        """Textual asks for a single line only to find the text under the mouse."""
        return self._strips(range(y, y + 1))[0].apply_offsets(0, y)

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        return selection.extract(plain(self._lines) + "\n" * self.size.height), "\n"

    def action_at(self, x: int, y: int) -> Action | None:
        spans = crop(self._lines[y], x, x + 1) if 0 <= y < len(self._lines) else []
        return spans[0].action if spans else None

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()  # A double click is two clicks here, and selects no text.
        if not self.text_selection and (action := self.action_at(event.x, event.y)):
            name, index = action
            if name.startswith("key "):
                self.app.simulate_key(name.removeprefix("key "))
            else:
                self.post_message(self.Clicked(name, index, event.x))

    def _drawing(self, size: Size) -> list[Line]:
        size = size.with_height(self._room) if self._fits else size
        if size != self._drawn_for:
            has_room = size.width > 4 and (size.height or self._fits)
            with with_paint(palette_of(self.app).can_paint):
                self._drawn_for, self._lines = size, self._draw(*size) if has_room else []
        return self._lines

    def _strips(self, rows: range) -> list[Strip]:
        size, palette, selection = self.size, palette_of(self.app), self.text_selection
        lines, strips = self._drawing(size), []
        for y in rows:
            spans = lines[y] if 0 <= y < len(lines) else []
            if selection and (selected := selection.get_span(y)):
                spans = _with_selection(fit(spans, size.width), *selected)
            strips.append(_strip(tuple(spans), size.width, palette, self._ground))
        return strips


@lru_cache(256)
def _strip(spans: tuple[Span, ...], width: int, palette: Palette, ground: str) -> Strip:
    return Strip([Segment(each.text, palette.style(each.style, ground)) for each in fit(list(spans), width)], width)


def _with_selection(spans: Line, first: int, last: int) -> Line:
    """The line with its characters from `first` to `last` marked. A `last` of -1 is its end."""
    text = "".join(each.text for each in spans)
    start, end, width = cell_len(text[:first]), cell_len(text if last < 0 else text[:last]), cell_len(text)
    return crop(spans, 0, start) + styled(crop(spans, start, end), "selected") + crop(spans, end, width)


def rich_text(spans: Line, palette: Palette) -> Text:
    """A line for a stock widget, which has a ground of its own."""
    return Text.assemble(*((each.text, palette.style(each.style, "")) for each in spans), no_wrap=True)
