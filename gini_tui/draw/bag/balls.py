"""A bag's balls: in the bag itself, and in the list of its classes."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from gini_tui.core.bag import Bag
from gini_tui.core.classes import Class
from gini_tui.draw.bag.sums import share
from gini_tui.draw.figures import chip, decimal, mix
from gini_tui.draw.layout import beside, column_widths, in_columns
from gini_tui.draw.paint import fill_of, painted, written
from gini_tui.draw.text import IS_PAINTED, Line, clip, dim, fit, gap, line, remembered, span, styled, width_of

_BALL_ROWS = (7, 5, 3)


def class_table(bag: Bag, kinds: Sequence[int], width: int, has_buttons: bool = False) -> list[Line]:
    """A header, then a line for each of these classes, with its balls if there is room."""
    rows = [[line(dim("class")), line(dim("count")), line(dim("share"))]]
    digits = len(f"{max(bag.counts):,}")
    for kind in kinds:
        name, count = bag.classes[kind], fit(f"{bag.counts[kind]:,}", digits, ">")
        if has_buttons:
            count = line(span(" - ", "key", ("ball", kind)), count, span(" + ", "key", ("more", kind)))
        title = line(chip(name))
        if name.name != name.letter:
            title += line(" ", clip(name.name[:200], max(width - width_of(count) - 14, 6)))
        part = share(bag, kind) if bag.size < 1000 else decimal(Fraction(bag.counts[kind], bag.size))
        rows.append([title, count, line(part if bag.size else "")])
    widths = column_widths(rows)
    if sum(widths) + 2 > width:
        widths[2] = 0
    header, *lines = (in_columns(row, widths, "<>>", 1 if has_buttons else 2) for row in rows)
    room = width - width_of(header) - 2
    if room < 3:
        return [header, *lines]
    return [header, *(line(row, "  ", _row_of_balls(bag, kind, room)) for row, kind in zip(lines, kinds, strict=True))]


def _row_of_balls(bag: Bag, kind: int, room: int) -> Line:
    """A class's balls one by one if the largest class's fit, and otherwise a bar to scale."""
    fill, count, most = fill_of(bag.classes[kind]), bag.counts[kind], max(bag.counts)
    if most > room:
        size = max(round(room * count / most), min(count, 1))
        return [span("▄" * size, f"ink:{fill}") if IS_PAINTED.get() else span("■" * size, fill)]
    style = f"ink:{fill} on:tray" if IS_PAINTED.get() else fill
    text = f" {'● ' * count}" if 2 * most < room else "●" * count
    return [span(text if count else "", style, ("ball", kind))]


def ball(kind: Class | None, rows: int, ground: str = "", is_faded: bool = False) -> list[Line]:
    """One round ball, an odd number of rows tall, with its letter inside. One of no class is still hidden."""
    text, fill = (kind.letter, fill_of(kind, "faded" if is_faded else "")) if kind else ("?", "frame")
    if not IS_PAINTED.get():
        style = f"{fill if kind else ''} {'dim' if is_faded else 'bold'}"
        inner = fit(span(text, style), 3, "^")
        if rows == 1:
            return [line(span("(", style), span(text, style), span(")", style))]
        return [line(span("┌───┐", style)), line(span("│", style), inner, span("│", style)), line(span("└───┘", style))]
    face = span(text, f"on:{fill} {'dim' if is_faded else 'bold'}")
    if rows == 1:
        return [written([span("   ", f"on:{fill}")], (3 - face.width + 1) // 2, face)]
    # A pixel above and one below are left clear, so that balls in a pile do not touch.
    wide, tall = 2 * rows - 1, 2 * rows - 2
    pixels = [
        [fill if ((2 * x + 1) / wide - 1) ** 2 + ((2 * y - 1) / tall - 1) ** 2 <= 1.04 else ground for x in range(wide)]
        for y in range(tall + 2)
    ]
    lines = painted(pixels)
    lines[rows // 2] = written(lines[rows // 2], (wide - face.width + 1) // 2, face)
    return lines


@remembered
def heap(bag: Bag, width: int, height: int, lit: int | None = None, room_for: int = 0) -> list[Line]:
    """The bag itself: every ball with its letter while they fit, and otherwise the classes to scale.

    Bags that leave `room_for` the same number of balls draw them at one size.
    """
    is_painted = IS_PAINTED.get()
    for rows in (*_BALL_ROWS, 1) if is_painted else (3, 1):
        pitch, tall = max(2 * rows, 4), rows + (rows == 1 and is_painted)
        fits = (width - 5) // pitch
        layers = -(-max(bag.size, room_for) // max(fits, 1))
        if fits > 0 and layers * tall + 1 + is_painted <= height:
            break
    else:
        return [mix(bag, width - 2)] * min(height, 2) if bag.size else []
    layers = max(-(-bag.size // fits), 1)
    # Where there is height to spare, the balls pile up, as they would.
    while (layers + 1) * tall + 2 <= height and -(-bag.size // layers) > 2 * layers + 1:
        layers += 1
    across, ground = max(-(-bag.size // layers), 2), "tray" if is_painted else ""
    every = [
        [styled(spans, action=("ball", index)) for spans in ball(kind, rows, ground, lit not in (None, index))]
        for index, kind in enumerate(bag.classes)
        for _ in range(bag.counts[index])
    ]
    inside: list[Line] = []
    for start in reversed(range(0, len(every), across)):
        inside += beside([[]], *every[start : start + across], apart=1) + [[]] * (tall - rows)
    return _in_a_bag(inside[: len(inside) - tall + rows] or [[]], across * pitch + 1)


def _in_a_bag(inside: Sequence[Line], width: int) -> list[Line]:
    if not IS_PAINTED.get():
        return [*(line(dim("│"), fit(row, width), dim("│")) for row in inside), line(dim("└" + "─" * width + "┘"))]
    rows = [
        [each._replace(style=each.style or "on:tray") for each in fit(line(gap(1), row), width + 2)] for row in inside
    ]
    top, bottom = (line(" ", span(edge * width, "ink:tray"), " ") for edge in "▄▀")
    return [top, *rows, bottom]
