"""The choices about a table that the Splits and Tree panels share."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from gini_tui.core.analysis import Analysis
from gini_tui.core.errors import InputError
from gini_tui.core.limits import MAX_ROWS
from gini_tui.core.numbers import parse_count
from gini_tui.core.progress import Progress
from gini_tui.core.split import Cut
from gini_tui.core.wording import counted
from gini_tui.data.read.column_types import chosen, switched
from gini_tui.data.typed.order import in_order, order_text, without_order
from gini_tui.draw.text import paragraphs
from gini_tui.export.splits import features_table, summary
from gini_tui.tui.screens.dialog import Choice, Menu, Page
from gini_tui.tui.screens.labels import label_menu
from gini_tui.tui.screens.ranking import Ranking
from gini_tui.tui.tasks.dialogue import Dialogue
from gini_tui.tui.tasks.saving import copy_table
from gini_tui.tui.widgets.entry import Prompt


def whole_entry(low: int, high: int, text: str) -> int:
    try:
        if low <= (number := parse_count(text)) <= high:
            return number
    except InputError:
        pass
    raise InputError(f"Type a whole number from {low} to {high:,}.")


async def derive(dialogue: Dialogue, title: str, work: Callable[[Analysis, Progress], Analysis]) -> Analysis:
    """Work a new analysis out of the present one. An edit meanwhile stops the work."""
    workspace, analysis = dialogue.workspace, dialogue.workspace.analysis
    return await dialogue.compute(title, partial(work, analysis), is_stale=lambda: workspace.analysis is not analysis)


async def rank_features(dialogue: Dialogue, path: tuple[int, ...] | None = None) -> None:
    """Choose among the features, ranked on the rows in view or on those at the end of a path."""
    workspace, options = dialogue.workspace, dialogue.workspace.state.source.options

    def rank(analysis: Analysis, progress: Progress) -> Analysis:
        analysis = analysis if path is None else analysis.at(path)
        best = analysis.ranked(progress)[0].column
        return analysis if path is None else analysis.showing(best)

    analysis = await derive(dialogue, "Ranking the features", rank)
    column, remark = analysis.feature, ""
    if len(analysis.table.features) > 1 and workspace.covers.hide(workspace.scores_of(analysis)):
        column, remark = await _predict_feature(dialogue, analysis)
    while path is None or len(analysis.table.columns) > 2:
        wish, column = await dialogue.choose(Ranking(analysis, column, remark))
        if wish == "open":
            break
        if wish == "copy":
            return await copy_table(dialogue, features_table(analysis))
        try:
            edited, remark = switched(workspace.analysis, column, options), ""
        except InputError as error:
            remark = str(error)
        else:
            workspace.commit("switching a feature", analysis=edited)
            analysis = await derive(dialogue, "Ranking the features", rank)
    if analysis.table.columns[column].aside:
        workspace.commit("using a column", analysis=switched(analysis, column, options).showing(column))
    else:
        workspace.amend(analysis=analysis.showing(column))
    return dialogue.go("splits")


async def _predict_feature(dialogue: Dialogue, analysis: Analysis) -> tuple[int, str]:
    """The feature that the student expects to win, and how it did."""
    table, workspace = analysis.table, dialogue.workspace
    choices = [Choice(table.columns[index].name, "", index) for index in table.features]
    column = await dialogue.choose(Menu("Predict: which feature scores smallest?", choices, [summary(analysis)]))
    workspace.covers.lift(workspace.scores_of(analysis))
    for feature in table.features:
        workspace.covers.lift(workspace.scores_of(analysis, feature))
    picked = next(each for each in analysis.ranking if each.column == column)
    said = "is right" if picked.place == 1 else f"comes in place {picked.place}" if picked.place else "has no cut"
    return column, f"Your pick, {picked.name}, {said}."


async def ask_order(dialogue: Dialogue) -> None:
    """Make the feature in view ordinal, or with an empty entry, plain again."""
    workspace, analysis = dialogue.workspace, dialogue.workspace.analysis
    column = analysis.table.columns[analysis.feature]
    if column.is_numeric:
        raise InputError("Numbers are in order already. This key gives a text feature an order.")
    prompt = Prompt("Order", order_text(column)[:2000], "lowest first; empty for none", offered=True)
    ordered = await dialogue.ask(prompt, lambda text: in_order(column, text) if text.strip() else without_order(column))
    workspace.commit(
        "a feature's order", analysis=analysis.with_table(analysis.table.with_column(analysis.feature, ordered))
    )


async def split_at(dialogue: Dialogue, cut: Cut) -> None:
    """Split the node in view, in place of whatever grew from it, and show it in the tree."""
    least, path = dialogue.workspace.state.min_leaf, dialogue.workspace.analysis.path
    if not cut.leaves(least):
        raise InputError(
            f"That cut leaves fewer than {counted(least, 'row')} on one side. Press k to change the minimum leaf."
        )

    def split(analysis: Analysis, progress: Progress) -> Analysis:
        tree = analysis.worked_out(progress)
        there = tree.nodes[node := tree.reached_by(path)].cut
        return analysis.with_tree(tree if there and there.rule == cut.rule else tree.split(node, cut))

    analysis = await derive(dialogue, "Splitting", split)
    dialogue.go("tree", tree=(path, None))
    commit_tree(dialogue, "splitting a node", analysis)


def commit_tree(dialogue: Dialogue, what: str, analysis: Analysis) -> None:
    """Commit a new tree, and say so if it has fewer nodes than the last."""
    lost = len(dialogue.workspace.analysis.tree.nodes) - len(analysis.tree.nodes)
    dialogue.workspace.commit(what, analysis=analysis)
    if lost > 0:
        dialogue.say(f"The tree has {counted(lost, 'node')} fewer now. Press u to have them back.")


async def ask_min_leaf(dialogue: Dialogue) -> None:
    workspace = dialogue.workspace
    prompt = Prompt(
        "Minimum leaf", str(workspace.state.min_leaf), "the fewest rows on each side of a cut", offered=True
    )
    least = await dialogue.ask(prompt, partial(whole_entry, 1, MAX_ROWS))
    workspace.set_settings(workspace.state.measure, least)


async def ask_label(dialogue: Dialogue) -> None:
    source, table = dialogue.workspace.state.source, dialogue.workspace.analysis.table
    if source.typed:
        raise InputError("Typed rows have one feature and one label, so there is no other to choose.")
    label = await dialogue.choose(label_menu(table.columns, "The tree starts afresh with a new label.", table.label))

    def relabel(analysis: Analysis, progress: Progress) -> Analysis:
        usable = table.with_column(label, chosen(table.columns[label], source.options))
        return Analysis.of(usable.labelled_by(label), analysis.settings).prepared()

    dialogue.workspace.commit("changing the label", analysis=await derive(dialogue, "Finding the best cut", relabel))


async def show_notes(dialogue: Dialogue) -> None:
    label = f'The label is "{dialogue.workspace.analysis.table.label_name}".'
    notes = dialogue.workspace.state.source.notes or ("These are the four rows of the lesson.",)
    notes = tuple(label if note.startswith("The label is") else note for note in notes)
    await dialogue.show(Page("How the data was read", lambda width: paragraphs(notes, width, 2)))
