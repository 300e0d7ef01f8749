"""Driving the app in tests: through Textual's pilot, or for long runs, at the desk itself."""

import time
from contextlib import asynccontextmanager

from textual import events

from gini_tui.data.examples.catalogue import example_named
from gini_tui.data.options import Options
from gini_tui.data.typed.rows import parse_rows
from gini_tui.draw.text import plain
from gini_tui.tui.app import GiniApp
from gini_tui.tui.desk import Desk
from gini_tui.tui.frame import frame
from gini_tui.tui.options import LaunchOptions
from gini_tui.tui.waiting_panel import WaitingPanel


def start(example=None, rows=None, **more):
    if example or rows is not None:
        more["loaded"] = example_named(example).read(Options()) if example else parse_rows(rows, Options())
    return LaunchOptions(**more)


class User:
    def __init__(self, pilot):
        self.pilot, self.app, self.desk = pilot, pilot.app, pilot.app.desk

    @property
    def text(self):
        canvas = self.app.canvas
        return "\n".join(strip.text for strip in canvas.render_lines(canvas.region))

    def line(self, words):
        """The first line of the screen that has these words."""
        assert words in self.text
        return next(text for text in self.text.splitlines() if words in text)

    async def settle(self):
        await self.pilot.pause(0)
        while (self.desk.job or self.app._is_stale) and not self.desk.saver.has_left:
            await self.pilot.pause(0.01)

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.settle()

    async def type(self, text):
        """Type a whole entry, and enter it."""
        await self.press(*("space" if char == " " else char for char in text), "enter")

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    def place_of(self, words):
        return next((text.index(words), y) for y, text in enumerate(self.text.splitlines()) if words in text)

    async def click(self, words):
        await self.pilot.click(offset=self.place_of(words))
        await self.settle()


@asynccontextmanager
async def piloted(size=(80, 24), **how):
    async with GiniApp(start(**how)).run_test(size=size) as pilot:
        user = User(pilot)
        await user.settle()
        yield user


class Sitting:
    """A desk with no Textual around it."""

    def __init__(self, size=(80, 24), **how):
        self.size, self.has_exited, self.copied = size, False, ""
        self.desk = Desk(start(**how), self)
        self.desk.attempt(self.desk.opener.begin)
        self.settle()

    def exit(self):
        self.has_exited = True

    def copy_to_clipboard(self, text):
        self.copied = text

    def wake(self):
        pass

    def settle(self):
        while (job := self.desk.job) and not (job.is_over and (self.desk.dialog or self.desk.prompt)):
            job.thread.join()
            self.desk.tick()
        while isinstance(self.desk.panel(), WaitingPanel):
            time.sleep(0.01)
        self.frame = frame(self.desk, *self.size)

    def press(self, *keys):
        for key in keys:
            self.desk.press(key)
            self.settle()

    def type(self, text):
        self.press(*("space" if char == " " else char for char in text), "enter")

    @property
    def text(self):
        return plain(self.frame.lines)
