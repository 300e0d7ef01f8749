"""Cells and rows as they are typed in the entry line, by the reader's own rules for missing values and letter case."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction

from gini_tui.core.errors import InputError
from gini_tui.core.numbers import decimal_text, exact, is_number, parse_decimal
from gini_tui.core.table.column import Column
from gini_tui.core.table.table import Table
from gini_tui.data.options import Options
from gini_tui.data.spelling import known_spelling
from gini_tui.data.typed.bag import QUOTED, typed_name

_pair = re.compile(rf"({QUOTED}|\S+?)(?:\s*[:;]\s*|,?\s+|,(?![0-9]+[\s:;,]))(.+)").fullmatch
_colon_row = re.compile(rf'[\s,;]*+((?:{QUOTED}|[^\s:"]++):(?:{QUOTED}|[^\s:,;"]++))').match


def typed_cell(text: str, column: Column, options: Options) -> str | None:
    """What a typed text stands for in this column. None is a missing value."""
    name = typed_name(text)
    known: Sequence[str] = column.categories or ()
    if options.is_missing(name) or (name == "?" and name not in known):
        return None
    if column.is_numeric or column.numbers_as_categories:
        return parse_decimal(column.unit.off(name))
    if is_number(name) and name not in known and all(map(is_number, known)):
        return decimal_text(exact(name))
    return name if options.keep_case else known_spelling(name, known)


def typed_value(text: str, column: Column, options: Options) -> Fraction | str | None:
    """The same, as a rule takes it: an exact number, or a category."""
    cell = typed_cell(text, column, options)
    if cell is None or not (column.is_numeric or column.numbers_as_categories):
        return cell
    return exact(cell) if column.is_numeric else column.unit.around(decimal_text(exact(cell)))


def is_one_cell(text: str) -> bool:
    """Whether an entry is a value alone. Between digits, a comma is a decimal mark."""
    return bool(re.fullmatch(rf"{QUOTED}|[^\s:;,]+|[+-]?[0-9]*,[0-9]+", text.strip()))


def split_row(text: str) -> tuple[str, str]:
    """The value and the label of an entry such as 60 N."""
    text = " ".join(text.split())
    if not is_one_cell(text) and (match := _pair(text)):
        return match[1], match[2]
    raise InputError("Type a value, a space and a label, like 60 N.")


def entry_rows(text: str) -> list[str]:
    """The rows of one entry: several if it is like 7:N 12:N 18:Y, and otherwise one."""
    rows, at = [], 0
    while match := _colon_row(text, at):
        rows.append(match[1])
        at = match.end()
    return rows if rows and not text[at:].strip(" ,;") else [text]


def has_header(lines: Sequence[str], table: Table, feature: int, options: Options) -> bool:
    """Whether pasted lines are a table of their own, and not more rows of this one."""
    if any(len(entry_rows(text)) > 1 for text in lines[:2]):
        return False
    if any(all(text.count(mark) > 1 for text in lines[:3]) for mark in "\t;,"):
        return True
    try:
        value, label = split_row(lines[0])
    except InputError:
        return False
    column = table.columns[feature]
    if value.casefold() == column.name.casefold() or label.casefold() == table.label_name.casefold():
        return True
    if column.is_numeric:
        return value[0].isalpha() and not options.is_missing(value)
    return value not in (column.categories or ()) and label not in (kind.name for kind in table.known)
