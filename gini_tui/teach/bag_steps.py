"""The first lesson: from a bag of balls to Gini impurity."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count

from gini_tui.core.bag import Bag
from gini_tui.core.wording import counted
from gini_tui.draw.bag.balls import heap
from gini_tui.draw.bag.game import drawn_balls, game_highlight, game_report
from gini_tui.draw.bag.square import Highlight, SquareView, areas, square, too_thin, true_side
from gini_tui.draw.bag.sums import share, square_with_sum, view_sum
from gini_tui.draw.figures import equals, percent
from gini_tui.draw.layout import beside, centred
from gini_tui.draw.text import Line, Part, dim, line, short
from gini_tui.teach import bag_questions
from gini_tui.teach.scene import Scene, Step, accent


def _name(scene: Scene) -> str:
    return short(scene.bag.classes[scene.kind].name, 10)


def _other(scene: Scene) -> int:
    """The next class that has a ball."""
    counts = scene.bag.counts
    return next(kind % len(counts) for kind in count(scene.kind + 1) if counts[kind % len(counts)])


def _sum(scene: Scene, view: SquareView, width: int, height: int) -> list[Line]:
    return view_sum(scene.bag, Highlight(view, scene.kind), width, height) if scene.revealed else []


def _bag_text(scene: Scene, width: int) -> list[Part]:
    bag = scene.bag
    return [
        "A node of a decision tree is a group of rows, each with a class. Think of it as a bag of balls.",
        "",
        line(
            f"This bag holds {counted(bag.size, 'ball')}. The ",
            accent(f"share of {_name(scene)}"),
            f" is {bag.counts[scene.kind]} out of {bag.size}, or {share(bag, scene.kind)}. A share is written p.",
        ),
        "",
        "How mixed is the bag? We will find one number that says so.",
        "",
        dim("Try + and -: everything follows."),
    ]


def _game_text(scene: Scene, width: int) -> list[Part]:
    played = game_report(scene.game, width, 7) if scene.game else [line(accent("Press g"), " to play a round.")]
    return [
        "Draw a ball and hide it: the truth. Put it back. Draw again: your guess. You win if their classes match.",
        "",
        "The more mixed the bag, the more often you lose. That losing rate is the Gini impurity, G.",
        "",
        *played,
    ]


def _game_picture(scene: Scene, width: int, height: int) -> list[Line]:
    if not (game := scene.game):
        return heap(scene.bag, width, height)
    balls = drawn_balls(game, max(height // 4, 4))
    tiles = square(scene.bag, game_highlight(game), width, height - len(balls) - 1, key=False)
    return [*centred(balls, width), [], *centred(tiles, width)]


def _square_text(scene: Scene, width: int) -> list[Part]:
    bag, other = scene.bag, _other(scene)
    area = f"{share(bag, scene.kind)} × {share(bag, other)} {equals(bag.area(scene.kind, other), 20)}"
    return [
        "Lay out every way a round can go: the truth across, "
        "the guess down. Each pair of balls is as likely as any other.",
        "",
        "The whole square counts as 1, so an area is a chance.",
        "",
        line(
            "The ",
            accent("marked block"),
            " is one pair of classes. Its area is its width times its height",
            f": {area}." if scene.revealed else ".",
        ),
    ]


def _win_text(scene: Scene, width: int) -> list[Part]:
    return [
        line(
            "You win on the ",
            accent("diagonal blocks"),
            ", where both draws are of one class. Each is a square: p wide, p tall, with area p².",
        ),
        "",
        "Add them up. Σ p² is short for that sum.",
        "",
        *_sum(scene, SquareView.WIN, width, 4),
    ]


def _lose_text(scene: Scene, width: int) -> list[Part]:
    rest = (
        line("All that is left is the ", accent("losing area"), ", and that is G.")
        if scene.bag.impurity
        else line("Nothing is left: a pure bag has no ", accent("losing area"), ".")
    )
    if not scene.revealed:
        return [rest]
    return [
        rest,
        "",
        "Take the wins away from 1:",
        *_sum(scene, SquareView.LOSE, width, 5),
        "",
        "Or add up the losing blocks:",
        *_sum(scene, SquareView.PAIRS, width, 5),
    ]


def _class_text(scene: Scene, width: int) -> list[Part]:
    return [
        line(
            f"Look down the column where the truth is {_name(scene)}. It is p wide. Its ",
            accent("losing part"),
            " is 1 - p tall: the guess is any other class.",
        ),
        "",
        "Add that up for every class, and you have G again.",
        "",
        *_sum(scene, SquareView.CLASS, width, 6),
    ]


def _extremes_text(scene: Scene, width: int) -> list[Part]:
    first = line("A pure bag has no ", accent("losing area"), ". Two even classes lose half of the time.")
    if not scene.revealed:
        return [first]
    classes = len(scene.bag.counts)
    why = (
        " Even is the worst: as two classes even out, "
        "the bigger winning square shrinks by more than the smaller one grows."
    )
    return [
        line(
            first,
            why,
            " With K classes the most is 1 - 1/K, "
            f"which is {scene.bag.most_impurity} for your {counted(classes, 'class', 'classes')}.",
        )
    ]


def _extremes_picture(scene: Scene, width: int, height: int) -> list[Line]:
    bags = {"pure": Bag.of(1, 0), "50/50": Bag.of(1, 1), "three even": Bag.of(1, 1, 1), "your bag": scene.bag}
    room = min(width // 4 - 2, 2 * (height - 3))
    # Halves and thirds are both true on a side of six.
    side = max(room // 12 * 6, min(room // 2, 6))
    blocks = [
        [line(dim(name)), *square_with_sum(bag, Highlight(SquareView.LOSE), max(2 * side, 16), side)]
        for name, bag in bags.items()
    ]
    if not scene.revealed:
        blocks[2] = [*blocks[2][:2], *[[]] * side, line("G = ?")]
    return centred(beside(*blocks, apart=3), width)


def _story_text(scene: Scene, width: int) -> list[Part]:
    return [
        line(
            "The bag gives the shares, and the shares give the square. The diagonal wins. ",
            accent("The rest loses"),
            f": {percent(scene.bag.impurity)} of the time.",
        )
    ]


def _story_picture(scene: Scene, width: int, height: int) -> list[Line]:
    bag = scene.bag
    sums = [*view_sum(bag, Highlight(SquareView.LOSE), width, 2), *view_sum(bag, Highlight(SquareView.PAIRS), width, 2)]
    side = true_side(bag, min(height - len(sums) - 4, (width - 32) // 4))
    wins, losses = (areas(bag, Highlight(view), side) for view in (SquareView.WIN, SquareView.LOSE))
    arrow = [*[[]] * (side // 2 + 1), line("→")]
    stages = [
        [line(dim(title)), *block]
        for title, block in (("the bag", heap(bag, 22, side + 1)), ("wins: Σ p²", wins), ("losses: G", losses))
    ]
    return [
        *centred(beside(stages[0], arrow, stages[1], arrow, stages[2], apart=2), width),
        *(centred(too_thin(bag, side, width), width) or [[]]),
        *centred(sums, width),
    ]


def _lit(highlight: Callable[[Scene], Highlight]) -> Callable[[Scene, int, int], list[Line]]:
    return lambda scene, width, height: square(
        scene.bag, highlight(scene), width, height, key=scene.revealed, labelled=scene.revealed
    )


BAG_STEPS = (
    Step("The bag", "bag", _bag_text, lambda scene, width, height: heap(scene.bag, width, height)),
    Step("The game", "bag", _game_text, _game_picture),
    Step(
        "The square of outcomes",
        "bag",
        _square_text,
        _lit(lambda scene: Highlight(SquareView.TILE, scene.kind, _other(scene))),
        lambda scene: bag_questions.tile(scene.bag, scene.kind, _other(scene)).asking("What is its area?"),
    ),
    Step(
        "The winning area",
        "bag",
        _win_text,
        _lit(lambda scene: Highlight(SquareView.WIN)),
        lambda scene: bag_questions.winning(scene.bag).asking("What share of the square wins?"),
    ),
    Step(
        "The losing area",
        "bag",
        _lose_text,
        _lit(lambda scene: Highlight(SquareView.LOSE)),
        lambda scene: bag_questions.impurity(scene.bag).asking("What is G for this bag?"),
    ),
    Step("Class by class", "bag", _class_text, _lit(lambda scene: Highlight(SquareView.CLASS, scene.kind))),
    Step(
        "Pure, 50/50 and three even",
        "bag",
        _extremes_text,
        _extremes_picture,
        lambda scene: bag_questions.maximum(3).asking("What is G for three even classes?"),
        is_wide=True,
    ),
    Step("The whole story", "bag", _story_text, _story_picture, is_wide=True),
)
