"""The list of keys, taken from the bindings themselves."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from textual.binding import Binding

from gini_tui.draw.text import Line, bold, fit, line, span, wrap
from gini_tui.tui.screens.dialog import Page
from gini_tui.tui.widgets.key_bar import first_of_each_action, spelled

_MOUSE = (
    "Click a row, a tab or a key in the footer, and scroll with the wheel. Drag over text to select it, "
    "and copy it with ctrl+c. Paste cells from a spreadsheet to open them."
)


def help_page(sections: Mapping[str, Iterable[Binding]]) -> Page:
    def lines(width: int) -> list[Line]:
        parts = ([line(bold(title)), *_entries(bindings, width), []] for title, bindings in sections.items())
        return [spans for part in parts for spans in part] + wrap(_MOUSE, width)

    return Page("Keys", lines)


def _entries(bindings: Iterable[Binding], width: int) -> list[Line]:
    """Keys with the same description share a line."""
    keys: dict[str, list[str]] = {}
    for binding in first_of_each_action(bindings):
        if binding.description:
            keys.setdefault(binding.description, []).append(spelled(binding))
    entries = (line(fit(span(" ".join(names), "key"), 11), says) for says, names in keys.items())
    return [spans for entry in entries for spans in wrap(entry, width, 11)]
