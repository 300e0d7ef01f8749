"""Unsaved work, kept in the user's private state folder when the app ends without being asked to."""

from __future__ import annotations

import json
import os
import time
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from platformdirs import user_state_path

from gini_tui.core.errors import InputError
from gini_tui.data.options import Options
from gini_tui.data.origin import Origin

if TYPE_CHECKING:
    from gini_tui.core.analysis import Analysis
    from gini_tui.core.progress import Progress
    from gini_tui.data.read.loaded import LoadedData

VERSION = 2


class Recovery(NamedTuple):
    """What a recovery file says of its table. Version 1 has no tree and no settings."""

    file: Path
    name: str
    path: str
    options: Options
    tree: str = ""
    measure: str = "gini"
    min_leaf: int = 1
    multiway: bool = False

    def read(self, progress: Progress) -> LoadedData:
        from gini_tui.data.read.reader import read_file

        loaded = read_file(str(self.file), self.options, progress)
        return loaded._replace(name=self.name, origin=Origin(self.path) if self.path else None)


def state_folder(create: bool = False) -> Path:
    folder = user_state_path("gini-tui", appauthor=False)
    if create:
        folder.mkdir(0o700, parents=True, exist_ok=True)
    return folder


def recoveries() -> list[Recovery]:
    """Those that are waiting, the newest first."""
    try:
        return list(map(_described, sorted(state_folder().glob("recovery-*.csv"), reverse=True)))
    except OSError:
        return []


def keep(analysis: Analysis, options: Options, name: str, origin: Origin | None) -> Path:
    """Write the table as a CSV, and beside it the tree and how to read both back. It is both files or neither."""
    from gini_tui.data.save.saving import reopening, save_table
    from gini_tui.data.typed.tree import tree_text

    path = state_folder(create=True) / f"recovery-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(3).hex()}.csv"
    about = {
        "version": VERSION,
        "name": name,
        "path": os.path.abspath(os.path.expanduser(origin.path)) if origin else "",
        "options": reopening(analysis.table, options)._asdict() | {"missing": sorted(options.missing)},
        "tree": tree_text(analysis.tree),
        "measure": analysis.settings.measure.name,
        "min_leaf": analysis.settings.min_leaf,
        "multiway": analysis.settings.multiway,
    }
    try:
        with open(os.open(path.with_suffix(".json"), os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as stream:
            json.dump(about, stream)
        save_table(analysis.table, path, private=True)
    except BaseException:
        discard(path)
        raise
    return path


def _described(file: Path) -> Recovery:
    try:
        about = json.loads(file.with_suffix(".json").read_bytes())
        given = {name: tuple(value) if isinstance(value, list) else value for name, value in about["options"].items()}
        options = Options._make(given.get(name, default) for name, default in Options()._asdict().items())
        options = options._replace(missing=frozenset(options.missing), verbatim=True)
        more = {name: about[name] for name in ("tree", "measure", "min_leaf", "multiway") if name in about}
        return Recovery(file, about["name"], about["path"], options, **more)
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        # The CSV alone still holds every cell.
        return Recovery(file, file.name, "", Options(header=True, verbatim=True))


def discard(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
        path.with_suffix(".json").unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot delete {path.name}: {error.strerror}.") from error
