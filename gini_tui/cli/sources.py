"""The bag or the table that a command line names."""

from __future__ import annotations

import sys
from argparse import Namespace
from typing import TYPE_CHECKING

from gini_tui.core.bag import Bag
from gini_tui.core.errors import InputError
from gini_tui.core.measures import Measure, measure_named
from gini_tui.data.examples.catalogue import example_named
from gini_tui.data.options import Options
from gini_tui.data.typed.arguments import reading_options
from gini_tui.data.typed.bag import parse_bag

if TYPE_CHECKING:
    from gini_tui.data.read.loaded import LoadedData


def chosen_measure(given: Namespace) -> Measure:
    return measure_named(given.measure or (given.example and example_named(given.example).measure) or "gini")


def example_bag(given: Namespace) -> Bag | None:
    return parse_bag([example.bag]) if given.example and (example := example_named(given.example)).bag else None


def source_count(given: Namespace) -> int:
    return sum(each is not None for each in (given.file, given.rows, given.example))


def check_one_source(given: Namespace) -> None:
    if source_count(given) > 1:
        raise InputError("Give only one of a file, --rows and --example.")


def chosen_options(given: Namespace) -> Options:
    """The reading options. A column that is asked for as the feature is in use, whatever it looks like."""
    options = reading_options(given)
    return options._replace(use=(*options.use, given.feature)) if given.feature else options


def chosen_reading(given: Namespace) -> LoadedData | None:
    check_one_source(given)
    options = chosen_options(given)
    if given.example is not None:
        return example_named(given.example).read(options)
    if given.rows is not None:
        from gini_tui.data.typed.rows import parse_rows

        return parse_rows(given.rows, options)
    if given.file is None:
        return None
    from gini_tui.data.read.reader import read_file, read_stream

    if given.file != "-":
        return read_file(given.file, options)
    if not sys.stdin or sys.stdin.isatty():
        raise InputError("Nothing is piped in. Use - after a pipe, as in: cat data.csv | gini-tui -")
    return read_stream(sys.stdin.buffer, options)
