"""Finding the unit that a column's numbers carry: 125K, 60 kg, 21°C, $5."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from gini_tui.core.unit import NO_UNIT, Unit

SPACE = "[ \xa0\u202f]?"
_BEFORE = r"[A-Z]{0,3}\$|Rs\.?|kr\.?|USD|EUR|GBP|INR|CHF|[^\x00-\xa0]{1,3}"
_AFTER = r"(?:[A-Za-z%$/]|[^\x00-\xa0])(?:/100|[^0-9,;|\t]){0,14}[23]?"
_parts = re.compile(
    rf"[+−-]?+((?:{_BEFORE}){SPACE})?[+−-]?([.,]?[0-9](?:[0-9.,]|[ \xa0\u202f'’][0-9]|[eE][+-]?[0-9])*+)"
    rf"({SPACE}(?:{_AFTER}))?"
).fullmatch
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th", "º", "ª", "e", "er", "ème")
_is_bound = re.compile(r"[≤≥]|(?:or|and|to) .*", re.I).fullmatch
_MISREAD_SIGNS = "ŁĄЈҐЂฃฅ"
"""What £, ¥ and € turn into when Windows-1252 is taken for another code page."""


def unit_of(cells: Sequence[str]) -> Unit:
    """The unit that most of these cells carry."""
    split = [match.groups("") for cell in cells if len(cell) < 200 and (match := _parts(cell))]
    units = Counter(Unit(before, after) for before, _, after in split)
    unit = max(units, key=units.__getitem__, default=NO_UNIT)
    if not unit.name or unit.name.casefold() in _ORDINAL_ENDINGS or _is_bound(unit.before.strip() or unit.name):
        return NO_UNIT
    if all(number.endswith(".") for _, number, _ in split):
        return NO_UNIT  # "1. Klasse" is an ordinal too.
    carries = re.compile(unit_pattern(unit, ".+")).fullmatch
    if 2 * sum(1 for parts in split if carries("".join(parts))) <= len(cells):
        return NO_UNIT
    if _is_code_letter(unit.before.strip(), {number for _, number, _ in split}):
        return NO_UNIT
    return unit._replace(after=unit.after + "s") if Unit(unit.before, unit.after + "s") in units else unit


def _is_code_letter(before: str, numbers: set[str]) -> bool:
    """Letters before a number name a thing, as the Q of Q1 does.

    One that is not ASCII may be a sign that was decoded wrongly, unless the numbers only count 1, 2, 3.
    """
    if before.isascii() or not before[-1].isalpha() or before in _MISREAD_SIGNS:
        return False
    counts = all(number.isdecimal() for number in numbers) and min(map(int, numbers)) <= 1
    return len(before) > 1 or counts


def before_pattern(unit: Unit) -> str:
    return re.escape(unit.before.strip()) + SPACE if unit.before else ""


def after_pattern(unit: Unit) -> str:
    """A word may be singular or plural. Letter case counts only where it tells milli from mega."""
    word = unit.after.strip()
    spelled = re.escape(word)
    if len(word) > 2 and word.isalpha():
        spelled = word.removesuffix("s").removesuffix("e") + "(?:e|s|es|en)?"
    return SPACE + (spelled if word[0] in "mM" and len(word) < 3 else f"(?i:{spelled})") if word else ""


def unit_pattern(unit: Unit, number: str) -> str:
    return f"[+−-]?{before_pattern(unit)}{number}{after_pattern(unit)}"
