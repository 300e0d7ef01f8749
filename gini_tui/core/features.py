"""The candidates of any feature, and the features ranked by their best cuts."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from gini_tui.core.arrays import Array
from gini_tui.core.bag import Bag
from gini_tui.core.candidates import Candidates
from gini_tui.core.progress import Progress, unwatched
from gini_tui.core.search.groupings import CategoryCounts, TextCandidates
from gini_tui.core.search.sweep import lanes_at_once
from gini_tui.core.search.thresholds import row_keys, thresholds
from gini_tui.core.settings import SplitSettings
from gini_tui.core.split import Best, Cut
from gini_tui.core.table.table import Table
from gini_tui.core.threads import side_by_side


class Ranked(NamedTuple):
    """A feature's best cut, if it has one. Tied features share a place, counted from 1.

    A text feature has its `categories` too.
    """

    column: int
    name: str
    cut: Cut | None
    place: int = 0
    tied: bool = False
    categories: CategoryCounts | None = None


def candidates(table: Table, column: int, settings: SplitSettings, rows: Array | None = None) -> Candidates:
    """The candidate table of one feature, for some rows or all."""
    return next(each_candidates(table, [column], table.rows if rows is None else rows, settings))


def each_candidates(
    table: Table, columns: Sequence[int], rows: Array, settings: SplitSettings, bag: Bag | None = None
) -> Iterator[Candidates]:
    """The numeric features' candidates, then the others'."""
    bag = bag or table.bag_of(rows)
    numeric, step = [column for column in columns if table.columns[column].is_numeric], lanes_at_once(len(rows))
    for start in range(0, len(numeric), step):
        keys = row_keys(table, batch := numeric[start : start + step], rows)
        keys.sort()
        yield from thresholds({index: table.columns[index] for index in batch}, keys, bag, settings)
    for column in columns:
        if not table.columns[column].is_numeric:
            yield CategoryCounts.of(table, column, rows, bag, settings).candidates()


def best_of(candidates: Iterable[Candidates]) -> Best | None:
    """The best cut of several features, if any has a cut."""
    contenders: list[tuple[float, Candidates]] = []
    is_proved = True
    for each in candidates:
        is_proved &= each.is_proved
        if (least := np.minimum.reduce(each.costs, initial=np.inf)) < np.inf:
            contenders.append((least, each))
            bound = min(cost for cost, _ in contenders) + 2 * each.settings.measure.slack(each.bag.size)
            contenders = [(cost, other) for cost, other in contenders if cost <= bound]
    cuts = sorted((cut for _, each in contenders if (cut := each.best)), key=lambda cut: cut.rule.column)
    if len(cuts) > 1:
        smallest = min(cut.weighted for cut in cuts)
        cuts = [cut for cut in cuts if cut.weighted == smallest]
    if not cuts:
        return None
    best = cuts[0] if is_proved else replace(cuts[0], is_proved=not cuts[0].weighted)
    return Best(best, tuple(cut.rule.column for cut in cuts))


def is_first_proved(ranked: Sequence[Ranked]) -> bool:
    """Whether no feature can have a better cut than the first of a ranking."""
    cuts = [each.cut for each in ranked if each.cut]
    return all(cut.is_proved for cut in cuts) or not cuts[0].weighted


def ranking(
    table: Table, settings: SplitSettings, rows: Array | None = None, progress: Progress = unwatched
) -> list[Ranked]:
    """Features from the smallest score up, the first column first on a tie. Those with no cut come last."""
    rows = table.rows if rows is None else rows
    bag, columns, step = table.bag_of(rows), table.features, lanes_at_once(len(rows))

    def best_of_each(batch: Sequence[int]) -> list[Ranked]:
        progress(batch[0] / len(table.columns))
        return [
            Ranked(
                each.index,
                each.column.name,
                each.best,
                categories=each.categories if isinstance(each, TextCandidates) else None,
            )
            for each in each_candidates(table, batch, rows, settings, bag=bag)
        ]

    batches = [columns[start : start + step] for start in range(0, len(columns), step)]
    found = sorted(chain.from_iterable(side_by_side(best_of_each, batches, len(rows))), key=lambda each: each.column)
    scored = sorted(((each.cut.weighted, each) for each in found if each.cut), key=itemgetter(0))
    ranked: list[Ranked] = []
    for _, equals in groupby(scored, key=itemgetter(0)):
        tied = [each for _, each in equals]
        ranked += [each._replace(place=len(ranked) + 1, tied=len(tied) > 1) for each in tied]
    return ranked + [each for each in found if not each.cut]
