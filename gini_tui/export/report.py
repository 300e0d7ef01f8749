"""A result as a handout has it, in no particular format."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from gini_tui.core.bag import Bag
from gini_tui.export.figure import Figure


class Heading(NamedTuple):
    text: str


class ReportTable(NamedTuple):
    """Rows under a header. `marked` has the places of the rows to stress."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    marked: frozenset[int] = frozenset()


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


Block = str | Heading | ReportTable | Bag | Room | Together | NewPage | Grid | Drawing
"""A text is a paragraph, and a bag is drawn as its outcome square."""


class Report(NamedTuple):
    title: str
    blocks: Sequence[Block]
