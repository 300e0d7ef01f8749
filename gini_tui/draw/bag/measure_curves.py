"""The three measures of a two-class bag, as curves over p."""

from __future__ import annotations

from functools import lru_cache

from gini_tui.core.bag import Bag
from gini_tui.core.measures import ENTROPY, ERROR, GINI, MEASURES, Measure
from gini_tui.draw.figures import equals
from gini_tui.draw.paint import Plot
from gini_tui.draw.text import Line, clip, dim, fit, gap, line, remembered, span

_MARGIN = 5
# Where each name stands, clear of the other curves: its middle's p, and its height.
_NAMED_AT = {ENTROPY: (0.5, 0.88), GINI: (0.5, 0.58), ERROR: (0.5, 0.2)}


@lru_cache(8)
def _heights(steps: int) -> dict[Measure, list[float]]:
    bags = [Bag.of(1, 1).holding([step, steps - step]) for step in range(steps + 1)]
    return {measure: [float(measure.of(bag)) for bag in bags] for measure in MEASURES}


@remembered
def measure_curves(bag: Bag, chosen: Measure, width: int, height: int) -> list[Line]:
    """Each curve has its name beside it, and its symbol marks this bag on it."""
    plot, p = Plot(width - _MARGIN, (height - 4) // 2 * 2 + 1), float(bag.shares[0])
    steps, ordered = 2 * plot.width, sorted(MEASURES, key=lambda measure: measure is chosen)
    styles = {measure: "accent" if measure is chosen else "" for measure in MEASURES}
    for measure in ordered:
        plot.curve(((step / steps, value) for step, value in enumerate(_heights(steps)[measure])), styles[measure])
    for measure in ordered:
        x, y = plot.cell_of(*_NAMED_AT[measure])
        plot.write(x - len(measure.title) // 2, y, measure.title, f"{styles[measure]} bold")
    here, _ = plot.cell_of(p, 0)
    for y in range(plot.height):
        if plot.is_free(here, y):
            plot.write(here, y, "│", "frame")
    for measure in ordered:
        plot.write(*plot.cell_of(p, float(measure.of(bag))), measure.symbol, "tab" if measure is chosen else "reverse")
    ticks = {0: "1", plot.height // 2: "1/2", plot.height - 1: "0"}
    return [
        *(
            line(fit(dim(ticks.get(y, "")), _MARGIN - 2, ">"), span(" ┤" if y in ticks else " │", "frame"), row)
            for y, row in enumerate(plot.lines())
        ),
        line(gap(_MARGIN - 1), span("└" + "─" * plot.width, "frame")),
        line(
            gap(_MARGIN), dim("0"), fit(dim(f"p, the share of {bag.classes[0].letter}"), plot.width - 2, "^"), dim("1")
        ),
        clip(line(gap(_MARGIN), f"G, H, E: this bag, p {equals(bag.shares[0], 0)}"), width),
    ]
