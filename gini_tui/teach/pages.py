"""A lesson step or a practice question, laid out on a page."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from gini_tui.data.typed.rows import row_texts
from gini_tui.draw.bag.sums import worked
from gini_tui.draw.figures import named
from gini_tui.draw.layout import beside, block_width, centred, columns, heading, indented, sized, window
from gini_tui.draw.text import Line, Part, bold, clip, dim, gap, line, on_row, paragraphs, short, span, styled, width_of
from gini_tui.teach.lesson import STEPS
from gini_tui.teach.practice import Practice
from gini_tui.teach.question import Question, Verdict
from gini_tui.teach.scene import Scene
from gini_tui.teach.sheet import KINDS, USUAL_KINDS

_NARROWEST_TEXT = 26
_WITH_A_SQUARE = (*USUAL_KINDS, "win")


def _inner_width(width: int) -> int:
    return min(width - 4, max(76, min(width * 7 // 8, 150)))


def step_page(number: int, scene: Scene, prediction: Sequence[Part], width: int, height: int) -> list[Line]:
    step, rows, inner = STEPS[number], height - 1, _inner_width(width)
    wide = inner if step.is_wide else min(inner * 4 // 9, 50)
    text, said = paragraphs(step.text(scene, wide), wide), paragraphs(prediction, wide)
    if said and len(text) + len(said) < (rows - 11 if step.is_wide else rows):
        text.append([])
    if len(text) + len(said) > rows:  # The prose gives way to the question, and to what is said of an answer.
        text = [*text[: max(rows - len(said) - 1, 0)], line(dim("…"))]
    text += said
    if step.is_wide:
        picture = step.picture(scene, inner, rows - len(text) - 1)
        spare = rows - len(text) - len(picture) - 1
        above = max(spare - 8, 0) // 2 + (spare > 1)
        body = [*[[]] * above, *text, *[[]] * (1 + min(max(spare - above, 0) // 2, 2)), *picture]
    else:
        room = inner - wide - 2
        text = [[]] * ((rows - len(text)) // 3) + text
        body = beside(sized(text, wide, rows), centred(step.picture(scene, room, rows), room, rows), apart=2)
    dots = [
        span("●" if each == number else "·", "accent" if each == number else "dim", ("step", each))
        for each in range(len(STEPS))
    ]
    title = heading(f"Step {number + 1} of {len(STEPS)}: {step.title}", width, dots)
    return [title, *indented(sized(body, inner, rows), (width - inner) // 2)]


def class_strip(scene: Scene, cursor: int, width: int) -> Line:
    pairs = zip(scene.bag.classes, scene.bag.counts, strict=True)
    return _strip("Bag: ", "class", [line(named(kind, 8), f" {count:,}") for kind, count in pairs], cursor, width)


def row_strip(scene: Scene, cursor: int, width: int) -> Line:
    texts = row_texts(scene.analysis.table, scene.analysis.sorted_rows)
    return _strip("Rows:", "row", [clip(text, 12) for text in texts], cursor, width)


def _strip(title: str, action: str, entries: Sequence[Line], cursor: int, width: int) -> Line:
    """The step's classes or rows on one line, to choose from and edit."""
    inner = _inner_width(width)
    shown = window(cursor, 0, len(entries), max((inner - 6) // (max(map(width_of, entries)) + 3), 1))
    strip = line(gap((width - inner) // 2), dim(title))
    for index in shown:
        entry = line(">" if index == cursor else " ", entries[index], " ")
        strip += line(" ", styled(on_row(entry, "cursor") if index == cursor else entry, action=(action, index)))
    return line(strip, dim("…" if shown.stop < len(entries) else ""))


def question_page(practice: Practice, wants_hint: bool, has_seed: bool, width: int, height: int) -> list[Line]:
    asked, last = practice.asked, practice.tries[-1] if practice.tries else None
    place = "Once more" if practice.is_review else f"Question {practice.number} of {practice.sheet.length}"
    facts = [f"sheet {short(practice.sheet.seed, 16)}"] if has_seed else []
    if practice.firsts:
        facts.append(f"{sum(each.verdict.right for each in practice.firsts)} of {len(practice.firsts)} right")

    def feedback(width: int) -> list[list[Part]]:
        said: list[list[Part]] = [[verdict_line(*last)]] if last else []
        if practice.is_over:
            return [*said, solution(asked, width, is_known=bool(last and last[1].right))]
        if last or wants_hint:
            said.append([line(span("Hint: ", "accent bold"), asked.hint)])
        return [*said, *ways_to_answer(asked, width, "Try again. " if last else "")]

    title = heading(f"{place}: {KINDS[asked.kind].title}", width, ", ".join(facts))
    return [title, *question_body(asked, practice.is_over, feedback, width, height - 1)]


def question_body(
    asked: Question, is_solved: bool, feedback: Callable[[int], list[list[Part]]], width: int, height: int
) -> list[Line]:
    """The prompt and the picture. `feedback` gives the paragraphs under the prompt, for a width."""
    inner, picture = min(width - 4, 110), asked.solved if is_solved else asked.shown
    beside_text = picture(inner - _NARROWEST_TEXT - 2, height)
    is_wide = "rows" in asked.given or not beside_text or (is_solved and asked.kind not in _WITH_A_SQUARE)
    wide = inner if is_wide else min(inner * 4 // 9, 50)
    if asked.kind not in _WITH_A_SQUARE and not is_wide:
        wide = max(min(inner - block_width(beside_text) - 3, 50), _NARROWEST_TEXT)
    groups: list[list[Part]] = [[bold(asked.prompt)], *feedback(wide)]
    below = len(picture(inner, height)) + 1 if is_wide else 0
    for space in [""], []:
        text = paragraphs([part for group in groups for part in (*space, *group)], wide)
        if len(text) + below <= height:
            break
    if is_wide:
        drawn = picture(inner, height - len(text))
        body = [*text, *[[]] * min(height - len(text) - len(drawn), 2), *centred(drawn, inner)]
    else:
        room = inner - wide - 2
        body = beside(sized(text, wide, height), centred(picture(room, height), room, height), apart=2)
    return indented(sized(body, inner, height), (width - inner) // 2)


def verdict_line(text: str, verdict: Verdict) -> Line:
    typed = short(text.strip(), 30)
    return (
        line(span(f"Right: {typed}.", "best")) if verdict.right else line(span(f"Not {typed}. ", "error"), verdict.says)
    )


def solution(asked: Question, width: int, is_known: bool = False) -> list[Part]:
    """The working, after the answer unless that `is_known`."""
    answer = [] if is_known else [line("The answer is ", span(asked.every_answer, "accent bold"), ".")]
    return [*answer, *(spans for text in asked.working for spans in worked(text, width))]


def choice_lines(asked: Question, width: int) -> list[Part]:
    return [
        styled(line(span(str(index + 1), "key"), f"  {short(name, width - 3)}"), action=("choice", index))
        for index, name in enumerate(asked.choices)
    ]


def ways_to_answer(asked: Question, width: int, before: str = "") -> list[list[Part]]:
    if asked.choices:
        return [choice_lines(asked, width), [dim("Type its number, or click it.")]]
    return [[dim(f"{before}Type {asked.form}.")]]


def summary_page(practice: Practice) -> list[Line]:
    rows: list[list[Part]] = [[dim("kind"), dim("right first time"), ""]]
    for name in practice.sheet.kinds:
        kind = KINDS[name]
        if record := practice.record(name):
            standing = span("known", "best") if record[-1] else span(f"revisit lesson step {kind.step}", "accent bold")
            rows.append([kind.title, f"{sum(record)} of {len(record)}", standing])
        else:
            rows.append([kind.title, "", dim("not met yet")])
    return columns(rows)


def receipt_page(practice: Practice, width: int, height: int) -> list[Line]:
    title, score, *answers, warning = practice.receipt()
    room = height - 7
    if len(answers) > room:
        answers = [*answers[: room - 1], f"and {len(answers) - room + 1:,} more: copy the receipt to see them"]
    body = [line(bold(title)), line(span(score, "accent bold")), [], *map(line, answers), [], line(dim(warning))]
    return [
        heading("The sheet is finished", width),
        *centred([clip(each, width - 2) for each in body], width, height - 1),
    ]
