"""The choices about a study that the Splits and Tree panels share."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from gini_tui.core.analysis import Analysis
from gini_tui.core.errors import InputError
from gini_tui.core.limits import MAX_ROWS
from gini_tui.core.numbers import parse_count
from gini_tui.core.split import Cut
from gini_tui.core.wording import counted, quoted
from gini_tui.data.read.column_types import chosen, switched
from gini_tui.draw.text import paragraphs
from gini_tui.tui.dialogs import Page
from gini_tui.tui.keys import Key
from gini_tui.tui.labels import label_menu
from gini_tui.tui.menus import copy_grid
from gini_tui.tui.prompt import Prompt
from gini_tui.tui.ranking import Ranking

if TYPE_CHECKING:
    from gini_tui.core.progress import Progress
    from gini_tui.tui.desk import Desk


def study_keys(desk: Desk) -> list[Key]:
    keys = [
        Key("k", partial(_ask_min_leaf, desk), "set the fewest rows that a leaf may keep"),
        Key("x", partial(_switch_kind, desk), "treat the column's numbers as categories, or back"),
        Key("L", partial(_ask_label, desk), "choose another label"),
        Key("i", partial(_show_notes, desk), "how the data was read"),
    ]
    return [key for key in keys if desk.front == "splits" or key.names != "x"]


def whole_entry(text: str, low: int, high: int) -> int:
    try:
        if low <= (number := parse_count(text)) <= high:
            return number
    except InputError:
        pass
    raise InputError(f"Type a whole number from {low} to {high:,}.")


def derive(
    desk: Desk, title: str, work: Callable[[Analysis, Progress], Analysis], done: Callable[[Analysis], object]
) -> None:
    """Work a new study out of the present one, unless that is edited meanwhile."""
    analysis = desk.analysis

    def finished(result: Analysis) -> None:
        if desk.analysis is not analysis:
            raise InputError(f"{title} was stopped by a change meanwhile. Try again.")
        done(result)

    desk.work(title, partial(work, analysis), finished)


def rank_features(desk: Desk, node: int | None = None, cursor: int | None = None) -> None:
    """Rank the features on the rows in view, or on those of a node."""

    def rank(analysis: Analysis, progress: Progress) -> Analysis:
        analysis = analysis if node is None else analysis.but(path=analysis.tree.path(node))
        best = analysis.ranking[0].column
        return analysis.showing(analysis.feature if node is None else best)

    def choose(analysis: Analysis, feature: int) -> None:
        column = analysis.table.columns[feature]
        if column.aside:
            analysis = analysis.but(
                table=analysis.table.with_column(feature, chosen(column, desk.state.source.options))
            )
            desk.commit("using a column", analysis=analysis.showing(feature))
        else:
            desk.amend(analysis=analysis.showing(feature))
        desk.go("splits")

    def switch(column: int) -> None:
        analysis = desk.analysis
        desk.commit("switching a feature", analysis=switched(analysis, column, desk.state.source.options))
        desk.dialog = None
        rank_features(desk, node if node is None else desk.analysis.tree.reached_by(analysis.tree.path(node)), column)

    def show(analysis: Analysis) -> None:
        if node is not None and len(analysis.table.columns) == 2:
            choose(analysis, analysis.feature)
        else:
            desk.dialog = Ranking(
                analysis,
                partial(choose, analysis),
                partial(copy_grid, desk),
                switch,
                analysis.feature if cursor is None else cursor,
            )

    derive(desk, "Ranking the features", rank, show)


def split_at(desk: Desk, node: int, cut: Cut) -> None:
    """Split a node of the tree, in place of whatever grew from it, and show it."""
    least = desk.state.min_leaf
    if not cut.leaves(least):
        raise InputError(
            f"That cut leaves fewer than {counted(least, 'row')} on one side. Press k to change the minimum leaf."
        )

    def split(analysis: Analysis, progress: Progress) -> Analysis:
        there = analysis.tree.nodes[node].cut
        return analysis.but(
            grown=analysis.tree if there and there.rule == cut.rule else analysis.tree.split(node, cut), path=()
        )

    def show(analysis: Analysis) -> None:
        desk.go("tree")
        commit_tree(desk, "splitting a node", analysis)
        desk.panel().click("node", node)

    derive(desk, "Splitting", split, show)


def commit_tree(desk: Desk, what: str, analysis: Analysis) -> None:
    """Commit a new tree, and say so if it has fewer nodes than the last."""
    lost = len(desk.analysis.tree.nodes) - len(analysis.tree.nodes)
    desk.commit(what, analysis=analysis)
    if lost > 0:
        desk.say(f"The tree has {counted(lost, 'node')} fewer now. Press u to have them back.")


def back_to_tree(desk: Desk) -> None:
    node = desk.analysis.node
    desk.amend(analysis=desk.analysis.but(path=()))
    desk.go("tree")
    desk.panel().click("node", node)


def _ask_min_leaf(desk: Desk) -> None:
    def submit(text: str) -> None:
        desk.set_search(desk.state.measure, whole_entry(text, 1, MAX_ROWS))

    desk.prompt = Prompt(
        "Minimum leaf", submit, str(desk.state.min_leaf), "the fewest rows on each side of a cut", offered=True
    )


def _switch_kind(desk: Desk) -> None:
    analysis = desk.analysis
    column = analysis.table.columns[analysis.feature]
    column = column.as_categories() if column.is_numeric else column.as_numbers()
    desk.commit(
        "changing a column's kind", analysis=analysis.but(table=analysis.table.with_column(analysis.feature, column))
    )
    desk.say(
        f"{quoted(column.name)} is now read as {'numbers' if column.is_numeric else 'categories'}. "
        "Press x to switch back."
    )


def _ask_label(desk: Desk) -> None:
    def choose(label: int) -> None:
        def relabel(analysis: Analysis, progress: Progress) -> Analysis:
            table = analysis.table.with_column(label, chosen(analysis.table.columns[label], desk.state.source.options))
            return Analysis.of(table.labelled_by(label), analysis.settings)

        derive(
            desk, "Finding the best cut", relabel, lambda analysis: desk.commit("changing the label", analysis=analysis)
        )

    if desk.state.source.typed:
        raise InputError("Typed rows have one feature and one label, so there is no other to choose.")
    table = desk.analysis.table
    desk.dialog = label_menu(table.columns, choose, "The tree starts afresh with a new label.", table.label)


def _show_notes(desk: Desk) -> None:
    notes = desk.state.source.notes or ("These are the four rows of the lesson.",)
    desk.dialog = Page("How the data was read", lambda cells: paragraphs(notes, cells, 2))
