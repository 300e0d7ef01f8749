"""Rival splits that were given as counts, in each format."""

import json
from collections.abc import Sequence

from gini_tui.core.partition import Partition, smallest_of
from gini_tui.draw.figures import counts, equals, figure, places_apart, unmarked
from gini_tui.draw.layout import columns
from gini_tui.draw.splits.sides import gain_name, spelled, split_bags, sums
from gini_tui.draw.text import plain, sentences, wrap
from gini_tui.export.bag import JSON_PLACES, json_bag, json_number
from gini_tui.export.report import Block, Heading, Report, ReportTable


def json_scores(split: Partition) -> dict[str, object]:
    keys: dict[str, object] = {"weighted": json_number(split.weighted), "gain": json_number(split.gain)}
    if split.gain_ratio is not None:
        keys["split_information"] = json_number(split.split_information)
        keys["gain_ratio"] = unmarked(split.gain_ratio, JSON_PLACES)
    return keys


def rivals_json(rivals: Sequence[Partition]) -> str:
    head = json_bag(rivals[0].parent, rivals[0].measure)
    splits = [
        {
            "children": [bag.counts for bag in each.children],
            "impurity": head["impurity"],
            **json_scores(each),
            "smallest": is_best,
        }
        for each, is_best in zip(rivals, smallest_of(rivals), strict=True)
    ]
    return json.dumps(head | {"splits": splits})


def _places(rivals: Sequence[Partition]) -> int:
    least = min(each.weighted for each in rivals)
    return max(places_apart(least, each.weighted) for each in rivals)


def _title(rivals: Sequence[Partition]) -> str:
    parent, measure = rivals[0].parent, rivals[0].measure
    return f"Splits of {counts(parent.counts)}, whose {measure.symbol} {equals(measure.of(parent))}"


def _table(rivals: Sequence[Partition]) -> ReportTable:
    measure, places = rivals[0].measure, _places(rivals)
    best = frozenset(at for at, is_best in enumerate(smallest_of(rivals)) if is_best and len(rivals) > 1)
    rows = [
        [
            str(at + 1),
            spelled(each),
            figure(each.weighted, 30, places),
            figure(each.gain, 30, places),
            "smallest" if at in best else "",
        ]
        for at, each in enumerate(rivals)
    ]
    return ReportTable(["split", "children", f"weighted {measure.title}", gain_name(measure), "note"], rows, best)


def rivals_text(rivals: Sequence[Partition], width: int) -> str:
    table, places = _table(rivals), _places(rivals)
    parts = [wrap(_title(rivals), width)]
    for number, each in enumerate(rivals, 1):
        bags = split_bags(each, min(width, 100), 4, most=101)
        parts.append([*wrap(f"Split {number}: {spelled(each)}", width), *bags, [], *sums(each, width, places)])
    return "\n\n".join(map(plain, [*parts, columns([table.header, *table.rows])]))


def rivals_report(rivals: Sequence[Partition]) -> Report:
    blocks: list[Block] = [_table(rivals)]
    for number, each in enumerate(rivals, 1):
        blocks += [Heading(f"Split {number}"), children_table(each), *sentences(sums(each, 9999, _places(rivals)))]
    return Report(_title(rivals), blocks)


def children_table(split: Partition) -> ReportTable:
    measure, size = split.measure, split.parent.size
    rows = [
        [name, counts(bag.counts), f"{bag.size}/{size}", figure(measure.of(bag)) if bag.size else "empty"]
        for name, bag in zip(split.names, split.children, strict=True)
    ]
    order = ", ".join(kind.letter for kind in split.parent.classes)
    return ReportTable(["child", f"[{order}]", "weight", measure.title], rows)
