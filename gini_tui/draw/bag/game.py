"""The game: the two balls that are drawn, and the losing rate settling on G."""

from __future__ import annotations

import math

from gini_tui.core.game import Game, Stage
from gini_tui.core.wording import counted
from gini_tui.draw.bag.balls import ball
from gini_tui.draw.bag.square import Highlight
from gini_tui.draw.figures import equals
from gini_tui.draw.layout import beside, block_width
from gini_tui.draw.paint import Plot
from gini_tui.draw.text import Line, bold, dim, fit, gap, line, paragraphs, span

_NEXT_MOVE = {
    Stage.TRUTH_HIDDEN: "g draws the guess.",
    Stage.GUESSED: "g reveals the truth.",
    Stage.REVEALED: "g plays again, G 1,000 times.",
}
_MARGIN = 3


def game_highlight(game: Game) -> Highlight:
    if game.stage == Stage.TRUTH_HIDDEN:
        return Highlight()
    return Highlight(balls=(game.truth if game.stage == Stage.REVEALED else None, game.guess))


def drawn_balls(game: Game, height: int) -> list[Line]:
    """The truth, hidden until it is revealed, beside the guess."""
    truth, guess = (game.bag.classes[game.class_of(number)] for number in (game.truth, game.guess))
    rows, is_revealed = next((rows for rows in (7, 5, 3) if rows < height), 1), game.stage == Stage.REVEALED
    first = ball(truth if is_revealed else None, rows)
    second = [] if game.stage == Stage.TRUTH_HIDDEN else ball(guess, rows)
    result = "" if not is_revealed else bold("a win") if truth == guess else span("a loss", "accent bold")
    width = max(block_width(first), 5)
    blocks = ([fit(dim(name), width, "^"), *block] for name, block in (("truth", first), ("guess", second)))
    return beside(*blocks, [*[[]] * (1 + len(first) // 2), fit(result, 6)], apart=3)


def game_report(game: Game, width: int, height: int) -> list[Line]:
    """The next move, the count so far, and if there is room, the curve."""
    lines = paragraphs([dim(_NEXT_MOVE[game.stage])], width)
    if game.played:
        lost = f"Lost {game.lost:,} of {counted(game.played, 'game')}"
        lines += paragraphs([line(f"{lost} ", span(equals(game.losing_rate, 0), "accent bold"))], width)
    if game.played and height - len(lines) >= 4:
        lines += _rate_curve(game, width, height - len(lines))
    return lines


def _rate_curve(game: Game, width: int, height: int) -> list[Line]:
    """Rounds run along a logarithmic axis, so that the wild first few keep their room."""
    plot, impurity = Plot(width - _MARGIN, height - 1), float(game.bag.impurity)
    rounds = max(game.played, 10)
    plot.curve([(0, impurity), (1, impurity)], "dim")
    plot.curve(((math.log(played, rounds), lost / played) for played, lost in game.record), "accent")
    _, level = plot.cell_of(0, impurity)
    ticks = {0: dim("1"), plot.height - 1: dim("0"), level: bold("G")}
    lines = [line(fit(ticks.get(y, ""), _MARGIN - 1), span("│", "frame"), row) for y, row in enumerate(plot.lines())]
    title, last = "losing rate", f"{rounds:,}"
    return [*lines, line(gap(_MARGIN), dim("1"), fit(dim(title), plot.width - 1 - len(last), "^"), dim(last))]
