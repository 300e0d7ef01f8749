"""Weka's ARFF files."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator

from gini_tui.core.errors import InputError
from gini_tui.core.limits import MAX_COLUMNS
from gini_tui.data.first_rows import Row
from gini_tui.data.grid import Grid, gather
from gini_tui.data.layout import Layout

is_arff = re.compile(rb"(?:[ \t\n]++|%[^\n]*+)*+@relation\b", re.I).match
_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_attribute = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.I).match
_tokens = re.compile(rf"{_QUOTED}|%.*|,|\s+|[^,\s%]+").findall


def arff_grid(body: bytes) -> Grid:
    lines = (Row(line, [text.decode().strip()]) for line, text in enumerate(io.BytesIO(body), 1))
    attributes = []
    for _, (text,) in lines:
        if text.lower().startswith("@data"):
            break
        if found := _attribute(text):
            attributes.append((_unquoted(found[1]), found[2].startswith("{")))
    if not 0 < len(attributes) <= MAX_COLUMNS:
        raise InputError(f"An ARFF file needs from 1 to {MAX_COLUMNS:,} @attribute lines above its @data line.")
    grid = gather(_rows(lines), Layout(len(attributes), [name for name, _ in attributes], 0), "ARFF")
    return grid._replace(categories=[place for place, (_, is_nominal) in enumerate(attributes) if is_nominal])


def _rows(lines: Iterator[Row]) -> Iterator[Row]:
    for line, (text,) in lines:
        if text.startswith("{"):
            raise InputError(f"Line {line} is in sparse ARFF. Convert it with Weka's SparseToNonSparse filter.")
        cells, has_commas = [""], "," in re.sub(_QUOTED, "", text).partition("%")[0]
        for token in _tokens(text):
            if token == "," or (token.isspace() and not has_commas and cells[-1]):
                cells.append("")
            elif not token.startswith("%"):
                cells[-1] += _unquoted(token)
        if re.fullmatch(r"\s*\{[0-9.]+\}\s*", cells[-1]):
            raise InputError(f"Line {line} gives its row a weight, but here every row counts once. Delete the weights.")
        yield Row(line, cells)


def _unquoted(token: str) -> str:
    is_quoted = len(token) > 1 and token[0] == token[-1] and token[0] in "'\""
    return re.sub(r"\\(.)", r"\1", token[1:-1]) if is_quoted else token
