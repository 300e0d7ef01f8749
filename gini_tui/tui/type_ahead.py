"""Input that arrives in a burst, handed on one event at a time."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any

from textual import events
from textual.app import App

_QUIET_TURNS = 8
"""A chain of messages, mounts and workers never rests for this many turns of the event loop."""


class TypeAhead:
    """A queue of input events.

    Textual sends a key to the widget that has the focus when it arrives. Over a slow link, `a60 N` arrives at once,
    before `a` has opened the entry line. So each event waits here until the one before it has had all its effects.
    """

    def __init__(self, app: App[Any], is_nearly_done: Callable[[], bool]) -> None:
        self._app, self._is_nearly_done = app, is_nearly_done
        self._waiting: deque[events.Event] = deque()
        self._feeder: asyncio.Task[None] | None = None
        self._admitted: events.Event | None = None

    @property
    def is_empty(self) -> bool:
        return not self._waiting

    def admits(self, event: events.Event) -> bool:
        """Whether it is this event's turn. If not, it is posted to the app again when it is."""
        if event is self._admitted:
            return True
        if isinstance(event, events.MouseMove) and self._waiting and isinstance(self._waiting[-1], events.MouseMove):
            self._waiting.pop()
        self._waiting.append(event)
        if not self._feeder or self._feeder.done():
            self._feeder = asyncio.create_task(self._feed())
        return False

    async def quiet(self) -> None:
        """Wait until no widget has a message left, nor any work that is about to end."""
        pumps: list[Any] = [self._app]
        pumps += [each for screen in self._app.screen_stack for each in screen.walk_children(with_self=True)]
        turns = 0
        while turns < _QUIET_TURNS and self._app.is_running:
            is_nearly_done = self._is_nearly_done()
            await asyncio.sleep(0.001 if is_nearly_done else 0)
            is_busy = any(pump.message_queue_size and pump.is_running for pump in [*pumps, self._app.screen])
            turns = 0 if is_nearly_done or is_busy else turns + 1

    async def _feed(self) -> None:
        while self._waiting:
            await self.quiet()
            self._admitted = self._waiting.popleft()
            self._app.post_message(self._admitted)
