"""What each column of cells is: numbers, categories, or something to set aside."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace

import numpy as np

from gini_tui.core.analysis import Analysis
from gini_tui.core.arrays import Array
from gini_tui.core.classes import sorted_names
from gini_tui.core.errors import AmbiguousError, InputError
from gini_tui.core.limits import MAX_CATEGORIES, MAX_DIGITS
from gini_tui.core.numbers import exact, is_number
from gini_tui.core.table.cells import Cells, CodedCells
from gini_tui.core.table.column import Column, numeric_column, too_many_categories
from gini_tui.core.table.ranks import MISSING
from gini_tui.core.unit import NO_UNIT, Unit
from gini_tui.core.wording import counted, listed, quoted
from gini_tui.data.options import Options
from gini_tui.data.read.declared import UNDECLARED, Declared
from gini_tui.data.read.numerals import (
    Numerals,
    doubtful_floats,
    fits_decimal_commas,
    looks_numeric,
    needs_decimal_comma,
)
from gini_tui.data.read.roles import EMPTY, switched_off
from gini_tui.data.read.text_column import ListColumn, TextColumn
from gini_tui.data.read.units import unit_of
from gini_tui.data.spelling import GUARDED, doubtful_code, merged_spellings, tidy, unguarded

_MONTH = "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[.]?"
_DAY = "[0-3]?[0-9]"
_DATE = (
    f"(?:[0-9]{{4}}[-/.][01]?[0-9][-/.]{_DAY}|{_DAY}[-/.]{_DAY}[-/.](?:[0-9]{{2}}){{1,2}}"
    f"|{_DAY}[-. ]+{_MONTH}[-, ]+[0-9]{{2,4}}|{_MONTH} {_DAY},? [0-9]{{4}})(?:[T, ]+[0-9]{{1,2}}:[0-9]{{2}}.*)?"
)
_FEW = 8
_HOW_MARKED = {
    "comma": "Numbers have decimal commas (--decimal).",
    "point": "Numbers have commas between thousands (--decimal).",
}
_INFINITY = "[+-]?(?i:inf|infinity|∞)"
_BOUND = r"[<>≤≥]=? ?[0-9]+|[0-9]+ ?(?:\+|[-–] ?[0-9]+|(?i:(?:or |and )?(?:more|plus|over|up|less|fewer)))"
_OTHER_UNIT = r"[0-9][0-9.,]* ?[^0-9., ].*"


@dataclass
class ColumnTyper:
    """Types the columns of one table, and keeps the notes on what it did."""

    options: Options
    lines: Array
    separator: str = ""
    notes: list[str] = field(default_factory=list)
    missing_words: dict[str, list[str]] = field(default_factory=dict)
    read_with_commas: set[str] = field(default_factory=set)

    def survey(self, name: str, texts: TextColumn, declared: Declared = UNDECLARED) -> Column | Numerals:
        """A column, unless its numbers need the rest of the file to say which decimal mark they use."""
        if declared.aside:
            return _set_aside(name, _cleaned(texts), declared.aside)
        if declared.kind == "categories" or self._has_padded_codes(name, texts):
            return self.categories(name, texts, is_from_file=True)
        sample = self._sample(texts)
        unit = NO_UNIT if declared.kind or all(map(is_number, sample)) else unit_of(sample)
        is_words = bool(sample) and not unit.name and not any(map(looks_numeric, sample))
        if declared.kind == "text" or (is_words and not declared.kind):
            return self._words(name, texts, sample)
        if not unit.name and (column := self._with_decimal_commas(name, texts, sample)):
            return column
        values, present, is_plain = self._parsed(plain := texts)
        if not is_plain:
            values, present, is_plain = self._parsed(plain := _cleaned(texts))
        if not present.any():
            return replace(
                numeric_column(name, plain, np.full(len(texts), np.nan)), aside=(EMPTY if len(texts) else "")
            )
        self._note_missing_numbers(name, plain, present)
        if is_plain and not self._may_group_by_points(plain, sample):
            return self._numbers(name, plain, values, present)
        numerals = Numerals.of(plain, present, unit)
        return self._words(name, texts, sample) if not declared.kind and self._is_text(name, numerals) else numerals

    def mark_shown(self, surveyed: Column | Numerals) -> str:
        """The decimal mark that a column bears witness to."""
        if isinstance(surveyed, Numerals):
            return surveyed.mark if 2 * (surveyed.point | surveyed.comma).sum() > len(surveyed.point) else ""
        if surveyed.name in self.read_with_commas:
            return "comma" if 2 * np.count_nonzero(surveyed.ranks != MISSING) > len(surveyed.ranks) else ""
        lowest = map(surveyed.cell, range(min(surveyed.distinct, 100) if surveyed.is_numeric else 0))
        return "" if all(map(fits_decimal_commas, lowest)) else "point"

    def settle(self, name: str, numerals: Numerals, file_mark: str) -> Column:
        texts, present = numerals.written, numerals.present
        mark = self.options.decimal or numerals.mark or file_mark
        mark = mark or numerals.mark_when_unsure(name, self.lines, self.separator == ";" or numerals.hints_at_thousands)
        strays = present & ~(numerals.point if mark == "point" else numerals.comma)
        if strays.any():
            row, more = int(strays.argmax()), int(strays.sum()) - 1
            why = f"it holds numbers, but line {self.lines[row]} has {quoted(texts[row])}"
            return _set_aside(name, texts, why + (f" ({counted(more, 'more such cell')})" if more else ""))
        plain = numerals.plain(mark)
        if mark == "comma" or numerals.texts.matching(".*[0-9],[0-9].*").any():
            self._note(_HOW_MARKED[mark])
        if numerals.unit.name:
            self._note(f"Read {quoted(name)} as numbers in {numerals.unit.name}.")
        return self._numbers(name, plain, plain.floats(), present, numerals.unit)

    def categories(self, name: str, texts: TextColumn, is_from_file: bool = False) -> Column:
        codes, spelled = texts.coded()
        if len(spelled) > MAX_CATEGORIES:
            raise too_many_categories(name)
        tidied = [unguarded(text) if is_from_file else tidy(text) for text in spelled]
        counts: Counter[str] = Counter()
        for text, count in zip(tidied, np.bincount(codes, minlength=len(tidied)).tolist(), strict=True):
            if not self.options.is_missing(text):
                counts[text] += count
        if is_from_file:
            self._note_missing(name, [text for text in tidied if text in self.options.missing])
        merged = self._merged(name, counts, may_ask=is_from_file and not self.options.verbatim)
        tidied = [merged.get(text, text) for text in tidied]
        names = tuple(sorted_names(counts.keys() - merged.keys()))
        rank_of = {text: rank for rank, text in enumerate(names)}
        ranks = np.array([rank_of.get(text, MISSING) for text in tidied], np.int32).take(codes)
        return Column(name, CodedCells(codes, tidied), ranks, len(names), names)

    def account(self) -> list[str]:
        """The notes, in an order that does not depend on which thread came first."""
        if not self.missing_words:
            return sorted(self.notes)
        words = sorted({word for each in self.missing_words.values() for word in each})
        where = listed(list(map(quoted, sorted(self.missing_words))), 5)
        return [*sorted(self.notes), f"Took {listed(list(map(quoted, words)), 30)} as missing, in {where} (--missing)."]

    def _note_missing(self, name: str, words: list[str]) -> None:
        if words:
            self.missing_words[name] = words

    def _note_missing_numbers(self, name: str, texts: TextColumn, present: Array) -> None:
        if not present.all():
            self._note_missing(name, [word for word in texts.only(~present).coded()[1] if word in self.options.missing])

    def _merged(self, name: str, counts: Counter[str], may_ask: bool) -> dict[str, str]:
        """The spellings that are another in a different letter case, each with that other."""
        if self.options.keep_case:
            return {}
        merged = merged_spellings(counts, self.options.merge_case)
        if may_ask and not self.options.merge_case and (code := doubtful_code(counts, merged)):
            raise AmbiguousError(
                f"In {quoted(name)}, {quoted(code)} and {quoted(merged[code])} both come often.",
                "If they differ, add --keep-case. If they are one value, add --merge-case.",
                {"They differ": {"keep_case": True}, "They are one value": {"merge_case": True}},
            )
        if merged:
            pairs = [f"{quoted(rare)} with {quoted(common)}" for rare, common in merged.items()]
            self._note(f"In {quoted(name)}, merged {listed(pairs, 4)} (--keep-case).")
        return merged

    def _has_padded_codes(self, name: str, texts: TextColumn) -> bool:
        """Whether categories that are to be taken as they stand have ones like 01, which is not 1."""
        return self.options.verbatim and name in self.options.categories and bool(texts.matching("0[0-9].*").any())

    def _sample(self, texts: TextColumn) -> list[str]:
        """Some cells from all down the column that are not missing."""
        for size in 40, 1000:
            cells = map(unguarded, texts.take(np.arange(0, len(texts), len(texts) // size | 1)))
            sample = [cell for cell in cells if not self.options.is_missing(cell)]
            if len(sample) > 10 and any(map(looks_numeric, sample)):
                break
        return sample

    def _with_decimal_commas(self, name: str, texts: TextColumn, sample: list[str]) -> Column | None:
        """A column like 1,5 and -20,25, which needs none of the slow patterns: its commas can only be decimal."""
        if self.options.decimal == "point" or not any(map(needs_decimal_comma, sample)) or texts.containing(".").any():
            return None
        values = (pointed := texts.with_points()).floats()
        present = self._present(texts)
        if not (np.isfinite(values) | ~present).all():
            return None
        self.read_with_commas.add(name)
        self._note(_HOW_MARKED["comma"])
        self._note_missing_numbers(name, texts, present)
        return self._numbers(name, pointed, values, present)

    def _parsed(self, texts: TextColumn) -> tuple[Array, Array, bool]:
        """The cells as floats, which are not missing, and whether all of those are plain numbers."""
        values = texts.floats()
        present = is_finite = np.isfinite(values)
        if not is_finite.all() or any(map(is_number, self.options.missing)):
            present = self._present(texts)
        return values, present, bool((is_finite | ~present).all())

    def _present(self, texts: TextColumn) -> Array:
        present: Array = ~texts.among({"", *self.options.missing})
        return present

    def _is_text(self, name: str, numerals: Numerals) -> bool:
        """Whether a column that mixes numbers and words is text, and not numbers with strays."""
        texts, is_word = numerals.written, numerals.present & ~numerals.point & ~numerals.comma
        if not is_word.any() or texts.only(is_word).matching(_INFINITY).all():
            return False
        numbers, words = texts.only(numerals.present & ~is_word), texts.only(is_word)
        # Counts that end in a bound, as in 0, 1, 2, 3+, are categories, and so are codes such as 1A, 1B, 2A.
        is_bounded = numbers.distinct() <= 20 and words.matching(_BOUND).all() and numbers.matching("[0-9]+").all()
        is_coded = bool(numerals.unit.name and numbers.distinct() <= _FEW and words.matching(_OTHER_UNIT).all())
        is_coded &= 3 * texts.distinct() <= 2 * len(texts)
        if numbers.distinct() > _FEW and not is_bounded:
            return len(words) > len(numbers) and words.distinct() > _FEW
        # A few values that each come often, as in 2, 4, more, are categories.
        come_often = len(words) >= 5 * words.distinct() and 10 * len(words) >= len(numbers)
        if is_bounded or is_coded or come_often or len(words) > len(numbers):
            self._note(f"Read {quoted(name)} as categories: it has words such as {quoted(words[0])} among its numbers.")
            return True
        return False

    def _may_group_by_points(self, texts: TextColumn, sample: list[str]) -> bool:
        """Whether plain-looking cells such as 1.234 could be thousands in a file with decimal commas."""
        if self.options.decimal == "point" or not self.separator or not all(map(fits_decimal_commas, sample)):
            return False
        if self.separator == "," and not self.options.decimal:
            # Here a point is a decimal point, unless the column itself says otherwise.
            if all("." in text for text in sample) or not texts.containing(".").any():
                return False
            return Numerals.of(texts, self._present(texts), NO_UNIT).hints_at_thousands
        return bool(texts.containing(".").any())

    def _numbers(self, name: str, texts: TextColumn, values: Array, present: Array, unit: Unit = NO_UNIT) -> Column:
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
        return numeric_column(name, texts, values, doubtful, unit)

    def _words(self, name: str, texts: TextColumn, sample: list[str]) -> Column:
        why = "it holds dates" if ListColumn(sample[:200]).matching(_DATE).sum() > 0.8 * len(sample[:200]) else ""
        if not why and (len(set(sample)) > 20 or 2 * len(set(sample)) > len(sample)):
            trimmed = texts.trimmed()
            filled = trimmed.only(self._present(trimmed))
            if (distinct := filled.distinct()) > max(20, len(filled) / 2):
                why = f"it is an identifier: {distinct:,} different texts in {len(filled):,} cells"
        try:
            if not why:
                return self.categories(name, texts, is_from_file=True)
        except AmbiguousError:
            raise
        except InputError:
            why = f"it has over {MAX_CATEGORIES:,} categories"
        return _set_aside(name, _cleaned(texts), why)

    def _note(self, note: str) -> None:
        if note not in self.notes:
            self.notes.append(note)


def chosen(column: Column, options: Options) -> Column:
    """A set-aside column put to use after all. One that is not all numbers becomes categories."""
    if not column.aside:
        return column
    if not column.is_ranked:
        texts = ListColumn(column.cells.take(np.arange(len(column.cells))))
        column = ColumnTyper(options, np.empty(0)).categories(column.name, texts)
    return replace(column, aside="")


def switched(analysis: Analysis, index: int, options: Options) -> Analysis:
    """The analysis with one feature switched off, or with a column that was set aside switched on."""
    column = analysis.table.columns[index]
    table = analysis.table.with_column(index, chosen(column, options) if column.aside else switched_off(column))
    if not table.features:
        raise InputError("A table needs one feature. Switch another on first.")
    return analysis.with_table(table)


def _cleaned(texts: TextColumn) -> TextColumn:
    return texts.trimmed().replaced(GUARDED, r"\1")


def _set_aside(name: str, cells: Cells, why: str) -> Column:
    return Column(name, cells, np.empty(0, np.int32), 0, (), why)
