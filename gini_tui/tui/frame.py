"""The whole screen as lines: tabs, panels, whatever lies over them, and the footer."""

from __future__ import annotations

from typing import NamedTuple

from gini_tui.core.measures import GINI
from gini_tui.core.wording import counted
from gini_tui.draw.figures import bar
from gini_tui.draw.layout import beside, overlay, rule, sized
from gini_tui.draw.text import Action, Line, bold, clip, dim, fit, line, paragraphs, short, span, styled, width_of, wrap
from gini_tui.tui.desk import Desk
from gini_tui.tui.keys import footer
from gini_tui.tui.options import GUEST_SIZE, PANELS

SMALLEST = 60, 20
_ALWAYS_SHOWN = ("u", "w", "?", "q")
_PAIRED = ("bag", "splits")


class Frame(NamedTuple):
    """`panels` has the name of each panel in view, by the column where it starts."""

    lines: list[Line]
    panels: dict[int, str]

    def at(self, x: int, y: int) -> tuple[str, Action | None]:
        """The panel and the action under the mouse."""
        panel = self.panels[max(start for start in self.panels if start <= max(x, 0))]
        for each in self.lines[y] if 0 <= y < len(self.lines) else []:
            x -= each.width
            if x < 0:
                return panel, each.action
        return panel, None


def frame(desk: Desk, cells: int, height: int) -> Frame:
    if cells < SMALLEST[0] or height < SMALLEST[1]:
        needs = (
            f"gini-tui needs {SMALLEST[0]}×{SMALLEST[1]}, and is best from 80×24. "
            f"This is {cells}×{height}. Enlarge the window, or press q."
        )
        return Frame(sized(wrap(needs, max(cells, 4)), cells, height), {0: desk.front})
    panels = _panels(desk, cells, height)
    ends = [*list(panels)[1:], cells]
    status = _status(desk, cells, height)
    rows = max(height - 2 - len(status) * desk.is_note, SMALLEST[1] - 2)
    blocks = [
        sized(desk.panel(name).draw(end - start, rows, name == desk.front), end - start, height - 2)
        for (start, name), end in zip(panels.items(), ends, strict=True)
    ]
    body = beside(*blocks)
    if desk.dialog:
        over = desk.dialog.draw(cells, height - 2)
        body = overlay(
            [styled(spans, "frame") for spans in body],
            over,
            (cells - width_of(over[0])) // 2,
            (len(body) - len(over)) // 2,
        )
    body[len(body) - len(status) :] = status
    keys = desk.bindings()
    last = [] if desk.prompt or desk.dialog else [key for key in keys if key.names.split()[0] in _ALWAYS_SHOWN]
    keys = [key for key in keys if key not in last]
    return Frame([_tabs(desk, cells), *body, footer(keys, last, cells)], panels)


def _panels(desk: Desk, cells: int, height: int) -> dict[int, str]:
    """The bag and the splits stand side by side once each has the room that it has at 80×24."""
    if desk.front in _PAIRED and (cells >= 160 or (cells >= 140 and height >= 36)):
        return {0: "bag", (cells // 2 if height < 36 else min(cells * 2 // 5, cells - 80)): "splits"}
    return {0: desk.front}


def _tabs(desk: Desk, cells: int) -> Line:
    tabs: Line = []
    for place, name in enumerate(PANELS):
        if name == desk.front:
            tab = line(" ", span(f"[{name.title()}]", "cursor"))
        else:
            tab = line("  ", span(name[0].upper(), "bold underline"), name[1:], " ")
        tabs += styled(tab, action=("tab", place))
    state, facts = desk.state, []
    if desk.front in ("splits", "tree") and state.analysis:
        facts += [
            short(state.source.name, max(cells - 66, 10)) + "*" * desk.saver.is_unsaved(state),
            counted(state.analysis.table.bag.size, "row"),
        ]
        facts += [f"leaf {state.min_leaf:,}+"] if state.min_leaf > 1 else []
    facts += [state.measure.title] if state.measure is not GINI and desk.front in ("bag", "splits", "tree") else []
    return tabs + fit(line(dim(", ".join(facts)), " "), cells - width_of(tabs), ">")


def _status(desk: Desk, cells: int, height: int) -> list[Line]:
    """The lines that lie over the foot of the panels: a message, work in progress, the entry line."""
    lines: list[Line] = []
    if desk.message:
        texts = desk.message.split("\n")
        lines = paragraphs(
            [span(f"! {text}", "error") if desk.is_error else span(text) for text in texts], cells - 2, 2
        )
        lines = [line(" ", spans) for spans in lines[: height // 2]]
    if desk.start.guest and (cells > GUEST_SIZE[0] or height > GUEST_SIZE[1]):
        lines.append(
            line(
                dim(
                    f" A class server draws at most {GUEST_SIZE[0]}×{GUEST_SIZE[1]}. "
                    "Make the window smaller, or its text larger."
                )
            )
        )
    if desk.front in ("lesson", "practice") and (cells < 80 or height < 24):
        lines.append(line(dim(" Enlarge the window to 80×24 to see all of this.")))
    if desk.job:
        lines.append(
            line(" ", clip(bold(desk.job.title), cells - 34), " ", bar(desk.job.share, 24), f" {desk.job.share:.0%}")
        )
    if desk.prompt:
        lines.append(desk.prompt.draw(cells))
    return ([rule("", cells, "└┘")] if len(lines) > 1 and not desk.is_note else []) + [
        fit(spans, cells) for spans in lines
    ]
