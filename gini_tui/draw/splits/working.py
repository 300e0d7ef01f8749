"""The working of one cut, and the sentences that go with a candidate table."""

from __future__ import annotations

from fractions import Fraction

from gini_tui.core.bag import Bag
from gini_tui.core.candidates import Candidates
from gini_tui.core.measures import Score
from gini_tui.core.search.groupings import Groupings
from gini_tui.core.split import Cut
from gini_tui.core.wording import counted
from gini_tui.draw.bag.square import small_square, thin_classes
from gini_tui.draw.bag.sums import equation
from gini_tui.draw.figures import best_word, counts, decimal, equals, mix
from gini_tui.draw.layout import beside, columns, sized
from gini_tui.draw.text import Line, bold, dim, fit, line, span, styled, width_of

BAGS = ("parent", "left", "right")


def bags_of(cut: Cut) -> tuple[Bag, Bag, Bag]:
    return cut.parent, cut.left, cut.right


def three_bags(cut: Cut, width: int, height: int, picked: int | None = None) -> list[Line]:
    """Parent, left and right: as small squares where those fit and are true, and otherwise as bars."""
    side = min(height, (width // 3 - len(counts(cut.parent.counts, ",")) - 2) // 2, (width // 3 - 11) // 2)
    if side < 4 or any(thin_classes(bag, side) for bag in bags_of(cut)):
        return _three_bars(cut, width, picked)
    third, blocks = width // 3, []
    room = third - 2 * side - 2
    apart = ", " if len(counts(cut.parent.counts)) <= room else ","
    for index, bag in enumerate(bags_of(cut)):
        weight = f"{bag.size}/{cut.parent.size}"
        weighs = next((each for each in (f"weight {weight}", f"w {weight}") if len(each) <= room), "")
        facts = [_name(index, picked), line(counts(bag.counts, apart)), _impurity(cut, bag, room)]
        block = beside(small_square(bag, side), [*facts, line(dim(weighs if index else ""))], apart=1)
        blocks.append([styled(spans, action=("bag", index)) for spans in sized(block, third, side)])
    return beside(*blocks)


def _name(index: int, picked: int | None) -> Line:
    if picked is None:
        return line(bold(BAGS[index]))
    return line(span(f">{BAGS[index]}", "accent bold") if index == picked else bold(f" {BAGS[index]}"))


def _impurity(cut: Cut, bag: Bag, room: int) -> Line:
    value = cut.measure.of(bag)
    is_whole = isinstance(value, Fraction) and len(str(value)) + 4 <= room
    return line(f"{cut.measure.symbol} {f'= {value}' if is_whole else equals(value, 0)}")


def _three_bars(cut: Cut, width: int, picked: int | None) -> list[Line]:
    """A bar's length is its weight. The counts give way to it, as the table has them too."""
    bags = bags_of(cut)
    names, values = [_name(index, picked) for index in range(3)], [_impurity(cut, bag, width // 4) for bag in bags]
    for held in (
        [counts(bag.counts) for bag in bags],
        [counts(bag.counts, ",") for bag in bags],
        [counted(bag.size, "row") for bag in bags],
    ):
        room = width - max(map(width_of, names)) - max(map(len, held)) - max(map(width_of, values)) - 6
        if room >= 12:
            break
    lengths = [max(round(room * bag.size / cut.parent.size), 1 if bag.is_pure else 2) for bag in bags]
    bars = [fit(mix(bag, length, thin=True), room) for bag, length in zip(bags, lengths, strict=True)]
    rows = columns(list(zip(names, bars, held, values, strict=True)))
    return [styled(spans, action=("bag", index)) for index, spans in enumerate(rows)]


def sums(cut: Cut, width: int, places: int = 3, most: int = 99) -> list[Line]:
    """The weighted sum and the gain. To fit in `most` lines their terms become decimals, but never their results."""
    measure, size = cut.measure, cut.parent.size
    for is_exact in (True, False) if isinstance(cut.weighted, Fraction) else (False,):

        def term(value: Score, is_exact: bool = is_exact) -> str:
            # One digit more than the result has lets the sum be checked.
            return str(value) if is_exact else decimal(value, places + 1).removeprefix("≈")

        sign = "= " if is_exact else "≈ "
        weights = [
            f"{bag.size}/{size}" if is_exact or size < 10**4 else term(Fraction(bag.size, size))
            for bag in (cut.left, cut.right)
        ]
        terms = f"{weights[0]} × {term(measure.of(cut.left))} + {weights[1]} × {term(measure.of(cut.right))}"
        lines = equation("weighted", [sign + terms, equals(cut.weighted, places=places)], width)
        difference = f"{sign}{term(measure.of(cut.parent))} - {term(cut.weighted)}"
        lines += equation("gain    ", [difference, equals(cut.gain, places=places)], width)
        if len(lines) <= most:
            break
    return lines


def why_no_cut(candidates: Candidates) -> str:
    """Why there is no smallest cut, in a sentence."""
    size, least = candidates.bag.size, candidates.settings.min_leaf
    if not size:
        return "No rows yet. A cut needs two rows with different values."
    if size == 1:
        return "One row cannot be cut: a threshold stands between two rows."
    if not len(candidates):
        return (
            "Every row has the same value, and there is no cut between equal values. So this column has no candidates."
        )
    return f"No cut leaves {counted(least, 'row')} on each side, which is the minimum leaf."


def remark(candidates: Candidates) -> str:
    """What is special about this table, if anything is."""
    best = candidates.best
    if not best:
        return why_no_cut(candidates)
    if candidates.bag.is_pure:
        return "All rows are of one class: every cut scores 0, and none is needed."
    if isinstance(candidates, Groupings) and not candidates.is_whole:
        listed = f"{len(candidates.ranks):,} categories: only the best {len(candidates)} groupings"
        return (
            f"{listed} are listed." if candidates.is_proved else f"{listed} found are listed. A better one may exist."
        )
    if not best.gain:
        return "No cut gains anything here, though one may open the way to a later gain."
    if len(candidates.smallest) > 1:
        return (
            f"{len(candidates.smallest):,} cuts tie for smallest. "
            f"A tree takes the {'lowest' if candidates.column.is_numeric else 'first in sorted order'}."
        )
    if candidates.column.is_numeric and len(candidates) < candidates.bag.size - 1 < 20 and not candidates.has_missing:
        return "Equal values have no cut between them."
    return ""


def caveat(candidates: Candidates) -> str:
    """What "smallest" does not claim."""
    among = "midpoints" if candidates.column.is_numeric else "groupings"
    word = best_word(candidates.is_proved).capitalize()
    return f'"{word}": of these {among}, on these rows only.' if candidates.best else ""


def closing_words(candidates: Candidates) -> list[str]:
    """The paragraphs under a printed table."""
    claim = f"{caveat(candidates)} It says nothing of new data, or other tree packages." if candidates.best else ""
    return list(filter(None, [remark(candidates), claim]))
