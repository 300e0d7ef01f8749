"""A table as cells to paste into a spreadsheet."""

from gini_tui.core.wording import in_quotes, visible
from gini_tui.data.spelling import guarded
from gini_tui.export.report import ReportTable


def tab_separated(grid: ReportTable) -> str:
    def cell(text: str) -> str:
        text = guarded(visible(text))
        return in_quotes(text) if '"' in text else text

    return "\n".join("\t".join(map(cell, row)) for row in [grid.header, *grid.rows])
