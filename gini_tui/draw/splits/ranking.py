"""The features, ranked by their best cuts."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from gini_tui.core.features import Ranked, is_first_proved
from gini_tui.core.measures import Measure
from gini_tui.draw.figures import best_word, figure, places_apart
from gini_tui.draw.layout import column_widths, in_columns
from gini_tui.draw.rules import condition
from gini_tui.draw.text import Line, dim, line, on_row, short, styled


def ranking_cells(
    ranked: Sequence[Ranked], shown: Sequence[Ranked], measure: Measure, width: int = 9999
) -> list[list[str]]:
    """A header, then the cells of some of the features."""
    scores = [each.cut.weighted for each in ranked[:50] if each.cut]
    places = next((places_apart(first, second) for first, second in pairwise(scores) if first != second), 3)
    room, words = 18 if width < 100 else width // 4, max(width // 4, 18)
    rows = [["#", "feature", "best cut (left)", f"weighted {measure.title}", "gain", "note"]]
    # One notation for the column: fractions, only if every score in view has room for its own.
    room = (
        room
        if all("/" in figure(each.cut.weighted, room, places) for each in shown if each.cut and each.cut.weighted)
        else 0
    )
    first = best_word(is_first_proved(ranked))
    for each in shown:
        if cut := each.cut:
            notes = [first] if each.place == 1 else [] if cut.is_proved else [best_word(False)]
            note = ", ".join([*notes, "tie"] if each.tied else notes)
            numbers = [figure(cut.weighted, room, places), figure(cut.gain, room if width > 99 else 0, places)]
            rows.append([str(each.place), short(each.name, words), condition(cut, room=words + 2), *numbers, note])
        else:
            rows.append(["", short(each.name, words), "no cut", "", "", ""])
    return rows


def ranking_table(ranked: Sequence[Ranked], shown: Sequence[Ranked], measure: Measure, width: int) -> list[Line]:
    header, *texts = ranking_cells(ranked, shown, measure, width)
    rows = [[line(dim(text)) for text in header], *([line(text) for text in row] for row in texts)]
    widths = column_widths(rows)
    apart = 2 if sum(widths) + 10 <= width else 1
    widths[1] = max(widths[1] - max(sum(widths) + 5 - width, 0), 4)
    lines = [in_columns(row, widths, ">", apart) for row in rows]
    return [
        lines[0],
        *(
            on_row(spans, "best") if each.place == 1 else styled(spans, "" if each.cut else "dim")
            for spans, each in zip(lines[1:], shown, strict=True)
        ),
    ]
