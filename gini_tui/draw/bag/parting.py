"""A bag that is being split by hand, beside a rival split."""

from __future__ import annotations

from gini_tui.core.partition import Partition, smallest_of
from gini_tui.draw.bag.balls import heap
from gini_tui.draw.figures import counts, equals, named, places_apart
from gini_tui.draw.layout import beside, centred, heading, indented, listed_row, sized, window
from gini_tui.draw.splits.sides import spelled, sums
from gini_tui.draw.text import Line, bold, dim, fit, line, on_row, span

_MOST_CLASSES = 4


def parting_card(split: Partition, rival: Partition | None, cursor: int, width: int, height: int) -> list[Line]:
    parent, measure, half = split.parent, split.measure, (width - 3) // 2
    places = places_apart(split.weighted, rival.weighted if rival else None)
    shown = window(cursor, 0, len(parent.counts), _MOST_CLASSES)
    movers = [listed_row(_mover(split, kind, width - 2), width, ("class", kind), kind == cursor) for kind in shown]
    words = [*indented(sums(split, width - 2, places, 3)), [], *_standing(split, rival, width, places)]
    room = max(height - len(movers) - len(words) - 3, 0)
    sides = [
        [
            fit(
                line(
                    bold(f"{name} {counts(bag.counts)}"),
                    f"  {measure.symbol} {equals(measure.of(bag), half - len(name + counts(bag.counts)) - 5)}"
                    if bag.size
                    else "",
                ),
                half,
                "^",
            ),
            *sized(centred(heap(bag, half, room, room_for=parent.size), half, room), half, room),
        ]
        for name, bag in zip(split.names, split.children, strict=True)
    ]
    title = heading(
        f"Split {counts(parent.counts)}", width, f"parent: {measure.symbol} {equals(measure.of(parent), 20)}"
    )
    return [title, *indented(beside(*sides, apart=1)), *movers, [], *words]


def _mover(split: Partition, kind: int, width: int) -> Line:
    left, right = (f"{bag.counts[kind]:,}" for bag in split.children)
    arrows = span(" ← ", "key", ("left", kind)), span(" → ", "key", ("right", kind))
    middle = line(arrows[0], fit(named(split.parent.classes[kind], 10), 14, "^"), arrows[1])
    return line(fit(left, (width - 20) // 2 - 1, ">"), " ", middle, " ", right)


def _standing(split: Partition, rival: Partition | None, width: int, places: int) -> list[Line]:
    if not rival:
        return [line(dim(" Press enter to keep this split as a rival, and then try to beat it.")), []]
    lines, room = [], 33 if width > 70 else 21
    for name, each, is_best in zip(("this ", "rival"), (split, rival), smallest_of([split, rival]), strict=True):
        score = f"  weighted {equals(each.weighted, 20 if width > 70 else 0, places)}"
        row = line(f" {name}  ", fit(spelled(each), width - room - 17), fit(score, room), "smallest" if is_best else "")
        lines.append(on_row(fit(row, width), "best") if is_best else row)
    return lines
