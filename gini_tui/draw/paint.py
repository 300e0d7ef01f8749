"""Painting: shapes of square pixels, two to a cell, and curves of braille dots, eight to a cell."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from gini_tui.core.classes import Class
from gini_tui.draw.text import ONLY_ASCII, Action, Line, Span, crop, line, runs

_DOTS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))


def fill_of(kind: Class, shade: str = "") -> str:
    return f"class{kind.colour}-{shade}" if shade else f"class{kind.colour}"


def halves(top: str, bottom: str, width: int = 1, action: Action | None = None) -> Span:
    """Cells whose upper and lower pixels have these fills."""
    if top == bottom:
        return Span(" " * width, f"on:{top}" if top else "", width, action)
    if not bottom:
        return Span("▀" * width, f"ink:{top}", width, action)
    return Span("▄" * width, f"ink:{bottom} on:{top}" if top else f"ink:{bottom}", width, action)


def painted(rows: Sequence[Sequence[str]]) -> list[Line]:
    """Lines from rows of pixels, each pixel a fill."""
    rows = [*rows, [""] * len(rows[0])] if len(rows) % 2 else rows
    pairs = (groupby(zip(top, bottom, strict=True)) for top, bottom in zip(rows[::2], rows[1::2], strict=True))
    return [[halves(*fills, len(list(run))) for fills, run in pair] for pair in pairs]


def written(spans: Line, x: int, text: Span | Line) -> Line:
    """The line with a text laid over it."""
    text = line(text)
    end = x + sum(each.width for each in text)
    return [*crop(spans, 0, x), *text, *crop(spans, end, 9999)]


class Plot:
    """A grid of cells with curves through it. Marks and labels lie over the curves."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._dots: dict[tuple[int, int], tuple[int, str]] = {}
        self._marks: dict[tuple[int, int], tuple[str, str]] = {}

    def curve(self, points: Iterable[tuple[float, float]], style: str) -> None:
        """Join points whose x and y run from 0 to 1, from the lower left corner."""
        dots = [self._dot(x, y) for x, y in points]
        for (x0, y0), (x1, y1) in pairwise([*dots, *dots[-1:]]):
            steps = max(abs(x1 - x0), abs(y1 - y0), 1)
            for step in range(steps):
                x, y = x0 + round((x1 - x0) * step / steps), y0 + round((y1 - y0) * step / steps)
                bits, _ = self._dots.get((x // 2, y // 4), (0, ""))
                self._dots[x // 2, y // 4] = bits | _DOTS[x % 2][y % 4], style

    def cell_of(self, x: float, y: float) -> tuple[int, int]:
        across, down = self._dot(x, y)
        return across // 2, down // 4

    def is_free(self, x: int, y: int, width: int = 1) -> bool:
        cells = [(across, y) for across in range(x, x + width)]
        is_inside = x >= 0 and x + width <= self.width and 0 <= y < self.height
        return is_inside and not any(cell in self._dots or cell in self._marks for cell in cells)

    def write(self, x: int, y: int, text: str, style: str) -> None:
        """Put a text of narrow characters at a cell."""
        self._marks |= {(x + offset, y): (char, style) for offset, char in enumerate(text)}

    def lines(self) -> list[Line]:
        cells = {cell: (_dotted(bits), style) for cell, (bits, style) in self._dots.items()} | self._marks
        return [runs(cells.get((x, y), (" ", "")) for x in range(self.width)) for y in range(self.height)]

    def _dot(self, x: float, y: float) -> tuple[int, int]:
        return round(min(max(x, 0), 1) * (2 * self.width - 1)), round((1 - min(max(y, 0), 1)) * (4 * self.height - 1))


def _dotted(bits: int) -> str:
    """A cell's dots in braille, or in ASCII a mark at about their height."""
    if not ONLY_ASCII.get():
        return chr(0x2800 + bits)
    levels = [level for level in range(4) if bits & (_DOTS[0][level] | _DOTS[1][level])]
    return ":" if levels[-1] - levels[0] > 2 else "'--._"[(levels[0] + levels[-1] + 1) // 2 + (levels[0] == 3)]
