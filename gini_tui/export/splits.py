"""The candidate table and the feature ranking, in each format."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence

from gini_tui.core.cut import Cut
from gini_tui.core.errors import counted
from gini_tui.core.features import is_first_proved
from gini_tui.core.groupings import Groupings
from gini_tui.core.study import Study
from gini_tui.core.thresholds import Thresholds
from gini_tui.draw.candidate_table import candidate_table, note, score_places
from gini_tui.draw.figures import best_word, counts, equals, figure, legend
from gini_tui.draw.ranking import ranking_cells, ranking_table
from gini_tui.draw.rules import arithmetic, group, neighbours, rule_text
from gini_tui.draw.score_curve import score_curve
from gini_tui.draw.text import Line, paragraphs, plain, sentences, wrap
from gini_tui.draw.working import caveat, sums, three_bags
from gini_tui.export.bag import json_bag, json_number
from gini_tui.export.report import Block, Grid, Report

_BATCH = 1000


def json_rule(cut: Cut) -> dict[str, object]:
    rule = cut.rule
    keys: dict[str, object] = {"threshold": None if rule.threshold is None else str(rule.threshold)}
    keys |= {} if rule.categories is None else {"categories": rule.categories}
    keys |= {"unit": cut.unit.name} if cut.unit.name else {}
    return keys | ({"missing": rule.missing} if rule.missing else {})


def json_doubt(is_proved: bool) -> dict[str, object]:
    return {} if is_proved else {"exact": False}


def json_cut(cut: Cut) -> dict[str, object]:
    return json_rule(cut) | {
        **json_doubt(cut.is_proved),
        "left": cut.left.counts,
        "right": cut.right.counts,
        "weighted": json_number(cut.weighted),
        "gain": json_number(cut.gain),
    }


def summary(study: Study) -> str:
    """The rows and their classes, in a sentence."""
    bag, measure = study.bag, study.search.measure
    if not bag.size:
        return "No rows."
    classes = ", ".join(f"{kind.name} ({count:,})" for kind, count in zip(bag.classes, bag.counts, strict=True))
    return f"{counted(bag.size, 'row')}, {measure.symbol} {equals(measure.of(bag))}: {classes}."


def splits_json(study: Study) -> Iterator[str]:
    found, others = study.candidates, study.compared
    head = {"feature": found.column.name, "column": found.index + 1} | json_bag(found.bag, study.search.measure)
    head |= json_doubt(found.is_proved)
    if isinstance(found, Groupings) and not found.is_whole:
        head["all_listed"] = False
    yield json.dumps(head)[:-1] + ', "candidates": ['
    for place, cut in enumerate(found):
        entry = json_cut(cut) | {"smallest": found.is_smallest(place)}
        if study.search.min_leaf > 1:
            entry["allowed"] = cut.leaves(study.search.min_leaf)
        if others:
            entry["measures"] = {
                other.search.measure.name: {
                    "weighted": json_number(other[place].weighted),
                    "smallest": other.is_smallest(place),
                    **json_doubt(other.is_proved),
                }
                for other in others
            }
        yield json.dumps(entry) + "," * (place + 1 < len(found))
    yield "]}"


def splits_text(study: Study, cells: int) -> Iterator[str]:
    found = study.candidates
    yield (
        plain(
            paragraphs(
                [_splits_title(study), summary(study), *filter(None, [legend(found.bag, study.table.label_name)])],
                cells,
            )
        )
        + "\n"
    )
    for start in range(0, len(found), _BATCH):
        header, rows = candidate_table(found, range(len(found))[start : start + _BATCH], cells, study.compared)
        yield plain(header + rows) + "\n"
    if isinstance(found, Thresholds) and found.midpoints > 12:
        yield plain(score_curve(found, None, min(cells, 100), 8)) + "\n"
    if best := found.best:
        title = wrap(f"Working for {rule_text(found.column.name, best)}", cells)
        yield plain([*title, *three_bags(best, min(cells, 90), 4), [], *sums(best, cells, score_places(found))]) + "\n"
    yield plain(caveat(found, cells))


def candidate_grid(study: Study, places: Sequence[int]) -> Grid:
    found = study.candidates
    scorers = [(other, score_places(other)) for other in study.compared or [found]]
    order = f"[{', '.join(kind.letter for kind in found.bag.classes)}]"
    gaps = found.has_missing and found.column.is_numeric
    header = ["between", "midpoint t"] if found.column.is_numeric else ["left group", "right group"]
    header += ["missing go"] * gaps + [
        f"left {order}",
        f"right {order}",
        *(f"weighted {other.search.measure.title}" for other, _ in scorers),
        "note",
    ]
    rows, word = [], best_word(all(other.is_proved for other, _ in scorers))
    for place in places:
        cut = found[place]
        if cut.between:
            row = [neighbours(cut), arithmetic(cut)]
        else:
            row = (
                ["present | missing", "none"] if found.column.is_numeric else [group(cut, "left"), group(cut, "right")]
            )
        row += [cut.rule.missing or ""] * gaps + [counts(cut.left.counts), counts(cut.right.counts)]
        row += [figure(other[place].weighted, places=digits) for other, digits in scorers]
        winners = [other.search.measure.title for other, _ in scorers if other.is_smallest(place)]
        rows.append([*row, f"{word} by {', '.join(winners)}" if winners and len(scorers) > 1 else note(found, place)])
    return Grid(header, rows, frozenset(at for at, place in enumerate(places) if found.is_smallest(place)))


def splits_report(study: Study) -> Report:
    found = study.candidates
    blocks: list[Block] = [summary(study), *sentences([legend(found.bag, study.table.label_name)])]
    blocks += [candidate_grid(study, range(len(found)))] if len(found) else []
    if best := found.best:
        blocks += [
            f"Working for {rule_text(found.column.name, best)}:",
            *sentences(sums(best, 9999, score_places(found))),
        ]
    return Report(_splits_title(study), [*blocks, *sentences(caveat(found, 9999))])


def _splits_title(study: Study) -> str:
    column = study.candidates.column
    return (
        f"Candidate thresholds for {column.name} (left is ≤ t)"
        if column.is_numeric
        else f"Candidate groupings for {column.name}"
    )


def set_aside(study: Study) -> list[tuple[int, str, str]]:
    return [(at, column.name, column.aside) for at, column in enumerate(study.table.columns) if column.aside]


def features_json(study: Study) -> str:
    no_cut: dict[str, object] = {"threshold": None, "weighted": None}
    features = [
        {"column": each.column + 1, "name": each.name}
        | (json_cut(each.cut) | {"rank": each.place, "tied": each.tied} if each.cut else no_cut)
        for each in study.ranking
    ]
    aside = [{"column": at + 1, "name": name, "why": why} for at, name, why in set_aside(study)]
    label: dict[str, object] = {"label": study.table.label_name, **json_doubt(is_first_proved(study.ranking))}
    return json.dumps(label | json_bag(study.bag, study.search.measure) | {"features": features, "set_aside": aside})


def features_text(study: Study, cells: int) -> str:
    parts: Iterable[list[Line]] = [
        paragraphs([_features_title(study), summary(study)], cells),
        ranking_table(study.ranking, study.ranking, study.search.measure, cells),
        paragraphs(_aside_notes(study), cells, 2),
    ]
    return "\n\n".join(map(plain, filter(None, parts)))


def ranking_grid(study: Study) -> Grid:
    header, *rows = ranking_cells(study.ranking, study.ranking, study.search.measure)
    return Grid(header, rows, frozenset(at for at, each in enumerate(study.ranking) if each.place == 1))


def features_report(study: Study) -> Report:
    return Report(_features_title(study), [summary(study), ranking_grid(study), *_aside_notes(study)])


def _features_title(study: Study) -> str:
    return f"Best cut of each feature, for the label {study.table.label_name}"


def _aside_notes(study: Study) -> list[str]:
    return [f"Set aside {name}: {why}." for _, name, why in set_aside(study)]
