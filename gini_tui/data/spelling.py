"""When two texts are the same category, and how text is kept from running as a formula."""

import re
import unicodedata
from collections.abc import Collection, Mapping

from gini_tui.core.numbers import is_number

BLANKS = " \t\n\r\v\f\xa0\u2000\u2002\u2003\u2007\u2009\u200b\u202f\u3000\ufeff"
GUARDED = r"^'('*[=+@-])"
_SHORT_ANSWERS = ("y", "n", "t", "f", "m", "no", "ja", "si", "sí", "ok")
_is_formula = re.compile(r"'*[=+@-]").match


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", text.strip(BLANKS))


def guarded(text: str) -> str:
    """A cell that a spreadsheet shows as text. The reader takes the apostrophe off again."""
    return f"'{text}" if _is_formula(text) and not is_number(text) else text


def unguarded(cell: str) -> str:
    """A cell of a file, tidied, and without such an apostrophe."""
    return re.sub(GUARDED, r"\1", text) if (text := tidy(cell)).startswith("'") else text


def spelling_key(text: str) -> str:
    """What is left of a text without its letter case, the width of its letters and a final point."""
    return unicodedata.normalize("NFKC", text).casefold().removesuffix(".")


def merged_spellings(counts: Mapping[str, int], always: bool = False) -> dict[str, str]:
    """For each spelling that differs from a commoner one only in that way, that commoner one.

    Unless `always`, nothing is merged where case carries meaning: where a single value would be left,
    or where the spellings are codes that no slip of the shift key gives.
    """
    commonest: dict[str, str] = {}
    for text in sorted(counts, key=lambda text: (-counts[text], text.isupper() and len(text) > 1)):
        commonest.setdefault(spelling_key(text), text)
    merged = {text: common for text in counts if (common := commonest[spelling_key(text)]) != text}
    has_meaning = len(commonest) == 1 or any(map(_is_cased_code, [*merged, *merged.values()]))
    return {} if has_meaning and not always else merged


def _is_cased_code(text: str) -> bool:
    """A genotype of doubled letters, as AA, A/a and AaBb are, or a short code with a late capital: mW, XaXa."""
    letters = text.replace("/", "").replace(" ", "")
    folded, has_late_capital = letters.casefold(), not (text.islower() or text.isupper() or text.istitle())
    is_doubled = letters.isalpha() and folded[::2] == folded[1::2]
    return is_doubled or (has_late_capital and (len(text) == 2 or folded == 2 * folded[: len(folded) // 2]))


def doubtful_code(counts: Mapping[str, int], merged: Mapping[str, str]) -> str:
    """A code of a letter or two that comes too often to be a slip for the one that it would be merged with."""
    short = (text for text in merged if len(text) <= 2 and text.casefold() not in _SHORT_ANSWERS)
    return next((text for text in short if counts[text] > 1 and 2 * counts[text] >= counts[merged[text]]), "")


def known_spelling(text: str, known: Collection[str]) -> str:
    """The spelling already in use for a newly typed text, unless letter case carries meaning in it."""
    twins = [each for each in known if spelling_key(each) == spelling_key(text)]
    return text if len(twins) != 1 or _is_cased_code(text) or _is_cased_code(twins[0]) else twins[0]
