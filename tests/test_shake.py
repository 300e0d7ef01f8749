"""Seeded random use. GINI_TUI_WALK=100000 makes the walk a long one."""

import os
import re
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from random import Random

import oracle
import pytest
from sitting import Sitting
from test_reader import QUIRKS

from gini_tui.core.candidates import SplitSettings
from gini_tui.core.errors import InputError
from gini_tui.core.measures import GINI
from gini_tui.core.numbers import parse_count, parse_decimal
from gini_tui.core.table.ranks import MISSING
from gini_tui.data.options import Options
from gini_tui.data.read.reader import read_file
from gini_tui.data.typed.arguments import path_and_options
from gini_tui.data.typed.bag import bag_text, parse_bag
from gini_tui.data.typed.rows import parse_rows, rows_text
from gini_tui.draw.layout import overlay
from gini_tui.draw.text import Glyphs, crop, plain, width_of
from gini_tui.teach.sheet import KINDS, question
from gini_tui.tui.canvas import _changes

WALKS = 8
KEYS = [
    *"bsstlpeurrf?c+-adnvgGmk*oDxLiyhwO0123.",
    "space",
    "backspace",
    "pageup",
    "pagedown",
    "home",
    "end",
    "tab",
    "ctrl+u",
]
KEYS += ["enter", "escape", "up", "down", "left", "right"] * 4
ENTRIES = [
    "0",
    "1",
    "2",
    "7",
    "3 A",
    "2.5 B",
    "-1 猫",
    "? A",
    "4 ?",
    "1e30 [/x]",
    "5 c",
    "1000000000000",
    "1/3",
    "x",
    "é 4",
    "9" * 99,
    "a very long class name 2",
    "0.5 \x1b",
]
PASTES = [
    "a\tb\tc\n1\tx\tA\n2\t\tB\n\ty\tA\n4\tx\tC\n",
    "x,y\n1,A\n",
    "1:A 2:B",
    "junk",
    "\n\n\x00\n1",
    "n,k\n" + "".join(f"{row % 17}.{row},{row % 13}\n" for row in range(40)),
]
SIZES = [(80, 24)] * 6 + [(60, 20), (61, 45), (100, 22), (140, 36), (160, 24), (200, 55), (300, 80), (20, 5), (1, 1)]


def values_of(column, rows):
    """A category stands as its place in the column's order, since numbers read as categories sort by value."""
    return [
        None if rank == MISSING else column.value(rank) if column.is_numeric else f"{rank:06}"
        for rank in column.ranks[rows].tolist()
    ]


def check_numbers(sitting):
    """Whether the screen had an exact number to hold against the oracle."""
    desk, text = sitting.desk, sitting.text.replace("~", "≈")
    if desk.dialog or desk.state.measure is not GINI:
        return False
    if desk.front == "bag" and (
        shown := re.search(r"(?m)^(?:[│|][^│|]*[│|])?[│|] G = ([0-9]+(?:/[0-9]+)?) [=≈ ]", text)
    ):
        counts = desk.panel().editor.bag.counts
        assert Fraction(shown[1]) == 1 - sum(Fraction(count, sum(counts)) ** 2 for count in counts)
        return True
    if desk.front not in ("splits", "tree"):
        return False
    analysis = desk.analysis
    rows = analysis.rows if desk.front == "splits" else analysis.tree.rows(desk.panel().cursor)
    labels = values_of(analysis.table.columns[analysis.table.label], rows)
    if shown := re.search(r"This node: [0-9,]+ rows?, G = ([0-9]+/[0-9]+|0 )", text):
        assert Fraction(shown[1]) == oracle.gini(labels)
        return True
    if (
        (shown := re.search(r"gain += ([0-9/]+) - ([0-9/]+) ", text))
        and len(analysis.candidates) < 60
        and len(rows) < 160
    ):
        values = values_of(analysis.candidates.column, rows)
        if analysis.candidates.column.is_numeric or len(set(values)) < 7:
            cuts, place = oracle.cuts(values, labels, min_leaf=desk.state.min_leaf), desk.panel().place
            assert analysis.candidates.smallest.tolist() == oracle.smallest(cuts)
            assert (Fraction(shown[1]), Fraction(shown[2])) == (oracle.gini(labels), cuts[place][2])
            return True
    return False


def patched(before, after):
    """What a terminal shows once it has been sent only the changes."""
    for y, (old, new) in enumerate(zip(before, after, strict=True)):
        for start, end in _changes(old, new) if old != new else ():
            before = overlay(before, [crop(new, start, end)], start, y)
    return plain(before)


@pytest.mark.parametrize("seed", range(WALKS))
def test_a_random_walk(seed):
    random, checked = Random(seed), 0
    Glyphs.ascii = seed % 4 == 3
    sitting = Sitting(seed="walk", guest=seed % 2 == 1)
    desk = sitting.desk
    for _ in range(int(os.environ.get("GINI_TUI_WALK", 8000)) // WALKS):
        chance, spot = (
            random.random(),
            sitting.frame.at(random.randrange(sitting.size[0]), random.randrange(sitting.size[1])),
        )
        if desk.prompt and chance < 0.6:
            desk.paste(random.choice(ENTRIES))
            desk.press("enter")
        elif (desk.prompt or desk.dialog) and chance < 0.7:
            desk.press(random.choice(["escape", "down", "enter"]))
        elif chance < 0.86:
            desk.press(random.choice(KEYS))
        elif chance < 0.94:
            desk.click(*spot)
        elif chance < 0.97:
            desk.wheel(*spot, random.choice([-1, 1]))
        elif chance < 0.98:
            desk.paste(random.choice(PASTES))
        else:
            sitting.size = random.choice(SIZES)
        before = sitting.frame.lines
        sitting.settle()
        if len(before) == sitting.size[1] and width_of(before[0]) == sitting.size[0]:
            assert patched(before, sitting.frame.lines) == sitting.text
        assert [width_of(spans) for spans in sitting.frame.lines] == [sitting.size[0]] * sitting.size[1], sitting.text
        assert "\x1b" not in sitting.text and (sitting.text.isascii() or not Glyphs.ascii)
        checked += check_numbers(sitting)
    assert checked


PIECES = [
    *"0123456789" * 2,
    *" ,;:=./-+e%\"'\t\n|?[]AB\\",
    "猫",
    "é",
    "\x1b",
    "\x00",
    "\ud800",
    "٣",
    "²",
    "1e999",
    "NA",
    "inf",
    "--",
    "9" * 120,
    "\r",
    "#",
]


def junk(random):
    return "".join(random.choices(PIECES, k=random.randint(0, 12)))


@pytest.mark.parametrize("seed", range(4))
def test_any_typed_text_gives_a_result_or_a_message(seed):
    random, results = Random(seed), 0
    judges = [question(kind, 1, "fuzz").judge for kind in KINDS]
    for _ in range(2500):
        text = junk(random)
        for parse in (
            parse_count,
            parse_decimal,
            random.choice(judges),
            lambda text: text.strip() and path_and_options(text),
        ):
            with suppress(InputError):
                parse(text)
        with suppress(InputError):
            bag = parse_bag([f"{text}={random.randint(0, 9)},3" if random.random() < 0.5 else text])
            results += 1
            assert repr(parse_bag([bag_text(bag)])) == repr(bag), text
        try:
            table = parse_rows(f"1:{text} 2:A" if random.random() < 0.5 else text, Options()).table()
        except InputError:
            continue
        assert repr(parse_rows(rows_text(table), Options()).table().bag) == repr(table.bag), text
    assert results > 100


@pytest.mark.parametrize("seed", range(4))
def test_any_damaged_file_gives_a_result_or_a_message(seed):
    random, results = Random(seed), 0
    for _ in range(400):
        content = random.choice(list(QUIRKS.values()))
        data = bytearray(content.encode() if isinstance(content, str) else content)
        for _ in range(random.randint(1, 4)):
            at = random.randrange(len(data) + 1)
            data[at : at + random.choice([0, 1, 3, 40, 400])] = junk(random)[: random.randint(0, 5)].encode(
                errors="replace"
            )
        Path("damaged").write_bytes(data)
        with suppress(InputError):
            results += bool(
                read_file("damaged", Options(header=random.choice([None, None, True, False])))
                .analysis(SplitSettings())
                .ranking
            )
    assert results > 20
