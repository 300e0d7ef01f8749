"""The Room's pictures: the class as a whole, and a line for each student."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from gini_tui.classroom.reports import Place
from gini_tui.classroom.standing import Standing
from gini_tui.core.wording import counted
from gini_tui.draw.layout import beside, heading, in_columns, indented, listed_row, sized
from gini_tui.draw.text import Line, bold, clip, dim, fit, line, short, span
from gini_tui.teach.lesson import STEPS
from gini_tui.teach.question import MISTAKES
from gini_tui.tui.options import PANELS

_MOST_MISTAKES = 4


def overview(students: Sequence[Standing], width: int) -> list[Line]:
    """How many are at each step, beside the commonest mistakes."""
    left = max(width * 9 // 16, 3 * len(STEPS) + 7)
    places = Counter(each.place for each in students if each.place and not each.is_away)
    mistakes = Counter(mistake for each in students for mistake in sorted(each.mistakes))
    blocks = _places(places, left), _mistakes(mistakes, width - left - 1)
    return beside(sized(blocks[0], left, 5), sized(blocks[1], width - left - 1, 5), apart=1)


def _places(places: Counter[Place], width: int) -> list[Line]:
    steps = [places[Place("lesson", number + 1)] for number in range(len(STEPS))]
    cell = min((width - 7) // len(STEPS), 5)
    numbers = line(*(fit(dim(str(number + 1)), cell, ">") for number in range(len(STEPS))))
    counts = line(*(fit(span(str(count), "accent bold") if count else dim("·"), cell, ">") for count in steps))
    panels: Counter[str] = Counter()
    for place, count in places.items():
        panels[place.panel] += count
    others = [
        line(dim(f"{name.title()} "), span(f"{panels[name]}  ", "accent bold"))
        for name in (*PANELS, "asked")
        if panels[name] and name != "lesson"
    ]
    rows = [line(dim("step "), numbers), line(dim("here "), counts), line(*others[:3]), line(*others[3:])]
    return [heading("Where they are", width), *indented(rows)]


def _mistakes(mistakes: Counter[str], width: int) -> list[Line]:
    rows = [
        line(fit(span(str(count), "accent bold"), 3, ">"), " ", clip(MISTAKES[name], width - 5))
        for name, count in mistakes.most_common(_MOST_MISTAKES)
    ]
    return [heading("Commonest mistakes", width, "students" if rows else ""), *(rows or [line(dim(" None so far."))])]


def student_list(students: Sequence[Standing], shown: range, cursor: int, is_open: bool, width: int) -> list[Line]:
    name = min(max(width // 6, 10), 24)
    widths = [name, 13, width - name - 37, 8, 11]
    away = sum(each.is_away for each in students)
    facts = [f"{away} cut off"] if away else []
    facts += [] if is_open else ["the door is closed"]
    header = [line(dim(title)) for title in ("name", "place", "last answer", "right", "")]
    lines = [
        heading(counted(len(students) - away, "student"), width, ", ".join(facts)),
        line(" ", in_columns(header, widths, "<<<>>", 1)),
    ]
    for index in shown:
        row = in_columns(_cells(students[index], widths[2]), widths, "<<<>>", 1)
        lines.append(listed_row(row, width, ("student", index), index == cursor))
    return lines if students else [*lines, line(dim(" Nobody has joined yet. Tab shows the Board."))]


def _cells(student: Standing, room: int) -> list[Line]:
    last: Line = []
    if student.answers:
        _, text, is_right, mistake, _ = student.answers[-1]
        verdict = span("right", "best") if is_right else span(MISTAKES.get(mistake, "wrong"), "error")
        last = line(short(text, max(room - verdict.width - 2, 7)), ", ", verdict)
    return [
        line(dim(student.name) if student.is_away else bold(student.name)),
        line(student.place.title if student.place else ""),
        last,
        line(f"{student.right} of {len(student.answers)}" if student.answers else ""),
        line(dim("cut off") if student.is_away else span(student.trouble, "accent bold")),
    ]
