"""What the server tells a student's process, which trusts it."""

from __future__ import annotations

import io
import pickle
import zlib
from collections.abc import Mapping
from dataclasses import fields, replace
from pathlib import PurePath
from typing import Any, NamedTuple

from gini_tui.classroom import limits
from gini_tui.core.analysis import Analysis
from gini_tui.core.errors import InputError
from gini_tui.core.settings import SplitSettings
from gini_tui.core.table.cells import Cells, EditedCells, PackedCells
from gini_tui.core.table.column import Column
from gini_tui.core.table.table import Table
from gini_tui.data.origin import Origin
from gini_tui.data.read.loaded import LoadedData
from gini_tui.teach.poll import Stage
from gini_tui.tui.options import LaunchOptions


class Lead(NamedTuple):
    """Go to what the teacher has in view: `changes` are fields of the state, and `tree` the rules of its tree."""

    panel: str
    cursors: Any
    changes: Mapping[str, Any]
    settings: SplitSettings | None = None
    tree: str = ""
    is_hiding: bool = False


class Ask(NamedTuple):
    """The teacher's question as it now stands. `recipe` is packed, as it is the same in every order."""

    question: int
    recipe: bytes
    round: int
    stage: Stage


class Signal(NamedTuple):
    """An order that needs only its name."""

    name: str


END_QUESTION, REPAINT, LEAVE = Signal("end the question"), Signal("repaint"), Signal("leave")
Order = Lead | Ask | Signal
_TOO_LARGE = "That table is too large to send. Name its file when you start the class, and every student has it."


def for_students(options: LaunchOptions) -> LaunchOptions:
    """The options with tables that name no folder, need no polars, and stay shared after a fork."""

    def portable(loaded: LoadedData) -> LoadedData:
        columns = tuple(replace(column, cells=PackedCells.of(column.cells)) for column in loaded.columns)
        return loaded._replace(columns=columns, origin=without_folder(loaded.origin))

    return replace(
        options,
        loaded=options.loaded and portable(options.loaded),
        handouts=[each._replace(loaded=portable(each.loaded)) for each in options.handouts],
        guest=True,
        is_in_class=True,
    )


def without_folder(origin: Origin | None) -> Origin | None:
    return origin and Origin(PurePath(origin.path).name)


class Packer:
    """Values to bytes and back. The columns of the served tables, which both ends have, go by their number."""

    def __init__(self, options: LaunchOptions) -> None:
        tables = filter(None, [options.loaded, *(each.loaded for each in options.handouts)])
        self._shared = [part for loaded in tables for each in loaded.columns for part in (each.cells, each.ranks)]

    def pack(self, value: object) -> bytes:
        _Pickler(stream := io.BytesIO(), self._shared).dump(value)
        if len(packed := zlib.compress(stream.getvalue(), 1)) > limits.ORDER_BYTES:
            raise InputError(_TOO_LARGE)
        return packed

    def unpack(self, packed: bytes) -> Any:
        return _Unpickler(io.BytesIO(zlib.decompress(packed)), self._shared).load()


class _Pickler(pickle.Pickler):
    def __init__(self, stream: io.BytesIO, shared: list[Any]) -> None:
        super().__init__(stream)
        self._numbers, self._cells = {id(each): number for number, each in enumerate(shared)}, 0

    def persistent_id(self, value: object) -> int | None:
        return self._numbers.get(id(value))

    def reducer_override(self, value: object) -> Any:
        """A table goes without all that has been worked out from it."""
        if not isinstance(value, Analysis | Table | Column):
            return NotImplemented
        parts = {each.name: getattr(value, each.name) for each in fields(value)}
        if isinstance(value, Column):
            parts["cells"] = self._portable(value.cells)
        return type(value), tuple(parts.values())

    def _portable(self, cells: Cells) -> Cells:
        if isinstance(cells, EditedCells):
            return replace(cells, original=self._portable(cells.original))
        if id(cells) in self._numbers:
            return cells
        self._cells += len(cells)
        if self._cells > limits.ORDER_CELLS:
            raise InputError(_TOO_LARGE)
        return PackedCells.of(cells)


class _Unpickler(pickle.Unpickler):
    def __init__(self, stream: io.BytesIO, shared: list[Any]) -> None:
        super().__init__(stream)
        self._shared = shared

    def persistent_load(self, number: int) -> Any:
        return self._shared[number]
