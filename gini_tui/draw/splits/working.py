"""The working of one cut, and the sentences that go with a candidate table."""

from __future__ import annotations

from fractions import Fraction

from gini_tui.core.bag import Bag
from gini_tui.core.candidates import Candidates
from gini_tui.core.measures import Score
from gini_tui.core.search.groupings import Groupings
from gini_tui.core.split import Cut
from gini_tui.core.wording import counted
from gini_tui.draw.bag.square import small_square
from gini_tui.draw.bag.sums import equation
from gini_tui.draw.figures import best_word, counts, counts_by_letter, decimal, equals
from gini_tui.draw.layout import beside, sized
from gini_tui.draw.text import Line, bold, dim, line, span, styled, width_of, wrap

BAGS = ("parent", "left", "right")


def bags_of(cut: Cut) -> tuple[Bag, Bag, Bag]:
    return cut.parent, cut.left, cut.right


def three_bags(cut: Cut, width: int, side: int, picked: int | None = None) -> list[Line]:
    """Parent, left and right as small squares. What does not fit beside one stands whole below them."""
    third, measure = width // 3, cut.measure
    room = third - 2 * side - 2 if side else third - 1
    blocks, below, fits_under = [], [], len(counts(cut.parent.counts)) < third
    apart = next((each for each in (", ", ",") if len(counts(cut.parent.counts, each)) <= room), "")
    for index, (name, bag) in enumerate(zip(BAGS, bags_of(cut), strict=True)):
        weight = f"{bag.size}/{cut.parent.size}"
        weighs = next((each for each in (f"weight {weight}", f"w {weight}") if len(each) <= room), "")
        value = measure.of(bag)
        exact = f"= {value}" if isinstance(value, Fraction) and len(str(value)) + 4 <= room else equals(value, 0)
        facts = [
            line(span(f">{name}", "cursor") if index == picked else bold(name)),
            line(
                counts(bag.counts, apart)
                if apart
                else rows
                if len(rows := counted(bag.size, "row")) <= room
                else f"{bag.size:,}"
            ),
            line(f"{measure.symbol} {exact}"),
            line(dim(weighs if index else "")),
        ]
        block = beside(small_square(bag, side), facts, apart=1) if side else facts
        block = sized(block, third, max(side, 4)) + ([line(counts(bag.counts))] if fits_under and not apart else [])
        blocks.append([styled(spans, action=("bag", index)) for spans in block])
        if not apart and not fits_under:
            below += wrap(
                line(dim(f"{name:<7}"), counts(bag.counts) if len(bag.counts) <= 12 else counts_by_letter(bag)),
                width,
                7,
            )
    return beside(*blocks) + below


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


def caveat(candidates: Candidates, width: int, is_cramped: bool = False) -> list[Line]:
    among = "midpoints" if candidates.column.is_numeric else "groupings"
    word = best_word(candidates.is_proved).capitalize()
    brief = line(dim(f'"{word}": of these {among}, on these rows only.'))
    full = (
        f'"{word}" means among these {among}, for these rows only. It says nothing of new data, or other tree packages.'
    )
    special = wrap(said, width) if (said := remark(candidates)) else []
    if not candidates.best:
        return special
    return special + (
        [brief] if (special or is_cramped) and width_of(brief) <= width < len(full) else wrap(dim(full), width)
    )
