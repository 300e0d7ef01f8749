"""A bag in words and sums: its classes, its impurity, and each way to read the square."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import islice, permutations

from gini_tui.core.bag import Bag
from gini_tui.core.classes import Class
from gini_tui.core.game import Game, Stage
from gini_tui.core.measures import ENTROPY, GINI, MEASURES, Measure
from gini_tui.core.wording import counted
from gini_tui.draw.bag.square import Highlight, SquareView, areas, too_thin
from gini_tui.draw.figures import bar, counts, decimal, equals, letter, named, percent
from gini_tui.draw.layout import beside, column_widths, in_columns
from gini_tui.draw.text import Line, bold, clip, dim, fit, gap, line, paragraphs, span, styled, width_of, wrap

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


def balls(bag: Bag, kind: int, room: int) -> Line:
    """A class's balls one by one if the largest class's fit, and otherwise a bar to scale."""
    style, most = f"class{bag.classes[kind].colour}", max(bag.counts)
    if most <= room:
        return [span("●" * bag.counts[kind], style)]
    return [span("■" * round(room * bag.counts[kind] / most) or ("·" if bag.counts[kind] else ""), style)]


def class_table(bag: Bag, kinds: Sequence[int], width: int) -> list[Line]:
    """A header, then a line for each of these classes."""
    digits = max(5, len(f"{max(bag.counts):,}"))
    rows = [[line(dim("class")), line(dim("count")), line(dim("share"))]]
    for kind in kinds:
        part = (
            ""
            if not bag.size
            else share(bag, kind)
            if bag.size < 1000
            else decimal(Fraction(bag.counts[kind], bag.size))
        )
        rows.append([named(bag.classes[kind], max(width - digits - 14, 6)), line(f"{bag.counts[kind]:,}"), line(part)])
    widths = column_widths(rows)
    widths[1] = digits
    if sum(widths) + 4 > width:
        widths[2] = 0
    lines = [in_columns(row, widths, "<>>", 2) for row in rows]
    room = width - width_of(lines[0]) - 2
    return (
        lines
        if room < 3
        else [lines[0], *(line(row, "  ", balls(bag, kind, room)) for row, kind in zip(lines[1:], kinds, strict=True))]
    )


def heap(bag: Bag, width: int, height: int, lit: int | None = None) -> list[Line]:
    """The bag itself: every ball with its letter while they fit, and otherwise the classes to scale."""
    letters = max(span(kind.letter).width for kind in bag.classes)
    for pitch, tall in (letters + 5, 3), (letters + 3, 1):
        across = max(min((width - 3) // pitch, max(math.isqrt(2 * bag.size), 3)), 1)
        if bag.size <= across * ((height - 2) // tall):
            break
    else:
        more = len(bag.counts) - (height - 2)
        return class_table(bag, range(len(bag.counts))[: height - 1 - (more > 1)], width) + (
            [line(dim(f"and {more} more"))] if more > 1 else []
        )
    every = [
        _ball(kind, letters, tall, index == lit)
        for index, kind in enumerate(bag.classes)
        for _ in range(bag.counts[index])
    ]
    rows = [
        spans
        for start in reversed(range(0, len(every), across))
        for spans in beside([[]], *every[start : start + across], apart=1)
    ]
    inner = across * pitch + 1
    return [*(line(dim("│"), fit(row, inner), dim("│")) for row in [[], *rows]), line(dim("└" + "─" * inner + "┘"))]


def _ball(kind: Class, letters: int, tall: int, is_lit: bool) -> list[Line]:
    style = "accent" if is_lit else f"class{kind.colour}"
    if tall == 1:
        return [fit(span(f"({kind.letter})", f"{style} bold" + (" reverse" if is_lit else "")), letters + 2)]
    face = styled(fit(f"[{kind.letter}]" if is_lit else kind.letter, letters + 4, "^"), f"{style} bold reverse")
    return [line(span(f" {'▄' * (letters + 2)} ", style)), face, line(span(f" {'▀' * (letters + 2)} ", style))]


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
    return paragraphs(
        map(bold, [whole] if len(whole) <= width else [whole.removesuffix(f" {digits}"), f"  {digits}"]), width, 4
    )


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


def game_report(game: Game, width: int) -> list[Line]:
    """The round in play, and the losing rate so far beside G."""
    bag = game.bag
    truth, guess = (bag.classes[game.class_of(ball)] for ball in (game.truth, game.guess))
    hidden, revealed = span("?", "reverse bold"), game.stage == Stage.REVEALED
    draws = line(
        "truth ",
        letter(truth) if revealed else hidden,
        "   guess ",
        dim("-") if game.stage == Stage.TRUTH_HIDDEN else letter(guess),
        "   ",
    )
    if revealed:
        draws.append(bold("a win") if truth == guess else span("a loss", "accent bold"))
    next_move = {Stage.TRUTH_HIDDEN: "g draws the guess.", Stage.GUESSED: "g reveals the truth."}.get(
        game.stage, "g plays again, G 1,000 times."
    )
    lines = [draws, *wrap(dim(next_move), width)]
    if game.played:
        rate = game.losing_rate
        lines += paragraphs([f"Lost {game.lost:,} of {counted(game.played, 'game')}."], width)
        room = max(width - 7 - max(len(decimal(rate)), len(decimal(bag.impurity)), 6), 2)
        for name, value in ("rate", rate), ("G", bag.impurity):
            lines.append(line(fit(name, 5), bar(value, room, "accent" if name == "rate" else ""), " ", decimal(value)))
    return lines


def game_highlight(game: Game) -> Highlight:
    if game.stage == Stage.TRUTH_HIDDEN:
        return Highlight()
    return Highlight(balls=(game.truth if game.stage == Stage.REVEALED else None, game.guess))
