"""The print commands: results to standard output, and remarks to standard error."""

from __future__ import annotations

import os
import shutil
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from gini_tui.cli.sources import chosen_measure, chosen_reading, example_bag
from gini_tui.core.errors import InputError, quoted
from gini_tui.data.typed_bag import parse_bag
from gini_tui.draw.text import shown

if TYPE_CHECKING:
    from gini_tui.core.study import Study
    from gini_tui.export.report import Report

Output = str | Iterable[str]


def print_command(given: Namespace) -> None:
    cells = max(shutil.get_terminal_size().columns, 60) if sys.stdout.isatty() else 100
    command = {"bag": _bag, "worksheet": _worksheet}.get(given.command, _table)
    output = command(given, cells)
    sys.stdout.writelines(f"{text}\n" for text in ([output] if isinstance(output, str) else output))


def _formatted(
    name: str, text: Callable[[], Output], json: Callable[[], Output], report: Callable[[], Report]
) -> Output:
    if name == "markdown":
        from gini_tui.export.markdown import markdown

        return markdown(report())
    if name == "latex":
        from gini_tui.export.latex import latex

        return latex(report())
    return json() if name == "json" else text()


def _bag(given: Namespace, cells: int) -> Output:
    from gini_tui.export.bag import bag_json, bag_report, bag_text

    if bool(given.counts) == bool(example := example_bag(given)):
        raise InputError("Give the count of each class, as in: gini-tui bag 3 2")
    bag, measure = example or parse_bag(given.counts), chosen_measure(given)
    return _formatted(
        given.format,
        lambda: bag_text(bag, measure, cells),
        lambda: bag_json(bag, measure),
        lambda: bag_report(bag, measure),
    )


def _worksheet(given: Namespace, cells: int) -> Output:
    from gini_tui.export.plain import plain_text
    from gini_tui.export.worksheet import worksheet_json, worksheet_report
    from gini_tui.teach.sheet import sheet_question

    seed = os.urandom(3).hex() if given.seed is None else given.seed
    if given.seed is None:
        print(f"The seed is {seed}. For the key to this sheet, add --seed {seed} --answers.", file=sys.stderr)
    sheet = seed, [sheet_question(seed, number) for number in range(1, given.count + 1)], given.answers
    return _formatted(
        given.format,
        lambda: plain_text(worksheet_report(*sheet), min(cells, 80)),
        lambda: worksheet_json(*sheet),
        lambda: worksheet_report(*sheet),
    )


def _table(given: Namespace, cells: int) -> Output:
    from gini_tui.export import splits

    study = _study(given)
    if given.command == "splits":
        return _formatted(
            given.format,
            lambda: splits.splits_text(study, cells),
            lambda: splits.splits_json(study),
            lambda: splits.splits_report(study),
        )
    if given.command == "features":
        return _formatted(
            given.format,
            lambda: splits.features_text(study, cells),
            lambda: splits.features_json(study),
            lambda: splits.features_report(study),
        )
    from gini_tui.export.tree import tree_json, tree_report, tree_text

    study = study.but(grown=study.tree.grown(given.depth))
    return _formatted(
        given.format, lambda: tree_text(study, cells), lambda: tree_json(study), lambda: tree_report(study)
    )


def _study(given: Namespace) -> Study:
    from gini_tui.core.candidates import Search
    from gini_tui.core.study import Study

    reading = chosen_reading(given)
    if not reading:
        raise InputError(f"Name the data: a file, -, --rows or --example. Try: gini-tui {given.command} --example iris")
    search = Search(chosen_measure(given), given.min_leaf)
    # A tree has no use for the best feature of the whole table.
    study = (
        Study.of(table := reading.table(), search, (table.features or [0])[0])
        if given.command == "tree"
        else reading.study(search, given.feature)
    )
    notes = reading.account(study.table)
    if reading.is_typed:
        notes = notes[2:]
    elif given.command == "splits" and not given.feature and len(study.table.features) > 1:
        notes.append(f"The feature is {quoted(study.candidates.column.name)}, which has the best cut (--feature).")
    sys.stderr.writelines(f"{shown(note)}\n" for note in notes)
    return study
