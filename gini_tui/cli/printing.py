"""The print commands: results to standard output, and remarks to standard error."""

from __future__ import annotations

import gc
import os
import shutil
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from gini_tui.cli.sources import chosen_measure, chosen_reading, example_bag, source_count
from gini_tui.core.errors import InputError
from gini_tui.core.wording import quoted
from gini_tui.data.typed.bag import parse_bag
from gini_tui.data.typed.partition import parse_rivals, refuse_a_split
from gini_tui.draw.text import shown

if TYPE_CHECKING:
    from gini_tui.core.analysis import Analysis
    from gini_tui.export.report import Report

Output = str | Iterable[str]


def print_command(given: Namespace) -> None:
    gc.set_threshold(100_000)  # Loading NumPy and polars makes a great many objects, and no garbage.
    width = max(shutil.get_terminal_size().columns, 60) if sys.stdout.isatty() else 100
    command = {"bag": _bag, "compare": _compare, "worksheet": _worksheet}.get(given.command, _table)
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
    refuse_a_split(given.counts)
    bag = example or parse_bag(given.counts)
    if given.format == "svg":
        from gini_tui.export.bag_figure import square_figure
        from gini_tui.export.svg import svg

        return svg(square_figure(bag))
    return _formatted(given, width, bag_text, bag_json, bag_report, bag, chosen_measure(given))


def _compare(given: Namespace, width: int) -> Output:
    from gini_tui.export.rivals import rivals_json, rivals_report, rivals_text

    rivals = parse_rivals(given.splits, chosen_measure(given))
    return _formatted(given, width, rivals_text, rivals_json, rivals_report, rivals)


def _worksheet(given: Namespace, width: int) -> Output:
    from gini_tui.data.read.reader import text_of_file
    from gini_tui.export import worksheet
    from gini_tui.export.plain import plain_text
    from gini_tui.teach.roster import names_in, sheets_for
    from gini_tui.teach.sheet import Sheet, parse_kinds

    has_table = source_count(given) > 0
    if not has_table and (given.multiway or given.measure not in (None, "gini")):
        raise InputError("--measure and --multiway are for a sheet on a table. With none, try --kinds entropy,text.")
    kinds, analysis = parse_kinds(given.kinds, has_table), _analysis(given) if has_table else None

    def sheet_of(seed: str) -> Sheet:
        if analysis:
            return Sheet.on_table(analysis.table, analysis.settings, seed, given.count, kinds)
        return Sheet.of(seed, given.count, kinds)

    seed = os.urandom(3).hex() if given.seed is None else given.seed
    what: object
    json: Callable[..., str]
    report: Callable[..., Report]
    if given.names is None:
        what, json, report = sheet_of(seed), worksheet.worksheet_json, worksheet.worksheet_report
    else:
        what = sheets_for(names_in(text_of_file(given.names)), seed, sheet_of)
        json, report = worksheet.roster_json, worksheet.roster_report
    if given.seed is None:
        print(f"The seed is {seed}. For the key to this sheet, add --seed {seed} --answers.", file=sys.stderr)

    def text(what: Any, answers: bool, width: int) -> str:
        return plain_text(report(what, answers), min(width, 80))

    return _formatted(given, width, text, json, report, what, given.answers)


def _table(given: Namespace, width: int) -> Output:
    from gini_tui.data.typed.tree import parse_tree
    from gini_tui.export import splits, tree
    from gini_tui.export.svg import svg
    from gini_tui.export.table_figures import split_figure, tree_figure

    analysis = _analysis(given)
    if given.command == "splits" and given.format == "svg":
        return svg(split_figure(analysis.candidates))
    if given.command == "splits":
        return _formatted(given, width, splits.splits_text, splits.splits_json, splits.splits_report, analysis)
    if given.command == "features":
        return _formatted(given, width, splits.features_text, splits.features_json, splits.features_report, analysis)
    grown = parse_tree(given.tree, analysis.table, analysis.settings)
    if given.depth is not None or not given.tree:
        grown = grown.grown(3 if given.depth is None else given.depth)
    if given.format == "svg":
        return svg(tree_figure(grown))
    analysis = analysis.with_tree(grown)
    return _formatted(given, width, tree.tree_text, tree.tree_json, tree.tree_report, analysis)


def _analysis(given: Namespace) -> Analysis:
    from gini_tui.core.analysis import Analysis
    from gini_tui.core.settings import SplitSettings

    loaded = chosen_reading(given)
    if not loaded:
        raise InputError(f"Name the data: a file, -, --rows or --example. Try: gini-tui {given.command} --example iris")
    settings = SplitSettings(chosen_measure(given), given.min_leaf, given.multiway)
    # A tree has no use for the best feature of the whole table.
    analysis = (
        Analysis.of(table := loaded.table(), settings, (table.features or [0])[0])
        if given.command in ("tree", "worksheet")
        else loaded.analysis(settings, given.feature)
    )
    notes = loaded.account(analysis.table)
    if loaded.is_typed:
        notes = notes[2:]
    elif given.command == "splits" and not given.feature and len(analysis.table.features) > 1:
        notes.append(f"The feature is {quoted(analysis.candidates.column.name)}, which has the best cut (--feature).")
    sys.stderr.writelines(f"{shown(note)}\n" for note in notes)
    return analysis
