"""Telling a title, a header, units and data apart, by how each differs from the rows further down."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from gini_tui.data.numerals import looks_numeric
from gini_tui.data.options import Options

_MOST_ABOVE = 40
names_label = re.compile(r"class|label|target|outcome|species|category|result|diagnosis|survived", re.I).fullmatch
_is_placeholder = re.compile(r"[-.*_/–—]+").fullmatch
_is_date_or_number = re.compile(r"[0-9][-0-9/.: T]*").fullmatch


class Row(NamedTuple):
    line: int
    cells: Sequence[str]


class _Signs(NamedTuple):
    """What one row holds: `words` and `numbers` in the numeric columns, and in the others,
    texts that are `known` from further down or are `novel` in a column where the rest repeat."""

    words: int
    numbers: list[str]
    texts: list[str]
    known: int
    novel: int


class FirstRows:
    def __init__(self, rows: Sequence[Row], width: int, options: Options) -> None:
        self.rows, self.width, self.options = rows, width, options
        self.usual = [row.cells for row in rows if len(row.cells) == width]
        later = list(zip(*self.usual[min(len(self.usual) // 2, _MOST_ABOVE) :][:60], strict=True))
        self.used = [at for at, column in enumerate(later) if 2 * sum(map(bool, column)) > len(column)]
        self.used = self.used or [at for at, column in enumerate(later) if any(column)]
        filled = [[cell for cell in column if not options.is_missing(cell)] for column in later]
        self.numeric = {
            at for at, cells in enumerate(filled) if cells and 2 * sum(map(looks_numeric, cells)) >= len(cells)
        }
        self.fractional = {at for at in self.numeric if any("." in cell or "," in cell for cell in filled[at])}
        self._seen: dict[int, _Signs] = {}

    def top(self) -> int:
        """The first row that is not a title or a detail of the export."""
        full = [place for place in range(min(len(self.rows), _MOST_ABOVE)) if self._is_full(place)]
        # Details such as "Exported, Monday" fill a narrow table's width, yet have its header under them.
        for above, place in pairwise(full[:8]):
            if self._signs(above).known or (
                self.numeric and not self._signs(above).words and not self._follows_gap(place)
            ):
                break
            if self._is_remark(above, place) and self._is_plainly_header(place):
                return place
        return full[0] if full else 0

    def is_header(self, place: int) -> bool:
        words, numbers, texts, known, novel = self._signs(place)
        if not self.numeric:
            return 2 * known < len(texts) or 2 * novel >= known > 0 or bool(texts and names_label(texts[-1]))
        if words and not numbers:
            return True
        if not all(map(str.isdecimal, numbers)) and not any(map(names_label, texts)):
            return False
        return not known and (
            words >= len(numbers) or bool(words and novel) or any(map(names_label, texts)) or self._counts_up(place)
        )

    def is_units(self, place: int) -> bool:
        signs, cells = self._signs(place), self.rows[place].cells
        has_marks = any(at < len(cells) and not self.options.is_missing(cells[at]) for at in self.numeric)
        return has_marks and not signs.numbers and not signs.known and place + 1 < len(self.rows)

    def odd_header(self, place: int) -> Sequence[str] | None:
        """The names in a header of the wrong length: NumPy's starts with #, and R's omits the row names."""
        cells = self.rows[place].cells
        if not all(cells) or any(map(looks_numeric, cells)):
            return None
        if len(cells) == self.width + 1 and cells[0] == "#":
            return cells[1:]
        names = [row[0] for row in self.usual]
        is_index = 0 not in self.numeric or (names[0] in ("0", "1") and all(map(str.isdecimal, names)))
        is_short = len(cells) == self.width - 1 > 1 and any(row[-1] for row in self.usual)
        return ["", *cells] if is_short and is_index and len(set(names)) == len(names) > 2 else None

    def may_be_row(self, place: int) -> bool:
        cells, signs = self.rows[place].cells, self._signs(place)
        filled = sum(map(bool, cells))
        if self._is_marked(place):
            return False
        is_like = (signs.numbers or signs.known) and not signs.words
        is_sparse_row = len(cells) == self.width and (filled > 1 or not cells[0]) and not signs.words
        is_short_header = filled > 1 and 2 * filled > self.width and " " not in "".join(cells)
        return bool(is_like) or is_sparse_row or is_short_header

    def _is_full(self, place: int) -> bool:
        cells = self.rows[place].cells
        if len(cells) <= self.used[-1] or (len(cells) != self.width and cells[0].startswith("#")):
            return False
        # The name over an index is often empty.
        filled = 1 + sum(1 for at in self.used[1:] if cells[at])
        is_detail = cells[0].endswith(":") and not cells[-1].endswith(":")
        return filled >= min(len(self.used), max(3, len(self.used) // 2 + 1)) and not is_detail

    def _follows_gap(self, place: int) -> bool:
        return self.rows[place].line > self.rows[place - 1].line + 1

    def _is_marked(self, place: int) -> bool:
        first = self.rows[place].cells[0]
        return first.startswith("#") or first.endswith(":")

    def _is_remark(self, place: int, below: int) -> bool:
        """Whether a row reads as a title or a detail, when held against the next full one."""
        cells = self.rows[place].cells
        is_wordier = (
            " " in cells[0]
            and not any(" " in cell for cell in self.rows[below].cells)
            and (not self.numeric or bool(self._signs(below).texts))
        )
        return (
            self._follows_gap(below) or self._is_marked(place) or is_wordier or any(map(_is_date_or_number, cells[1:]))
        )

    def _is_plainly_header(self, place: int) -> bool:
        cells, signs = self.rows[place].cells, self._signs(place)
        names = [cells[at] for at in self.used[1:]]
        is_named = (
            all(names) and len(set(cells) - {""}) == sum(map(bool, cells)) and not any(map(_is_date_or_number, cells))
        )
        is_set_off = self._is_marked(place - 1) or (
            self._follows_gap(place) and not self._follows_gap(len(self.rows) - 1)
        )
        is_unlike = (
            signs.words == len(self.numeric)
            if self.numeric
            else signs.novel > 0 or is_set_off or (place + 1 < len(self.rows) and self._signs(place + 1).known > 0)
        )
        return (
            is_named
            and is_unlike
            and not signs.known
            and not any(cell[:1] in ("(", "[") or _is_placeholder(cell) for cell in cells)
        )

    def _counts_up(self, place: int) -> bool:
        """Whether the row's numbers are names: pandas' 0, 1, 2, or a run of years."""
        cells, signs = self.rows[place].cells, self._signs(place)
        numbers = [int(cell) for cell in cells if cell.isascii() and cell.isdecimal() and len(cell) < 5]
        if len(numbers) < max(2, len(signs.numbers)) or numbers != list(range(numbers[0], numbers[0] + len(numbers))):
            return False
        if 1800 < numbers[0] < 2200:
            return True
        is_unlike = bool(self.fractional) or not cells[0] or len(numbers) > max(3, len(signs.numbers))
        is_named = all(text.isdecimal() or text.casefold() in ("y", "group") or signs.novel for text in signs.texts)
        return numbers[0] == 0 and is_unlike and is_named

    def _signs(self, place: int) -> _Signs:
        if place not in self._seen:
            own = self.rows[place].cells
            words, numbers, texts, known, novel = 0, [], [], 0, 0
            # A header may come again, where files were joined end to end.
            below = [row.cells for row in self.rows[place + 1 :] if row.cells != own or not self.numeric]
            for at, cell in enumerate(own):
                if self.options.is_missing(cell):
                    continue
                if at in self.numeric and looks_numeric(cell):
                    numbers.append(cell)
                    continue
                counts = Counter(cells[at].casefold() for cells in below if at < len(cells))
                if at in self.numeric:
                    words += not _is_placeholder(cell) and cell.casefold() not in counts
                else:
                    texts.append(cell)
                    known += cell.casefold() in counts
                    novel += (
                        cell.casefold() not in counts
                        and len(below) > 2
                        and 10 * list(counts.values()).count(1) <= len(below)
                    )
            self._seen[place] = _Signs(words, numbers, texts, known, novel)
        return self._seen[place]
