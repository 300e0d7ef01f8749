"""A report as plain text, or as cells to paste into a spreadsheet."""

from gini_tui.core.bag import Bag
from gini_tui.core.errors import visible
from gini_tui.data.spelling import guarded
from gini_tui.draw.layout import columns, indented
from gini_tui.draw.square import Light, square
from gini_tui.draw.text import Line, line, plain, wrap
from gini_tui.export.report import Block, Grid, Heading, Report, Room


def block_lines(block: Block, cells: int) -> list[Line]:
    if isinstance(block, Grid):
        return indented(columns([block.header, *block.rows]), 2)
    if isinstance(block, Bag):
        return square(block, Light(), min(cells, 60), 18)
    if isinstance(block, Room):
        return [line("   Answer: " + "_" * 20)]
    return [[], line(block.text)] if isinstance(block, Heading) else indented(wrap(block, cells - 3), 3)


def plain_text(report: Report, cells: int) -> str:
    return "\n".join([plain(wrap(report.title, cells)), *(plain(block_lines(block, cells)) for block in report.blocks)])


def tab_separated(grid: Grid) -> str:
    def cell(text: str) -> str:
        text = guarded(visible(text))
        return '"' + text.replace('"', '""') + '"' if '"' in text else text

    return "\n".join("\t".join(map(cell, row)) for row in [grid.header, *grid.rows])
