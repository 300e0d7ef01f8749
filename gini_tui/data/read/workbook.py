"""Workbooks: Excel's xlsx and xls, and OpenDocument's ods."""

from __future__ import annotations

import io
import os
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from gini_tui.core.errors import InputError
from gini_tui.core.limits import MAX_BYTES
from gini_tui.core.wording import listed, quoted
from gini_tui.data.options import Options
from gini_tui.data.read.layout import find_layout
from gini_tui.data.read.raw_table import SAMPLE_ROWS, RawTable, gather
from gini_tui.data.read.row_signs import Row

_MAX_SHEET_CELLS = 10_000_000
_FILLED_CELL = re.compile(rb"""<(?:\w++:)?c\s(?=[^<>]*+(?<!/)>)[^<>]*?\br=["']([A-Za-z]{1,9})([0-9]{1,12})["']""")
_DAMAGE = (zipfile.BadZipFile, zlib.error, expat.ExpatError, CalamineError, RuntimeError, EOFError)


def workbook_table(data: bytes, options: Options) -> RawTable:
    try:
        if data.startswith(b"PK"):
            _check_size(zipfile.ZipFile(io.BytesIO(data)))
        with _panics_as_errors():
            book = CalamineWorkbook.from_filelike(io.BytesIO(data))
            visible = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
            names = [_sheet_named(options.sheet, book.sheet_names)] if options.sheet else visible
            sheets = [(name, _sheet_cells(book, name)) for name in names]
    except _DAMAGE as error:
        raise InputError("It is a damaged or locked workbook. Save it again, as xlsx or CSV.") from error
    name, cells = max(sheets, key=lambda sheet: _table_cells(sheet[1]), default=("", []))
    sample = [
        Row(line, list(map(_text, row))) for line, row in enumerate(cells[: SAMPLE_ROWS + (options.skip or 0)], 1)
    ]
    rows = (Row(line, list(map(_text, row))) for line, row in enumerate(cells, 1))
    try:
        # A sheet's cells cannot slip into the wrong column, so a remark beside the table is just another column.
        layout = find_layout(sample, options)._replace(width=len(sample[0].cells))
    except InputError as error:
        error.args = (f"On the sheet {quoted(name)} (--sheet): {error}",)
        raise
    return gather(
        rows,
        layout,
        f"sheet {quoted(name)}" + (f" of {len(book.sheet_names)} (--sheet)" if len(book.sheet_names) > 1 else ""),
    )


@contextmanager
def _panics_as_errors() -> Iterator[None]:
    """Calamine's panics derive from BaseException, and Rust prints them straight to descriptor 2."""
    with open(os.devnull, "wb") as nowhere, open(os.dup(2), "wb") as errors:
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        except BaseException as error:
            if type(error).__name__ != "PanicException":
                raise
            raise CalamineError(str(error)) from error
        finally:
            os.dup2(errors.fileno(), 2)


def _sheet_cells(book: CalamineWorkbook, name: str) -> Sequence[Sequence[object]]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    try:
        with _panics_as_errors():
            return sheet.to_python(skip_empty_area=False)
    except (OverflowError, ValueError, CalamineError) as error:
        raise InputError(
            f"On the sheet {quoted(name)}, a cell is formatted as a date or a duration, but its number is too large "
            "for one. Format it as a number, or choose another --sheet."
        ) from error


def _check_size(archive: zipfile.ZipFile) -> None:
    """Refuse a small file that would fill the memory. A sheet is loaded as the whole rectangle round its cells."""
    is_ods = "content.xml" in archive.namelist()
    if not is_ods and "xl/workbook.xml" not in archive.namelist():
        raise InputError("It is a zip archive, but no xlsx or ods workbook. Unpack it, or save it as xlsx or CSV.")
    if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
        raise InputError(
            f"The workbook unpacks to more than {MAX_BYTES // 2**20} MB, which is the limit. Save it as CSV."
        )
    for member in archive.infolist():
        # Reading stops at the declared size, and fails if that was untrue.
        with archive.open(member) as stream:
            content = stream.read(member.file_size + 1)
        if (_ods_span(content) if member.filename == "content.xml" else _xlsx_span(content)) > _MAX_SHEET_CELLS:
            raise InputError(f"A sheet spans more than {_MAX_SHEET_CELLS:,} cells, which is the limit. Save it as CSV.")


def _xlsx_span(content: bytes) -> int:
    places = _FILLED_CELL.findall(content)
    letters = {letters.upper() for letters, _ in places}
    columns = max((reduce(lambda total, letter: total * 26 + letter - 64, each, 0) for each in letters), default=0)
    return columns * max((int(row) for _, row in places), default=0)


def _ods_span(content: bytes) -> int:
    """A row or a cell may say that it is repeated any number of times."""
    row = column = height = width = span = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, column, height, width, span
        if tag == "table:table":
            row = height = width = 0
        elif tag == "table:table-row":
            row, column = row + _repeats(attributes.get("table:number-rows-repeated", "1")), 0
        elif tag.endswith("table-cell"):
            column += _repeats(attributes.get("table:number-columns-repeated", "1"))
            if any(name.endswith(("value", "value-type", "formula")) for name in attributes):
                height, width = row, max(width, column)
                span = max(span, height * width)

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.Parse(content, True)
    return span


def _repeats(text: str) -> int:
    return int(text[:20]) if text.isdecimal() else 1


def _sheet_named(wanted: str, names: list[str]) -> str:
    by_name = {str(number): name for number, name in enumerate(names, 1)} | {name.casefold(): name for name in names}
    if wanted.casefold() not in by_name:
        raise InputError(
            f"There is no sheet {quoted(wanted)}. Choose {listed([quoted(name) for name in names], 20, 'or')}."
        )
    return by_name[wanted.casefold()]


def _table_cells(rows: Sequence[Sequence[object]]) -> int:
    """How many of a sheet's cells are numbers or repeat in their column. In prose or a glossary, few are."""
    columns = ([cell for cell in column if cell != ""] for column in zip(*rows, strict=True))
    return sum(len(cells) - len({cell for cell in cells if isinstance(cell, str)}) for cells in columns)


def _text(cell: object) -> str:
    """A cell as the spreadsheet would write it to CSV, which keeps 15 digits of a fraction."""
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() and abs(cell) < 2**63 else f"{cell:.15g}"
    return str(cell).upper() if isinstance(cell, bool) else str(cell)
