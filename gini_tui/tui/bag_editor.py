"""The keys that edit a bag, for the Bag panel and the lesson alike."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from gini_tui.core.bag import Bag
from gini_tui.core.classes import free_name
from gini_tui.core.errors import InputError
from gini_tui.core.game import Game
from gini_tui.core.numbers import parse_count
from gini_tui.data.typed.bag import typed_name
from gini_tui.draw.text import short
from gini_tui.tui.keys import Key, clamped, moving
from gini_tui.tui.prompt import Prompt

if TYPE_CHECKING:
    from gini_tui.tui.desk import Desk


class BagEditor:
    def __init__(self, desk: Desk, get: Callable[[], Bag], put: Callable[[str, Bag], object]) -> None:
        self.desk, self._get, self._put = desk, get, put
        self.random = Random()
        self._cursor = 0
        self._game: Game | None = None
        self._preview: tuple[Prompt, Bag] | None = None

    @property
    def bag(self) -> Bag:
        """The bag, with the count that is being typed."""
        return self._preview[1] if self._preview and self._preview[0] is self.desk.prompt else self._get()

    @property
    def cursor(self) -> int:
        return clamped(self._cursor, len(self.bag.counts))

    @property
    def game(self) -> Game | None:
        return self._game if self._game and self._game.bag == self.bag else None

    def select(self, kind: int) -> None:
        self._cursor = clamped(kind, len(self.bag.counts))

    def bindings(self, page: int = 10) -> list[Key]:
        return [
            Key("+ =", partial(self._nudge, 1), "one ball more or fewer", "count", "+ -"),
            Key("- _", partial(self._nudge, -1)),
            Key("enter", self.type_count, "type a count: any digit starts one too", shown="enter 0-9"),
            *moving(lambda step: self.select(self.cursor + step), page, "the classes"),
            Key("a", self._add, "add a class", "add"),
            Key(
                "d delete",
                lambda: self._put("deleting a class", self.bag.without(self.cursor)),
                "delete the class",
                "delete",
            ),
            Key("n", self._rename, "rename the class"),
        ]

    def game_keys(self) -> list[Key]:
        return [
            Key("g", partial(self._play, 0), "play: draw the truth, draw the guess, reveal", "play"),
            Key("G", partial(self._play, 1000), "play 1,000 times", "×1,000" if self.game else ""),
        ]

    def end_game(self) -> None:
        self._game = None

    def type_count(self, first: str = "") -> None:
        bag, kind = self.bag, self.cursor

        def preview(text: str) -> None:
            try:
                self._preview = prompt, bag.with_count(kind, parse_count(text))
            except InputError:
                self._preview = None

        def submit(text: str) -> None:
            self._put("changing a count", bag.with_count(kind, parse_count(text)))

        label = f"Count of {short(bag.classes[kind].name, 20)}"
        prompt = self.desk.prompt = Prompt(
            label, submit, first or str(bag.counts[kind]), "0 to 10^12", not first, changed=preview, arrows_submit=True
        )
        preview(prompt.text)

    def _nudge(self, step: int) -> None:
        self._put("changing a count", self.bag.with_count(self.cursor, self.bag.counts[self.cursor] + step))

    def _add(self) -> None:
        def submit(text: str) -> None:
            found = re.fullmatch(r"(.*?\S)(?:\s*+[=:]\s*+|\s++)(-?[0-9][0-9,._e]*+)", text.strip())
            name, count = (found[1], parse_count(found[2])) if found else (text, 1)
            self._put("adding a class", self._get().with_class(typed_name(name), count))
            self.select(len(self.bag.counts))

        self.desk.prompt = Prompt(
            "New class", submit, free_name(self.bag.classes), "a name, or a name and a count", offered=True
        )

    def _rename(self) -> None:
        bag, kind = self.bag, self.cursor
        self.desk.prompt = Prompt(
            "Name",
            lambda text: self._put("renaming a class", bag.renamed(kind, typed_name(text))),
            bag.classes[kind].name,
            offered=True,
        )

    def _play(self, rounds: int) -> None:
        if not self.bag.size:
            raise InputError("The bag is empty, so there is no ball to draw. Add one with +.")
        game = self.game or Game(self.bag)
        self._game = game.after(rounds, self.random) if rounds else game.stepped(self.random)
