"""A question, and how a typed answer to it is judged."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from gini_tui.core.errors import InputError
from gini_tui.core.measures import Score
from gini_tui.core.numbers import parse_fraction
from gini_tui.core.wording import quoted
from gini_tui.draw.figures import rounded
from gini_tui.draw.text import Line

Picture = Callable[[int, int], list[Line]]
"""Lines for a width and a height."""
_decimal = re.compile(r"[-+]?[0-9]*(?:[.,]([0-9]*))?").fullmatch
_preamble = re.compile(r"^\s*(?:[A-Za-z]+\s*)?[=≈~]\s*").sub


class Verdict(NamedTuple):
    """`mistake` names the confusion that a wrong answer matches, and `says` explains it."""

    right: bool
    mistake: str = ""
    says: str = ""


class Slip(NamedTuple):
    """The answer that one known confusion leads to."""

    name: str
    value: Score
    says: str


@dataclass(frozen=True)
class Question:
    """A question. `prompt` holds all that is needed to answer, and `given` the same facts as data.

    `shown` is a picture that gives nothing away. `solved` goes with the `working`.
    One with `choices` is answered by the number of one, from 1. `ties` are as right as the `answer`.
    """

    kind: str
    prompt: str
    given: Mapping[str, object]
    answer: str
    judge: Callable[[str], Verdict]
    hint: str
    working: Sequence[str]
    shown: Picture
    solved: Picture
    form: str = "a fraction, a decimal or a percentage"
    slips: Sequence[Slip] = ()
    choices: Sequence[str] = ()
    ties: Sequence[str] = ()

    @property
    def every_answer(self) -> str:
        return " or ".join([self.answer, *self.ties])

    def asking(self, prompt: str) -> Question:
        """The same question in fewer words, for where its picture is already in view."""
        return replace(self, prompt=prompt)


class Typed(NamedTuple):
    """A typed number, and its decimal places if it could be a rounded one."""

    value: Fraction
    places: int = 0

    def means(self, exact: Score) -> bool:
        if self.places >= 3 and not isinstance(exact, Fraction):
            # Books add up logarithms that were rounded first, and so give 0.246 for 0.2467.
            return abs(float(exact - self.value)) < 0.0015
        return self.value == exact or (self.places >= 2 and self.value == rounded(exact, self.places))


def typed_number(text: str) -> Typed:
    """12/25, 24/50, 0.48, .48, 0,48 or 48%."""
    text = _preamble("", text.strip())
    digits = text.removesuffix("%").strip()
    try:
        value = parse_fraction(digits)
    except InputError as error:
        raise InputError(f"{quoted(text)} is not one number. Type one like 12/25, 0.48 or 48%.") from error
    match, shift = _decimal(digits), 2 * text.endswith("%")
    return Typed(value / 10**shift, len(match[1] or "") + shift if match else 0)


def typed_lists(text: str) -> list[list[Fraction]]:
    """Each way to read a list of numbers: its commas may part them, or be decimal marks."""
    text = _preamble("", text).strip(" {}[]().").replace(" and ", " ")
    readings = []
    for parting in r"[\s,;]+", r"[,;]?\s+|;":
        try:
            readings.append([parse_fraction(part) for part in re.split(parting, re.sub(r" ?/ ?", "/", text))])
        except InputError:
            continue
    if not readings:
        raise InputError(f"{quoted(text)} is not a list of numbers. Type them with spaces between, like 1.5 3 9/2.")
    return readings


def are_apart(answer: Score, slips: Sequence[Slip]) -> bool:
    """Whether no two of the answers could be taken for each other, even when rounded."""
    return all(
        max(one - other, other - one) > Fraction(1, 100)
        for one, other in combinations([answer, *(slip.value for slip in slips)], 2)
    )


def number_judge(
    answers: Sequence[Score], slips: Sequence[Slip], allowed: Sequence[Fraction] = ()
) -> Callable[[str], Verdict]:
    """An answer is one of the `allowed` values if there are such, and otherwise a share."""

    def judge(text: str) -> Verdict:
        typed = typed_number(text)
        if any(map(typed.means, answers)):
            return Verdict(True)
        for slip in slips:
            if typed.means(slip.value):
                return Verdict(False, slip.name, slip.says)
        if typed.places > 1 and any(
            max(typed.value - answer, answer - typed.value) < Fraction(1, 10**typed.places) for answer in answers
        ):
            return Verdict(False, "rounding", "Very close. Check the rounding, or give the fraction.")
        if typed.places == 1 and any(typed.value == rounded(answer, 1) for answer in answers):
            return Verdict(False, "rounding", "Close. Give two decimal places or more, or the fraction.")
        if allowed:
            return Verdict(
                False,
                "",
                "Another has a smaller score." if typed.value in allowed else "That is not one of the midpoints.",
            )
        is_possible = 0 <= typed.value <= 1 or not isinstance(answers[0], Fraction)
        return Verdict(
            False,
            "",
            "" if is_possible else "The answer is a share of the whole, so it lies between 0 and 1.",
        )

    return judge
