"""The cards of the Splits panel."""

from __future__ import annotations

from typing import NamedTuple

from gini_tui.core.analysis import Analysis
from gini_tui.core.search.thresholds import Thresholds
from gini_tui.core.split import Cut
from gini_tui.draw.figures import legend
from gini_tui.draw.layout import heading, indented, listed_row
from gini_tui.draw.rules import condition
from gini_tui.draw.splits.candidate_table import candidate_table, score_places
from gini_tui.draw.splits.column import column_rows, cut_line
from gini_tui.draw.splits.score_curve import score_curve
from gini_tui.draw.splits.working import caveat, sums, three_bags, why_no_cut
from gini_tui.draw.text import Line, clip, dim, gap, line, short, span, styled, wrap


class SplitsScene(NamedTuple):
    """An analysis with its cursors: a sorted `row`, a `selected` cut, a `picked` bag, and the list with the `keys`."""

    analysis: Analysis
    row: int
    selected: int
    picked: int
    keys: str

    @property
    def cut(self) -> Cut | None:
        candidates = self.analysis.candidates
        return candidates[self.selected] if len(candidates) else None

    @property
    def cut_line(self) -> int | None:
        """Which line of the column is the cut's, if it is a place in the order."""
        candidates = self.analysis.candidates
        return (
            int(candidates.ends[self.selected]) + 1 if isinstance(candidates, Thresholds) and len(candidates) else None
        )


def column_lines(scene: SplitsScene) -> tuple[int, range]:
    """How many lines the column has, and those to keep in view: the cursor's, and what lies just beyond it."""
    count = scene.analysis.bag.size + (scene.cut_line is not None)
    first = scene.row + (scene.cut_line is not None and scene.row >= scene.cut_line)
    return count, range(first, min(first + 3, count))


def column_card(scene: SplitsScene, shown: range, width: int) -> list[Line]:
    analysis, cut, at = scene.analysis, scene.cut, scene.cut_line
    indexes = [number - (at is not None and number > at) for number in shown if number != at]
    header, *rows = column_rows(
        analysis.table, analysis.feature, analysis.sorted_rows[indexes].tolist(), width - 1, cut
    )
    lines = [
        listed_row(row, width, ("row", index), index == scene.row, scene.keys == "rows")
        for index, row in zip(indexes, rows, strict=True)
    ]
    if cut and at is not None and at in shown:
        lines.insert(at - shown.start, styled(cut_line(cut, width), action=("row", at - 1)))
    return [heading("Column", width), [gap(1), *header], *lines]


def picture_card(scene: SplitsScene, width: int, height: int) -> list[Line]:
    analysis, candidates = scene.analysis, scene.analysis.candidates
    name = short(candidates.column.name, width - 40)
    title = f"Thresholds: left is {name} ≤ t" if candidates.column.is_numeric else f"Groupings of {name}"
    lines = [heading(title, width, clip(legend(candidates.bag, analysis.table.label_name), width - len(title) - 8))]
    room = height - len(working_card(scene, width, height)) - len(lines) - 2
    if isinstance(candidates, Thresholds) and candidates.midpoints > max(room, 2) and room >= 6:
        lines += score_curve(candidates, scene.selected, width - 1, min(max(room * 2 // 5, 3 + (room > 6)), 12))
    return lines


def cuts_card(scene: SplitsScene, shown: range, width: int) -> list[Line]:
    candidates = scene.analysis.candidates
    if not len(candidates):
        advice = line(dim("Press a to add rows, or e for an example."))
        return indented([[], *wrap(why_no_cut(candidates), width - 2), [], advice])
    header, rows = candidate_table(candidates, shown, width - 1, scene.analysis.compared)
    return indented(header) + [
        listed_row(row, width, ("cut", index), index == scene.selected, scene.keys == "cuts")
        for index, row in zip(shown, rows, strict=True)
    ]


def working_card(scene: SplitsScene, width: int, height: int) -> list[Line]:
    """The squares shrink, and then go, before any number does."""
    candidates, cut = scene.analysis.candidates, scene.cut
    if not cut:
        return []
    name, inner = short(candidates.column.name, width - 40), width - 2
    is_cramped = len(candidates) > height - 12 and height < 27
    words = sums(cut, inner, score_places(candidates), 4 if is_cramped else 6) + caveat(candidates, inner, is_cramped)
    side = 0 if inner < 58 else max(min((height - 13) // 3, (inner // 3 - 20) // 2), 4)
    bags = three_bags(cut, inner, side - side % 2, scene.picked)
    keys = line(
        span("←", "key", ("key left", 0)),
        " ",
        span("→", "key", ("key right", 0)),
        dim(" pick  "),
        span("o", "key", ("key o", 0)),
        dim(" open"),
    )
    title = heading(f"Working for {name} {condition(cut, room=width - 20 - len(name))}", width, keys)
    return [title, *indented([*bags[: max(height - 7 - len(words), 4)], *words][: height - 7])]
