"""A bag in words and sums: its impurity, and each way to read the square."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice, permutations

from gini_tui.core.bag import Bag
from gini_tui.core.measures import ENTROPY, GINI, MEASURES, Measure
from gini_tui.draw.bag.square import Highlight, SquareView, areas, too_thin
from gini_tui.draw.figures import bar, counts, equals, percent
from gini_tui.draw.text import Line, bold, clip, dim, fit, gap, line, paragraphs, span, width_of, wrap

VIEWS = {
    SquareView.BOTH: "Wins and losses",
    SquareView.WIN: "Winning area: Σ p²",
    SquareView.LOSE: "Losing area: 1 - Σ p²",
    SquareView.PAIRS: "Losing tiles, added up",
    SquareView.CLASS: "Per class: p(1 - p)",
}
EMPTY = "An empty bag has no impurity: there is no ball to draw."


def share(bag: Bag, kind: int) -> str:
    """p as it is counted, not cancelled."""
    return f"{bag.counts[kind]}/{bag.size}"


def square_with_sum(bag: Bag, highlight: Highlight, width: int, side: int) -> list[Line]:
    """A small square with G under it, to stand beside others."""
    return [
        clip(counts(bag.counts), width),
        *areas(bag, highlight, side),
        line(bold(f"G {equals(bag.impurity, width - 2)}")),
        *too_thin(bag, side, width),
    ]


def headline(bag: Bag, width: int) -> list[Line]:
    whole, digits = f"G {equals(bag.impurity)}", equals(bag.impurity, 0)
    texts = [whole] if len(whole) <= width else [whole.removesuffix(f" {digits}"), f"  {digits}"]
    return paragraphs((span(text, "accent bold") for text in texts), width, 4)


def gauge(bag: Bag, width: int) -> list[Line]:
    """G on a scale from 0 to the most that this many classes allow."""
    if len(bag.counts) == 1:
        return wrap(dim("With one class, a bag is always pure."), width)
    most = str(bag.most_impurity)
    filled = bar(bag.impurity / bag.most_impurity, width - 3 - len(most))
    return [
        line("0 ", filled, f" {most}"),
        line(dim("pure"), fit(dim(f"even: 1 - 1/{len(bag.counts)}"), width - 4, ">")),
    ]


def meaning(bag: Bag) -> str:
    return (
        f"Two draws differ {percent(bag.impurity)} of the time."
        if bag.impurity
        else "Two draws never differ: it is pure."
    )


def added(terms: Sequence[str], most: int) -> str:
    """A sum, with its middle left out if it has more terms than there is room for."""
    return " + ".join(terms if len(terms) <= most else [*terms[: max(most - 2, 1)], "…", terms[-1]]) or "0"


def equation(name: str, steps: Sequence[str], width: int, style: str = "") -> list[Line]:
    """name = step = step, with a step moved to a new line where it would not fit. The last is the result."""
    lines: list[Line] = [line(name)]
    indent = width_of(lines[0])
    for number, step in enumerate(steps, 1):
        text = span(step if step[0] in "=≈" else f"= {step}", f"bold {style}" if number == len(steps) else "")
        if number > 1 and width_of(lines[-1]) + 1 + text.width > width:
            lines.append([gap(indent)])
        lines[-1] += [gap(1), text]
    return [each for spans in lines for each in wrap(spans, width, min(indent + 3, width // 4))]


def worked(text: str, width: int) -> list[Line]:
    """A line of working. If it is one equation, it breaks only between its steps."""
    name, *steps = text.split(" = ")
    return equation(name, steps, width) if steps and ";" not in text and len(name) < 10 else wrap(text, width, 2)


def view_sum(bag: Bag, highlight: Highlight, width: int, height: int) -> list[Line]:
    """The sum for one reading, with as many of its terms as there is room for."""
    for most in (12, 6, 4, 3, 0):
        lines = _view_sum(bag, highlight, width, most)
        if len(lines) <= height:
            break
    return lines


def _view_sum(bag: Bag, highlight: Highlight, width: int, most: int) -> list[Line]:
    present = [kind for kind, count in enumerate(bag.counts) if count]
    room = width - 5 if most else width - 6

    def terms(*sums: list[str]) -> list[str]:
        return [added(each, most) for each in sums if most]

    def area(truth: int, guess: int) -> str:
        return f"{bag.counts[truth] * bag.counts[guess]}/{bag.pairs}"

    def rest(kind: int) -> str:
        return f"{bag.size - bag.counts[kind]}/{bag.size}"

    squares = terms([f"({share(bag, kind)})²" for kind in present], [area(kind, kind) for kind in present])
    result = equals(bag.impurity, room)
    if highlight.view is SquareView.WIN:
        return equation("win", [*squares, equals(bag.win, room)], width)
    if highlight.view is SquareView.LOSE:
        return equation(
            "G",
            ["1 - Σ p²", *(f"1 - ({each})" for each in squares[1:]), *([f"1 - {bag.win}"] if most else []), result],
            width,
            "accent",
        )
    if highlight.view is SquareView.PAIRS:
        pairs = list(islice(permutations(present, 2), most + 1))
        pairs[most:] = [(present[-1], present[-2])] if pairs[most:] else []
        products = [f"{share(bag, truth)} × {share(bag, guess)}" for truth, guess in pairs]
        return equation("G", [*terms(products, [area(*pair) for pair in pairs]), result], width, "accent")
    if highlight.view is SquareView.CLASS:
        kind = highlight.truth
        losses = [f"{bag.counts[each] * (bag.size - bag.counts[each])}/{bag.pairs}" for each in present]
        own = equation(
            f"{bag.classes[kind].letter} loses",
            [*terms([f"{share(bag, kind)} × {rest(kind)}"]), equals(bag.loss(kind), room - 3)],
            width,
            "accent",
        )
        return own + equation("G", [*terms(losses), result], width)
    win, lose = (f"= {value}" if len(str(value)) < room - 2 else equals(value, 0) for value in (bag.win, bag.impurity))
    return equation("win ", [*squares, win], width) + equation(
        "lose", [f"1 - {bag.win}" if most else "1 - win", lose], width
    )


def measure_sums(bag: Bag, chosen: Measure, width: int) -> list[Line]:
    """All three measures of the bag, then the working of the chosen one."""
    lines = [
        line(
            span(
                f"{measure.title:<8}{measure.symbol} {equals(measure.of(bag), width - 10)}",
                "bold" if measure is chosen else "",
            )
        )
        for measure in MEASURES
    ]
    if chosen is GINI:
        return lines
    if chosen is ENTROPY:
        terms = [f"{share(bag, kind)} log2({bag.size}/{count})" for kind, count in enumerate(bag.counts) if count]
        steps, says = ["Σ p log2(1/p)", added(terms, 3)], "The surprise of one draw, in bits."
    else:
        steps, says = (
            ["1 - largest p", f"1 - {share(bag, bag.majority)}"],
            "How often the commonest class is the wrong guess.",
        )
    return [
        *lines,
        [],
        *wrap(dim(says), width),
        *equation(chosen.symbol, [*steps, equals(chosen.of(bag), width - 2)], width),
    ]
