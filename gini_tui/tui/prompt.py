"""The entry line. While it is open, letters are text."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from gini_tui.draw.text import Line, clip, crop, dim, fit, line, span, width_of

MAX_TYPED = 1000


@dataclass
class Prompt:
    """`submit` raises InputError to keep the line open. An `offered` text is replaced by the first character typed."""

    label: str
    submit: Callable[[str], object]
    text: str = ""
    hint: str = ""
    offered: bool = False
    stays: bool = False
    changed: Callable[[str], object] | None = None
    complete: Callable[[str], str] | None = None
    arrows_submit: bool = False

    def __post_init__(self) -> None:
        self.at = len(self.text)

    def set(self, text: str, at: int | None = None) -> None:
        self.text, self.offered = text[:MAX_TYPED], False
        self.at = len(self.text) if at is None else min(at, len(self.text))
        if self.changed:
            self.changed(self.text)

    def insert(self, text: str) -> None:
        before, after = ("", "") if self.offered else (self.text[: self.at], self.text[self.at :])
        self.set(before + text + after, len(before + text))

    def press(self, key: str) -> None:
        text, at = self.text, self.at
        moves = {"left": max(at - 1, 0), "right": at + 1, "home": 0, "ctrl+a": 0, "end": len(text), "ctrl+e": len(text)}
        if len(key) == 1 or key == "space":
            self.insert(" " if key == "space" else key)
        elif key in moves:
            self.set(text, moves[key])
        elif key == "backspace":
            self.set(text[: max(at - 1, 0)] + text[at:], max(at - 1, 0))
        elif key == "delete":
            self.set(text[:at] + text[at + 1 :], at)
        elif key == "ctrl+u":
            self.set("")
        elif key == "tab":
            self.set(self.complete(text)) if self.complete else self.insert(" ")

    def draw(self, cells: int) -> Line:
        label = line(" ", clip(span(f"{self.label}:", "accent bold"), cells // 2), " ")
        before = line(span(self.text[: self.at], "underline" if self.offered else ""))
        typed = line(before, span(self.text[self.at : self.at + 1] or " ", "reverse"), self.text[self.at + 1 :])
        room = cells - width_of(label)
        start = max(width_of(before) + 2 - room, 0)
        return fit(
            line(label, crop(typed, start, start + room), clip(dim(f"  {self.hint}"), max(room - width_of(typed), 0))),
            cells,
        )
