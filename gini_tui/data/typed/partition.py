"""Splits that are given as counts, such as 7,3 | 3,7."""

import re
from collections.abc import Sequence

from gini_tui.core.bag import Bag
from gini_tui.core.errors import InputError
from gini_tui.core.measures import Measure
from gini_tui.core.partition import Partition
from gini_tui.core.wording import quoted
from gini_tui.data.typed.bag import parse_bag

EXAMPLE = 'gini-tui compare "7,3 | 3,7" "10,5 | 0,5"'
_MOST = 100


def refuse_a_split(words: Sequence[str]) -> None:
    """Counts for one bag that are several lists, or have a bar, were meant for compare."""
    lists = [word for word in words if re.fullmatch(r"\[?\d+(, ?(?!0\d\d)\d+)+\]?", word)]
    if len(lists) > 1 or re.search(r"\d\]? ?\| ?\[?\d", " ".join(words)):
        children = " | ".join(filter(None, (word.strip("| ") for word in words)))
        raise InputError(f'That looks like a split, not one bag. Try: gini-tui compare "{children}"')


def parse_rivals(texts: Sequence[str], measure: Measure) -> list[Partition]:
    """Splits of one bag. The first child may name the classes, as in yes=7,no=3."""
    if not 1 <= len(texts) <= _MOST or any(not 1 <= text.count("|") < _MOST for text in texts):
        raise InputError(f"Put each split in quotes, with a bar between its children (at most {_MOST}): {EXAMPLE}")
    first = parse_bag([texts[0].partition("|")[0]])
    rivals = [Partition(tuple(_child(part, first) for part in text.split("|")), measure) for text in texts]
    for text, rival in zip(texts, rivals, strict=True):
        if not rival.parent.size:
            raise InputError(f"{quoted(text)} has no balls in any child.")
        if rival.parent != rivals[0].parent:
            raise InputError(
                f"{quoted(text)} adds up to {list(rival.parent.counts)}, and the first split to "
                f"{list(rivals[0].parent.counts)}. Rivals must split the same bag."
            )
    return rivals


def _child(text: str, first: Bag) -> Bag:
    bag, names = parse_bag([text]), [kind.name for kind in first.classes]
    counts = {kind.name: count for kind, count in zip(bag.classes, bag.counts, strict=True)}
    is_named = any(char.isalpha() for char in text) and ("=" in text or ":" in text)
    if is_named and counts.keys() <= set(names):
        return first.holding([counts.get(name, 0) for name in names])
    if is_named or len(counts) != len(names):
        raise InputError(
            f"{quoted(text.strip())} needs one count for each class of the first child: {', '.join(names)}."
        )
    return first.holding(bag.counts)
