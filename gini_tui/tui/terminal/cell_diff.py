"""Only the cells that changed go to the terminal. Textual sends each dirty region whole."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import compress, count
from operator import ne
from typing import NamedTuple

from rich.cells import get_character_cell_size
from rich.color import ColorSystem
from rich.console import COLOR_SYSTEMS, Console
from rich.style import Style

# Private: the updates that the compositor hands to the app.
from textual._compositor import ChopsUpdate, CompositorUpdate, LayoutUpdate
from textual.strip import Strip

_WORTH_A_JUMP = 5
"""Unchanged cells between two changes are sent again, unless moving the cursor costs fewer bytes."""
_ATTRIBUTES = {"bold": "1", "dim": "2", "italic": "3", "underline": "4", "reverse": "7"}


class Pen(NamedTuple):
    """The codes for a cell's attributes and colours. A blank has no `ink`, as any will do."""

    attributes: str
    ink: str
    ground: str


Cell = tuple[str, Pen]
"""The second cell of a wide character has no text."""
_PLAIN = Pen("", "39", "49")
_UNKNOWN: Cell = ("\0", _PLAIN)


class Patch(CompositorUpdate):
    """An update that is already in the terminal's own terms."""

    def __init__(self, sequence: str) -> None:
        self.sequence = sequence

    def render_segments(self, console: Console) -> str:
        return self.sequence


class CellDiff:
    """A record of what each cell of the terminal shows."""

    def __init__(self, only_ascii: bool) -> None:
        self._only_ascii = only_ascii
        self._rows: dict[int, list[Cell]] = {}

    def forget(self) -> None:
        """What the terminal shows can no longer be relied on."""
        self._rows.clear()

    def patch(self, update: LayoutUpdate | ChopsUpdate, console: Console) -> Patch | None:
        system = COLOR_SYSTEMS[console.color_system or "standard"]
        if system is ColorSystem.TRUECOLOR:
            system = ColorSystem.EIGHT_BIT  # The themes have no other colours, and these take fewer bytes.
        parts, pen, at = [], _PLAIN, (-1, -1)
        for x, y, strip in _strips(update):
            cells, row = self._cells(strip, system), self._rows.setdefault(y, [])
            row += [_UNKNOWN] * (x + len(cells) - len(row))
            for start, end in _changes(row[x : x + len(cells)], cells):
                if at != (x + start, y):
                    parts.append(f"\x1b[{x + start + 1}G" if at[1] == y else f"\x1b[{y + 1};{x + start + 1}H")
                for text, wanted in cells[start:end]:
                    if wanted is not pen:
                        pen, codes = _change_pen(pen, wanted)
                        parts.append(codes)
                    parts.append(text)
                at = x + end, y
            row[x : x + len(cells)] = cells
        return Patch("".join(parts) + "\x1b[m") if parts else None

    def _cells(self, strip: Strip, system: ColorSystem) -> list[Cell]:
        cells: list[Cell] = []
        for text, style, _ in strip:
            cells += _segment_cells(text, style, system, self._only_ascii)
        return cells


def _strips(update: LayoutUpdate | ChopsUpdate) -> Iterator[tuple[int, int, Strip]]:
    if isinstance(update, LayoutUpdate):
        for y, strips in enumerate(update.strips, update.region.y):
            yield update.region.x, y, Strip.join(strips)
        return
    for y, left, right in update.spans:
        for end, (x, strip) in zip(update.chop_ends[y], update.chops[y].items(), strict=False):
            if strip is not None and x < right and end > left:
                yield x, y, strip if end <= right else strip.crop(0, right - x)


@lru_cache(1024)
def _segment_cells(text: str, style: Style | None, system: ColorSystem, only_ascii: bool) -> list[Cell]:
    pen, blank = _pens(style or Style.null(), system)
    cells: list[Cell] = []
    for char in text:
        size = get_character_cell_size(char)
        if only_ascii and not char.isascii():
            # What a user types, and Textual's own marks, have not been through draw.text.
            cells += [("?", pen)] * size
        elif size:
            cells += [(char, blank if char == " " else pen), ("", pen)][:size]
        elif cells and char > "\x9f":
            last = -1 if cells[-1][0] else -2
            cells[last] = cells[last][0] + char, pen
    return cells


@lru_cache(1024)
def _pens(style: Style, system: ColorSystem) -> tuple[Pen, Pen]:
    """The pen for a style's characters, and the one for its blanks."""
    attributes = ";".join(code for name, code in _ATTRIBUTES.items() if getattr(style, name))
    ink = ";".join(style.color.downgrade(system).get_ansi_codes()) if style.color else _PLAIN.ink
    ground = ";".join(style.bgcolor.downgrade(system).get_ansi_codes(False)) if style.bgcolor else _PLAIN.ground
    pen = Pen(attributes, ink, ground)
    return pen, pen if style.reverse or style.underline else Pen("", "", ground)


@lru_cache(4096)
def _change_pen(now: Pen, wanted: Pen) -> tuple[Pen, str]:
    """The pen that is then in hand, and the shortest sequence that takes it up."""
    if not wanted.ink and now.attributes in ("", "1", "2"):
        wanted = now._replace(ground=wanted.ground)
    codes = []
    if (now.attributes, wanted.attributes) == ("1", ""):
        codes = ["22"]  # A reset would drop the colours too.
    elif wanted.attributes != now.attributes:
        codes = ["0"] if now.attributes else []
        now = _PLAIN if now.attributes else now
        codes += filter(None, [wanted.attributes])
    wanted = wanted._replace(ink=wanted.ink or now.ink)
    codes += [code for code, before in zip(wanted[1:], now[1:], strict=True) if code != before]
    return wanted, f"\x1b[{';'.join(codes)}m" if codes else ""


def _changes(old: list[Cell], new: list[Cell]) -> Iterator[tuple[int, int]]:
    """The stretches that differ, each widened to whole characters."""
    if old == new:
        return
    start = end = -1
    for x in compress(count(), map(ne, old, new)):
        if start >= 0 and x - end >= _WORTH_A_JUMP:
            yield start, end
            start = -1
        if start < 0:
            start = x if new[x][0] else x - 1
        end = x + 1 if x + 1 == len(new) or new[x + 1][0] else x + 2
    yield start, end
