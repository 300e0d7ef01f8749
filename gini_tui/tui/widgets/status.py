"""The line above the keys: a message, and work in progress."""

from __future__ import annotations

import time
from dataclasses import dataclass, field

from gini_tui.draw.figures import bar
from gini_tui.draw.text import Line, bold, clip, line, paragraphs, span
from gini_tui.tui.widgets.picture import Picture

_UNNOTICED = 0.05
"""Work that is done within this many seconds shows no progress."""


@dataclass
class Job:
    """Long work on a thread, and how far it has come."""

    title: str
    can_stop: bool
    share: float = 0.0
    is_cancelled: bool = False
    began: float = field(default_factory=time.monotonic)

    @property
    def is_unnoticed(self) -> bool:
        return time.monotonic() < self.began + _UNNOTICED


class Status(Picture):
    """A line that grows upwards, over the panels, for a long message. A message lasts until the next key,
    and a `notice` until it is taken away.
    """

    def __init__(self) -> None:
        super().__init__(self._draw_status, fits=True, ground="ground")
        self.message, self.is_error = "", False
        self.remark: Line = []
        self.notice = ""
        self.job: Job | None = None
        self.is_over_entry = False

    def say(self, message: str, is_error: bool = False) -> None:
        self.message, self.is_error = message, is_error

    def _draw_status(self, width: int, height: int) -> list[Line]:
        texts = [span(f"! {text}", "error") if self.is_error else span(text) for text in self.message.splitlines()]
        texts += [span(self.notice, "accent")] if self.notice else []
        lines = [line(" ", spans) for spans in paragraphs(texts, width - 2, 2)[: self.app.size.height // 2]]
        if self.job and not self.job.is_unnoticed:
            title = clip(bold(self.job.title), width - 34)
            lines.append(line(" ", title, " ", bar(self.job.share, 24), f" {self.job.share:.0%}"))
        return lines if lines or self.is_over_entry else [line(" ", self.remark)]
