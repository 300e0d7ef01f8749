"""The outcome square as a vector figure, and the parts that other figures borrow."""

from __future__ import annotations

from itertools import accumulate, product

from gini_tui.core.bag import Bag
from gini_tui.draw.figures import equals
from gini_tui.draw.text import short
from gini_tui.draw.themes import LIGHT
from gini_tui.export.figure import FAINT, PAPER, Box, Figure, Label, Shape, Stroke, colour_of, room_for

_SIDE, _LEFT, _TOP = 380, 170, 64
_MOST_TILES = 20


def square_figure(bag: Bag) -> Figure:
    """Each area to scale, with the lines between the balls while they can be counted."""
    sizes = [_SIDE * float(share) for share in bag.shares]
    strips = [
        (kind, start, size)
        for kind, (start, size) in enumerate(zip(accumulate([0, *sizes]), sizes, strict=False))
        if size
    ]
    boxes: list[Shape] = []
    labels: list[Shape] = [
        Label(_LEFT + _SIDE / 2, 18, "truth", colour=FAINT),
        Label(_LEFT - 10, _TOP - 14, "guess", "end", FAINT),
    ]
    for (truth, x, wide), (guess, y, tall) in product(strips, strips):
        fill = colour_of(bag.classes[truth]) if truth == guess else LIGHT.fills["lose"]
        boxes.append(Box(_LEFT + x, _TOP + y, wide, tall, fill, PAPER if min(wide, tall) > 3 else None))
        area = f"{bag.counts[truth] * bag.counts[guess]}/{bag.pairs}"
        if (room := room_for(area) + 6) <= wide and tall > 20:
            middle = _LEFT + x + wide / 2, _TOP + y + tall / 2
            labels.append(Box(middle[0] - room / 2, middle[1] - 9, room, 18, fill))
            labels.append(Label(*middle, area, colour=LIGHT.ink("text", fill), is_bold=True))
    for ball in range(1, bag.size if bag.size <= _MOST_TILES else 0):
        at, width = _SIDE * ball / bag.size, 4 if ball in accumulate(bag.counts) else 1
        boxes.append(Stroke([(_LEFT + at, _TOP), (_LEFT + at, _TOP + _SIDE)], PAPER, width))
        boxes.append(Stroke([(_LEFT, _TOP + at), (_LEFT + _SIDE, _TOP + at)], PAPER, width))
    for kind, start, size in strips:
        name, letter = bag.classes[kind][:2]
        texts = f"{name} {bag.counts[kind]}/{bag.size}", name, letter, ""
        across, down = (next(text for text in texts if room_for(text) <= room) for room in (size, _LEFT - 12))
        labels.append(Label(_LEFT + start + size / 2, _TOP - 14, across))
        labels.append(Label(_LEFT - 10, _TOP + start + size / 2, down if size > 14 else "", "end"))
    caption = f"Grey tiles lose: G {equals(bag.impurity, 30)}"
    labels.append(Label(_LEFT + _SIDE / 2, _TOP + _SIDE + 26, caption, is_bold=True))
    return Figure("The outcome square", _LEFT + _SIDE + 30, _TOP + _SIDE + 50, [*boxes, *labels])


def stacked_bar(bag: Bag, x: float, y: float, width: float, height: float) -> list[Shape]:
    sizes = [width * float(share) for share in bag.shares]
    parts = zip(bag.classes, accumulate([x, *sizes]), sizes, strict=False)
    return [Box(start, y, size, height, colour_of(kind)) for kind, start, size in parts if size]


def class_key(bag: Bag, y: float, width: float) -> tuple[list[Shape], float]:
    """The classes' names and colours, and the height at which they end."""
    shapes: list[Shape] = []
    x = 20.0
    for kind in bag.classes:
        name = short(kind.name, 24)
        if x > 20 and x + room_for(name) + 30 > width:
            x, y = 20, y + 20
        shapes += [Box(x, y, 12, 12, colour_of(kind)), Label(x + 17, y + 6, name, "start")]
        x += room_for(name) + 34
    return shapes, y + 26
