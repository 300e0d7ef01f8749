"""Opening a table: from a file, a paste, an example, or the recovery of an earlier run."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from gini_tui.core.errors import AmbiguousError, InputError
from gini_tui.core.measures import Measure, measure_named
from gini_tui.core.progress import Progress
from gini_tui.core.settings import SplitSettings
from gini_tui.core.wording import counted
from gini_tui.data.examples.catalogue import GROUPS, PUZZLES, Example
from gini_tui.data.options import Options
from gini_tui.data.save import recovery
from gini_tui.draw.text import short
from gini_tui.tui.options import Handout
from gini_tui.tui.screens.dialog import Choice, Menu
from gini_tui.tui.state import Source
from gini_tui.tui.tasks.dialogue import Dialogue
from gini_tui.tui.tasks.paths import completed
from gini_tui.tui.widgets.entry import AbandonedError, Prompt

if TYPE_CHECKING:
    from gini_tui.data.read.loaded import LoadedData

without_options = partial(re.compile(r" \(--[a-z-]+\)").sub, "")


class Opening(NamedTuple):
    """How a table is to be opened. With no `measure`, the settings in use stay.

    `kept` is the recovery that it is from. The `is_first` table is the command line's, and takes no undo step.
    """

    feature: str = ""
    tree: str = ""
    says: str = ""
    measure: Measure | None = None
    min_leaf: int = 1
    kept: recovery.Recovery | None = None
    is_first: bool = False


async def begin(dialogue: Dialogue) -> None:
    """Open what the command line named, and offer what earlier runs could not save."""
    options = dialogue.workspace.options
    try:
        if options.loaded or options.read:
            loaded = options.loaded or await _read(dialogue, "Reading", options.read, options.reading_options)
            await show(dialogue, loaded, Opening(options.feature, options.tree, is_first=True))
    except AbandonedError:
        pass
    except InputError as error:
        dialogue.say(str(error), is_error=True)
    waiting = recovery.recoveries() if options.keeps_progress else []
    for number, kept in enumerate(waiting, 1):
        try:
            await _offer(dialogue, kept, len(waiting) - number)
        except InputError as error:
            dialogue.say(str(error), is_error=True)


async def open_file(dialogue: Dialogue) -> None:
    from gini_tui.data.read.reader import read_file
    from gini_tui.data.typed.arguments import path_and_options

    prompt = Prompt("Open", hint="a file, and any options such as --sheet 2", complete=partial(completed, dialogue.say))
    path, options = await dialogue.ask(prompt, path_and_options)
    loaded = await _read(dialogue, f"Reading {os.path.basename(path)}", partial(read_file, path), options)
    await show(dialogue, loaded, Opening())


async def open_paste(dialogue: Dialogue, text: str) -> None:
    def read(options: Options, progress: Progress) -> LoadedData:
        from gini_tui.data.read.reader import read_text
        from gini_tui.data.typed.rows import parse_rows

        if len(text.strip().splitlines()) > 1:
            return read_text(text, "the paste", options, progress)
        if ":" not in text:
            raise InputError("Paste two or more rows of cells to open them as a table.")
        return parse_rows(text, options)

    await dialogue.close_questions()
    await show(dialogue, await _read(dialogue, "Reading the paste", read, Options()), Opening())


async def open_example(dialogue: Dialogue) -> None:
    options = dialogue.workspace.options
    choices: list[Choice[Handout | Example | str]] = []
    if options.handouts:
        choices.append(Choice("From your teacher", "", None))
        choices += [
            Choice(each.loaded.name, counted(len(each.loaded.columns[0].cells), "row"), each)
            for each in options.handouts
        ]
    for title, examples in GROUPS.items():
        choices.append(Choice(title, "", None))
        choices += [Choice(each.name, each.about, each) for each in examples]
    choices += [Choice("More", "", None), Choice("puzzles…", f"{len(PUZZLES)} small cases to predict first", "puzzles")]
    example = await dialogue.choose(Menu("Examples", choices, cursor=1))
    if isinstance(example, str):
        example = await dialogue.choose(Menu("Puzzles", [Choice(each.name, each.about, each) for each in PUZZLES]))
    if not isinstance(example, Example):
        await show(dialogue, example.loaded, Opening(example.feature))
    elif example.bag:
        from gini_tui.data.typed.bag import parse_bag

        dialogue.go("bag")
        dialogue.workspace.commit("opening an example", bag=parse_bag([example.bag]))
        dialogue.say(example.about)
    else:
        opening = Opening(says=example.credit or example.about, measure=measure_named(example.measure or "gini"))
        await show(dialogue, example.read(Options()), opening)


async def show(dialogue: Dialogue, loaded: LoadedData, opening: Opening) -> None:
    """Make loaded data the table in view, once it is clear which column is its label."""
    workspace, kept = dialogue.workspace, opening.kept
    if opening.is_first and workspace.options.seed is not None:
        with suppress(InputError):  # A printed sheet takes this label without asking.
            loaded = loaded.labelled(loaded.table().label)
    if not loaded.options.label:
        loaded = loaded.labelled(await _label(dialogue, loaded))
    settings = workspace.state.settings
    if opening.measure:
        settings = SplitSettings(opening.measure, opening.min_leaf, kept.multiway if kept else settings.multiway)
    analysis = await dialogue.compute(
        "Finding the best cut", lambda progress: loaded.analysis(settings, opening.feature, opening.tree).prepared()
    )
    if workspace.covers.are_on and not opening.feature:
        analysis = analysis.showing(analysis.table.features[0])  # The best would give the answer away.
    notes = loaded.account(analysis.table)
    if workspace.options.guest or not loaded.origin:
        notes = list(map(without_options, notes))
    if not opening.is_first or workspace.front in ("bag", "splits"):
        dialogue.go("tree" if opening.tree else "splits")
    changes = {
        "analysis": analysis,
        "source": Source.of(loaded, notes, kept.file if kept else None),
        "revision": workspace.new_revision() if kept else 0,
        **settings._asdict(),
    }
    if opening.is_first and not workspace.history.past:
        workspace.amend(**changes)
    else:
        workspace.commit(f"opening {loaded.name}", **changes)
    if workspace.front == "splits":
        dialogue.say(opening.says or _in_one_line(notes, loaded, dialogue.width))


def _in_one_line(notes: list[str], loaded: LoadedData, width: int) -> str:
    """A credit, or the last thing that was done to the data, with the way to the rest."""
    if loaded.is_typed:
        return " ".join(notes[2:])
    first = next((note for note in notes if note.startswith("Data: ")), notes[-1] if notes[2:] else notes[0])
    more = f" i: {len(notes)} notes"
    return short(without_options(first), width - len(more) - 3) + more


async def _label(dialogue: Dialogue, loaded: LoadedData) -> int:
    from gini_tui.data.read.loaded import likely_labels
    from gini_tui.tui.screens.labels import label_menu

    if len(likely := likely_labels(loaded.columns)) == 1:
        return likely[0]
    return await dialogue.choose(label_menu(loaded.columns, f"{loaded.name}: {without_options(loaded.notes[0])}"))


async def _read(
    dialogue: Dialogue, title: str, read: Callable[[Options, Progress], LoadedData] | None, options: Options
) -> LoadedData:
    """Read, and ask about anything that could be read in several ways."""
    assert read
    while True:
        try:
            return await dialogue.compute(title, partial(read, options))
        except AmbiguousError as doubt:
            choices = [Choice(words, "", way) for words, way in doubt.ways.items()]
            way = await dialogue.choose(Menu("Which is meant?", choices, [doubt.question], leaving="do not open it"))
            options = options._replace(**way)


async def _offer(dialogue: Dialogue, kept: recovery.Recovery, more: int) -> None:
    choices = [
        Choice("Open", "carry on with it", "open", "o"),
        Choice("Later", "ask again next time", "later", "n"),
        Choice("Delete", "throw it away", "delete", "D"),
    ]
    intro = [f"The app ended before your work on {kept.name} was saved."]
    if more:
        intro.append(f"{more} more will be offered next.")
    choice = await dialogue.choose(Menu("Recover unsaved work?", choices, intro, leaving="later"))
    if choice == "open":
        opening = Opening(tree=kept.tree, measure=measure_named(kept.measure), min_leaf=kept.min_leaf, kept=kept)
        await show(dialogue, await dialogue.compute("Recovering", kept.read), opening)
    elif choice == "delete":
        recovery.discard(kept.file)
