"""A worksheet and its answer key, for one student or a whole class, in each format."""

import json
from collections.abc import Mapping
from itertools import zip_longest

from gini_tui.export.report import Block, Grid, Heading, NewPage, Report, ReportTable, Room, Together
from gini_tui.teach.sheet import KINDS, Sheet

_ADVICE = "Give fractions, or decimals to two places."
_GAME = " In the game, the first ball goes back before the second is drawn."


def _keys(sheet: Sheet, answers: bool) -> dict[str, object]:
    entries = [
        {"number": number, "kind": each.kind, "prompt": each.prompt, "given": each.given}
        | ({"answer": each.answer, "answers": [each.answer, *each.ties], "working": each.working} if answers else {})
        for number, each in enumerate(sheet.questions, 1)
    ]
    return {"questions": entries, **({"table": sheet.exercise.cells} if sheet.exercise else {})}


def worksheet_json(sheet: Sheet, answers: bool) -> str:
    return json.dumps({"seed": sheet.seed, **_keys(sheet, answers)})


def _blocks(sheet: Sheet, answers: bool) -> list[Block]:
    blocks: list[Block] = [] if answers else [_ADVICE if sheet.exercise else _ADVICE + _GAME]
    if sheet.exercise:
        header, *rows = sheet.exercise.cells
        numbered = [[str(number), *row] for number, row in enumerate(rows, 1)]
        blocks += [sheet.exercise.about, ReportTable(["row", *header], numbered)]
    for number, each in enumerate(sheet.questions, 1):
        under: list[Block] = [f"Answer: {each.every_answer}", *each.working] if answers else [Room()]
        blocks.append(Together([Heading(f"{number}. {KINDS[each.kind].title}"), each.prompt, *under]))
    return blocks


def worksheet_report(sheet: Sheet, answers: bool) -> Report:
    return Report(f"Gini {'answer key' if answers else 'worksheet'}, seed {sheet.seed}", _blocks(sheet, answers))


def roster_json(sheets: Mapping[str, Sheet], answers: bool) -> str:
    return json.dumps({"sheets": [{"name": name, **_keys(sheet, answers)} for name, sheet in sheets.items()]})


def roster_report(sheets: Mapping[str, Sheet], answers: bool) -> Report:
    """No sheet shows its seed, which would print its key."""
    if answers:
        keys = ([each.every_answer for each in sheet.questions] for sheet in sheets.values())
        by_question = list(zip_longest(*keys, fillvalue=""))
        header = ["name", *map(str, range(1, len(by_question) + 1))]
        return Report("Gini answer key", [Grid(ReportTable(header, list(zip(sheets, *by_question, strict=True))))])
    blocks: list[Block] = []
    for name, sheet in sheets.items():
        blocks += [NewPage(f"Gini worksheet for {name}"), *_blocks(sheet, False)]
    return Report(f"Gini worksheet for {next(iter(sheets))}", blocks[1:])
