"""The one kind of error that is the user's to mend, and the wording that messages share."""

import re
from collections.abc import Sequence
from typing import Any

# Control characters, line breaks, changes of writing direction, and bytes that were not text.
_OBEYED = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]").sub


class InputError(ValueError):
    """Bad input. The message gives the cause, the place and the way out."""


class AmbiguousError(InputError):
    """Input that can be read in several ways. Each way, in words, has the reading options that take it."""

    def __init__(self, question: str, advice: str, ways: dict[str, dict[str, Any]]) -> None:
        super().__init__(f"{question} {advice}")
        self.question, self.ways = question, ways


def quoted(text: str, most: int = 40) -> str:
    """A user's text as a message cites it: in quotes, and not too long to read."""
    return f'"{text}"' if len(text) <= most else f'"{text[:most]}..."'


def counted(count: int, noun: str, plural: str = "") -> str:
    """A number with its noun: 1 row, 2 rows."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Sequence[str], most: int = 6, word: str = "and") -> str:
    """Items as a sentence lists them, cut short if there are many."""
    if len(items) > most:
        return f"{', '.join(items[: most - 1])} {word} {len(items) - most + 1:,} more"
    return f"{', '.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else "".join(items)


def visible(text: str) -> str:
    """Text with each character that a terminal would obey spelled out instead."""
    return text if text.isprintable() else _OBEYED(lambda found: ascii(found[0])[1:-1], text)
