"""CSV, TSV and space-aligned text."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice

import numpy as np

from gini_tui.core.errors import InputError
from gini_tui.core.limits import MAX_CELLS
from gini_tui.core.progress import Progress
from gini_tui.data.options import SEPARATORS, Options
from gini_tui.data.read.layout import Layout, find_layout, usual_width
from gini_tui.data.read.numerals import looks_numeric
from gini_tui.data.read.raw_table import LIST_CELLS, SAMPLE_ROWS, RawTable, check_cells, gather
from gini_tui.data.read.row_signs import Row
from gini_tui.data.read.text_column import count_byte

_SAMPLE_BYTES, _LINE_BYTES = 2**18, 2**21
_declared = re.compile(rb'"?sep=(.)"?[,;\t]*\n', re.I).match
_has_separator = re.compile(r'[\t;|]|(?<![0-9]),|,(?![0-9])|^[^"]*"[^"]*$').search
_has_gap = re.compile(r"[0-9] +\S|\S  +\S").search
_GAPS = re.compile(r'("[^"]*+")|(?<!\s)(?:[^\S\t]*+\t\s*+|  ++)').sub
_DOUBLE_QUOTED = r'"(?:[^"]|"")*+"?'


def delimited_table(body: bytes, options: Options, progress: Progress) -> RawTable:
    """`body` is UTF-8 with plain line ends."""
    separator = SEPARATORS.get(options.separator, options.separator)
    if match := _declared(body):
        separator, body = separator or match[1].decode(), body[match.end() - 1 :]
    head = _head(body, options.skip or 0)
    separator = separator or max(SEPARATORS.values(), key=lambda each: _fitness(head[options.skip or 0 :], each))
    # The head decides this, so that a long file is read as a short one is.
    has_single_quotes = not options.verbatim and _has_single_quotes(head, separator)
    sample = _sample(head, separator, has_single_quotes)
    layout = find_layout(sample, options, head)
    lines = count_byte(body, "\n") + 1
    if lines * layout.width > MAX_CELLS:
        check_cells(min(lines * layout.width, lines + body.count(separator.encode())))
    name = next((name for name, each in SEPARATORS.items() if each == separator), separator)
    how = "space-aligned" if separator.isspace() and separator != "\t" else f"{name}-separated"
    raw = None if has_single_quotes else _regular(body, separator, max(layout.width, usual_width(sample)), layout, how)
    if not raw:
        rows = _rows(_decoded(body, progress), separator, has_single_quotes)
        raw = gather(rows, layout, how, tabs=separator == "\t")
    return raw._replace(separator=separator)


def _head(body: bytes, skip: int) -> list[str]:
    """The first lines: fewer of them if they are long."""
    head: list[str] = []
    stream = io.BytesIO(body)
    while len(head) < skip + (SAMPLE_ROWS if stream.tell() < _SAMPLE_BYTES else 12) and (
        line := stream.readline(_LINE_BYTES)
    ):
        if len(line) == _LINE_BYTES:
            raise InputError(f"Line {len(head) + 1} is over {_LINE_BYTES // 2**20} MB long, so this is not a table.")
        head.append(line.decode())
    return head


def _decoded(body: bytes, progress: Progress) -> Iterator[str]:
    stream = io.BytesIO(body)
    while lines := stream.readlines(2**18):
        progress(stream.tell() / len(body))
        yield from map(bytes.decode, lines)


def _quoted_cells(separator: str) -> re.Pattern[str]:
    """Finds a cell in double quotes, or one in single quotes with its text as group 1."""
    mark = re.escape(separator) if separator.strip(" ") else r"\s"
    return re.compile(rf"{_DOUBLE_QUOTED}|(?:^|(?<={mark})|(?<={mark} ))'((?:[^'\\]|\\.|'')*+)'(?= *+$| *{mark})")


def _has_single_quotes(head: list[str], separator: str) -> bool:
    """Whether some cell is in single quotes. Apostrophes that pair up by chance would spoil the width of their rows."""
    find = _quoted_cells(separator).finditer
    if not any(match[1] for line in head if "'" in line for match in find(line)):
        return False
    plain, quoted = (Counter(len(row.cells) for row in _sample(head, separator, each)) for each in (False, True))
    return max(quoted.values()) >= max(plain.values())


def _double_quoted(match: re.Match[str]) -> str:
    if match[1] is None:
        return match[0]
    return '"' + match[1].replace("''", "'").replace("\\'", "'").replace('"', '""') + '"'


def _spaces_after_quotes(separator: str) -> re.Pattern[str]:
    return re.compile(rf"({_DOUBLE_QUOTED})(?: +(?={re.escape(separator)}|$))?")


def _rows(lines: Iterable[str], separator: str, has_single_quotes: bool) -> Iterator[Row]:
    """The rows as `csv` reads them. It is the one authority on what a file's cells are."""
    if has_single_quotes:
        lines = map(partial(_quoted_cells(separator).sub, _double_quoted), lines)
    if separator == SEPARATORS["aligned"]:
        lines, separator = (_GAPS(lambda gap: gap[1] or "\t", line.strip()) for line in lines), "\t"
    elif separator == " ":
        # R's write.table puts a backslash before a quote inside a cell.
        lines = (re.sub(r'\\"(?! |$)', '""', line.replace("\t", " ").strip()) for line in lines)
    # Strictness finds a quote that never closes, but would also refuse spaces after one that does.
    close_up = _spaces_after_quotes(separator).sub
    lines = (close_up(r"\1", line) if '" ' in line else line for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f'Line {line} has a quote (") that does not close at the end of its cell, or a huge cell. Mend that line.'
        ) from error


def _sample(head: list[str], separator: str, has_single_quotes: bool) -> list[Row]:
    """The first rows, as far as they can be read. A fault is reported when the whole file is."""
    rows: list[Row] = []
    try:
        rows.extend(_rows(head, separator, has_single_quotes))
    except InputError:
        if not rows:
            raise
    return rows


def _fitness(head: list[str], separator: str) -> float:
    """How well a separator makes rows of one width, whose cells hold no other separator."""
    try:
        sample = _sample(head[:100], separator, _has_single_quotes(head[:100], separator))
        rows = [row for row in sample if any(row.cells)]
    except InputError:
        return 0
    if not rows or (width := usual_width(rows)) < 2:
        return 0
    usual = [row.cells for row in rows if len(row.cells) == width]
    cells = [cell.strip() for row in usual[-20:] for cell in islice(row, 30)]
    clean = sum(map(_wholeness, cells)) / len(cells)
    return len(usual) * clean * (0.8 if separator in (" ", SEPARATORS["aligned"]) else 1)


def _wholeness(cell: str) -> float:
    """How likely a cell is to be one cell, and not several."""
    if _has_separator(cell):
        return 0.1
    if looks_numeric(cell) or not _has_gap(cell):
        return 1
    return 0.3 if all(map(looks_numeric, cell.split()[:2])) else 0.7


def _regular(body: bytes, separator: str, width: int, layout: Layout, how: str) -> RawTable | None:
    """A large file whose rows are all alike, read at once."""
    mark = separator.encode()
    if len(body) < 6 * LIST_CELLS or len(mark) > 1 or separator == " ":
        return None
    from gini_tui.data.read.polars_column import regular_columns

    start = sum(map(len, islice(io.BytesIO(body), layout.first_line - 1)))
    columns = regular_columns(body, start, separator, width)
    if not columns or any(column.lengths().any() for column in columns[layout.width :]):
        return None
    lines = np.arange(len(columns[0]), dtype=np.int32) + layout.first_line
    return RawTable(layout.names, columns[: layout.width], lines, how, layout.notes, layout.declared)
