"""A question for a whole class, on whatever the teacher has in view."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial, reduce

from gini_tui.core.analysis import Analysis
from gini_tui.core.bag import Bag
from gini_tui.core.candidates import Candidates
from gini_tui.core.errors import InputError
from gini_tui.core.measures import GINI, Measure
from gini_tui.core.partition import Partition
from gini_tui.core.split import Cut
from gini_tui.draw.bag.square import SquareView
from gini_tui.draw.figures import class_order, counts, legend, mix
from gini_tui.draw.layout import block_width, columns, indented
from gini_tui.draw.rules import rule_text
from gini_tui.draw.splits.sides import spelled
from gini_tui.draw.text import Line, Part, clip, dim, line, short, span, wrap
from gini_tui.teach import bag_questions
from gini_tui.teach.lesson import STEPS
from gini_tui.teach.practice import Practice
from gini_tui.teach.question import Question
from gini_tui.teach.scene import Scene
from gini_tui.teach.score_questions import best_of, mixedness, split_score
from gini_tui.teach.sheet import Sheet

Recipe = Callable[[], Question]
"""Makes a question. Unlike the question itself, it can be sent to another process."""
_MOST_RIVALS, _MOST_CHILDREN = 4, 8


def on_bag(bag: Bag, measure: Measure = GINI, view: SquareView = SquareView.LOSE, kind: int = 0) -> Recipe:
    """The area that is lit, or else the impurity."""
    if not bag.size:
        raise InputError("An empty bag has no impurity to ask for.")
    if measure is not GINI:
        prompt = f"A bag holds {bag_questions.contents(bag)}. What is its {measure.noun}?"
        return partial(mixedness, "entropy", prompt, {}, bag, measure)
    if view is SquareView.CLASS:
        return partial(bag_questions.class_loss, bag, kind)
    return partial(bag_questions.winning if view is SquareView.WIN else bag_questions.impurity, bag)


def on_step(number: int, scene: Scene) -> Recipe:
    """The step's prediction, or where it has none, the impurity of its bag."""
    return partial(_prediction, number, scene) if STEPS[number].predict else on_bag(scene.bag)


def on_candidates(candidates: Candidates, cut: Cut, is_covered: bool) -> Recipe:
    """The score of the selected cut, or while the scores are covered, the best of a few."""
    name, best = candidates.column.name, candidates.best_index
    if not is_covered or best is None or len(candidates) < 2:
        return partial(_score, name, _small(cut))
    spread = (at * (len(candidates) - 1) // (_MOST_RIVALS - 1) for at in range(_MOST_RIVALS))
    cuts = (candidates[at] for at in sorted(list(dict.fromkeys([best, *spread]))[:_MOST_RIVALS]))
    allowed = (each for each in cuts if each.leaves(candidates.settings.min_leaf))
    return partial(_best, "Which of these cuts", {rule_text(name, each, room=40): _small(each) for each in allowed})


def on_node(analysis: Analysis) -> Recipe:
    """The best of the leading features at a node, or where there is no choice, its impurity."""
    leading = sorted([each for each in analysis.ranking if each.cut][:_MOST_RIVALS], key=lambda each: each.column)
    rivals = {each.name: _small(each.cut) for each in leading if each.cut}
    if len(rivals) < 2 or analysis.bag.is_pure:
        return on_bag(analysis.bag, analysis.settings.measure)
    return partial(_best, "Each feature's best split gives these children. Which", rivals)


def on_sheet(make_sheet: Callable[[], Sheet], moves: Sequence[str]) -> Recipe:
    """The question that these moves lead to."""
    return partial(_practised, make_sheet, moves)


def _prediction(number: int, scene: Scene) -> Question:
    predict = STEPS[number].predict
    assert predict
    return predict(scene)


def _practised(make_sheet: Callable[[], Sheet], moves: Sequence[str]) -> Question:
    return reduce(Practice.after, moves, Practice.of(make_sheet())).asked


def _small(cut: Cut) -> Cut:
    if len(cut.children) > _MOST_CHILDREN:
        raise InputError(f"A split with over {_MOST_CHILDREN} branches is too long to work out by hand.")
    return cut


def _score(name: str, cut: Cut) -> Question:
    def children(width: int, height: int) -> list[Line]:
        rows: list[list[Part]] = [["", class_order(cut.parent)]]
        rows += [[short(called, 16), counts(bag.counts)] for called, bag in zip(cut.names, cut.children, strict=True)]
        lines = columns(rows)
        room = min(width - block_width(lines) - 2, 30)
        for row, bag in zip(rows[1:], cut.children, strict=True):
            row.append(mix(bag, max(room * bag.size // cut.parent.size, 2), thin=True) if room > 8 else "")
        return [*columns([[*rows[0], ""], *rows[1:]]), [], legend(cut.parent, "Classes", width)]

    prompt = (
        f"The split on {rule_text(name, cut, room=60)} gives these children. What is its weighted {cut.measure.title}?"
    )
    return split_score("feature", prompt, {}, cut, children)


def _best(which: str, rivals: Mapping[str, Partition]) -> Question:
    first = next(iter(rivals.values()))

    def children(width: int, height: int) -> list[Line]:
        lines = [line(dim("Counts are "), class_order(first.parent)), []]
        for number, (name, split) in enumerate(rivals.items(), 1):
            lines.append(line(span(f"{number}  ", "key"), clip(name, width - 3)))
            lines += indented(wrap(spelled(split), width - 3), 3)
        return lines

    return best_of("root", f"{which} has the smallest weighted {first.measure.title}?", {}, rivals, children)
