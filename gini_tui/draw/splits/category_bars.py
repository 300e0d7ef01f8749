"""A text feature's picture: a stacked bar for each category, parted into the two groups."""

from __future__ import annotations

import numpy as np

from gini_tui.core.arrays import Array
from gini_tui.core.search.groupings import Groupings
from gini_tui.core.table.ranks import MISSING
from gini_tui.draw.figures import mix
from gini_tui.draw.layout import sized
from gini_tui.draw.text import Line, dim, fit, gap, line, span

_WIDEST_NAME = 14


def bar_rows(candidates: Groupings) -> int:
    """The rows that the larger group of any grouping may need."""
    return len(candidates.ranks) - 1


def category_bars(candidates: Groupings, selected: int, width: int, height: int) -> list[Line]:
    goes_left, half = candidates.members[selected], (width - 3) // 2
    rows = min(max(height // bar_rows(candidates), 1), 3)
    sides = [_named_counts(candidates, np.flatnonzero(group), height // rows) for group in (goes_left, ~goes_left)]
    names = min(max(span(name).width for side in sides for name, _ in side), _WIDEST_NAME, half // 3)
    most = max(int(counts.sum()) for side in sides for _, counts in side)
    room = half - names - len(f"{most:,}") - 2

    def bar(name: str, counts: Array) -> list[Line]:
        bag = candidates.bag.holding(counts.tolist())
        size = max(round(room * bag.size / most), 1 if bag.is_pure else 2)
        # A bar's top row is only half full, which parts it from the bar above.
        parts = [mix(bag, size, thin=height > 1 and not row) for row in range(rows)]
        lines = [line(gap(names + 1), part) for part in parts]
        lines[rows // 2] = line(fit(name, names, ">"), " ", parts[rows // 2], dim(f" {bag.size:,}"))
        return lines

    left, right = (sized([spans for each in side for spans in bar(*each)], half, height) for side in sides)
    return [line(one, span(" │ ", "accent bold"), other) for one, other in zip(left, right, strict=True)]


def _named_counts(candidates: Groupings, indexes: Array, most: int) -> list[tuple[str, Array]]:
    """Each category with its class counts. Where they are too many, the smaller ones share the last bar."""
    counts, rest = candidates.categories.counts, []
    if len(indexes) > most:
        by_size = indexes[np.argsort(-counts[:, indexes].sum(axis=0), kind="stable")]
        indexes, others = np.sort(by_size[: most - 1]), by_size[most - 1 :]
        rest = [(f"{len(others):,} more", counts[:, others].sum(axis=1))]
    column = candidates.column
    ranks = candidates.ranks[indexes].tolist()
    names = (column.text(rank if rank < column.distinct else MISSING) for rank in ranks)
    return [*zip(names, counts.T[indexes], strict=True), *rest]
