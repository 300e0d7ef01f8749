"""What of the user's work is saved, what a command line can bring back, and what would be lost."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from gini_tui.core.errors import InputError
from gini_tui.core.measures import GINI
from gini_tui.data.options import Options
from gini_tui.data.origin import Origin
from gini_tui.data.save import recovery
from gini_tui.data.typed.arguments import flags
from gini_tui.tui.state import Source, State

if TYPE_CHECKING:
    from gini_tui.core.analysis import Analysis

_MOST_CUTS_PRINTED = 100


class Saved(NamedTuple):
    """One revision of a table's cells in a file, with the options that read it back."""

    revision: int
    origin: Origin | None
    options: Options


class Safekeeping:
    """A record of the last save of each table."""

    def __init__(self) -> None:
        self._saved: dict[Source, Saved] = {}

    def last(self, source: Source) -> Saved:
        return self._saved.get(source) or Saved(0, source.origin, source.options)

    def record(self, state: State, origin: Origin, options: Options) -> None:
        self._saved[state.source] = Saved(state.revision, origin, options)

    def has_edits(self, state: State) -> bool:
        return state.revision != self.last(state.source).revision

    def would_lose(self, state: State) -> bool:
        """Whether quitting loses work on this table, as no command line brings it back."""
        if state.source.typed:
            return False
        return self.has_edits(state) or (_has_own_tree(state.analysis) and not self._data_words(state))

    def command(self, state: State) -> list[str]:
        """The words after gini-tui that reopen a table with its tree, or none if that cannot be done."""
        from gini_tui.data.typed.tree import tree_text

        if not state.analysis or not (words := self._data_words(state)):
            return []
        if _has_own_tree(state.analysis) and not _has_long_tree(state.analysis):
            words += option("--tree", tree_text(state.analysis.tree))
        return words

    def commands(self, states: Iterable[State]) -> list[list[str]]:
        """A command line for each table that has a tree, or that was typed and then edited."""
        worked_on = (each for each in states if _has_own_tree(each.analysis) or (each.source.typed and each.revision))
        return [words + settings_words(state) for state in worked_on if (words := self.command(state))]

    def rescue(self, states: Iterable[State], was_asked: bool) -> Iterator[str]:
        """Write what would be lost to recovery files, and say what became of each.

        After a quit that the user asked for, that is only a tree too long for a command line.
        """
        for state in states:
            analysis, source = state.analysis, state.source
            if not analysis or not analysis.table.bag.size:
                continue
            if was_asked:
                is_due = _has_own_tree(analysis) and _has_long_tree(analysis) and not self.would_lose(state)
            else:
                is_due = self.has_edits(state) or _has_own_tree(analysis)
            try:
                if is_due:
                    path = recovery.keep(analysis, source.options, source.name, self.last(source).origin)
                    yield f"Unsaved work is in {path}, and the next launch offers it."
                if source.recovery and (is_due or was_asked):
                    recovery.discard(source.recovery)
            except (InputError, OSError) as error:
                yield f"Unsaved work on {source.name} could not be kept. {error}"

    def _data_words(self, state: State) -> list[str]:
        from gini_tui.data.read.roles import IGNORED
        from gini_tui.data.save.saving import reopening
        from gini_tui.data.typed.rows import rows_text

        assert state.analysis
        source, table, saved = state.source, state.analysis.table, self.last(state.source)
        codes = tuple(column.name for column in table.columns if column.numbers_as_categories)
        if source.typed and not (saved.origin and not self.has_edits(state)):
            sure = reopening(table, source.options)
            needed = Options(missing=sure.missing, keep_case=sure.keep_case, categories=codes, order=sure.order)
            return option("--rows", rows_text(table)) + flags(needed)
        if self.has_edits(state) or not (saved.origin or source.example):
            return []
        features = [table.columns[index].name for index in table.features]
        ignored = tuple(column.name for column in table.columns if column.aside == IGNORED)
        wanted = {*saved.options.use, *saved.options.ignore, *source.set_aside}
        options = saved.options._replace(
            label=table.label_name,
            order=reopening(table, saved.options).order,
            categories=tuple(name for name in features if name in codes or name in saved.options.categories),
            use=tuple(name for name in features if name in wanted),
            ignore=tuple(dict.fromkeys([*ignored, *(set(saved.options.ignore) & source.set_aside - {*features})])),
        )
        path = saved.origin and os.path.expanduser(saved.origin.path)
        where = [os.path.join(".", path) if path.startswith("-") else path] if path else ["--example", source.example]
        return where + flags(options)


def settings_words(state: State) -> list[str]:
    words = [] if state.measure is GINI else ["--measure", state.measure.name]
    words += ["--multiway"] if state.multiway else []
    return [*words, "--min-leaf", str(state.min_leaf)] if state.min_leaf > 1 else words


def option(name: str, value: str) -> list[str]:
    return [f"{name}={value}"] if value.startswith("-") else [name, value]


def _has_long_tree(analysis: Analysis) -> bool:
    return bool(analysis.rules and len(analysis.rules.leaves) > _MOST_CUTS_PRINTED)


def _has_own_tree(analysis: Analysis | None) -> bool:
    """Whether there is a tree worth keeping. A long one that took the best cut everywhere can be grown again."""
    if not analysis or not analysis.rules or not analysis.rules.depth:
        return False
    return not _has_long_tree(analysis) or not analysis.rules.nodes.are_greedy
