"""A column of cells, and the few things that the reader does to a whole one.

The reader's rules are written once, over these operations. Lists serve a small table
at once. Polars serves a large one, where its time to load is repaid.
"""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import Protocol, Self

import numpy as np

from gini_tui.core.arrays import Array
from gini_tui.core.numbers import is_number
from gini_tui.core.table.cells import Cells, ListCells
from gini_tui.data.spelling import BLANKS


class TextColumn(Cells, Protocol):
    def among(self, words: Collection[str]) -> Array: ...

    def matching(self, pattern: str) -> Array:
        """Which cells the pattern matches whole."""

    def containing(self, text: str) -> Array: ...

    def replaced(self, pattern: str, new: str) -> Self: ...

    def with_points(self) -> Self:
        """Each cell with a point for its first comma."""

    def trimmed(self) -> Self: ...

    def only(self, keep: Array) -> Self: ...

    def floats(self) -> Array:
        """Each cell that is a plain decimal as a float, and the others as NaN or an infinity."""

    def lengths(self) -> Array: ...

    def distinct(self) -> int: ...

    def coded(self) -> tuple[Array, list[str]]:
        """The distinct texts in order of first appearance, and each cell's place among them."""


class ListColumn(ListCells):
    def among(self, words: Collection[str]) -> Array:
        return np.fromiter(map(words.__contains__, self.texts), bool, len(self))

    def matching(self, pattern: str) -> Array:
        return np.fromiter(map(bool, map(re.compile(pattern).fullmatch, self.texts)), bool, len(self))

    def containing(self, text: str) -> Array:
        return np.fromiter((text in cell for cell in self.texts), bool, len(self))

    def replaced(self, pattern: str, new: str) -> ListColumn:
        replace = re.compile(pattern).sub
        return ListColumn([replace(new, text) for text in self.texts])

    def with_points(self) -> ListColumn:
        return ListColumn([text.replace(",", ".", 1) for text in self.texts])

    def trimmed(self) -> ListColumn:
        return ListColumn([text.strip(BLANKS) for text in self.texts])

    def only(self, keep: Array) -> ListColumn:
        return ListColumn(self.take(np.flatnonzero(keep)))

    def floats(self) -> Array:
        return np.array([float(text) if is_number(text) else np.nan for text in self.texts], float)

    def lengths(self) -> Array:
        return np.fromiter(map(len, self.texts), np.int32, len(self))

    def distinct(self) -> int:
        return len(set(self.texts))

    def coded(self) -> tuple[Array, list[str]]:
        places = {text: index for index, text in enumerate(dict.fromkeys(self.texts))}
        return np.fromiter(map(places.__getitem__, self.texts), np.int32, len(self)), list(places)


def count_byte(body: bytes, char: str, start: int = 0) -> int:
    """As bytes.count, which is several times slower on a large file."""
    codes = np.frombuffer(body, np.uint8)
    return sum(int(np.count_nonzero(codes[at : at + 2**18] == ord(char))) for at in range(start, len(body), 2**18))
