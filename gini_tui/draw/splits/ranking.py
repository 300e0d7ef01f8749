"""The features, ranked by their best cuts."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from gini_tui.core.features import Ranked, is_first_proved
from gini_tui.core.measures import ENTROPY, Measure, Score
from gini_tui.draw.figures import best_word, figure, places_apart
from gini_tui.draw.layout import column_widths, in_columns
from gini_tui.draw.rules import condition
from gini_tui.draw.splits.sides import gain_name
from gini_tui.draw.text import Line, dim, line, on_row, short, styled


def ranking_cells(
    ranked: Sequence[Ranked], shown: Sequence[Ranked], measure: Measure, width: int = 9999, is_terse: bool = False
) -> list[list[str]]:
    """A header, then the cells of some of the features."""
    scores = [each.cut.weighted for each in ranked[:50] if each.cut]
    places = next((places_apart(first, second) for first, second in pairwise(scores) if first != second), 3)
    words, first = 14 if is_terse else max(width // 4, 18), best_word(is_first_proved(ranked))

    def figures(header: str, values: Sequence[Score | None], room: int) -> list[str]:
        """A column has one notation: fractions, only if every value has room for its own."""
        fractions = [value for value in values if isinstance(value, Fraction) and value.denominator > 1]
        room = room if width > 999 or all("/" in figure(value, room, places) for value in fractions) else 0
        return [header, *("" if value is None else figure(value, room, places) for value in values)]

    def note(each: Ranked) -> str:
        notes = [first] if each.place == 1 else [] if not each.cut or each.cut.is_proved else [best_word(False)]
        return ", ".join([*notes, "tie"] if each.tied else notes)

    cuts, room = [each.cut for each in shown], 0 if is_terse else min(max(width // 4, 18), 200)
    gain = "info gain" if measure is ENTROPY and is_terse else gain_name(measure)
    fields = [
        ["#", *(str(each.place or "") for each in shown)],
        ["feature", *(short(each.name, max(words, 18)) for each in shown)],
        ["best cut (left)", *(condition(cut, room=words + 2) if cut else "no cut" for cut in cuts)],
        figures(
            measure.title if is_terse else f"weighted {measure.title}",
            [cut.weighted if cut else None for cut in cuts],
            room,
        ),
        figures(gain, [cut.gain if cut else None for cut in cuts], room if width > 99 else 0),
    ]
    texts = [each.categories for each in ranked if each.categories]
    is_multiway = any(each.is_multiway for each in texts)
    if measure is ENTROPY and (is_multiway or not texts or width > 110):
        fields += (
            [] if width < 90 else [figures("split info", [cut.split_information if cut else None for cut in cuts], 0)]
        )
        fields.append(figures("gain ratio", [cut.gain_ratio if cut else None for cut in cuts], 0))
    if texts:
        rivals = [each.categories.rival if each.categories else None for each in shown]
        kinds = {"in two" if each.is_multiway else "multiway" for each in texts}
        fields.append(
            figures(
                "other way" if len(kinds) > 1 else kinds.pop(), [cut.weighted if cut else None for cut in rivals], room
            )
        )
        if measure is ENTROPY and not is_multiway:
            fields.append(figures("its gain", [cut.gain if cut else None for cut in rivals], 0))
    return [list(row) for row in zip(*fields, ["note", *map(note, shown)], strict=True)]


def ranking_table(ranked: Sequence[Ranked], shown: Sequence[Ranked], measure: Measure, width: int) -> list[Line]:
    for is_terse in False, True:
        header, *texts = ranking_cells(ranked, shown, measure, width, is_terse)
        rows = [[line(dim(text)) for text in header], *([line(text) for text in row] for row in texts)]
        widths = column_widths(rows)
        if (spare := width - sum(widths) - len(widths) + 1) >= 0:
            break
    apart = 2 if spare >= len(widths) - 1 else 1
    widths[1] = max(widths[1] + min(spare, 0), 4)
    lines = [in_columns(row, widths, ">", apart) for row in rows]
    return [
        lines[0],
        *(
            on_row(spans, "best") if each.place == 1 else styled(spans, "" if each.cut else "dim")
            for spans, each in zip(lines[1:], shown, strict=True)
        ),
    ]
