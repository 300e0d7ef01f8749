"""Rows among the data that are not data: empty ones, a repeated header, totals, and remarks under the table."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gini_tui.core.arrays import Array
from gini_tui.core.wording import listed, quoted
from gini_tui.data.read.numerals import looks_numeric
from gini_tui.data.read.row_signs import is_placeholder
from gini_tui.data.read.text_column import ListColumn, TextColumn
from gini_tui.data.read.units import unit_of
from gini_tui.data.spelling import BLANKS, tidy

BLANK = f"[{BLANKS}]*"
_TOTALS = ("total", "totals", "grand total", "subtotal", "sum")
_names_summary = re.compile(
    rf"(?:{'|'.join(_TOTALS)}|count|mean|average|avg|median|moyenne|mittelwert)\b.*", re.I
).fullmatch
_MOST_SUBTOTALS = 200


def filled_rows(columns: Sequence[TextColumn]) -> Array:
    """Which rows hold anything. The first column settles most."""
    is_empty = columns[0].matching(BLANK).copy()
    for column in columns[1:]:
        if is_empty.any():
            is_empty[is_empty] = column.only(is_empty).matching(BLANK)
    filled: Array = ~is_empty
    return filled


def leave_out_extras(names: Sequence[str], columns: Sequence[TextColumn], lines: Array, rows: Array) -> list[str]:
    """Clear the flag in `rows` of each row that is not data, and say which they were."""

    def spelled(found: Array) -> str:
        return f"line{'s' if len(found) > 1 else ''} {listed([str(line) for line in lines[found].tolist()], 4)}"

    notes = []
    if len(columns) > 2 and len(footer := _footer(columns, lines, np.flatnonzero(rows)[-10:])):
        rows[footer] = False
        notes.append(f"Passed over the remarks under the table, from line {lines[footer[0]]}.")
    if any(names) and len(headers := _repeated_headers(names, columns)):
        rows[headers] = False
        notes.append(f"Left out the header where it comes again, on {spelled(headers)} (--verbatim).")
    if len(summaries := _summaries(columns, rows)):
        rows[summaries] = False
        cells = ", ".join(filter(None, _cells(columns, summaries[-1])))
        notes.append(f"Left out {spelled(summaries)}, summing up other rows: {quoted(cells)} (--verbatim).")
    return notes


def _cells(columns: Sequence[TextColumn], row: int) -> list[str]:
    return [tidy(column[int(row)]) for column in columns]


def _footer(columns: Sequence[TextColumn], lines: Array, last: Array) -> Array:
    """The last rows, if a gap parts them from the table and each is one text, such as its source."""
    for at in reversed(range(1, len(last))):
        cells = list(filter(None, _cells(columns, last[at])))
        if len(cells) > 1 or " " not in cells[0]:
            break
        if lines[last[at]] > lines[last[at - 1]] + 1:
            return last[at:]
    return last[:0]


def _spellings(words: Sequence[str]) -> set[str]:
    cases = {case for word in words for case in (word, word.lower(), word.upper(), word.title(), word.capitalize())}
    return {before + case for case in cases for before in ("", " ", "\ufeff")}


def _repeated_headers(names: Sequence[str], columns: Sequence[TextColumn]) -> Array:
    """Rows that are the header over again, unless each name is also a value of its column."""
    named = [(name, column) for name, column in zip(names, columns, strict=True) if name]
    rows = np.flatnonzero(named[-1][1].among(_spellings([named[-1][0]])))
    for name, column in named:
        if len(rows):
            rows = rows[[tidy(cell).casefold() == name.casefold() for cell in column.take(rows)]]
    if len(rows) and all(np.count_nonzero(column.among({name})) > len(rows) for name, column in named):
        return rows[:0]
    return rows


def _summaries(columns: Sequence[TextColumn], rows: Array) -> Array:
    """Rows of totals or means. They stand at an end of the table, or else are called a total."""
    every = np.flatnonzero(rows)
    words = _spellings(_TOTALS)
    called = np.flatnonzero((columns[0].among(words) | columns[-1].among(words)) & rows)[:_MOST_SUBTOTALS]
    data = every[~np.isin(every, called)] if len(called) else every
    found: set[int] = set()
    for start, row in pairwise([0, *called.tolist()]):
        is_the_only_total = len(called) == 1 and row in (every[0], every[-1])
        suspect = _Suspect(_cells(columns, row), columns, data, data[(start <= data) & (data < row)])
        if (is_the_only_total and not suspect.is_like_the_others()) or suspect.is_summary():
            found.add(row)
    for ends in every[-3:], every[-2:], every[-1:], every[:1]:
        others = np.delete(data, slice(*data.searchsorted([ends[0], ends[-1] + 1])))
        suspects = (_Suspect(_cells(columns, row), columns, others, others[:0]) for row in ends if row not in found)
        if all(suspect.is_summary(is_one_of_several=len(ends) > 1) for suspect in suspects):
            found.update(ends.tolist())
    return np.array(sorted(found), np.intp)


class _Suspect(NamedTuple):
    """A row that may sum up the `others`, or the `block` of them just above it."""

    cells: list[str]
    columns: Sequence[TextColumn]
    others: Array
    block: Array

    def is_like_the_others(self) -> bool:
        """Whether it has a text that they have too."""
        return any(
            cell in sample or column.among({cell})[self.others].any()
            for cell, column, sample, is_numeric in self._each_cell()
            if cell and not is_numeric
        )

    def is_summary(self, is_one_of_several: bool = False) -> bool:
        """A class may be called Total or Average, so a name needs a second sign. Sums need no name, in any language."""
        if len(self.others) < 3 or self.is_like_the_others():
            return False
        is_named = any(map(_names_summary, self.cells))
        gaps, numbers = 0, []
        for cell, column, sample, is_numeric in self._each_cell():
            if is_numeric and looks_numeric(unit_of(sample).off(cell)):
                numbers.append((cell, column, sample))
            else:
                gaps += bool(sample) and (
                    is_numeric or not cell or is_placeholder(cell) is not None or cell.isdecimal()
                )
        matches = (self._adds_up(*each, or_averages=is_named or is_one_of_several) for each in numbers)
        if is_named:
            return gaps > 0 or any(matches)
        # One small whole number can add up by chance.
        is_telling = gaps > 0 or len(numbers) > 1 or any(len(cell) > 2 for cell, _, _ in numbers)
        return len(self.others) > 3 and bool(numbers) and is_telling and all(matches)

    def _each_cell(self) -> Iterator[tuple[str, TextColumn, list[str], bool]]:
        """Each cell with its column, a sample of the others there, and whether those are numbers.

        The last comes first: it is commonly the label, which settles most rows at once.
        """
        for cell, column in zip(self.cells[::-1], self.columns[::-1], strict=True):
            sample = [text for text in map(tidy, column.take(self.others[:: len(self.others) // 40 | 1])) if text]
            unit = unit_of(sample)
            yield cell, column, sample, 2 * sum(looks_numeric(unit.off(text)) for text in sample) > len(sample)

    def _adds_up(self, cell: str, column: TextColumn, sample: list[str], or_averages: bool) -> bool:
        """A sum must also exceed its terms. A mean must be none of the usual values, unless it has a name."""
        has_commas = any("," in text for text in (cell, *sample))
        for others in ("[^0-9.-]", "[^0-9,-]") if has_commas else ("[^0-9.-]",):
            value, some = _rough(ListColumn([cell]), others)[0], _rough(ListColumn(sample), others)
            may_be_sum = abs(value) > np.nanmax(some, initial=0) and (
                (some < 0).any() or value > 0.99 * np.nansum(some)
            )
            if not value or not (may_be_sum or (or_averages and cell not in sample) or len(self.block)):
                continue
            values = _rough(column, others)
            for part in values[self.others], values[self.block]:
                if (count := np.count_nonzero(part == part)) < 2:
                    continue
                total = np.nansum(part)
                if np.isclose(value, total, 1e-9, 0) or (or_averages and np.isclose(value, total / count, 5e-3)):
                    return True
        return False


def _rough(texts: TextColumn, others: str) -> Array:
    """Cells as floats, once all but their digits and one decimal mark is dropped."""
    return texts.replaced(others, "").replaced(",", ".").floats()
