"""The sorted column of values and labels, with a cut drawn through it."""

from __future__ import annotations

from collections.abc import Sequence

from gini_tui.core.cut import Cut
from gini_tui.core.ranks import MISSING
from gini_tui.core.study import Study
from gini_tui.core.table import Table
from gini_tui.draw.figures import letter, named
from gini_tui.draw.rules import threshold_text
from gini_tui.draw.text import Line, clip, dim, fit, gap, line, span, width


def column_rows(table: Table, feature: int, rows: Sequence[int], cells: int, cut: Cut | None = None) -> list[Line]:
    """A header, then these rows. Where a cut is not a place in the order, an arrow gives each row's side."""
    column, label = table.columns[feature], table.columns[table.label]
    ranks = [int(column.ranks[row]) for row in rows]
    texts = {rank: line(column.text(rank)[:200]) for rank in set(ranks)}
    arrows = 3 * bool(cut and (cut.rule.categories is not None or cut.rule.missing == "left"))
    name = span(column.name).width
    room = min(max([*map(width, texts.values()), name if 2 * name <= cells else 0]), cells - 3 - arrows)
    align = ">" if column.is_numeric else "<"
    room = max(room, min(5, cells - 6))
    # A name cut short would mislead, and the table's title has it whole.
    top = column.name if span(column.name).width <= room else "value"
    lines = [
        line(
            fit(dim(top), room, align),
            " ",
            clip(dim(label.name if span(label.name).width < cells - room else "label"), cells - room - 1),
        )
    ]
    for row, rank in zip(rows, ranks, strict=True):
        kind = table.known[int(label.ranks[row])]
        letters = named(kind, cells - room - 3 - arrows)
        spans = line(fit(texts[rank], room, align), " ", letters if cells - room - arrows > 7 else letters[:1])
        if cut and arrows and (rank == MISSING or cut.rule.categories is not None):
            side = cut.rule.side(None if rank == MISSING else column.text(rank))
            spans = line(fit(spans, cells - 2), fit(span("←" if side == "left" else "→", "accent"), 2, ">"))
        lines.append(spans)
    return lines


def cut_line(cut: Cut, cells: int) -> Line:
    words = f" t = {threshold_text(cut)} " if cut.between else " missing "
    words = words if len(words) <= cells else " cut "
    before = (cells - len(words)) // 2
    return [span("─" * before + words + "─" * (cells - len(words) - before), "accent bold")]


def number_line(study: Study, cuts: Sequence[Cut], cells: int) -> list[Line]:
    """A short column laid on its side, with these cuts between its rows and their thresholds below."""
    table, column = study.table, study.table.columns[study.feature]
    rows, after = (
        study.sorted_rows[:40].tolist(),
        {cut.left.size - 1: cut for cut in cuts if cut.between and cut.rule.missing != "left"},
    )
    values = [clip(column.text(int(column.ranks[row])), 12) for row in rows]
    pitch = max([*map(width, values), 1]) + 2
    pitch = max(pitch, min((cells - 6) // max(len(rows), 1) - 1, 5))
    tops, labels, marks = fit(dim("x"), 6), fit(dim("label"), 6), fit(dim("t" * bool(after)), 6)
    for place, (row, value) in enumerate(zip(rows, values, strict=True)):
        if width(tops) + pitch + 1 > cells:
            tops.append(dim("…"))
            break
        wall = span("│", "accent bold") if place in after else gap(1)
        tops += [*fit(value, pitch, "^"), wall]
        labels += [*fit(letter(table.known[int(table.columns[table.label].ranks[row])]), pitch, "^"), wall]
        if place in after:
            text = span(threshold_text(after[place]), "accent bold")
            marks += [gap(max(width(tops) - 1 - text.width // 2 - width(marks), 1)), text]
    return [clip(spans, cells) for spans in (tops, labels, marks)]
