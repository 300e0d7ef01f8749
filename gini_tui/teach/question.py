"""A question, and how a typed answer to it is judged."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations
from types import MappingProxyType
from typing import NamedTuple

from gini_tui.core.errors import InputError
from gini_tui.core.measures import Score
from gini_tui.core.numbers import decimal_text, parse_fraction
from gini_tui.core.wording import quoted
from gini_tui.draw.figures import rounded, written
from gini_tui.draw.text import Line

MISTAKES = MappingProxyType(
    {
        "added": "width plus height",
        "always 1/2": "the most for two classes",
        "base 10": "logarithms to base 10",
        "both orders": "both orders counted",
        "equal values": "a cut between equal values",
        "error rate": "the error rate",
        "gain for score": "the gain for the score",
        "Gini for entropy": "Gini for entropy",
        "height only": "the height alone",
        "largest": "the largest score",
        "losing area": "the losing area",
        "natural logarithm": "natural logarithms",
        "no replacement": "no replacement",
        "one side": "one side for the area",
        "parent for gain": "the parent for the gain",
        "rounding": "rounding",
        "score for gain": "the score for the gain",
        "too few": "too few thresholds",
        "unweighted": "the plain average",
        "values": "values for midpoints",
        "winning area": "the winning area",
    }
)
"""Each mistake that a verdict may name, as a teacher would say it."""
Picture = Callable[[int, int], list[Line]]
"""Lines for a width and a height."""
_decimal = re.compile(r"[-+]?[0-9]*(?:[.,]([0-9]*))?").fullmatch
_preamble = re.compile(r"^\s*(?:[A-Za-z]+\s*)?[=≈~]\s*").sub


class Verdict(NamedTuple):
    """`mistake` names the confusion that a wrong answer matches, and `says` explains it.

    `value` is the answer in one spelling, which all that mean the same share.
    """

    right: bool
    mistake: str = ""
    says: str = ""
    value: str = ""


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
    `brief` is the prompt in fewer words, for where its picture is already in view.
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
    brief: str = ""

    @property
    def every_answer(self) -> str:
        return " or ".join([self.answer, *self.ties])

    def as_given(self, text: str) -> str:
        """A typed answer as it is shown back: a choice by its name, and never at great length."""
        return dict(zip("123456789", self.choices, strict=False)).get(text, " ".join(text.split())[:60])

    def asking(self, brief: str) -> Question:
        return replace(self, brief=brief)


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
        for answer in filter(typed.means, answers):
            return Verdict(True, value=written(answer))
        for slip in slips:
            if typed.means(slip.value):
                return Verdict(False, slip.name, slip.says, written(slip.value))
        return Verdict(False, *_unforeseen(typed, answers, allowed), one_spelling(typed.value))

    return judge


def _unforeseen(typed: Typed, answers: Sequence[Score], allowed: Sequence[Fraction]) -> tuple[str, str]:
    """The name of the mistake, if it has one, and what to say of a wrong answer that no slip leads to."""
    if typed.places > 1 and any(
        max(typed.value - answer, answer - typed.value) < Fraction(1, 10**typed.places) for answer in answers
    ):
        return "rounding", "Very close. Check the rounding, or give the fraction."
    if typed.places == 1 and any(typed.value == rounded(answer, 1) for answer in answers):
        return "rounding", "Close. Give two decimal places or more, or the fraction."
    if allowed:
        return "", "Another has a smaller score." if typed.value in allowed else "That is not one of the midpoints."
    is_possible = 0 <= typed.value <= 1 or not isinstance(answers[0], Fraction)
    return "", "" if is_possible else "The answer is a share of the whole, so it lies between 0 and 1."


def one_spelling(value: Fraction) -> str:
    """A fraction in lowest terms, unless it is plainer as a decimal: 3/5, but 0.47."""
    return decimal_text(value) if value.denominator > 25 and 10**12 % value.denominator == 0 else str(value)
