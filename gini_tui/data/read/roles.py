"""Columns that are no features: identifiers, those that are to be ignored, and a table's frequencies."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gini_tui.core.errors import AmbiguousError, InputError
from gini_tui.core.limits import MAX_CELLS, MAX_ROWS
from gini_tui.core.table.cells import CodedCells
from gini_tui.core.table.column import Column, numeric_column
from gini_tui.core.table.ranks import MISSING
from gini_tui.core.wording import listed, quoted
from gini_tui.data.options import Options
from gini_tui.data.read.declared import ROW_NAMES
from gini_tui.data.spelling import tidy

EMPTY = "it is empty"
IGNORED = "it was switched off"
FREQUENCIES = "it gave each row's frequency"
_COUNTER = "it is an index: it only numbers the rows"
_FEWEST_ROWS = 4
_names_identifier = re.compile(
    r"(?i:(?:^|.*[\W_])(?:id|uuid|guid)|id[\W_].*)|.*[a-z]I[dD]|(?i:(?:passenger|customer|user|patient|student|row)id)"
).fullmatch
_names_counter = re.compile(
    r"unnamed:? ?\d+|index|idx|#|key|tid|rid|row[ ._]?(?:names?|num(?:ber)?)?"
    r"|(?:(?:s|sl|sr|serial|case|record)[. _]*)?n[or]\.?",
    re.I,
).fullmatch
_ends_as_counter = re.compile(r".+(?:[ ._](?i:no|nr|num|number|code)|Number|No)\.?").fullmatch
_names_frequency = re.compile(
    r"freq\w*|counts?|n|number|(?:(?:number|no\.?|#) of )?(?:cases|instances|examples)", re.I
).fullmatch


def column_named(columns: Sequence[Column], wanted: str) -> int:
    """The index of a column, from its name in any letter case or its number from 1."""
    names, wanted = [column.name for column in columns], tidy(wanted)
    if wanted in names:
        return names.index(wanted)
    indexes = {str(index + 1): index for index in range(len(names))}
    indexes |= {name.casefold(): index for index, name in reversed(list(enumerate(names)))}
    if wanted.casefold() not in indexes:
        choices = listed([quoted(name) for name in names], 15, "or")
        raise InputError(f"There is no column {quoted(wanted)}. Choose {choices}, or a number from 1 to {len(names)}.")
    return indexes[wanted.casefold()]


def switched_off(column: Column) -> Column:
    return replace(column, aside=IGNORED)


def is_left_out(column: Column) -> bool:
    """Whether a column is passed over in looking for the last, which is the label unless told."""
    return column.aside.startswith((EMPTY, IGNORED, FREQUENCIES))


def with_roles(columns: Sequence[Column], options: Options) -> tuple[tuple[Column, ...], list[str]]:
    """The columns with those that are no features set aside, and any note on that."""
    wanted = {column_named(columns, name) for name in filter(None, [options.label, *options.use, *options.categories])}
    ignored = {column_named(columns, name) for name in options.ignore}
    frequency = column_named(columns, options.frequency) if options.frequency else None
    for index in wanted & {*ignored, frequency}:
        option = "--frequency" if index == frequency else "--ignore"
        raise InputError(f"{quoted(columns[index].name)} is left out by {option}, yet another option asks for it.")
    columns = [switched_off(each) if at in ignored else _judged_by_name(each) for at, each in enumerate(columns)]
    columns = _without_identifiers(columns, frequency)
    if frequency is not None:
        return _repeated(columns, frequency)
    for at in range(len(columns)):
        if at not in wanted and _holds_frequencies(columns, at):
            raise _frequency_question(columns[at].name, options)
    return tuple(columns), []


def _without_identifiers(columns: Sequence[Column], frequency: int | None) -> list[Column]:
    """The columns with those that only tell the rows apart set aside, unless that would leave no feature."""
    judged = list(columns)
    first = next((at for at, column in enumerate(columns) if column.aside not in (_COUNTER, ROW_NAMES.aside)), 0)
    # x1 beside x2 is a feature, whatever it holds.
    stems = [column.name.rstrip("0123456789") for column in columns]
    is_one_of_a_series = stems.count(stems[first]) > 1 and stems[first] not in ("column ", "unnamed ")
    for at, column in enumerate(columns):
        if not column.aside and at == first and not is_one_of_a_series and _counts_the_rows(column):
            judged[at] = replace(column, aside=_COUNTER)
        elif not column.aside and _names_the_rows(column):
            judged[at] = replace(column, aside="it is an identifier: its text differs from row to row")
    label_and_features = sum(not column.aside for at, column in enumerate(judged) if at != frequency)
    return judged if label_and_features > 1 else list(columns)


def _judged_by_name(column: Column) -> Column:
    """The column, set aside if its name shows that it only tells the rows apart, or holds remarks."""
    header = column.name
    if column.aside:
        return column
    if _names_identifier(header) and column.distinct >= min(3, len(column.ranks)):
        return replace(column, aside="its name says that it is an identifier")
    if header.startswith("unnamed ") and 2 * np.count_nonzero(column.ranks == MISSING) > len(column.ranks):
        return replace(column, aside=f"{EMPTY} but for a few cells, and has no name")
    is_unique = column.distinct == len(column.ranks) > 1
    is_counter = _names_counter(header) or (_ends_as_counter(header) and column.distinct > 20)
    if is_unique and is_counter and (not column.is_numeric or column.is_whole):
        return replace(column, aside=_COUNTER)
    return column


def _names_the_rows(column: Column) -> bool:
    """Text that differs in every row, as D1 to D14 do. In ten rows, two people may share a name."""
    rows = len(column.ranks)
    return not column.is_numeric and rows >= _FEWEST_ROWS and 10 * column.distinct >= 9 * rows


def _counts_the_rows(column: Column) -> bool:
    """1, 2, 3 down the table, or 101, 102, 103. A longer table may start anywhere past 100, or have been sorted."""
    rows = len(column.ranks)
    is_measured = any(char.isascii() for char in column.unit.after)
    if not column.is_numeric or is_measured or column.distinct != rows or rows < _FEWEST_ROWS:
        return False
    first = column.value(0)
    if column.value(rows - 1) - first != rows - 1 or not column.is_whole:
        return False
    is_round, is_in_order = first >= 0 and first % 100 <= 1, bool((np.diff(column.ranks) == 1).all())
    return (is_round and is_in_order) or (rows >= 10 and (first in (0, 1) or (is_in_order and first > 100)))


def _holds_frequencies(columns: Sequence[Column], at: int) -> bool:
    """Whether the other columns list each combination of a few values once, and this one counts it.

    A column named like a count must be the last, or stand beside half of all the combinations.
    In any other language it takes all of them, or most if it is last, and counts too varied to be classes.
    """
    column, rows = columns[at], len(columns[at].cells)
    is_named, is_last = _names_frequency(column.name), at == len(columns) - 1
    if column.aside or not column.is_numeric or column.unit.name or not (is_named or is_last or rows >= 8):
        return False
    others = []
    for each in columns:
        if each is not column and each.aside not in (_COUNTER, IGNORED, EMPTY):
            if each.aside or 3 * each.distinct > 2 * rows:
                return False
            others.append(each)
    is_varied = 2 * column.distinct > rows and column.value(column.distinct - 1) > column.distinct
    if len(others) < 2 or not (is_named or is_varied):
        return False
    combinations = math.prod(each.distinct + bool((each.ranks == MISSING).any()) for each in others)
    has_half, has_most = 2 * rows >= combinations, 4 * rows >= 3 * combinations
    is_likely = (is_last or has_half) if is_named else (has_most if is_last else rows == combinations)
    if not is_likely or rows > combinations or not _are_counts(column):
        return False
    if any(each.is_numeric and not each.is_whole for each in others):
        return False
    return len(np.unique(np.array([each.ranks for each in others]), axis=1).T) == rows


def _are_counts(column: Column) -> bool:
    return (
        column.is_numeric
        and column.is_ranked
        and not (column.ranks == MISSING).any()
        and all(value >= 0 and value.denominator == 1 for value in map(column.value, range(column.distinct)))
    )


def _frequency_question(name: str, options: Options) -> AmbiguousError:
    return AmbiguousError(
        f"Each combination of values comes once, so {quoted(name)} may say how many cases each row stands for.",
        f"If it does, add --frequency {quoted(name)}. If it is a feature or the label, name it with --use or --label.",
        {
            "Each row stands for that many": {"frequency": name},
            "It is a column like any other": {"use": (*options.use, name)},
        },
    )


def _repeated(columns: Sequence[Column], at: int) -> tuple[tuple[Column, ...], list[str]]:
    """Each row as often as its frequency says. That column then holds ones, so a saved table stays true."""
    column = columns[at]
    if not _are_counts(column):
        raise InputError(f"{quoted(column.name)} cannot give frequencies: each cell must be a whole number, 0 or more.")
    counts = [int(column.value(rank)) for rank in range(column.distinct)]
    total = sum(count * rows for count, rows in zip(counts, np.bincount(column.ranks).tolist(), strict=True))
    most = min(MAX_ROWS, MAX_CELLS // len(columns))
    if not 0 < total <= most:
        raise InputError(f"The frequencies add up to {total:,} rows, and such a table can have from 1 to {most:,}.")
    rows = np.arange(len(column.ranks), dtype=np.int32).repeat(np.array(counts).take(column.ranks))
    ones = numeric_column(column.name, CodedCells(np.zeros(total, np.uint8), ["1"]), np.ones(total))
    ones = replace(ones, aside=FREQUENCIES)
    note = f"Each row stands for as many as {quoted(column.name)} says: {total:,} rows in all."
    return tuple(ones if each is column else each.repeated(rows) for each in columns), [note]
