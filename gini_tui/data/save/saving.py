"""A table to a CSV file that reopens to the same result, and never over text that it would lose."""

from __future__ import annotations

import codecs
import csv
import io
import os
import secrets
import shutil
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count
from pathlib import Path

import numpy as np

from gini_tui.core.arrays import Array
from gini_tui.core.errors import InputError
from gini_tui.core.numbers import is_number
from gini_tui.core.progress import Progress
from gini_tui.core.table.cells import EditedCells
from gini_tui.core.table.column import Column
from gini_tui.core.table.table import Table
from gini_tui.data.options import SEPARATORS, Options
from gini_tui.data.origin import CSV, Dialect, Origin
from gini_tui.data.read.arff import is_arff
from gini_tui.data.read.reader import WORKBOOK_STARTS, read_file
from gini_tui.data.spelling import guarded, spelling_key
from gini_tui.data.typed.order import order_options

_BATCH_CELLS = 200_000
_OTHER_FORMATS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".arff")


def save_table(
    table: Table, path: Path, private: bool = False, progress: Progress | None = None, dialect: Dialect = CSV
) -> None:
    """Write every row and column, whole or not at all."""
    path = Path(os.path.realpath(path))
    draft = path.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path.name} is not a plain file. Choose another name.")
        descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600 if private or path.exists() else 0o666)
        with open(descriptor, "wb") as stream:
            stream.writelines(_written(table, dialect, progress))
            stream.flush()
            os.fsync(descriptor)
        if path.exists():
            shutil.copymode(path, draft)
        os.replace(draft, path)
    except OSError as error:
        raise InputError(f"Cannot save {path.name}: {error.strerror}. Choose another name or folder.") from error
    finally:
        if os.path.exists(draft):
            draft.unlink()


def csv_lines(table: Table) -> list[str]:
    return b"".join(_written(table, Dialect(encoding="utf-8"), None)).decode().splitlines()


def _written(table: Table, dialect: Dialect, progress: Progress | None) -> Iterator[bytes]:
    rows, step = np.flatnonzero(~table.deleted), _BATCH_CELLS // len(table.columns)
    encode = codecs.getincrementalencoder(dialect.encoding)("replace").encode
    for start in range(0, max(len(rows), 1), step):
        if progress:
            progress(start / max(len(rows), 1))
        text = io.StringIO()
        writer = csv.writer(text, delimiter=dialect.separator, lineterminator=dialect.line_end)
        if dialect.has_header and not start:
            writer.writerow(guarded(column.name) for column in table.columns)
        writer.writerows(zip(*(_texts(column, rows[start : start + step]) for column in table.columns), strict=True))
        yield encode(text.getvalue())


def _texts(column: Column, rows: Array) -> Iterator[str]:
    cells = column.cells.take(rows)
    if column.unit.name:
        cells = [column.unit.around(cell) if is_number(cell) else cell for cell in cells]
    return map(guarded, cells)


def writes_back(table: Table, origin: Origin, progress: Progress | None = None) -> bool:
    """Whether saving over the file would change nothing but the edits. Without them, it must give the same bytes."""
    if not origin.dialect or origin.has_changed:
        return False
    if origin.was_saved_here:
        return True
    columns = tuple(
        replace(column, cells=column.cells.original) if isinstance(column.cells, EditedCells) else column
        for column in table.columns
    )
    unedited = replace(table, columns=columns, deleted=np.zeros(min(len(each.cells) for each in columns), bool))
    try:
        with open(os.path.expanduser(origin.path), "rb") as stream:
            for batch in _written(unedited, origin.dialect, progress):
                # The last line may lack its end.
                if stream.read(len(batch)) not in (batch, batch.rstrip(b"\r\n")):
                    return False
            return not stream.read().strip(b"\r\n")
    except OSError:
        return False


def new_name(like: str) -> str:
    """A CSV file's name that is like another, and is not taken."""
    stem = os.path.splitext(like)[0]
    endings = chain(["", "-edited"], (f"-edited-{number}" for number in count(2)))
    return next(name for each in endings if not os.path.lexists(os.path.expanduser(name := f"{stem}{each}.csv")))


def checked_name(typed: str) -> str:
    """A typed path, unless it is one that a CSV file should not have."""
    name = os.path.expanduser(typed.strip())
    if os.path.isdir(name) or not os.path.basename(name):
        raise InputError(f"{name} is a folder. Add a file name, such as data.csv.")
    if name.lower().endswith(_OTHER_FORMATS):
        raise InputError("Tables are saved as CSV. Choose a name that ends in .csv.")
    if os.path.isfile(name) and os.access(name, os.R_OK):
        with open(name, "rb") as stream:
            head = stream.read(2**18)
        if head.startswith(WORKBOOK_STARTS) or is_arff(head.removeprefix(codecs.BOM_UTF8).replace(b"\r", b"\n")):
            raise InputError(f"{name} is a workbook or an ARFF file, and tables are saved as CSV. Choose another name.")
    return name


def replacing(name: str, origin: Origin | None, is_whole: bool) -> tuple[str, Dialect]:
    """What to say before a save replaces this file, and how to write it. `is_whole` is what `writes_back` said."""
    if not origin or not origin.is_at(name):
        return f"{name} exists already.", CSV
    if origin.has_changed:
        return f"{name} has changed on disk since it was read. Replacing it loses those changes.", CSV
    if is_whole and origin.dialect:
        return f"{name} exists already. Only your edits will change.", origin.dialect
    return f"{name} would lose more than your edits change: any titles, remarks and ways of writing cells.", CSV


def reopening(table: Table, options: Options, dialect: Dialect = CSV) -> Options:
    """Options under which the saved file is sure to give this very table."""
    features = [table.columns[index] for index in table.features]
    counted = [*features, table.columns[table.label]]
    return Options(
        label=table.label_name,
        separator=next((name for name, each in SEPARATORS.items() if each == dialect.separator), dialect.separator),
        header=dialect.has_header,
        units=False,
        skip=0,
        encoding="utf-8",
        decimal="point",
        missing=options.missing,
        keep_case=any(map(_has_case_twins, table.columns)),
        verbatim=True,
        categories=tuple(column.name for column in counted if not column.is_numeric),
        use=tuple(column.name for column in features),
        ignore=tuple(column.name for column in table.columns if column.aside),
        order=order_options(features),
    )


def _has_case_twins(column: Column) -> bool:
    names = column.categories or ()
    return len({spelling_key(name) for name in names}) < len(names)


def needed_options(table: Table, options: Options, path: Path, dialect: Dialect = CSV) -> Options:
    """Of those, the ones that the saved file does need, as found by reading it back."""
    sure = reopening(table, options, dialect)
    guessed = Options(sure.label, missing=sure.missing, keep_case=sure.keep_case)
    try:
        loaded = read_file(str(path), guessed)
        read = loaded.columns
        needed = guessed._replace(
            categories=tuple(
                each.name for each in read if each.is_numeric and each.name in set(sure.categories) - {sure.label}
            ),
            use=tuple(each.name for each in read if each.aside and each.name in sure.use),
            ignore=tuple(each.name for each in read if not each.aside and each.name in sure.ignore),
        )
        if _are_alike(table, loaded._replace(options=needed).table()):
            return needed
    except InputError:
        pass
    return sure._replace(encoding="")


def _are_alike(table: Table, read: Table) -> bool:
    """Whether the two have the same columns and rows, going by a sample of the rows."""
    rows = np.flatnonzero(~table.deleted)
    if [each.name for each in table.columns] != [each.name for each in read.columns] or len(rows) != len(read.deleted):
        return False
    some = range(0, len(rows), len(rows) // 50 | 1)
    return all(
        one.text(int(one.ranks[rows[at]])) == other.text(int(other.ranks[at]))
        for one, other in zip(table.columns, read.columns, strict=True)
        if not one.aside
        for at in some
    )
