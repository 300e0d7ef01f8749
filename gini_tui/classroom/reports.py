"""What a student's process tells the server. It is never trusted: a report is one short line of JSON."""

from __future__ import annotations

import json
from typing import NamedTuple, get_type_hints

from gini_tui.classroom import limits
from gini_tui.teach.question import MISTAKES
from gini_tui.teach.sheet import KINDS
from gini_tui.tui.options import PANELS


class Place(NamedTuple):
    """The panel in front, and the number of its step or question."""

    panel: str
    number: int = 0

    @property
    def title(self) -> str:
        titles = {"lesson": f"step {self.number}", "practice": f"question {self.number}", "asked": "your question"}
        return titles.get(self.panel, self.panel.title())


class Answer(NamedTuple):
    """An answer in the lesson or on a sheet."""

    kind: str
    text: str
    right: bool
    mistake: str


class Vote(NamedTuple):
    """An answer to the teacher's question, which the server judges itself."""

    question: int
    round: int
    text: str


class Goodbye(NamedTuple):
    """The app has ended, and has said so on its terminal."""

    status: int


Report = Place | Answer | Vote | Goodbye
_KINDS = {kind.__name__: (kind, list(get_type_hints(kind).values())) for kind in (Place, Answer, Vote, Goodbye)}


def report_line(report: Report) -> bytes:
    return f"{json.dumps([type(report).__name__, *report])}\n".encode()


def parse_report(text: bytes) -> Report:
    """It raises ValueError for anything that the app itself would not send."""
    try:
        name, *values = json.loads(text)
        kind, types = _KINDS[name]
    except (KeyError, TypeError, RecursionError) as error:
        raise ValueError("not a report") from error
    if list(map(type, values)) != types or not _is_sound(report := kind(*values)):
        raise ValueError("not a sound report")
    return report


def _is_sound(report: Report) -> bool:
    if any(len(each) > limits.ANSWER_LENGTH if isinstance(each, str) else not 0 <= each < 10**6 for each in report):
        return False
    if isinstance(report, Answer):
        return report.kind in (*KINDS, "win") and report.mistake in ("", *MISTAKES)
    return not isinstance(report, Place) or report.panel in (*PANELS, "asked")
