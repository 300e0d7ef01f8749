"""Questions about one bag."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from gini_tui.core.bag import Bag
from gini_tui.core.classes import COLOURS, Class
from gini_tui.core.errors import InputError
from gini_tui.core.measures import ERROR
from gini_tui.core.wording import listed
from gini_tui.data.typed.bag import parse_bag
from gini_tui.draw.bag.balls import heap
from gini_tui.draw.bag.square import Highlight, SquareView, square, true_side
from gini_tui.draw.bag.sums import share, square_with_sum, view_sum
from gini_tui.draw.figures import counts, equals
from gini_tui.draw.layout import beside
from gini_tui.draw.text import Line, bold, line, sentences
from gini_tui.teach.question import Picture, Question, Slip, Verdict, number_judge
from gini_tui.teach.seeded_random import SeededRandom

IMPURITY_HINT = "Square each class's share, add the squares, and take the total from 1."
PUT_BACK = "The first ball goes back before the second draw, so both draws have the same chances."


def random_bag(random: SeededRandom, level: int, classes: int = 0) -> Bag:
    classes = classes or (2 if level == 0 else random.roll(2, 3) if level == 1 else random.roll(3, 4))
    while True:
        bag = Bag.of(*(random.roll(1, 5 + min(level, 2)) for _ in range(classes)))
        if bag.size <= 8 + 2 * min(level, 2):
            return bag


def contents(bag: Bag) -> str:
    return listed([f"{count} {kind.name}" for kind, count in zip(bag.classes, bag.counts, strict=True)])


def _unreplaced(pairs: int, bag: Bag) -> Fraction:
    """The chance of these pairs of different balls, had the first ball stayed out."""
    return Fraction(pairs, max(bag.pairs - bag.size, 1))


def _sum(bag: Bag, highlight: Highlight) -> list[str]:
    return sentences(view_sum(bag, highlight, 9999, 99))


def _heap(bag: Bag) -> Picture:
    return lambda width, height: heap(bag, width, height)


_MYSTERY = _heap(Bag((Class("?", "?", COLOURS.index("grey")),), (3,)))


def _square(bag: Bag, highlight: Highlight) -> Picture:
    return lambda width, height: square(bag, highlight, width, height)


def _number(
    kind: str,
    prompt: str,
    bag: Bag,
    highlight: Highlight,
    answer: Fraction,
    slips: list[Slip],
    hint: str,
    working: list[str],
    **given: int,
) -> Question:
    judge = number_judge([answer], slips)
    return Question(
        kind,
        prompt,
        {"counts": bag.counts, **given},
        str(answer),
        judge,
        hint,
        working,
        _heap(bag),
        _square(bag, highlight),
        slips=slips,
    )


def impurity_slips(bag: Bag) -> list[Slip]:
    error = ERROR.of(bag)
    assert isinstance(error, Fraction)
    return [
        Slip("winning area", bag.win, "That is the winning area. G is the rest of the square: 1 minus that."),
        Slip(
            "no replacement",
            _unreplaced(bag.losing_pairs, bag),
            f"That is the answer if the first ball stays out. {PUT_BACK}",
        ),
        Slip(
            "error rate",
            error,
            "That is the error rate of always guessing the commonest class. Here the guess is a second draw.",
        ),
    ]


def impurity(bag: Bag) -> Question:
    prompt = f"A bag holds {contents(bag)}. What is its Gini impurity?"
    return _number(
        "impurity", prompt, bag, Highlight(), bag.impurity, impurity_slips(bag), IMPURITY_HINT, _sum(bag, Highlight())
    )


def winning(bag: Bag) -> Question:
    slips = [Slip("losing area", bag.impurity, "That is the part that loses.")]
    highlight = Highlight(SquareView.WIN)
    prompt = f"A bag holds {contents(bag)}. What share of its outcome square wins?"
    return _number("win", prompt, bag, highlight, bag.win, slips, "", _sum(bag, highlight))


def tile(bag: Bag, truth: int, guess: int) -> Question:
    names, area = [bag.classes[kind].name for kind in (truth, guess)], bag.area(truth, guess)
    pairs = bag.counts[truth] * (bag.counts[guess] - (truth == guess))
    slips = [
        Slip("no replacement", _unreplaced(pairs, bag), f"That is the answer if the first ball stays out. {PUT_BACK}"),
        Slip(
            "added", bag.shares[truth] + bag.shares[guess], "That is width plus height. An area is width times height."
        ),
    ]
    if truth != guess:
        slips.append(Slip("both orders", 2 * area, "That counts the mirror tile too. Here the order matters."))
    prompt = (
        f"A bag holds {contents(bag)}. In its outcome square, "
        f"what is the area where the truth is {names[0]} and the guess is {names[1]}?"
    )
    hint = f"Its width is the share of {names[0]}, and its height the share of {names[1]}."
    working = [f"area = width × height = {share(bag, truth)} × {share(bag, guess)} {equals(area)}"]
    asked = _number(
        "tile",
        prompt,
        bag,
        Highlight(SquareView.TILE, truth, guess),
        area,
        slips,
        hint,
        working,
        truth=truth,
        guess=guess,
    )
    # These are diagnosed, but are not among the slips that a seeded sheet's bag is chosen by.
    says = "That is one side of the tile. An area is width times height."
    sides = [Slip("one side", bag.shares[kind], says) for kind in (truth, guess)]
    return replace(asked, judge=number_judge([area], [*slips, *sides]))


def class_loss(bag: Bag, truth: int) -> Question:
    name, own, highlight = bag.classes[truth].name, bag.counts[truth], Highlight(SquareView.CLASS, truth)
    slips = [
        Slip(
            "winning area",
            bag.area(truth, truth),
            f"That is the part of {name}'s column that wins. The rest of it loses.",
        ),
        Slip(
            "no replacement",
            _unreplaced(own * (bag.size - own), bag),
            f"That is the answer if the first ball stays out. {PUT_BACK}",
        ),
        Slip(
            "height only",
            1 - bag.shares[truth],
            "That is the height of the losing part. Multiply it by the column's width.",
        ),
    ]
    prompt = (
        f"A bag holds {contents(bag)}. How much of G comes from class {name}: "
        f"what is the chance that the truth is {name} and the guess is not?"
    )
    hint = f"Multiply the share of {name} by the share of everything else."
    return _number(
        "class-loss", prompt, bag, highlight, bag.loss(truth), slips, hint, _sum(bag, highlight)[:1], truth=truth
    )


def maximum(classes: int) -> Question:
    bag = Bag.of(*[1] * classes)
    slips = [
        Slip(
            "always 1/2",
            Fraction(1, 2),
            "1/2 is the most for two classes. With more classes, more of the pairs differ.",
        ),
        Slip("winning area", bag.win, "That is the winning area of the even bag. G is 1 minus that."),
        Slip("no replacement", Fraction(1), f"G never reaches 1: the same ball can come twice. {PUT_BACK}"),
    ]
    prompt = f"What is the largest Gini impurity that a bag with {classes} classes can have?"
    working = [
        f"The even bag is the worst. Its {classes} winning tiles each have the area 1/{bag.pairs}.",
        f"G = 1 - 1/{classes} {equals(bag.impurity)}",
    ]
    question = _number(
        "maximum", prompt, bag, Highlight(), bag.most_impurity, slips, "Try a bag with one ball of each class.", working
    )
    return replace(question, shown=_MYSTERY)


def purer(first: Bag, second: Bag) -> Question:
    bags, right = (first, second), int(second.impurity < first.impurity)
    if ERROR.of(bags[1 - right]) < ERROR.of(bags[right]):
        slip = Slip(
            "error rate",
            Fraction(2 - right),
            "That bag has the lower error rate, but Gini counts every class, not only the commonest.",
        )
    else:
        slip = Slip(
            "winning area",
            Fraction(2 - right),
            "That bag has the smaller winning area, so the larger G. Purer means a smaller G.",
        )
    judge = number_judge([Fraction(right + 1)], [slip])

    def by_number(text: str) -> Verdict:
        choice = text.lower().replace("bag", "").strip()
        choice = {"first": "1", "left": "1", "second": "2", "right": "2"}.get(choice, choice)
        if choice not in ("1", "2"):
            raise InputError("Type 1 or 2.")
        return judge(choice)._replace(value=f"Bag {choice}")

    def pair(draw: Callable[[Bag, int, int], list[Line]]) -> Picture:
        return lambda width, height: beside(
            *([line(bold(f"bag {at}")), *draw(bag, width // 2 - 2, height - 1)] for at, bag in enumerate(bags, 1)),
            apart=3,
        )

    prompt = f"Bag 1 holds {contents(first)}. Bag 2 holds {contents(second)}. Which is purer, by Gini impurity?"
    working = [f"Bag {at}: G = 1 - {bag.win} {equals(bag.impurity)}" for at, bag in enumerate(bags, 1)] + [
        f"Bag {right + 1} has the smaller G."
    ]
    solved = pair(
        lambda bag, width, height: square_with_sum(bag, Highlight(), width, true_side(bag, min(height - 2, width // 2)))
    )
    hint = "Work out G for each. The smaller G is the purer bag."
    return Question(
        "purer",
        prompt,
        {"bags": [first.counts, second.counts]},
        str(right + 1),
        by_number,
        hint,
        working,
        pair(heap),
        solved,
        "1 or 2",
        [slip],
        ["Bag 1", "Bag 2"],
    )


def build(bag: Bag) -> Question:
    target = bag.impurity

    def judge(text: str) -> Verdict:
        built = parse_bag([text])
        value = counts(sorted(built.counts, reverse=True))
        if built.impurity == target:
            return Verdict(True, value=value)
        has = f"Your bag {counts(built.counts)} has G = {built.impurity}."
        for slip in impurity_slips(built):
            if slip.value == target:
                return Verdict(
                    False,
                    slip.name,
                    f"{has} You would get {target} from its {slip.name}.".replace(
                        "from its no replacement", "if the first ball stayed out"
                    ),
                    value,
                )
        return Verdict(False, "", has, value)

    prompt = f"Build a bag whose Gini impurity is {target}. Give the count of each class."
    hint = (
        f"Try {len(bag.counts)} classes and {bag.size} balls. "
        f"The squares of the counts must add up to {bag.winning_pairs}."
    )
    working = [f"One such bag is {counts(bag.counts)}.", *_sum(bag, Highlight())]
    answer, form = ", ".join(map(str, bag.counts)), "counts, like 3 2"
    return Question(
        "build",
        prompt,
        {"impurity": str(target)},
        answer,
        judge,
        hint,
        working,
        _MYSTERY,
        _square(bag, Highlight()),
        form,
    )
