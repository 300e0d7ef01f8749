"""Long work on a thread of its own, so that the keys stay alive."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import Any

_UNNOTICED = 0.08
"""Work that is done within this many seconds is waited for, and shows no progress."""


class CancelledError(Exception):
    pass


class Job:
    def __init__(
        self,
        title: str,
        work: Callable[[Callable[[float], None]], Any],
        done: Callable[[Any], object],
        wake: Callable[[], None],
        can_stop: bool,
    ) -> None:
        self.title, self.share, self.is_cancelled, self.is_over = title, 0.0, False, False
        self.can_stop = can_stop
        self._done, self._wake = done, wake
        self._result: Any = None
        self._error: BaseException | None = None
        self.thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self.thread.start()
        self.thread.join(_UNNOTICED)

    def finish(self) -> None:
        """Hand over the result, or raise the work's error, on the app's own thread."""
        if self._error:
            raise self._error
        self._done(self._result)

    def _run(self, work: Callable[[Callable[[float], None]], Any]) -> None:
        try:
            self._result = work(self._progress)
        except BaseException as error:
            self._error = error
        self.is_over = True
        self._wake()

    def _progress(self, share: float) -> None:
        if self.is_cancelled:
            raise CancelledError
        if share > self.share + 0.02:
            self.share = share
            self._wake()
