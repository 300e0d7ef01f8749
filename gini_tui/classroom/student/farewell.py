"""What a student takes away from a class. It is printed on their own terminal, and kept nowhere."""

from __future__ import annotations

from collections.abc import Sequence

from gini_tui.classroom.student.asked import Round
from gini_tui.data.save.saving import csv_lines
from gini_tui.teach.practice import Practice, Result, judged
from gini_tui.tui.safekeeping import option, settings_words
from gini_tui.tui.shell import command_line
from gini_tui.tui.workspace import Workspace

_MOST_ROWS = 500


def farewell(
    name: str,
    workspace: Workspace,
    step: int,
    practice: Practice | None,
    predictions: Sequence[Result],
    rounds: Sequence[Round],
    is_still_secret: bool,
) -> list[str]:
    """If the last round `is_still_secret`, quitting is no way to learn its answer."""
    answers = [f"Step {each.number}: {judged(each.text, each.verdict)}" for each in predictions]
    for each in rounds:
        if each.answer:
            is_secret = is_still_secret and each.is_open and each.order.question == rounds[-1].order.question
            said = each.answer[0] if is_secret else judged(*each.answer)
            asked = f"Your teacher's question {each.order.question}"
            answers += [prompt] if (prompt := f"{asked}: {each.asked.prompt}") not in answers else []
            answers.append(f"{asked}, round {each.order.round}: {said}")
    sheet = practice.receipt() if practice and practice.results else []
    receipt = [f"gini-tui receipt for {name}", *(answers or ([] if sheet else ["No question was answered."]))]
    commands = _commands(workspace, step, practice if sheet else None)
    return [*_unsaved_tables(workspace), *receipt, *sheet, "", "To come back to this:", *commands]


def _commands(workspace: Workspace, step: int, practice: Practice | None) -> list[str]:
    state, options, commands = workspace.state, workspace.options, workspace.reopening_commands()
    table = workspace.safekeeping.command(state) + settings_words(state)
    if practice:
        sheet, on_table = practice.sheet, workspace.history.past[0].state if workspace.history.past else state
        words = workspace.safekeeping.command(on_table) + settings_words(on_table) if sheet.exercise else []
        words += ["--kinds", ",".join(options.kinds)] if options.kinds else []
        commands.append(command_line([*words, *option("--seed", sheet.seed), "--count", str(sheet.length)]))
    if step:
        commands.append(command_line(["--step", str(step)]))
    return commands or [command_line(table + workspace.bag_words())]


def _unsaved_tables(workspace: Workspace) -> list[str]:
    """A guest has no files, so a table that no command brings back is printed, unless it was given up."""
    lines = []
    for state in [] if workspace.has_left else workspace.at_risk():
        assert state.analysis
        if len(state.analysis.table.deleted) <= _MOST_ROWS:
            lines += [f"Your edited table, {state.source.name}, as CSV:", *csv_lines(state.analysis.table), ""]
        else:
            lines += [f"Your edits to {state.source.name} are not kept: it has over {_MOST_ROWS} rows.", ""]
    return lines
