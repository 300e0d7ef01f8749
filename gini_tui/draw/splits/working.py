"""The sentences that go with a candidate table."""

from __future__ import annotations

from fractions import Fraction

from gini_tui.core.candidates import Candidates
from gini_tui.core.search.groupings import Groupings, Multiway, TextCandidates
from gini_tui.core.wording import counted, quoted
from gini_tui.draw.figures import best_word, equals
from gini_tui.draw.layout import indented
from gini_tui.draw.rules import condition
from gini_tui.draw.splits.sides import gain_name, weighted_sum
from gini_tui.draw.text import Line, bold, line, wrap


def other_way(candidates: Candidates, width: int) -> list[Line]:
    """A text feature's score when it is split the other way: with a branch for each value, or in two."""
    if not isinstance(candidates, TextCandidates) or not (cut := candidates.categories.rival):
        return []
    name = (
        "With one branch for each value"
        if cut.rule.branches
        else f"The best in two, {condition(cut, room=max(width // 3, 12))}"
    )
    is_exact = isinstance(cut.weighted, Fraction) and cut.parent.size < 1000
    gain = f"{gain_name(cut.measure)} {equals(cut.gain, 20)}"
    lines = weighted_sum("weighted", cut, width - 2, is_exact)
    return [*wrap(line(bold(name), f": {gain}"), width, 2), *indented(lines, 2)]


def why_no_cut(candidates: Candidates) -> str:
    """Why there is no smallest cut, in a sentence."""
    size, least = candidates.bag.size, candidates.settings.min_leaf
    if not size:
        return "No rows yet. A cut needs two rows with different values."
    if size == 1:
        return "One row cannot be cut: a threshold stands between two rows."
    if not len(candidates):
        return (
            "Every row has the same value, and there is no cut between equal values. So this column has no candidates."
        )
    if isinstance(candidates, Multiway):
        sizes = [bag.size for bag in candidates[0].children]
        name = candidates[0].names[sizes.index(min(sizes))]
        return f"The branch {quoted(name)} has {counted(min(sizes), 'row')}, and the minimum leaf is {least:,}."
    return f"No cut leaves {counted(least, 'row')} on each side, which is the minimum leaf."


def remark(candidates: Candidates) -> str:
    """What is special about this table, if anything is."""
    best = candidates.best
    if not best:
        return why_no_cut(candidates)
    if candidates.bag.is_pure:
        return "All rows are of one class: every cut scores 0, and none is needed."
    if isinstance(candidates, Groupings) and not candidates.is_whole:
        listed = f"{len(candidates.ranks):,} categories: only the best {len(candidates)} groupings"
        return (
            f"{listed} are listed." if candidates.is_proved else f"{listed} found are listed. A better one may exist."
        )
    if not best.gain:
        return "No cut gains anything here, though one may open the way to a later gain."
    if len(candidates.smallest) > 1:
        return (
            f"{len(candidates.smallest):,} cuts tie for smallest. "
            f"A tree takes the {'lowest' if candidates.column.is_numeric else 'first in sorted order'}."
        )
    if candidates.column.is_numeric and len(candidates) < candidates.bag.size - 1 < 20 and not candidates.has_missing:
        return "Equal values have no cut between them."
    return ""


def caveat(candidates: Candidates) -> str:
    """What "smallest" does not claim."""
    if isinstance(candidates, Multiway):
        return "More branches never score worse, so a feature of many values is flattered."
    among = "midpoints" if candidates.column.is_numeric else "groupings"
    word = best_word(candidates.is_proved).capitalize()
    return f'"{word}": of these {among}, on these rows only.' if candidates.best else ""


def closing_words(candidates: Candidates) -> list[str]:
    """The paragraphs under a printed table."""
    claim = f"{caveat(candidates)} It says nothing of new data, or other tree packages." if candidates.best else ""
    claim = caveat(candidates) if isinstance(candidates, Multiway) else claim
    return list(filter(None, [remark(candidates), claim]))
