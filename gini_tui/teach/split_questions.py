"""Questions about the cuts of one column."""

from __future__ import annotations

from collections import Counter
from fractions import Fraction

from gini_tui.core.analysis import Analysis
from gini_tui.core.measures import ERROR, Score
from gini_tui.core.settings import SplitSettings
from gini_tui.core.split import Cut
from gini_tui.core.unit import Notation
from gini_tui.core.wording import listed
from gini_tui.data.typed.rows import rows_text, typed_analysis
from gini_tui.draw.figures import counts, midpoint
from gini_tui.draw.rules import arithmetic, threshold_text
from gini_tui.draw.splits.candidate_table import candidate_table
from gini_tui.draw.splits.column import number_line
from gini_tui.draw.splits.sides import split_bags, sums
from gini_tui.draw.text import Line, sentences
from gini_tui.teach.question import Picture, Question, Slip, Verdict, number_judge, one_spelling, typed_lists
from gini_tui.teach.seeded_random import SeededRandom

EQUAL_VALUES = "Equal values always go to the same side, so there is no cut between them."


def random_column(random: SeededRandom, level: int, repeats: bool) -> Analysis:
    """A few sorted rows of two classes or more, with one value twice if it `repeats`."""
    size, classes = 5 + min(level, 2) + random.roll(0, 1), "AB" if level < 2 else "ABC"
    twice = random.roll(1, size - 1) if repeats else 0
    while True:
        value, rows = 0, []
        for index in range(size):
            value += 0 if index and index == twice else random.roll(1, 3)
            rows.append((value, random.pick(classes)))
        if len({label for _, label in rows}) == len(classes) and (not repeats or rows[twice] != rows[twice - 1]):
            return typed_analysis(" ".join(f"{value}:{label}" for value, label in rows), SplitSettings())


def _spelled(cut: Cut) -> str:
    """A threshold as a sheet has it. That must not change, as a seed stands for its sheet for good."""
    assert cut.between and cut.threshold is not None
    return midpoint(
        cut.threshold, Notation(in_halves=all(abs(value) <= 20 and value % 1 == 0 for value in cut.between))
    )


def _exact(score: Score | None) -> Fraction:
    assert isinstance(score, Fraction)
    return score


def unweighted(cut: Cut) -> Fraction:
    """The plain average of the two sides, which is not the score."""
    return (cut.left.impurity + cut.right.impurity) / 2


def _rows(analysis: Analysis) -> str:
    return f"The rows (x:label) are {rows_text(analysis.table)}."


def _repeated(analysis: Analysis) -> list[Fraction]:
    column = analysis.table.columns[analysis.feature]
    return [
        column.value(rank)
        for rank, count in Counter(column.ranks[analysis.rows].tolist()).items()
        if count > 1 and rank < column.distinct
    ]


def _line(analysis: Analysis, *cuts: Cut) -> Picture:
    return lambda width, height: number_line(analysis, cuts, width)


def _table(analysis: Analysis) -> Picture:
    def picture(width: int, height: int) -> list[Line]:
        header, rows = candidate_table(analysis.candidates, range(len(analysis.candidates)), width)
        return header + rows

    return picture


def _sides(analysis: Analysis, cut: Cut) -> Picture:
    return lambda width, height: [*number_line(analysis, [cut], width)[:2], [], *split_bags(cut, width, 4)]


def _cut_working(cut: Cut) -> list[str]:
    sides = [
        f"{name} {counts(bag.counts)}: G = 1 - {bag.win} = {bag.impurity}"
        for name, bag in (("left", cut.left), ("right", cut.right))
    ]
    return ["; ".join(sides), *sentences(sums(cut, 9999))]


def thresholds(analysis: Analysis) -> Question:
    cuts, column = list(analysis.candidates), analysis.table.columns[analysis.feature]
    right = {_exact(cut.threshold) for cut in cuts}

    def judge(text: str) -> Verdict:
        readings = [set(loaded) for loaded in typed_lists(text)]
        meant = max(readings, key=lambda loaded: (loaded == right, len(loaded & right), -len(loaded)))
        return diagnosed(readings)._replace(value=", ".join(map(one_spelling, sorted(meant))))

    def diagnosed(readings: list[set[Fraction]]) -> Verdict:
        if right in readings:
            return Verdict(True)
        if any(loaded <= set(map(column.value, range(column.distinct))) for loaded in readings) and not any(
            each & right for each in readings
        ):
            return Verdict(
                False, "values", "Those are the values themselves. A threshold stands halfway between two of them."
            )
        if any(loaded & set(_repeated(analysis)) for loaded in readings):
            return Verdict(False, "equal values", EQUAL_VALUES)
        if any(loaded < right for loaded in readings):
            return Verdict(
                False, "too few", "Those are candidates, but there are more: every gap has one, whatever the labels."
            )
        return Verdict(False)

    prompt = f"{_rows(analysis)} List every candidate threshold."
    hint = "Take each pair of neighbouring values that differ, and find the number halfway."
    working = ["; ".join(map(arithmetic, cuts))] + ([EQUAL_VALUES] if _repeated(analysis) else [])
    answer, form = ", ".join(map(_spelled, cuts)), "numbers with spaces between, like 1.5 3 9/2"
    return Question(
        "thresholds",
        prompt,
        {"rows": rows_text(analysis.table)},
        answer,
        judge,
        hint,
        working,
        _line(analysis),
        _line(analysis, *cuts),
        form,
    )


def _about_cut(
    kind: str, asks: str, analysis: Analysis, cut: Cut, answer: Score, slips: list[Slip], hint: str, working: list[str]
) -> Question:
    prompt = f"{_rows(analysis)} {asks} the cut x ≤ {_spelled(cut)}?"
    given = {"rows": rows_text(analysis.table), "threshold": str(cut.threshold)}
    judge = number_judge([_exact(answer)], slips)
    return Question(
        kind, prompt, given, str(answer), judge, hint, working, _line(analysis, cut), _sides(analysis, cut), slips=slips
    )


def score(analysis: Analysis, cut: Cut) -> Question:
    slips = [
        Slip(
            "unweighted",
            unweighted(cut),
            "That is the plain average of the sides. Weight each side by its share of the rows.",
        ),
        Slip(
            "gain for score",
            _exact(cut.gain),
            "That is the gain: the parent's G minus the score. Give the score itself.",
        ),
        Slip(
            "winning area",
            1 - _exact(cut.weighted),
            "That weights the winning areas. Each side's G is 1 minus its winning area.",
        ),
        Slip(
            "error rate",
            _exact(ERROR.weighted([cut.left, cut.right])),
            "That is the share of rows that a majority vote gets wrong, not Gini.",
        ),
    ]
    hint = "Find G for each side, multiply it by that side's share of the rows, and add."
    return _about_cut(
        "score", "What is the weighted Gini of", analysis, cut, cut.weighted, slips, hint, _cut_working(cut)[:2]
    )


def gain(analysis: Analysis, cut: Cut) -> Question:
    parent = cut.parent
    slips = [
        Slip("score for gain", _exact(cut.weighted), "That is the cut's score. The gain is the parent's G minus that."),
        Slip("parent for gain", parent.impurity, "That is the parent's G. Take the cut's weighted Gini away from it."),
        Slip(
            "unweighted",
            parent.impurity - unweighted(cut),
            "That uses the plain average of the sides. Weight each by its share of the rows.",
        ),
    ]
    hint = "The gain is G of all the rows, minus the weighted Gini of the cut."
    working = [f"parent {counts(parent.counts)}: G = 1 - {parent.win} = {parent.impurity}", *_cut_working(cut)]
    return _about_cut("gain", "What is the gain of", analysis, cut, cut.gain, slips, hint, working)


def best_cut(analysis: Analysis) -> Question:
    candidates = analysis.candidates
    cuts = [cut for cut in candidates if cut.between]
    best = [candidates[index] for index in candidates.smallest.tolist() if candidates[index].between]
    plain, worst = min(map(unweighted, cuts)), max(cut.weighted for cut in cuts)
    slips = [
        *(
            Slip(
                "unweighted",
                _exact(cut.threshold),
                "That cut wins only on a plain average. Weight each side by its share of the rows.",
            )
            for cut in cuts
            if unweighted(cut) == plain
        ),
        *(
            Slip(
                "gain for score",
                _exact(cut.threshold),
                "That cut has the largest score. It is the gain that should be large, and the score small.",
            )
            for cut in cuts
            if cut.weighted == worst
        ),
        *(Slip("equal values", value, EQUAL_VALUES) for value in _repeated(analysis)),
    ]
    prompt = f"{_rows(analysis)} Which threshold has the smallest weighted Gini?"
    hint = "Score the midpoints where the label changes: the best is always among them."
    scores = "; ".join(f"{threshold_text(cut)} scores {cut.weighted}" for cut in cuts)
    working = [
        f"{scores}.",
        f"The smallest is at {listed([threshold_text(cut) for cut in best])}."
        + (" Any of them is right." if len(best) > 1 else ""),
    ]
    judge = number_judge([_exact(cut.threshold) for cut in best], slips, [_exact(cut.threshold) for cut in cuts])
    given = {"rows": rows_text(analysis.table)}
    return Question(
        "best-cut",
        prompt,
        given,
        _spelled(best[0]),
        judge,
        hint,
        working,
        _line(analysis),
        _table(analysis),
        "a threshold, like 2.5 or 5/2",
        slips,
        ties=[_spelled(cut) for cut in best[1:]],
    )
