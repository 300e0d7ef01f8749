"""Driving the real app through Textual's pilot, and reading its composited screen."""

import asyncio
from contextlib import asynccontextmanager

from textual import events
from textual.keys import _character_to_key

from gini_tui.data.examples.catalogue import example_named
from gini_tui.data.options import Options
from gini_tui.data.typed.rows import parse_rows
from gini_tui.tui.app import GiniApp
from gini_tui.tui.options import LaunchOptions
from gini_tui.tui.palette import palette_of


def launch_options(example=None, rows=None, **more):
    if example or rows is not None:
        more["loaded"] = example_named(example).read(Options()) if example else parse_rows(rows, Options())
    return LaunchOptions(**more)


def key_event(key):
    char = " " if key == "space" else key if len(key) == 1 else None
    return events.Key(_character_to_key(char) if char else key, char)


class User:
    """Input goes in where the terminal's does. `patient` says whether to wait for long work."""

    def __init__(self, pilot):
        self.pilot, self.app, self.workspace = pilot, pilot.app, pilot.app.workspace
        self.dialogue = self.app.main.dialogue
        self.patient = True

    @property
    def panel(self):
        return self.app.main.panel

    @property
    def has_exited(self):
        return self.app._exit

    @property
    def strips(self):
        update = self.app.screen._compositor.render_update(full=True, screen_stack=self.app._background_screens)
        return [[segment for strip in line for segment in strip] for line in update.strips]

    @property
    def text(self):
        return "\n".join("".join(segment.text for segment in line) for line in self.strips)

    @property
    def words(self):
        """The screen's text with its spacing squeezed."""
        return " ".join(self.text.split())

    def words_in(self, selector):
        """The squeezed text of one widget."""
        x, y, width, height = self.app.screen.query_one(selector).region
        return " ".join(" ".join(text[x : x + width] for text in self.text.splitlines()[y : y + height]).split())

    def is_at(self, tab):
        return self.looks(tab, "tab")

    def line(self, words):
        """The first line of the screen that has these words."""
        assert words in self.text, self.text
        return next(text for text in self.text.splitlines() if words in text)

    def place_of(self, words):
        return self.line(words).index(words), self.text.splitlines().index(self.line(words))

    def style_of(self, words):
        """The style of the first cell of these words."""
        x, y = self.place_of(words)
        return next(segment.style for segment in self.strips[y] if (x := x - len(segment.text)) < 0)

    def looks(self, words, style, ground="card"):
        wanted, got = palette_of(self.app).style(style, ground), self.style_of(words)
        return all(getattr(got, name) == getattr(wanted, name) for name in ("color", "bgcolor", "bold", "reverse"))

    def _is_working(self):
        is_replaying = any(worker.description == "tree" and not worker.is_finished for worker in self.app.workers)
        return self.patient and (self.dialogue.status.job or is_replaying)

    async def settle(self):
        async with asyncio.timeout(60):
            while not self.has_exited:
                await self.app.type_ahead.quiet()
                screen = self.app.screen
                if self._is_working() or not self.app.type_ahead.is_empty or self.app._batch_count:
                    await asyncio.sleep(0.001)
                elif screen._layout_required or screen._dirty_widgets or screen._repaint_required:
                    screen._on_timer_update()
                else:
                    break
        assert not self.app.failure, self.app.failure

    async def send(self, *events_sent):
        for event in events_sent:
            event.set_sender(self.app)
            self.app.post_message(event)
        await self.settle()

    async def press(self, *keys):
        for key in keys:
            await self.send(key_event(key))

    async def type(self, text):
        """Type a whole entry in one burst, as a slow link delivers it, and enter it."""
        await self.send(*map(key_event, [*text, "enter"]))

    async def paste(self, text):
        await self.send(events.Paste(text))

    async def mouse(self, kind, where, button=1):
        x, y = self.place_of(where) if isinstance(where, str) else where
        await self.send(kind(None, x, y, 0, 0, button, False, False, False, screen_x=x, screen_y=y))

    async def click(self, where):
        where = self.place_of(where) if isinstance(where, str) else where
        await self.mouse(events.MouseDown, where)
        await self.mouse(events.MouseUp, where)

    async def drag(self, start, end):
        await self.mouse(events.MouseDown, start)
        await self.mouse(events.MouseMove, end)
        await self.mouse(events.MouseUp, end)

    async def wheel(self, where, step):
        await self.mouse(events.MouseScrollDown if step > 0 else events.MouseScrollUp, where, 0)

    async def resize(self, *size):
        await self.pilot.resize_terminal(*size)
        await self.settle()


@asynccontextmanager
async def piloted(size=(80, 24), **how):
    async with GiniApp(launch_options(**how)).run_test(size=size) as pilot:
        user = User(pilot)
        await user.settle()
        yield user
