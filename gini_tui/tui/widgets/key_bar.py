"""The line of keys at the foot of a screen, drawn from the bindings that are active."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping

from textual.binding import Binding
from textual.keys import format_key

from gini_tui.draw.text import Line, dim, fit, gap, line, span, width_of
from gini_tui.tui.widgets.picture import Picture

Footer = Mapping[str, str]
"""The label of each action to show, in order. An action with no label or no active key is not shown."""
_SPELLED = {"enter": "enter", "pageup": "pgup", "pagedown": "pgdn"}
_ALWAYS_SHOWN = ("undo", "save", "help", "quit")


def spelled(binding: Binding) -> str:
    """A key as it is printed on the keyboard."""
    return binding.key_display or _SPELLED.get(binding.key) or format_key(binding.key)


def first_of_each_action(bindings: Iterable[Binding]) -> list[Binding]:
    """Where several keys do the same, the first is the one to show."""
    firsts: dict[str, Binding] = {}
    for binding in bindings:
        firsts.setdefault(binding.action, binding)
    return list(firsts.values())


def typing(chars: str, action: str, description: str = "", priority: bool = False) -> list[Binding]:
    """Bindings by which each of these characters starts an entry, as in a spreadsheet."""
    return [
        Binding(
            "comma" if char == "," else char,
            f"{action}({char!r})",
            description if char == "0" else "",
            key_display="0-9",
            priority=priority,
        )
        for char in chars
    ]


class KeyBar(Picture):
    """As many of the footer's keys as fit, each clickable as itself. Textual's own footer is slow to change."""

    ALLOW_SELECT = False

    def __init__(self, footer: Callable[[], Footer]) -> None:
        super().__init__(self._draw_keys, ground="ground")
        self._footer = footer

    def _draw_keys(self, width: int, height: int) -> list[Line]:
        keys: dict[str, list[Binding]] = {}
        for binding in first_of_each_action(each.binding for each in self.screen.active_bindings.values()):
            keys.setdefault(binding.action.partition("(")[0], []).append(binding)
        entries = {name: _entry(keys[name], label) for name, label in self._footer().items() if label and name in keys}
        ending = line(*(entries.pop(name, []) for name in _ALWAYS_SHOWN))
        shown: Line = []
        for entry in entries.values():
            if width_of(shown) + width_of(entry) + width_of(ending) <= width:
                shown += entry
        return [fit(shown + ending, width)]


def _entry(bindings: list[Binding], label: str) -> Line:
    keys = [span(spelled(binding), "key", (f"key {binding.key}", 0)) for binding in bindings]
    return line(*(line(gap(1), key) for key in keys), dim(f" {label}")._replace(action=keys[0].action), gap(1))
