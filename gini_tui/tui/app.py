"""The Textual app: it puts input in order, explains bad input, and holds the main screen."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.screen import Screen

from gini_tui.core.errors import InputError
from gini_tui.core.limits import MAX_BYTES
from gini_tui.draw.themes import THEMES
from gini_tui.tui.options import GUEST_PASTE_BYTES, LaunchOptions
from gini_tui.tui.palette import colours_of, textual_theme
from gini_tui.tui.screens.main import MainScreen
from gini_tui.tui.screens.too_small import SMALLEST, TooSmall
from gini_tui.tui.tasks.dialogue import NO_MEMORY
from gini_tui.tui.tasks.saving import QuitMenu
from gini_tui.tui.terminal.base_app import TerminalApp
from gini_tui.tui.type_ahead import TypeAhead
from gini_tui.tui.workspace import Workspace


class GiniApp(TerminalApp):
    """The explorer. In a class, its `main_screen` has more to it."""

    CSS_PATH = "app.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "interrupt", priority=True)]

    def __init__(self, options: LaunchOptions, main_screen: Callable[[Workspace], MainScreen] = MainScreen) -> None:
        super().__init__(GUEST_PASTE_BYTES if options.guest else MAX_BYTES)
        if colours_of(self) == 256:
            for name in THEMES:
                self.register_theme(textual_theme(name))
            self.theme = options.theme
        self.workspace, self._main_screen = Workspace(options), main_screen
        self.type_ahead = TypeAhead(self, self._is_job_unnoticed)

    def get_default_screen(self) -> Screen[Any]:
        self.main = self._main_screen(self.workspace)
        return self.main

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.InputEvent | events.Paste) or event.is_forwarded:
            await super().on_event(event)
        elif self.type_ahead.admits(event) and not self._is_beside_the_entry(event):
            if isinstance(event, events.Key | events.Paste | events.MouseDown):
                self.main.take_up_input()
            if not isinstance(event, events.Paste):
                await super().on_event(event)
            elif not isinstance(self.screen, TooSmall):
                with self._explained():
                    self.main.paste(event.text)

    async def run_action(self, *given: Any, **named: Any) -> bool:
        with self._explained():
            return await super().run_action(*given, **named)
        return True

    def on_resize(self, event: events.Resize) -> None:
        is_too_small = event.size.width < SMALLEST[0] or event.size.height < SMALLEST[1]
        if is_too_small and not isinstance(self.screen, TooSmall):
            self.push_screen(TooSmall())
        elif not is_too_small and isinstance(self.screen, TooSmall):
            self.pop_screen()

    def on_paste_refused(self) -> None:
        with self._explained():
            raise InputError(
                f"That paste is over {self.paste_limit // 2**20} MB, which is the limit. Nothing has changed."
            )

    def action_interrupt(self) -> None:
        """Copy the selected text, or with none, quit."""
        screen = self.screen
        if text := screen.get_selected_text() or self.main.dialogue.entry.selected_text:
            self.copy_to_clipboard(text)
            screen.clear_selection()
            self.main.dialogue.entry.input.action_end()
            self.main.dialogue.say("Copied the selected text.")
        elif isinstance(screen, TooSmall) and self.main.quit_warning() and not screen.warning:
            screen.warn(self.main.quit_warning())
        elif isinstance(screen, QuitMenu | TooSmall):
            self.workspace.has_left = not self.workspace.at_risk()
            self.exit()
        else:
            self.main.action_quit()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """Bad input is explained in place, and changes nothing."""
        try:
            yield
        except InputError as error:
            self.main.dialogue.say(str(error), is_error=True)
        except MemoryError:
            self.main.dialogue.say(NO_MEMORY, is_error=True)
        finally:
            self.main.dialogue.redraw()

    def _is_job_unnoticed(self) -> bool:
        job = self.main.dialogue.status.job
        return bool(job and job.is_unnoticed)

    def _is_beside_the_entry(self, event: events.Event) -> bool:
        """While the entry line is open, the mouse works only there and on the keys under it."""
        is_open = self.main.dialogue.entry.prompt and not self.mouse_captured
        return bool(is_open) and isinstance(event, events.MouseEvent) and event.screen_y < self.size.height - 2
