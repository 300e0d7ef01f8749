"""The cards of the Splits panel, and how they share its height."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from gini_tui.core.analysis import Analysis
from gini_tui.core.candidates import Candidates
from gini_tui.core.search.groupings import Groupings, Multiway
from gini_tui.core.search.thresholds import Thresholds
from gini_tui.core.split import Cut
from gini_tui.draw.figures import equals, legend
from gini_tui.draw.layout import heading, indented, listed_row
from gini_tui.draw.rules import rule_text
from gini_tui.draw.splits.candidate_table import candidate_table, score_places
from gini_tui.draw.splits.category_bars import bar_rows, category_bars
from gini_tui.draw.splits.column import column_rows, cut_line
from gini_tui.draw.splits.picture import ball_rows, split_picture
from gini_tui.draw.splits.sides import split_bags, split_bars, sums
from gini_tui.draw.splits.working import other_way, why_no_cut
from gini_tui.draw.text import Line, dim, gap, line, medium, on_row, short, span, styled, wrap

_FEWEST_CUTS = 6
_LOWEST_PICTURE = 4


class SplitsScene(NamedTuple):
    """An analysis with its cursors: a sorted `row`, a `selected` cut, a `picked` bag, and the list with the `keys`."""

    analysis: Analysis
    row: int
    selected: int
    picked: int
    keys: str
    is_covered: bool = False

    @property
    def cut(self) -> Cut | None:
        candidates = self.analysis.candidates
        return candidates[self.selected] if len(candidates) else None

    @property
    def cut_line(self) -> int | None:
        """Which line of the column is the cut's, if it is a place in the order."""
        candidates = self.analysis.candidates
        if not isinstance(candidates, Thresholds) or not len(candidates):
            return None
        return int(candidates.ends[self.selected]) + 1


class Heights(NamedTuple):
    """The rows of the picture, of the working's bags, and of its sums."""

    picture: int
    bags: int
    sums: int


def _most_sum_rows(height: int) -> int:
    return 3 if height < 27 else 6


@lru_cache(2)
def _heights(candidates: Candidates, width: int, height: int, medium: object) -> Heights:
    """They follow the table and not the cursor, so that the rows hold still while it moves.

    The table gets its few rows first, then the picture what it needs, then the squares. What is left is shared.
    """
    count, places = len(candidates), score_places(candidates)
    some = {0, count // 3, count // 2, count - 1, candidates.best_index or 0}
    sum_rows = max(len(sums(candidates[index], width - 2, places, _most_sum_rows(height))) for index in some)
    sum_rows += len(other_way(candidates, width - 2))
    if isinstance(candidates, Multiway):
        return Heights(0, 0, sum_rows)
    table = count + 2 if count <= 9 else _FEWEST_CUTS + 1
    spare = height - 2 - table - sum_rows - 3
    if spare == _LOWEST_PICTURE - 1 and table == count + 2:
        table, spare = table - 1, spare + 1  # The header's second line is worth less than the picture.
    if isinstance(candidates, Groupings):
        needed = min(bar_rows(candidates), height // 3)
        most = min(3 * needed, height // 3)
    else:
        assert isinstance(candidates, Thresholds)
        balls = ball_rows(candidates, width - 2)
        needed, most = (balls + 3, balls + 3 + height // 5) if balls else (7, max(height * 2 // 5, 7))
    bags = 3 + max(min(spare - needed, 1 + max(height - 24, 0) // 5, (width // 3 - 24) // 2 + 2), 0)
    spare -= bags - 3
    wanted_by_table = count + 2 - table
    picture = min(
        max(spare - wanted_by_table, min(spare, most)),
        most if isinstance(candidates, Groupings) and count <= 9 else height // 2,
    )
    lowest = 1 if isinstance(candidates, Groupings) else _LOWEST_PICTURE
    return Heights(picture if picture >= lowest else 0, bags, sum_rows)


def column_lines(scene: SplitsScene) -> tuple[int, range]:
    """How many lines the column has, and those to keep in view: the cursor's, and what lies just beyond it."""
    count = scene.analysis.bag.size + (scene.cut_line is not None)
    first = scene.row + (scene.cut_line is not None and scene.row >= scene.cut_line)
    return count, range(first, min(first + 3, count))


def column_card(scene: SplitsScene, shown: range, width: int) -> list[Line]:
    analysis, cut, at = scene.analysis, scene.cut, scene.cut_line
    indexes = [number - (at is not None and number > at) for number in shown if number != at]
    ids = analysis.sorted_rows[indexes].tolist()
    header, *rows = column_rows(analysis.table, analysis.feature, ids, width - 1, cut)
    lines = [
        listed_row(row, width, ("row", index), index == scene.row, scene.keys == "rows")
        for index, row in zip(indexes, rows, strict=True)
    ]
    if cut and at is not None and at in shown:
        lines.insert(at - shown.start, styled(cut_line(cut, width), action=("row", at - 1)))
    return [heading("Column", width), [gap(1), *header], *lines]


def picture_card(scene: SplitsScene, width: int, height: int) -> list[Line]:
    analysis, candidates = scene.analysis, scene.analysis.candidates
    name = short(candidates.column.name, width // 2 - 4)
    key = legend(candidates.bag, analysis.table.label_name, width - span(name).width - 4)
    title = f"Thresholds: left is {name} ≤ t" if candidates.column.is_numeric else f"Groupings of {name}"
    title = f"One branch for each {name}" if isinstance(candidates, Multiway) else title
    title = title if span(title).width + sum(each.width for each in key) + 4 <= width else name
    lines = [heading(title, width, key)]
    rows = _heights(candidates, width, height, medium()).picture if len(candidates) else 0
    if rows and isinstance(candidates, Thresholds):
        lines += indented(split_picture(candidates, scene.selected, width - 2, rows, not scene.is_covered))
    elif rows and isinstance(candidates, Groupings):
        lines += indented(category_bars(candidates, scene.selected, width - 2, rows))
    return lines


def header_rows(count: int, height: int) -> int:
    """A table's header gives up its second line where rows are scarce."""
    return 2 if height >= min(count + 2, 12) else 1


def cuts_card(scene: SplitsScene, shown: range, width: int, height: int) -> list[Line]:
    candidates = scene.analysis.candidates
    if not len(candidates):
        advice = line(dim("Press a to add rows, or e for an example."))
        return indented([[], *wrap(why_no_cut(candidates), width - 2), [], advice])
    if isinstance(candidates, Multiway):
        return _branches(scene, width, height)
    header, rows = candidate_table(candidates, shown, width - 1, scene.analysis.compared, scene.is_covered)
    return indented(header[: header_rows(len(candidates), height)]) + [
        listed_row(row, width, ("cut", index), index == scene.selected, scene.keys == "cuts")
        for index, row in zip(shown, rows, strict=True)
    ]


def _branches(scene: SplitsScene, width: int, height: int) -> list[Line]:
    """A multiway cut's bags, which take the place of a table of one row."""
    cut = scene.analysis.candidates[0]
    bars = split_bars(cut, width - 2, scene.picked, max(height - 2, 2))
    squares = split_bags(cut, width - 2, height - len(bars) - 4, scene.picked, len(bars))
    if squares != bars and len(squares) + len(bars) + 3 < height:
        bars = [[], *squares, [], *bars]
    elif 2 * len(bars) + 2 < height:
        bars = [spans for bar in bars for spans in ([], bar)]
    is_best = scene.analysis.candidates.best and not scene.is_covered
    score = line(f" weighted {cut.measure.title} {'= ?' if scene.is_covered else equals(cut.weighted, 30)}")
    return [
        *indented(bars),
        [],
        listed_row(on_row(score, "best") if is_best else score, width, ("cut", 0), True),
    ]


def working_card(scene: SplitsScene, width: int, height: int) -> list[Line]:
    candidates, cut = scene.analysis.candidates, scene.cut
    if not cut:
        return []
    heights = _heights(candidates, width, height, medium())
    words = sums(cut, width - 2, score_places(candidates), _most_sum_rows(height))
    keys = [span(key, "key", (f"key {name}", 0)) for key, name in (("←", "left"), ("→", "right"), ("o", "o"))]
    tail = line(keys[0], " ", keys[1], dim(" pick  "), keys[2], dim(" open"))
    title = heading(f"Working for {rule_text(candidates.column.name, cut, room=width - 16)}", width, tail)
    bags = split_bags(cut, width - 2, heights.bags, scene.picked) if heights.bags else []
    words += other_way(candidates, width - 2)
    if scene.is_covered:
        ask = "Work its score out" if isinstance(candidates, Multiway) else "Move to the cut that you think is smallest"
        words = wrap(span(f"{ask}, and press enter.", "accent bold"), width - 2)
    lines = [*bags, *words]
    return [title, *indented(lines + [[]] * (heights.bags + heights.sums - len(lines)))]
