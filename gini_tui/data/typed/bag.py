"""A bag as it is typed on the command line, and back."""

import re
from collections.abc import Sequence

from gini_tui.core.bag import Bag
from gini_tui.core.errors import InputError
from gini_tui.core.numbers import parse_count
from gini_tui.core.wording import in_quotes, quoted, visible
from gini_tui.data.spelling import tidy

QUOTED = r'"(?:[^"]|"")*"'
_entry = re.compile(rf'[\s,]*+(?:({QUOTED}|[^\s,="][^,=]*?)(?<!\s)\s*+[=:]\s*+)?([^\s,=:]++)(?=[\s,]|$)').match
_count = re.compile(r"[\s,]*()([0-9][0-9_]*)(?=\s+[^\s=:]|\s*,|\s*$)").match
_name_then_count = re.compile(r"(.*?\S)(?:\s*+[=:]\s*+|\s++)(-?[0-9][0-9,._e]*+)").fullmatch
_count_then_name = re.compile(r"([0-9][0-9,_]*+)\s++(.+)").fullmatch


def typed_name(text: str) -> str:
    """A typed class name or label, without any quotes round it."""
    text = text.strip()
    return tidy(visible(text[1:-1].replace('""', '"') if re.fullmatch(QUOTED, text) else text))


def spelled(name: str) -> str:
    """A name as `typed_name` reads it back, in a list of others."""
    return name if re.fullmatch(r'[^\s,;:="]+', name) else in_quotes(name)


def parse_class(text: str) -> tuple[str, int]:
    """A new class's name and count: green 5, 5 green, or a name alone for one ball."""
    text = text.strip()
    if match := _name_then_count(text):
        return typed_name(match[1]), parse_count(match[2])
    if match := _count_then_name(text):
        return typed_name(match[2]), parse_count(match[1])
    return typed_name(text), 1


def parse_bag(parts: Sequence[str]) -> Bag:
    """Counts such as 3 2, or 3,2, or red=3 black=2."""
    entries = []
    for part in parts:
        at, text = 0, part.strip().removeprefix("[").removesuffix("]") if "=" not in part else part
        text = text.replace(":", ",") if re.fullmatch("[0-9: ]+", text) else text
        while text[at:].strip(" ,"):
            match = _count(text, at) or _entry(text, at)
            if not match:
                raise InputError(
                    f"{quoted(text[at:].strip(' ,'))} is not a count. Give counts like 3,2 or red=3,black=2."
                )
            if re.fullmatch("0[0-9]{2}", match[2]):
                raise InputError(
                    f"Commas part the classes in {quoted(text)}. Write a large count without them, as in 1000."
                )
            entries.append((typed_name(match[1] or ""), parse_count(match[2])))
            at = match.end()
    return Bag.listing(entries)


def bag_text(bag: Bag) -> str:
    if [kind.name for kind in bag.classes] == [kind.name for kind in Bag.of(*bag.counts).classes]:
        return ",".join(map(str, bag.counts))
    return ",".join(f"{spelled(kind.name)}={count}" for kind, count in zip(bag.classes, bag.counts, strict=True))
