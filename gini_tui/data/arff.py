"""Weka's ARFF files."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator

from gini_tui.core.errors import InputError
from gini_tui.core.limits import MAX_COLUMNS
from gini_tui.data.grid import Grid, gather
from gini_tui.data.layout import Layout, Row

is_arff = re.compile(rb"(?:[ \t\n]++|%[^\n]*+)*+@relation\b", re.I).match
_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_attribute = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.I).match
_tokens = re.compile(rf"{_QUOTED}|%.*|[,\t]|[^,\t%]+?(?=\s*(?:[,\t%]|$))|\s").findall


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
        cells = [""]
        for token in _tokens(re.sub(r"(^|,) +", r"\1", text)):
            if token == "," or (token == "\t" and "," not in text):
                cells.append("")
            elif token.strip() and not token.startswith("%"):
                cells[-1] += _unquoted(token)
        yield Row(line, cells)


def _unquoted(token: str) -> str:
    is_quoted = len(token) > 1 and token[0] == token[-1] and token[0] in "'\""
    return re.sub(r"\\(.)", r"\1", token[1:-1]) if is_quoted else token
