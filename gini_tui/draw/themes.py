"""The colours of the dark and the light theme, as numbers of the 256 that every terminal has."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from rich.color import Color

from gini_tui.core.classes import COLOURS

LEAST_CONTRAST = 4.5


class Shades(NamedTuple):
    """A class's colour at full strength, faded, and for a dot on its faded ground."""

    full: int
    faded: int
    dot: int


class Theme(NamedTuple):
    """`fills` are for grounds and shapes, and `inks` for text on a card."""

    fills: Mapping[str, int]
    inks: Mapping[str, int]
    classes: Mapping[str, Shades]

    def fill(self, name: str) -> int:
        """A fill's colour. A class's are class2, class2-faded and class2-dot."""
        if not name.startswith("class"):
            return self.fills[name]
        number, _, shade = name.removeprefix("class").partition("-")
        colour: int = getattr(self.classes[COLOURS[int(number)]], shade or "full")
        return colour

    def ink(self, role: str, ground: int) -> int:
        """The role's own ink if it can be read on this ground, and otherwise one that can."""
        inks = (self.inks[role], self.inks["text"], 231, 16)
        return next(ink for ink in inks if contrast(ink, ground) >= LEAST_CONTRAST)


def rgb(colour: int) -> tuple[int, int, int]:
    return Color.from_ansi(colour).get_truecolor()


def contrast(one: int, other: int) -> float:
    """The contrast ratio of WCAG 2."""
    low, high = sorted(map(_luminance, (one, other)))
    return (high + 0.05) / (low + 0.05)


def _luminance(colour: int) -> float:
    shares = (value / 255 for value in rgb(colour))
    linear = (share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4 for share in shares)
    return sum(weight * value for weight, value in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


# The first classes differ in lightness as well as in hue, so that they stay apart for colour-blind eyes.
DARK = Theme(
    {"ground": 233, "card": 236, "cursor": 239, "best": 22, "accent": 221, "accent-2": 179, "tray": 250, "frame": 242}
    | {"lose": 252, "lose-2": 248, "lose-faded": 240, "lose-2-faded": 239, "text": 253},
    {"text": 253, "dim": 248, "accent": 221, "best": 120, "error": 210},
    {
        "blue": Shades(39, 24, 117),
        "orange": Shades(208, 94, 215),
        "purple": Shades(127, 53, 213),
        "teal": Shades(158, 23, 158),
        "brown": Shades(94, 58, 180),
        "pink": Shades(218, 95, 218),
        "green": Shades(34, 22, 120),
        "red": Shades(160, 52, 203),
        "grey": Shades(244, 238, 250),
        "black": Shades(16, 234, 244),
        "white": Shades(231, 243, 231),
        "yellow": Shades(226, 100, 228),
    },
)
LIGHT = Theme(
    {"ground": 252, "card": 231, "cursor": 254, "best": 157, "accent": 221, "accent-2": 178, "tray": 254, "frame": 246}
    | {"lose": 251, "lose-2": 248, "lose-faded": 255, "lose-2-faded": 254, "text": 234},
    {"text": 234, "dim": 240, "accent": 94, "best": 22, "error": 124},
    {
        "blue": Shades(33, 153, 26),
        "orange": Shades(208, 223, 166),
        "purple": Shades(90, 183, 90),
        "teal": Shades(29, 158, 29),
        "brown": Shades(94, 187, 94),
        "pink": Shades(211, 225, 162),
        "green": Shades(28, 194, 28),
        "red": Shades(160, 224, 160),
        "grey": Shades(243, 253, 240),
        "black": Shades(16, 250, 16),
        "white": Shades(230, 255, 245),
        "yellow": Shades(226, 229, 136),
    },
)
THEMES = MappingProxyType({"dark": DARK, "light": LIGHT})
