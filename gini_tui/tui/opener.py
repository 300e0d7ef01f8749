"""Opening a table: from a file, a paste, or the recovery of an earlier run."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from gini_tui.core.errors import AmbiguousError, InputError
from gini_tui.core.measures import Measure, measure_named
from gini_tui.data.options import Options
from gini_tui.data.save import recovery
from gini_tui.tui.dialogs import Choice, Menu
from gini_tui.tui.keys import Key
from gini_tui.tui.paths import completed
from gini_tui.tui.prompt import Prompt
from gini_tui.tui.state import Source

if TYPE_CHECKING:
    from gini_tui.core.analysis import Analysis
    from gini_tui.core.progress import Progress
    from gini_tui.data.read.loaded import LoadedData
    from gini_tui.tui.desk import Desk

_without_options = partial(re.compile(r" \(--[a-z-]+\)").sub, "")


class Opener:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self._waiting: list[recovery.Recovery] = []

    def begin(self) -> None:
        """Offer what an earlier run could not save, and open what the command line named."""
        start = self.desk.start
        if not start.guest and (found := recovery.recoveries()):
            self._waiting = found
            self._offer()
        show = partial(self.show, feature=start.feature, tree=start.tree, is_first=True)
        if loaded := start.loaded:
            self.desk.work("Reading", lambda progress: loaded, show)
        elif start.read:
            self._read("Reading", start.read, start.options, show)

    def key(self) -> Key:
        return Key("O", self._ask_path, "open a data file")

    def show(
        self,
        loaded: LoadedData,
        feature: str = "",
        says: str = "",
        measure: Measure | None = None,
        is_first: bool = False,
        kept: recovery.Recovery | None = None,
        tree: str = "",
    ) -> None:
        """Study a reading, once it is clear which column is its label. `kept` is the recovery file that it is from."""
        from gini_tui.core.candidates import SplitSettings

        desk = self.desk

        def opened(analysis: Analysis) -> None:
            notes = loaded.account(analysis.table)
            if desk.start.guest or not loaded.origin:
                notes = list(map(_without_options, notes))
            aside = frozenset(column.name for column in loaded.columns if column.aside)
            file = kept.file if kept else None
            source = Source(
                loaded.name,
                loaded.options,
                tuple(notes),
                loaded.origin,
                loaded.is_typed,
                file,
                loaded.example,
                aside,
            )
            changes = {
                "analysis": analysis,
                "source": source,
                "revision": desk.new_revision() if kept else 0,
                **settings._asdict(),
            }
            if not is_first or desk.front == "bag" or (tree and desk.front == "splits"):
                desk.go("tree" if tree else "splits")
            if is_first and not desk.history.past:
                desk.amend(**changes)
            else:
                desk.commit(f"opening {loaded.name}", **changes)
            brief = [*notes[:4], f"Press i for {len(notes) - 4} more notes."] if len(notes) > 5 else notes
            if desk.front == "splits":
                desk.say(says or " ".join(notes[2:] if loaded.is_typed else brief), is_note=True)
            if kept and self._waiting:
                self._offer()

        if loaded.options.label:
            settings = SplitSettings(measure, 1) if measure else SplitSettings(desk.state.measure, desk.state.min_leaf)
            settings = SplitSettings(measure_named(kept.measure), kept.min_leaf) if kept else settings
            desk.work("Finding the best cut", lambda progress: loaded.analysis(settings, feature, tree), opened)
        else:
            self._label(loaded, lambda labelled: self.show(labelled, feature, says, measure, is_first, kept, tree))

    def paste(self, text: str) -> None:
        def read(options: Options, progress: Progress) -> LoadedData:
            from gini_tui.data.read.reader import read_text
            from gini_tui.data.typed.rows import parse_rows

            if len(text.strip().splitlines()) > 1:
                return read_text(text, "the paste", options, progress)
            if ":" not in text:
                raise InputError("Paste two or more rows of cells to open them as a table.")
            return parse_rows(text, options)

        self._read("Reading the paste", read, Options(), self.show)

    def _label(self, loaded: LoadedData, then: Callable[[LoadedData], object]) -> None:
        from gini_tui.data.read.loaded import likely_labels
        from gini_tui.tui.labels import label_menu

        if len(likely := likely_labels(loaded.columns)) == 1:
            then(loaded.labelled(likely[0]))
        else:
            intro = f"{loaded.name}: {_without_options(loaded.notes[0])}"
            self.desk.dialog = label_menu(loaded.columns, lambda label: then(loaded.labelled(label)), intro)

    def _read(
        self,
        title: str,
        read: Callable[[Options, Progress], LoadedData],
        options: Options,
        then: Callable[[LoadedData], object],
    ) -> None:
        """Read, and ask about anything that could be read in several ways."""

        def attempt(progress: Progress) -> LoadedData | AmbiguousError:
            try:
                return read(options, progress)
            except AmbiguousError as doubt:
                return doubt

        def again(way: dict[str, Any]) -> None:
            self._read(title, read, options._replace(**way), then)

        def done(result: LoadedData | AmbiguousError) -> None:
            if isinstance(result, AmbiguousError):
                choices = [Choice(words, "", partial(again, way)) for words, way in result.ways.items()]
                self.desk.dialog = Menu("Which is meant?", choices, [result.question], leaving="do not open it")
            else:
                then(result)

        self.desk.work(title, attempt, done)

    def _ask_path(self) -> None:
        hint = "a file, and any options such as --sheet 2"
        self.desk.prompt = Prompt("Open", self._open, hint=hint, complete=partial(completed, self.desk.say))

    def _open(self, typed: str) -> None:
        from gini_tui.data.read.reader import read_file
        from gini_tui.data.typed.arguments import path_and_options

        path, options = path_and_options(typed)
        self._read(f"Reading {os.path.basename(path)}", partial(read_file, path), options, self.show)

    def _offer(self) -> None:
        kept = self._waiting.pop(0)

        def reopen() -> None:
            self.desk.cancel()
            self.desk.say("")
            self.desk.work("Recovering", kept.read, partial(self.show, kept=kept, tree=kept.tree))

        def go_on() -> None:
            if self._waiting:
                self._offer()

        def delete() -> None:
            recovery.discard(kept.file)
            go_on()

        choices = [
            Choice("Open", "carry on with it", reopen, "o"),
            Choice("Later", "ask again next time", go_on, "n"),
            Choice("Delete", "throw it away", delete, "D"),
        ]
        intro = [f"The app ended before your work on {kept.name} was saved."]
        if self._waiting:
            intro.append(f"{len(self._waiting)} more will be offered next.")
        self.desk.dialog = Menu("Recover unsaved edits?", choices, intro, leaving="later")
