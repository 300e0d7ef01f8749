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
from gini_tui.core.unit import NO_UNIT, Unit
from gini_tui.draw.text import Line, Span, clip, dim, line, span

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


def equals(value: Score, room: int = 9999, places: int = PLACES) -> str:
    """What follows a name: = 12/25 = 0.48, or ≈ 0.971. A fraction too long for the room gives way."""
    digits = decimal(value, places)
    tail = f"≈ {digits[1:]}" if digits[0] == "≈" else f"= {digits}"
    whole = f"= {value} {tail}" if isinstance(value, Fraction) and value.denominator > 1 else tail
    return whole if len(whole) <= room else tail


def figure(value: Score, room: int = 9999, places: int = PLACES) -> str:
    """A number for a cell: 1/3 ≈ 0.333."""
    digits = decimal(value, places)
    if isinstance(value, Fraction) and value.denominator > 1:
        both = f"{value} ≈ {digits[1:]}" if digits[0] == "≈" else f"{value} = {digits}"
        return both if len(both) <= room else digits
    return digits


def percent(share: Fraction) -> str:
    places = max(places_apart(share, Fraction(0)), places_apart(share, Fraction(1)))
    scaled = _scaled(share, places)
    digits = with_point(scaled, places - 2).rstrip("0").rstrip(".")
    return f"{digits}%" if share == Fraction(scaled, 10**places) else f"about {digits}%"


def midpoint(between: tuple[Fraction, Fraction], unit: Unit = NO_UNIT) -> str:
    """Midpoints of small whole numbers read 3/2, and others 2.45. None is ever rounded."""
    is_small = all(value.denominator == 1 and abs(value.numerator) <= 20 for value in between)
    middle = (between[0] + between[1]) / 2
    return str(middle) if is_small and not unit.name else unit.around(decimal_text(middle))


def counts(values: Sequence[int], apart: str = ", ") -> str:
    return f"[{apart.join(map(str, values))}]"


def letter(kind: Class, style: str = "bold") -> Span:
    return span(kind.letter, f"class{kind.colour} {style}")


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


def legend(bag: Bag, label: str) -> Line:
    """What the letters stand for, if they are not the names themselves, or could be taken for counts."""
    if all(kind.name == kind.letter and not kind.name.isdigit() for kind in bag.classes):
        return []
    return line(
        clip(dim(label), 16),
        dim(":"),
        *(line(dim(", " if index else " "), named(kind)) for index, kind in enumerate(bag.classes)),
    )


def apportioned(values: Sequence[int], width: int) -> list[int]:
    """Whole cells for each value, every boundary at the cell nearest to its true place."""
    total, running, edges = sum(values) or 1, 0, [0]
    for value in values:
        running += value
        edges.append((2 * running * width + total) // (2 * total))
    return [after - before for before, after in pairwise(edges)]


def bar(share: float | Fraction, width: int, style: str = "") -> Line:
    """A gauge that is empty only for none, and full only for all."""
    filled = min(max(round(share * width), share > 0), width - (share < 1))
    return line(span("■" * filled, style), span("·" * (width - filled), "dim"))


def mix(bag: Bag, width: int) -> Line:
    """A bag's class shares as a strip of letters."""
    sizes = apportioned(bag.counts, width)
    if width in sizes and not bag.is_pure:
        # Only a pure bag looks pure.
        sizes[bag.majority] -= 1
        sizes[sorted(range(len(sizes)), key=lambda kind: -bag.counts[kind])[1]] = 1
    parts = zip(bag.classes, sizes, strict=True)
    marks = ((kind, size, span(kind.letter)) for kind, size in parts if size)
    return [span((mark.text if mark.width == 1 else "█") * size, f"class{kind.colour}") for kind, size, mark in marks]
