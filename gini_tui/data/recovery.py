"""Unsaved edits, kept in the user's private state folder when the app ends without being asked to."""

from __future__ import annotations

import json
import os
import time
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_state_path

from gini_tui.core.errors import InputError
from gini_tui.data.options import Options

if TYPE_CHECKING:
    from gini_tui.core.growth import Progress
    from gini_tui.core.table import Table
    from gini_tui.data.reading import Reading

VERSION = 1


def state_folder(create: bool = False) -> Path:
    folder = user_state_path("gini-tui", appauthor=False)
    if create:
        folder.mkdir(0o700, parents=True, exist_ok=True)
    return folder


def recoveries() -> list[Path]:
    """The recovery files, the newest first."""
    try:
        return sorted(state_folder().glob("recovery-*.csv"), reverse=True)
    except OSError:
        return []


def keep(table: Table, options: Options, name: str, origin: str) -> Path:
    """Write the table as a CSV, and beside it where it came from and how to read it back."""
    from gini_tui.data.saving import reopening, save_table

    path = state_folder(create=True) / f"recovery-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(3).hex()}.csv"
    needed = reopening(table, options)._asdict() | {"missing": sorted(options.missing)}
    about = {
        "version": VERSION,
        "name": name,
        "path": origin and os.path.abspath(os.path.expanduser(origin)),
        "options": needed,
    }
    with open(os.open(path.with_suffix(".json"), os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as stream:
        json.dump(about, stream)
    save_table(table, path, private=True)
    return path


def described(path: Path) -> tuple[str, str, Options]:
    """The name and the path of the table that a recovery file is of, and the options that read it."""
    try:
        about = json.loads(path.with_suffix(".json").read_bytes())
        options = Options(**about["options"])
        options = options._replace(
            missing=frozenset(options.missing), categories=tuple(options.categories), use=tuple(options.use)
        )
        return about["name"], about["path"], options
    except (OSError, ValueError, KeyError, TypeError):
        # The CSV alone still holds every cell.
        return path.name, "", Options(header=True)


def recovered(path: Path, progress: Progress) -> Reading:
    from gini_tui.data.reader import read_file

    name, origin, options = described(path)
    return read_file(str(path), options, progress)._replace(name=name, path=origin)


def discard(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
        path.with_suffix(".json").unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot delete {path.name}: {error.strerror}.") from error
