"""What each column of cells is: numbers, categories, or something to set aside."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, field, replace

import numpy as np

from gini_tui.core.cells import Cells, CodedCells
from gini_tui.core.classes import sorted_names
from gini_tui.core.column import Column, numeric_column, too_many_categories
from gini_tui.core.errors import InputError, counted, listed, quoted
from gini_tui.core.limits import MAX_CATEGORIES, MAX_DIGITS
from gini_tui.core.measures import Array
from gini_tui.core.numbers import exact, is_number
from gini_tui.core.ranks import MISSING
from gini_tui.data.numerals import PATTERNS, Numerals, doubtful_floats, looks_numeric
from gini_tui.data.options import Options
from gini_tui.data.spelling import GUARDED, merged_spellings, tidy, unguarded
from gini_tui.data.texts import ListTexts, Texts

_MONTH = "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[.]?"
_DAY = "[0-3]?[0-9]"
_DATE = (
    f"(?:[0-9]{{4}}[-/.][01]?[0-9][-/.]{_DAY}|{_DAY}[-/.]{_DAY}[-/.](?:[0-9]{{2}}){{1,2}}"
    f"|{_DAY}[-. ]+{_MONTH}[-, ]+[0-9]{{2,4}}|{_MONTH} {_DAY},? [0-9]{{4}})(?:[T, ]+[0-9]{{1,2}}:[0-9]{{2}}.*)?"
)
EMPTY = "it is empty"
_FEW = 8
_INFINITY = "[+-]?(?i:inf|infinity|∞)"
_names_identifier = re.compile(
    r"(?i:(?:^|.*[\W_])(?:id|uuid|guid)|id[\W_].*)|.*[a-z]I[dD]|(?i:(?:passenger|customer|user|patient|student|row)id)"
).fullmatch
_names_counter = re.compile(
    r"unnamed:? ?\d+|index|idx|#|key|tid|rid|row[ ._]?(?:names?|num(?:ber)?)?"
    r"|(?:(?:s|sl|sr|serial|case|record)[. _]*)?n[or]\.?",
    re.I,
).fullmatch

_ends_as_counter = re.compile(r".+(?:[ ._](?i:no|nr|num|number|code)|Number|No)\.?").fullmatch


@dataclass
class Typist:
    """Types the columns of one table, and keeps the notes on what it did."""

    options: Options
    lines: Array
    separator: str = ""
    notes: list[str] = field(default_factory=list)

    def survey(self, name: str, texts: Texts) -> Column | Numerals:
        """A column, unless its numbers need the rest of the file to say which decimal mark they use."""
        sample = self._sample(texts)
        if sample and not any(map(looks_numeric, sample)):
            return self._words(name, texts, sample)
        values, present, is_plain = self._parsed(plain := texts)
        if not is_plain:
            values, present, is_plain = self._parsed(plain := _cleaned(texts))
        if not present.any():
            return replace(numeric_column(name, plain, np.full(len(texts), np.nan)), aside=EMPTY * bool(len(texts)))
        if is_plain and not self._may_group_by_points(plain, sample):
            return self._numbers(name, plain, values, present)
        numerals = Numerals.of(plain, present)
        return self._words(name, texts, sample) if self._is_text(name, numerals) else numerals

    def settle(self, name: str, numerals: Numerals, file_mark: str) -> Column:
        texts, present = numerals.written, numerals.present
        mark = self.options.decimal or numerals.mark or file_mark
        mark = mark or numerals.mark_when_unsure(name, self.lines, self.separator == ";")
        strays = present & ~(numerals.point if mark == "point" else numerals.comma)
        if strays.any():
            row, more = int(strays.argmax()), int(strays.sum()) - 1
            why = f"it holds numbers, but line {self.lines[row]} has {quoted(texts[row])}"
            return _set_aside(name, texts, why + f" ({counted(more, 'more such cell')})" * bool(more))
        plain = numerals.plain(mark)
        if mark == "comma" or numerals.texts.matching(".*[0-9],[0-9].*").any():
            self._note(
                f"Numbers have {'decimal commas' if mark == 'comma' else 'commas between thousands'} (--decimal)."
            )
        if numerals.unit:
            self._note(f"Read {quoted(name)} without its {numerals.unit} sign.")
        return self._numbers(name, plain, plain.floats(), present)

    def categories(self, name: str, texts: Texts, is_guarded: bool = False) -> Column:
        codes, spelled = texts.coded()
        if len(spelled) > MAX_CATEGORIES:
            raise too_many_categories(name)
        tidied = [unguarded(text) if is_guarded else tidy(text) for text in spelled]
        counts: Counter[str] = Counter()
        for text, count in zip(tidied, np.bincount(codes, minlength=len(tidied)).tolist(), strict=True):
            if not self.options.is_missing(text):
                counts[text] += count
        merged = {} if self.options.keep_case else merged_spellings(counts)
        if merged:
            pairs = [f"{quoted(rare)} with {quoted(common)}" for rare, common in merged.items()]
            self._note(f"In {quoted(name)}, merged {listed(pairs, 4)} (--keep-case).")
        tidied = [merged.get(text, text) for text in tidied]
        names = tuple(sorted_names(counts.keys() - merged.keys()))
        rank_of = {text: rank for rank, text in enumerate(names)}
        ranks = np.array([rank_of.get(text, MISSING) for text in tidied], np.int32).take(codes)
        return Column(name, CodedCells(codes, tidied), ranks, len(names), names)

    def _sample(self, texts: Texts) -> list[str]:
        """Some cells from all down the column that are not missing."""
        for size in 40, 1000:
            cells = map(unguarded, texts.take(np.arange(0, len(texts), len(texts) // size | 1)))
            sample = [cell for cell in cells if not self.options.is_missing(cell)]
            if len(sample) > 10 and any(map(looks_numeric, sample)):
                break
        return sample

    def _parsed(self, texts: Texts) -> tuple[Array, Array, bool]:
        """The cells as floats, which are not missing, and whether all of those are plain numbers."""
        values = texts.floats()
        present = is_finite = np.isfinite(values)
        if not is_finite.all() or any(map(is_number, self.options.missing)):
            present = self._present(texts)
        return values, present, bool((is_finite | ~present).all())

    def _present(self, texts: Texts) -> Array:
        present: Array = ~texts.among({"", *self.options.missing})
        return present

    def _is_text(self, name: str, numerals: Numerals) -> bool:
        """Whether a column that mixes numbers and words is text, and not numbers with strays."""
        texts, is_word = numerals.written, numerals.present & ~numerals.point & ~numerals.comma
        if not is_word.any() or texts.only(is_word).matching(_INFINITY).all():
            return False
        numbers, words = texts.only(numerals.present & ~is_word), texts.only(is_word)
        if numbers.distinct() > _FEW:
            return len(words) > len(numbers) and words.distinct() > _FEW
        # A few values that each come often, as in 2, 4, more, are categories.
        if len(words) > len(numbers) or (len(words) >= 5 * words.distinct() and 10 * len(words) >= len(numbers)):
            self._note(f"Read {quoted(name)} as categories: it has words such as {quoted(words[0])} among its numbers.")
            return True
        return False

    def _may_group_by_points(self, texts: Texts, sample: list[str]) -> bool:
        """Whether plain-looking cells such as 1.234 could be thousands in a file with decimal commas."""
        mark = self.options.decimal or ("point" if self.separator == "," else "")
        if mark == "point" or not self.separator or not all(re.fullmatch(PATTERNS["comma"], text) for text in sample):
            return False
        return bool(texts.matching(".*[.].*").any())

    def _numbers(self, name: str, texts: Texts, values: Array, present: Array) -> Column:
        if not present.all():
            values[~present] = np.nan
        doubtful = doubtful_floats(texts, values) & present
        if doubtful.any():
            suspects = texts.only(doubtful)
            extreme = (suspects.lengths() > MAX_DIGITS) | suspects.matching(".*[eE][+-]?[0-9]{3,}")
            for row in np.flatnonzero(doubtful)[extreme].tolist():
                try:
                    exact(texts[row])
                except InputError as error:
                    raise InputError(f"On line {self.lines[row]} of {quoted(name)}, {error}") from error
        return numeric_column(name, texts, values, doubtful)

    def _words(self, name: str, texts: Texts, sample: list[str]) -> Column:
        why = "it holds dates" if ListTexts(sample[:200]).matching(_DATE).sum() > 0.8 * len(sample[:200]) else ""
        if not why and (len(set(sample)) > 20 or 2 * len(set(sample)) > len(sample)):
            trimmed = texts.trimmed()
            filled = trimmed.only(self._present(trimmed))
            if (distinct := filled.distinct()) > max(20, len(filled) / 2):
                why = f"it is an identifier: {distinct:,} different texts in {len(filled):,} cells"
        try:
            if not why:
                return self.categories(name, texts, is_guarded=True)
        except InputError:
            why = f"it has over {MAX_CATEGORIES:,} categories"
        return _set_aside(name, _cleaned(texts), why)

    def _note(self, note: str) -> None:
        if note not in self.notes:
            self.notes.append(note)


def judged_by_name(column: Column) -> Column:
    """The column, set aside if its name shows that it only tells the rows apart, or holds remarks."""
    header = column.name
    if column.aside:
        return column
    if _names_identifier(header) and column.distinct >= min(3, len(column.ranks)):
        return replace(column, aside="its name says that it is an identifier")
    if header.startswith("unnamed ") and 2 * np.count_nonzero(column.ranks == MISSING) > len(column.ranks):
        return replace(column, aside=f"{EMPTY} but for a few cells, and has no name")
    is_unique = column.distinct == len(column.ranks) > 1
    is_counter = _names_counter(header) or (_ends_as_counter(header) and column.distinct > 20)
    if is_unique and is_counter and (not column.is_numeric or column.is_whole):
        return replace(column, aside="it is an index: it only numbers the rows")
    return column


def chosen(column: Column, options: Options) -> Column:
    """A set-aside column put to use after all. One that is not all numbers becomes categories."""
    if not column.aside:
        return column
    if not column.is_ranked:
        texts = ListTexts(column.cells.take(np.arange(len(column.cells))))
        column = Typist(options, np.empty(0)).categories(column.name, texts)
    return replace(column, aside="")


def _cleaned(texts: Texts) -> Texts:
    return texts.trimmed().replaced(GUARDED, r"\1")


def _set_aside(name: str, cells: Cells, why: str) -> Column:
    return Column(name, cells, np.empty(0, np.int32), 0, (), why)
