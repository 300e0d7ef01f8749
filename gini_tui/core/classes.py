"""Classes, and how each gets the letter and the colour that stand for it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from os.path import commonprefix
from string import ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple

from gini_tui.core.numbers import exact, is_number

COLOURS = ("blue", "orange", "purple", "teal", "brown", "pink", "green", "red", "grey", "black", "white", "yellow")
_GIVEN_FREELY = COLOURS.index("black")
# A class called "red" that was drawn in blue would be a false picture.
_NAMED = {name: index for index, name in enumerate(COLOURS)} | {"gray": COLOURS.index("grey")}


class Class(NamedTuple):
    """A class of rows or balls, with the letter and the colour that stand for it."""

    name: str
    letter: str
    colour: int


@lru_cache(64)
def name_classes(names: tuple[str, ...], known: tuple[Class, ...] = ()) -> tuple[Class, ...]:
    """A class for each name. Those already known keep their letter and colour."""
    old = {kind.name: kind for kind in known}
    longest = 3 if len({name[:1] for name in names}) < len(names) else 2
    are_all_short = all(len(name) <= longest for name in names)
    letters = {name: name for name in names if len(name) == 1 or are_all_short or _is_numbered(name)}
    for name in names:
        if name in old and name not in letters and old[name].letter not in letters.values():
            letters[name] = old[name].letter
    colours = {name: _NAMED[name.lower()] for name in names if name.lower() in _NAMED}
    colours |= {name: old[name].colour for name in names if name in old and name not in colours}
    stem = _shared_words(names)
    for name in names:
        if name not in letters:
            taken = set(letters.values())
            letters[name] = next(letter for letter in _letters_for(name[stem:]) if letter not in taken)
        if name not in colours:
            colours[name] = min(range(_GIVEN_FREELY), key=list(colours.values()).count)
    # A capital G is Gini's own.
    spare = "γ" if "g" in letters.values() else "g"
    return tuple(Class(name, spare if letters[name] == "G" else letters[name], colours[name]) for name in names)


def free_name(classes: Iterable[Class]) -> str:
    """The first of A, B, C... that no class uses as its name or letter."""
    taken = {text.lower() for kind in classes for text in (kind.name, kind.letter)}
    return next(letter for letter in _letters_for("") if letter.lower() not in taken)


def sorted_names(names: Iterable[str]) -> list[str]:
    """Names in table order: by value if all are numbers, otherwise as text."""
    ordered = sorted(names)
    return sorted(ordered, key=exact) if all(map(is_number, ordered)) else ordered


def _is_numbered(name: str) -> bool:
    """Whether the name is like C0, and is its own best letter."""
    return len(name) == 2 and name[1].isdigit()


def _shared_words(names: Sequence[str]) -> int:
    """The length of a start such as "Iris-" that tells no class from another."""
    stem = commonprefix(names) if len(names) > 1 else ""
    return max(map(stem.rfind, " -_.")) + 1


def _letters_for(name: str) -> Iterator[str]:
    yield from (char.upper() for char in name[:40] if char.isalnum() and len(char.upper()) == 1)
    yield from ascii_uppercase + ascii_lowercase
    yield from map("".join, product(ascii_uppercase, digits))
