"""The textbook exercise on a teacher's own table: the parent, each feature, the root, and the next level."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gini_tui.core.arrays import Array
from gini_tui.core.errors import InputError
from gini_tui.core.features import ranking
from gini_tui.core.settings import SplitSettings
from gini_tui.core.split import Cut
from gini_tui.core.table.ranks import MISSING
from gini_tui.core.table.table import Table
from gini_tui.core.wording import counted
from gini_tui.draw.figures import figure
from gini_tui.draw.layout import beside, block_width, columns, folded_columns
from gini_tui.draw.rules import rule_text
from gini_tui.draw.text import Line, dim, line, short, styled
from gini_tui.teach.question import Picture, Question
from gini_tui.teach.score_questions import best_of, mixedness, split_score
from gini_tui.teach.seeded_random import SeededRandom

MOST_ROWS, SAMPLED_ROWS, MOST_FEATURES, SAMPLED_FEATURES = 20, 12, 5, 3
_DRAWS = 50


class Exercise(NamedTuple):
    """A table that can be done by hand, as `cells` under a header, and its questions."""

    about: str
    cells: list[list[str]]
    questions: list[Question]


def exercise(table: Table, settings: SplitSettings, seed: str, must_vary: bool, recaps: bool) -> Exercise:
    """One that `must_vary` from seed to seed leaves out some rows of even a small table.

    If it `recaps`, the root's question shows the scores that the ones before it asked for.
    """
    random = SeededRandom(seed)
    for _ in range(_DRAWS):
        small = _sample(table, random, must_vary)
        if not small.bag.is_pure and (cuts := _best_cuts(small, settings, small.rows)):
            break
    else:
        raise InputError("This table gives nothing to ask: it needs two classes, and a feature that parts its rows.")
    way = ", with one branch for each value of a text feature" if settings.multiway else ""
    about = f"The label is {table.label_name}. Score by {settings.measure.title}{way}."
    if len(small.rows) < len(table.rows):
        about = f"These are {len(small.rows)} of the table's {counted(len(table.rows), 'row')}. {about}"
    return Exercise(about, _cells(small, small.features, small.rows), _questions(small, settings, cuts, recaps))


def _sample(table: Table, random: SeededRandom, must_vary: bool) -> Table:
    features, rows = table.features, table.rows
    if len(features) > MOST_FEATURES or (len(rows) > MOST_ROWS and len(features) > SAMPLED_FEATURES):
        features = [features[at] for at in random.places(SAMPLED_FEATURES, len(features))]
    size = SAMPLED_ROWS if len(rows) > MOST_ROWS else len(rows) - max(len(rows) // 4, 1) * must_vary
    if size < len(rows):
        whole = rows[np.all([table.columns[at].ranks[rows] != MISSING for at in features], axis=0)]
        rows = whole if len(whole) >= 2 * size else rows
        rows = rows[random.places(size, len(rows))]
    deleted = np.ones(len(table.deleted), bool)
    deleted[rows] = False
    kept = {*features, table.label}
    shown = tuple(each if at in kept else replace(each, aside="not asked") for at, each in enumerate(table.columns))
    return replace(table, columns=shown, deleted=deleted)


def _best_cuts(table: Table, settings: SplitSettings, rows: Array) -> dict[str, Cut]:
    """In the order of the columns, which gives nothing away."""
    ranked = sorted(ranking(table, settings, rows), key=lambda each: each.column)
    return {each.name: each.cut for each in ranked if each.cut}


def _cells(table: Table, features: Sequence[int], rows: Array) -> list[list[str]]:
    shown = [table.columns[at] for at in (*features, table.label)]
    return [[each.name for each in shown], *([each.text(int(each.ranks[row])) for each in shown] for row in rows)]


def _picture(cells: list[list[str]]) -> Picture:
    def block(rows: list[list[str]], width: int) -> list[Line]:
        header, *body = folded_columns([[short(text, 20) for text in row] for row in (cells[0], *rows)], width)
        return [styled(header, "dim"), *body]

    def picture(width: int, height: int) -> list[Line]:
        lines, middle = block(cells[1:], width), len(cells) // 2 + 1
        if len(lines) > height and 2 * block_width(lines) + 3 <= width:
            lines = beside(block(cells[1:middle], width), block(cells[middle:], width), apart=3)
        return lines if len(lines) <= height else [*lines[: height - 1], line(dim("Enlarge the window for the rest."))]

    return picture


def _questions(table: Table, settings: SplitSettings, cuts: Mapping[str, Cut], recaps: bool) -> list[Question]:
    measure, rows = settings.measure, table.rows
    prompt = f"What is the {measure.noun} of {table.label_name} over all {len(rows)} rows?"
    asked = [
        mixedness("parent", prompt, {"counts": table.bag.counts}, table.bag, measure, _picture(_cells(table, [], rows)))
    ]
    for name, cut in cuts.items():
        column = table.columns[cut.rule.column]
        how = (
            "with one branch for each value"
            if cut.rule.branches
            else "at its best threshold"
            if column.is_numeric
            else "in two, at its best"
        )
        prompt = f"Split on {name}, {how}. What is the weighted {measure.title}?"
        question = split_score(
            "feature", prompt, {"feature": name}, cut, _picture(_cells(table, [cut.rule.column], rows))
        )
        first = [] if cut.rule.branches else [f"The best cut is {rule_text(name, cut)}."]
        asked.append(replace(question, working=[*first, *question.working]))
    scores = columns(
        [
            [dim("feature"), dim(f"weighted {measure.title}")],
            *([short(name, 20), figure(cut.weighted, 20)] for name, cut in cuts.items()),
        ]
    )
    if len(cuts) > 1:
        shown = (lambda *_: scores) if recaps else _picture(_cells(table, table.features, rows))
        asked.append(best_of("root", "Which feature does the root split on?", {"features": list(cuts)}, cuts, shown))
    name, root = min(cuts.items(), key=lambda pair: pair[1].weighted)
    return [*asked, *_next_level(table, settings, name, root)]


def _next_level(table: Table, settings: SplitSettings, name: str, root: Cut) -> list[Question]:
    """A child is named by its rows, as its rule would give the root away."""
    taken, asked = root.rule.branches_taken(table.columns[root.rule.column], table.rows), []
    for branch, bag in enumerate(root.children):
        rows, rule = table.rows[taken == branch], rule_text(name, root, branch)
        if not bag.is_pure and len(cuts := _best_cuts(table, settings, rows)) > 1:
            numbers = [str(at + 1) for at in np.flatnonzero(taken == branch).tolist()]
            prompt = f"One child of the root holds rows {', '.join(numbers)}. Which feature splits it best?"
            shown = _picture(_cells(table, [cut.rule.column for cut in cuts.values()], rows))
            question = best_of("next", prompt, {"rows_by_number": list(map(int, numbers))}, cuts, shown)
            asked.append(replace(question, working=[f"These are the rows where {rule}.", *question.working]))
    return asked
