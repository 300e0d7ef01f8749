"""The endless sheet of questions that a seed stands for."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from gini_tui.core.analysis import Analysis
from gini_tui.core.measures import ERROR
from gini_tui.core.split import Cut
from gini_tui.data.spelling import tidy
from gini_tui.teach import bag_questions as bags
from gini_tui.teach import split_questions as splits
from gini_tui.teach.bag_questions import random_bag
from gini_tui.teach.question import Question, are_apart
from gini_tui.teach.seeded_random import SeededRandom
from gini_tui.teach.split_questions import random_column


class Kind(NamedTuple):
    """`draft` makes a question of this kind for a level, or None if the dice gave a poor one."""

    title: str
    step: int
    draft: Callable[[SeededRandom, int], Question | None]


def _telling(question: Question) -> Question | None:
    """The question, if each known mistake gives an answer of its own."""
    return question if are_apart(Fraction(question.answer), question.slips) else None


def _tile(random: SeededRandom, level: int) -> Question | None:
    bag = random_bag(random, level)
    return _telling(bags.tile(bag, random.roll(0, len(bag.counts) - 1), random.roll(0, len(bag.counts) - 1)))


def _class_loss(random: SeededRandom, level: int) -> Question | None:
    bag = random_bag(random, level)
    return _telling(bags.class_loss(bag, random.roll(0, len(bag.counts) - 1)))


def _purer(random: SeededRandom, level: int) -> Question | None:
    """Past the first level, the error rate points to the other bag."""
    first, second = random_bag(random, level, 2), random_bag(random, level, 3 if level else 2)
    misleads = (first.impurity < second.impurity) == (ERROR.of(first) > ERROR.of(second)) and ERROR.of(
        first
    ) != ERROR.of(second)
    if first.impurity == second.impurity or (level and not misleads):
        return None
    return bags.purer(first, second) if random.roll(0, 1) else bags.purer(second, first)


def _build(random: SeededRandom, level: int) -> Question | None:
    bag = random_bag(random, level, 2 + (level > 1))
    # A fraction that has not cancelled tells how many balls to try.
    return (
        bags.build(bag)
        if 2 * bag.impurity.denominator >= bag.pairs and are_apart(bag.impurity, bags.impurity_slips(bag))
        else None
    )


def _about_a_cut(ask: Callable[[Analysis, Cut], Question]) -> Callable[[SeededRandom, int], Question | None]:
    def draft(random: SeededRandom, level: int) -> Question | None:
        analysis = random_column(random, level, False)
        return _telling(ask(analysis, analysis.candidates[random.roll(0, len(analysis.candidates) - 1)]))

    return draft


def _best_cut(random: SeededRandom, level: int) -> Question | None:
    question = splits.best_cut(random_column(random, level, level > 0))
    values = [slip.value for slip in question.slips]
    is_telling = len(set(values)) == len(values) and not any(question.judge(str(value)).right for value in values)
    return question if is_telling else None


KINDS = {
    "impurity": Kind("Impurity of a bag", 5, lambda random, level: _telling(bags.impurity(random_bag(random, level)))),
    "tile": Kind("A tile's area", 3, _tile),
    "class-loss": Kind("A class's share of the losses", 6, _class_loss),
    "maximum": Kind("The maximum for K classes", 7, lambda random, level: bags.maximum(random.roll(3, 5 + 2 * level))),
    "purer": Kind("Which bag is purer", 7, _purer),
    "build": Kind("Build a bag", 5, _build),
    "thresholds": Kind(
        "List the thresholds", 9, lambda random, level: splits.thresholds(random_column(random, level, True))
    ),
    "score": Kind("Score a cut", 10, _about_a_cut(splits.score)),
    "best-cut": Kind("Find the best cut", 11, _best_cut),
    "gain": Kind("The gain of a cut", 10, _about_a_cut(splits.gain)),
}
LEVELS = 3


def question(kind: str, level: int, seed: str) -> Question:
    random = SeededRandom(seed)
    while not (drafted := KINDS[kind].draft(random, min(level, LEVELS - 1))):
        continue
    return drafted


def sheet_question(seed: str, number: int) -> Question:
    """Each ten questions go once through the kinds, a level harder than the ten before. They count from 1."""
    level, index = divmod(number - 1, len(KINDS))
    # A name is the same seed however its letters were capitalised or spaced.
    return question(list(KINDS)[index], level, f"{number} {' '.join(tidy(seed).casefold().split())}")
