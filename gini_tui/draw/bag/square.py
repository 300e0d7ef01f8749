"""The outcome square: truth across, guess down, wins on the diagonal.

A character cell is about twice as tall as it is wide, so a square has two columns to a row.
"""

from __future__ import annotations

import math
from enum import Enum, auto
from itertools import accumulate
from typing import NamedTuple

from gini_tui.core.bag import Bag
from gini_tui.core.wording import listed
from gini_tui.draw.figures import apportioned, letter
from gini_tui.draw.layout import block_width, centred
from gini_tui.draw.text import Line, Span, clip, crop, dim, fit, gap, line, remembered, span, width_of, wrap


class SquareView(Enum):
    BOTH = auto()
    WIN = auto()
    LOSE = auto()
    PAIRS = auto()
    CLASS = auto()
    TILE = auto()


class Highlight(NamedTuple):
    """What is lit. `truth` and `guess` are classes; `balls` are the (truth, guess) of a game."""

    view: SquareView = SquareView.BOTH
    truth: int = 0
    guess: int = 0
    balls: tuple[int | None, int] | None = None
    accented: bool = False


WIN, LOSE, LIT, UNLIT, TAKEN_AWAY, DRAWN = "█", "░", "▒", "·", "-", "▓"
_SINGLE = {WIN: "■", LOSE: "×", LIT: "×", DRAWN: "◆"}


def _look(bag: Bag, highlight: Highlight, truth: int, guess: int) -> tuple[str, str]:
    """The fill and the style of the tiles of one pair of classes."""
    view, won = highlight.view, (WIN, "accent" if highlight.accented else f"class{bag.classes[truth].colour}")
    if view is SquareView.TILE and (truth, guess) == (highlight.truth, highlight.guess):
        return LIT, "accent"
    if truth == guess:
        if view in (SquareView.BOTH, SquareView.WIN, SquareView.TILE):
            return won
        return (TAKEN_AWAY, won[1]) if view is SquareView.LOSE else (UNLIT, "dim")
    if view in (SquareView.BOTH, SquareView.TILE):
        return LOSE, ""
    is_lit = view in (SquareView.LOSE, SquareView.PAIRS) or (view is SquareView.CLASS and truth == highlight.truth)
    return (LIT, "accent") if is_lit else (UNLIT, "dim")


def _filled(fill: str, style: str, width: int, label: str = "") -> Line:
    """A stretch of one row of a tile, with a label in its middle if that fits."""
    text = span(label, f"{style} reverse" if fill in (WIN, DRAWN) else style)
    if not label or text.width + 2 > width:
        return [span(fill * width, style)]
    before = (width - text.width) // 2
    return [span(fill * before, style), text, span(fill * (width - text.width - before), style)]


def _tiles(bag: Bag, highlight: Highlight, pitch: int) -> list[Line]:
    """One tile for each ordered pair of balls, with a gap between tiles."""
    balls = [kind for kind, count in enumerate(bag.counts) for _ in range(count)]
    tall, wide = max(pitch - 1, 1), 2 * pitch - 1
    lines: list[Line] = []
    for down, guess in enumerate(balls):
        rows: list[Line] = [[] for _ in range(tall)]
        for across, truth in enumerate(balls):
            fill, style = _look(bag, highlight, truth, guess)
            if highlight.balls == (across, down):
                fill, style = DRAWN, "accent"
            elif highlight.balls == (None, down):
                style = "accent"
            label = f"{bag.classes[truth].letter} {bag.classes[guess].letter}"
            for number, row in enumerate(rows):
                has_label = number == tall // 2
                row += _filled(
                    fill if pitch > 1 else _SINGLE.get(fill, fill), style, wide, (label if has_label else "")
                )
                row.append(Span(" ", style, 1))
        lines += [row[:-1] for row in rows] + ([[]] if pitch > 1 else [])
    return lines[:-1] if pitch > 1 else lines


def areas(bag: Bag, highlight: Highlight, side: int, labelled: bool = True) -> list[Line]:
    """One rectangle for each pair of classes, as near to its true size as whole cells allow."""
    wides = [(kind, size) for kind, size in enumerate(apportioned(bag.counts, 2 * side)) if size]
    talls = [(kind, size) for kind, size in enumerate(apportioned(bag.counts, side)) if size]
    lines: list[Line] = []
    for down, (guess, tall) in enumerate(talls):
        bare: Line = []
        middle: Line = []
        for across, (truth, wide) in enumerate(wides):
            fill, style = _look(bag, highlight, truth, guess)
            if fill == LOSE and len(wides) > 2 and (across + down) % 2:
                style += " dim"  # Neighbours of one fill would run together.
            has_label = labelled and wide > 4 and fill not in (UNLIT, TAKEN_AWAY)
            bare.append(span(fill * wide, style))
            middle += _filled(fill, style, wide, f" {bag.area(truth, guess)} " if has_label else "")
        lines += [middle if row == tall // 2 else bare for row in range(tall)]
    if highlight.balls and highlight.balls[0] is not None:
        x, y = highlight.balls[0] * 2 * side // bag.size, highlight.balls[1] * side // bag.size
        lines[y] = [*crop(lines[y], 0, x), span("◆", "accent bold"), *crop(lines[y], x + 1, 2 * side)]
    return lines


def true_side(bag: Bag, most: int) -> int:
    """A side that the balls divide evenly, if one fits, so that no area is rounded."""
    unit = bag.size // math.gcd(*bag.counts)
    return most - most % unit if unit <= most else max(most, 1)


def too_thin(bag: Bag, side: int, width: int) -> list[Line]:
    """Names the classes whose own square has no whole cell."""
    sizes = zip(bag.classes, bag.counts, apportioned(bag.counts, side), apportioned(bag.counts, 2 * side), strict=True)
    thin = [kind.letter for kind, count, tall, wide in sizes if count and not tall * wide]
    words = "Too thin to draw whole" if width > 30 else "Too thin"
    return wrap(dim(f"{words}: {listed(thin, max((2 * width - len(words) - 20) // 3, 2))}"), width) if thin else []


@remembered
def small_square(bag: Bag, side: int) -> list[Line]:
    return areas(bag, Highlight(), side, labelled=False)


def _heading(bag: Bag, kind: int, room: int) -> Line:
    """A class's letter, with its share if there is room."""
    both = line(letter(bag.classes[kind]), dim(f" {bag.counts[kind]}/{bag.size}"))
    return both if width_of(both) <= room else both[:1] if both[0].width <= room else []


def _key(bag: Bag, highlight: Highlight, pitch: int) -> Line:
    """What each fill means, with the tiles counted."""
    fills = {fill: _SINGLE.get(fill, fill) if pitch == 1 else fill for fill in (WIN, LOSE, LIT, TAKEN_AWAY)}
    own = bag.counts[highlight.truth]

    def entry(fill: str, words: str, pairs: int) -> Line:
        counted = f" {pairs} of {bag.pairs}" if bag.pairs < 10**5 else ""
        return line(span(fills[fill], "accent" if fill == LIT else ""), f" {words}{counted}")

    wins, losses = entry(WIN, "win", bag.winning_pairs), entry(LOSE, "lose", bag.losing_pairs)
    return {
        SquareView.BOTH: line(wins, "   ", losses),
        SquareView.WIN: wins,
        SquareView.LOSE: line(entry(TAKEN_AWAY, "win", bag.winning_pairs), "   ", entry(LIT, "lose", bag.losing_pairs)),
        SquareView.PAIRS: entry(LIT, "lose", bag.losing_pairs),
        SquareView.CLASS: entry(LIT, f"truth {bag.classes[highlight.truth].letter}, lose", own * (bag.size - own)),
        SquareView.TILE: line(
            span(fills[LIT], "accent"),
            f" truth {bag.classes[highlight.truth].letter}, guess {bag.classes[highlight.guess].letter}",
        ),
    }[highlight.view]


@remembered
def square(
    bag: Bag, highlight: Highlight, width: int, height: int, key: bool = True, labelled: bool = True
) -> list[Line]:
    """The labelled square, as large as fits: tiles while they can be counted, and areas beyond."""
    if not bag.size:
        return wrap("The bag is empty, so there is nothing to draw. Give a class a ball with +.", width)
    present = [kind for kind, count in enumerate(bag.counts) if count]
    margin = max(5, *(width_of(_heading(bag, kind, 9)) for kind in present)) + 1
    rows, across = height - 2 - key, width - margin
    pitch = min((rows + 1) // bag.size, (across + 1) // (2 * bag.size))
    note: list[Line] = []
    if pitch > 1 or (pitch and bag.size <= rows):
        body = _tiles(bag, highlight, pitch)
        wides, talls, spare = (
            [count * 2 * pitch for count in bag.counts],
            [count * pitch for count in bag.counts],
            pitch > 1,
        )
    else:
        pitch, spare = 0, False
        for reserved in range(3):
            side = max(min(rows - reserved, across // 2), 1)
            wides, talls = apportioned(bag.counts, 2 * side), apportioned(bag.counts, side)
            note = too_thin(bag, side, width)
            if len(note) <= reserved:
                break
        body = areas(bag, highlight, side, labelled)
    top = [
        each
        for kind in present
        if wides[kind]
        for each in fit(_heading(bag, kind, wides[kind] - (wides[kind] > 1)), wides[kind], "^")
    ]
    ends = list(accumulate(talls))
    sides = {
        ends[kind] - talls[kind] + (talls[kind] - spare - 1) // 2: _heading(bag, kind, margin - 1)
        for kind in present
        if talls[kind]
    }
    wide = block_width(body)
    lines = [line(gap(margin), fit(dim("truth"), wide, "^")), line(fit(dim("guess"), margin), crop(top, 0, wide))]
    lines += [fit(sides.get(row, []), margin) + spans for row, spans in enumerate(body)]
    under = [*([clip(_key(bag, highlight, pitch), width)] if key else []), *note]
    under = ([[]] if bool(under) and len(lines) + len(under) < height else []) + under
    width = max(block_width(lines), block_width(under))
    return centred(lines, width) + [fit(spans, width, "^") for spans in under]
