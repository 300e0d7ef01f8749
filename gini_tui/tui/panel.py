"""What every panel offers the desk. A panel holds its cursors, and nothing that undo would need."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from gini_tui.draw.text import Line
from gini_tui.tui.keys import Key

if TYPE_CHECKING:
    from gini_tui.export.report import ReportTable
    from gini_tui.tui.desk import Desk


class Panel(ABC):
    def __init__(self, desk: Desk) -> None:
        self.desk = desk

    @abstractmethod
    def bindings(self) -> list[Key]: ...

    @abstractmethod
    def draw(self, cells: int, height: int, focused: bool) -> list[Line]: ...

    @abstractmethod
    def click(self, name: str, place: int) -> None: ...

    def start_typing(self, char: str) -> None:
        """A character that is no key here may start an entry, as in a spreadsheet."""
        return

    def aim(self, name: str) -> None:
        """The wheel is about to turn over this list."""
        return

    def grid(self) -> ReportTable | None:
        """The table to copy."""
        return None
