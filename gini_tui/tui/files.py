"""Opening, saving and recovering tables, and never losing an edit on the way out."""

from __future__ import annotations

import os
import shlex
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from gini_tui.core.errors import InputError, listed
from gini_tui.core.measures import Measure
from gini_tui.data import recovery
from gini_tui.data.options import Options
from gini_tui.tui.dialogs import Choice, Menu
from gini_tui.tui.keys import Key
from gini_tui.tui.prompt import Prompt
from gini_tui.tui.state import Source, State

if TYPE_CHECKING:
    from gini_tui.core.growth import Progress
    from gini_tui.core.study import Study
    from gini_tui.data.reading import Reading
    from gini_tui.tui.desk import Desk


class Files:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self._saved: dict[Source, int] = {}
        self._saved_as: dict[Source, str] = {}
        self._asking: Menu | None = None
        self.has_left = False

    def begin(self) -> None:
        """Open what the command line named, and offer what an earlier run could not save."""
        start = self.desk.start
        if start.reading:
            self.show(start.reading, start.feature, is_first=True)
        elif start.read:
            self.desk.work("Reading", start.read, lambda reading: self.show(reading, start.feature, is_first=True))
        if not start.guest and not self.desk.dialog and (found := recovery.recoveries()):
            self._offer(found)

    def bindings(self) -> list[Key]:
        if self.desk.start.guest:
            return []
        label = "save" if self.is_unsaved(self.desk.state) and not self.desk.state.source.typed else ""
        return [
            Key("O", self._ask_path, "open a data file"),
            Key("w", self.ask_save, "write the table to a CSV file", label),
        ]

    def is_unsaved(self, state: State) -> bool:
        return state.revision != self._saved.get(state.source, 0)

    def unsaved(self) -> list[State]:
        return list(filter(self.is_unsaved, self.desk.history.latest_of_each_table()))

    # Opening

    def show(
        self,
        reading: Reading,
        feature: str = "",
        says: str = "",
        measure: Measure | None = None,
        is_first: bool = False,
        kept: Path | None = None,
    ) -> None:
        """Study a reading, once it is clear which column is its label."""
        from gini_tui.core.candidates import Search
        from gini_tui.data.reading import likely_labels
        from gini_tui.tui.labels import label_menu

        desk = self.desk
        if not reading.options.label:

            def labelled(label: int) -> None:
                self.show(reading.labelled(label), feature, says, measure, is_first, kept)

            if len(likely := likely_labels(reading.columns)) == 1:
                return labelled(likely[0])
            desk.prompt, desk.dialog = (
                None,
                label_menu(reading.columns, labelled, f"{reading.name}: {reading.notes[0]}"),
            )
            return None

        def opened(study: Study) -> None:
            notes = tuple(reading.account(study.table))
            source = Source(reading.name, reading.options, notes, reading.path, reading.is_typed, kept)
            changes = {
                "study": study,
                "source": source,
                "revision": desk.new_revision() if kept else 0,
                "measure": search.measure,
                "min_leaf": search.min_leaf,
            }
            desk.prompt = None
            if not is_first or desk.front == "bag":
                desk.go("splits")
            desk.amend(**changes) if is_first and not desk.history.past else desk.commit(
                f"opening {reading.name}", **changes
            )
            brief = [*notes[:4], f"Press i for {len(notes) - 4} more notes."] if len(notes) > 5 else notes
            desk.say(
                says
                or (" ".join(reading.notes[1:]) if reading.is_typed else " ".join(brief)) * (desk.front == "splits"),
                is_note=True,
            )

        search = Search(measure, 1) if measure else Search(desk.state.measure, desk.state.min_leaf)
        return desk.work("Finding the best cut", lambda progress: reading.study(search, feature), opened)

    def paste(self, text: str) -> None:
        def read(progress: Progress) -> Reading:
            from gini_tui.data.reader import read_text
            from gini_tui.data.typed_rows import parse_rows

            if len(text.strip().splitlines()) > 1:
                return read_text(text, "the paste", Options(), progress)
            if ":" not in text:
                raise InputError("Paste two or more rows of cells to open them as a table.")
            return parse_rows(text, Options())

        self.desk.work("Reading the paste", read, self.show)

    def _ask_path(self) -> None:
        self.desk.prompt = Prompt(
            "Open", self._open, hint="a file, and any options such as --sheet 2", complete=self._completed
        )

    def _open(self, typed: str) -> None:
        from gini_tui.data.arguments import path_and_options
        from gini_tui.data.reader import read_file

        path, options = path_and_options(typed)
        self.desk.work(f"Reading {os.path.basename(path)}", partial(read_file, path, options), self.show)

    def _completed(self, typed: str) -> str:
        """As much more of a path as is certain. The choices are listed."""
        folder, stem = os.path.split(typed)
        try:
            with os.scandir(os.path.expanduser(folder or ".")) as entries:
                names = sorted(
                    each.name + os.sep * each.is_dir()
                    for each in entries
                    if each.name.startswith(stem) and (stem or each.name[0] != ".")
                )
        except (OSError, ValueError):
            names = []
        if len(names) != 1:
            self.desk.say(listed(names, 16, "or") if names else "No file starts like that.")
        return os.path.join(folder, os.path.commonprefix(names) or stem)

    # Saving

    def ask_save(self, then: Callable[[], object] = lambda: None) -> None:
        source = self.desk.state.source
        path = Path(self._saved_as.get(source) or source.path or source.name.replace(" ", "-")).with_suffix(".csv")
        self.desk.prompt = Prompt(
            "Save as", partial(self._save_as, then), str(path), offered=True, complete=self._completed
        )

    def _save_as(self, then: Callable[[], object], typed: str) -> None:
        path = Path(os.path.expanduser(typed.strip()))
        if path.suffix.lower() in (".xlsx", ".xls", ".arff"):
            raise InputError("Tables are saved as CSV. Choose a name that ends in .csv.")
        if not os.path.lexists(path):
            return self._save(path, then)
        choices = [
            Choice("No", "choose another name", partial(self.ask_save, then), "n"),
            Choice("Yes", "replace it", partial(self._save, path, then), "y"),
        ]
        self.desk.dialog = Menu("Replace the file?", choices, [f"{path} exists already."])
        return None

    def _save(self, path: Path, then: Callable[[], object]) -> None:
        from gini_tui.data.saving import needed_options, save_table

        table, state = self.desk.study.table, self.desk.state

        def saved(options: Options) -> None:
            from gini_tui.data.arguments import flags

            self._saved[state.source], self._saved_as[state.source] = state.revision, str(path)
            if state.source.recovery:
                recovery.discard(state.source.recovery)
            name = os.path.join(".", path) if str(path).startswith("-") else str(path)
            self.desk.say(f"Saved. To reopen it: {shlex.join(['gini-tui', name, *flags(options)])}")
            then()

        def save(progress: Progress) -> Options:
            save_table(table, path, progress=progress)
            return needed_options(table, state.source.options, path)

        self.desk.work(f"Saving {path.name}", save, saved)

    # Leaving

    def quit(self) -> None:
        """Ask first if a table that no command line can bring back has unsaved edits."""
        desk = self.desk
        pending = [state for state in self.unsaved() if not state.source.typed and not desk.start.guest]
        if not pending:
            return self._leave()
        if desk.dialog and desk.dialog is self._asking:
            # A second ctrl+c insists. The edits then go to a recovery file.
            return desk.host.exit()

        def save() -> None:
            if pending[-1] is not desk.state:
                desk.history.commit(replace(pending[-1], bag=desk.state.bag), "going back to save", "splits")
            desk.go("splits")
            self.ask_save(self.quit)

        choices = [
            Choice("Save", "write a CSV file, then quit", save, "w"),
            Choice("Discard", "quit, and lose the edits", self._leave, "d"),
            Choice("Stay", "", lambda: None, "n"),
        ]
        self._asking = Menu(
            "Quit without saving?",
            choices,
            [f"Your edits to {listed([state.source.name for state in pending])} are not saved."],
        )
        desk.prompt, desk.dialog = None, self._asking
        return None

    def rescue(self) -> list[Path]:
        """Write every table with unsaved edits to a recovery file."""
        kept = []
        for state in [] if self.desk.start.guest else self.unsaved():
            assert state.study
            kept.append(recovery.keep(state.study.table, state.source.options, state.source.name, state.source.path))
            if state.source.recovery:
                recovery.discard(state.source.recovery)
        return kept

    def _leave(self) -> None:
        for state in self.desk.history.latest_of_each_table():
            if state.source.recovery:
                recovery.discard(state.source.recovery)
        self.has_left = True
        self.desk.host.exit()

    def _offer(self, found: list[Path]) -> None:
        path = found[0]

        def reopen() -> None:
            self.desk.work(
                "Recovering", partial(recovery.recovered, path), lambda reading: self.show(reading, kept=path)
            )

        def delete() -> None:
            recovery.discard(path)
            if found[1:]:
                self._offer(found[1:])

        choices = [
            Choice("Open", "carry on with them", reopen, "o"),
            Choice("Later", "ask again next time", lambda: None, "n"),
            Choice("Delete", "throw them away", delete, "D"),
        ]
        self.desk.dialog = Menu(
            "Recover unsaved edits?",
            choices,
            [f"The app ended before your edits to {recovery.described(path)[0]} were saved."],
        )
