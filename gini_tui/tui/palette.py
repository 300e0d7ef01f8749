"""Style names to terminal styles.

A name is a role for text (dim, accent, key, best, error, frame, bold, class2), a fill to paint with
(ink:FILL, on:FILL), or the ground of a whole row (row:cursor, row:best).
"""

from __future__ import annotations

from functools import cache
from typing import Any, NamedTuple

from rich.color import Color
from rich.style import Style
from textual.app import App
from textual.theme import Theme as TextualTheme

from gini_tui.core.classes import COLOURS
from gini_tui.draw.text import ONLY_ASCII
from gini_tui.draw.themes import THEMES, Theme, rgb

# With 16 colours, text and ground are the terminal's own, so these must read on dark and light alike.
_SIXTEEN = {
    "blue": "bright_blue",
    "orange": "red",
    "purple": "magenta",
    "teal": "cyan",
    "brown": "yellow",
    "pink": "bright_magenta",
    "green": "green",
    "red": "bright_red",
    "yellow": "yellow",
    "best": "green",
    "error": "bright_red",
}
_BOLD = ("bold", "key", "best", "error", "row:best", "tab")


class Palette(NamedTuple):
    """The styles of a terminal with 0, 16 or 256 colours. Only the last has a theme."""

    colours: int
    theme: str

    @property
    def can_paint(self) -> bool:
        return self.colours == 256 and not ONLY_ASCII.get()

    def style(self, names: str, ground: str) -> Style:
        """The style for names such as "class2 bold", on a ground. With none, the widget's own shows through."""
        return _themed(names, ground, self.theme) if self.colours == 256 else _plain(names, self.colours)


def colours_of(app: App[Any]) -> int:
    return 0 if app.no_color else 256 if app.console.color_system in ("256", "truecolor") else 16


def palette_of(app: App[Any]) -> Palette:
    return Palette(colours_of(app), app.theme)


def textual_theme(name: str) -> TextualTheme:
    """A theme's colours for the stock widgets."""
    theme = THEMES[name]
    ground, card, frame = (_exact_hex(theme.fills[fill]) for fill in ("ground", "card", "frame"))
    text, dim, accent = (_exact_hex(theme.inks[role]) for role in ("text", "dim", "accent"))
    return TextualTheme(
        name, frame, dim, accent=accent, foreground=text, background=ground, surface=card, dark=name == "dark"
    )


def _exact_hex(colour: int) -> str:
    """A colour that comes back as this very one of the 256. Rich takes the greys to be evenly spaced."""
    shade = round((colour - 231) * 255 / 25)
    return Color.from_rgb(*((shade,) * 3 if colour > 231 else rgb(colour))).name


@cache
def _themed(names: str, ground: str, theme_name: str) -> Style:
    theme: Theme = THEMES[theme_name]
    words, role, shape, paint = names.split(), "text", "", ""
    for word in words:
        how, _, fill = word.rpartition(":")
        if how == "ink" or word == "frame":
            shape = fill
        elif how == "row" and ground != "best":
            ground, role = fill, "text" if fill == "best" else role
        elif how == "on" or word.startswith("class"):
            paint = fill
        elif word in ("cursor", "selected", "tab", "reverse"):
            paint = {"cursor": "cursor", "reverse": "text"}.get(word, "accent")
        elif word in theme.inks or word == "key":
            role = "accent" if word == "key" else word
    under = theme.fill(paint or ground or "card")
    ink = theme.fill(shape) if shape else theme.ink(role, under)
    return Style(
        color=Color.from_ansi(ink),
        bgcolor=Color.from_ansi(under) if paint or ground else None,
        bold=any(word in _BOLD for word in words) or None,
        underline="underline" in words or None,
    )


@cache
def _plain(names: str, colours: int) -> Style:
    words = names.split()
    classes = [COLOURS[int(word[5:].partition("-")[0])] for word in words if word.startswith("class")]
    # A class keeps its own colour on any row.
    roles = classes or (["best"] if "row:best" in words else [] if "row:cursor" in words else words)
    colour = next((_SIXTEEN[role] for role in roles if role in _SIXTEEN), None)
    # No colour is left for the accent that a white ground would not swallow.
    is_bold = any(word in (*_BOLD, "accent") for word in words)
    is_reversed = {"cursor", "selected", "tab", "reverse"} & {*words} or ("row:cursor" in words and not classes)
    return Style(
        color=colour if colours else None,
        bold=is_bold or None,
        dim=bool({"dim", "frame"} & {*words} and not is_reversed and "row:best" not in words) or None,
        reverse=bool(is_reversed) or None,
        underline="underline" in words or None,
    )
