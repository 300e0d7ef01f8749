"""Exact numbers as people read them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from gini_tui.core.bag import Bag
from gini_tui.core.classes import Class
from gini_tui.core.measures import Score
from gini_tui.core.numbers import decimal_text, with_point
from gini_tui.core.unit import Notation
from gini_tui.draw.text import IS_PAINTED, Line, Span, clip, crop, dim, line, remembered, span, width_of

PLACES = 3


def best_word(is_proved: bool) -> str:
    """What the lowest score is called. Only one that no cut can beat is the smallest."""
    return "smallest" if is_proved else "best found"


def _scaled(value: Score, places: int) -> int:
    """Rounded half up from the exact value."""
    scale: int = 10**places
    if isinstance(value, Fraction):
        return (2 * value.numerator * scale + value.denominator) // (2 * value.denominator)
    return math.floor(value * scale + Fraction(1, 2))


def rounded(value: Score, places: int) -> Fraction:
    return Fraction(_scaled(value, places), 10**places)


def places_apart(value: Score, other: Score | None, places: int = PLACES) -> int:
    """Enough decimal places for two different values to read differently."""
    while other is not None and _scaled(value, places) == _scaled(other, places) and value != other:
        places += 1
    return places


def decimal(value: Score, places: int = PLACES) -> str:
    """0.48, or ≈0.333. Nothing but zero reads as zero, and nothing but one as one."""
    scaled = _scaled(value, places)
    while value != Fraction(scaled, 10**places):
        if scaled not in (0, 10**places):
            return "≈" + with_point(scaled, places)
        places += 1
        scaled = _scaled(value, places)
    return with_point(scaled, places).rstrip("0").rstrip(".") if places else str(scaled)


def unmarked(value: Score, places: int = PLACES) -> str:
    """A decimal with no sign of its rounding, for where that is said elsewhere."""
    return decimal(value, places).removeprefix("≈")


def written(value: Score, places: int = PLACES) -> str:
    """A fraction in lowest terms, or for entropy, which has none, its decimal."""
    return str(value) if isinstance(value, Fraction) else unmarked(value, places)


def equals(value: Score, room: int = 9999, places: int = PLACES) -> str:
    """What follows a name: = 12/25 = 0.48, or ≈ 0.971. A fraction too long for the room gives way."""
    digits = decimal(value, places)
    tail = f"≈ {digits[1:]}" if digits[0] == "≈" else f"= {digits}"
    whole = f"= {value} {tail}" if isinstance(value, Fraction) and value.denominator > 1 else tail
    return whole if len(whole) <= room else tail


def figure(value: Score, room: int = 9999, places: int = PLACES) -> str:
    """A number for a cell: 1/3 ≈ 0.333."""
    digits = decimal(value, places)
    return with_fraction(str(value), digits, room) if isinstance(value, Fraction) else digits


def with_fraction(fraction: str, digits: str, room: int) -> str:
    """A decimal, after its fraction unless that is whole or has no room."""
    both = f"{fraction} ≈ {digits[1:]}" if digits[0] == "≈" else f"{fraction} = {digits}"
    return both if len(both) <= room and "/" in fraction else digits


def percent(share: Fraction) -> str:
    places = max(places_apart(share, Fraction(0)), places_apart(share, Fraction(1)))
    scaled = _scaled(share, places)
    digits = with_point(scaled, places - 2).rstrip("0").rstrip(".")
    return f"{digits}%" if share == Fraction(scaled, 10**places) else f"about {digits}%"


def midpoint(threshold: Fraction, notation: Notation) -> str:
    """A threshold as its column writes them all: 3/2, or 2.45. None is ever rounded."""
    return str(threshold) if notation.in_halves else notation.unit.around(decimal_text(threshold))


def counts(values: Sequence[object], apart: str = ", ") -> str:
    return f"[{apart.join(map(str, values))}]"


def letter(kind: Class) -> Span:
    return span(kind.letter, f"class{kind.colour} bold")


def chip(kind: Class, width: int = 3) -> Span:
    """A class's letter as a small ball."""
    return span(kind.letter.center(width), f"class{kind.colour} bold")


def named(kind: Class, most: int = 20) -> Line:
    """A class's letter, and its name if that says more."""
    return line(letter(kind)) if kind.name == kind.letter else line(letter(kind), " ", clip(kind.name[:200], most))


def counts_by_letter(bag: Bag) -> Line:
    """A:3 C:1, for more classes than the eye can count along."""
    held = ((kind, count) for kind, count in zip(bag.classes, bag.counts, strict=True) if count)
    return [each for kind, count in held for each in (letter(kind), span(f":{count} "))]


def class_order(bag: Bag, apart: str = ", ") -> Line:
    """The header over a list of counts: [A, B]."""
    order = [span("[", "dim")]
    for kind in bag.classes:
        order += [letter(kind), span(apart, "dim")]
    return [*order[: max(len(order) - 1, 1)], span("]", "dim")]


@remembered
def legend(bag: Bag, label: str, room: int = 9999) -> Line:
    """What the letters stand for, if they are not the names themselves, or could be taken for counts."""
    if all(kind.name == kind.letter and not kind.name.isdigit() for kind in bag.classes):
        return []
    for most in 20, 10, 6:
        names = line(*(line(dim("  " if index else ""), named(kind, most)) for index, kind in enumerate(bag.classes)))
        if width_of(titled := line(clip(dim(label), 16), dim(": "), names)) <= room:
            return titled
        if width_of(names) <= room:
            return names
    return clip(names, room) if room > 30 else []


def apportioned(values: Sequence[int], width: int) -> list[int]:
    """Whole cells for each value, every boundary at the cell nearest to its true place."""
    total, running, edges = sum(values) or 1, 0, [0]
    for value in values:
        running += value
        edges.append((2 * running * width + total) // (2 * total))
    return [after - before for before, after in pairwise(edges)]


def visible_parts(counts: Sequence[int], cells: int) -> list[int]:
    """The same, but that only a pure bag looks pure: otherwise its second class keeps one cell."""
    sizes = apportioned(counts, cells)
    if cells > 1 and cells in sizes and max(counts) < sum(counts):
        first = sizes.index(cells)
        sizes[first] -= 1
        sizes[max(set(range(len(sizes))) - {first}, key=counts.__getitem__)] = 1
    return sizes


def bar(share: float | Fraction, width: int) -> Line:
    """A gauge that is empty only for none, and full only for all."""
    filled = min(max(round(share * width), share > 0), width - (share < 1))
    full, empty = "━━" if IS_PAINTED.get() else "■·"
    return line(span(full * filled, "accent"), span(empty * (width - filled), "frame"))


def mix(bag: Bag, width: int, thin: bool = False) -> Line:
    """A bag's class shares as a stacked bar. A `thin` one keeps clear of the bar on the next line."""
    parts = [(kind, size) for kind, size in zip(bag.classes, visible_parts(bag.counts, width), strict=True) if size]
    if IS_PAINTED.get():
        return [
            span("▄" * size, f"ink:class{kind.colour}") if thin else span(" " * size, f"on:class{kind.colour}")
            for kind, size in parts
        ]
    # With no paint, each part starts with its letter.
    drawn: Line = []
    for kind, size in parts:
        first = crop([span(kind.letter, f"class{kind.colour} reverse")], 0, size)
        drawn += [*first, span("─" * (size - width_of(first)), f"class{kind.colour}")]
    return drawn
