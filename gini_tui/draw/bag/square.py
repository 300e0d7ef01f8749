"""The outcome square: truth across, guess down, wins on the diagonal.

A character cell is about twice as tall as it is wide, so a square has two columns to a row.
Sizes here are in pixels, which are a column wide and half a row tall.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from enum import Enum, auto
from itertools import accumulate
from typing import NamedTuple

from gini_tui.core.bag import Bag
from gini_tui.core.wording import listed
from gini_tui.draw.figures import apportioned, chip, decimal, letter, visible_parts
from gini_tui.draw.layout import block_width, centred
from gini_tui.draw.paint import fill_of, halves, written
from gini_tui.draw.text import IS_PAINTED, Line, Span, clip, crop, dim, fit, gap, line, remembered, span, width_of, wrap


class SquareView(Enum):
    """A way to read G off the square."""

    BOTH = auto()
    WIN = auto()
    LOSE = auto()
    PAIRS = auto()
    CLASS = auto()
    TILE = auto()


class Highlight(NamedTuple):
    """What is lit. `truth` and `guess` are classes, and `balls` are the (truth, guess) of a game."""

    view: SquareView = SquareView.BOTH
    truth: int = 0
    guess: int = 0
    balls: tuple[int | None, int] | None = None


class Look(NamedTuple):
    """How a block is drawn: with a `fill` where there is paint, and otherwise with a `glyph` in a `style`."""

    fill: str
    glyph: str
    style: str
    is_faded: bool = False

    def stretch(self, width: int, label: str = "") -> Line:
        """One row of the block, with a label in its middle."""
        if IS_PAINTED.get():
            glyph, style, ink = " ", f"on:{self.fill}", f"on:{self.fill} {'dim' if self.is_faded else 'bold'}"
        else:
            glyph, style, ink = self.glyph, self.style, f"{self.style} {'reverse' if self.glyph == WIN else 'bold'}"
            label = "" if self.is_faded else label
        text = span(label, ink)
        before = (width - text.width) // 2
        if not label or before < 0:
            return [span(glyph * width, style)]
        return [span(glyph * before, style), text, span(glyph * (width - text.width - before), style)]


class Block(NamedTuple):
    """A rectangle of the square, with the labels to try in it, the fullest first."""

    look: Look
    labels: Sequence[str] = ()


WIN, LOSE, FADED_WIN, FADED_LOSE = "█", "×", "░", "·"
_LIT = Look("accent", LOSE, "accent bold")


def _look(bag: Bag, highlight: Highlight, truth: int, guess: int, is_lit: bool | None = None) -> Look:
    """A win has its class's colour, and a loss none. Lighting fades the rest, and puts the accent on a lit loss."""
    view = highlight.view
    if is_lit is None and view is not SquareView.BOTH:
        is_lit = {
            SquareView.WIN: truth == guess,
            SquareView.CLASS: highlight.truth == truth != guess,
            SquareView.TILE: (truth, guess) == (highlight.truth, highlight.guess),
        }.get(view, truth != guess)
    kind = bag.classes[truth]
    if truth == guess and is_lit is False:
        return Look(fill_of(kind, "faded"), FADED_WIN, f"{fill_of(kind, 'faded')} dim", True)
    if truth == guess:
        return Look(fill_of(kind), WIN, fill_of(kind))
    if is_lit is False:
        return Look("lose-faded", FADED_LOSE, "dim", True)
    return _LIT if is_lit else Look("lose", LOSE, "")


def _other_shade(look: Look) -> Look:
    """Losing areas touch, and would run together in one shade."""
    fill = look.fill.replace("lose", "lose-2").replace("accent", "accent-2")
    return look if fill == look.fill else look._replace(fill=fill, style=f"{look.style} dim")


def _drawn(blocks: Sequence[Sequence[Block]], wides: Sequence[int], talls: Sequence[int], apart: int) -> list[Line]:
    """Rows of blocks with these sizes, and a gap before each. Without paint, a block has whole rows."""
    owners: list[int | None] = []
    for row, tall in enumerate(talls):
        owners += [None] * apart + [row] * tall
    pairs = list(zip(owners[::2], [*owners[1::2], None], strict=False))
    if not IS_PAINTED.get():
        pairs = [(top, top) for top, _ in pairs]
    lines: list[Line] = []
    for y, (top, bottom) in enumerate(pairs):
        spans: Line = []
        if top is not None and top == bottom:
            whole = [at for at, pair in enumerate(pairs) if pair == (top, top)]
            has_label = y == whole[(len(whole) - 1) // 2]
            for (look, labels), wide in zip(blocks[top], wides, strict=True):
                label = next((each for each in labels if span(each).width <= wide), "") if has_label else ""
                spans += [*look.stretch(wide, label), gap(apart)]
        else:
            for across, wide in enumerate(wides):
                upper, lower = ("" if row is None else blocks[row][across].look.fill for row in (top, bottom))
                spans += [halves(upper, lower, wide), gap(apart)]
        lines.append([each for each in spans[:-1] if each.width])
    return lines


def _balls(bag: Bag) -> list[int]:
    return [kind for kind, count in enumerate(bag.counts) for _ in range(count)]


def _tiles(bag: Bag, highlight: Highlight, pitch: int) -> list[Line]:
    """One tile for each ordered pair of balls."""
    balls, drawn = _balls(bag), highlight.balls

    def tile(across: int, down: int) -> Block:
        truth, guess = balls[across], balls[down]
        is_lit = drawn and down == drawn[1] and drawn[0] in (None, across)
        letters = bag.classes[truth].letter, bag.classes[guess].letter
        return Block(_look(bag, highlight, truth, guess, is_lit), [" ".join(letters), "".join(letters)])

    blocks = [[tile(across, down) for across in range(bag.size)] for down in range(bag.size)]
    return _drawn(blocks, [pitch - 1] * bag.size, [pitch - 1] * bag.size, 1)


def _sides(bag: Bag, side: int) -> tuple[list[int], list[int]]:
    """The pixels of each class across and down a square of this many rows."""
    wides = visible_parts(bag.counts, 2 * side)
    return wides, wides if IS_PAINTED.get() else [2 * rows for rows in visible_parts(bag.counts, side)]


def areas(bag: Bag, highlight: Highlight, side: int, labelled: bool = True) -> list[Line]:
    """One rectangle for each pair of classes, as near to its true size as the screen allows."""
    wides, talls = ({kind: size for kind, size in enumerate(sizes) if size} for sizes in _sides(bag, side))

    def block(across: int, truth: int, down: int, guess: int) -> Block:
        look = _look(bag, highlight, truth, guess)
        look = _other_shade(look) if len(wides) > 2 and not (across + down) % 2 else look
        if not labelled or wides[truth] < 3 or bag.is_pure:
            return Block(look)
        # Not cancelled, as in the working, so that the areas can be added as they stand.
        fraction = f"{bag.counts[truth] * bag.counts[guess]}/{bag.pairs}"
        rounded = decimal(bag.area(truth, guess), 2)
        return Block(look, [f" {fraction} ", fraction, rounded, rounded.lstrip("0")])

    blocks = [[block(*column, *row) for column in enumerate(wides)] for row in enumerate(talls)]
    lines = _drawn(blocks, list(wides.values()), list(talls.values()), 0)
    if highlight.balls and highlight.balls[0] is not None:
        x, y = highlight.balls[0] * 2 * side // bag.size, highlight.balls[1] * side // bag.size
        lines[y] = written(lines[y], x, span("◆", "on:accent accent bold"))
    return lines


def true_side(bag: Bag, most: int) -> int:
    """A side that the balls divide evenly, if one fits, so that no area is rounded."""
    unit = bag.size // math.gcd(*bag.counts)
    return most - most % unit if unit <= most else max(most, 1)


def thin_classes(bag: Bag, side: int) -> list[str]:
    """The letters of the classes whose share of this side rounds to nothing."""
    sizes = apportioned(bag.counts, 2 * side if IS_PAINTED.get() else side)
    return [kind.letter for kind, count, size in zip(bag.classes, bag.counts, sizes, strict=True) if count and not size]


def too_thin(bag: Bag, side: int, width: int) -> list[Line]:
    thin, words = thin_classes(bag, side), "Too thin to draw to scale" if width > 30 else "Too thin"
    return wrap(dim(f"{words}: {listed(thin, max((2 * width - len(words) - 20) // 3, 2))}"), width) if thin else []


@remembered
def small_square(bag: Bag, side: int) -> list[Line]:
    return areas(bag, Highlight(), side, labelled=False)


def _key(bag: Bag, highlight: Highlight, width: int) -> Line:
    """What the fills mean, with the tiles counted where there is room."""
    view, present = highlight.view, [kind for kind, count in enumerate(bag.counts) if count]
    own, name = bag.counts[highlight.truth], bag.classes[highlight.truth].letter

    def entry(looks: Sequence[Look], words: str, pairs: int | None) -> Line:
        count = f" {pairs} of {bag.pairs}" if pairs is not None and 4 * len(str(bag.pairs)) + 27 <= width else ""
        swatch = [each for look in looks for each in look.stretch(1 if len(looks) > 1 else 2)]
        return line(swatch, span(f" {words}{count}", "dim" if looks[0].is_faded else ""))

    if view is SquareView.TILE:
        look = _look(bag, highlight, highlight.truth, highlight.guess)
        return entry([look], f"truth {name}, guess {bag.classes[highlight.guess].letter}", None)
    if view is SquareView.CLASS:
        return entry([_LIT], f"truth {name}, lose", own * (bag.size - own))
    wins = entry([_look(bag, highlight, kind, kind) for kind in present[:3]], "win", bag.winning_pairs)
    return line(wins, "   ", entry([_look(bag, highlight, 0, -1)], "lose", bag.losing_pairs))


def _share(bag: Bag, kind: int, room: int) -> Span:
    text = f"{bag.counts[kind]}/{bag.size}"
    return dim(text if len(text) <= room else "")


def _framed(
    bag: Bag, body: Sequence[Line], heads: Line, sides: dict[int, Line], sizes: Sequence[int], margin: int
) -> list[Line]:
    """The square with each class's share above it, and these heads and sides along its edges."""
    shares = [each for kind, size in enumerate(sizes) if size for each in fit(_share(bag, kind, size - 1), size, "^")]
    lines = [line(fit(dim("truth "), margin, ">"), shares), line(fit(dim("guess"), margin), heads)]
    lines += [fit(line(sides.get(row, []), " "), margin, ">") + spans for row, spans in enumerate(body)]
    return [crop(spans, 0, margin + block_width(body)) for spans in lines]


def _tiled(bag: Bag, highlight: Highlight, pitch: int, margin: int) -> list[Line]:
    """Every ball stands at the head of its own column and of its own row."""
    balls, rows = _balls(bag), pitch // 2
    marks = [chip(bag.classes[kind], min(pitch - 1, 3))._replace(action=("ball", kind)) for kind in balls]
    sides = {number * rows + 1 + (rows - 2) // 2: line(mark) for number, mark in enumerate(marks)}
    for kind, end in enumerate(accumulate(bag.counts)):
        if count := bag.counts[kind]:
            row = (end - (count + 2) // 2) * rows + 1 + (rows - 2) // 2
            sides[row] = line(_share(bag, kind, margin - 5), " ", sides[row])
    heads = [each for mark in marks for each in fit(line(mark, " "), pitch, "^")]
    return _framed(bag, _tiles(bag, highlight, pitch), heads, sides, [count * pitch for count in bag.counts], margin)


def _in_areas(bag: Bag, highlight: Highlight, side: int, margin: int, labelled: bool) -> list[Line]:
    wides, talls = _sides(bag, side)
    heads, sides = [], {}
    for kind, (wide, tall, end) in enumerate(zip(wides, talls, accumulate(talls), strict=True)):
        name = bag.classes[kind]
        heads += fit(chip(name) if wide > 4 else letter(name) if letter(name).width <= wide else "", wide, "^")
        if tall > 1:
            sides[(2 * end - tall - 1) // 4] = line(_share(bag, kind, margin - 5), " ", chip(name))
    return _framed(bag, areas(bag, highlight, side, labelled), heads, sides, wides, margin)


@remembered
def square(
    bag: Bag, highlight: Highlight, width: int, height: int, key: bool = True, labelled: bool = True
) -> list[Line]:
    """The labelled square, as large as fits: tiles while they can hold their letters, and areas beyond."""
    if not bag.size:
        return wrap("The bag is empty, so there is nothing to draw. Give a class a ball with +.", width)
    share = len(f"{max(bag.counts)}/{bag.size}")
    margin = 5 + (share if share <= 7 else 1)
    rows, across = height - 2 - key, width - margin
    pitch = min(2 * rows // bag.size, (across + 1) // bag.size) // 2 * 2
    note: list[Line] = []
    if pitch >= 4:
        lines = _tiled(bag, highlight, pitch, margin)
    else:
        for reserved in range(3):
            side = max(min(rows - reserved, across // 2), 1)
            if len(note := too_thin(bag, side, width)) <= reserved:
                break
        lines = _in_areas(bag, highlight, side, margin, labelled)
    under = [*([clip(_key(bag, highlight, width), width)] if key else []), *note]
    if under and len(lines) + len(under) < height:
        under.insert(0, [])
    width = max(block_width(lines), block_width(under))
    return centred(lines, width) + [fit(spans, width, "^") if width_of(spans) else [] for spans in under]
