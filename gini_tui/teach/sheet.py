"""The sheet of questions that a seed stands for."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from gini_tui.core.analysis import Analysis
from gini_tui.core.errors import InputError
from gini_tui.core.measures import ERROR
from gini_tui.core.settings import SplitSettings
from gini_tui.core.split import Cut
from gini_tui.core.table.table import Table
from gini_tui.core.wording import listed, quoted
from gini_tui.data.spelling import tidy
from gini_tui.teach import bag_questions as bags
from gini_tui.teach import counted_questions as counted
from gini_tui.teach import split_questions as splits
from gini_tui.teach.bag_questions import random_bag
from gini_tui.teach.exercise import Exercise, exercise
from gini_tui.teach.question import Question, are_apart
from gini_tui.teach.seeded_random import SeededRandom
from gini_tui.teach.split_questions import random_column


class Kind(NamedTuple):
    """`draft` makes a question of this kind for a level, or None if the dice gave a poor one.

    The kinds that are about a teacher's table have none.
    """

    title: str
    step: int
    draft: Callable[[SeededRandom, int], Question | None] | None = None


def _telling(question: Question | None) -> Question | None:
    """The question, if each known mistake gives an answer of its own."""
    return question if question and are_apart(Fraction(question.answer), question.slips) else None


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
    values = [str(slip.value) for slip in question.slips]
    is_telling = len(set(values)) == len(values) and not any(question.judge(value).right for value in values)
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
    "text": Kind("One branch for each value", 10, lambda *given: _telling(counted.text_feature(*given))),
    "counts": Kind("Which split is better", 10, counted.rivals),
    "entropy": Kind("Entropy of a bag", 12, lambda *given: _telling(counted.entropy(*given))),
    "information-gain": Kind("Information gain", 12, lambda *given: _telling(counted.information_gain(*given))),
    "parent": Kind("The parent's impurity", 5),
    "feature": Kind("A feature's score", 10),
    "root": Kind("The root", 11),
    "next": Kind("The next level", 12),
}
USUAL_KINDS = tuple(KINDS)[:10]
"""These make a sheet unless others are chosen. They must not change, as a seed stands for its sheet for good."""
LEVELS = 3


def question(kind: str, level: int, seed: str) -> Question:
    random, draft = SeededRandom(seed), KINDS[kind].draft
    assert draft
    while not (drafted := draft(random, min(level, LEVELS - 1))):
        continue
    return drafted


def plain_seed(seed: str) -> str:
    """A name is the same seed however its letters were capitalised or spaced."""
    return " ".join(tidy(seed).casefold().split())


def personal_seed(salt: str, name: str, draw: int = 0) -> str:
    """The seed of one student's own sheet. It does not give the salt away."""
    digest = hashlib.sha256(f"{plain_seed(salt)}/{plain_seed(name)}/{draw}".encode(errors="replace")).hexdigest()
    return f"{plain_seed(name)} #{digest[:8]}"


def parse_kinds(text: str, has_table: bool) -> tuple[str, ...]:
    offered = [name for name, kind in KINDS.items() if (kind.draft is None) == has_table]
    kinds = tuple(dict.fromkeys(text.lower().replace(",", " ").split()))
    if unknown := [kind for kind in kinds if kind not in offered]:
        which = "with" if has_table else "without"
        raise InputError(f"There is no kind {quoted(unknown[0])} {which} a table. Choose from {listed(offered, 99)}.")
    return kinds


@dataclass(frozen=True)
class Sheet:
    """Made-up questions that go round the `kinds`, or those of an `exercise` on a table."""

    seed: str
    length: int = 10
    kinds: tuple[str, ...] = USUAL_KINDS
    exercise: Exercise | None = None

    @staticmethod
    def of(seed: str, count: int | None = None, kinds: tuple[str, ...] = ()) -> Sheet:
        return Sheet(seed, count or 10, kinds or USUAL_KINDS)

    @staticmethod
    def on_table(table: Table, settings: SplitSettings, seed: str, count: int | None, kinds: tuple[str, ...]) -> Sheet:
        must_vary = bool(re.search(r" #[0-9a-f]{8}$", plain_seed(seed)))  # It is a personal seed.
        whole = exercise(table, settings, plain_seed(seed), must_vary, not kinds or "feature" in kinds)
        questions = [each for each in whole.questions if not kinds or each.kind in kinds][:count]
        if not questions:
            raise InputError(f"These rows give no question of the kind {listed(kinds, 9, 'or')}.")
        kinds = tuple(dict.fromkeys(each.kind for each in questions))
        return Sheet(seed, len(questions), kinds, whole._replace(questions=questions))

    def question(self, number: int) -> Question:
        """They count from 1. Each round of the kinds is a level harder than the one before."""
        if self.exercise:
            return self.exercise.questions[number - 1]
        level, index = divmod(number - 1, len(self.kinds))
        return question(self.kinds[index], level, f"{number} {plain_seed(self.seed)}")

    @cached_property
    def questions(self) -> list[Question]:
        return [self.question(number) for number in range(1, self.length + 1)]

    def review(self, kind: str, number: int, asked: int) -> Question:
        """Another question of a kind that was missed."""
        return question(kind, (number - 1) // len(self.kinds), f"again {asked} {plain_seed(self.seed)}")
