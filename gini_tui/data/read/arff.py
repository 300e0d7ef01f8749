"""Weka's ARFF files."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator

from gini_tui.core.errors import InputError
from gini_tui.core.limits import MAX_COLUMNS
from gini_tui.data.options import MISSING_WORDS, Options
from gini_tui.data.read.declared import DATES, Declared
from gini_tui.data.read.layout import Layout
from gini_tui.data.read.raw_table import RawTable, check_cells, gather
from gini_tui.data.read.row_signs import Row
from gini_tui.data.read.text_column import count_byte

is_arff = re.compile(rb"(?:[ \t\n]++|%[^\n]*+)*+@relation\b", re.I).match
_QUOTED = r"""'(?:[^'\\]|\\.)*+'?|"(?:[^"\\]|\\.)*+"?"""
_attribute = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.I).match
_tokens = re.compile(rf"{_QUOTED}|%.*|,|\s+|[^,\s%]+").findall
_TYPES = {"numeric": Declared("numbers"), "real": Declared("numbers"), "integer": Declared("numbers"), "date": DATES}


def arff_options(options: Options) -> Options:
    """The format's own rules: letter case counts, only a bare ? is missing, and every row is data."""
    missing = frozenset() if options.missing == MISSING_WORDS else options.missing
    return options._replace(missing=missing, keep_case=not options.merge_case, verbatim=True)


def arff_table(body: bytes) -> RawTable:
    lines = (Row(line, [text.decode().strip()]) for line, text in enumerate(io.BytesIO(body), 1))
    names, declared = [], []
    for _, (text,) in lines:
        if text.lower().startswith("@data"):
            break
        if match := _attribute(text):
            kind = "".join(match[2].lower().partition("%")[0].split()[:1])
            names.append(_unquoted(match[1]))
            declared.append(_TYPES.get(kind, Declared("categories" if kind.startswith("{") else "text")))
    if not 0 < len(names) <= MAX_COLUMNS:
        raise InputError(f"An ARFF file needs from 1 to {MAX_COLUMNS:,} @attribute lines above its @data line.")
    check_cells(min(count_byte(body, "\n") * len(names), len(body) // 2))
    return gather(_rows(lines), Layout(len(names), names, 0, (), declared), "ARFF")


def _rows(lines: Iterator[Row]) -> Iterator[Row]:
    for line, (text,) in lines:
        if text.startswith("{"):
            raise InputError(f"Line {line} is in sparse ARFF. Convert it with Weka's SparseToNonSparse filter.")
        tokens = [token for token in _tokens(text) if not token.startswith("%")]
        has_commas = "," in tokens
        cells: list[list[str]] = [[]]
        for token in tokens:
            if token == "," or (token.isspace() and not has_commas):
                cells.append([])
            else:
                cells[-1].append(token)
        texts = ["".join(cell).strip() for cell in cells]
        if re.fullmatch(r"\{[0-9.]+\}", texts[-1]):
            raise InputError(f"Line {line} gives its row a weight, but here every row counts once. Delete the weights.")
        yield Row(line, ["" if text == "?" else _unquoted(text) for text in texts])


def _unquoted(token: str) -> str:
    is_quoted = len(token) > 1 and token[0] == token[-1] and token[0] in "'\""
    return re.sub(r"\\(.)", r"\1", token[1:-1]) if is_quoted else token
