"""A sheet of their own for each student of a class."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from gini_tui.core.errors import InputError
from gini_tui.core.wording import quoted
from gini_tui.teach.sheet import Sheet, personal_seed, plain_seed

MOST_NAMES = 1000
_HEADERS = ("name", "names", "student", "students")
_DRAWS = 30


def names_in(text: str) -> list[str]:
    """One name to a line, under a header or not."""
    names = [name for each in text.splitlines() if (name := " ".join(each.strip(' ,;\t"\ufeff').split()))]
    names = names[1:] if names and names[0].casefold() in _HEADERS else names
    if not 1 <= len(names) <= MOST_NAMES or max(map(len, names)) > 200:
        raise InputError(f"A list of names has one short name to a line, and from 1 to {MOST_NAMES:,} lines.")
    seeds = list(map(plain_seed, names))
    if len(set(seeds)) < len(seeds):
        twice = next(name for name, seed in zip(names, seeds, strict=True) if seeds.count(seed) > 1)
        raise InputError(f"{quoted(twice)} is in the list twice. Add an initial or a number to tell the two apart.")
    return names


def sheets_for(names: Sequence[str], salt: str, sheet_of: Callable[[str], Sheet]) -> dict[str, Sheet]:
    """A sheet whose answers an earlier student has is drawn again, so adding names at the end changes no sheet."""
    sheets, taken = {}, set()
    for name in names:
        for draw in range(_DRAWS):
            sheet = sheet_of(personal_seed(salt, name, draw))
            if (answers := tuple(each.answer for each in sheet.questions)) not in taken:
                break
        else:
            raise InputError(f"There are too few different sheets for {len(names)} names. Use more questions or rows.")
        taken.add(answers)
        sheets[name] = sheet
    return sheets
