"""The lesson's steps in order: those about the bag, those about a column, and the map."""

from __future__ import annotations

from gini_tui.core.wording import counted, listed
from gini_tui.draw.figures import figure
from gini_tui.draw.layout import centred, columns, window
from gini_tui.draw.rules import arithmetic, threshold_text
from gini_tui.draw.splits.candidate_table import candidate_table
from gini_tui.draw.splits.column import number_line
from gini_tui.draw.splits.sides import split_bags, sums
from gini_tui.draw.text import Line, Part, bold, dim, line, span
from gini_tui.teach import split_questions
from gini_tui.teach.bag_steps import BAG_STEPS
from gini_tui.teach.scene import Scene, Step, accent

MAX_LESSON_ROWS = 10


def _midpoints_text(scene: Scene, width: int) -> list[Part]:
    candidates = scene.analysis.candidates
    gives = (
        f" These {scene.analysis.bag.size} rows give {counted(len(candidates), 'candidate')}." if scene.revealed else ""
    )
    return [
        "A tree cuts a bag in two by asking: is x ≤ t? Yes goes left, no goes right.",
        "",
        line(
            "Sort the rows by x. Every t between the same two neighbours makes the same cut, so try only the ",
            accent("midpoint"),
            f" of each gap. Equal values have no gap.{gives}",
        ),
    ]


def _midpoints_picture(scene: Scene, width: int, height: int) -> list[Line]:
    cuts = list(scene.analysis.candidates) if scene.revealed else []
    texts = [*map(arithmetic, cuts), "", ""]
    worked = columns([texts[start : start + 3] for start in range(0, len(cuts), 3)], apart=4)
    return [*centred(number_line(scene.analysis, cuts, width, height - 5), width), [], *centred(worked, width)]


def _score_text(scene: Scene, width: int) -> list[Part]:
    return [
        line(
            "Each side of a ",
            accent("cut"),
            " is a bag with its own G. Weight each by its share of the rows, and add. Without weights, "
            "one lone pure row would count for as much as all the rest. The gain is how far G has fallen.",
        ),
    ]


def _score_picture(scene: Scene, width: int, height: int) -> list[Line]:
    cut, side = (
        scene.analysis.candidates[scene.cut],
        12 if width >= 120 and height > 30 else 6 if width > 90 and height > 16 else 4,
    )
    top = centred(number_line(scene.analysis, [cut], width, height - side - 5), width)
    return [
        *top,
        [],
        *centred(
            [*split_bags(cut, min(width, 6 * side + 48), side), [], *(sums(cut, width) if scene.revealed else [])],
            width,
        ),
    ]


def _choose_text(scene: Scene, width: int) -> list[Part]:
    candidates = scene.analysis.candidates
    best = [candidates[index] for index in candidates.smallest.tolist()]
    chosen = (
        f": here t = {listed([threshold_text(cut) for cut in best], 4, 'or')}, at {figure(best[0].weighted)}"
        if scene.revealed
        else ""
    )
    claim = (
        " It is the best of these midpoints on these rows. "
        "That is no promise about new data, or that every tree package agrees."
        if scene.revealed
        else ""
    )
    return [line("The tree takes the ", accent("smallest"), f" score{chosen}.{claim}")]


def _choose_picture(scene: Scene, width: int, height: int) -> list[Line]:
    candidates = scene.analysis.candidates
    if not scene.revealed:
        return centred(number_line(scene.analysis, list(candidates), width, height - 1), width)
    places = window(candidates.best_index or 0, 0, len(candidates), max(height - 5, 1))
    header, rows = candidate_table(candidates, places, width)
    top = number_line(
        scene.analysis, [candidates[index] for index in candidates.smallest.tolist()], width, height - len(rows) - 4
    )
    return [*centred(top, width), *([[]] if len(rows) + 5 < height else []), *centred(header + rows, width)]


def _map_picture(scene: Scene, width: int, height: int) -> list[Line]:
    branches = [
        ("Decision trees", "t", "Cut each bag again and again. Every node is a bag."),
        ("Entropy", "m", "Another measure of mixing: log2(1/p) in place of 1 - p."),
        ("Regression trees", "", "They predict a number, and score a bag by its variance."),
        ("Random forests", "", "Many trees, each on a random part of the data, take a vote."),
        ("The economists' Gini coefficient", "", "It measures unequal incomes. It is another thing."),
    ]
    lines = [line(accent("Gini impurity"))]
    for index, (name, key, says) in enumerate(branches, 1):
        is_last, opens = index == len(branches), span(f"  press {key}", "accent", (f"key {key}", 0))
        lines.append(line(span("  └·· " if is_last else "  ├── ", "frame"), bold(name), opens if key else ""))
        lines.append(line(span("      " if is_last else "  │   ", "frame"), says))
        lines += [line(span("  │", "frame"))] if height > 15 and not is_last else []
    return centred(lines, width)


STEPS = (
    *BAG_STEPS,
    Step(
        "Sort, and take midpoints",
        "column",
        _midpoints_text,
        _midpoints_picture,
        lambda scene: split_questions.thresholds(scene.analysis).asking("Which thresholds will be tried?"),
        is_wide=True,
    ),
    Step(
        "Score each cut",
        "column",
        _score_text,
        _score_picture,
        lambda scene: split_questions.score(scene.analysis, scene.analysis.candidates[scene.cut]).asking(
            "What is this cut's weighted Gini?"
        ),
        is_wide=True,
    ),
    Step(
        "Choose the smallest",
        "column",
        _choose_text,
        _choose_picture,
        lambda scene: split_questions.best_cut(scene.analysis).asking("Which threshold will win?"),
        is_wide=True,
    ),
    Step(
        "Where this leads",
        "map",
        lambda scene, width: [line("That is the whole lesson. ", dim("Press p to practise it."))],
        _map_picture,
        is_wide=True,
    ),
)
