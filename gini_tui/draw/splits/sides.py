"""The bags that a split makes, and the sums that score it."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from gini_tui.core.bag import Bag
from gini_tui.core.measures import ENTROPY, Measure, Score
from gini_tui.core.partition import Partition
from gini_tui.core.wording import counted
from gini_tui.draw.bag.square import small_square, thin_classes
from gini_tui.draw.bag.sums import equation
from gini_tui.draw.figures import counts, equals, mix, unmarked
from gini_tui.draw.layout import beside, columns, sized, window
from gini_tui.draw.text import Line, bold, dim, fit, line, short, span, styled, width_of, wrap

_MOST_TERMS = 8


def gain_name(measure: Measure) -> str:
    return "information gain" if measure is ENTROPY else "gain"


def spelled(split: Partition) -> str:
    """The children's counts: [7, 3] | [3, 7]."""
    return " | ".join(counts(bag.counts) for bag in split.children)


def bags_of(split: Partition) -> tuple[Bag, ...]:
    return split.parent, *split.children


def split_bags(split: Partition, width: int, height: int, picked: int | None = None, most: int = 40) -> list[Line]:
    """The parent and its children: as small squares where those fit and are true, and otherwise as `most` bars."""
    bags = bags_of(split)
    share = width // len(bags)
    side = min(height, (share - len(counts(split.parent.counts, ",")) - 2) // 2, (share - 11) // 2)
    if side < 4 or any(thin_classes(bag, side) or not bag.size for bag in bags):
        return split_bars(split, width, picked, most)
    room, blocks, names = share - 2 * side - 2, [], ("parent", *split.names)
    apart = ", " if len(counts(split.parent.counts)) <= room else ","
    for index, bag in enumerate(bags):
        weight = f"{bag.size}/{split.parent.size}"
        weighs = next((each for each in (f"weight {weight}", f"w {weight}") if len(each) <= room), "")
        facts = [_name(names, index, picked, room), line(counts(bag.counts, apart)), _impurity(split, bag, room)]
        block = beside(small_square(bag, side), [*facts, line(dim(weighs if index else ""))], apart=1)
        blocks.append([styled(spans, action=("bag", index)) for spans in sized(block, share, side)])
    return beside(*blocks)


def _name(names: Sequence[str], index: int, picked: int | None, room: int) -> Line:
    name = short(names[index], max(room, 6))
    if picked is None:
        return line(bold(name))
    return line(span(f">{name}", "accent bold") if index == picked else bold(f" {name}"))


def _impurity(split: Partition, bag: Bag, room: int) -> Line:
    if not bag.size:
        return line(dim("empty"))
    value = split.measure.of(bag)
    is_whole = isinstance(value, Fraction) and len(str(value)) + 4 <= room
    return line(f"{split.measure.symbol} {f'= {value}' if is_whole else equals(value, 0)}")


def split_bars(split: Partition, width: int, picked: int | None, most: int) -> list[Line]:
    """A bar's length is its weight. The counts give way to it, as the table has them too."""
    every, called = bags_of(split), ("parent", *split.names)
    shown = window(picked or 0, 0, len(every), max(most - (len(every) > most), 1))
    bags = every[shown.start : shown.stop]
    names = [_name(called, index, picked, width // 4) for index in shown]
    values = [_impurity(split, bag, width // 4) for bag in bags]
    for held in (
        [counts(bag.counts) for bag in bags],
        [counts(bag.counts, ",") for bag in bags],
        [counted(bag.size, "row") for bag in bags],
    ):
        room = width - max(map(width_of, names)) - max(map(len, held)) - max(map(width_of, values)) - 6
        if room >= 12:
            break
    lengths = [max(round(room * bag.size / split.parent.size), 1 if bag.is_pure else 2) for bag in bags]
    bars = [
        fit(mix(bag, length, thin=True) if bag.size else "", room) for bag, length in zip(bags, lengths, strict=True)
    ]
    rows = columns(list(zip(names, bars, held, values, strict=True)))
    rest = [line(dim(f"and {len(every) - len(bags):,} more"))] if len(every) > len(bags) else []
    return [*(styled(spans, action=("bag", index)) for index, spans in zip(shown, rows, strict=True)), *rest]


def _term(value: Score, is_exact: bool, places: int) -> str:
    """One digit more than the result has lets a sum be checked."""
    return str(value) if is_exact else unmarked(value, places + 1)


def weighted_sum(name: str, split: Partition, width: int, is_exact: bool, places: int = 3) -> list[Line]:
    size, children = split.parent.size, [bag for bag in split.children if bag.size]
    terms = [
        f"{f'{bag.size}/{size}' if is_exact or size < 10**4 else _term(Fraction(bag.size, size), False, places)}"
        f" × {_term(split.measure.of(bag), is_exact, places)}"
        for bag in (children if len(children) <= _MOST_TERMS else children[:2])
    ]
    terms += [f"… ({len(children):,} terms)"] if len(terms) < len(children) else []
    result = equals(split.weighted, 9999 if len(children) == 2 else 60, places)
    return equation(name, [f"{'=' if is_exact else '≈'} {' + '.join(terms)}", result], width)


def sums(split: Partition, width: int, places: int = 3, most: int = 99) -> list[Line]:
    """The weighted sum and the gain. To fit in `most` lines their terms become decimals, but never their results."""
    score, measure = split.weighted, split.measure
    has_fraction = isinstance(score, Fraction) and (len(split.children) == 2 or score.denominator < 10**24)
    for is_exact in (True, False) if has_fraction else (False,):
        lines = weighted_sum("weighted", split, width, is_exact, places)
        terms = " - ".join(_term(value, is_exact, places) for value in (measure.of(split.parent), score))
        steps = [f"{'=' if is_exact else '≈'} {terms}", equals(split.gain, 9999 if has_fraction else 0, places)]
        lines += equation(gain_name(measure).ljust(8), steps, width)
        if len(lines) <= most:
            break
    if split.gain_ratio is not None:
        information, ratio = equals(split.split_information), equals(split.gain_ratio, 0)
        lines += wrap(line(f"split information {information}, so gain ratio ", bold(ratio)), width)
    return lines
