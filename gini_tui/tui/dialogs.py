"""What opens over a panel: a menu to choose from, or a page to read."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from gini_tui.draw.layout import block_width, box, columns, indented, listed_row, position, sized, window
from gini_tui.draw.text import Line, Part, bold, clip, crop, paragraphs
from gini_tui.tui.keys import Key, clamped, moving


class Dialog(ABC):
    is_plain = False
    """Whether it has the whole screen and no frame, with the mouse left to the terminal."""

    @abstractmethod
    def bindings(self, close: Callable[[], None]) -> list[Key]: ...

    @abstractmethod
    def draw(self, cells: int, height: int) -> list[Line]: ...

    @abstractmethod
    def click(self, place: int, close: Callable[[], None]) -> None: ...


class Choice(NamedTuple):
    name: str
    says: Part
    run: Callable[[], object]
    key: str = ""


@dataclass
class Menu(Dialog):
    title: str
    choices: Sequence[Choice]
    intro: Sequence[Part] = ()
    cursor: int = 0
    top: int = 0
    leaving: str = "back"

    def bindings(self, close: Callable[[], None]) -> list[Key]:
        shortcuts = [
            Key(each.key, partial(self.click, place, close)) for place, each in enumerate(self.choices) if each.key
        ]
        choose = Key("enter", lambda: self.click(self.cursor, close), label="choose")
        return [
            *moving(self._move, 10, "the list", "move"),
            choose,
            Key("escape", close, label=self.leaving),
            *shortcuts,
        ]

    def click(self, place: int, close: Callable[[], None]) -> None:
        close()
        self.choices[place].run()

    def draw(self, cells: int, height: int) -> list[Line]:
        most = min(cells, 100)
        intro = [*paragraphs(self.intro, most - 6)[: height // 2], []] if self.intro else []
        shown = window(self.cursor, self.top, len(self.choices), height - 2 - len(intro))
        self.top = shown.start
        rows = columns([[bold(each.key), clip(bold(each.name), most // 3), each.says] for each in self.choices])
        cells = min(max(block_width(rows + intro) + 6, len(self.title) + 6), most)
        listed = [
            listed_row(indented([rows[place]])[0], cells - 2, ("dialog", place), place == self.cursor)
            for place in shown
        ]
        lines = indented(intro, 2) + listed
        return box(self.title, lines, cells, len(lines) + 2, foot=position(shown, len(self.choices)), style="bold")

    def _move(self, step: int) -> None:
        self.cursor = clamped(self.cursor + step, len(self.choices))


@dataclass
class Page(Dialog):
    """`lines` draws the text for a width."""

    title: str
    lines: Callable[[int], list[Line]]
    is_plain: bool = False
    top: int = 0
    left: int = 0
    page: int = 10

    def bindings(self, close: Callable[[], None]) -> list[Key]:
        across = [
            Key("right", partial(self._slide, 20), label="sideways", shown="← →"),
            Key("left", partial(self._slide, -20)),
        ]
        return [
            Key("escape enter q ? i", close, label="back"),
            *moving(self._move, self.page, "the page", "scroll"),
            *across * self.is_plain,
        ]

    def click(self, place: int, close: Callable[[], None]) -> None:
        close()

    def draw(self, cells: int, height: int) -> list[Line]:
        lines = self.lines(cells if self.is_plain else min(cells, 110) - 4)
        self.page = height - 2
        self.top = clamped(self.top, len(lines) - self.page + 1)
        shown = range(self.top, min(self.top + self.page, len(lines)))
        if self.is_plain:
            self.left = clamped(self.left, block_width(lines[:1]) - cells + 1)
            rows = [crop(spans, self.left, self.left + cells) for spans in lines[shown.start : shown.stop]]
            return sized([[bold(self.title)], [], *rows], cells, height)
        cells = min(max(block_width(lines), len(self.title) + 2) + 4, cells)
        more = f"↓ {position(shown, len(lines))}" if len(shown) < len(lines) else ""
        return box(
            self.title, indented(lines[shown.start : shown.stop]), cells, len(shown) + 2, foot=more, style="bold"
        )

    def _move(self, step: int) -> None:
        self.top = max(self.top + step, 0)

    def _slide(self, step: int) -> None:
        self.left = max(self.left + step, 0)
