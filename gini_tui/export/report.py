"""A result as a handout has it, in no particular format."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from gini_tui.core.bag import Bag
from gini_tui.core.wording import visible
from gini_tui.export.figure import Figure


class Heading(NamedTuple):
    text: str


class ReportTable(NamedTuple):
    """Rows under a header. `marked` has the places of the rows to stress."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    marked: frozenset[int] = frozenset()

    def written(self, escape: Callable[[str], str], stress: Callable[[str], str], row: str, apart: str) -> str:
        """The rows in a format. `escape` gets whole columns, with a line break before each cell."""
        columns = (escape("\n" + "\n".join(_safe(cells))).split("\n")[1:] for cells in zip(*self.rows, strict=True))
        rows: list[Iterable[str]] = list(zip(*columns, strict=True))
        for index in self.marked:
            rows[index] = map(stress, rows[index])
        return "\n".join(map(row.__mod__, map(apart.join, rows)))


def _safe(cells: Sequence[str]) -> Iterable[str]:
    return cells if "".join(cells).isprintable() else map(visible, cells)


class LongTable(NamedTuple):
    """A table that is made a page at a time. The `sample` shows how wide its cells are, and all their characters."""

    sample: ReportTable
    pages: Iterable[ReportTable]


class Room(NamedTuple):
    """Blank space for a student's working."""


class Together(NamedTuple):
    """Blocks that no page break may part."""

    blocks: Sequence[Block]


class NewPage(NamedTuple):
    title: str


class Grid(NamedTuple):
    """A table that is shrunk until it fits one page."""

    table: ReportTable


class Drawing(NamedTuple):
    """A figure with its remarks, and the table that stands for both in a format that cannot draw."""

    figure: Figure
    remarks: Sequence[str]
    table: ReportTable


Block = str | Heading | ReportTable | LongTable | Bag | Room | Together | NewPage | Grid | Drawing
"""A text is a paragraph, and a bag is drawn as its outcome square."""


class Report(NamedTuple):
    title: str
    blocks: Sequence[Block]
