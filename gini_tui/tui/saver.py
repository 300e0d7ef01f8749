"""Saving a table, and never losing an edit on the way out."""

from __future__ import annotations

import os
import shlex
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from gini_tui.core.errors import InputError, listed
from gini_tui.data import recovery
from gini_tui.data.options import Options
from gini_tui.tui.dialogs import Choice, Menu
from gini_tui.tui.keys import Key
from gini_tui.tui.paths import completed
from gini_tui.tui.prompt import Prompt
from gini_tui.tui.state import Source, State

if TYPE_CHECKING:
    from gini_tui.core.growth import Progress
    from gini_tui.tui.desk import Desk


class Saver:
    """`has_left` is whether the user quit of their own will, with every edit saved or given up."""

    def __init__(self, desk: Desk) -> None:
        self.desk, self.has_left = desk, False
        self._saved: dict[Source, tuple[int, str]] = {}
        self._asking: Menu | None = None
        self._quits_after = False

    def key(self) -> Key:
        is_due = self.is_unsaved(self.desk.state) and not self.desk.state.source.typed
        return Key("w", partial(self._ask_path, False), "write the table to a CSV file", "save" * is_due)

    def is_unsaved(self, state: State) -> bool:
        return state.revision != self._saved.get(state.source, (0, ""))[0]

    def quit(self) -> None:
        """Ask first if a table that no command line can bring back has unsaved edits."""
        desk = self.desk
        pending = [state for state in self._unsaved() if not state.source.typed]
        if desk.job and not desk.job.can_stop:
            desk.prompt = desk.dialog = None
            self._quits_after = True
            desk.say("The app will quit when the file is saved.")
        elif not pending:
            self._leave()
        elif desk.dialog and desk.dialog is self._asking:
            # A second ctrl+c insists. The edits then go to a recovery file.
            desk.host.exit()
        else:
            save = [
                Choice("Save", "write a CSV file, then quit", partial(self._save_before_quitting, pending[-1]), "w")
            ]
            stay, discard = (
                Choice("Stay", "", lambda: None, "n"),
                Choice("Discard", "quit, and lose the edits", self._leave, "d"),
            )
            intro = f"Your edits to {listed([state.source.name for state in pending])} are not saved."
            self._asking = Menu("Quit without saving?", [*save * (not desk.start.guest), stay, discard], [intro])
            desk.prompt, desk.dialog = None, self._asking

    def rescue(self) -> list[Path]:
        """After the app has ended unasked, write every table with unsaved edits to a recovery file."""
        if self.desk.job and not self.desk.job.can_stop:
            self.desk.job.thread.join()
        kept = []
        for state in [] if self.has_left else self._unsaved():
            if state.study and state.study.table.bag.size:
                kept.append(
                    recovery.keep(state.study.table, state.source.options, state.source.name, state.source.path)
                )
                _forget_recovery(state)
        return kept

    def _unsaved(self) -> list[State]:
        return list(filter(self.is_unsaved, self.desk.history.latest_of_each_table()))

    def _leave(self) -> None:
        for state in self.desk.history.latest_of_each_table():
            _forget_recovery(state)
        self.has_left = True
        self.desk.host.exit()

    def _save_before_quitting(self, state: State) -> None:
        self.desk.cancel()
        if state is not self.desk.state:
            self.desk.history.commit(replace(state, bag=self.desk.state.bag), "going back to save", "splits")
        self.desk.go("splits")
        self._ask_path(True)

    def _ask_path(self, quits_after: bool) -> None:
        if not self.desk.study.table.bag.size:
            raise InputError("There are no rows to save.")
        source, self._quits_after = self.desk.state.source, quits_after
        path = self._saved.get(source, (0, ""))[1] or source.path or source.name.replace(" ", "-")
        complete = partial(completed, self.desk.say)
        self.desk.prompt = Prompt(
            "Save as", self._save_as, f"{os.path.splitext(path)[0]}.csv", offered=True, complete=complete
        )

    def _save_as(self, typed: str) -> None:
        name = os.path.expanduser(typed.strip())
        path = Path(name)
        if os.path.isdir(name) or not os.path.basename(name):
            raise InputError(f"{name} is a folder. Add a file name, such as data.csv.")
        if path.suffix.lower() in (".xlsx", ".xls", ".arff"):
            raise InputError("Tables are saved as CSV. Choose a name that ends in .csv.")
        if os.path.lexists(path):
            other = Choice("No", "choose another name", partial(self._ask_path, self._quits_after), "n")
            choices = [other, Choice("Yes", "replace it", partial(self._save, path), "y")]
            self.desk.dialog = Menu("Replace the file?", choices, [f"{path} exists already."])
        else:
            self._save(path)

    def _save(self, path: Path) -> None:
        from gini_tui.data.arguments import flags
        from gini_tui.data.saving import needed_options, save_table

        table, state = self.desk.study.table, self.desk.state

        def save(progress: Progress) -> Options:
            save_table(table, path, progress=progress)
            return needed_options(table, state.source.options, path)

        def saved(options: Options) -> None:
            self._saved[state.source] = state.revision, str(path)
            _forget_recovery(state)
            name = os.path.join(".", path) if str(path).startswith("-") else str(path)
            self.desk.say(f"Saved. To reopen it: {shlex.join(['gini-tui', name, *flags(options)])}")
            if self._quits_after:
                self.quit()

        self.desk.work(f"Saving {path.name}", save, saved, can_stop=False)


def _forget_recovery(state: State) -> None:
    if state.source.recovery:
        recovery.discard(state.source.recovery)
