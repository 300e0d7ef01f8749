"""The text of a column's cells, as it was read, with any edits laid over it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from gini_tui.core.arrays import Array


class Cells(Protocol):
    def __len__(self) -> int: ...

    def __getitem__(self, row: int, /) -> str: ...

    def take(self, rows: Array, /) -> list[str]: ...


@dataclass(frozen=True, eq=False)
class ListCells:
    texts: Sequence[str]

    def __len__(self) -> int:
        return len(self.texts)

    def __getitem__(self, row: int) -> str:
        return self.texts[row]

    def take(self, rows: Array) -> list[str]:
        return [self.texts[row] for row in rows.tolist()]


@dataclass(frozen=True, eq=False)
class CodedCells:
    """A few texts, and for each row the place of its own among them."""

    codes: Array
    texts: Sequence[str]

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, row: int) -> str:
        return self.texts[int(self.codes[row])]

    def take(self, rows: Array) -> list[str]:
        return [self.texts[code] for code in self.codes.take(rows).tolist()]


@dataclass(frozen=True, eq=False)
class PackedCells:
    """All the texts end to end, and where each ends: two objects, however many rows there are."""

    text: str
    ends: Array

    @staticmethod
    def of(cells: Cells) -> PackedCells:
        texts = cells.take(np.arange(len(cells)))
        return PackedCells("".join(texts), np.cumsum([0, *map(len, texts)], dtype=np.int32))

    def __len__(self) -> int:
        return len(self.ends) - 1

    def __getitem__(self, row: int) -> str:
        return self.text[self.ends[row] : self.ends[row + 1]]

    def take(self, rows: Array) -> list[str]:
        return [self[row] for row in rows.tolist()]


@dataclass(frozen=True, eq=False)
class ArrayCells:
    """Numbers that were never text. A float stands for its shortest decimal."""

    values: Array

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, row: int) -> str:
        # NumPy's own text is slower, and differs only for floats of other sizes.
        return str(self.values.item(row) if self.values.itemsize == 8 else self.values[row])

    def take(self, rows: Array) -> list[str]:
        return [str(value) for value in self.values[rows]]


@dataclass(frozen=True, eq=False)
class ChosenCells:
    """Some rows of other cells, each as often as it is listed."""

    original: Cells
    rows: Array

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, row: int) -> str:
        return self.original[int(self.rows[row])]

    def take(self, rows: Array) -> list[str]:
        return self.original.take(self.rows.take(rows))


@dataclass(frozen=True, eq=False)
class EditedCells:
    """Edits and added rows over cells that every undo state shares."""

    original: Cells
    edits: dict[int, str] = field(default_factory=dict)
    length: int = 0

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, row: int) -> str:
        return self.edits[row] if row in self.edits else self.original[row]

    def take(self, rows: Array) -> list[str]:
        kept = rows < len(self.original)
        originals = iter(self.original.take(rows[kept]))
        texts = [next(originals) if is_kept else "" for is_kept in kept.tolist()]
        return [self.edits.get(row, text) for row, text in zip(rows.tolist(), texts, strict=True)]


def edited(cells: Cells, row: int, text: str) -> EditedCells:
    """The cells with one changed, or with one added if the row is new."""
    original, edits = (cells.original, cells.edits) if isinstance(cells, EditedCells) else (cells, {})
    return EditedCells(original, {**edits, row: text}, max(len(cells), row + 1))
