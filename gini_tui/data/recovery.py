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
    needed = reopening(table, options)
    about: dict[str, object] = {
        "version": VERSION,
        "name": name,
        "path": origin and os.path.abspath(os.path.expanduser(origin)),
    }
    about |= {
        "label": needed.label,
        "keep_case": needed.keep_case,
        "missing": sorted(needed.missing),
        "categories": needed.categories,
        "use": needed.use,
    }
    with open(os.open(path.with_suffix(".json"), os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as stream:
        json.dump(about, stream)
    save_table(table, options, path, private=True)
    return path


def described(path: Path) -> tuple[str, str, Options]:
    """The name and the path of the table that a recovery file is of, and the options that read it."""
    try:
        about = json.loads(path.with_suffix(".json").read_bytes())
        options = Options(
            about["label"],
            missing=frozenset(about["missing"]),
            keep_case=about["keep_case"],
            categories=tuple(about["categories"]),
            use=tuple(about["use"]),
        )
        options = options._replace(
            separator="comma", header=True, units=False, skip=0, encoding="utf-8", decimal="point"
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
