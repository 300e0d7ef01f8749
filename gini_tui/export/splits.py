"""The candidate table and the feature ranking, in each format."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from itertools import compress, count

from gini_tui.core.analysis import Analysis
from gini_tui.core.features import is_first_proved
from gini_tui.core.listing import in_pages
from gini_tui.core.search.groupings import CategoryCounts, Groupings, Multiway, TextCandidates
from gini_tui.core.search.thresholds import Thresholds
from gini_tui.core.split import SIDES, Cut
from gini_tui.core.wording import counted
from gini_tui.draw.figures import equals, legend
from gini_tui.draw.rules import rule_text
from gini_tui.draw.splits.candidate_table import candidate_text, cut_texts, score_places, winners
from gini_tui.draw.splits.cut_texts import CutTexts
from gini_tui.draw.splits.picture import split_picture
from gini_tui.draw.splits.ranking import ranking_cells, ranking_table
from gini_tui.draw.splits.sides import split_bags, sums
from gini_tui.draw.splits.working import closing_words, other_way
from gini_tui.draw.text import Line, paragraphs, plain, sentences, wrap
from gini_tui.export.bag import json_bag, json_number
from gini_tui.export.report import Block, LongTable, Report, ReportTable
from gini_tui.export.rivals import children_table, json_scores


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
    candidates = analysis.candidates
    head = {"feature": candidates.column.name, "column": candidates.index + 1} | json_bag(
        candidates.bag, analysis.settings.measure
    )
    head |= json_doubt(candidates.is_proved)
    head |= _json_multiway(candidates.categories if isinstance(candidates, TextCandidates) else None)
    if isinstance(candidates, Groupings) and not candidates.is_whole:
        head["all_listed"] = False
    yield json.dumps(head)[:-1] + ', "candidates": ['
    for places in in_pages(candidates):
        yield ",\n".join(_json_candidates(analysis, places)) + ("," if places.stop < len(candidates) else "")
    yield "]}"


def _json_candidates(analysis: Analysis, places: range) -> Iterator[str]:
    """Each key has a column of JSON texts, and the rows are put together last."""
    cuts = cut_texts(analysis.candidates, places)
    if isinstance(analysis.candidates, Thresholds) and cuts.scores and (gains := cuts.gains):
        columns = _json_thresholds(cuts) | {"weighted": _quoted(cuts.scores.texts()), "gain": _quoted(gains.texts())}
        entries = _json_objects(columns)
    else:
        entries = [json.dumps(json_cut(analysis.candidates[index])) for index in places]
    more = {"smallest": _flags(cuts.is_smallest)}
    if analysis.settings.min_leaf > 1:
        more["allowed"] = _flags(cuts.is_allowed)
    if others := analysis.compared:
        by_name = {other.settings.measure.name: _json_scores(cut_texts(other, places)) for other in others}
        more["measures"] = _json_objects(by_name)
    return (f"{entry[:-1]}, {rest[1:]}" for entry, rest in zip(entries, _json_objects(more), strict=True))


def _json_thresholds(cuts: CutTexts) -> dict[str, list[str]]:
    """The keys of `json_cut` that come before the scores."""
    count, unit = len(cuts.places), cuts.candidates.column.unit.name
    columns = {"threshold": [*_quoted(cuts.threshold_fractions), "null"][:count]}
    if unit:
        columns["unit"] = [json.dumps(unit)] * count
    if cuts.candidates.has_missing:
        columns["missing"] = _quoted(cuts.missing_sides())
    return columns | {"left": cuts.counts("left"), "right": cuts.counts("right")}


def _json_scores(cuts: CutTexts) -> list[str]:
    texts = cuts.scores.texts() if cuts.scores else [json_number(cuts.score(at)) for at in range(len(cuts.places))]
    doubt = {key: [json.dumps(value)] * len(texts) for key, value in json_doubt(cuts.candidates.is_proved).items()}
    return _json_objects({"weighted": _quoted(texts), "smallest": _flags(cuts.is_smallest), **doubt})


def _json_objects(columns: dict[str, list[str]]) -> list[str]:
    template = "{" + ", ".join(f'"{key}": %s' for key in columns) + "}"
    return list(map(template.__mod__, zip(*columns.values(), strict=True)))


def _quoted(numbers: list[str]) -> list[str]:
    return [f'"{number}"' for number in numbers]


def _flags(flags: list[bool]) -> list[str]:
    return ["true" if flag else "false" for flag in flags]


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
    for places in [] if isinstance(candidates, Multiway) else in_pages(candidates):
        yield candidate_text(candidates, places, width, analysis.compared) + "\n"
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


def candidates_table(analysis: Analysis, places: range) -> ReportTable:
    candidates = analysis.candidates
    if isinstance(candidates, Multiway) and len(candidates):
        return children_table(candidates[0])
    cuts, scorers = cut_texts(candidates, places), analysis.compared or [candidates]
    order = f"[{', '.join(kind.letter for kind in candidates.bag.classes)}]"
    if candidates.column.is_numeric:
        columns = {"between": cuts.between(" | ", "present | missing"), "midpoint t": cuts.arithmetic("none")}
        columns |= {"missing go": cuts.missing_sides()} if candidates.has_missing else {}
    else:
        columns = {f"{side} group": cuts.groups(side) for side in SIDES}
    columns |= {f"{side} {order}": cuts.counts(side) for side in SIDES}
    for other in scorers:
        own = cut_texts(other, places)
        columns[f"weighted {other.settings.measure.title}"] = own.figures(own.decimals(score_places(other)))
    columns["note"] = cuts.notes()
    for at, (word, won) in enumerate(winners(scorers, places) if len(scorers) > 1 else ()):
        if won:
            columns["note"][at] = f"{word} by {', '.join(measure.title for measure in won)}"
    marked = frozenset(compress(count(), cuts.is_smallest))
    return ReportTable(list(columns), list(zip(*columns.values(), strict=True)), marked)


def _long_table(analysis: Analysis) -> LongTable:
    """Thresholds are all written alike, so the ends and the middle of their table show all its widths."""
    pages = in_pages(analysis.candidates)
    is_sampled = isinstance(analysis.candidates, Thresholds) and len(pages) > 3
    few = [pages[0], pages[len(pages) // 2], *pages[-2:]] if is_sampled else pages
    samples = [candidates_table(analysis, places) for places in few]
    sample = ReportTable(samples[0].header, [row for each in samples for row in each.rows])
    return LongTable(sample, (candidates_table(analysis, places) for places in pages) if is_sampled else samples)


def splits_report(analysis: Analysis) -> Report:
    candidates = analysis.candidates
    blocks: list[Block] = [summary(analysis), *sentences([legend(candidates.bag, analysis.table.label_name)])]
    blocks += [_long_table(analysis)] if len(candidates) else []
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
