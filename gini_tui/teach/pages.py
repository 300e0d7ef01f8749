"""A lesson step or a practice question, laid out on a page."""

from __future__ import annotations

from collections.abc import Sequence

from gini_tui.data.typed.rows import row_texts
from gini_tui.draw.bag.sums import worked
from gini_tui.draw.figures import named
from gini_tui.draw.layout import beside, block_width, centred, columns, heading, indented, sized, window
from gini_tui.draw.text import Line, Part, bold, clip, dim, gap, line, on_row, paragraphs, short, span, styled, width_of
from gini_tui.teach.lesson import STEPS
from gini_tui.teach.practice import Practice
from gini_tui.teach.scene import Scene
from gini_tui.teach.sheet import KINDS, USUAL_KINDS

_NARROWEST_TEXT = 26


def _inner_width(width: int) -> int:
    return min(width - 4, max(76, min(width * 7 // 8, 150)))


def step_page(number: int, scene: Scene, prediction: Sequence[Part], width: int, height: int) -> list[Line]:
    step, rows, inner = STEPS[number], height - 1, _inner_width(width)
    wide = inner if step.is_wide else min(inner * 4 // 9, 50)
    text, said = paragraphs(step.text(scene, wide), wide), paragraphs(prediction, wide)
    if said and len(text) + len(said) < (rows - 11 if step.is_wide else rows):
        text.append([])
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
    asked, rows, inner = practice.asked, height - 1, min(width - 4, 110)
    picture = asked.solved if practice.is_over else asked.shown
    beside_text = picture(inner - _NARROWEST_TEXT - 2, rows)
    is_wide = "rows" in asked.given or not beside_text or (practice.is_over and asked.kind not in USUAL_KINDS)
    wide = inner if is_wide else min(inner * 4 // 9, 50)
    if practice.sheet.exercise and not is_wide:
        wide = min(inner - block_width(beside_text) - 3, 50)
    for space in [""], []:
        text = paragraphs([*space, bold(asked.prompt), *_feedback(practice, wants_hint, wide, space)], wide)
        if len(text) + (len(picture(inner, rows)) + 1 if is_wide else 0) <= rows:
            break
    if is_wide:
        drawn = picture(inner, rows - len(text))
        body = [*text, *[[]] * min(rows - len(text) - len(drawn), 2), *centred(drawn, inner)]
    else:
        room = inner - wide - 2
        body = beside(sized(text, wide, rows), centred(picture(room, rows), room, rows), apart=2)
    place = "Once more" if practice.is_review else f"Question {practice.number} of {practice.sheet.length}"
    title = f"{place}: {KINDS[asked.kind].title}"
    facts = [f"sheet {short(practice.sheet.seed, 16)}"] if has_seed else []
    if practice.results:
        facts.append(f"{sum(each.verdict.right for each in practice.results)} of {len(practice.results)} right")
    return [heading(title, width, ", ".join(facts)), *indented(sized(body, inner, rows), (width - inner) // 2)]


def _feedback(practice: Practice, wants_hint: bool, width: int, space: Sequence[Part]) -> list[Part]:
    asked, parts, is_right = practice.asked, list(space), False
    if practice.tries:
        text, verdict = practice.tries[-1]
        typed, is_right = short(text.strip(), 30), verdict.right
        parts += [span(f"Right: {typed}.", "best") if is_right else line(span(f"Not {typed}. ", "error"), verdict.says)]
        parts += space
    if practice.is_over:
        if not is_right:
            parts.append(line("The answer is ", span(asked.every_answer, "accent bold"), "."))
        return [*parts, *(spans for text in asked.working for spans in worked(text, width))]
    if practice.tries or wants_hint:
        parts += [line(span("Hint: ", "accent bold"), asked.hint), *space]
    if asked.choices:
        offers = (
            line(span(str(number), "key"), f"  {short(name, width - 3)}")
            for number, name in enumerate(asked.choices, 1)
        )
        chosen = [styled(offer, action=("choice", index)) for index, offer in enumerate(offers)]
        return [*parts, *chosen, *space, dim("Press its number, or click it.")]
    return [*parts, dim(f"{'Try again. ' if practice.tries else ''}Type {asked.form}.")]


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
