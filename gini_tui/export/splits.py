"""The candidate table and the feature ranking, in each format."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence

from gini_tui.core.analysis import Analysis
from gini_tui.core.features import is_first_proved
from gini_tui.core.search.groupings import CategoryCounts, Groupings, Multiway, TextCandidates
from gini_tui.core.search.thresholds import Thresholds
from gini_tui.core.split import Cut
from gini_tui.core.wording import counted
from gini_tui.draw.figures import best_word, counts, equals, figure, legend
from gini_tui.draw.rules import arithmetic, group, neighbours, rule_text
from gini_tui.draw.splits.candidate_table import candidate_table, note, score_places
from gini_tui.draw.splits.picture import split_picture
from gini_tui.draw.splits.ranking import ranking_cells, ranking_table
from gini_tui.draw.splits.sides import split_bags, sums
from gini_tui.draw.splits.working import closing_words, other_way
from gini_tui.draw.text import Line, paragraphs, plain, sentences, wrap
from gini_tui.export.bag import json_bag, json_number
from gini_tui.export.report import Block, Report, ReportTable
from gini_tui.export.rivals import children_table, json_scores

_BATCH = 1000


def json_rule(cut: Cut) -> dict[str, object]:
    rule = cut.rule
    keys: dict[str, object] = {"threshold": None if rule.threshold is None else str(rule.threshold)}
    keys |= {} if rule.categories is None else {"categories": rule.categories}
    keys |= {"unit": cut.notation.unit.name} if cut.notation.unit.name else {}
    return keys | ({"missing": rule.missing} if rule.missing else {})


def json_doubt(is_proved: bool) -> dict[str, object]:
    return {} if is_proved else {"exact": False}


def _json_branches(cut: Cut) -> dict[str, object]:
    pairs = zip(cut.rule.branches, cut.children, strict=True)
    return {"branches": [{"category": name, "counts": bag.counts} for name, bag in pairs]}


def json_cut(cut: Cut) -> dict[str, object]:
    bags = _json_branches(cut) if cut.rule.branches else {"left": cut.left.counts, "right": cut.right.counts}
    return {**json_rule(cut), **json_doubt(cut.is_proved), **bags, **json_scores(cut)}


def _json_multiway(categories: CategoryCounts | None) -> dict[str, object]:
    cut = categories.multiway if categories else None
    return {"multiway": _json_branches(cut) | json_scores(cut)} if cut else {}


def summary(analysis: Analysis) -> str:
    """The rows and their classes, in a sentence."""
    bag, measure = analysis.bag, analysis.settings.measure
    if not bag.size:
        return "No rows."
    classes = ", ".join(f"{kind.name} ({count:,})" for kind, count in zip(bag.classes, bag.counts, strict=True))
    return f"{counted(bag.size, 'row')}, {measure.symbol} {equals(measure.of(bag))}: {classes}."


def splits_json(analysis: Analysis) -> Iterator[str]:
    candidates, others = analysis.candidates, analysis.compared
    head = {"feature": candidates.column.name, "column": candidates.index + 1} | json_bag(
        candidates.bag, analysis.settings.measure
    )
    head |= json_doubt(candidates.is_proved)
    head |= _json_multiway(candidates.categories if isinstance(candidates, TextCandidates) else None)
    if isinstance(candidates, Groupings) and not candidates.is_whole:
        head["all_listed"] = False
    yield json.dumps(head)[:-1] + ', "candidates": ['
    for index, cut in enumerate(candidates):
        entry = json_cut(cut) | {"smallest": candidates.is_smallest(index)}
        if analysis.settings.min_leaf > 1:
            entry["allowed"] = cut.leaves(analysis.settings.min_leaf)
        if others:
            entry["measures"] = {
                other.settings.measure.name: {
                    "weighted": json_number(other[index].weighted),
                    "smallest": other.is_smallest(index),
                    **json_doubt(other.is_proved),
                }
                for other in others
            }
        yield json.dumps(entry) + ("," if index + 1 < len(candidates) else "")
    yield "]}"


def splits_text(analysis: Analysis, width: int) -> Iterator[str]:
    candidates = analysis.candidates
    yield (
        plain(
            paragraphs(
                [
                    _splits_title(analysis),
                    summary(analysis),
                    *filter(None, [legend(candidates.bag, analysis.table.label_name)]),
                ],
                width,
            )
        )
        + "\n"
    )
    for start in range(0, 0 if isinstance(candidates, Multiway) else len(candidates), _BATCH):
        header, rows = candidate_table(
            candidates, range(len(candidates))[start : start + _BATCH], width, analysis.compared
        )
        yield plain(header + rows) + "\n"
    if isinstance(candidates, Thresholds) and candidates.midpoints > 12:
        yield plain(split_picture(candidates, candidates.best_index, min(width, 100), 12)) + "\n"
    if best := candidates.best:
        title = wrap(f"Working for {rule_text(candidates.column.name, best)}", width)
        yield (
            plain([*title, *split_bags(best, min(width, 90), 4), [], *sums(best, width, score_places(candidates))])
            + "\n"
        )
    if other := other_way(candidates, width):
        yield plain(other) + "\n"
    yield plain(paragraphs(closing_words(candidates), width))


def candidates_table(analysis: Analysis, places: Sequence[int]) -> ReportTable:
    candidates = analysis.candidates
    if isinstance(candidates, Multiway) and len(candidates):
        return children_table(candidates[0])
    scorers = [(other, score_places(other)) for other in analysis.compared or [candidates]]
    order = f"[{', '.join(kind.letter for kind in candidates.bag.classes)}]"
    gaps = candidates.has_missing and candidates.column.is_numeric
    header = ["between", "midpoint t"] if candidates.column.is_numeric else ["left group", "right group"]
    header += (["missing go"] if gaps else []) + [
        f"left {order}",
        f"right {order}",
        *(f"weighted {other.settings.measure.title}" for other, _ in scorers),
        "note",
    ]
    rows, word = [], best_word(all(other.is_proved for other, _ in scorers))
    for index in places:
        cut = candidates[index]
        if cut.between:
            row = [neighbours(cut), arithmetic(cut)]
        else:
            row = (
                ["present | missing", "none"]
                if candidates.column.is_numeric
                else [group(cut, "left"), group(cut, "right")]
            )
        row += ([cut.rule.missing or ""] if gaps else []) + [counts(cut.left.counts), counts(cut.right.counts)]
        row += [figure(other[index].weighted, places=digits) for other, digits in scorers]
        winners = [other.settings.measure.title for other, _ in scorers if other.is_smallest(index)]
        rows.append(
            [*row, f"{word} by {', '.join(winners)}" if winners and len(scorers) > 1 else note(candidates, index)]
        )
    return ReportTable(header, rows, frozenset(at for at, index in enumerate(places) if candidates.is_smallest(index)))


def splits_report(analysis: Analysis) -> Report:
    candidates = analysis.candidates
    blocks: list[Block] = [summary(analysis), *sentences([legend(candidates.bag, analysis.table.label_name)])]
    blocks += [candidates_table(analysis, range(len(candidates)))] if len(candidates) else []
    if best := candidates.best:
        blocks += [
            f"Working for {rule_text(candidates.column.name, best)}:",
            *sentences(sums(best, 9999, score_places(candidates))),
        ]
    return Report(
        _splits_title(analysis), [*blocks, *sentences(other_way(candidates, 9999)), *closing_words(candidates)]
    )


def _splits_title(analysis: Analysis) -> str:
    column = analysis.candidates.column
    if isinstance(analysis.candidates, Multiway):
        return f"One branch for each value of {column.name}"
    return (
        f"Candidate thresholds for {column.name} (left is ≤ t)"
        if column.is_numeric
        else f"Candidate groupings for {column.name}"
    )


def set_aside(analysis: Analysis) -> list[tuple[int, str, str]]:
    return [(at, column.name, column.aside) for at, column in enumerate(analysis.table.columns) if column.aside]


def features_json(analysis: Analysis) -> str:
    no_cut: dict[str, object] = {"threshold": None, "weighted": None}
    features = [
        {"column": each.column + 1, "name": each.name}
        | (json_cut(each.cut) | {"rank": each.place, "tied": each.tied} if each.cut else no_cut)
        | _json_multiway(each.categories)
        for each in analysis.ranking
    ]
    aside = [{"column": at + 1, "name": name, "why": why} for at, name, why in set_aside(analysis)]
    label: dict[str, object] = {"label": analysis.table.label_name, **json_doubt(is_first_proved(analysis.ranking))}
    return json.dumps(
        label | json_bag(analysis.bag, analysis.settings.measure) | {"features": features, "set_aside": aside}
    )


def features_text(analysis: Analysis, width: int) -> str:
    parts: Iterable[list[Line]] = [
        paragraphs([_features_title(analysis), summary(analysis)], width),
        ranking_table(analysis.ranking, analysis.ranking, analysis.settings.measure, width),
        paragraphs(_aside_notes(analysis), width, 2),
    ]
    return "\n\n".join(map(plain, filter(None, parts)))


def features_table(analysis: Analysis) -> ReportTable:
    header, *rows = ranking_cells(analysis.ranking, analysis.ranking, analysis.settings.measure)
    return ReportTable(header, rows, frozenset(at for at, each in enumerate(analysis.ranking) if each.place == 1))


def features_report(analysis: Analysis) -> Report:
    return Report(_features_title(analysis), [summary(analysis), features_table(analysis), *_aside_notes(analysis)])


def _features_title(analysis: Analysis) -> str:
    return f"Best cut of each feature, for the label {analysis.table.label_name}"


def _aside_notes(analysis: Analysis) -> list[str]:
    return [f"Set aside {name}: {why}." for _, name, why in set_aside(analysis)]
