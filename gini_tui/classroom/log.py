"""The teacher's log."""

import os
import queue
import threading
from contextlib import suppress

from gini_tui.draw.text import shown


class Log:
    """Printed by a thread of its own, as a teacher's terminal that stalls must not stall the class."""

    def __init__(self) -> None:
        self._lines: queue.Queue[str | None] = queue.Queue(10_000)
        self._thread = threading.Thread(target=self._print, daemon=True)
        self._thread.start()

    def __call__(self, text: str | None) -> None:
        with suppress(queue.Full):
            self._lines.put_nowait(text)

    def close(self) -> None:
        self(None)
        self._thread.join(1)

    def _print(self) -> None:
        while (text := self._lines.get()) is not None:
            with suppress(OSError):
                os.write(1, f"{shown(text)}\n".encode())
