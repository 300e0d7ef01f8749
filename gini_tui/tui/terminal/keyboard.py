"""A terminal's input as pastes and keys. Nothing that is not understood is ever typed as text."""

from __future__ import annotations

import re

from textual import events

# Private: the table of key sequences and the parser of reports. Neither has a public door.
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual._xterm_parser import XTermParser
from textual.message import Message

_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_LONGEST_SEQUENCE = 200
_sequence = re.compile(
    r"\x1b(?:\[M...|\[\[[A-E]|\[[0-9]+\$|\[[0-?]*+[ -/]*+[@-~]|O[0-9]*+[^0-9\x1b]|[\]P_^][^\x07\x1b]*+(?:\x07|\x1b\\)"
    r"|[^\[O\]P_^\x1b])",
    re.S,
).match
_is_unfinished = re.compile(
    r"\x1b(?:\[M.{0,2}|\[\[|\[[0-?]*+[ -/]*+|O[0-9]*+|[\]P_^][^\x07\x1b]*+\x1b?)?", re.S
).fullmatch
_is_report = re.compile(r"\x1b\[(?:<[0-9]{1,3};[0-9]{1,4};[0-9]{1,4}[mM]|\?2026;[0-9]\$y)").fullmatch
_KEYPAD_PLUS = "\x1bOl"


class PasteRefused(Message):
    """A paste that was over the limit."""


class Keyboard:
    """A parser of input. Textual's own reads a paste a character at a time, and types out sequences that it lacks."""

    def __init__(self, paste_limit: int) -> None:
        self._limit, self._parser = paste_limit, XTermParser(False)
        self._paste: list[str] | None = None
        self._paste_size = 0
        self._held = ""

    @property
    def is_pasting(self) -> bool:
        return self._paste is not None

    def feed(self, text: str) -> list[Message]:
        """The messages that this much input completes. A read may end inside a sequence, whose start is held."""
        messages: list[Message] = []
        text, self._held = self._held + text, ""
        while text:
            text = self._read_paste(text, messages) if self.is_pasting else self._read_key(text, messages)
        return messages

    def flush(self) -> list[Message]:
        """What is held, once no more of it has come: a lone Esc is a key, and a paste is over."""
        held, self._held = self._held, ""
        if self.is_pasting:
            return [self._end_paste()]
        return [events.Key("escape", held)] if held == "\x1b" else []

    def _read_key(self, text: str, messages: list[Message]) -> str:
        if not text.startswith("\x1b"):
            typed, escape, rest = text.partition("\x1b")
            messages += self._parser.feed(typed)
            return escape + rest
        if len(text) < _LONGEST_SEQUENCE and _is_unfinished(text):
            self._held = text
            return ""
        match = _sequence(text)
        if not match:
            # Another Esc broke in. If it came straight after the first, that one was the key.
            before, escape, rest = text[1:].partition("\x1b")
            messages += [] if before else [events.Key("escape", "\x1b")]
            return escape + rest
        sequence = "+" if match[0] == _KEYPAD_PLUS else match[0]
        if sequence == _PASTE_START:
            self._paste, self._paste_size = [], 0
        elif sequence == "+" or sequence in ANSI_SEQUENCES_KEYS or _is_report(sequence):
            messages += self._parser.feed(sequence)
        elif len(sequence) == 2 and sequence[1].isprintable():
            messages.append(events.Key(f"alt+{sequence[1]}", None))
        return text[match.end() :]

    def _read_paste(self, text: str, messages: list[Message]) -> str:
        assert self._paste is not None
        pasted, has_ended, rest = text.partition(_PASTE_END)
        if not has_ended:
            starts = (_PASTE_END[:size] for size in range(len(_PASTE_END) - 1, 0, -1))
            self._held = next(filter(pasted.endswith, starts), "")
            pasted = pasted.removesuffix(self._held)
        self._paste_size += len(pasted.encode())
        if self._paste_size <= self._limit:
            self._paste.append(pasted)
        if has_ended:
            messages.append(self._end_paste())
        return rest

    def _end_paste(self) -> Message:
        parts, self._paste = self._paste or [], None
        return events.Paste("".join(parts)) if self._paste_size <= self._limit else PasteRefused()
