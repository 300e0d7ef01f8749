"""Style names to terminal styles.

Text and ground are always the terminal's own, so the app suits dark and light alike.
The few colours are of middling brightness, and read on both.
"""

from functools import cache

from rich.style import Style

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
    "error": "bold",
}


@cache
def style_of(names: str, colours: int) -> Style | None:
    """The style for names such as "class2 bold", on a terminal with 0, 16 or 256 colours."""
    words, colour = [], ""
    for name in names.split():
        many, few = _COLOURS.get(COLOURS[int(name[5:])] if name.startswith("class") else name, (0, ""))
        if name in ("dim", "frame") and (colour or colours < 256):
            words.append("dim")
        elif many and colours:
            colour = f"color({many})" if colours >= 256 else few
        words.append(_ATTRIBUTES.get(name, ""))
    return Style.parse(spelled) if (spelled := " ".join([*words, colour]).strip()) else None
