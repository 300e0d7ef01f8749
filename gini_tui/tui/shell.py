"""A command line that the user's own shell takes."""

import re
import shlex
import sys
from collections.abc import Sequence


def command_line(words: Sequence[str], platform: str = sys.platform) -> str:
    """The gini-tui command with these arguments."""
    return " ".join(map(_for_cmd if platform == "win32" else shlex.quote, ["gini-tui", *words]))


def _for_cmd(word: str) -> str:
    """cmd.exe takes only double quotes, and expands %NAME% even inside them."""
    if re.fullmatch(r"[\w@+=:,./\\-]+", word):
        return word
    # Backslashes before a quote are doubled, and so is a quote, which keeps cmd.exe inside its own.
    parts = ('"' + '""'.join(map(_before_quote, part.split('"'))) + '"' for part in word.split("%"))
    return "^%".join(parts)


def _before_quote(text: str) -> str:
    return text + text[len(text.rstrip("\\")) :]
