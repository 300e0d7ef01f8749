"""A cut's rule in words."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from gini_tui.core.numbers import decimal_text
from gini_tui.draw.figures import midpoint
from gini_tui.draw.text import Line, dim, line, short, span

if TYPE_CHECKING:
    from gini_tui.core.split import Cut, Side, Step
    from gini_tui.core.table.table import Table


def threshold_text(cut: Cut) -> str:
    assert cut.threshold is not None
    return midpoint(cut.threshold, cut.notation)


def arithmetic(cut: Cut) -> str:
    assert cut.between
    return halving(decimal_text(cut.between[0]), decimal_text(cut.between[1]), threshold_text(cut))


def halving(low: str, high: str, threshold: str) -> str:
    return f"({low}{'' if high[0] == '-' else '+'}{high})/2 = {threshold}"


def group(cut: Cut, side: Side, room: int = 9999) -> str:
    """The categories on one side, with a count of those that there is no room to name."""
    names = list((cut.rule.categories or ()) if side == "left" else cut.rule.others)
    names = [*names, "missing"] if cut.rule.missing == side else names
    taken, used = 0, 0
    for name in names:
        used += span(name).width + 2
        if used > room - (0 if taken == len(names) - 1 else 4):
            break
        taken += 1
    text = ", ".join(names[:taken]) or short(names[0], max(room - 6, 3))
    return "{" + text + (f" +{len(names) - max(taken, 1)}" if len(names) > max(taken, 1) else "") + "}"


def condition(cut: Cut, branch: int | None = None, room: int = 9999) -> str:
    """What is true of the feature in one child: ≤ 2.45, = a, in {a, b}, or is present.

    With no child named, it is what stands for the whole cut.
    """
    if branches := cut.rule.branches:
        if branch is None:
            return f"{len(branches):,} branches"
        return "is missing" if (name := branches[branch]) is None else f"= {short(name, room - 2)}"
    side: Side = "right" if branch else "left"
    if cut.rule.categories is not None:
        names = cut.rule.categories if side == "left" else cut.rule.others
        if len(names) + (cut.rule.missing == side) > 1:
            return f"in {group(cut, side, room - 3)}"
        return f"= {short(min(names), room - 2)}" if names else "is missing"
    if not cut.between:
        return "is present" if side == "left" else "is missing"
    return f"{'≤' if side == 'left' else '>'} {threshold_text(cut)}" + (
        " or missing" if cut.rule.missing == side else ""
    )


def rule_text(name: str, cut: Cut, branch: int | None = None, room: int = 9999) -> str:
    """The feature's name gives way before its threshold does."""
    if cut.rule.branches and branch is None:
        return short(name, room)
    what = condition(cut, branch, room - min(len(name), room // 3) - 1)
    return f"{short(name, max(room - span(what).width - 1, 6))} {what}"


def answer(cut: Cut, branch: int) -> str:
    """The label of the line from a node to a child."""
    return cut.names[branch] if cut.rule.branches else ("yes", "no")[branch]


def rows_line(crumbs: str) -> Line:
    """The line that says which rows a panel is showing."""
    return line(dim("Rows: "), span(crumbs, "accent"))


def breadcrumb(table: Table, steps: Sequence[Step], room: int) -> str:
    """Which rows a node holds: the answers on the way to it, the latest of them if not all fit."""
    crumbs: list[str] = []
    used = 0
    for cut, branch in reversed(steps):
        crumb = rule_text(table.columns[cut.rule.column].name, cut, branch, min(room - 5, 60))
        used += span(crumb).width + 3
        if crumbs and used > room - 2:
            return " › ".join(["…", *reversed(crumbs)])
        crumbs.append(crumb)
    return " › ".join([*(["all rows"] if used + 8 <= room else []), *reversed(crumbs)])
