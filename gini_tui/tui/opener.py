"""Opening a table: from a file, a paste, or the recovery of an earlier run."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gini_tui.core.errors import AmbiguousError, InputError
from gini_tui.core.measures import Measure
from gini_tui.data import recovery
from gini_tui.data.options import Options
from gini_tui.tui.dialogs import Choice, Menu
from gini_tui.tui.keys import Key
from gini_tui.tui.paths import completed
from gini_tui.tui.prompt import Prompt
from gini_tui.tui.state import Source

if TYPE_CHECKING:
    from gini_tui.core.growth import Progress
    from gini_tui.core.study import Study
    from gini_tui.data.reading import Reading
    from gini_tui.tui.desk import Desk

_without_options = partial(re.compile(r" \(--[a-z-]+\)").sub, "")


class Opener:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk

    def begin(self) -> None:
        """Offer what an earlier run could not save, and open what the command line named."""
        start = self.desk.start
        if not start.guest and (found := recovery.recoveries()):
            self._offer(found)
        show = partial(self.show, feature=start.feature, is_first=True)
        if reading := start.reading:
            self.desk.work("Reading", lambda progress: reading, show)
        elif start.read:
            self._read("Reading", start.read, start.options, show)

    def key(self) -> Key:
        return Key("O", self._ask_path, "open a data file")

    def show(
        self,
        reading: Reading,
        feature: str = "",
        says: str = "",
        measure: Measure | None = None,
        is_first: bool = False,
        kept: Path | None = None,
    ) -> None:
        """Study a reading, once it is clear which column is its label. `kept` is the recovery file that it is from."""
        from gini_tui.core.candidates import Search

        desk = self.desk

        def opened(study: Study) -> None:
            notes = reading.account(study.table)
            if desk.start.guest or not reading.path:
                notes = list(map(_without_options, notes))
            source = Source(reading.name, reading.options, tuple(notes), reading.path, reading.is_typed, kept)
            changes = {
                "study": study,
                "source": source,
                "revision": desk.new_revision() if kept else 0,
                **search._asdict(),
            }
            if not is_first or desk.front == "bag":
                desk.go("splits")
            if is_first and not desk.history.past:
                desk.amend(**changes)
            else:
                desk.commit(f"opening {reading.name}", **changes)
            brief = [*notes[:4], f"Press i for {len(notes) - 4} more notes."] if len(notes) > 5 else notes
            if desk.front == "splits":
                desk.say(says or " ".join(notes[2:] if reading.is_typed else brief), is_note=True)

        if reading.options.label:
            search = Search(measure, 1) if measure else Search(desk.state.measure, desk.state.min_leaf)
            desk.work("Finding the best cut", lambda progress: reading.study(search, feature), opened)
        else:
            self._label(reading, lambda labelled: self.show(labelled, feature, says, measure, is_first, kept))

    def paste(self, text: str) -> None:
        def read(options: Options, progress: Progress) -> Reading:
            from gini_tui.data.reader import read_text
            from gini_tui.data.typed_rows import parse_rows

            if len(text.strip().splitlines()) > 1:
                return read_text(text, "the paste", options, progress)
            if ":" not in text:
                raise InputError("Paste two or more rows of cells to open them as a table.")
            return parse_rows(text, options)

        self._read("Reading the paste", read, Options(), self.show)

    def _label(self, reading: Reading, then: Callable[[Reading], object]) -> None:
        from gini_tui.data.reading import likely_labels
        from gini_tui.tui.labels import label_menu

        if len(likely := likely_labels(reading.columns)) == 1:
            then(reading.labelled(likely[0]))
        else:
            intro = f"{reading.name}: {_without_options(reading.notes[0])}"
            self.desk.dialog = label_menu(reading.columns, lambda label: then(reading.labelled(label)), intro)

    def _read(
        self,
        title: str,
        read: Callable[[Options, Progress], Reading],
        options: Options,
        then: Callable[[Reading], object],
    ) -> None:
        """Read, and ask about anything that could be read in several ways."""

        def attempt(progress: Progress) -> Reading | AmbiguousError:
            try:
                return read(options, progress)
            except AmbiguousError as doubt:
                return doubt

        def again(way: dict[str, Any]) -> None:
            self._read(title, read, options._replace(**way), then)

        def done(result: Reading | AmbiguousError) -> None:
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
        from gini_tui.data.arguments import path_and_options
        from gini_tui.data.reader import read_file

        path, options = path_and_options(typed)
        self._read(f"Reading {os.path.basename(path)}", partial(read_file, path), options, self.show)

    def _offer(self, found: list[Path]) -> None:
        path = found[0]

        def reopen() -> None:
            self.desk.cancel()
            self.desk.say("")
            self.desk.work("Recovering", partial(recovery.recovered, path), partial(self.show, kept=path))

        def delete() -> None:
            recovery.discard(path)
            if found[1:]:
                self._offer(found[1:])

        choices = [
            Choice("Open", "carry on with them", reopen, "o"),
            Choice("Later", "ask again next time", lambda: None, "n"),
            Choice("Delete", "throw them away", delete, "D"),
        ]
        intro = f"The app ended before your edits to {recovery.described(path)[0]} were saved."
        self.desk.dialog = Menu("Recover unsaved edits?", choices, [intro], leaving="later")
