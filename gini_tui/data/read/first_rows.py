"""The rules that tell a title, a header, units and data apart. Each has its reason and an example."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from gini_tui.data.read.numerals import looks_numeric
from gini_tui.data.read.row_signs import MOST_ABOVE, FirstRows, is_placeholder

names_label = re.compile(r"class|label|target|outcome|species|category|result|diagnosis|survived", re.I).fullmatch
_is_date_or_number = re.compile(r"[0-9][-0-9/.: T]*").fullmatch


# Where the table starts


def top(first: FirstRows, has_header: bool) -> int:
    """The first row that is not a title or a detail of the export."""
    full = [index for index in range(min(len(first.rows), MOST_ABOVE)) if _fills_the_width(first, index)]
    for above, index in pairwise(full[:8]):
        if _continues_below(first, above, index):
            break
        if has_header and not first.numeric and not first.follows_gap(index) and not _gives_a_detail(first, above):
            break  # Among words alone, the other signs are too weak to overrule a user who says there is a header.
        if _is_remark(first, above, index) and _stands_out_as_header(first, index):
            return index
    return full[0] if full else 0


def first_possible_row(first: FirstRows, top: int) -> int:
    """With no header at `top`, only what is plainly no row of the table is passed over."""
    return next((index for index in range(top) if _may_be_row(first, index)), top)


def _fills_the_width(first: FirstRows, index: int) -> bool:
    """A title fills a cell or two, and a row most of them: "Week 3,,," is not full.

    The first cell counts as filled, as the name over an index is often empty.
    """
    cells = first.cells(index)
    if len(cells) <= first.used[-1] or (len(cells) != first.width and cells[0].startswith("#")):
        return False
    filled = 1 + sum(1 for at in first.used[1:] if cells[at])
    is_detail = cells[0].endswith(":") and not any(cell.endswith(":") for cell in cells[1:])
    return filled >= min(len(first.used), max(3, len(first.used) // 2 + 1)) and not is_detail


def _continues_below(first: FirstRows, index: int, below: int) -> bool:
    """A row like those under it is data, so no header can follow: "sun,no" over "rain,no"."""
    signs = first.signs(index)
    return bool(signs.known or (first.numeric and not signs.words and not first.follows_gap(below)))


def _is_remark(first: FirstRows, index: int, below: int) -> bool:
    """A remark can be as wide as a narrow table, so it needs a sign of its own, such as a gap under it."""
    return (
        first.follows_gap(below)
        or _is_marked(first, index)
        or _is_prose(first, index, below)
        or _gives_a_detail(first, index)
    )


def _is_marked(first: FirstRows, index: int) -> bool:
    """A comment starts with #, and a detail's name ends in a colon: "Exported:,Monday"."""
    cell, *others = first.cells(index)
    return cell.startswith("#") or (cell.endswith(":") and not any(other.endswith(":") for other in others))


def _is_prose(first: FirstRows, index: int, below: int) -> bool:
    """A sentence has spaces between its words and after its commas: "Weather data, week 3" over "outlook,play".

    Spaces inside a name alone are no sign: "home town,pet" is a header.
    """
    return " " in first.cells(index)[0] and ", " in first.text(index) and " " not in first.text(below)


def _gives_a_detail(first: FirstRows, index: int) -> bool:
    """A name and then a date or a number is a detail: "Exported,2024-01-01". Numbers that count up are names."""
    return any(map(_is_date_or_number, first.cells(index)[1:])) and not _counting(first.cells(index))


def _stands_out_as_header(first: FirstRows, index: int) -> bool:
    """To put aside the row above it, a header must be plain: distinct words, none of them met again below."""
    cells, signs = first.cells(index), first.signs(index)
    names = [cell for cell in cells if cell]
    if signs.known or len(set(names)) < len(names) or not all(cells[at] for at in first.used[1:]):
        return False
    if any(_is_date_or_number(name) or is_placeholder(name) or name[0] in "([" for name in names):
        return False
    if first.numeric:
        return signs.words == len(first.numeric)
    is_after_gap = first.follows_gap(index) and not first.follows_gap(len(first.rows) - 1)
    is_over_data = index + 1 < len(first.rows) and first.signs(index + 1).known > 0
    return signs.novel > 0 or _is_marked(first, index - 1) or is_after_gap or is_over_data


def _may_be_row(first: FirstRows, index: int) -> bool:
    """A short or half-empty row is kept or reported: "red,,,apple", or a header that lacks a name."""
    cells, signs = first.cells(index), first.signs(index)
    filled = sum(map(bool, cells))
    if _is_marked(first, index):
        return False
    is_like_data = (signs.numbers or signs.known) and not signs.words
    is_sparse = len(cells) == first.width and (filled > 1 or not cells[0]) and not signs.words
    is_short_header = filled > 1 and 2 * filled > first.width and " " not in "".join(cells)
    return bool(is_like_data) or is_sparse or is_short_header


# Whether the first row is a header


def is_header(first: FirstRows, index: int) -> bool | None:
    """None if the row reads as well either way."""
    if not first.numeric:
        return _is_unlike_the_texts_below(first, index)
    if _has_words_over_numbers(first, index):
        return True
    if first.signs(index).known:
        return False
    return _names_a_label(first, index) or _mixes_words_and_numbers(first, index) or _numbers_its_columns(first, index)


def _is_unlike_the_texts_below(first: FirstRows, index: int) -> bool:
    """In a table of words, values come again and names do not: "outlook,play" over "sun,no" and "rain,no"."""
    _, _, texts, known, novel = first.signs(index)
    return 2 * known < len(texts) or 2 * novel >= known > 0 or bool(texts and names_label(texts[-1]))


def _has_words_over_numbers(first: FirstRows, index: int) -> bool:
    """Only words where the columns hold numbers: "size,mass" over "1.5,20"."""
    signs = first.signs(index)
    return bool(signs.words and not signs.numbers)


def _names_a_label(first: FirstRows, index: int) -> bool:
    """No class is called "class", so the numbers beside it are names: "2019,2020,class"."""
    return any(map(names_label, first.signs(index).texts))


def _mixes_words_and_numbers(first: FirstRows, index: int) -> bool:
    """A word over numbers is a name and no stray, if the row's own numbers read as names: "pupil,10,20,30,mark"."""
    signs = first.signs(index)
    if not signs.words or not all(map(str.isdecimal, signs.numbers)):
        return False
    is_rising = all(float(low) < float(high) for low, high in pairwise(signs.numbers))
    return signs.words >= len(signs.numbers) or signs.novel > 0 or is_rising


def _numbers_its_columns(first: FirstRows, index: int) -> bool | None:
    """Years in a row are names. So are "0,1,2" and "1,2,3,fate", if the data under them look otherwise."""
    cells, signs = first.cells(index), first.signs(index)
    numbers = _counting(cells)
    if len(numbers) < max(2, len(signs.numbers)):
        return False
    if 1800 < numbers[0] < 2200:
        return True
    if numbers[0] > 1:
        return False
    has_new_class = signs.novel > 0 or first.is_novel(index, len(cells) - 1)
    words = [text for text in signs.texts if not text.isdecimal() and text.casefold() not in ("y", "group")]
    if first.has_fractions or not cells[0] or len(numbers) > len(signs.numbers):
        return has_new_class or not words or (len(numbers) > 2 and None)
    if has_new_class and len(numbers) > 2:
        return True
    # Whole numbers under "1,2,3,4" could follow a header or a first row.
    return None if has_new_class or len(numbers) > 3 else False


def _counting(cells: Sequence[str]) -> list[int]:
    """The row's whole numbers, if there are several and they count up by one."""
    numbers = [int(cell) for cell in cells if cell.isascii() and cell.isdecimal() and len(cell) < 5]
    return numbers if len(numbers) > 1 and all(low + 1 == high for low, high in pairwise(numbers)) else []


# Headers of another length, and units


def commented_names(first: FirstRows, index: int) -> Sequence[str] | None:
    """NumPy writes its header as a comment, which makes one cell more: "# x y label"."""
    cells = first.cells(index)
    is_comment = len(cells) == first.width + 1 and cells[0] == "#"
    return cells[1:] if is_comment and _are_words(cells) and not is_header(first, index + 1) else None


def omits_row_names(first: FirstRows, index: int) -> bool:
    """R writes no name over its row names, which may be any texts that differ: "x" "y" over "17" 2.5 "A".

    Bare numbers between commas must also rise. Otherwise a name may just have been forgotten.
    """
    cells, names, text = first.cells(index), [row[0] for row in first.usual], first.text(index)
    if not (len(cells) == first.width - 1 > 1 and _are_words(cells) and any(row[-1] for row in first.usual)):
        return False
    if len(set(names)) < len(names):
        return False
    if text.startswith('"') and text.count('"') == 2 * len(cells):
        return True
    if len(names) < 3 or (is_header(first, index + 1) and not first.signs(index + 1).known):
        return False
    if 0 not in first.numeric or not re.search(r"[,;\t|]", text):
        return True
    return all(map(str.isdecimal, names)) and ("," not in text or names == sorted(names, key=float))


def holds_units(first: FirstRows, index: int) -> bool:
    """Under a header, marks where numbers belong and nothing that the data has: "cm,kg,"."""
    signs = first.signs(index)
    return first.has_marks_for_numbers(index) and not signs.numbers and not signs.known and index + 1 < len(first.rows)


def _are_words(cells: Sequence[str]) -> bool:
    return all(cells) and not any(map(looks_numeric, cells))
