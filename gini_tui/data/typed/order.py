"""The order of an ordinal feature, as it is typed."""

from __future__ import annotations

import csv
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gini_tui.core.classes import sorted_names
from gini_tui.core.errors import InputError
from gini_tui.core.table.column import Column, renumbered
from gini_tui.core.wording import in_quotes, listed, quoted
from gini_tui.data.spelling import known_spelling, tidy

MOST_ORDERED = 200


def in_order(column: Column, text: str) -> Column:
    """The column as an ordinal feature, with its categories in the order of a list such as Small,Medium,Large."""
    column = column.as_categories()
    own = column.categories or ()
    if len(own) > MOST_ORDERED or len(text) > 100_000:
        raise InputError(f"An order has at most {MOST_ORDERED} values, and {quoted(column.name)} has {len(own):,}.")
    typed = next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True), [])
    names = [name for name in (known_spelling(tidy(each), own) for each in typed) if name in own]
    if lacking := [quoted(name) for name in own if name not in names]:
        raise InputError(f"The order of {quoted(column.name)} lacks {listed(lacking)}. List every value, with commas.")
    if len(names) > len(own):
        raise InputError(f"The order of {quoted(column.name)} has {quoted(max(names, key=names.count))} twice.")
    return replace(_listed_as(column, names), is_ordinal=True, numbers_as_categories=False)


def without_order(column: Column) -> Column:
    return replace(_listed_as(column, sorted_names(column.categories or ())), is_ordinal=False)


def order_text(column: Column) -> str:
    names = column.categories or ()
    return ",".join(in_quotes(name) if {",", '"'} & {*name} else name for name in names)


def order_options(columns: Sequence[Column]) -> tuple[str, ...]:
    """What --order must say to bring these columns' orders back."""
    return tuple(f"{column.name}={order_text(column)}" for column in columns if column.is_ordinal)


def name_and_order(columns: Sequence[Column], option: str) -> tuple[str, str]:
    """The two parts of COL=a,b,c. A column's name may have an equals sign of its own."""
    if "=" not in option:
        raise InputError(f'{quoted(option)} names no column. Write it like --order "Size=Small,Medium,Large".')
    names = [column.name for column in columns if option.startswith(f"{column.name}=")]
    name = max(names, key=len, default=option.partition("=")[0])
    return name.strip(), option[len(name) + 1 :]


def _listed_as(column: Column, names: Sequence[str]) -> Column:
    places = np.array([names.index(name) for name in column.categories or ()], np.int32)
    return replace(column, categories=tuple(names), ranks=renumbered(column.ranks, places))
