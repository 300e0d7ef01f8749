"""The candidate table: a row for each cut, with the smallest marked."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import compress
from typing import NamedTuple

from gini_tui.core.candidates import Candidates
from gini_tui.core.measures import MEASURES, Measure
from gini_tui.core.split import SIDES, Side
from gini_tui.draw.figures import best_word, class_order, counts, places_apart
from gini_tui.draw.layout import in_columns
from gini_tui.draw.splits.cut_texts import CutTexts
from gini_tui.draw.text import Line, all_shown, dim, line, on_row, plain, span, styled, width_of, widths_of

_MANY = 100


class Field(NamedTuple):
    """A column of the table: two lines of header, the texts of some rows, and their style where they are `stressed`."""

    top: Line
    under: Line
    texts: Callable[[CutTexts], list[str]]
    style: str = ""
    stressed: Callable[[CutTexts], Sequence[bool]] = lambda cuts: cuts.is_smallest


class _Layout(NamedTuple):
    fields: list[Field]
    columns: list[list[str]]
    widths: list[int]
    aligns: str
    apart: int
    is_simple: bool
    """Whether every text fits, and has one cell for each character."""

    def header(self) -> list[Line]:
        return [self.row([field.top for field in self.fields]), self.row([field.under for field in self.fields])]

    def row(self, cells: Sequence[Line]) -> Line:
        return in_columns(cells, self.widths, self.aligns, self.apart)


def score_places(candidates: Candidates) -> int:
    """Enough decimal places to tell the smallest from the runner-up."""
    return places_apart(candidates.best.weighted, candidates.runner_up) if candidates.best else 3


def candidate_table(
    candidates: Candidates, places: range, width: int, others: Sequence[Candidates] = (), is_covered: bool = False
) -> tuple[list[Line], list[Line]]:
    """The header and the rows, in the fullest form that fits. `others` are the same cuts by every measure."""
    cuts = cut_texts(candidates, places)
    layout = _laid_out(cuts, width, others, is_covered)
    columns = [
        [
            line(span(text, field.style) if flag else text)
            for text, flag in zip(texts, field.stressed(cuts), strict=True)
        ]
        for field, texts in zip(layout.fields, layout.columns, strict=True)
    ]
    rows = [layout.row(cells) for cells in zip(*columns, strict=True)]
    for at, row in enumerate(rows):
        if cuts.is_smallest[at] and not is_covered:
            rows[at] = row if others else on_row(row, "best")
        elif not cuts.is_allowed[at]:
            rows[at] = styled(row, "dim")
    return layout.header(), rows


def candidate_text(candidates: Candidates, places: range, width: int, others: Sequence[Candidates]) -> str:
    """The same table with no styles, for many rows."""
    layout = _laid_out(cut_texts(candidates, places), width, others, False)
    if not layout.is_simple:
        header, rows = candidate_table(candidates, places, width, others)
        return plain(header + rows)
    slots = (f"%{size if align == '>' else -size}s" for align, size in zip(layout.aligns, layout.widths, strict=True))
    filled = map((" " * layout.apart).join(slots).__mod__, zip(*layout.columns, strict=True))
    return "\n".join([plain(layout.header()), *map(str.rstrip, filled)])


@lru_cache(len(MEASURES))
def cut_texts(candidates: Candidates, places: range) -> CutTexts:
    """One page is kept, by each measure. More would keep the candidates of tables long since edited."""
    return CutTexts(candidates, places)


def _laid_out(cuts: CutTexts, width: int, others: Sequence[Candidates], is_covered: bool) -> _Layout:
    @lru_cache
    def column(draw: Callable[[CutTexts], list[str]], some: CutTexts) -> tuple[list[str], int, bool]:
        texts = all_shown(draw(some))
        return texts, *widths_of(texts)

    def widths(fields: Sequence[Field], some: CutTexts) -> list[int]:
        return [max(width_of(each.top), width_of(each.under), column(each.texts, some)[1]) for each in fields]

    def spare(fields: Sequence[Field], some: CutTexts) -> int:
        return width - sum(widths(fields, some)) - len(fields) + 1

    # A form that is too wide for one row need not be written out for a thousand.
    one = CutTexts(cuts.candidates, cuts.places[:1]) if len(cuts.places) > _MANY else cuts
    forms = list(_Fields(cuts.candidates, width, () if is_covered else others).forms(is_covered))
    fields = next((form for form in forms if spare(form, one) >= 0 and spare(form, cuts) >= 0), forms[-1])
    sizes, room, columns = widths(fields, cuts), spare(fields, cuts), [column(each.texts, cuts) for each in fields]
    sizes[0] += min(room, 0)
    return _Layout(
        fields,
        [texts for texts, _, _ in columns],
        sizes,
        "<" * len(fields) if others else "<" * (len(fields) - 2) + "><",
        min(1 + max(room, 0) // (len(fields) - 1), 3),
        room >= 0 and all(is_narrow for _, _, is_narrow in columns),
    )


def _field(top: str, under: str | Line, texts: Callable[[CutTexts], list[str]]) -> Field:
    return Field(line(dim(top)), line(dim(under)) if isinstance(under, str) else under, texts)


def _all(text: str) -> Callable[[CutTexts], list[str]]:
    return lambda cuts: [text] * len(cuts.places)


class _Fields:
    """Every form of the table, from the fullest to the barest."""

    def __init__(self, candidates: Candidates, width: int, others: Sequence[Candidates]) -> None:
        self.candidates, self.width, self.others = candidates, width, others
        self.places = score_places(candidates)
        self.best_word = best_word(all(each.is_proved for each in (candidates, *others)))

    def forms(self, is_covered: bool) -> Iterator[list[Field]]:
        candidates, measure = self.candidates, self.candidates.settings.measure
        roomy, tight = self._sides(", "), self._sides(",")
        totals = [_field(side, "rows", partial(CutTexts.sizes, side=side)) for side in SIDES]
        noted = _field("note    ", "", CutTexts.notes)
        if is_covered:
            scores = bare = [_field("weighted", measure.title, _all("?")), _field("note", "", _all(""))]
        elif self.others:
            scores = bare = [*map(self._measure, self.others), self._winners()]
        else:
            scores = [self._score(14 if self.width < 90 else 27), noted]
            bare = [self._score(0), noted]
        if not candidates.column.is_numeric:
            # Which categories go left matters more than the counts, which the working has too.
            both = [self._group("left", 60), self._group("right", 60)]
            for sides in roomy, tight, totals:
                yield [*both, *sides, *scores]
                yield [both[0], *sides, *scores]
            if self.others:
                yield [both[0], *scores]
            yield [self._group("left", self.width - 34), *totals, *scores]
            yield [self._group("left", 14), *totals, *bare]
            return
        gaps = [_field("missing", "go", CutTexts.missing_sides)] if candidates.has_missing else []
        spaced, close = self._between(" | "), self._between("|")
        worked = _field("midpoint t", "", lambda cuts: cuts.arithmetic("none"))
        value = _field("midpoint", "t", lambda cuts: cuts.thresholds("present"))
        yield [spaced, worked, *gaps, *roomy, *scores]
        yield [close, worked, *gaps, *tight, *scores]
        yield [spaced, value, *gaps, *roomy, *scores]
        yield [close, value, *gaps, *tight, *scores]
        yield [value, *gaps, *tight, *scores]
        yield [close, value, *gaps, *totals, *scores]
        yield [value, *gaps, *totals, *bare]
        yield [value, *gaps, *bare]
        yield [value, *bare]

    def _between(self, mark: str) -> Field:
        return _field("between", "", lambda cuts: cuts.between(mark, f"all{mark}?"))

    def _group(self, side: Side, room: int) -> Field:
        return _field(f"{side} group", "", lambda cuts: cuts.groups(side, room))

    def _sides(self, apart: str) -> list[Field]:
        bag = self.candidates.bag
        if 4 * len(bag.counts) > self.width:
            return [_field(" " * self.width, "", _all(""))]
        # As wide as the parent's counts, so that the columns hold still while the rows scroll.
        size, order = len(counts(bag.counts, apart)), class_order(bag, apart)
        return [_field(side.ljust(size), order, partial(CutTexts.counts, side=side, apart=apart)) for side in SIDES]

    def _score(self, room: int) -> Field:
        """Decimals stand in one column, with the fraction before each that has room for it."""

        def texts(cuts: CutTexts) -> list[str]:
            decimals = cuts.decimals(self.places)
            return [
                text + " " * (self.places + 2 - len(digits)) if text[0] != "≈" else f"≈ {text[1:]}"
                for text, digits in zip(cuts.figures(decimals, room), decimals, strict=True)
            ]

        return _field("weighted", self.candidates.settings.measure.title, texts)

    def _measure(self, other: Candidates) -> Field:
        places, measure = score_places(other), other.settings.measure

        def texts(cuts: CutTexts) -> list[str]:
            own = cut_texts(other, cuts.places)
            figures = own.figures(own.decimals(places), 14 if self.width > 100 else 0)
            return [text + ("*" if flag else " ") for text, flag in zip(figures, own.is_smallest, strict=True)]

        title = line(span(measure.title, "bold" if other is self.candidates else "dim"))
        top = line(dim(f"score {measure.symbol}"))
        return Field(top, title, texts, "row:best", lambda cuts: cut_texts(other, cuts.places).is_smallest)

    def _winners(self) -> Field:
        def texts(cuts: CutTexts) -> list[str]:
            pairs = zip(winners(self.others, cuts.places), cuts.notes(), strict=True)
            return [f"{word} {''.join(each.symbol for each in won)}" if won else note for (word, won), note in pairs]

        def stressed(cuts: CutTexts) -> list[bool]:
            return [bool(won) for _, won in winners(self.others, cuts.places)]

        return _field("note", f"* {self.best_word}", texts)._replace(style="best", stressed=stressed)


def winners(scorers: Sequence[Candidates], places: range) -> list[tuple[str, list[Measure]]]:
    """For each row, what it is called and by which measures. Those that prove it smallest speak for it."""

    def claim(flags: Sequence[bool]) -> tuple[str, list[Measure]]:
        won = list(compress(scorers, flags))
        proved = [each for each in won if each.is_proved]
        return best_word(bool(proved)), [each.settings.measure for each in proved or won]

    return list(map(claim, zip(*(cut_texts(each, places).is_smallest for each in scorers), strict=True)))
