"""The one reader: a file, standard input or a paste, to typed columns and a note on how they were read."""

from __future__ import annotations

import os
from codecs import BOM_UTF8
from collections.abc import Callable, Sequence
from typing import BinaryIO

from gini_tui.core.errors import InputError
from gini_tui.core.limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS
from gini_tui.core.progress import Progress, unwatched
from gini_tui.core.table.column import Column
from gini_tui.core.threads import side_by_side
from gini_tui.core.wording import counted, quoted
from gini_tui.data.options import Options
from gini_tui.data.origin import Dialect, Origin, stamp_of
from gini_tui.data.read.arff import arff_options, arff_table, is_arff
from gini_tui.data.read.column_types import ColumnTyper
from gini_tui.data.read.declared import UNDECLARED, Declared
from gini_tui.data.read.delimited import delimited_table
from gini_tui.data.read.extra_rows import BLANK, filled_rows, leave_out_extras
from gini_tui.data.read.loaded import LoadedData
from gini_tui.data.read.numerals import Numerals
from gini_tui.data.read.raw_table import RawTable, too_many_rows
from gini_tui.data.read.roles import with_roles
from gini_tui.data.read.text_column import TextColumn, count_byte
from gini_tui.data.spelling import tidy, unguarded

WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_TOO_LARGE = f"It is larger than {MAX_BYTES // 2**20} MB, which is the limit."

_SHORT_TEXT = 2**20


def read_file(path: str, options: Options, progress: Progress = unwatched) -> LoadedData:
    def raw() -> RawTable:
        with open(os.path.expanduser(path), "rb") as stream:
            if os.fstat(stream.fileno()).st_size > MAX_BYTES:
                raise InputError(_TOO_LARGE)
            return _stream_table(stream, options, progress)

    stamp = stamp_of(path)
    loaded, dialect = _read(path, raw, options, progress)
    return loaded._replace(name=os.path.basename(path), origin=Origin(path, stamp, dialect))


def text_of_file(path: str) -> str:
    """A short text that is no table, such as a list of names."""
    try:
        with open(os.path.expanduser(path), "rb") as stream:
            data = stream.read(_SHORT_TEXT + 1)
    except OSError as error:
        raise InputError(f"Cannot read {quoted(path)}: {error.strerror}.") from error
    if len(data) > _SHORT_TEXT or data.startswith(b"PK\x03\x04"):
        raise InputError(f"{quoted(path)} is not a text of under 1 MB. Save it as plain text.")
    return data.decode(_encoding(data), "replace")


def read_stream(stream: BinaryIO, options: Options) -> LoadedData:
    return _read("standard input", lambda: _stream_table(stream, options, unwatched), options, unwatched)[0]


def read_text(text: str, name: str, options: Options, progress: Progress = unwatched) -> LoadedData:
    return _read(name, lambda: _text_table(_body(text), options, progress), options, progress)[0]


def _read(
    name: str, load: Callable[[], RawTable], options: Options, progress: Progress
) -> tuple[LoadedData, Dialect | None]:
    try:
        raw = load()
        return _typed(name, raw, options, progress), raw.dialect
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


def _stream_table(stream: BinaryIO, options: Options, progress: Progress) -> RawTable:
    data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError(_TOO_LARGE)
    if data.startswith(WORKBOOK_STARTS):
        from gini_tui.data.read.workbook import workbook_table

        return workbook_table(data, options)
    progress(0.05)
    encoding = options.encoding or _encoding(data)
    try:
        text = data.decode(encoding)
    except (UnicodeError, LookupError) as error:
        raise InputError(
            f"It is not {encoding} text, or a workbook. Save it as one, or name its --encoding, such as cp1252."
        ) from error
    line_end = "\r\n" if b"\r\n" in data[: 2**16] else "\n"
    own_encoding = "utf-8-sig" if data.startswith(BOM_UTF8) else "utf-8"
    del data  # A large file is held twice at most.
    body = _body(text)
    del text
    raw = _text_table(body, options, progress)
    dialect = Dialect(raw.separator, line_end, own_encoding, bool(raw.names)) if len(raw.separator) == 1 else None
    return raw._replace(how=f"{raw.how}, {encoding.lower()}", dialect=dialect)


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


def _text_table(body: bytes, options: Options, progress: Progress) -> RawTable:
    if count_byte(body, "\n") > MAX_ROWS + 100:
        raise too_many_rows()
    if b"\0" in body:
        raise InputError("It holds zero bytes, so it is not text. Save it as CSV or xlsx, or name its --encoding.")
    progress(0.1)
    return (
        arff_table(body) if is_arff(body) else delimited_table(body, options, lambda share: progress(0.1 + 0.4 * share))
    )


def _typed(name: str, raw: RawTable, options: Options, progress: Progress) -> LoadedData:
    if raw.how.startswith("ARFF"):
        options = arff_options(options)
    headers = [unguarded(" ".join(text.splitlines())) for text in raw.names or ()]
    headers += [""] * (len(raw.columns) - len(headers))
    kept = [
        index
        for index, column in enumerate(raw.columns)
        if headers[index] or (len(column) and tidy(column[0])) or not column.matching(BLANK).all()
    ]
    if len(kept) < 2:
        raise InputError(
            "It has only one column, and a feature and a label make two. If it was misread, use --separator."
        )
    if len(kept) > MAX_COLUMNS:
        raise InputError(f"It has {len(kept):,} columns, and the limit is {MAX_COLUMNS:,}.")
    headers, texts = [headers[index] for index in kept], [raw.columns[index] for index in kept]
    rows, notes = filled_rows(texts), list(raw.notes)
    if rows.sum() > MAX_ROWS:
        raise too_many_rows()
    if rows.any() and not options.verbatim:
        notes += leave_out_extras(headers, texts, raw.lines, rows)
    if not rows.any():
        raise InputError("It has a header but no rows. If that line is data, add --no-header.")
    texts = texts if rows.all() else [column.only(rows) for column in texts]
    names = _distinct_names(headers, "unnamed" if raw.names else "column")
    declared = [raw.declared[index] if index < len(raw.declared) else UNDECLARED for index in kept]
    labels = [name for name, each in zip(names, declared, strict=True) if each.is_label]
    if labels and not options.label:
        options = options._replace(label=labels[0])
    typer = ColumnTyper(options, raw.lines[rows], raw.separator)
    columns, remarks = with_roles(_columns(typer, names, texts, declared, progress), options)
    header = "with a header" if raw.names else "no header"
    how = f"{counted(len(typer.lines), 'row')}, {len(columns):,} columns, {header}, {raw.how}."
    return LoadedData(name, columns, options, (how, *remarks, *notes, *typer.account()))


def _columns(
    typer: ColumnTyper,
    names: Sequence[str],
    texts: Sequence[TextColumn],
    declared: Sequence[Declared],
    progress: Progress,
) -> list[Column]:
    def survey(index: int) -> Column | Numerals:
        progress(0.5 + 0.5 * index / len(names))
        return typer.survey(names[index], texts[index], declared[index])

    surveyed = side_by_side(survey, range(len(names)), len(texts[0]))
    is_unsettled = any(isinstance(each, Numerals) for each in surveyed)
    marks = set(map(typer.mark_shown, surveyed if is_unsettled else ())) - {""}
    mark = marks.pop() if len(marks) == 1 else ""

    def settle(index: int) -> Column:
        return typer.settle(names[index], each, mark) if isinstance(each := surveyed[index], Numerals) else each

    return side_by_side(settle, range(len(names)), len(texts[0]))


def _distinct_names(headers: Sequence[str], nameless: str) -> list[str]:
    names: dict[str, None] = {}
    for number, header in enumerate(headers, 1):
        name = header or f"{nameless} {number}"
        while name in names:
            name = f"{name} ({number})"
        names[name] = None
    return list(names)
