"""The dialogs that any panel can open: help, examples and copying."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from gini_tui.core.errors import InputError
from gini_tui.core.measures import measure_named
from gini_tui.core.wording import counted
from gini_tui.data.examples.catalogue import EXAMPLES, Example
from gini_tui.data.options import Options
from gini_tui.draw.text import Line, bold, fit, line, span, width_of, wrap
from gini_tui.tui.dialogs import Choice, Menu, Page
from gini_tui.tui.keys import Key

if TYPE_CHECKING:
    from gini_tui.export.report import ReportTable
    from gini_tui.tui.desk import Desk


def help_page(desk: Desk) -> None:
    sections = {f"{desk.front.title()} panel": desk.panel().bindings(), "Everywhere": desk.common_keys()}

    def entries(keys: Sequence[Key], cells: int) -> list[Line]:
        return [
            spans
            for key in keys
            if key.help
            for spans in wrap(line(fit(span(key.spelled, "accent bold"), 11), key.help), cells, 11)
        ]

    def lines(cells: int) -> list[Line]:
        listed = [spans for title, keys in sections.items() for spans in [line(bold(title)), *entries(keys, cells), []]]
        return listed + wrap(
            "Click a row, a tab or a key in the footer, and scroll with the wheel. "
            "Paste cells from a spreadsheet to open them.",
            cells,
        )

    desk.dialog = Page("Keys", lines)


def examples(desk: Desk) -> None:
    handouts = [
        Choice(
            each.name,
            f"From your teacher: {counted(len(each.columns[0].cells), 'row')}",
            partial(desk.opener.show, each, desk.start.feature),
        )
        for each in desk.start.handouts
    ]
    desk.dialog = Menu(
        "Examples", handouts + [Choice(each.name, each.teaches, partial(_open, desk, each)) for each in EXAMPLES]
    )


def _open(desk: Desk, example: Example) -> None:
    if example.bag:
        from gini_tui.data.typed.bag import parse_bag

        desk.go("bag")
        desk.commit("opening an example", bag=parse_bag([example.bag]))
        desk.say(f"{example.teaches}.")
    else:
        says = f"{example.teaches}. {example.credit}"
        desk.opener.show(example.read(Options()), says=says, measure=measure_named(example.measure or "gini"))


def copy_grid(desk: Desk, grid: ReportTable | None) -> None:
    from gini_tui.draw.layout import columns
    from gini_tui.export.clipboard import tab_separated

    if not grid or not grid.rows:
        raise InputError("There is no table here to copy.")
    desk.host.copy_to_clipboard(tab_separated(grid))
    table, tight = (columns([grid.header, *grid.rows], apart=apart) for apart in (2, 1))
    title = f"Copied {counted(len(grid.rows), 'row')}. If your terminal ignored that, select them with the mouse."
    desk.dialog = Page(title, lambda cells: table if width_of(table[0]) <= cells else tight, is_plain=True)
