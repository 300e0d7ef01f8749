"""The candidate table: a row for each cut, with the smallest marked."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from gini_tui.core.candidates import Candidates
from gini_tui.core.split import Cut
from gini_tui.draw.figures import best_word, class_order, counts, decimal, equals, figure, places_apart
from gini_tui.draw.layout import in_columns
from gini_tui.draw.rules import arithmetic, group, neighbours, threshold_text
from gini_tui.draw.text import Line, dim, line, on_row, span, styled, width_of


class Field(NamedTuple):
    """A column of the table: two lines of header, their width, and the cell for a place with its width."""

    top: Line
    under: Line
    least: int
    cell: Callable[[int], tuple[Line, int]]


def score_places(candidates: Candidates) -> int:
    """Enough decimal places to tell the smallest from the runner-up."""
    return places_apart(candidates.best.weighted, candidates.runner_up) if candidates.best else 3


def note(candidates: Candidates, index: int) -> str:
    if candidates.is_smallest(index):
        return best_word(candidates.is_proved)
    return "" if candidates[index].leaves(candidates.settings.min_leaf) else "too few"


def candidate_table(
    candidates: Candidates,
    places: Sequence[int],
    width: int,
    others: Sequence[Candidates] = (),
    is_covered: bool = False,
) -> tuple[list[Line], list[Line]]:
    """The header and the rows, in the fullest form that fits. `others` are the same cuts by every measure."""
    for fields in _forms(candidates, width, () if is_covered else tuple(others), is_covered):
        widths = [
            max(field.least, *(field.cell(index)[1] for index in places)) if places else field.least for field in fields
        ]
        if (spare := width - sum(widths) - len(widths) + 1) >= 0:
            break
    rows = [
        [field.top for field in fields],
        [field.under for field in fields],
        *([field.cell(index)[0] for field in fields] for index in places),
    ]
    widths[0] += min(spare, 0)
    apart = min(1 + max(spare, 0) // (len(widths) - 1), 3)
    aligns = "" if others else "<" * (len(fields) - 2) + ">"
    lines = [in_columns(row, widths, aligns, apart) for row in rows]
    for at, index in enumerate(places, 2):
        if candidates.is_smallest(index) and not is_covered:
            lines[at] = lines[at] if others else on_row(lines[at], "best")
        elif not candidates[index].leaves(candidates.settings.min_leaf):
            lines[at] = styled(lines[at], "dim")
    return lines[:2], lines[2:]


@lru_cache(1)
def _forms(candidates: Candidates, width: int, others: tuple[Candidates, ...], is_covered: bool) -> list[list[Field]]:
    """Kept for the table in view, so that scrolling draws only the rows that are new."""
    return list(_Fields(candidates, width, others).forms(is_covered))


class _Fields:
    """Every form of the table, from the fullest to the barest."""

    def __init__(self, candidates: Candidates, width: int, others: Sequence[Candidates]) -> None:
        self.candidates, self.width, self.others = candidates, width, others
        self.places = score_places(candidates)
        self.best_word = best_word(all(each.is_proved for each in (candidates, *others)))

    def forms(self, is_covered: bool) -> Iterator[list[Field]]:
        candidates, measure = self.candidates, self.candidates.settings.measure
        roomy, tight = self._sides(", "), self._sides(",")
        totals = [
            self._field("left", "rows", lambda _, cut: f"{cut.left.size:,}"),
            self._field("right", "rows", lambda _, cut: f"{cut.right.size:,}"),
        ]
        noted = self._field("note    ", "", lambda index, _: note(candidates, index))
        if is_covered:
            scores = bare = [
                self._field("weighted", measure.title, lambda *_: "?"),
                self._field("note", "", lambda *_: ""),
            ]
        elif self.others:
            winners = self._field("note", f"* {self.best_word}", self._winners)
            scores = bare = [*map(self._measure, self.others), winners]
        else:
            scores = [self._field("weighted", measure.title, self._score(14 if self.width < 90 else 27)), noted]
            bare = [self._field("weighted", measure.title, self._score(0)), noted]
        if not candidates.column.is_numeric:
            # Which categories go left matters more than the counts, which the working has too.
            for sides in roomy, tight, totals:
                yield [*self._groups(60, True), *sides, *scores]
                yield [*self._groups(60, False), *sides, *scores]
            if self.others:
                yield [*self._groups(60, False), *scores]
            yield [*self._groups(self.width - 34, False), *totals, *scores]
            yield [*self._groups(14, False), *totals, *bare]
            return
        gaps = [self._field("missing", "go", lambda _, cut: cut.rule.missing or "")] if candidates.has_missing else []
        spaced, close = self._between(" | "), self._between("|")
        worked = self._field("midpoint t", "", lambda _, cut: arithmetic(cut) if cut.between else "none")
        value = self._field("midpoint", "t", lambda _, cut: threshold_text(cut) if cut.between else "present")
        yield [spaced, worked, *gaps, *roomy, *scores]
        yield [close, worked, *gaps, *tight, *scores]
        yield [spaced, value, *gaps, *roomy, *scores]
        yield [close, value, *gaps, *tight, *scores]
        yield [value, *gaps, *tight, *scores]
        yield [close, value, *gaps, *totals, *scores]
        yield [value, *gaps, *totals, *bare]
        yield [value, *gaps, *bare]
        yield [value, *bare]

    def _field(self, top: str, under: str | Line, draw: Callable[[int, Cut], str | Line]) -> Field:
        @lru_cache(1024)
        def cell(index: int) -> tuple[Line, int]:
            spans = line(draw(index, self.candidates[index]))
            return spans, width_of(spans)

        header = line(dim(top)), line(dim(under)) if isinstance(under, str) else under
        return Field(*header, max(map(width_of, header)), cell)

    def _between(self, mark: str) -> Field:
        return self._field("between", "", lambda _, cut: neighbours(cut, mark) if cut.between else f"all{mark}?")

    def _groups(self, room: int, both: bool) -> list[Field]:
        left = self._field("left group", "", lambda _, cut: group(cut, "left", room))
        return [left, self._field("right group", "", lambda _, cut: group(cut, "right", room))][: 1 + both]

    def _sides(self, apart: str) -> list[Field]:
        bag = self.candidates.bag
        if 4 * len(bag.counts) > self.width:
            return [self._field(" " * self.width, "", lambda *_: "")]
        # As wide as the parent's counts, so that the columns hold still while the rows scroll.
        size, order = len(counts(bag.counts, apart)), class_order(bag, apart)
        return [
            self._field("left", order, lambda _, cut: counts(cut.left.counts, apart).ljust(size)),
            self._field("right", order, lambda _, cut: counts(cut.right.counts, apart).ljust(size)),
        ]

    def _score(self, room: int) -> Callable[[int, Cut], str]:
        """Decimals stand in one column, with the fraction before each that has room for it."""

        def cell(_: int, cut: Cut) -> str:
            *fraction, digits = equals(cut.weighted, room + 2, self.places).removeprefix("= ").split()
            return " ".join([*fraction, digits.ljust(self.places + 2)])

        return cell

    def _measure(self, other: Candidates) -> Field:
        places, measure = score_places(other), other.settings.measure

        def cell(index: int, _: Cut) -> Line:
            value = other[index].weighted
            text = (
                figure(value, 14 * (self.width > 100), places)
                if isinstance(value, Fraction)
                else decimal(value, places)
            )
            return line(span(f"{text}*", "row:best") if other.is_smallest(index) else f"{text} ")

        title = span(measure.title, "bold" if other is self.candidates else "dim")
        return self._field(f"score {measure.symbol}", line(title), cell)

    def _winners(self, index: int, _: Cut) -> str | Line:
        symbols = "".join(other.settings.measure.symbol for other in self.others if other.is_smallest(index))
        return line(span(f"{self.best_word} {symbols}", "best")) if symbols else note(self.candidates, index)
