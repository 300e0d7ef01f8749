"""The print commands: results to standard output, and remarks to standard error."""

from __future__ import annotations

import gc
import os
import shutil
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from gini_tui.cli.sources import chosen_measure, chosen_reading, example_bag
from gini_tui.core.errors import InputError
from gini_tui.core.wording import quoted
from gini_tui.data.typed.bag import parse_bag
from gini_tui.draw.text import shown

if TYPE_CHECKING:
    from gini_tui.core.analysis import Analysis
    from gini_tui.export.report import Report

Output = str | Iterable[str]


def print_command(given: Namespace) -> None:
    gc.set_threshold(100_000)  # Loading NumPy and polars makes a great many objects, and no garbage.
    width = max(shutil.get_terminal_size().columns, 60) if sys.stdout.isatty() else 100
    command = {"bag": _bag, "worksheet": _worksheet}.get(given.command, _table)
    output = command(given, width)
    sys.stdout.writelines(f"{text}\n" for text in ([output] if isinstance(output, str) else output))


def _formatted(
    given: Namespace,
    width: int,
    text: Callable[..., Output],
    json: Callable[..., Output],
    report: Callable[..., Report],
    *what: object,
) -> Output:
    """`what` in the format that was asked for. Each of the three writers takes it, and `text` a width as well."""
    if given.format == "markdown":
        from gini_tui.export.markdown import markdown

        return markdown(report(*what))
    if given.format == "latex":
        from gini_tui.export.latex import latex

        return latex(report(*what))
    return json(*what) if given.format == "json" else text(*what, width)


def _bag(given: Namespace, width: int) -> Output:
    from gini_tui.export.bag import bag_json, bag_report, bag_text

    if bool(given.counts) == bool(example := example_bag(given)):
        raise InputError("Give the count of each class, as in: gini-tui bag 3 2")
    return _formatted(
        given, width, bag_text, bag_json, bag_report, example or parse_bag(given.counts), chosen_measure(given)
    )


def _worksheet(given: Namespace, width: int) -> Output:
    from gini_tui.export.worksheet import worksheet_json, worksheet_report, worksheet_text
    from gini_tui.teach.sheet import sheet_question

    seed = os.urandom(3).hex() if given.seed is None else given.seed
    if given.seed is None:
        print(f"The seed is {seed}. For the key to this sheet, add --seed {seed} --answers.", file=sys.stderr)
    questions = [sheet_question(seed, number) for number in range(1, given.count + 1)]
    return _formatted(given, width, worksheet_text, worksheet_json, worksheet_report, seed, questions, given.answers)


def _table(given: Namespace, width: int) -> Output:
    from gini_tui.data.typed.tree import parse_tree
    from gini_tui.export import splits, tree

    analysis = _analysis(given)
    if given.command == "splits":
        return _formatted(given, width, splits.splits_text, splits.splits_json, splits.splits_report, analysis)
    if given.command == "features":
        return _formatted(given, width, splits.features_text, splits.features_json, splits.features_report, analysis)
    grown = parse_tree(given.tree, analysis.table, analysis.settings)
    if given.depth is not None or not given.tree:
        grown = grown.grown(3 if given.depth is None else given.depth)
    analysis = analysis.with_tree(grown)
    return _formatted(given, width, tree.tree_text, tree.tree_json, tree.tree_report, analysis)


def _analysis(given: Namespace) -> Analysis:
    from gini_tui.core.analysis import Analysis
    from gini_tui.core.candidates import SplitSettings

    loaded = chosen_reading(given)
    if not loaded:
        raise InputError(f"Name the data: a file, -, --rows or --example. Try: gini-tui {given.command} --example iris")
    settings = SplitSettings(chosen_measure(given), given.min_leaf)
    # A tree has no use for the best feature of the whole table.
    analysis = (
        Analysis.of(table := loaded.table(), settings, (table.features or [0])[0])
        if given.command == "tree"
        else loaded.analysis(settings, given.feature)
    )
    notes = loaded.account(analysis.table)
    if loaded.is_typed:
        notes = notes[2:]
    elif given.command == "splits" and not given.feature and len(analysis.table.features) > 1:
        notes.append(f"The feature is {quoted(analysis.candidates.column.name)}, which has the best cut (--feature).")
    sys.stderr.writelines(f"{shown(note)}\n" for note in notes)
    return analysis
