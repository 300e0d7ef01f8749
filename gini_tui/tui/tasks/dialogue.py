"""How a task talks to the user: it asks, shows and computes, and awaits each answer."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Coroutine, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from textual.message import Message
from textual.screen import Screen
from textual.worker import get_current_worker

from gini_tui.core.bag import Bag
from gini_tui.core.errors import InputError
from gini_tui.core.progress import Progress
from gini_tui.tui.screens.dialog import Dialog
from gini_tui.tui.widgets.entry import AbandonedError, Entry, Prompt
from gini_tui.tui.widgets.status import Job, Status
from gini_tui.tui.workspace import Workspace

if TYPE_CHECKING:
    from gini_tui.teach.question import Question, Verdict

T = TypeVar("T")
NO_MEMORY = "That needs more memory than this app may use. Try fewer rows."


class BorrowedBag(NamedTuple):
    """A bag from a cut or a node, looked at in place of the user's own. `back` is the panel it came from."""

    bag: Bag
    rows: str
    back: str


Borrow = Callable[[], BorrowedBag | None]
"""Gives a borrowed bag as it is now, so that it follows its cut."""


class Changed(Message):
    """The news that something on screen may be out of date."""

    def can_replace(self, message: Message) -> bool:
        return isinstance(message, Changed)


class GoTo(Message):
    """A request to bring a panel to the front, with a bag to show, or the `cursors` of some panels by name."""

    def __init__(self, borrow: Borrow | None, cursors: Mapping[str, Any]) -> None:
        super().__init__()
        self.borrow, self.cursors = borrow, cursors


class Answered(Message):
    """The news that a question of the lesson or of a sheet has had an answer."""

    def __init__(self, asked: Question, text: str, verdict: Verdict) -> None:
        super().__init__()
        self.asked, self.text, self.verdict = asked, text, verdict


class Dialogue:
    """The entry line, the dialogs and the status line, as a task uses them.

    Backing out of any step raises AbandonedError, which ends the task with nothing more changed.
    """

    def __init__(self, screen: Screen[None], workspace: Workspace) -> None:
        self._screen, self.workspace = screen, workspace
        self.status = Status()
        self.entry = Entry(self.status, self.redraw)
        self._turn = asyncio.Event()
        self._can_remember = workspace.options.keeps_progress

    def start(self, task: Coroutine[Any, Any, object]) -> None:
        """Run a task on a worker. Bad input is explained in place."""

        async def run() -> None:
            try:
                await task
            except AbandonedError:
                pass
            except InputError as error:
                self.say(str(error), is_error=True)
            except MemoryError:
                self.say(NO_MEMORY, is_error=True)
            self.redraw()

        self._screen.run_worker(run(), description="task")

    @property
    def width(self) -> int:
        return self._screen.app.size.width

    @property
    def is_busy(self) -> bool:
        """Whether a task is at work, or is waiting for an answer."""
        return any(worker.description == "task" and not worker.is_finished for worker in self._screen.workers)

    def redraw(self) -> None:
        self._screen.post_message(Changed())

    def say(self, message: str, is_error: bool = False) -> None:
        self.status.say(message, is_error)

    def go(self, panel: str, borrow: Borrow | None = None, **cursors: Any) -> None:
        self.workspace.front = panel
        self._screen.post_message(GoTo(borrow, cursors))

    def remember(self, subject: str, facts: Mapping[str, object]) -> None:
        """Keep progress for the next run, if that is done here. A failure is told once."""
        from gini_tui.data.save import progress

        try:
            if self._can_remember:
                progress.remember(subject, facts)
        except InputError as error:
            self._can_remember = False
            self.say(str(error), is_error=True)

    def copy(self, text: str) -> None:
        self._screen.app.copy_to_clipboard(text)

    def exit(self) -> None:
        self._screen.app.exit()

    async def ask(self, prompt: Prompt, accept: Callable[[str], T]) -> T:
        """Open the entry line. `accept` raises InputError to keep it open."""
        await self._free()
        result: T = await self.entry.ask(prompt, accept)
        return result

    async def choose(self, dialog: Dialog[T]) -> T:
        if (result := await self.show(dialog)) is None:
            raise AbandonedError
        return result

    async def show(self, dialog: Dialog[T]) -> T | None:
        await self._free()
        self.redraw()
        return await self._screen.app.push_screen_wait(dialog)

    async def close_questions(self) -> None:
        """Back out of any entry or dialog."""
        self.entry.action_cancel()
        while isinstance(dialog := self._screen.app.screen, Dialog):
            dialog.answer(None)
        await asyncio.sleep(0)

    def close_idle_questions(self) -> None:
        """Back out of an entry or a dialog, unless that would lose something that the user has done."""
        if self.entry.is_untouched:
            self.entry.action_cancel()
        if isinstance(dialog := self._screen.app.screen, Dialog) and not dialog.holds_work:
            dialog.answer(None)

    async def compute(
        self, title: str, work: Callable[[Progress], T], can_stop: bool = True, is_stale: Callable[[], bool] = bool
    ) -> T:
        """Do long work on a thread, while the keys stay alive. It stops as soon as it `is_stale`."""
        if other := self.status.job:
            raise InputError(f"{other.title} is not done yet. Wait for it{', or press esc' if other.can_stop else ''}.")
        job = self.status.job = Job(title, can_stop)

        def check() -> None:
            if job.is_cancelled:
                raise AbandonedError
            if is_stale():
                raise InputError(f"{title} was stopped by a change meanwhile. Try again.")

        def progress(share: float) -> None:
            if can_stop and worker.is_cancelled:
                raise AbandonedError
            check()
            job.share = max(job.share, share)

        is_shown = False

        def tick() -> None:
            """Once the job is on screen only its gauge changes, and drawing more would take time from a class."""
            nonlocal is_shown
            if is_shown:
                self.status.redraw()
            else:
                is_shown = not job.is_unnoticed
                self.redraw()

        worker, ticks = get_current_worker(), self._screen.set_interval(0.1, tick)
        try:
            result = await asyncio.to_thread(work, progress)
        finally:
            ticks.stop()
            if self.status.job is job:
                self.status.job = None
        # An entry or a choice is about the state on screen, so a result waits until it is made.
        await self._free()
        check()
        return result

    def cancel(self) -> None:
        if (job := self.status.job) and job.can_stop:
            job.is_cancelled, self.status.job = True, None
            self.say("Cancelled. Nothing has changed.")

    def wake(self) -> None:
        """Let the tasks that wait for a free screen look again."""
        self._turn.set()

    async def _free(self) -> None:
        while self.entry.prompt or self._screen.app.screen is not self._screen:
            self._turn.clear()
            await self._turn.wait()
