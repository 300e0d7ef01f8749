"""Made-up questions on entropy, on text features, and on splits that are given as counts."""

from __future__ import annotations

from gini_tui.core.bag import Bag
from gini_tui.core.measures import ENTROPY, GINI, Measure
from gini_tui.core.partition import Partition
from gini_tui.core.split import Cut, Rule
from gini_tui.core.wording import listed
from gini_tui.draw.figures import counts
from gini_tui.draw.splits.sides import spelled
from gini_tui.teach.bag_questions import contents, random_bag
from gini_tui.teach.question import Question
from gini_tui.teach.score_questions import best_of, mixedness, no_picture, split_score
from gini_tui.teach.seeded_random import SeededRandom

_FEATURES = (
    ("Season", ("Spring", "Summer", "Autumn", "Winter")),
    ("Transport", ("Bus", "Car", "Train", "Bicycle")),
    ("Region", ("North", "East", "South", "West")),
)


def _random_split(random: SeededRandom, bag: Bag, children: int, measure: Measure) -> Partition | None:
    held = [[0] * len(bag.counts) for _ in range(children)]
    for kind, count in enumerate(bag.counts):
        edges = [0, *sorted(random.roll(0, count) for _ in range(children - 1)), count]
        for child in range(children):
            held[child][kind] = edges[child + 1] - edges[child]
    return Partition(tuple(map(bag.holding, held)), measure) if all(map(any, held)) else None


def _parent(random: SeededRandom, level: int) -> Bag:
    return Bag.of(*(random.roll(3, 8) for _ in range(2 + (level > 1))))


def entropy(random: SeededRandom, level: int) -> Question:
    bag = random_bag(random, level)
    return mixedness(
        "entropy", f"A bag holds {contents(bag)}. What is its entropy, in bits?", {"counts": bag.counts}, bag, ENTROPY
    )


def text_feature(random: SeededRandom, level: int) -> Question | None:
    name, values = random.pick(_FEATURES)
    if not (split := _random_split(random, _parent(random, level), 3 + (level > 0), GINI)):
        return None
    cut = Cut(split.children, GINI, Rule(0, branches=values[: len(split.children)]))
    held = listed([f"{value} {counts(bag.counts)}" for value, bag in zip(cut.names, cut.children, strict=True)])
    prompt = f"By {name}, the class counts are {held}. With one branch for each value, what is the weighted Gini?"
    return split_score("text", prompt, {"children": [bag.counts for bag in cut.children]}, cut, no_picture)


def information_gain(random: SeededRandom, level: int) -> Question | None:
    if not (split := _random_split(random, _parent(random, level), 2 + (level > 0), ENTROPY)):
        return None
    prompt = (
        f"A split of {counts(split.parent.counts)} has the children {spelled(split)}. What is its information gain?"
    )
    given = {"children": [bag.counts for bag in split.children]}
    return split_score("information-gain", prompt, given, split, no_picture, asks_gain=True)


def rivals(random: SeededRandom, level: int) -> Question | None:
    bag = _parent(random, level)
    one, other = (_random_split(random, bag, children, GINI) for children in (2, 2 + (level > 0)))
    if not one or not other or abs(float(one.weighted - other.weighted)) < 0.01:
        return None
    prompt = (
        f"Split 1 has the children {spelled(one)}. Split 2 has {spelled(other)}. Which has the smaller weighted Gini?"
    )
    given = {"splits": [[bag.counts for bag in each.children] for each in (one, other)]}
    return best_of("counts", prompt, given, {"Split 1": one, "Split 2": other}, no_picture)
