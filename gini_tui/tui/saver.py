"""Saving a table, and never losing an edit on the way out."""

from __future__ import annotations

import os
import shlex
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from gini_tui.core.errors import InputError
from gini_tui.core.wording import listed
from gini_tui.data.options import Options
from gini_tui.data.origin import CSV, Dialect, Origin, stamp_of
from gini_tui.data.save import recovery
from gini_tui.tui.dialogs import Choice, Menu
from gini_tui.tui.keys import Key
from gini_tui.tui.paths import completed
from gini_tui.tui.prompt import Prompt
from gini_tui.tui.safekeeping import Safekeeping, search_words
from gini_tui.tui.state import State

if TYPE_CHECKING:
    from gini_tui.core.progress import Progress
    from gini_tui.tui.desk import Desk


class Saver:
    """`has_left` is whether the user quit of their own will, with every edit saved or given up."""

    def __init__(self, desk: Desk) -> None:
        self.desk, self.has_left = desk, False
        self.safekeeping = Safekeeping()
        self._asking: Menu | None = None
        self._quits_after = False

    def key(self) -> Key:
        is_due = self.is_unsaved(self.desk.state) and not self.desk.state.source.typed
        if self.desk.front not in ("splits", "tree"):
            return Key("w", partial(self.desk.say, "There is no table here to save. Press s to see yours."))
        return Key("w", partial(self._ask_path, False), "write the table to a CSV file", ("save" if is_due else ""))

    def is_unsaved(self, state: State) -> bool:
        return self.safekeeping.has_edits(state)

    def quit(self) -> None:
        """Ask first if a table that no command line can bring back has unsaved edits."""
        desk = self.desk
        pending = list(filter(self.safekeeping.would_lose, desk.history.latest_of_each_table()))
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

    def rescue(self) -> list[str]:
        if self.desk.job and not self.desk.job.can_stop:
            self.desk.job.thread.join()
        return list(self.safekeeping.rescue(self.desk.history.latest_of_each_table(), self.has_left))

    def _leave(self) -> None:
        self.has_left = True
        self.desk.host.exit()

    def _save_before_quitting(self, state: State) -> None:
        self.desk.cancel()
        if state is not self.desk.state:
            self.desk.history.commit(replace(state, bag=self.desk.state.bag), "going back to save", "splits")
        self.desk.go("splits")
        self._ask_path(True)

    def _ask_path(self, quits_after: bool) -> None:
        if not self.desk.analysis.table.bag.size:
            raise InputError("There are no rows to save.")
        from gini_tui.data.save.saving import new_name, writes_back

        source, table, self._quits_after = self.desk.state.source, self.desk.analysis.table, quits_after
        origin = self.safekeeping.last(source).origin

        def ask(is_whole: bool) -> None:
            name = (
                origin.path
                if origin and is_whole
                else new_name(origin.path if origin else source.name.replace(" ", "-"))
            )
            complete = partial(completed, self.desk.say)
            self.desk.prompt = Prompt(
                "Save as", partial(self._save_as, is_whole), name, offered=True, complete=complete
            )
            if origin and origin.has_changed:
                self.desk.say(f"{origin.path} has changed on disk since it was read, so here is a new name.")

        self.desk.work("Checking the file", lambda progress: bool(origin and writes_back(table, origin, progress)), ask)

    def _save_as(self, is_whole: bool, typed: str) -> None:
        from gini_tui.data.save.saving import check_name, replacing

        name, origin = os.path.expanduser(typed.strip()), self.safekeeping.last(self.desk.state.source).origin
        check_name(name)
        if os.path.lexists(name):
            warning, dialect = replacing(name, origin, is_whole)
            other = Choice("No", "choose another name", partial(self._ask_path, self._quits_after), "n")
            choices = [other, Choice("Yes", "replace it", partial(self._save, Path(name), dialect), "y")]
            self.desk.dialog = Menu("Replace the file?", choices, [warning])
        else:
            self._save(Path(name), CSV)

    def _save(self, path: Path, dialect: Dialect) -> None:
        from gini_tui.data.save.saving import needed_options, save_table

        table, state = self.desk.analysis.table, self.desk.state

        def save(progress: Progress) -> Options:
            save_table(table, path, progress=progress, dialect=dialect)
            return needed_options(table, state.source.options, path, dialect)

        def saved(options: Options) -> None:
            self.safekeeping.record(state, Origin(str(path), stamp_of(str(path)), dialect, True), options)
            _forget_recovery(state)
            words = self.safekeeping.command(state) + search_words(state)
            self.desk.say(f"Saved. To reopen it: {shlex.join(['gini-tui', *words])}")
            if self._quits_after:
                self.quit()

        self.desk.work(f"Saving {path.name}", save, saved, can_stop=False)


def _forget_recovery(state: State) -> None:
    if state.source.recovery:
        recovery.discard(state.source.recovery)
