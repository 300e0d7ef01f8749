"""A worksheet and its answer key, in each format."""

import json
from collections.abc import Sequence

from gini_tui.draw.layout import indented
from gini_tui.draw.text import line, plain, wrap
from gini_tui.export.report import Block, Heading, Report, Room
from gini_tui.teach.question import Question
from gini_tui.teach.sheet import KINDS


def worksheet_json(seed: str, questions: Sequence[Question], answers: bool) -> str:
    entries = [
        {"number": number, "kind": each.kind, "prompt": each.prompt, "given": each.given}
        | ({"answer": each.answer, "working": each.working} if answers else {})
        for number, each in enumerate(questions, 1)
    ]
    return json.dumps({"seed": seed, "questions": entries})


def worksheet_report(seed: str, questions: Sequence[Question], answers: bool) -> Report:
    blocks: list[Block] = (
        []
        if answers
        else [
            "Give fractions, or decimals to two places. In the game, "
            "the first ball goes back before the second is drawn."
        ]
    )
    for number, each in enumerate(questions, 1):
        blocks += [Heading(f"{number}. {KINDS[each.kind].title}"), each.prompt]
        blocks += [f"Answer: {each.answer}", *each.working] if answers else [Room()]
    return Report(f"Gini {'answer key' if answers else 'worksheet'}, seed {seed}", blocks)


def worksheet_text(seed: str, questions: Sequence[Question], answers: bool, width: int) -> str:
    report, width = worksheet_report(seed, questions, answers), min(width, 80)
    lines = wrap(report.title, width)
    for block in report.blocks:
        if isinstance(block, Heading):
            lines += [[], line(block.text)]
        else:
            lines += indented(wrap(block if isinstance(block, str) else "Answer: " + "_" * 20, width - 3), 3)
    return plain(lines)
