"""The three measures of a two-class bag, as curves over p."""

from __future__ import annotations

from functools import lru_cache

from gini_tui.core.bag import Bag
from gini_tui.core.measures import MEASURES, Measure
from gini_tui.draw.figures import decimal
from gini_tui.draw.text import Line, clip, dim, fit, gap, line, runs, span

_MARKS = dict(zip(MEASURES, ["g", "h", "e"], strict=True))
_MARGIN = 5


@lru_cache(8)
def _heights(steps: int) -> dict[Measure, list[float]]:
    bags = [Bag.of(1, 1).holding([step, steps - step]) for step in range(steps + 1)]
    return {measure: [float(measure.of(bag)) for bag in bags] for measure in MEASURES}


def measure_curves(bag: Bag, chosen: Measure, width: int, height: int) -> list[Line]:
    """Each measure is drawn with its own letter, and a capital marks this bag on each."""
    steps, rows = (width - _MARGIN - 1) // 2 * 2, (height - 5) // 2 * 2
    here = round(bag.shares[0] * steps)
    plot = [[("│", "dim") if x == here else (" ", "") for x in range(steps + 1)] for _ in range(rows + 1)]
    ordered = sorted(MEASURES, key=lambda measure: measure is chosen)
    for measure in ordered:
        for x, value in enumerate(_heights(steps)[measure]):
            plot[rows - round(value * rows)][x] = (_MARKS[measure], "accent" if measure is chosen else "dim")
    for measure in ordered:
        plot[rows - round(float(measure.of(bag)) * rows)][here] = (
            measure.symbol,
            "reverse bold" + (" accent" if measure is chosen else ""),
        )
    ticks = {0: "1", rows // 2: "1/2", rows: "0"}
    lines = []
    for y, row in enumerate(plot):
        lines.append(
            line(fit(dim(ticks.get(y, "")), _MARGIN - 2, ">"), span(" ┤" if y in ticks else " │", "frame"), runs(row))
        )
    key = [
        each
        for measure in MEASURES
        for each in line(span(_MARKS[measure], "accent" if measure is chosen else "dim"), f" {measure.title}   ")
    ]
    return [
        *lines,
        line(gap(_MARGIN - 1), span("└" + "─" * (steps + 1), "frame")),
        line(gap(_MARGIN), dim("0"), fit(dim(f"p, the share of {bag.classes[0].letter}"), steps - 1, "^"), dim("1")),
        line(gap(_MARGIN), key),
        clip(line(gap(_MARGIN), f"Capitals: this bag, p = {decimal(bag.shares[0])}".replace("= ≈", "≈ ")), width),
    ]
