"""The entry line. While it is open, letters are text."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Input, Label

from gini_tui.core.errors import InputError
from gini_tui.core.wording import visible
from gini_tui.draw.text import short, shown
from gini_tui.tui.widgets.key_bar import Footer
from gini_tui.tui.widgets.status import Status

MAX_TYPED = 1000


class AbandonedError(Exception):
    """The end of a task that the user has backed out of."""


@dataclass(frozen=True)
class Prompt:
    """What an entry line asks for. An `offered` text is selected, so that typing replaces it.

    One that `stays` takes entry after entry. `pasted` takes a paste of several lines, and says whether it could,
    unless the prompt `joins_lines` into one entry.
    """

    label: str
    text: str = ""
    hint: str = ""
    offered: bool = False
    stays: bool = False
    arrows_submit: bool = False
    joins_lines: bool = False
    changed: Callable[[str], object] | None = None
    complete: Callable[[str], str] | None = None
    pasted: Callable[[list[str]], bool] | None = None


class Entry(Horizontal):
    """A label, an `Input` and a hint."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "cancel"),
        Binding("tab", "complete"),
        Binding("up", "leave('up')"),
        Binding("down", "leave('down')"),
    ]

    def __init__(self, status: Status, changed: Callable[[], object]) -> None:
        super().__init__()
        self._status, self._changed = status, changed
        self._label, self._hint = Label(id="entry-label"), Label(id="entry-hint")
        self.input = Input(max_length=MAX_TYPED, select_on_focus=False, compact=True)
        self.input.cursor_blink = False
        self.prompt: Prompt | None = None
        self._accept: Callable[[str], Any] = str
        self._answer: asyncio.Future[Any] | None = None

    def compose(self) -> ComposeResult:
        yield from (self._label, self.input, self._hint)

    async def ask(self, prompt: Prompt, accept: Callable[[str], Any]) -> Any:
        """What `accept` makes of the text. It raises InputError to keep the line open."""
        self.prompt, self._accept, self._answer = prompt, accept, asyncio.get_running_loop().create_future()
        self._label.update(Content(short(shown(f"{prompt.label}:"), self.app.size.width // 2)))
        self._hint.update(Content(shown(prompt.hint)))
        self._set(prompt.text)
        if prompt.offered:
            self.input.select_all()
        self.display = self._status.is_over_entry = True
        self.screen.set_focus(self.input)
        self._changed()
        return await self._answer

    def footer(self) -> Footer:
        assert self.prompt
        return {
            "submit": "add" if self.prompt.stays else "ok",
            "complete": "complete" if self.prompt.complete else "",
            "cancel": "done" if self.prompt.stays else "cancel",
        }

    @property
    def is_untouched(self) -> bool:
        """Whether it is open, with nothing in it that the user has typed."""
        return bool(self.prompt and self.input.value in ("", self.prompt.text if self.prompt.offered else ""))

    @property
    def selected_text(self) -> str:
        """What the user has selected, as against a text that was offered."""
        is_offered = self.prompt and self.prompt.offered and self.input.selected_text == self.prompt.text
        return self.input.selected_text if self.prompt and not is_offered else ""

    def paste(self, text: str) -> bool:
        """Whether the paste was for this line."""
        assert self.prompt
        lines = [line for line in text.splitlines() if line.strip()]
        if len(lines) > 1 and not self.prompt.joins_lines:
            return bool(self.prompt.pasted and self.prompt.pasted(lines))
        self.input.replace(visible(" ".join(text.split()))[:MAX_TYPED], *self.input.selection)
        return True

    def on_input_changed(self, event: Input.Changed) -> None:
        if self.prompt and self.prompt.changed:
            self.prompt.changed(event.value)
            self._changed()

    def on_input_submitted(self) -> None:
        self._submit()

    def action_cancel(self) -> None:
        if self._answer and not self._answer.done():
            self._answer.set_exception(AbandonedError())
        self._close()

    def action_complete(self) -> None:
        if self.prompt and self.prompt.complete:
            self._set(self.prompt.complete(self.input.value))
        else:
            self.input.insert_text_at_cursor(" ")

    def action_leave(self, key: str) -> None:
        if self.prompt and self.prompt.arrows_submit:
            self._submit()
            if not self.prompt:
                self.app.simulate_key(key)

    def _submit(self) -> None:
        if not self.prompt or not self._answer or not self.input.value.strip():
            self.action_cancel()
            return
        try:
            result = self._accept(self.input.value)
        except InputError as error:
            self._status.say(str(error), is_error=True)
        else:
            if self.prompt.stays:
                self._set("")
            else:
                self._answer.set_result(result)
                self._close()
        self._changed()

    def _set(self, text: str) -> None:
        self.input.value = visible(text)[:MAX_TYPED]
        self.input.action_end()

    def _close(self) -> None:
        self.prompt, self.display, self._status.is_over_entry = None, False, False
        self._changed()
