"""The notice for a window that is too small."""

from __future__ import annotations

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import ModalScreen

from gini_tui.draw.text import Line, wrap
from gini_tui.tui.widgets.picture import Picture

SMALLEST = 60, 20


class TooSmall(ModalScreen[None], inherit_bindings=False):
    """A screen over all others, so that no key acts unseen."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("q", "app.interrupt")]

    def __init__(self) -> None:
        super().__init__()
        self.warning = ""
        self._notice = Picture(self._draw, ground="ground")

    def compose(self) -> ComposeResult:
        yield self._notice

    def warn(self, warning: str) -> None:
        self.warning = warning
        self._notice.redraw()

    def _draw(self, width: int, height: int) -> list[Line]:
        if self.warning:
            return wrap(f"{self.warning} Enlarge the window, or press q again.", width)
        needs = f"gini-tui needs {SMALLEST[0]}×{SMALLEST[1]}, and is best from 80×24."
        return wrap(f"{needs} This is {width}×{height}. Enlarge the window, or press q.", width)
