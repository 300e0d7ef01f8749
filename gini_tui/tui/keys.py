"""Keys: one table of them serves the keyboard, the footer and the help."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from gini_tui.draw.text import Line, dim, fit, gap, line, span, styled, width_of

_SPELLED = {"escape": "esc", "up": "↑", "down": "↓", "left": "←", "right": "→", "pageup": "pgup", "pagedown": "pgdn"}


class Key(NamedTuple):
    """`names` are the keys that do it, and the first is shown. One with a `label` is in the footer."""

    names: str
    run: Callable[[], object]
    help: str = ""
    label: str = ""
    shown: str = ""

    @property
    def spelled(self) -> str:
        first = self.names.split()[0]
        return self.shown or _SPELLED.get(first, first)


def find_key(keys: Sequence[Key], name: str) -> Key | None:
    return next((key for key in keys if name in key.names.split()), None)


def moving(move: Callable[[int], object], page: int, what: str, label: str = "") -> list[Key]:
    """The keys that move a cursor through any list."""
    return [
        Key("up", partial(move, -1), f"move through {what}", label, "↑ ↓"),
        Key("down", partial(move, 1)),
        Key("pageup", partial(move, -page), "a page at a time; home and end go to the ends", shown="pgup pgdn"),
        Key("pagedown", partial(move, page)),
        Key("home", partial(move, -(10**9))),
        Key("end", partial(move, 10**9)),
    ]


def clamped(place: int, count: int) -> int:
    return max(0, min(place, count - 1))


def footer(keys: Sequence[Key], last: Sequence[Key], cells: int) -> Line:
    """As many of the keys as fit, in order, and always the `last` ones."""

    def entries(some: Sequence[Key]) -> list[Line]:
        labelled = (key for key in some if key.label)
        return [
            styled(
                line(gap(1), span(key.spelled, "bold"), dim(f" {key.label} ")),
                action=(f"key {key.names.split()[0]}", 0),
            )
            for key in labelled
        ]

    ending = [each for entry in entries(last) for each in entry]
    shown: Line = []
    for entry in entries(keys):
        if width_of(shown) + width_of(entry) + width_of(ending) <= cells:
            shown += entry
    return fit(shown + ending, cells)
