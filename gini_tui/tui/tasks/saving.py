"""Saving a table, copying one, and never losing work on the way out."""

from __future__ import annotations

import asyncio
import os
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from gini_tui.core.errors import InputError
from gini_tui.core.progress import Progress
from gini_tui.core.wording import listed
from gini_tui.data.options import Options
from gini_tui.data.origin import CSV, Dialect, Origin, stamp_of
from gini_tui.data.save import recovery
from gini_tui.tui.safekeeping import settings_words
from gini_tui.tui.screens.dialog import Choice, Menu
from gini_tui.tui.shell import command_line
from gini_tui.tui.tasks.dialogue import Dialogue
from gini_tui.tui.tasks.paths import completed
from gini_tui.tui.widgets.entry import Prompt

if TYPE_CHECKING:
    from gini_tui.core.table.table import Table
    from gini_tui.export.report import ReportTable


class QuitMenu(Menu[str]):
    """The question before work is lost. A second ctrl+c insists, and the work then goes to a recovery file."""


async def save(dialogue: Dialogue) -> None:
    from gini_tui.data.save.saving import needed_options, save_table

    workspace = dialogue.workspace
    if not workspace.analysis.table.bag.size:
        raise InputError("There are no rows to save.")
    source = workspace.state.source
    path, dialect = await _destination(dialogue, workspace.analysis.table, workspace.safekeeping.last(source).origin)
    state = replace(workspace.state, analysis=workspace.analysis)
    table = workspace.analysis.table

    def write(progress: Progress) -> Options:
        save_table(table, path, progress=progress, dialect=dialect)
        return needed_options(table, source.options, path, dialect)

    options = await dialogue.compute(f"Saving {path.name}", write, can_stop=False)
    workspace.safekeeping.record(state, Origin(str(path), stamp_of(str(path)), dialect, True), options)
    if source.recovery:
        recovery.discard(source.recovery)
    words = workspace.safekeeping.command(state) + settings_words(state)
    dialogue.say(f"Saved. To reopen it: {command_line(words)}")


async def _destination(dialogue: Dialogue, table: Table, origin: Origin | None) -> tuple[Path, Dialect]:
    from gini_tui.data.save.saving import checked_name, new_name, replacing, writes_back

    source = dialogue.workspace.state.source
    is_whole = origin is not None and await dialogue.compute(
        "Checking the file",
        partial(writes_back, table, origin),
        is_stale=lambda: dialogue.workspace.state.source is not source,
    )
    like = origin.path if origin else source.name.replace(" ", "-")
    if origin and origin.has_changed:
        dialogue.say(f"{origin.path} has changed on disk since it was read, so here is a new name.")
    prompt = Prompt(
        "Save as", like if is_whole else new_name(like), offered=True, complete=partial(completed, dialogue.say)
    )
    while os.path.lexists(name := await dialogue.ask(prompt, checked_name)):
        warning, dialect = replacing(name, origin, is_whole)
        choices = [Choice("No", "choose another name", False, "n"), Choice("Yes", "replace it", True, "y")]
        if await dialogue.choose(Menu("Replace the file?", choices, [warning])):
            return Path(name), dialect
    return Path(name), CSV


async def leave(dialogue: Dialogue) -> None:
    """Quit, but ask first about work that no command line can bring back."""
    workspace = dialogue.workspace
    await dialogue.close_questions()
    has_saved = False
    while (job := dialogue.status.job) and not job.can_stop:
        has_saved = True
        dialogue.say("The app will quit when the file is saved.")
        await asyncio.sleep(0.05)
    if has_saved and dialogue.status.is_error:
        return
    while at_risk := workspace.at_risk():
        choices = [] if workspace.options.guest else [Choice("Save", "write a CSV file, then quit", "save", "w")]
        choices += [Choice("Stay", "", "stay", "n"), Choice("Discard", "quit, and lose the work", "discard", "d")]
        intro = f"Your work on {listed([state.source.name for state in at_risk])} is not saved."
        choice = await dialogue.choose(QuitMenu("Quit without saving?", choices, [intro]))
        if choice == "stay":
            return
        if choice == "discard":
            break
        dialogue.cancel()
        if at_risk[-1] is not workspace.state:
            workspace.history.commit(replace(at_risk[-1], bag=workspace.state.bag), "going back to save", "splits")
        dialogue.go("splits")
        await save(dialogue)
        has_saved = True
    # Quitting straight after a save leaves no time to read how the file is reopened.
    workspace.last_words = [dialogue.status.message] if has_saved else []
    workspace.has_left = True
    dialogue.exit()


async def copy_table(dialogue: Dialogue, table: ReportTable | None) -> None:
    from gini_tui.export.clipboard import tab_separated
    from gini_tui.tui.screens.copy import CopyPage

    if not table or not table.rows:
        raise InputError("There is no table here to copy.")
    dialogue.copy(tab_separated(table))
    await dialogue.show(CopyPage(table))
