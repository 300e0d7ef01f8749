"""The one reader: a file, standard input or a paste, to typed columns and a note on how they were read."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from typing import BinaryIO

import numpy as np

from gini_tui.core.column import Column
from gini_tui.core.errors import InputError, counted, quoted
from gini_tui.core.growth import Progress
from gini_tui.core.limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS
from gini_tui.core.measures import Array
from gini_tui.core.threads import side_by_side
from gini_tui.data.arff import arff_grid, is_arff
from gini_tui.data.delimited import delimited_grid
from gini_tui.data.grid import Grid, too_many_rows
from gini_tui.data.kinds import Typist, judged_by_name
from gini_tui.data.numerals import Numerals
from gini_tui.data.options import Options
from gini_tui.data.reading import Reading
from gini_tui.data.spelling import BLANKS, tidy, unguarded
from gini_tui.data.texts import Texts, count_byte

_BLANK = f"[{BLANKS}]*"
_TOO_LARGE = f"It is larger than {MAX_BYTES // 2**20} MB, which is the limit."


def _unwatched(share: float) -> None:
    """The progress of a read that nobody is watching."""


def read_file(path: str, options: Options, progress: Progress = _unwatched) -> Reading:
    def grid() -> Grid:
        with open(os.path.expanduser(path), "rb") as stream:
            if os.fstat(stream.fileno()).st_size > MAX_BYTES:
                raise InputError(_TOO_LARGE)
            return _stream_grid(stream, options, progress)

    return _read(path, grid, options, progress)._replace(name=os.path.basename(path), path=path)


def read_stream(stream: BinaryIO, options: Options) -> Reading:
    return _read("standard input", lambda: _stream_grid(stream, options, _unwatched), options, _unwatched)


def read_text(text: str, name: str, options: Options, progress: Progress = _unwatched) -> Reading:
    return _read(name, lambda: _text_grid(_body(text), options, progress), options, progress)


def _read(name: str, grid: Callable[[], Grid], options: Options, progress: Progress) -> Reading:
    try:
        return _typed(name, grid(), options, progress)
    except InputError as error:
        error.args = (f"Cannot read {name}. {error}",)
        raise
    except FileNotFoundError as error:
        raise InputError(f"There is no file {quoted(name, 200)}. Check its name and folder.") from error
    except OSError as error:
        why = "It is a folder: name a file in it" if os.path.isdir(os.path.expanduser(name)) else error.strerror
        raise InputError(f"Cannot read {name}. {why}.") from error
    except MemoryError as error:
        raise InputError(f"Cannot read {name}. There is not enough memory for it.") from error


def _stream_grid(stream: BinaryIO, options: Options, progress: Progress) -> Grid:
    data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError(_TOO_LARGE)
    if data.startswith(b"PK\x03\x04"):
        from gini_tui.data.workbook import workbook_grid

        return workbook_grid(data, options)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("It is an old (xls) or a locked Excel workbook. Save it as xlsx or CSV, with no password.")
    progress(0.05)
    encoding = options.encoding or _encoding(data)
    try:
        text = data.decode(encoding)
    except (UnicodeError, LookupError) as error:
        raise InputError(
            f"It is not {encoding} text, or an xlsx workbook. Save it as one, or name its --encoding, such as cp1252."
        ) from error
    del data  # A large file is held twice at most.
    body = _body(text)
    del text
    grid = _text_grid(body, options, progress)
    return grid._replace(how=f"{grid.how}, {encoding.lower()}")


def _encoding(data: bytes) -> str:
    import chardet

    # chardet names none for a text with a control character in it.
    return (
        chardet.detect(data, max_bytes=len(data) + 1, encoding_era=chardet.EncodingEra.MODERN_WEB)["encoding"]
        or "utf-8"
    )


def _body(text: str) -> bytes:
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    body = text.removeprefix("\ufeff").encode(errors="replace")
    return body.rstrip(b"\n\x1a") if body.endswith((b"\n\n", b"\x1a")) else body


def _text_grid(body: bytes, options: Options, progress: Progress) -> Grid:
    if count_byte(body, "\n") > MAX_ROWS + 100:
        raise too_many_rows()
    if b"\0" in body:
        raise InputError("It holds zero bytes, so it is not text. Save it as CSV or xlsx, or name its --encoding.")
    progress(0.1)
    return (
        arff_grid(body) if is_arff(body) else delimited_grid(body, options, lambda share: progress(0.1 + 0.4 * share))
    )


def _typed(name: str, grid: Grid, options: Options, progress: Progress) -> Reading:
    headers = [unguarded(" ".join(text.splitlines())) for text in grid.names or ()]
    headers += [""] * (len(grid.columns) - len(headers))
    kept = [
        place
        for place, column in enumerate(grid.columns)
        if headers[place] or (len(column) and tidy(column[0])) or not column.matching(_BLANK).all()
    ]
    if len(kept) < 2:
        raise InputError(
            "It has only one column, and a feature and a label make two. If it was misread, use --separator."
        )
    if len(kept) > MAX_COLUMNS:
        raise InputError(f"It has {len(kept):,} columns, and the limit is {MAX_COLUMNS:,}.")
    rows, notes = _filled_rows([grid.columns[place] for place in kept]), list(grid.notes)
    if not rows.any():
        raise InputError("It has a header but no rows. If that line is data, add --no-header.")
    if rows.sum() > MAX_ROWS:
        raise too_many_rows()
    if len(kept) > 2 and len(footer := _footer(grid, np.flatnonzero(rows)[-10:])):
        rows[footer] = False
        notes.append(f"Passed over the remarks under the table, from line {grid.lines[footer[0]]}.")
    texts = [grid.columns[place] if rows.all() else grid.columns[place].only(rows) for place in kept]
    names = _distinct_names([headers[place] for place in kept], "unnamed" if grid.names else "column")
    typist = Typist(options, grid.lines[rows], grid.separator)
    columns = _columns(typist, names, texts, [place in grid.categories for place in kept], progress)
    header = "with a header" if grid.names else "no header"
    how = f"{counted(len(typist.lines), 'row')}, {len(columns):,} columns, {header}, {grid.how}."
    return Reading(name, tuple(map(judged_by_name, columns)), options, (how, *notes, *sorted(typist.notes)))


def _filled_rows(columns: Sequence[Texts]) -> Array:
    """Which rows hold anything. The first column settles most."""
    is_empty = columns[0].matching(_BLANK).copy()
    for column in columns[1:]:
        if is_empty.any():
            is_empty[is_empty] = column.only(is_empty).matching(_BLANK)
    filled: Array = ~is_empty
    return filled


def _footer(grid: Grid, last: Array) -> Array:
    """The last rows, if a gap parts them from the table and each is one text, such as its source."""
    for at in reversed(range(1, len(last))):
        cells = [text for column in grid.columns if (text := tidy(column[int(last[at])]))]
        if len(cells) > 1 or " " not in cells[0]:
            break
        if grid.lines[last[at]] > grid.lines[last[at - 1]] + 1:
            return last[at:]
    return last[:0]


def _columns(
    typist: Typist, names: Sequence[str], texts: Sequence[Texts], is_nominal: Sequence[bool], progress: Progress
) -> list[Column]:
    def survey(place: int) -> Column | Numerals:
        progress(0.5 + 0.5 * place / len(names))
        return (
            typist.categories(names[place], texts[place], True)
            if is_nominal[place]
            else typist.survey(names[place], texts[place])
        )

    surveyed = side_by_side(survey, range(len(names)), len(texts[0]))
    marks = {_mark(each) for each in surveyed} - {""} if any(isinstance(each, Numerals) for each in surveyed) else set()
    mark = marks.pop() if len(marks) == 1 else ""

    def settle(place: int) -> Column:
        return typist.settle(names[place], each, mark) if isinstance(each := surveyed[place], Numerals) else each

    return side_by_side(settle, range(len(names)), len(texts[0]))


def _mark(surveyed: Column | Numerals) -> str:
    """The decimal mark that a column bears witness to."""
    if isinstance(surveyed, Numerals):
        return surveyed.mark if 2 * (surveyed.point | surveyed.comma).sum() > len(surveyed.point) else ""
    return "point" if surveyed.is_numeric and not surveyed.is_whole else ""


def _distinct_names(headers: Sequence[str], nameless: str) -> list[str]:
    names: dict[str, None] = {}
    for number, header in enumerate(headers, 1):
        name = header or f"{nameless} {number}"
        while name in names:
            name = f"{name} ({number})"
        names[name] = None
    return list(names)
