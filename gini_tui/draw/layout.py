"""Blocks of lines, put side by side and in columns."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest

from gini_tui.draw.text import (
    IS_PAINTED,
    Line,
    Part,
    clip,
    crop,
    dim,
    fit,
    gap,
    line,
    on_row,
    span,
    styled,
    width_of,
    wrap,
)


def block_width(lines: Sequence[Line]) -> int:
    return max(map(width_of, lines), default=0)


def sized(lines: Sequence[Line], width: int, height: int) -> list[Line]:
    """The block cut or padded to exactly this size."""
    return [fit(spans, width) for spans in lines[:height]] + [[gap(width)]] * (height - len(lines))


def centred(lines: Sequence[Line], width: int, height: int = 0) -> list[Line]:
    margin = gap((width - block_width(lines)) // 2)
    return [[]] * max((height - len(lines)) // 2, 0) + [[margin, *spans] for spans in lines]


def indented(lines: Sequence[Line], width: int = 1) -> list[Line]:
    return [[gap(width), *spans] for spans in lines]


def beside(*blocks: Sequence[Line], apart: int = 0) -> list[Line]:
    widths = [block_width(block) + apart for block in blocks[:-1]]
    rows: list[Line] = []
    for parts in zip_longest(*blocks, fillvalue=[]):
        rows.append(
            [each for spans, width in zip(parts, widths, strict=False) for each in fit(spans, width)] + parts[-1]
        )
    return rows


def heading(title: Part, width: int, tail: Part = "") -> Line:
    """A card's first line, with a title at its left and, if there is room, a remark at its right."""
    left = line(" ", clip(span(title, "bold") if isinstance(title, str) else title, width - 2), " ")
    right = line(" ", dim(tail) if isinstance(tail, str) else tail, " ") if tail else []
    if width_of(left) + width_of(right) > width:
        right = []
    return line(
        left, span((" " if IS_PAINTED.get() else "─") * (width - width_of(left) - width_of(right)), "frame"), right
    )


def overlay(base: Sequence[Line], top: Sequence[Line], x: int, y: int) -> list[Line]:
    lines = list(base)
    for row, spans in enumerate(top, y):
        if 0 <= row < len(lines):
            lines[row] = crop(lines[row], 0, x) + spans + crop(lines[row], x + width_of(spans), 9999)
    return lines


def column_widths(rows: Sequence[Sequence[Line]]) -> list[int]:
    return [max(map(width_of, column)) for column in zip(*rows, strict=True)]


def in_columns(cells: Sequence[Line], widths: Sequence[int], aligns: str, apart: int) -> Line:
    joined: Line = []
    for cell, size, align in zip(cells, widths, aligns.ljust(len(cells), "<"), strict=False):
        if size:
            joined += ([gap(apart)] if joined else []) + fit(cell, size, align)
    return joined


def columns(rows: Sequence[Sequence[Part]], aligns: str = "", apart: int = 2) -> list[Line]:
    """Rows of cells, each column as wide as its widest."""
    cells = [[line(cell) for cell in row] for row in rows]
    widths = column_widths(cells)
    return [in_columns(row, widths, aligns, apart) for row in cells]


def folded_columns(rows: Sequence[Sequence[str]], width: int) -> list[Line]:
    """A table that loses no text: where it is too wide, its header and then its widest columns take more lines."""
    cells = [[line(text) for text in row] for row in rows]
    widths, words = column_widths(cells), [max(map(len, text.split()), default=0) for text in rows[0]]
    if sum(widths) + len(widths) > width:
        widths = list(map(max, column_widths(cells[1:]), words))
    apart = 2 if sum(widths) + 2 * len(widths) <= width else 1
    while sum(widths) + len(widths) > width and max(widths) > 4:
        widths[widths.index(max(widths))] -= 1 + max(widths) // 50
    folded = ([wrap(cell, size) for cell, size in zip(row, widths, strict=True)] for row in cells)
    return [in_columns(parts, widths, "", apart) for row in folded for parts in zip_longest(*row, fillvalue=[])]


def listed_row(spans: Line, width: int, action: tuple[str, int], selected: bool, focused: bool = True) -> Line:
    """A row of a list. The cursor is a marker, and in the list that has the keys, a ground of its own as well."""
    is_best = bool(spans) and spans[-1].style.endswith("row:best")
    row = [span(">", "accent bold") if selected else gap(1), *fit(spans, width - 1)]
    if selected and focused:
        row = on_row(row, "cursor")
    return styled(on_row(row, "best") if is_best else row, action=action)


def window(cursor: int, top: int, count: int, height: int) -> range:
    """The rows of a list to show: from `top` still, if the cursor is among them."""
    if not top - 1 <= cursor <= top + height:
        top = cursor - height // 2
    top = max(0, min(max(top, cursor - height + 1), cursor, count - height))
    return range(top, min(top + height, count))


def clamped(index: int, count: int) -> int:
    return max(0, min(index, count - 1))
