"""The wording that messages share, and users' text made safe to show."""

import re
from collections.abc import Sequence

# Control characters, line breaks, changes of writing direction, and bytes that were not text.
_OBEYED = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]").sub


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


def in_quotes(text: str) -> str:
    """A text in double quotes with its own doubled, as CSV has it."""
    return '"' + text.replace('"', '""') + '"'


def visible(text: str) -> str:
    """Text with each character that a terminal would obey spelled out instead."""
    return text if text.isprintable() else _OBEYED(lambda match: ascii(match[0])[1:-1], text)
