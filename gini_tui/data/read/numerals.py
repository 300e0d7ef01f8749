"""Numbers as files spell them: decimal commas, thousands separators, a unit on every cell."""

from __future__ import annotations

import re
from typing import NamedTuple

import numpy as np

from gini_tui.core.arrays import Array
from gini_tui.core.errors import AmbiguousError
from gini_tui.core.unit import Unit
from gini_tui.core.wording import quoted
from gini_tui.data.read.text_column import TextColumn
from gini_tui.data.read.units import after_pattern, before_pattern, unit_pattern

_SPACES = " \xa0\u202f\u2009'’"
_UNITS = "$€£¥₹%"


def _pattern(point: str, group: str) -> str:
    grouped = f"[1-9][0-9]{{0,2}}(?:(?:[{group}][0-9]{{2}})*(?:[{group}][0-9]{{3}})+|(?:[{_SPACES}][0-9]{{3}})+)"
    return f"[+−-]?(?:(?:{grouped}|[0-9]+)(?:[{point}][0-9]*)?|[{point}][0-9]+)(?:[eE][+−-]?[0-9]+)?"


PATTERNS = {"point": _pattern(".", ","), "comma": _pattern(",", ".")}
_EITHER = f"(?:{PATTERNS['point']}|{PATTERNS['comma']})"
_is_numeral = re.compile(f"-?[{_UNITS}]? ?{_EITHER}[ \xa0]?[{_UNITS}]?|[+-]?inf(?:inity)?", re.I).fullmatch
fits_decimal_commas = re.compile(PATTERNS["comma"]).fullmatch


def needs_decimal_comma(text: str) -> bool:
    """Whether a text is a number with a decimal comma, and none with a comma between thousands."""
    return "," in text and bool(fits_decimal_commas(text)) and not re.fullmatch(PATTERNS["point"], text)


def looks_numeric(text: str) -> bool:
    return len(text) < 400 and _is_numeral(text) is not None


class Numerals(NamedTuple):
    """Which cells of a column are numbers with a decimal point, and which with a decimal comma.

    `texts` are the cells as `written`, less their unit.
    """

    written: TextColumn
    present: Array
    texts: TextColumn
    point: Array
    comma: Array
    unit: Unit

    @staticmethod
    def of(written: TextColumn, present: Array, unit: Unit) -> Numerals:
        texts, carries = written, present
        if unit.name:
            carries = present & written.matching(f"0|{unit_pattern(unit, _EITHER)}")
            if unit.before:
                texts = texts.replaced(f"^([+−-]?){before_pattern(unit)}", r"\1")
            if unit.after:
                texts = texts.replaced(f"{after_pattern(unit)}$", "")
        point, comma = (texts.matching(PATTERNS[mark]) & carries for mark in ("point", "comma"))
        return Numerals(written, present, texts, point, comma, unit)

    @property
    def mark(self) -> str:
        """The decimal mark that this column's own cells show, if they show one."""
        only_point, only_comma = (self.point & ~self.comma).sum(), (self.comma & ~self.point).sum()
        return "point" if only_point > only_comma else "comma" if only_comma else ""

    @property
    def hints_at_thousands(self) -> bool:
        """Whether bare numbers stand beside ones like 1.200, in a way that decimals seldom do.

        Whoever writes 5 for five does not write 1.200 for 1.2, and 850 is nearer to 1200 than to 1.2.
        """
        is_bare, is_pointed = self.texts.matching("[+−-]?[0-9]{1,3}"), self.point & self.texts.containing(".")
        if not (is_bare & self.present).any() or not is_pointed.any():
            return False
        sizes = np.abs(self.texts.floats())
        is_far = sizes[is_bare].max() > 10 * np.nanmin(sizes[is_pointed], initial=1000)
        return bool(is_far or self.texts.matching(".*[.][0-9]00").any())

    def mark_when_unsure(self, name: str, lines: Array, doubt_points: bool) -> str:
        """The mark of a column of numbers like 1,234, when nothing else in the file tells."""
        marked = self.point & (self.texts.containing(",") | (self.texts.containing(".") & doubt_points))
        if not marked.any():
            return "point"
        row = int(marked.argmax())
        cell = self.texts[row]
        whole, part = ("point", "comma") if "," in cell else ("comma", "point")
        # Beside 850, nobody means one and a bit by 1,234.
        if self.texts.matching("-?[2-9][0-9]{2}").any() and self.texts.matching("-?[1-3],[0-9]{3}").any():
            return whole
        large, small = re.sub("[.,]", "", cell), cell.replace(",", ".")
        raise AmbiguousError(
            f"{quoted(cell)} on line {lines[row]} of {quoted(name)} could be {large} or {small}, "
            "and no other number tells.",
            f"Add --decimal {whole} for the first, or --decimal {part} for the second.",
            {f"It is {large}": {"decimal": whole}, f"It is {small}": {"decimal": part}},
        )

    def plain(self, mark: str) -> TextColumn:
        """The cells with a point for their decimal mark, and no grouping."""
        texts = self.texts.replaced(f"[{_SPACES}{',' if mark == 'point' else '.'}]([0-9])", r"\1").replaced("−", "-")
        return texts.with_points() if mark == "comma" else texts


def doubtful_floats(texts: TextColumn, values: Array) -> Array:
    """The cells whose float may be shared with a different number, or that may be past the limits."""
    doubtful: Array = texts.lengths() > 15
    sizes = np.abs(values)
    if (extreme := (sizes < 1e-280) | (sizes > 1e280)).any():
        doubtful[extreme] |= texts.only(extreme).matching(".*[eE].*")
    return doubtful
