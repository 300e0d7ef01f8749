"""A result as a handout has it, in no particular format."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from gini_tui.core.bag import Bag


class Heading(NamedTuple):
    text: str


class ReportTable(NamedTuple):
    """Rows under a header. `marked` has the places of the rows to stress."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    marked: frozenset[int] = frozenset()


class Room(NamedTuple):
    """Blank space for a student's working."""


Block = str | Heading | ReportTable | Bag | Room
"""A text is a paragraph, and a bag is drawn as its outcome square."""


class Report(NamedTuple):
    title: str
    blocks: Sequence[Block]
