"""Orange's three header rows: the names, the types, and flags such as `class`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import zip_longest

from gini_tui.data.read.declared import DATES, Declared

_TYPES = {
    "discrete": Declared("categories"),
    "continuous": Declared("numbers"),
    "string": Declared("text", "the file declares it a string"),
    "time": DATES,
}
_prefixed = re.compile("([cmi]?)([CDST]?)#(.+)").fullmatch
_FLAGS = ("class", "meta", "ignore", "weight")


def orange_declarations(names: Sequence[str], types: Sequence[str], flags: Sequence[str]) -> list[Declared] | None:
    """Each column's declaration, if the second and third rows are Orange's and not data."""
    columns = [
        (_spelled_out(kind, list(_TYPES)), [_spelled_out(word, _FLAGS) for word in flag.split() if "=" not in word])
        for _, kind, flag in zip_longest(names, types[: len(names)], flags[: len(names)], fillvalue="")
    ]
    # A discrete column may list its values in place of its type.
    if not all(kind in ("", *_TYPES) or " " in kind for kind, _ in columns):
        return None
    if any(word not in _FLAGS for _, words in columns for word in words):
        return None
    has_class = any("class" in words for _, words in columns) and not all(words for _, words in columns)
    if not (has_class or any(cell in _FLAGS for cell in flags) or (not any(flags) and _are_all_types(columns))):
        return None
    return [_declared(kind, words) for kind, words in columns]


def orange_prefixes(cells: Sequence[str]) -> tuple[list[str], list[Declared]] | None:
    """The names and declarations of Orange's one-line header, which has them before a #, as in cD#species."""
    matches = list(map(_prefixed, cells))
    if not any(match and match[1] == "c" for match in matches):
        return None
    names = [match[3] if match else cell for match, cell in zip(matches, cells, strict=True)]
    kinds = [_spelled_out(match[2].lower(), list(_TYPES)) if match else "" for match in matches]
    flags = [[_spelled_out(match[1], _FLAGS)] if match and match[1] else [] for match in matches]
    return names, list(map(_declared, kinds, flags))


def _are_all_types(columns: Sequence[tuple[str, list[str]]]) -> bool:
    return all(kind in _TYPES for kind, _ in columns)


def _spelled_out(word: str, words: Sequence[str]) -> str:
    return next((each for each in words if word == each[0]), word)


def _declared(kind: str, flags: Sequence[str]) -> Declared:
    declared = _TYPES.get(kind, Declared("categories" if kind else ""))
    if "class" in flags:
        return declared._replace(is_label=True)
    return declared._replace(aside=f"the file marks it as {flags[0]}") if flags else declared
