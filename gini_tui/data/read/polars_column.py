"""The cells of a large table, held and parsed by polars."""

from __future__ import annotations

import csv
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from gini_tui.core.arrays import Array
from gini_tui.data.read.text_column import count_byte
from gini_tui.data.spelling import BLANKS

_ZLIB_STARTS = (b"x\x01", b"x^", b"x\x9c", b"x\xda")


@dataclass(frozen=True, eq=False)
class PolarsColumn:
    series: pl.Series

    def __len__(self) -> int:
        return len(self.series)

    def __getitem__(self, row: int) -> str:
        text: str = self.series[row]
        return text

    def take(self, rows: Array) -> list[str]:
        return self.series[rows].to_list()

    def among(self, words: Collection[str]) -> Array:
        return self.series.is_in(list(words)).to_numpy()

    def matching(self, pattern: str) -> Array:
        return self.series.str.contains(f"^(?:{pattern})$").to_numpy()

    def containing(self, text: str) -> Array:
        return self.series.str.contains(text, literal=True).to_numpy()

    def replaced(self, pattern: str, new: str) -> PolarsColumn:
        if not self.series.str.contains(pattern).any():
            return self
        return PolarsColumn(self.series.str.replace_all(pattern, new.replace(r"\1", "${1}")))

    def with_points(self) -> PolarsColumn:
        return PolarsColumn(self.series.str.replace(",", ".", literal=True))

    def trimmed(self) -> PolarsColumn:
        return PolarsColumn(self.series.str.strip_chars(BLANKS))

    def only(self, keep: Array) -> PolarsColumn:
        return PolarsColumn(self.series.filter(keep))

    def floats(self) -> Array:
        return self.series.cast(pl.Float64, strict=False).to_numpy(writable=True)

    def lengths(self) -> Array:
        return self.series.str.len_bytes().to_numpy()

    def distinct(self) -> int:
        return self.series.n_unique()

    def coded(self) -> tuple[Array, list[str]]:
        texts = self.series.unique(maintain_order=True)
        return self.series.cast(pl.Enum(texts)).to_physical().to_numpy(), texts.to_list()


def packed(texts: Sequence[str]) -> PolarsColumn:
    return PolarsColumn(pl.Series(texts, dtype=pl.String))


def joined(parts: Sequence[PolarsColumn]) -> PolarsColumn:
    return PolarsColumn(pl.concat([part.series for part in parts]))


def regular_columns(body: bytes, start: int, separator: str, width: int) -> list[PolarsColumn] | None:
    """The columns of the lines from `start` on, or None unless `csv` is sure to give the same cells.

    Polars by itself unpacks what starts like a zlib stream, takes stray quotes its own way, and pads short rows.
    """
    has_quotes = body.find(b'"', start) >= 0
    if body.startswith(_ZLIB_STARTS) or (has_quotes and not _has_only_whole_quotes(body, start, separator)):
        return None
    try:
        frame = pl.read_csv(
            body,
            has_header=False,
            skip_lines=body.count(b"\n", 0, start),
            separator=separator,
            schema={str(index): pl.String for index in range(width)},
            empty_string_is_null=False,
        )
    except pl.exceptions.PolarsError:
        return None
    separators = count_byte(body, separator, start)
    if has_quotes:
        separators -= sum(frame.select(pl.all().str.count_matches(separator, literal=True).sum()).row(0))
    lines = count_byte(body, "\n", start) + (not body.endswith(b"\n"))
    if frame.height != lines or separators != lines * (width - 1) or _has_huge_line(body):
        return None
    return [PolarsColumn(series) for series in frame]


def _has_only_whole_quotes(body: bytes, start: int, separator: str) -> bool:
    """Whether every quote opens a cell, closes one, or is doubled inside one."""
    codes, is_edge = np.frombuffer(body, np.uint8), np.zeros(256, bool)
    is_edge[[ord(separator), ord("\n"), ord('"')]] = True
    seen = 0
    for at in range(start, len(body), 2**20):
        quotes = np.flatnonzero(codes[at : at + 2**20] == ord('"')) + at
        beside = np.concatenate([quotes[seen % 2 :: 2] - 1, quotes[1 - seen % 2 :: 2] + 1])
        if not is_edge[codes.take(beside, mode="clip")].all():
            return False
        seen += len(quotes)
    return seen % 2 == 0


def _has_huge_line(body: bytes) -> bool:
    """Whether some line may hold a cell that `csv` refuses for its length."""
    step = csv.field_size_limit() // 2
    return any(body.find(b"\n", at, at + step) < 0 for at in range(0, len(body) - step, step))
