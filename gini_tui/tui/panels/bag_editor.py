"""The keys that edit a bag, for the Bag panel and the lesson alike."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widget import Widget

from gini_tui.core.bag import Bag
from gini_tui.core.classes import free_name
from gini_tui.core.errors import InputError
from gini_tui.core.game import Game
from gini_tui.core.numbers import parse_count
from gini_tui.data.spelling import known_spelling
from gini_tui.data.typed.bag import parse_class, typed_name
from gini_tui.draw.layout import clamped
from gini_tui.draw.text import short
from gini_tui.tui.tasks.dialogue import Dialogue
from gini_tui.tui.widgets.entry import Prompt
from gini_tui.tui.widgets.key_bar import typing
from gini_tui.tui.widgets.row_list import RowList


class BagEditor(Widget):
    """A container for a list of classes, with the cursor, the game and the keys that edit the bag."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("+,=", "nudge(1)", "one ball more or fewer"),
        Binding("-,_", "nudge(-1)", "one ball more or fewer"),
        Binding("enter", "type_count", "type a count"),
        *typing("0123456789", "start_count", "type a count"),
        Binding("a", "add", "add a class"),
        Binding("d,delete", "delete", "delete the class"),
        Binding("n", "rename", "rename the class"),
        Binding("g", "play", "play: draw the truth, draw the guess, reveal"),
        Binding("G", "play_many", "play 1,000 times"),
    ]

    def __init__(
        self, rows: Widget, dialogue: Dialogue, get: Callable[[], Bag], put: Callable[[str, Bag], object]
    ) -> None:
        super().__init__(rows)
        self._dialogue, self._get, self._put = dialogue, get, put
        self.random = Random()
        self.can_play = True
        self._cursor = 0
        self._game: Game | None = None
        self._preview: Bag | None = None

    @property
    def bag(self) -> Bag:
        """The bag, with the count that is being typed."""
        return self._preview or self._get()

    @property
    def cursor(self) -> int:
        return clamped(self._cursor, len(self.bag.counts))

    @property
    def game(self) -> Game | None:
        return self._game if self._game and self._game.bag == self.bag else None

    def select(self, kind: int) -> None:
        self._cursor = clamped(kind, len(self.bag.counts))

    def end_game(self) -> None:
        self._game = None

    def on_row_list_moved(self, event: RowList.Moved) -> None:
        self.select(self.cursor + event.step)
        self._dialogue.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.can_play or not action.startswith("play")

    def action_nudge(self, step: int) -> None:
        self._put("changing a count", self.bag.with_count(self.cursor, self.bag.counts[self.cursor] + step))

    def action_type_count(self) -> None:
        self._dialogue.start(self._ask_count(""))

    def action_start_count(self, first: str) -> None:
        self._dialogue.start(self._ask_count(first))

    def action_add(self) -> None:
        prompt = Prompt("New class", free_name(self.bag.classes), "a name, or a name and a count", offered=True)
        self._dialogue.start(self._dialogue.ask(prompt, self._add))

    def action_delete(self) -> None:
        self._put("deleting a class", self.bag.without(self.cursor))

    def action_rename(self) -> None:
        bag, kind = self.bag, self.cursor
        others = [each.name for each in bag.classes if each is not bag.classes[kind]]

        def rename(text: str) -> None:
            self._put("renaming a class", bag.renamed(kind, known_spelling(typed_name(text), others)))

        self._dialogue.start(self._dialogue.ask(Prompt("Name", bag.classes[kind].name, offered=True), rename))

    def action_play(self) -> None:
        self._game = self._playable().stepped(self.random)

    def action_play_many(self) -> None:
        self._game = self._playable().after(1000, self.random)

    def _playable(self) -> Game:
        if not self.bag.size:
            raise InputError("The bag is empty, so there is no ball to draw. Add one with +.")
        return self.game or Game(self.bag)

    async def _ask_count(self, first: str) -> None:
        bag, kind = self.bag, self.cursor

        def preview(text: str) -> None:
            self._preview = None
            with suppress(InputError):
                self._preview = bag.with_count(kind, parse_count(text))

        label, text = f"Count of {short(bag.classes[kind].name, 20)}", first or str(bag.counts[kind])
        prompt = Prompt(label, text, "0 to 10^12", offered=not first, arrows_submit=True, changed=preview)
        preview(text)
        try:
            await self._dialogue.ask(
                prompt, lambda text: self._put("changing a count", bag.with_count(kind, parse_count(text)))
            )
        finally:
            self._preview = None

    def _add(self, text: str) -> None:
        bag, (name, count) = self._get(), parse_class(text)
        names = [kind.name for kind in bag.classes]
        if (name := known_spelling(name, names)) in names:
            kind = names.index(name)
            self._put("changing a count", bag.with_count(kind, bag.counts[kind] + count))
            self._dialogue.say(f"There is a class {short(name, 30)} already, so it got the new balls.")
        else:
            kind = len(names)
            self._put("adding a class", bag.with_class(name, count))
        self.select(kind)
