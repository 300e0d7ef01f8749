"""What opens over the panels: a menu to choose from, or a page to read."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import ClassVar, Generic, NamedTuple, TypeVar

from rich.segment import Segment
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.strip import Strip
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from gini_tui.draw.layout import block_width, columns, heading, indented
from gini_tui.draw.text import ONLY_ASCII, Line, Part, bold, clip, line, paragraphs, span
from gini_tui.tui.palette import palette_of
from gini_tui.tui.widgets.key_bar import Footer, KeyBar
from gini_tui.tui.widgets.picture import Picture, rich_text
from gini_tui.tui.widgets.row_list import PlainScrollBar, RowList

T = TypeVar("T")
_WIDEST = 104


class Dialog(ModalScreen[T | None], inherit_bindings=False):
    """A box over the panels, with its own line of keys. It gives None if the user backs out.

    One that `holds_work` is never closed but by the user.
    """

    holds_work = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q", "back")]

    def footer(self) -> Footer:
        return {"back": "back"}

    def action_back(self) -> None:
        self.answer(None)

    def answer(self, result: T | None) -> None:
        if self.is_active:
            self.dismiss(result)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.answer(None)

    def box(self, width: int, height: int | None = None) -> Vertical:
        """A frame for contents of this size."""
        box = Vertical(classes="box -ascii" if ONLY_ASCII.get() else "box")
        box.styles.width = width + 2
        box.styles.height = height + 2 if height else "auto"
        return box


class Choice(NamedTuple, Generic[T]):
    """One line of a menu, with the `value` that choosing it gives. One with no value is a heading."""

    name: str
    says: Part
    value: T | None
    key: str = ""


class Options(OptionList):
    """An option list of single lines, whose cursor is a marker as in every other list."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("up", "move(-1)"), Binding("down", "move(1)")]

    def render_line(self, y: int) -> Strip:
        strip = super().render_line(y)
        if self.scroll_offset.y + y != self.highlighted:
            return strip
        cursor = palette_of(self.app).style("row:cursor", "card")
        marked = Strip.join([Strip([Segment(">")]), strip.crop(1)])
        return Strip(Segment.apply_style(marked, post_style=cursor), strip.cell_length)

    def on_mount(self) -> None:
        self.vertical_scrollbar.renderer = PlainScrollBar  # type: ignore[misc]

    def action_move(self, step: int) -> None:
        if step > 0:
            self.action_cursor_down()
        else:
            self.action_cursor_up()


class Menu(Dialog[T]):
    """A list of choices under a few words. Typing the start of a name moves to it."""

    def __init__(
        self,
        title: str,
        choices: Sequence[Choice[T]],
        intro: Sequence[Part] = (),
        cursor: int = 0,
        leaving: str = "back",
    ) -> None:
        super().__init__()
        self._typed = ""
        self.holds_work = leaving != "back"  # Leaving it gives something up.
        self._title, self._choices, self._intro, self._cursor, self._leaving = title, choices, intro, cursor, leaving

    def compose(self) -> ComposeResult:
        most, palette = min(self.app.size.width - 2, _WIDEST), palette_of(self.app)
        indent = " " if any(each.value is None for each in self._choices) else ""
        names = (
            clip(span(each.name, "accent") if each.value is None else bold(indent + each.name), most // 3)
            for each in self._choices
        )
        rows = columns([[bold(each.key), name, each.says] for each, name in zip(self._choices, names, strict=True)])
        intro = [*paragraphs(self._intro, most - 2)[: self.app.size.height // 2], []] if self._intro else []
        width = min(max(block_width(rows + intro) + 4, len(self._title) + 6), most)
        options = Options(
            *(
                Option(rich_text(clip(line("  ", row), width - 1), palette), disabled=each.value is None)
                for row, each in zip(rows, self._choices, strict=True)
            ),
            compact=True,
        )
        options.highlighted = self._cursor
        with self.box(width, min(1 + len(intro) + len(rows), self.app.size.height - 4)):
            yield Picture(lambda width, height: [heading(self._title, width), *indented(intro)], fits=True)
            yield options
        yield KeyBar(self.footer)

    def footer(self) -> Footer:
        return {"move": "move", "select": "choose", "back": self._leaving}

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.answer(self._choices[event.option_index].value)

    def on_key(self, event: events.Key) -> None:
        for each in self._choices:
            if each.key == event.key:
                event.stop()
                self.answer(each.value)
        if not event.is_printable or any(each.key for each in self._choices):
            self._typed = ""
        elif self._typed or event.key != "q":
            event.stop()
            self._move_to_name((event.character or "").casefold())

    def _move_to_name(self, char: str) -> None:
        names = [each.name.strip().casefold() if each.value is not None else "" for each in self._choices]
        for typed in self._typed + char, char:
            if places := [at for at, name in enumerate(names) if name.startswith(typed)]:
                self._typed, self.query_one(Options).highlighted = typed, places[0]
                return
        self._typed = ""


class Page(Dialog[None]):
    """A text to read and scroll. `lines` draws it for a width."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,question_mark,i", "back")]

    def __init__(self, title: str, lines: Callable[[int], list[Line]]) -> None:
        super().__init__()
        self._title, self._draw = title, lines
        self._lines: list[Line] = []
        self.rows = RowList(self._draw_rows, heading=lambda height: 1)

    def compose(self) -> ComposeResult:
        self._lines = indented(self._draw(min(self.app.size.width - 2, _WIDEST) - 2))
        width = max(block_width(self._lines) + 1, len(self._title) + 6)
        with self.box(width, min(1 + len(self._lines), self.app.size.height - 4)):
            yield self.rows
        yield KeyBar(self.footer)

    def on_mount(self) -> None:
        self.rows.show(len(self._lines), range(0))

    def footer(self) -> Footer:
        return {"back": "back", "move": "scroll"}

    def on_row_list_moved(self, event: RowList.Moved) -> None:
        self.rows.scroll_relative(y=event.step, animate=False, immediate=True)

    def _draw_rows(self, shown: range, width: int, height: int) -> list[Line]:
        return [heading(self._title, width), *self._lines[shown.start : shown.stop]]
