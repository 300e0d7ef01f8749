"""Style names to terminal styles.

Text and ground are always the terminal's own, so the app suits dark and light alike.
The few colours are of middling brightness, and read on both.
"""

from functools import cache
from typing import Any, NamedTuple

from rich.style import Style
from textual.app import App

from gini_tui.core.classes import COLOURS

_COLOURS = {
    # name: (of 256 colours, of 16)
    "blue": (32, "bright_blue"),
    "orange": (166, "red"),
    "purple": (135, "cyan"),
    "teal": (30, "green"),
    "green": (64, "green"),
    "red": (167, "bright_red"),
    "pink": (169, "bright_magenta"),
    "brown": (95, "yellow"),
    "grey": (103, "default"),
    "accent": (136, "magenta"),
    "best": (35, "green"),
    "error": (167, "bright_red"),
    "dim": (244, ""),
    "frame": (243, ""),
}
_ATTRIBUTES = {
    "bold": "bold",
    "reverse": "reverse",
    "underline": "underline",
    "cursor": "reverse",
    "best": "bold",
    "key": "bold",
    "selected": "reverse",
    "error": "bold",
}


class Palette(NamedTuple):
    """The styles of a terminal with 0, 16 or 256 colours."""

    colours: int

    def style(self, names: str, ground: str) -> Style | None:
        """The style for names such as "class2 bold"."""
        return _style(names, self.colours)


def palette_of(app: App[Any]) -> Palette:
    return Palette(0 if app.no_color else 256 if app.console.color_system in ("256", "truecolor") else 16)


@cache
def _style(names: str, colours: int) -> Style | None:
    words, colour = [], ""
    for name in names.split():
        many, few = _COLOURS.get(COLOURS[int(name[5:])] if name.startswith("class") else name, (0, ""))
        if name in ("dim", "frame") and (colour or colours < 256):
            words.append("dim")
        elif many and colours:
            colour = f"color({many})" if colours >= 256 else few
        words.append(_ATTRIBUTES.get(name, ""))
    return Style.parse(" ".join([*words, colour]).strip() or "none")
