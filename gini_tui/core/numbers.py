"""Exact numbers, from text and back."""

import re
from collections.abc import Iterable, Sequence
from decimal import MAX_PREC, Context, Decimal, localcontext
from fractions import Fraction
from itertools import pairwise

from gini_tui.core.errors import InputError
from gini_tui.core.limits import MAX_COUNT, MAX_DIGITS, MAX_EXPONENT
from gini_tui.core.wording import quoted

NUMBER = r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
is_number = re.compile(NUMBER).fullmatch
is_shortest = re.compile(r"(?=.{1,20}$)(?:0|-?(?:[1-9][0-9]*|0(?=\.))(?:\.[0-9]*[1-9])?)").fullmatch
"""Whether a text is just what `decimal_text` would give for its value."""
_EXACT, _HALF = Context(prec=MAX_PREC), Decimal("0.5")
_is_grouped = re.compile(r"[1-9][0-9]{0,2}(?:[,_ ][0-9]{3})+").fullmatch
_is_ambiguous = re.compile(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}").fullmatch


def exact(text: str) -> Fraction:
    """The value of a plain decimal such as -1.5e3, if it is within the limits."""
    if len(text) > MAX_DIGITS:
        raise InputError(f"{quoted(text, 20)} is too long: a number has at most {MAX_DIGITS} characters.")
    digits, has_exponent, exponent = text.lower().partition("e")
    if not has_exponent:
        whole, _, part = digits.partition(".")
        return Fraction(int(whole + part), 10 ** len(part))
    if abs(int(exponent)) > MAX_EXPONENT:
        raise InputError(f"{quoted(text)} is out of range: exponents run from -{MAX_EXPONENT} to {MAX_EXPONENT}.")
    return Fraction(Decimal(text))


def parse_fraction(text: str) -> Fraction:
    """A number as people type it: 2, -1.5, 1,5, 3/2 or 1e3."""
    typed = text.strip().replace("\N{MINUS SIGN}", "-")
    if _is_ambiguous(typed):
        raise InputError(
            f"{quoted(typed)} could be {typed.replace(',', '')} or {typed.replace(',', '.')}. Type one of those."
        )
    parts = [part.strip().replace(",", ".") for part in typed.split("/")]
    if len(parts) > 2 or not all(map(is_number, parts)):
        raise InputError(f"{quoted(text)} is not a number. Type one like 2, -1.5 or 3/2.")
    top, bottom = exact(parts[0]), exact(parts[1]) if parts[1:] else 1
    if not bottom:
        raise InputError(f"{quoted(text)} divides by zero.")
    return top / bottom


def parse_decimal(text: str) -> str:
    """A typed value of x, spelled as the plain decimal that a file would hold."""
    value = parse_fraction(text)
    if decimal_places(value) is None:
        near = Decimal(value.numerator) / value.denominator
        raise InputError(
            f"{text.strip()} has no exact decimal: its digits never end. Type a rounded one, such as {near:.3g}."
        )
    plain = text.strip() if is_number(text.strip()) else decimal_text(value)
    exact(plain)
    return plain


def parse_count(text: str) -> int:
    """A typed number of balls."""
    typed = text.strip()
    if _is_grouped(typed):
        typed = re.sub("[,_ ]", "", typed)
    if is_number(typed):
        value = exact(typed)
        if value.denominator == 1 and 0 <= value <= MAX_COUNT:
            return int(value)
    raise InputError(f"{quoted(text)} is not a count. Type a whole number from 0 to 10^12.")


def decimal_places(value: Fraction) -> int | None:
    """How many decimal places spell the value exactly, or None if they never end."""
    rest = value.denominator
    twos = (rest & -rest).bit_length() - 1
    rest >>= twos
    fives = 0
    while rest % 5 == 0:
        rest, fives = rest // 5, fives + 1
    return max(twos, fives) if rest == 1 else None


def with_point(scaled: int, places: int) -> str:
    """The digits of scaled / 10^places."""
    digits = str(abs(scaled)).rjust(places + 1, "0")
    return ("-" if scaled < 0 else "") + (f"{digits[:-places]}.{digits[-places:]}" if places else digits)


def fraction_texts(ratios: Iterable[tuple[int, int]]) -> list[str]:
    """Numerators and denominators as `str` writes a Fraction."""
    return [f"{top}/{bottom}" if bottom > 1 else str(top) for top, bottom in ratios]


def halfway_values(values: Sequence[Decimal]) -> list[Decimal]:
    """Halfway between each value and the next."""
    with localcontext(_EXACT):
        return [(low + high) * _HALF for low, high in pairwise(values)]


def decimal_text(value: Fraction) -> str:
    """Every digit of a value whose decimal ends."""
    places = decimal_places(value)
    assert places is not None
    return all_digits([Decimal(value.numerator * 10**places // value.denominator).scaleb(-places, _EXACT)])[0]


def all_digits(values: Iterable[Decimal]) -> list[str]:
    """Each value in full, with no needless zero, and with an exponent where that saves many."""
    # An exact value's own text is quick to make, and is plain unless the value is far from 1.
    return [
        text if len(text := str(value)) <= 20 and "E" not in text and text != "-0" else _far_from_one(value)
        for value in map(_EXACT.normalize, values)
    ]


def _far_from_one(value: Decimal) -> str:
    plain, short = f"{value or Decimal(0):f}", f"{value:e}".replace("e+", "e")
    return short if len(plain) > max(20, len(short) + 4) else plain
