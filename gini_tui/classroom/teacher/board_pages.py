"""The Board's pictures: how to join, and a question with its answers."""

from __future__ import annotations

from pyfiglet import FigletFont

from gini_tui.classroom.invitation import Invitation
from gini_tui.core.wording import counted
from gini_tui.draw.figures import bar
from gini_tui.draw.layout import beside, centred, heading, indented, sized
from gini_tui.draw.paint import painted
from gini_tui.draw.text import IS_PAINTED, Line, Part, bold, clip, dim, line, paragraphs, remembered, short, span, wrap
from gini_tui.teach import pages
from gini_tui.teach.poll import Bar, Poll, Stage
from gini_tui.teach.question import MISTAKES


@remembered
def large(text: str, width: int, height: int) -> list[Line]:
    """The text in the largest letters that fit, or none if it is too long or is not ASCII."""
    if not (text.isascii() and text.isprintable()) or len(text) > width // 6:
        return []
    font = FigletFont("5x8")
    columns: list[list[bool]] = []
    for char in text:
        glyph = [[dot == "#" for dot in column] for column in zip(*font.chars[ord(char)], strict=True)]
        blank = [False] * font.height
        columns += [*(list(filter(any, glyph)) or [blank] * 2), blank]
    rows = list(filter(any, zip(*columns[:-1], strict=True))) or [(False,)]
    if not IS_PAINTED.get():
        wide = min(width // len(rows[0]), 2)
        return [line(bold("".join(" █"[dot] * wide for dot in row))) for row in rows] if len(rows) <= height else []
    scale = max(min(width // len(rows[0]), 2 * height // len(rows), 4), 1)
    pixels = [["text" if dot else "" for dot in row for _ in range(scale)] for row in rows]
    return painted([row for row in pixels for _ in range(scale)])


def invitation_page(invitation: Invitation, connected: int, is_open: bool, width: int, height: int) -> list[Line]:
    def middle(part: Part) -> list[Line]:
        return [row for spans in wrap(part, width - 2) for row in centred([spans], width)]

    before, _, after = invitation.command.partition("YOURNAME")
    door = "" if is_open else ". The door is closed to newcomers"
    above = [
        *middle(dim("In a terminal, with your own name, type")),
        *middle(line(bold(before), span("YOURNAME", "accent bold"), bold(after))),
        [],
        *middle(line(dim("The password is the join code: "), bold(invitation.code))),
    ]
    below = [
        *middle(line(span(f"{connected} connected", "best"), door)),
        [],
        *middle(dim(f"host key: {invitation.fingerprint}")),
        *middle(dim(invitation.reach)),
    ]
    letters = large(invitation.code, width - 2, height - len(above) - len(below) - 4)
    body = [*above, [], *([*centred(letters, width), []] if letters else []), *below]
    return [heading("Join the class", width), *[[]] * ((height - 1 - len(body)) // 2), *body]


def poll_page(poll: Poll, connected: int, invitation: Invitation, width: int, height: int) -> list[Line]:
    asked, answered = poll.asked, len(poll.votes)
    title = "Question" if poll.round == 1 else f"Question, round {poll.round}"
    top = heading(title, width, f"{answered} of {max(connected, answered)} answered")
    if poll.stage is Stage.ANSWERS:
        inner = min(width - 4, 110)
        prompt = paragraphs([bold(asked.prompt)], inner)[:4]
        body = [[], *prompt, [], *_bars(poll, inner, height - len(prompt) - 3)]
        return [top, *indented(body, (width - inner) // 2)]
    if poll.stage is Stage.WORKING:
        return [top, *pages.question_body(asked, True, lambda wide: [pages.solution(asked, wide)], width, height - 1)]

    def count(wide: int) -> list[list[Part]]:
        choices = [pages.choice_lines(asked, wide)] if asked.choices else []
        gauge = bar(answered / max(connected, answered, 1), min(wide, 40))
        return [*choices, [span(counted(answered, "answer"), "accent bold"), gauge]]

    to_join = clip(dim(f"To join: {invitation.command}   password: {invitation.code}"), width - 2)
    return [top, *pages.question_body(asked, False, count, width, height - 2), *centred([to_join], width)]


def _bars(poll: Poll, width: int, height: int) -> list[Line]:
    """A bar for each answer under its name. Two rounds stand side by side, on one scale."""
    bars, rounds = poll.bars(), [poll.round - 1, poll.round] if poll.before else [poll.round]
    each_width = (width + 3) // len(rounds) - 3
    titles = beside(*(sized([line(dim(f"round {number}"))], each_width, 1) for number in rounds), apart=3)
    lines = titles if poll.before else []
    bars = _fewer(bars, max((height - len(lines)) // 2, 2))
    most, has_room = max(max(each.students) for each in bars) or 1, 3 * len(bars) <= height - len(lines) + 1
    for each in bars:
        style = "best" if each.right else "accent"
        drawn = []
        for students in each.students:
            length = max(round((each_width - 4) * students / most), students > 0)
            figure = f"{' ' if students else ''}{students}" if poll.before or not students else ""
            drawn.append(sized([line(span("█" * length, style), figure)], each_width, 1))
        lines += [_label(each, width), *beside(*drawn, apart=3), *([[]] if has_room else [])]
    return lines


def _fewer(bars: list[Bar], most: int) -> list[Bar]:
    """The rarest wrong answers share the last bar."""
    if len(bars) <= most:
        return bars
    rest = sorted(bars, key=lambda each: not each.right)[most - 1 :]
    students = tuple(map(sum, zip(*(each.students for each in rest), strict=True)))
    others = Bar(f"{len(rest)} other answers", all(each.right for each in rest), "", students)
    return [*(each for each in bars if each not in rest), others]


def _label(each: Bar, width: int) -> Line:
    name = span(", right", "best") if each.right else f", {MISTAKES[each.mistake]}" if each.mistake else ""
    before = f"{each.students[0]} → " if len(each.students) > 1 else ""
    return line(bold(short(each.value, width - 50)), name, f": {before}{counted(each.students[-1], 'student')}")
