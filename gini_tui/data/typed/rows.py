"""Rows as a command line has them, by the reader's own rules for missing values and letter case."""

from __future__ import annotations

import re
from collections.abc import Sequence

import numpy as np

from gini_tui.core.analysis import Analysis
from gini_tui.core.arrays import Array
from gini_tui.core.errors import InputError
from gini_tui.core.numbers import decimal_text, exact, is_number, parse_decimal
from gini_tui.core.settings import SplitSettings
from gini_tui.core.table.column import Column, numeric_column
from gini_tui.core.table.ranks import MISSING
from gini_tui.core.table.table import Table
from gini_tui.core.wording import counted, quoted
from gini_tui.data.options import Options
from gini_tui.data.read.column_types import ColumnTyper
from gini_tui.data.read.loaded import LoadedData
from gini_tui.data.read.roles import with_roles
from gini_tui.data.read.text_column import ListColumn
from gini_tui.data.typed.bag import QUOTED, spelled, typed_name

LESSON_ROWS = "1:A 2:A 4:B 5:B"
_COMMAND_LINE_ROWS = 5000
_row = re.compile(rf'[\s,;]*+([^\s:]*+) ?:(?: (?![^\s"]*:))?({QUOTED}|\S*?)[,;]?(?=\s|$)').match
_next_row = re.compile(r"[\s,;]*([^\s:,;]+):([^\s:,;\"]+)[,;](?=[^\s:,;]+:)").match


def parse_rows(text: str, options: Options, name: str = "typed rows") -> LoadedData:
    """Rows such as 1:A 2:A 4:B. A string of labels alone, AAB, stands at x = 1, 2, 3."""
    if text.strip().isalpha():
        text = " ".join(f"{x}:{label}" for x, label in enumerate(text.strip(), 1))
    values, labels, at, end = [], [], 0, len(re.sub(r"(?<![\s,;])[\s,;]*\Z|\A[\s,;]*\Z", "", text))
    while at < end:
        match = _next_row(text, at) or _row(text, at)
        if not match:
            raise InputError(
                f'{quoted(text[at:].split()[0])} is not a row. Write each as value:label, like "{LESSON_ROWS}".'
            )
        values.append("" if options.is_missing(match[1]) or match[1] == "?" else parse_decimal(match[1]))
        labels.append(typed_name(match[2]))
        at = match.end()
    typer = ColumnTyper(options, np.arange(1, len(labels) + 1))
    if all(is_number(each) or options.is_missing(each) for each in labels):
        labels = ["" if options.is_missing(each) else decimal_text(exact(each)) for each in labels]
    label = typer.categories("label", ListColumn(labels))
    columns, _ = with_roles([typed_numbers("x", values), label], options._replace(label="label"))
    return LoadedData(
        name,
        columns,
        options._replace(label="label"),
        (f"{counted(len(values), 'row')}.", *typer.notes),
        is_typed=len(values) <= _COMMAND_LINE_ROWS,
    )


def typed_analysis(text: str, settings: SplitSettings) -> Analysis:
    return Analysis.of(parse_rows(text, Options()).table(), settings)


def typed_numbers(name: str, texts: Sequence[str]) -> Column:
    """A column of plain decimals, with an empty text for a missing one."""
    cells = ListColumn(texts)
    return numeric_column(name, cells, cells.floats(), np.ones(len(texts), bool))


def row_texts(table: Table, rows: Array) -> list[str]:
    """Some rows of a typed table, each as value:label."""
    feature, label = table.columns
    labels = ("" if rank == MISSING else spelled(label.text(rank)) for rank in label.ranks[rows].tolist())
    return [f"{value or '?'}:{name or '?'}" for value, name in zip(feature.cells.take(rows), labels, strict=True)]


def rows_text(table: Table) -> str:
    """A typed table as `parse_rows` reads it back."""
    return " ".join(row_texts(table, np.flatnonzero(~table.deleted)))
