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
from gini_tui.data.numerals import looks_numeric
from gini_tui.data.options import Options
from gini_tui.data.spelling import guarded, merged_spellings

_BATCH_CELLS = 200_000


def save_table(
    table: Table, options: Options, path: Path, private: bool = False, progress: Progress | None = None
) -> Options:
    """Write every row and column, whole or not at all. Returns the options that read it back."""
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
    return reopening(table, options)


def reopening(table: Table, options: Options) -> Options:
    """The options under which the saved file gives this very table."""
    texts = [dict.fromkeys(column.categories or (), 1) for column in table.columns]
    has_plain_header = any(column.is_numeric for column in table.columns) and not any(
        looks_numeric(column.name) or options.is_missing(column.name) or column.name in (column.categories or ())
        for column in table.columns
    )
    return Options(
        label=table.columns[table.label].name,
        header=None if has_plain_header else True,
        use=tuple(column.name for at, column in enumerate(table.columns) if column.was_aside and at != table.label),
        missing=options.missing,
        keep_case=any(map(merged_spellings, texts)),
        categories=tuple(column.name for column in table.columns if column.numbers_as_categories),
    )
