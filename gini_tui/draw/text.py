"""Styled lines of text. Every character on screen or in a printout comes in through `span`."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, partial, wraps
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple, ParamSpec, TypeAlias, TypeVar

from rich.cells import cell_len
from rich.segment import Segment

from gini_tui.core.wording import visible

P = ParamSpec("P")
T = TypeVar("T")
Action: TypeAlias = tuple[str, int]
"""What a click on a span means: the name of a list, or of a key, and a place in it."""

_ASCII = str.maketrans(
    dict(zip("█░■·▀▄─│┌┐└┘├┤┴×≈●◆γ", "#:#.-_-|+++++++x~O@y", strict=True))
    | {"²": "^2", "Σ": "sum", "≤": "<=", "…": "..", "→": "->", "←": "<-", "↑": "^", "↓": "v", "›": ">"}
)


class Span(NamedTuple):
    """A stretch of text. Unlike a Rich segment, it names its style, and the theme then says what that looks like."""

    text: str
    style: str
    width: int
    action: Action | None = None


Line: TypeAlias = list[Span]
Part: TypeAlias = str | Span | Line


# Terminals disagree on how wide an emoji is once these have changed it, but agree on its bare parts.
_without_joiners = re.compile("[\\ufe0e\\ufe0f\\U0001f3fb-\\U0001f3ff]|\\u200d(?=[\\u2600-\\U0010ffff])").sub
_without_accents = re.compile("[\\u0300-\\u036f]").sub
_WIDTH = itemgetter(2)


ONLY_ASCII: ContextVar[bool] = ContextVar("only_ascii", default=False)
"""Whether drawings may use only ASCII. It holds for whatever runs inside `only_ascii`, workers included."""


IS_PAINTED: ContextVar[bool] = ContextVar("is_painted", default=False)
"""Whether drawings may leave meaning to background colours. Otherwise letters and fills carry all of it."""


@contextmanager
def _holding(setting: ContextVar[bool], value: bool) -> Iterator[None]:
    token = setting.set(value)
    try:
        yield
    finally:
        setting.reset(token)


only_ascii, with_paint = partial(_holding, ONLY_ASCII), partial(_holding, IS_PAINTED)


def medium() -> tuple[bool, bool]:
    """All that a drawing depends on beside its arguments, for the key of a cache."""
    return ONLY_ASCII.get(), IS_PAINTED.get()


def span(text: str, style: str = "", action: Action | None = None) -> Span:
    if text.isascii() and text.isprintable():
        return Span(text, style, len(text), action)
    text, width = _shown(text, ONLY_ASCII.get())
    return Span(text, style, width, action)


@lru_cache(4096)
def _shown(text: str, is_ascii: bool) -> tuple[str, int]:
    text = _without_joiners("", visible(text))
    return (text := _in_ascii(text) if is_ascii else text), cell_len(text)


def _in_ascii(text: str) -> str:
    unmarked = _without_accents("", unicodedata.normalize("NFD", text.translate(_ASCII)))
    return unmarked.encode("ascii", "backslashreplace").decode()


def all_shown(texts: list[str]) -> list[str]:
    """The text that `span` makes of each. A column of numbers is looked over all at once."""
    if not _is_numerals(texts):
        return [span(text).text for text in texts]
    return shown_lines("\n".join(texts)).split("\n") if texts and ONLY_ASCII.get() else texts


def widths_of(texts: list[str]) -> tuple[int, bool]:
    """The width of the widest of some shown texts, and whether each of their characters takes one cell."""
    lengths = list(map(len, texts))
    widths = lengths if _is_numerals(texts) else list(map(cell_len, texts))
    return max(widths, default=0), widths == lengths


def _is_numerals(texts: list[str]) -> bool:
    joined = "".join(texts).replace("≈", "")
    return joined.isascii() and joined.isprintable()


def remembered(draw: Callable[P, T]) -> Callable[P, T]:
    """Keep a drawing's latest results, which nobody may then change."""
    kept = lru_cache(128)(lambda medium, *given, **named: draw(*given, **named))
    return wraps(draw)(lambda *given, **named: kept(medium(), *given, **named))


def shown(text: str) -> str:
    """Text as it is safe to print."""
    return shown_lines(visible(text))


def shown_lines(text: str) -> str:
    """The same for lines that are `visible` already."""
    return _in_ascii(_without_joiners("", text)) if ONLY_ASCII.get() else text


def dim(text: str) -> Span:
    return span(text, "dim")


def bold(text: str) -> Span:
    return span(text, "bold")


@lru_cache(512)
def gap(width: int) -> Span:
    return Span(" " * width, "", max(width, 0))


def line(*parts: Part) -> Line:
    joined: Line = []
    for part in parts:
        if isinstance(part, list):
            joined += part
        elif part:
            joined.append(span(part) if isinstance(part, str) else part)
    return joined


def runs(marks: Iterable[tuple[str, str]]) -> Line:
    """A line from single (character, style) marks."""
    return [span("".join(char for char, _ in run), style) for style, run in groupby(marks, lambda mark: mark[1])]


def width_of(spans: Line) -> int:
    return sum(map(_WIDTH, spans))


def plain(lines: Iterable[Line]) -> str:
    return "\n".join("".join(each.text for each in spans).rstrip() for spans in lines)


def styled(spans: Line, style: str = "", action: Action | None = None) -> Line:
    """The line in one style, if given, and answering to one click."""
    return [Span(text, style or own, width, clicked or action) for text, own, width, clicked in spans]


def on_row(spans: Line, ground: str) -> Line:
    """The line on the ground of the cursor or of the best row. What has a colour of its own keeps it."""
    return [Span(text, f"{style} row:{ground}", width, action) for text, style, width, action in spans]


def crop(spans: Line, start: int, end: int) -> Line:
    """The cells from `start` to `end`. Half of a wide character becomes a space."""
    kept, at = [], 0
    for each in spans:
        if at >= end:
            break
        at += each.width
        if at <= start:
            continue
        left, right = max(start - at + each.width, 0), min(end - at, 0) + each.width
        if left == 0 and right == each.width:
            kept.append(each)
        elif left < right:
            text = Segment(each.text).split_cells(right)[0].split_cells(left)[1].text
            kept.append(Span(text, each.style, right - left, each.action))
    return kept


def clip(part: Part, most: int) -> Line:
    """The text, ending in an ellipsis if it had to be cut short."""
    spans = line(part)
    if width_of(spans) <= most:
        return spans
    if not plain([crop(spans, most, 9999)]):
        return crop(spans, 0, most)
    dots = dim("…")
    return [*crop(spans, 0, most - dots.width), dots] if most > dots.width else crop(spans, 0, most)


def fit(part: Part, width: int, align: str = "<") -> Line:
    """The text in exactly this many cells."""
    spans = part if isinstance(part, list) else line(part)
    spare = width - width_of(spans)
    if spare <= 0:
        return clip(spans, width) if spare else spans
    if align == "<":
        return [*spans, gap(spare)]
    return [gap(spare), *spans] if align == ">" else [gap(spare // 2), *spans, gap(spare - spare // 2)]


def short(text: str, most: int) -> str:
    """A user's text, cut short to stand inside a sentence."""
    return (
        text
        if len(text) * 2 <= most and text.isascii()
        else "".join(each.text for each in clip(text[: 4 * most], most))
    )


def wrap(part: Part, width: int, indent: int = 0) -> list[Line]:
    """Lines broken at spaces or the bar of a long fraction, and inside a word only if it is longer than a line."""
    spans = line(part)
    if width_of(spans) <= width:
        return [spans]
    lines: list[Line] = []
    words: list[Line] = [[]]
    for each in spans:
        for text in re.findall(r"[0-9]{12,}/|[^ ]+ *| +", each.text):
            words[-1].append(Span(text, each.style, len(text) if text.isascii() else cell_len(text), each.action))
            if text.endswith((" ", "/")):
                words.append([])
    current: Line = []
    used = 0
    for word in filter(None, words):
        size = width_of(word)
        solid = size - len(word[-1].text) + len(word[-1].text.rstrip(" "))
        if used > indent and used + solid > width:
            lines.append(crop(current, 0, width))
            current, used = [gap(indent)], indent
        while used + solid > width > used + 1:
            halves_a_character = crop(word, 0, width - used)[-1].text.endswith(" ")
            taken = width - used - halves_a_character
            lines.append(current + crop(word, 0, taken))
            word, size, solid = crop(word, taken, size), size - taken, solid - taken
            current, used = [gap(indent)], indent
        current, used = current + word, used + size
    return [*lines, crop(current, 0, width)]


def paragraphs(parts: Iterable[Part], width: int, indent: int = 0) -> list[Line]:
    return [spans for part in parts for spans in wrap(part, width, indent)]


def sentences(lines: Iterable[Line]) -> list[str]:
    """Lines that were drawn with no limit on their width, as plain paragraphs."""
    return [" ".join(text.split()) for text in plain(lines).splitlines() if text]
