"""A report of words and tables as plain text."""

from gini_tui.draw.layout import columns, indented
from gini_tui.draw.text import Line, line, plain, wrap
from gini_tui.export.report import Block, Grid, Heading, NewPage, Report, ReportTable, Together


def plain_text(report: Report, width: int) -> str:
    """A form feed starts each new page."""
    pages = [wrap(report.title, width)]
    for block in report.blocks:
        if isinstance(block, NewPage):
            pages.append([])
        pages[-1] += _lines(block, width)
    return "\n\f\n".join(map(plain, pages))


def _lines(block: Block, width: int) -> list[Line]:
    if isinstance(block, NewPage):
        return wrap(block.title, width)
    if isinstance(block, Heading):
        return [[], line(block.text)]
    if isinstance(block, Together):
        return [spans for each in block.blocks for spans in _lines(each, width)]
    if isinstance(block, Grid | ReportTable):
        table = block.table if isinstance(block, Grid) else block
        return [[], *indented(columns([table.header, *table.rows]), 3)]
    return indented(wrap(block if isinstance(block, str) else "Answer: " + "_" * 20, width - 3), 3)
