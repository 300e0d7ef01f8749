"""A command line to the way the app starts, here or for each student of a class."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from gini_tui.cli.sources import (
    check_one_source,
    chosen_measure,
    chosen_options,
    chosen_reading,
    example_bag,
    source_count,
)
from gini_tui.core.errors import InputError
from gini_tui.core.limits import MAX_BYTES
from gini_tui.core.settings import SplitSettings
from gini_tui.data.options import Options
from gini_tui.data.typed.bag import parse_bag
from gini_tui.draw.text import shown
from gini_tui.tui.options import Handout, LaunchOptions
from gini_tui.tui.terminal.launch import run_explorer, take_keyboard

if TYPE_CHECKING:
    from gini_tui.core.progress import Progress
    from gini_tui.data.read.loaded import LoadedData

_READ_FIRST = 2 * 2**20
"""A file up to this size is read before the app opens. A larger one is read behind a progress bar."""


def run(given: Namespace) -> int:
    check_one_source(given)
    bag = parse_bag([given.bag]) if given.bag is not None else example_bag(given)
    start = LaunchOptions(
        bag,
        feature=given.feature,
        tree=given.tree,
        measure=chosen_measure(given),
        min_leaf=given.min_leaf,
        multiway=given.multiway,
        hide=given.hide,
        count=given.count,
        kinds=_kinds(given),
        step=given.step,
        seed=given.seed,
        guest=given.guest,
        theme=given.theme,
    )
    if (
        given.file not in (None, "-")
        and os.path.isfile(given.file)
        and _READ_FIRST < os.path.getsize(given.file) <= MAX_BYTES
    ):
        return run_explorer(replace(start, read=partial(_read_file, given.file), reading_options=chosen_options(given)))
    if not example_bag(given) and (loaded := chosen_reading(given)):
        start = replace(start, loaded=_checked(loaded, given.feature, given.tree))
    if given.command == "serve":
        return _serve(given, start)
    if given.file == "-":
        take_keyboard()
    return run_explorer(start)


def _kinds(given: Namespace) -> tuple[str, ...]:
    if not given.kinds:
        return ()
    from gini_tui.teach.sheet import parse_kinds

    has_table = source_count(given) > 0 and not example_bag(given)
    return parse_kinds(given.kinds, has_table and given.seed is not None)


def _read_file(path: str, options: Options, progress: Progress = lambda share: None) -> LoadedData:
    from gini_tui.data.read.reader import read_file

    return read_file(path, options, progress)


def _checked(loaded: LoadedData, feature: str, tree: str = "") -> LoadedData:
    """A mistaken column name is a message on the command line, not one inside the app."""
    from gini_tui.data.read.roles import column_named

    if loaded.options.label:
        loaded.analysis(SplitSettings(), feature, tree)
    elif feature:
        column_named(loaded.columns, feature)
    return loaded


def _serve(given: Namespace, start: LaunchOptions) -> int:
    if sys.platform == "win32":
        raise InputError("serve needs Linux, macOS or another Unix. On Windows, run it inside WSL.")
    from gini_tui.classroom.serve import serve
    from gini_tui.classroom.server import ServerOptions

    if given.by_name and given.seed is None:
        raise InputError("--by-name needs a --seed, which is mixed with each name.")
    start = replace(start, handouts=list(map(_handout, given.each_file)))
    return serve(start, ServerOptions(*(getattr(given, name) for name in ServerOptions._fields)))


def _handout(given: Namespace) -> Handout:
    try:
        loaded = _checked(_read_file(given.file, chosen_options(given)), given.feature)
    except InputError as error:
        raise InputError(str(error) if given.file in str(error) else f"{given.file}: {error}") from error
    print(shown(f"{loaded.name}: {' '.join(loaded.notes)}"), file=sys.stderr)
    return Handout(loaded, given.feature)
