"""One person's sitting: the state, the panel in front, and where each key, click and paste goes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib import import_module
from itertools import count
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from gini_tui.core.errors import InputError
from gini_tui.core.measures import MEASURES, Measure
from gini_tui.core.wording import quoted, visible
from gini_tui.draw.text import Action
from gini_tui.tui import menus
from gini_tui.tui.dialogs import Dialog
from gini_tui.tui.job import Job
from gini_tui.tui.keys import Key, find_key
from gini_tui.tui.opener import Opener
from gini_tui.tui.options import PANELS, LaunchOptions
from gini_tui.tui.panel import Panel
from gini_tui.tui.prompt import Prompt
from gini_tui.tui.saver import Saver
from gini_tui.tui.state import History, State
from gini_tui.tui.waiting_panel import WaitingPanel

if TYPE_CHECKING:
    from gini_tui.core.analysis import Analysis
    from gini_tui.core.progress import Progress
    from gini_tui.tui.bag_panel import BorrowedBag

T = TypeVar("T")
_PASTED_ENTRIES = 200


class Host(Protocol):
    """What the desk needs of the app around it."""

    def exit(self) -> None: ...

    def copy_to_clipboard(self, text: str) -> None: ...

    def wake(self) -> None:
        """Ask, from any thread, for `Desk.tick` and a repaint."""


class Desk:
    def __init__(self, start: LaunchOptions, host: Host) -> None:
        self.start, self.host = start, host
        state = State(measure=start.measure, min_leaf=start.min_leaf)
        self.history = History(replace(state, bag=start.bag) if start.bag else state)
        self.front = start.panel
        self.prompt: Prompt | None = None
        self.dialog: Dialog | None = None
        self.job: Job | None = None
        self.visit: BorrowedBag | None = None
        self.message, self.is_error, self.is_note = "", False, False
        self.opener, self.saver = Opener(self), Saver(self)
        self._panels: dict[str, Panel] = {}
        self._waiting = WaitingPanel(self)
        self._revisions = count(1)

    @property
    def state(self) -> State:
        return self.history.state

    @property
    def analysis(self) -> Analysis:
        if not self.state.analysis:
            from gini_tui.core.candidates import SplitSettings
            from gini_tui.data.typed.rows import LESSON_ROWS, typed_analysis

            self.amend(analysis=typed_analysis(LESSON_ROWS, SplitSettings(self.state.measure, self.state.min_leaf)))
        assert self.state.analysis
        return self.state.analysis

    def panel(self, name: str = "") -> Panel:
        """A panel is loaded when it is first shown."""
        name, analysis = name or self.front, self.state.analysis
        if name == "tree" and analysis and self._waiting.is_needed(analysis):
            return self._waiting
        if name not in self._panels:
            self._panels[name] = getattr(import_module(f"gini_tui.tui.{name}_panel"), f"{name.title()}Panel")(self)
        return self._panels[name]

    # Changing the state

    def commit(self, what: str, **changes: Any) -> None:
        """An edit, which undo takes back."""
        self.history.commit(replace(self.state, **changes), what, self.front)

    def commit_cells(self, what: str, analysis: Analysis) -> None:
        self.commit(what, analysis=analysis, revision=self.new_revision())

    def new_revision(self) -> int:
        return next(self._revisions)

    def amend(self, **changes: Any) -> None:
        """A change of view, which undo passes over."""
        self.history.state = replace(self.state, **changes)

    def set_search(self, measure: Measure, min_leaf: int) -> None:
        analysis = self.state.analysis
        analysis = analysis and analysis.but(settings=analysis.settings._replace(measure=measure, min_leaf=min_leaf))
        what = "the measure" if min_leaf == self.state.min_leaf else "the minimum leaf"
        self.commit(what, measure=measure, min_leaf=min_leaf, analysis=analysis)

    def go(self, name: str, visit: BorrowedBag | None = None) -> None:
        self.front, self.visit = name, visit

    def say(self, message: str, is_error: bool = False, is_note: bool = False) -> None:
        """A message lasts until the next key. It covers the foot of the panels, but they make room for a note."""
        self.message, self.is_error, self.is_note = message, is_error, is_note

    def work(
        self, title: str, work: Callable[[Progress], T], done: Callable[[T], object], can_stop: bool = True
    ) -> None:
        if self.job:
            raise InputError(f"{self.job.title} is not done yet. Wait for it{', or press esc' * self.job.can_stop}.")
        self.job = Job(title, work, done, self.host.wake, can_stop)
        if self.job.is_over and not self.dialog:
            self._hand_over(self.job)

    def cancel(self) -> None:
        if self.job and self.job.can_stop:
            self.job.is_cancelled, self.job = True, None
            self.say("Cancelled. Nothing has changed.")

    # Input

    def press(self, name: str) -> None:
        self.say("")
        self.attempt(partial(self._press, name))

    def click(self, panel: str, action: Action | None) -> None:
        name, place = action or ("", 0)
        if name.startswith("key "):
            self.press(name.removeprefix("key "))
        elif self.dialog:
            self.attempt(partial(self.dialog.click, place, self._close) if name == "dialog" else self._close)
        elif not self.prompt:
            self.say("")
            if name == "tab" or panel != self.front:
                self.go(PANELS[place] if name == "tab" else panel)
            if name not in ("", "tab"):
                self.attempt(partial(self.panel().click, name, place))

    def wheel(self, panel: str, action: Action | None, step: int) -> None:
        if not self.prompt:
            if not self.dialog:
                self.go(panel, self.visit if panel == self.front else None)
                self.panel().aim(action[0] if action else "")
            self.press("down" if step > 0 else "up")

    def paste(self, text: str) -> None:
        self.say("")
        entries = [
            visible(" ".join(entry.split())) for entry in text.splitlines()[: _PASTED_ENTRIES + 1] if entry.strip()
        ]
        if self.prompt and len(entries) < 2:
            self.attempt(partial(self.prompt.insert, "".join(entries)))
        elif self.prompt and self.prompt.stays:
            self.attempt(partial(self._enter_each, self.prompt, entries))
        elif text.strip():
            self._close()
            self.attempt(partial(self.opener.paste, text))

    def tick(self) -> None:
        self.attempt(lambda: None)

    def attempt(self, act: Callable[[], object]) -> None:
        """Bad input is explained in place, and changes nothing."""
        try:
            act()
            self._finish()
        except InputError as error:
            self.say(str(error), is_error=True)
        except MemoryError:
            self.say("That needs more memory than this app may use. Try fewer rows.", is_error=True)

    def bindings(self) -> list[Key]:
        """The keys that apply now."""
        if prompt := self.prompt:
            done = Key("escape", self._close, label="done" if prompt.stays else "cancel")
            complete = [Key("tab", partial(prompt.press, "tab"), label="complete")] if prompt.complete else []
            return [Key("enter", self._submit, label="add" if prompt.stays else "ok"), *complete, done]
        if self.dialog:
            return self.dialog.bindings(self._close)
        cancel = (
            [Key("escape", self.cancel, "stop the work in progress", "cancel")]
            if self.job and self.job.can_stop
            else []
        )
        return [*cancel, *self.panel().bindings(), *self.common_keys()]

    def common_keys(self) -> list[Key]:
        panels = [Key(name[0], partial(self.go, name)) for name in PANELS]
        panels[0] = panels[0]._replace(help="go to Bag, Splits, Tree, Lesson or Practice", shown="b s t l p")
        return [
            *panels,
            Key("e", partial(menus.examples, self), "open an example", "examples"),
            Key(
                "u ctrl+z",
                partial(self._undo, True),
                "undo the last edit; r redoes it",
                "undo" if self.history.past else "",
            ),
            Key("r ctrl+y", partial(self._undo, False), "", "redo" if self.history.future else ""),
            *([] if self.start.guest else [self.opener.key(), self.saver.key()]),
            Key("c", lambda: menus.copy_grid(self, self.panel().grid()), "copy the table in view"),
            Key("? f1", partial(menus.help_page, self), "this help", "help"),
            Key("q", self.saver.quit, "quit (ctrl+c too)", "quit"),
        ]

    def measure_key(self) -> Key:
        def next_measure() -> None:
            self.set_search(MEASURES[(MEASURES.index(self.state.measure) + 1) % len(MEASURES)], self.state.min_leaf)

        return Key("m", next_measure, "measure by Gini, entropy or error", "measure")

    def _press(self, name: str) -> None:
        if name == "ctrl+c":
            self.saver.quit()
        elif key := find_key(self.bindings(), name):
            key.run()
        elif self.prompt and self.prompt.arrows_submit and name in ("up", "down"):
            self._submit()
            self._press(name)
        elif self.prompt:
            self.prompt.press(name)
        elif self.dialog and name == "q":
            self._close()
        elif not self.dialog and len(name) == 1:
            self.panel().start_typing(name)

    def _submit(self) -> None:
        prompt = self.prompt
        assert prompt
        if prompt.text.strip():
            prompt.submit(prompt.text)
        if prompt.stays and prompt.text.strip():
            prompt.set("")
        elif self.prompt is prompt:
            self.prompt = None

    def _enter_each(self, prompt: Prompt, entries: list[str]) -> None:
        if len(entries) > _PASTED_ENTRIES:
            raise InputError(
                f"Up to {_PASTED_ENTRIES} rows can be pasted here. Press esc, and paste them as a new table."
            )
        with self.history.as_one_edit("adding rows", self.front):
            for entry in entries:
                try:
                    prompt.submit(entry)
                except InputError as error:
                    raise InputError(f"No row was added. In {quoted(entry)}: {error}") from error

    def _close(self) -> None:
        self.prompt = self.dialog = None

    def _undo(self, back: bool) -> None:
        if edit := self.history.step(back):
            self.go(edit.panel)
        self.say(
            f"{'Undid' if back else 'Redid'} {edit.what}."
            if edit
            else f"There is nothing to {'undo' if back else 'redo'}."
        )

    def _finish(self) -> None:
        """An entry or a choice is about the state on screen, so a result waits until it is made."""
        if self.job and self.job.is_over and not self.prompt and not self.dialog:
            self._hand_over(self.job)

    def _hand_over(self, job: Job) -> None:
        self.job = None
        job.finish()
