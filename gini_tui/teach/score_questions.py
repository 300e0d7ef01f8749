"""Questions in any measure: a bag's impurity, the score of any split, and the best of rival splits."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import log

from gini_tui.core.bag import Bag
from gini_tui.core.errors import InputError
from gini_tui.core.measures import ENTROPY, ERROR, GINI, Measure
from gini_tui.core.partition import Partition, smallest_of
from gini_tui.draw.bag.balls import heap
from gini_tui.draw.figures import counts, equals, figure, written
from gini_tui.draw.splits.sides import gain_name, spelled, split_bars, sums
from gini_tui.draw.text import Line, sentences
from gini_tui.teach.bag_questions import IMPURITY_HINT, impurity_slips
from gini_tui.teach.question import Picture, Question, Slip, Verdict, number_judge

Given = Mapping[str, object]


def no_picture(width: int, height: int) -> list[Line]:
    return []


def _formula(bag: Bag, measure: Measure) -> str:
    shares = [f"{count}/{bag.size}" for count in bag.counts if count]
    if measure is ENTROPY:
        terms = "-" + " - ".join(f"{share} log2({share})" for share in shares)
    elif measure is GINI:
        terms = " - ".join(["1", *(f"({share})²" for share in shares)])
    else:
        terms = f"1 - {max(bag.counts)}/{bag.size}"
    return f"{measure.symbol} = {terms} {equals(measure.of(bag))}"


def mixedness(
    kind: str, prompt: str, given: Given, bag: Bag, measure: Measure, shown: Picture | None = None
) -> Question:
    answer = measure.of(bag)
    if measure is ENTROPY:
        hint = "Add up -p log2(p) over the classes."
        slips = [
            Slip(
                "natural logarithm",
                answer * Fraction(log(2)),
                "That uses ln. Entropy in bits takes logarithms to base 2.",
            ),
            Slip("base 10", answer * Fraction(log(2, 10)), "That uses base 10. Entropy in bits takes base 2."),
            Slip("Gini for entropy", bag.impurity, "That is the Gini impurity, not the entropy."),
        ]
    elif measure is GINI:
        hint, slips = IMPURITY_HINT, impurity_slips(bag)
    else:
        hint, slips = "It is the share of rows that are not of the commonest class.", []
    working = [f"The counts are {counts(bag.counts)}.", _formula(bag, measure)]

    def balls(width: int, height: int) -> list[Line]:
        return heap(bag, width, height)

    judge = number_judge([answer], slips)
    return Question(kind, prompt, given, written(answer), judge, hint, working, shown or balls, no_picture, slips=slips)


def split_score(
    kind: str, prompt: str, given: Given, split: Partition, shown: Picture, asks_gain: bool = False
) -> Question:
    """It asks for the weighted impurity, or for the gain."""
    measure, parent, gain = split.measure, split.measure.of(split.parent), gain_name(split.measure)
    values = [measure.of(bag) for bag in split.children]
    average = sum(values[1:], values[0]) * Fraction(1, len(values))
    unweighted = "That uses the plain average of the children. Weight each by its share of the rows."
    if asks_gain:
        slips = [
            Slip(
                "score for gain", split.weighted, f"That is the split's score. The {gain} is the parent's minus that."
            ),
            Slip("unweighted", parent - average, unweighted),
        ]
    else:
        slips = [
            Slip("unweighted", average, unweighted),
            Slip("gain for score", split.gain, f"That is the {gain}. Give the weighted {measure.title} itself."),
        ]
    if measure is GINI and not asks_gain:
        slips.append(Slip("winning area", 1 - split.weighted, "That weights the winning areas. G is 1 minus each."))
        slips.append(Slip("error rate", ERROR.weighted(split.children), "That is the error rate, not Gini."))
    answer = split.gain if asks_gain else split.weighted
    hint = f"Find {measure.symbol} for each child, multiply it by that child's share of the rows, and add."
    hint += " Take that from the parent's." if asks_gain else ""
    children = zip(split.names, split.children, strict=True)
    working = [f"{name} {counts(bag.counts)}: {_formula(bag, measure)}" for name, bag in children]
    working = [*(working if len(working) <= 6 else []), *sentences(sums(split, 9999))]

    def bars(width: int, height: int) -> list[Line]:
        return split_bars(split, width, None, max(height - 1, 2)) if height > len(split.children) + 1 else []

    return Question(
        kind, prompt, given, written(answer), number_judge([answer], slips), hint, working, shown, bars, slips=slips
    )


def best_of(kind: str, prompt: str, given: Given, rivals: Mapping[str, Partition], shown: Picture) -> Question:
    """A choice among named splits. Any that ties for smallest is right."""
    names, splits = list(rivals), list(rivals.values())
    right = [name for name, is_best in zip(names, smallest_of(splits), strict=True) if is_best]
    worst = max(each.weighted for each in splits)

    def judge(text: str) -> Verdict:
        if (chosen := _chosen(text, names)) in right:
            return Verdict(True, value=chosen)
        if rivals[chosen].weighted == worst:
            return Verdict(False, "largest", "That has the largest score. The best split has the smallest.", chosen)
        return Verdict(False, "", "Another has a smaller score.", chosen)

    working = [
        f"Weighted {splits[0].measure.title}:",
        *(f"{name}: {figure(each.weighted, 24)}, from {spelled(each)}" for name, each in rivals.items()),
        "The smallest wins." + (" Any of the tied is right." if right[1:] else ""),
    ]
    hint, form = "Score each, and take the smallest.", f"a number from 1 to {len(names)}"
    return Question(
        kind, prompt, given, right[0], judge, hint, working, shown, no_picture, form, choices=names, ties=right[1:]
    )


def _chosen(text: str, names: Sequence[str]) -> str:
    """The choice with this number, or else with this name or threshold."""
    by_threshold = {name.rpartition(" ≤ ")[2]: name for name in names}
    by_number = {str(number): name for number, name in enumerate(names, 1)}
    if chosen := (by_threshold | {name: name for name in names} | by_number).get(text.strip()):
        return chosen
    raise InputError(f"Type a number from 1 to {len(names)}.")
