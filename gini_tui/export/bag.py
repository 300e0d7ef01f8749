"""The bag, in each format."""

import json

from gini_tui.core.bag import Bag
from gini_tui.core.measures import GINI, MEASURES, Measure, Score
from gini_tui.core.wording import counted
from gini_tui.draw.bag import sums as draw
from gini_tui.draw.bag.balls import class_table
from gini_tui.draw.bag.measure_curves import measure_curves
from gini_tui.draw.bag.square import Highlight, SquareView, square
from gini_tui.draw.figures import figure, written
from gini_tui.draw.text import Line, line, plain, sentences
from gini_tui.export.report import Report, ReportTable

JSON_PLACES = 15


def json_number(value: Score) -> str:
    """A fraction in lowest terms. Entropy has none, so it has 15 decimal places."""
    return written(value, JSON_PLACES)


def json_bag(bag: Bag, measure: Measure) -> dict[str, object]:
    """The keys that every JSON result has."""
    impurity = json_number(measure.of(bag)) if bag.size else None
    return {
        "classes": [kind.name for kind in bag.classes],
        "counts": bag.counts,
        "impurity": impurity,
        "measure": measure.name,
    }


def bag_json(bag: Bag, measure: Measure) -> str:
    measures = {each.name: json_number(each.of(bag)) for each in MEASURES}
    return json.dumps(json_bag(bag, measure) | {"win": str(bag.win), "measures": measures})


def bag_text(bag: Bag, measure: Measure, width: int) -> str:
    width = min(width, 100)
    parts: list[list[Line]] = [
        [line(f"A bag of {counted(bag.size, 'ball')}")],
        class_table(bag, range(len(bag.counts)), width),
        square(bag, Highlight(), min(width, 60), 19),
        [*draw.headline(bag, width), line(draw.meaning(bag)), *draw.gauge(bag, min(width, 40))],
        draw.view_sum(bag, Highlight(), width, 99),
    ]
    if measure is not GINI:
        parts.append(draw.measure_sums(bag, measure, width))
        parts += [measure_curves(bag, measure, min(width, 60), 17)] if len(bag.counts) == 2 else []
    return "\n\n".join(map(plain, parts))


def bag_table(bag: Bag) -> ReportTable:
    rows = [
        [
            kind.name,
            kind.letter,
            str(bag.counts[at]),
            figure(bag.shares[at]),
            figure(bag.area(at, at)),
            figure(bag.loss(at)),
        ]
        for at, kind in enumerate(bag.classes)
    ]
    return ReportTable(["class", "letter", "count", "share p", "wins p²", "loses p(1 - p)"], rows)


def bag_report(bag: Bag, measure: Measure) -> Report:
    sums = [sentences(draw.view_sum(bag, Highlight(view), 9999, 99)) for view in (SquareView.WIN, SquareView.LOSE)]
    measures = sentences(draw.measure_sums(bag, measure, 9999)) if measure is not GINI else []
    return Report(
        f"A bag of {counted(bag.size, 'ball')}", [bag_table(bag), bag, *sums[0], *sums[1], draw.meaning(bag), *measures]
    )
