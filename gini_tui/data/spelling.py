"""When two texts are the same category, and how text is kept from running as a formula."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from gini_tui.core.numbers import is_number

BLANKS = " \t\n\r\v\f\xa0\u2000\u2002\u2003\u2007\u2009\u200b\u202f\u3000\ufeff"
GUARDED = r"^'('*[=+@-])"
_is_formula = re.compile(r"'*[=+@-]").match


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", text.strip(BLANKS))


def guarded(text: str) -> str:
    """A cell that a spreadsheet shows as text. The reader takes the apostrophe off again."""
    return f"'{text}" if _is_formula(text) and not is_number(text) else text


def unguarded(cell: str) -> str:
    """A cell of a file, tidied, and without such an apostrophe."""
    return re.sub(GUARDED, r"\1", text) if (text := tidy(cell)).startswith("'") else text


def merged_spellings(counts: Mapping[str, int]) -> dict[str, str]:
    """For each spelling that differs from a commoner one only in letter case, that commoner one.

    Nothing is merged if a single value would be left, as of the genotypes AA, Aa and aa.
    """
    commonest: dict[str, str] = {}
    for text in sorted(counts, key=lambda text: (-counts[text], text.isupper() and len(text) > 1)):
        commonest.setdefault(text.casefold(), text)
    if len(commonest) == 1:
        return {}
    return {text: common for text in counts if (common := commonest[text.casefold()]) != text}


def known_spelling(text: str, known: Iterable[str]) -> str:
    """The spelling already in use for a newly typed text, by the same rule."""
    counts = dict.fromkeys(known, 1)
    return text if text in counts else merged_spellings(counts | {text: 0}).get(text, text)
