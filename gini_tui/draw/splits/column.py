"""The sorted column of values and labels, with a cut drawn through it."""

from __future__ import annotations

from collections.abc import Sequence

from gini_tui.core.analysis import Analysis
from gini_tui.core.classes import Class
from gini_tui.core.split import Cut
from gini_tui.core.table.ranks import MISSING
from gini_tui.core.table.table import Table
from gini_tui.draw.bag.balls import ball
from gini_tui.draw.figures import chip, letter, named
from gini_tui.draw.rules import threshold_text
from gini_tui.draw.text import IS_PAINTED, Line, Span, clip, dim, fit, gap, line, remembered, span, width_of


def column_rows(table: Table, feature: int, rows: Sequence[int], width: int, cut: Cut | None = None) -> list[Line]:
    """A header, then these rows. Where a cut is not a place in the order, an arrow gives each row's side."""
    column, label = table.columns[feature], table.columns[table.label]
    texts = [span(column.text(rank)[:200]) for rank in column.ranks[rows].tolist()]
    arrows = 3 if cut and (cut.rule.categories is not None or cut.rule.missing == "left") else 0
    name, align = span(column.name).width, ">" if column.is_numeric else "<"
    room = min(max([*(text.width for text in texts), name if 2 * name <= width else 0]), width - 3 - arrows)
    room = max(room, min(5, width - 6))
    # A name cut short would mislead, and the table's title has it whole.
    under = next(each for each in (label.name, "label", "") if not each or span(each).width < width - room)
    lines = [line(fit(dim(column.name if name <= room else "value"), room, align), " ", dim(under))]
    for row, text, rank in zip(rows, texts, label.ranks[rows].tolist(), strict=True):
        spans = _row(text, room, align, table.known[rank], width - room - arrows)
        if cut and arrows and ((own := int(column.ranks[row])) == MISSING or cut.rule.categories is not None):
            branch = cut.rule.branch(None if own == MISSING else column.text(own))
            spans = line(fit(spans, width - 2), fit(span("→" if branch else "←", "accent"), 2, ">"))
        lines.append(spans)
    return lines


@remembered
def _row(value: Span, room: int, align: str, kind: Class, rest: int) -> Line:
    return line(
        fit(value, room, align), " ", named(kind, rest - 3) if rest > 7 else chip(kind) if rest > 3 else letter(kind)
    )


def cut_line(cut: Cut, width: int) -> Line:
    words = f" t = {threshold_text(cut)} " if cut.between else " missing "
    words = next(each for each in (words, words.replace(" = ", "="), " cut ") if len(each) <= max(width, 5))
    before = (width - len(words)) // 2
    return [span("─" * before + words + "─" * (width - len(words) - before), "accent bold")]


def number_line(analysis: Analysis, cuts: Sequence[Cut], width: int, height: int = 3) -> list[Line]:
    """A short column laid on its side, with these cuts between its rows and their thresholds below.

    The rows are round balls where there is room.
    """
    table, column = analysis.table, analysis.table.columns[analysis.feature]
    rows, after = (
        analysis.sorted_rows[:40].tolist(),
        {cut.left.size - 1: cut for cut in cuts if cut.between and cut.rule.missing != "left"},
    )
    values = [clip(column.text(int(column.ranks[row])), 12) for row in rows]
    pitch = max([*map(width_of, values), 1]) + 2
    pitch = max(pitch, min((width - 6) // max(len(rows), 1) - 1, 5))
    sizes = (7, 5, 3) if IS_PAINTED.get() else ()
    tall = next((size for size in sizes if size + 2 <= height and len(rows) * (2 * size + 2) + 6 <= width), 1)
    pitch = max(pitch, 2 * tall + 1)
    tops, marks = fit(dim("x"), 6), fit(dim("t" if after else ""), 6)
    labels = [fit(dim("label" if y == tall // 2 else ""), 6) for y in range(tall)]
    for index, (row, value) in enumerate(zip(rows, values, strict=True)):
        if width_of(tops) + pitch + 1 > width:
            tops.append(dim("…"))
            break
        wall = span("│", "accent bold") if index in after else gap(1)
        tops += [*fit(value, pitch, "^"), wall]
        kind = table.known[int(table.columns[table.label].ranks[row])]
        for spans, part in zip(labels, ball(kind, tall) if tall > 1 else [line(chip(kind))], strict=True):
            spans += [*fit(part, pitch, "^"), wall]
        if index in after:
            text = span(threshold_text(after[index]), "accent bold")
            marks += [gap(max(width_of(tops) - 1 - text.width // 2 - width_of(marks), 1)), text]
    return [clip(spans, width) for spans in (tops, *labels, marks)]
