"""A table to a CSV file that reopens to the same result."""

from __future__ import annotations

import csv
import os
import secrets
import shutil
from pathlib import Path

import numpy as np

from gini_tui.core.errors import InputError
from gini_tui.core.growth import Progress
from gini_tui.core.table import Table
from gini_tui.data.options import Options
from gini_tui.data.reader import read_file
from gini_tui.data.spelling import guarded, merged_spellings

_BATCH_CELLS = 200_000


def save_table(table: Table, path: Path, private: bool = False, progress: Progress | None = None) -> None:
    """Write every row and column, whole or not at all."""
    path = Path(os.path.realpath(path))
    draft = path.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path.name} is not a plain file. Choose another name.")
        descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600 if private or path.exists() else 0o666)
        # The byte order mark tells Excel, and the reader, that this is UTF-8.
        with open(descriptor, "w", encoding="utf-8-sig", newline="") as stream:
            writer = csv.writer(stream)
            writer.writerow(guarded(column.name) for column in table.columns)
            rows, step = np.flatnonzero(~table.deleted), _BATCH_CELLS // len(table.columns)
            for start in range(0, len(rows), step):
                if progress:
                    progress(start / len(rows))
                cells = [column.cells.take(rows[start : start + step]) for column in table.columns]
                writer.writerows(zip(*(map(guarded, column) for column in cells), strict=True))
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


def reopening(table: Table, options: Options) -> Options:
    """Options under which the saved file is sure to give this very table."""
    features = [table.columns[place] for place in table.features]
    return Options(
        label=table.label_name,
        separator="comma",
        header=True,
        units=False,
        skip=0,
        encoding="utf-8",
        decimal="point",
        missing=options.missing,
        keep_case=any(merged_spellings(dict.fromkeys(column.categories or (), 1)) for column in table.columns),
        categories=tuple(column.name for column in features if not column.is_numeric),
        use=tuple(column.name for column in features),
    )


def needed_options(table: Table, options: Options, path: Path) -> Options:
    """Of those, the ones that the saved file does need, as found by reading it back."""
    sure = reopening(table, options)
    guessed = Options(sure.label, missing=sure.missing, keep_case=sure.keep_case)
    try:
        reading = read_file(str(path), guessed)
        is_alike = [(column.name, len(column.cells)) for column in reading.columns] == [
            (column.name, int((~table.deleted).sum())) for column in table.columns
        ]
    except InputError:
        is_alike = False
    if not is_alike:
        return sure._replace(encoding="")
    return guessed._replace(
        categories=tuple(
            column.name for column in reading.columns if column.is_numeric and column.name in sure.categories
        ),
        use=tuple(column.name for column in reading.columns if column.aside and column.name in sure.use),
    )
